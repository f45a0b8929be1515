"""The exact odds of one roll, flat modifier included, and its histogram."""

from math import ceil

from msgspec import Struct

from escarmouche.dice.distributions import distribution
from escarmouche.engine.modifiers import Pool

_SHOWN = 0.999
"""A histogram leaves out the totals beyond this share of the rolls, at either end."""


class Bar(Struct, frozen=True):
    """The totals from `low` to `high`. `at_least` is the chance of reaching `low`."""

    low: int
    high: int
    chance: float
    at_least: float


class RollOdds(Struct, frozen=True, kw_only=True):
    """`chance` is that of reaching the TN, if there is one. Nine rolls in ten fall between `low` and `high`."""

    mean: float
    chance: float | None
    median: int
    low: int
    high: int


def roll_odds(pool: Pool, tn: int | None = None) -> RollOdds:
    sums = distribution(pool.dice)
    low, median, high = (sums.quantile(share) + pool.flat for share in (0.05, 0.5, 0.95))
    chance = None if tn is None else sums.at_least(tn - pool.flat)
    return RollOdds(mean=sums.mean + pool.flat, chance=chance, median=median, low=low, high=high)


def histogram(pool: Pool, tn: int | None = None, *, most_bars: int = 200) -> list[Bar]:
    """A bar for each total or, if they are too many, for each 5 or so. One bar starts on the TN."""
    sums, flat = distribution(pool.dice), pool.flat
    first, last = sums.quantile(1 - _SHOWN) + flat, sums.quantile(_SHOWN) + flat
    needed = (last - first + 1) / most_bars
    width = 1 if needed <= 1 else 5 * ceil(needed / 5)
    lowest, highest = sums.sums[0] + flat, sums.sums[-1] + flat
    return [
        Bar(
            max(low, lowest),
            min(low + width - 1, highest),
            sums.between(low - flat, low + width - 1 - flat),
            sums.at_least(low - flat),
        )
        for low in range(first - (first - (tn or 0)) % width, last + 1, width)
    ]
