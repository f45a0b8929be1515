"""Shīdo's techniques and manoeuvres in the odds, the advice and the tactics."""

from itertools import product
from random import Random

import pytest

from escarmouche.analysis.advice import advise
from escarmouche.analysis.odds import action_odds
from escarmouche.analysis.playout import play
from escarmouche.analysis.simulation import simulate
from escarmouche.dice.rolling import Throw
from escarmouche.engine.loop import advance, perform, questions, why_not
from escarmouche.engine.outcomes import begun, preview
from escarmouche.text.catalogue import Translator
from tests.analysis.helpers import command, red_to_act, unopened
from tests.playing import random_technique
from tests.shido_abilities import random_ability

MAGE = {"traits": {"strength": 2, "agility": 4, "endurance": 2, "mastery": 5}, "health": 30, "reserve": 12}
SPEAR = {"name": "Spear", "type": "weapon", "bonus": {"strength": 5}}
FOE = {"traits": {"strength": 3, "agility": 3, "endurance": 3}, "health": 14, "reserve": 0, "equipment": [SPEAR]}
TOUGH = FOE | {"health": 80}
CURE = {"name": "Cure", "cost": 2, "targets": "ally", "heal": 15}
WOUNDS = ("shido.fact.hurt", "shido.fact.effect_hurts")
GUST = {"name": "Gust", "cost": 2, "targets": "foes"}
FRIEND = {"traits": {"strength": 7, "agility": 3}, "health": 40, "reserve": 0}


def with_technique(**keys):
    return MAGE | {"techniques": [{"name": "Art", "cost": 1, **keys}]}


def gm_effect(target, **keys):
    return {"who": "gm", "do": "effect", "target": target, "name": "Omen", **keys}


def played_for_every_die(rules, declared, dice, counted):
    """The means of what happens to those `counted`, over all the ways in which so many d20 can fall."""
    sums = dict.fromkeys(("hit", "mean_damage", "takes_out", "disarms", "knocks_down"), 0)
    for faces in product(range(1, 21), repeat=dice):
        after, left = declared.copy(), list(faces)
        advance(rules, after, lambda request, left=left: Throw(left.pop(0) if request.kind != "tiebreak" else 1))
        facts = [fact for fact in after.facts if fact.who in counted]
        told = {fact.key.rpartition(".")[2] for fact in facts}
        sums["hit"] += bool(told & {"passes", "passes_against"})
        sums["mean_damage"] += sum(fact.args["amount"] for fact in facts if fact.key in WOUNDS)
        sums["takes_out"] += any(after.fighters[who].status == "out" for who in counted)
        sums["disarms"] += any(after.fighters[who].weapon is None for who in counted)
        sums["knocks_down"] += "thrown" in told
    return {name: total / 20**dice for name, total in sums.items()}


def figures(odds):
    return {name: getattr(odds, name) for name in ("hit", "mean_damage", "takes_out", "disarms", "knocks_down")}


PREPARED = [
    {"who": "red-1", "do": "prepare", "bonus": 4, "force": True},
    {"who": "blue-1", "do": "end"},
]
ATTACKS = {
    "harmless": (with_technique(damage=False, effect={"loses_actions": True}), [], {"technique": "Art"}),
    "burning": (with_technique(bonus=2, effect={"rounds": 2, "damage": 3}), [], {"technique": "Art"}),
    "into a shield": (MAGE, [gm_effect("blue-1", absorbs=6)], {}),
    "on one who is weakened": (MAGE, [gm_effect("blue-1", bonus={"endurance": -3}, no_dodge=True)], {}),
    "prepared": (MAGE, PREPARED, {}),
    "shove": (MAGE, [], {"shove": True}),
    "disarm": (MAGE, [], {"disarm": True}),
    "throw": (MAGE, [gm_effect("blue-1", absorbs=2)], {"throw": True}),
}


@pytest.mark.parametrize("kind", ATTACKS)
def test_exact_odds_are_those_of_the_attack_played_with_every_die(kind):
    sheet, script, arguments = ATTACKS[kind]
    rules, fight = red_to_act("shido", [sheet], [FOE], script)
    attack = command(rules, "attack", target="blue-1", **arguments)
    odds = action_odds(rules, fight, attack)
    declared = begun(rules, begun(rules, fight, attack), odds.against)
    assert figures(odds) == pytest.approx(played_for_every_die(rules, declared, 2, ["blue-1"]))
    assert 0 < odds.hit < 1


def test_exact_odds_on_several_count_the_one_die_that_they_share():
    nimble = FOE | {"traits": {"agility": 3, "endurance": 0}, "equipment": [{"name": "Pin", "type": "weapon"}]}
    rules, fight = red_to_act("shido", [MAGE | {"techniques": [GUST]}], [FOE, nimble], [gm_effect("blue-2", absorbs=3)])
    attack = command(rules, "attack", technique="Gust")
    declared, alone = begun(rules, fight, attack), []
    for who in ("blue-1", "blue-2"):
        alone.append(action_odds(rules, fight, command(rules, "attack", technique="Gust", target=who)))
        assert figures(action_odds(rules, declared, alone[-1].against)) == pytest.approx(figures(alone[-1]))
        assert [one.who for one in preview(rules, declared, alone[-1].against)] == ["red-1", who]
        perform(rules, declared, alone[-1].against)
    odds = action_odds(rules, fight, attack)
    assert figures(odds) == pytest.approx(played_for_every_die(rules, declared, 3, ["blue-1", "blue-2"]))
    assert odds.hit < 1 - (1 - alone[0].hit) * (1 - alone[1].hit)


def test_the_odds_on_a_crowd_need_not_try_every_mix():
    rules, fight = red_to_act("shido", [MAGE | {"techniques": [GUST]}], [FOE | {"count": 30}])
    crowd = action_odds(rules, fight, command(rules, "attack", technique="Gust"))
    one = action_odds(rules, fight, command(rules, "attack", technique="Gust", target="blue-1-1"))
    assert (crowd.targets, crowd.mean_damage) == (30, pytest.approx(30 * one.mean_damage))


def choice(tactic, red, blue, script=()):
    rules, fight = red_to_act("shido", red, blue, script)
    return rules.tactics[tactic](fight, questions(rules, fight)[0])


both_tactics = pytest.mark.parametrize("tactic", ["plain", "sharp"])


@both_tactics
def test_a_tactic_brings_back_the_fallen_and_does_not_heal_the_unhurt(tactic):
    healer = MAGE | {"techniques": [CURE]}
    chosen = choice(tactic, [healer, FRIEND | {"damage": 40}], [TOUGH])
    assert (chosen.do, chosen.target) == ("use", "red-2")
    assert choice(tactic, [healer, FRIEND], [TOUGH]).do != "use"


@both_tactics
def test_a_tactic_strikes_several_when_there_are_several(tactic):
    chosen = choice(tactic, [MAGE | {"techniques": [GUST | {"count": 2}]}], [FOE, FOE, FOE])
    assert (chosen.technique, len(chosen.target)) == ("Gust", 2)


@both_tactics
@pytest.mark.parametrize(
    "keys",
    [
        {"damage": False, "bonus": 5, "effect": {"rounds": 3, "loses_actions": True}},
        {"effect": {"rounds": 3, "damage": 5}},
        {"damage": False, "bonus": 5, "effect": {"rounds": 3, "bonus": {"strength": -12}}},
        {"targets": "self", "effect": {"rounds": 3, "absorbs": 30}},
        {"targets": "self", "effect": {"rounds": 3, "bonus": {"strength": 15}}},
        {"targets": "self", "effect": {"rounds": 3, "bonus": {"agility": 9}}},
        {"targets": "self", "effect": {"rounds": 3, "heal": 9}},
    ],
    ids=str,
)
def test_a_tactic_lays_a_strong_effect_and_does_not_lay_it_twice(tactic, keys):
    rules, fight = red_to_act("shido", [with_technique(**keys) | {"bonus_actions": 1}], [TOUGH])
    first = rules.tactics[tactic](fight, questions(rules, fight)[0])
    assert first.technique == "Art"
    after = begun(rules, fight, first)
    if first.do == "attack":
        perform(rules, after, command(rules, "react", "blue-1", **{"with": "none"}))
    advance(rules, after, lambda request: Throw(10))
    if questions(rules, after)[0].who == "blue-1":
        after = begun(rules, after, command(rules, "end", "blue-1"))
        advance(rules, after, lambda request: Throw(10))
    second = rules.tactics[tactic](after, questions(rules, after)[0])
    assert second.do == "attack"
    assert second.technique != "Art" or keys.get("damage", True)


@both_tactics
def test_a_tactic_takes_a_good_weapon_up_again(tactic):
    rules, fight = red_to_act("shido", [MAGE], [FOE])
    after = begun(rules, fight, command(rules, "attack", target="blue-1", disarm=True))
    perform(rules, after, command(rules, "react", "blue-1", **{"with": "none"}))
    advance(rules, after, lambda request: Throw(10))
    assert rules.tactics[tactic](after, questions(rules, after)[0]).do == "equip"


@pytest.mark.parametrize("seed", range(12))
def test_tactics_and_advice_are_legal_whatever_the_techniques(seed):
    random = Random(seed)

    def fighter():
        techniques = [random_technique(random, name) for name in "ABC"]
        tactic = random.choice(("plain", "sharp"))
        abilities = [random_ability(random, name) for name in "XYZ" * (seed % 2)]
        return MAGE | {
            "techniques": techniques,
            "tactics": tactic,
            "own_abilities": abilities,
            "equipment": [SPEAR],
            "damage": random.randint(0, 9),
        }

    red, blue = [fighter(), fighter()], [fighter(), fighter() | {"bonus_actions": 1}]
    end, _ = play(*unopened("shido", red, blue), seed, told=True)
    assert end.over or seed % 2
    rules, fight = red_to_act("shido", red, blue)
    advice = advise(rules, fight, limit=4)
    assert advice and not any(why_not(fight, one.commands[0]) for one in advice)
    assert all(Translator(language)(one.message) for one in advice for language in ("fr", "en"))


def test_advice_has_cures_manoeuvres_and_preparation():
    rules, fight = red_to_act("shido", [MAGE | {"techniques": [CURE]}, FRIEND | {"damage": 40}], [TOUGH])
    labels = [Translator("en")(one.label) for one in advise(rules, fight, limit=20)]
    assert labels[0] == "Use Cure on Red 2"
    assert {"Shove Blue 1", "Disarm Blue 1", "Throw Blue 1", "Prepare the next attack"} <= set(labels)


def test_a_healer_changes_who_wins():
    def wins(techniques):
        fight = unopened("shido", [MAGE | {"techniques": techniques}], [MAGE])
        return simulate(*fight, 200, seed=1, jobs=1).sides["red"].wins

    assert wins([CURE | {"heal": 30}]).low > wins([]).high


def test_the_simulator_names_the_techniques_that_it_leaves_unused():
    techniques = [
        *(
            CURE,
            CURE | {"name": "Trickle", "heal": 1},
            {"name": "Omen", "targets": "self", "text": "Reads the clouds."},
        ),
        {"name": "Opening", "cost": 0, "bonus": 9, "uses": 1},
        *({"name": "Comet", "cost": 99}, {"name": "Smile", "damage": False, "effect": {"bonus": {"presence": 2}}}),
    ]
    result = simulate(*unopened("shido", [MAGE | {"techniques": techniques}], [TOUGH]), 20, seed=1, jobs=1)
    (note,) = [note for note in result.unmodelled if note.key == "analysis.unmodelled.unused"]
    assert note.args["names"] == ["Comet", "Omen", "Smile", "Trickle"]


@pytest.mark.parametrize(("manner", "short"), [({}, "reaction"), ({"disarm": True}, "harmless_reaction")])
def test_a_reaction_to_a_blow_that_deals_nothing_shows_no_damage(manner, short):
    rules, fight = red_to_act("shido", [MAGE], [FOE], [{"who": "red-1", "do": "attack", "target": "blue-1", **manner}])
    assert action_odds(rules, fight, rules.coach.replies(fight)[0]).in_short == short


@pytest.mark.parametrize("reader", [0, 1])
def test_either_partner_of_a_combo_reads_its_target_for_the_damage(reader):
    cull = {"own_abilities": [{"name": "Cull", "rules": [{"to": "damage", "add": "other.health / 10"}]}]}
    script = [{"who": "red-1", "do": "combo", "partner": "red-2"}]

    def dealt(keys):
        pair = [MAGE | keys, MAGE][:: 1 - 2 * reader]
        rules, fight = red_to_act("shido", pair, [TOUGH], script)
        after = begun(rules, fight, command(rules, "attack", target="blue-1"))
        perform(rules, after, command(rules, "react", "blue-1", **{"with": "none"}))
        advance(rules, after, lambda request: Throw(10))
        return after.fighters["blue-1"].damage

    assert dealt(cull) == dealt({}) + 8
