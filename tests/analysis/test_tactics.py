"""Tactics are legal, leave the fight alone, finish it, and the sharp one is the better."""

from collections import Counter
from random import Random

import pytest

from escarmouche.analysis.playout import play
from escarmouche.engine.codec import encode_fight
from escarmouche.engine.loop import apply, questions
from tests.analysis.helpers import (
    ADEPT,
    ARCHER,
    BANDIT,
    BRUTE,
    MASTER,
    MYSTIC,
    NOVICE,
    OGRE,
    SAMURAI,
    SHUGENJA,
    odd_fight,
    red_to_act,
    rolled_open,
    roller,
    unopened,
)


def commands_of(rules, fight, tactic, seed, rounds=12):
    """Played through the front door, which refuses anything illegal."""
    roll = roller(seed)
    fight, turn, in_a_row = rolled_open(rules, fight, roll), None, 0
    while not fight.over and fight.round <= rounds:
        question, before = questions(rules, fight)[-1], encode_fight(fight)
        command = rules.tactics[tactic](fight, question)
        assert encode_fight(fight) == before
        assert not command.force
        in_a_row, turn = in_a_row + 1 if turn == (fight.round, question.who) else 0, (fight.round, question.who)
        assert in_a_row < 25
        yield command
        fight = apply(rules, fight, command, roll)


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
@pytest.mark.parametrize("name", ["l5r", "shido"])
def test_always_legal_and_never_in_a_loop(name, tactic):
    done = Counter()
    for seed in range(60):
        done.update(command.do for command in commands_of(*odd_fight(name, Random(seed)), tactic, seed))
    expected = {"attack", "dice", "react"} if name == "shido" else {"move", "stand", "break_free", "draw", "cast"}
    assert expected <= set(done)


def test_sharp_uses_all_of_l5r():
    rules, fight = unopened("l5r", [SAMURAI, MASTER, SHUGENJA], [OGRE, NOVICE, BANDIT, BANDIT, SAMURAI])
    played = [command for seed in range(25) for command in commands_of(rules, fight, "sharp", seed)]
    attacks = [command for command in played if command.do == "attack"]
    assert {command.stance for command in played if command.do == "stance"} >= {"attack", "full_attack", "full_defense"}
    for argument in ("increased_damage", "knockdown", "void"):
        assert any(getattr(attack, argument) for attack in attacks), argument
    assert len({command.spell for command in played if command.do == "cast"}) > 1


def test_sharp_uses_all_of_shido():
    rules, fight = unopened("shido", [ADEPT, MYSTIC], [BRUTE, ADEPT])
    played = [command for seed in range(10) for command in commands_of(rules, fight, "sharp", seed)]
    assert "combo" in {command.do for command in played}
    assert any(command.technique for command in played if command.do == "attack")
    assert {command.reaction for command in played if command.do == "react"} >= {"technique", "counter", "dodge"}


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
@pytest.mark.parametrize(("name", "sheet"), [("l5r", SAMURAI), ("l5r", SHUGENJA), ("shido", ADEPT)])
def test_the_hidden_are_not_targeted(name, sheet, tactic):
    rules, fight = unopened(name, [sheet], [sheet | {"hidden": True}, sheet])
    for command in commands_of(rules, fight, tactic, 3):
        assert command.who != "red-1" or getattr(command, "target", None) != "blue-1"


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_fighters_close_in_from_afar(tactic):
    sides = [[sheet | {"at": [x, 0], "tactics": tactic}] for sheet, x in ((SAMURAI, 0), (BANDIT, 60))]
    end, attacks = play(*unopened("l5r", *sides), 1)
    assert end.winner and attacks


@pytest.mark.parametrize("tactic", ["plain", "sharp"])
def test_a_lost_weapon_is_picked_up(tactic):
    script = [{"who": "red-1", "do": "drop"}]
    rules, fight = red_to_act("l5r", [NOVICE], [BANDIT], script)
    assert rules.tactics[tactic](fight, questions(rules, fight)[0]).do == "pick_up"


@pytest.mark.parametrize(
    ("name", "team", "least"),
    [
        ("l5r", [SAMURAI], 0.60),
        ("l5r", [NOVICE], 0.60),
        ("l5r", [SHUGENJA], 0.60),
        ("l5r", [SAMURAI, NOVICE, ARCHER], 0.60),
        ("shido", [ADEPT], 0.55),
        ("shido", [ADEPT, BRUTE, MYSTIC], 0.55),
    ],
)
def test_sharp_beats_plain(name, team, least):
    """From each side in turn, since ties go to the first listed."""
    sharp, plain = ([sheet | {"tactics": tactic} for sheet in team] for tactic in ("sharp", "plain"))
    fights, wins = 360 // len(team), 0
    for side, teams in (("red", (sharp, plain)), ("blue", (plain, sharp))):
        rules, fight = unopened(name, *teams)
        wins += sum(play(rules, fight, seed)[0].winner == side for seed in range(fights))
    assert wins / (2 * fights) >= least
