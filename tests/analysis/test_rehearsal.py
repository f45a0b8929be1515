"""The short play-outs that settle the order of the advice."""

import pytest
from msgspec.structs import replace

from escarmouche.analysis.advice import advise
from escarmouche.analysis.playout import play_each
from escarmouche.analysis.rehearsal import rehearsed
from escarmouche.engine.coach import Candidate
from escarmouche.engine.codec import encode_fight
from escarmouche.messages import say
from tests.analysis.helpers import (
    ADEPT,
    ARCHER,
    OGRE,
    SAMURAI,
    command,
    estimated,
    red_to_act,
    rolled_open,
    roller,
    unopened,
)

both_games = pytest.mark.parametrize(("name", "sheet"), [("l5r", SAMURAI), ("shido", ADEPT)])
WORDS = say("analysis.l5r.end")


def passing_and_striking(rules):
    orders = command(rules, "end", who="red-1"), command(rules, "attack", who="red-1", target="blue-1")
    return [Candidate((one,), WORDS, 0) for one in orders]


@both_games
def test_a_choice_that_clearly_wins_more_comes_first_and_the_fight_is_untouched(name, sheet):
    rules, fight = red_to_act(name, [sheet], [sheet])
    before, (passing, striking) = encode_fight(fight), passing_and_striking(rules)
    assert rehearsed(rules, fight, "red-1", [passing, striking]) == [1, 0]
    assert rehearsed(rules, fight, "red-1", [striking, passing]) == [0, 1]
    assert encode_fight(fight) == before


@both_games
def test_equal_choices_keep_their_order(name, sheet):
    rules, fight = red_to_act(name, [sheet], [sheet])
    striking = passing_and_striking(rules)[1]
    assert rehearsed(rules, fight, "red-1", [striking] * 3) == [0, 1, 2]
    assert rehearsed(rules, fight, "red-1", [striking, replace(striking, cost=WORDS), striking]) == [0, 2, 1]


def test_a_crowd_and_a_stalemate_are_left_to_the_estimate():
    wall = SAMURAI | {"reduction": 500}
    for red, blue in (([SAMURAI] * 5, [SAMURAI] * 5), ([wall], [wall])):
        rules, fight = red_to_act("l5r", red, blue)
        assert rehearsed(rules, fight, "red-1", passing_and_striking(rules)) == [0, 1]


def test_a_hidden_foe_changes_nothing():
    def advice(*lurking):
        return [one.commands for one in advise(*red_to_act("l5r", [SAMURAI], [SAMURAI, *lurking]), "red-1")]

    assert advice(OGRE | {"hidden": True}) == advice(ARCHER | {"hidden": True})


def test_one_who_is_shot_at_from_afar_is_told_what_the_estimate_misses():
    rules, fight = unopened("l5r", [SAMURAI | {"at": [0, 0]}], [ARCHER | {"at": [14, 0]}])
    fight = rolled_open(rules, fight, roller(1))
    advised, guessed = advise(rules, fight, "red-1")[0], estimated(rules, fight, "red-1")[0]
    wins = [
        sum(end.winner == "red" for end, _ in play_each(rules, fight, range(300), one.commands))
        for one in (advised, guessed)
    ]
    assert advised.commands[0].stance == "full_defense" and wins[0] > wins[1] + 15
