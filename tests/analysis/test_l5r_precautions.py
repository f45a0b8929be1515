"""The sharp tactic guards, delays, takes Center, buys Initiative and casts wards where that pays, and only there."""

import pytest

from escarmouche.analysis.playout import play
from escarmouche.engine.loop import apply, questions
from escarmouche.rulesets.l5r.tactics.timing import openers
from tests.analysis.helpers import ARCHER, BANDIT, MASTER, OGRE, SAMURAI, rolled_open, roller, unopened

FRAIL = MASTER | {"traits": {"agility": 5, "strength": 4}, "armor": "none"}
SHIELD = BANDIT | {"traits": {"reflexes": 4, "awareness": 3, "stamina": 3, "willpower": 3}, "armor": "heavy"}
WALL = BANDIT | {"armor_tn": 50}


def position(red, blue, *, round=2, scores=None):
    """All are in Attack, and act in the order listed unless they are given `scores`."""
    rules, fight = unopened("l5r", *([sheet | {"stance": "attack"} for sheet in side] for side in (red, blue)))
    fight = rolled_open(rules, fight, roller(1))
    while fight.agenda:
        fight = apply(rules, fight, rules.tactics["plain"](fight, questions(rules, fight)[0]), roller(1))
    for fighter, score in zip(fight.fighters.values(), scores or range(90, 0, -20), strict=False):
        fighter.score, fighter.last_turn = score, round - 1
    fight.round, fight.to_act = round, tuple(sorted(fight.fighters, key=lambda who: -fight.fighters[who].score))
    return rules, fight


def turn(rules, fight, tactic="sharp"):
    """What red-1 does, in a word or two for each command, up to its first attack or until someone else is asked."""
    done = []
    while "attack" not in done and (question := questions(rules, fight)[0]).who == "red-1":
        command = rules.tactics[tactic](fight, question)
        detail = {"stance": "stance", "guard": "target", "cast": "spell"}.get(command.do)
        done.append(f"{command.do} {getattr(command, detail)}" if detail else command.do)
        fight = apply(rules, fight, command, roller(1))
    return done


def at(x, sheet):
    return sheet | {"at": [x, 0]}


def test_a_poor_fighter_guards_a_frail_master():
    assert turn(*position([SHIELD, FRAIL], [OGRE])) == ["stance defense", "guard red-2", "end"]


def test_it_stays_by_its_ward():
    done = turn(*position([at(-1, SHIELD), at(0, FRAIL)], [at(2, OGRE)]))
    assert done == ["stance defense", "guard red-2", "end"]


def test_it_keeps_up_its_guard():
    rules, fight = position([SHIELD, FRAIL], [OGRE])
    fight.guards, fight.fighters["red-1"].stance = (("red-1", "red-2"),), "defense"
    assert turn(rules, fight) == ["guard red-2", "end"]


def test_it_does_not_guard_a_friend_who_has_stopped_fighting():
    rules, fight = position([SHIELD, FRAIL], [OGRE])
    fight.fighters["red-2"].stance, fight.fighters["red-2"].evasion = "full_defense", 0
    assert "guard red-2" not in turn(rules, fight)


def test_an_action_too_short_for_a_blow_goes_to_a_guard():
    rules, fight = position([SAMURAI | {"conditions": ["prone"]}, FRAIL], [OGRE])
    assert turn(rules, fight)[-3:] == ["stand", "guard red-2", "end"]


@pytest.mark.parametrize(
    ("red", "blue"),
    [
        ([MASTER, FRAIL], [OGRE]),
        ([SHIELD, SHIELD], [OGRE]),
        ([at(0, SHIELD), at(-3, FRAIL)], [at(1, OGRE)]),
    ],
    ids=["its own blows count", "the friend is no better", "the friend is too far"],
)
def test_no_guard(red, blue):
    assert "guard red-2" not in turn(*position(red, blue))


def test_it_lets_a_foe_run_up():
    assert turn(*position([at(0, SAMURAI)], [at(8, SAMURAI)])) == ["delay"]


@pytest.mark.parametrize(
    ("foe", "deed"),
    [(at(2, SAMURAI), "attack"), (at(8, ARCHER), "move"), (at(60, SAMURAI), "move")],
    ids=["in reach", "an archer", "far off"],
)
def test_no_delay_and_no_center(foe, deed):
    done = turn(*position([at(0, SAMURAI)], [foe]))
    assert deed in done and not {"delay", "stance center"} & set(done)


def test_it_centers_when_the_foe_is_one_run_away():
    rules, fight = position([at(0, SAMURAI)], [at(8, SAMURAI)])
    fight.to_act = ("red-1",)
    assert turn(rules, fight)[:2] == ["stance center", "end"]


def test_it_centers_once_against_a_foe_that_it_can_hardly_hit():
    rules, fight = position([SAMURAI], [WALL])
    assert turn(rules, fight) == ["stance center", "end"]
    me = fight.fighters["red-1"]
    me.stance, me.centered, me.center_ready = "center", True, True
    assert turn(rules, fight)[1:] == ["attack"]


def test_it_strikes_at_once_while_a_hard_foe_lies_open():
    rules, fight = position([SAMURAI], [WALL])
    fight.fighters["blue-1"].stance = "full_attack"
    assert turn(rules, fight)[-1] == "attack"


@pytest.mark.parametrize(
    ("sheet", "lead", "buys"),
    [(MASTER, 5, True), (MASTER, 15, False), (SHIELD, 5, False)],
    ids=["deadly and close behind", "too far behind", "harmless"],
)
def test_void_on_initiative(sheet, lead, buys):
    rules, fight = position([sheet], [sheet], round=1, scores=[30, 30 + lead])
    (question,) = openers(fight)
    assert getattr(rules.tactics["sharp"](fight, question), "use", None) == ("initiative" if buys else None)
    assert rules.tactics["plain"](fight, question).do == "decline"
    first = play(rules, fight, 1, told=True)[0].facts[0]
    assert ((first.key, first.who) == ("l5r.fact.void_initiative", "red-1")) == buys


def test_void_goes_on_armor_only_with_no_friend_to_be_struck_instead():
    assert turn(*position([SAMURAI], [BANDIT] * 3))[0] == "void"
    assert "void" not in turn(*position([SAMURAI] * 2, [BANDIT] * 6, scores=range(90, 0, -10)))


def test_the_plain_tactic_takes_no_precaution():
    for red, blue in (([SHIELD, FRAIL], [OGRE]), ([SAMURAI], [WALL])):
        assert turn(*position(red, blue), "plain") == ["attack"]
    assert turn(*position([at(0, SAMURAI)], [at(8, SAMURAI)]), "plain")[0] == "move"


def test_an_ability_that_does_more_comes_before_any_precaution():
    use = {
        "action": "complex",
        "target": "foe",
        "range": 10,
        "then": [{"do": "damage", "who": "other", "amount": "6k4"}],
    }
    breath = {"own_abilities": [{"name": "Breath", "use": use}]}
    assert "use" in turn(*position([SAMURAI | breath], [WALL]))
    assert "use" in turn(*position([SHIELD | breath, FRAIL], [OGRE]))
    assert "use" in turn(*position([at(0, SAMURAI | breath)], [at(8, SAMURAI)]))


KUNI = {"rank": 3, "school": "kuni_shugenja", "traits": {"stamina": 4, "willpower": 4}, "weapons": ["wakizashi"]}


def test_a_ward_is_cast_only_when_nothing_does_more():
    kuni, tainted = KUNI | {"spells": ["armor_of_earth", "jade_strike"]}, {"abilities": [{"taint": 2}]}
    assert "cast armor_of_earth" in turn(*position([kuni], [SAMURAI]))
    assert "cast jade_strike" in turn(*position([kuni], [SAMURAI | tainted]))


@pytest.mark.parametrize("evasion", [10, 17, 30])
def test_it_neither_centers_nor_opens_itself_for_an_esquive_that_is_about_to_lapse(evasion):
    rules, fight = position([SAMURAI], [SAMURAI])
    fight.fighters["blue-1"].stance, fight.fighters["blue-1"].evasion = "full_defense", evasion
    assert turn(rules, fight) == ["attack"]
