"""Exact tables, against icepool, against each other, and against the roller."""

from collections import Counter
from random import Random

import icepool
import pytest

from escarmouche.dice.distributions import distribution
from escarmouche.dice.keeping import by_value
from escarmouche.dice.rolling import Dice, plain_dice, throw

EVERY_POOL = [Dice(rolled, kept) for rolled in range(1, 11) for kept in range(1, rolled + 1)]
VARIANTS = [
    Dice(6, 3, emphasis=True),
    Dice(3, 3, emphasis=True),
    Dice(5, 2, explode=9),
    Dice(3, 3, explode=9),
    Dice(4, 2, explode=9, emphasis=True),
    Dice(4, 2, explode=9, low=True),
    Dice(5, 3, explode=0),
    Dice(3, 3, explode=0, emphasis=True),
    Dice(6, 2, low=True),
    Dice(4, 3, low=True, emphasis=True),
    plain_dice(1, 20),
    plain_dice(3, 6),
]


def oracle(dice):
    plain = icepool.d(dice.sides)
    die = plain.reroll([1], depth=1) if dice.emphasis else plain
    if dice.explode:
        # Nines and tens explode twice as often, so the same precision takes a greater depth.
        fresh = plain.explode(range(dice.explode, 11), depth=15 if dice.explode == 10 else 21)
        die = die.map(lambda face: face + fresh if face >= dice.explode else face)
    pool = die.pool(dice.rolled)
    return (pool.lowest(dice.kept) if dice.low else pool.highest(dice.kept)).sum()


def widest_gap(first, second):
    first, second = dict(first), dict(second)
    return max(abs(first.get(total, 0) - second.get(total, 0)) for total in first | second)


@pytest.mark.parametrize(
    "dice", [Dice(1, 1), Dice(2, 2), Dice(4, 1), Dice(6, 3), Dice(7, 4), Dice(10, 2), Dice(10, 10), *VARIANTS], ids=repr
)
def test_agrees_with_icepool(dice):
    expected = oracle(dice)
    chances = {total: count / expected.denominator() for total, count in expected.items()}
    assert widest_gap(distribution(dice).items(), chances) < 1e-12
    assert distribution(dice).mean == pytest.approx(float(expected.mean()), abs=1e-9)


@pytest.mark.parametrize("emphasis", [False, True])
def test_both_methods_agree_on_every_pool(emphasis):
    for dice in EVERY_POOL:
        asked = dice._replace(emphasis=emphasis)
        assert widest_gap(enumerate(distribution(asked).chances), enumerate(by_value(asked))) < 1e-13, asked
        assert sum(distribution(asked).chances) == pytest.approx(1, abs=1e-13)


@pytest.mark.parametrize(
    ("dice", "tn", "percent"), [(Dice(6, 3), 25, 51.6), (Dice(7, 4), 30, 63.0), (Dice(6, 3, emphasis=True), 25, 57.3)]
)
def test_known_chances(dice, tn, percent):
    assert round(100 * distribution(dice).at_least(tn), 1) == percent


@pytest.mark.parametrize("dice", [Dice(7, 4), *VARIANTS], ids=repr)
def test_agrees_with_the_roller(dice):
    random, rolls = Random(5), 4000
    seen = Counter(throw(dice, random).sum for _ in range(rolls))
    gap = max(
        abs(sum(count for total, count in seen.items() if total >= tn) / rolls - distribution(dice).at_least(tn))
        for tn in seen
    )
    assert gap < 1.95 / rolls**0.5  # Kolmogorov and Smirnov, at one in a thousand.


def test_the_ends_are_certain():
    d20 = distribution(plain_dice(1, 20))
    assert (d20.at_least(-3), d20.at_least(1), d20.at_least(21)) == (1, 1, 0)
    assert d20.sums == range(1, 21)
    assert (d20.quantile(0.5), d20.quantile(1)) == (10, 20)
    assert distribution(Dice(3, 2)).at_least(2) == 1
    assert distribution(Dice(1, 1)).chances[10] == 0
