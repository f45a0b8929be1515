"""The geometry of the wounds chart: a small bar chart for each fighter, all to one scale, so none needs a colour."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT, BASELINE = 220, 96, 80
_TOP = 14
_LABEL_WIDTH = 16


class Bar(NamedTuple):
    """One round. Its value and its number are written only where there is room."""

    round: int
    value: int
    x: float
    y: float
    width: float
    height: float
    middle: float
    shows_value: bool
    shows_round: bool


def wound_charts(series: Mapping[str, Sequence[int]], *, running: bool = True) -> dict[str, list[Bar]]:
    """For those who were ever hurt. A series starts before round 1, where it has no bar.

    A `running` total is written only where it changes.
    """
    hurt = {who: values[1:] for who, values in series.items() if any(values[1:])}
    highest = max((max(values) for values in hurt.values()), default=0)
    return {who: _bars(values, highest, running) for who, values in hurt.items()}


def _bars(values: Sequence[int], highest: int, running: bool) -> list[Bar]:
    step = min((WIDTH - _LABEL_WIDTH) / len(values), 34)
    every = ceil(_LABEL_WIDTH / step)
    bars, labelled, last_label = [], 0, -every
    for index, value in enumerate(values):
        shows_value = value not in (0, labelled if running else 0) and index - last_label >= every
        if shows_value:
            labelled, last_label = value, index
        height = (BASELINE - _TOP) * value / highest
        left = _LABEL_WIDTH / 2 + index * step
        box = (left + step * 0.1, BASELINE - height, step * 0.8, height, left + step / 2)
        x, y, width, height, middle = (round(length, 1) for length in box)
        bars.append(Bar(index + 1, value, x, y, width, height, middle, shows_value, index % every == 0))
    return bars
