"""Several rolls on one chart: the chance of reaching each TN, and of each total."""

from collections.abc import Iterable, Mapping
from itertools import count
from math import ceil, dist
from typing import NamedTuple

from escarmouche.analysis.rolls import RollOdds, roll_odds
from escarmouche.dice.distributions import distribution
from escarmouche.engine.modifiers import Pool

WIDTH, REACH_HEIGHT, SPREAD_HEIGHT = 680, 230, 130
_MOST_POINTS = 200
_MOST_TICKS = 14
_MOST_COLUMNS = 8
_RARE = 0.005
_BADGE = 22


class Curve(NamedTuple):
    """`reach` and `spread` are the points of its two lines, and each `label` is the place for its name on one."""

    row: int
    pool: Pool
    odds: RollOdds
    chances: list[float]
    reach: str
    spread: str
    reach_label: tuple[float, float]
    spread_label: tuple[float, float]


class DiceChart(NamedTuple):
    """Its axes run from `low` to `high`, and up to `tallest` for single totals. Each curve has `chances` at `tns`."""

    low: int
    high: int
    ticks: range
    tallest: float
    tns: list[int]
    curves: list[Curve]

    def x(self, total: float) -> float:
        return round((total - self.low) / (self.high - self.low) * WIDTH, 1)


def dice_chart(pools: Mapping[int, Pool], tn: int | None) -> DiceChart:
    """`pools` are keyed by their rows in the form."""
    least = min(distribution(pool.dice).quantile(_RARE) + pool.flat for pool in pools.values())
    most = max(distribution(pool.dice).quantile(1 - _RARE) + pool.flat for pool in pools.values())
    step = _round_step((most - least) / _MOST_TICKS, 5 if most - least > 12 else 1)
    low, high = (least - 1) // step * step, (most // step + 1) * step
    tallest = ceil(50 * max(max(distribution(pool.dice).chances) for pool in pools.values()) + 0.25) / 50
    chart = DiceChart(low, high, range(low, high + 1, step), tallest, _usual_tns(pools.values(), step, tn), [])
    for rank, (row, pool) in enumerate(pools.items()):
        chart.curves.append(_curve(chart, row, pool, tn, (rank + 1) / (len(pools) + 1)))
    return chart


def _round_step(needed: float, least: int) -> int:
    steps: Iterable[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= max(needed, least))


def _usual_tns(pools: Iterable[Pool], step: int, tn: int | None) -> list[int]:
    """Round TNs over the totals that these rolls are likely to give, and the one asked for."""
    spans = [roll_odds(pool) for pool in pools]
    first, last = min(one.low for one in spans), max(one.high for one in spans)
    step = _round_step((last - first) / (_MOST_COLUMNS + 1), min(step, 5))
    usual = range((first // step + 1) * step, last + step, step)[:_MOST_COLUMNS]
    return sorted({*usual, *([] if tn is None else [tn])})


def _curve(chart: DiceChart, row: int, pool: Pool, tn: int | None, named_at: float) -> Curve:
    """Each is named at its own share of the rolls, so that names stay apart where curves run together."""
    sums, flat = distribution(pool.dice), pool.flat
    named = sums.quantile(named_at) + flat
    stride = ceil((chart.high - chart.low) / _MOST_POINTS)
    # A narrow roll beside a wide one would fall between two strides.
    edges = (sums.quantile(share) + flat + shift for share in (_RARE, 0.5, 1 - _RARE) for shift in (-1, 0, 1))
    totals = sorted({*range(chart.low, chart.high, stride), chart.high, named, *edges})

    def reach(total: int) -> tuple[float, float]:
        return chart.x(total), round((1 - sums.at_least(total - flat)) * REACH_HEIGHT, 1)

    def spread(total: int) -> tuple[float, float]:
        chance = sums.at_least(total - flat) - sums.at_least(total - flat + 1)
        return chart.x(total), round((1 - chance / chart.tallest) * SPREAD_HEIGHT, 1)

    chances = [sums.at_least(one - flat) for one in chart.tns]
    lines = (_points(map(reach, totals)), _points(map(spread, totals)))
    # On the other chart, as near its peak as the names already there allow.
    places = sorted(map(spread, totals), key=lambda place: (place[1], abs(place[0] - chart.x(sums.mean + flat))))
    free = (place for place in places if all(dist(place, other.spread_label) > _BADGE for other in chart.curves))
    return Curve(row, pool, roll_odds(pool, tn), chances, *lines, reach(named), next(free, places[0]))


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)
