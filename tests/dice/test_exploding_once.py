"""Dice that also explode on a lower face, once each: their exact table, thrown ones, and typed ones."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Dice, Throw, given_throw, throw
from escarmouche.dice.typed import TypedThrow, reading_of
from escarmouche.messages import Unreadable
from tests.dice.test_rolling import Loaded, fault_of
from tests.dice.test_tables import widest_gap

POOLS = [
    Dice(1, 1, once=8),
    Dice(2, 2, once=8),
    Dice(3, 2, once=8, explode=0),
    Dice(2, 1, once=8, low=True),
    Dice(2, 1, once=8, explode=9),
    Dice(2, 2, once=8, explode=0),
    Dice(2, 1, once=8, emphasis=True),
    Dice(2, 1, once=9, explode=9),
]
NEGLIGIBLE = 1e-11


def one_die(dice):
    """Every run of faces is followed, until it stops or has next to no chance."""
    faces = dict.fromkeys(range(1, 11), 0.1)
    row = {face: 0.01 + 0.1 * (face > 1) for face in faces} if dice.emphasis else faces
    stopped, rolling = Counter(), {(0, True): 1.0}
    while rolling:
        again = Counter()
        for ((total, spare), chance), (face, odds) in product(rolling.items(), row.items()):
            if dice.explode and face >= dice.explode:
                again[total + face, spare] += chance * odds
            elif spare and face >= dice.once:
                again[total + face, False] += chance * odds
            else:
                stopped[total + face] += chance * odds
        rolling, row = {state: chance for state, chance in again.items() if chance > NEGLIGIBLE}, faces
    return stopped


def brute_force(dice):
    sums = Counter()
    die = [(value, chance) for value, chance in one_die(dice).items() if chance > NEGLIGIBLE]
    for fall in product(die, repeat=dice.rolled):
        values, chances = zip(*sorted(fall, reverse=not dice.low), strict=True)
        sums[sum(values[: dice.kept])] += prod(chances)
    return sums


@pytest.mark.parametrize("dice", POOLS, ids=repr)
def test_the_table_agrees_with_brute_force(dice):
    assert widest_gap(distribution(dice).items(), brute_force(dice)) < 1e-9
    assert sum(distribution(dice).chances) == pytest.approx(1, abs=1e-12)


def test_one_die_by_hand():
    chances = distribution(Dice(1, 1, once=8)).chances
    assert chances[7:12] == pytest.approx([0.1, 0, 0.01, 0.02, 0.03])  # 9 is 8+1; 10 is 8+2 or 9+1


def test_the_largest_pool_loses_no_chance():
    assert sum(distribution(Dice(10, 10, once=8, explode=9)).chances) == pytest.approx(1, abs=1e-11)


@pytest.mark.parametrize("dice", POOLS, ids=repr)
def test_thrown_dice_follow_the_table(dice):
    random, count = Random(1), 10_000
    seen = Counter(throw(dice, random).sum for _ in range(count))
    assert widest_gap(distribution(dice).items(), {total: times / count for total, times in seen.items()}) < 0.012


@pytest.mark.parametrize(
    ("explode", "faces"),
    [
        (10, (7,)),
        (10, (8, 9)),
        (10, (9, 10, 8)),
        (10, (10, 8, 10, 9)),
        (9, (9, 8, 9, 8)),
        (0, (8, 10)),
    ],
)
def test_a_die_stops_where_it_should(explode, faces):
    assert throw(Dice(1, 1, explode=explode, once=8), Loaded(*faces)) == Throw(sum(faces), (faces,))


@pytest.mark.parametrize(
    "dice", [Dice(1, 1, once=8), Dice(1, 1, once=8, explode=9), Dice(1, 1, once=8, explode=0)], ids=repr
)
def test_a_typed_die_is_taken_only_if_it_can_fall(dice):
    def is_taken(value):
        try:
            return given_throw(dice, [value]).sum == value
        except Unreadable:
            return False

    assert list(filter(is_taken, range(40))) == sorted(value for value in one_die(dice) if value < 40)


def test_a_typed_eight_is_told_to_explode():
    assert fault_of(given_throw, Dice(2, 1, once=8), [8, 3]) == "must_explode"


def test_typed_dice_keep_the_best():
    assert given_throw(Dice(3, 2, once=8), [10, 3, 17]).sum == 27


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8+9 3 10+8+2", TypedThrow(faces=(17, 3, 20))),
        ("8+9+3+10+8+2", TypedThrow(faces=(17, 3, 20))),
        ("9+9+8+8+1", TypedThrow(faces=(18, 16, 1))),
        ("8+5+7", TypedThrow(sum=20)),
    ],
)
def test_typed_runs_are_split_where_the_dice_stop(text, expected):
    assert reading_of(text, Dice(3, 2, once=8)) == expected
