"""The sharp tactic shoves, disarms, throws and prepares where that pays, and only there."""

import pytest

from escarmouche.analysis.playout import play, play_each
from escarmouche.engine.loop import questions
from escarmouche.rulesets.shido.tactics import manoeuvres, sharp
from tests.analysis.helpers import ADEPT, BRUTE, MYSTIC, red_to_act, unopened


def sheet(strength, agility, endurance, health, weapon=0, **keys):
    """Plain allies make no combo with it."""
    traits = {"strength": strength, "agility": agility, "endurance": endurance}
    equipment = [{"name": "Blade", "type": "weapon", "bonus": {"strength": weapon}}] * bool(weapon)
    return {"traits": traits, "health": health, "reserve": 0, "equipment": equipment, **keys}


SOLDIER, WRESTLER, PAGE = sheet(5, 4, 3, 40), sheet(9, 4, 3, 40), sheet(0, 4, 1, 40)
BAND = SOLDIER | {"tactics": "plain", "count": 5}
CHAMPION = sheet(10, 4, 3, 40, tactics="plain")
WALL, FENCER = sheet(9, 4, 12, 40), sheet(0, 3, 0, 120, weapon=12, count=2)
SLOW_ORDER = {"options": {"max_actions": 1}}
PAYS = {
    "throw": ([WRESTLER], [sheet(3, 4, 2, 60)]),
    "disarm": ([SOLDIER, BAND], [FENCER]),
    "shove": ([SOLDIER | {"traits": {"strength": 8, "agility": 13}}, BAND], [sheet(2, 13, 0, 120, count=2)]),
    "prepare": ([PAGE, CHAMPION], [WALL]),
}
DOES_NOT_PAY = {
    "throw, on one that a blow would fell": ([WRESTLER], [sheet(3, 4, 2, 8)]),
    "throw, on one of a crowd": ([WRESTLER], [sheet(3, 4, 2, 60, count=4)]),
    "throw, on an equal": ([SOLDIER], [SOLDIER]),
    "disarm, with nobody to use the opening": ([SOLDIER], [FENCER]),
    "shove, on one that endures as well as it dodges": (PAYS["shove"][0], [sheet(2, 13, 13, 120, count=2)]),
    "prepare, for an ally no stronger": ([SOLDIER, SOLDIER | {"tactics": "plain"}], [SOLDIER, SOLDIER]),
}


def deed(red, blue, script=(), tactic="sharp", **keys):
    rules, fight = red_to_act("shido", red, blue, script, **(SLOW_ORDER | keys))
    chosen = rules.tactics[tactic](fight, questions(rules, fight)[0])
    assert chosen.who == "red-1"
    return next((kind for kind in ("shove", "disarm", "throw") if getattr(chosen, kind, False)), chosen.do)


@pytest.mark.parametrize("kind", PAYS)
def test_sharp_manoeuvres_where_that_pays_and_plain_does_not(kind):
    assert deed(*PAYS[kind]) == kind
    assert deed(*PAYS[kind], tactic="plain") == "attack"


@pytest.mark.parametrize("case", DOES_NOT_PAY)
def test_sharp_does_otherwise_where_a_manoeuvre_does_not_pay(case):
    assert deed(*DOES_NOT_PAY[case]) != case.partition(",")[0]


def test_sharp_does_not_prepare_what_is_prepared_already():
    script = [{"who": "red-2", "do": "prepare", "force": True}]
    assert deed(*PAYS["prepare"], script) == "attack"


def test_sharp_prepares_its_own_attack_where_the_house_rule_makes_that_pay():
    assert deed([SOLDIER], [WALL], options={"prepare_bonus": 12}) == "prepare"
    assert deed([SOLDIER], [WALL]) == "attack"


def test_sharp_does_not_manoeuvre_one_that_is_bound():
    bind = {"who": "gm", "do": "effect", "target": "blue-1", "name": "Ivy", "loses_actions": True, "rounds": 2}
    assert deed(*PAYS["throw"], [bind]) == "attack"


def test_throwing_wins_more_fights(monkeypatch):
    rules, fight = unopened("shido", [sheet(9, 4, 0, 25)], [sheet(3, 4, 2, 90)])

    def wins():
        return sum(end.winner == "red" for end, _ in play_each(rules, fight, range(150)))

    with_throws = wins()
    monkeypatch.setattr(manoeuvres.Race, "better_than", lambda *_: None)
    assert with_throws > wins() + 20


def test_sharp_makes_no_combo_with_a_foe_that_the_encounter_plays_carelessly():
    def combos(foes):
        fight = unopened("shido", [WALL], [SOLDIER | {"tactics": "sharp"}, SOLDIER], foes=foes)
        return any(fact.key == "shido.fact.combo" for fact in play(*fight, 1, told=True)[0].facts)

    assert combos("cunning") and not combos("careless")


def test_a_result_does_not_depend_on_what_is_remembered(monkeypatch):
    rules, fight = unopened("shido", [ADEPT, BRUTE, MYSTIC], [ADEPT, BRUTE, MYSTIC])

    def ends(seeds):
        return dict(zip(seeds, (end.fighters for end, _ in play_each(rules, fight, seeds)), strict=True))

    remembering = ends(range(30))
    monkeypatch.setattr(sharp, "_MOST_PLANS", 1)
    sharp._plans.cache_clear()
    assert ends(range(29, -1, -1)) == remembering
