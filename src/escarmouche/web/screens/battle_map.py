"""The plain map: where to draw each token, in metres."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, cos, floor, sin, tau
from typing import NamedTuple

from escarmouche.engine.cards import Ranges
from escarmouche.table.views import Card

_SMALLEST_SPAN = (20, 11)
_MARGIN = 4


class Token(NamedTuple):
    """`nudge` sets apart, to the eye only, those who stand on the same spot. `shape` tells sides apart."""

    card: Card
    x: float
    y: float
    nudge: tuple[float, float]
    initials: str
    shape: int
    ranges: Ranges | None


class BattleMap(NamedTuple):
    box: tuple[int, int, int, int]
    cell: int
    radius: float
    tokens: list[Token]


def battle_map(cards: Sequence[Card]) -> BattleMap | None:
    placed = [(card, card.looks.at) for card in cards if card.looks.at and card.status != "fled"]
    if not placed:
        return None
    (left, width), (top, height) = (_extent([at[axis] for _, at in placed], _SMALLEST_SPAN[axis]) for axis in (0, 1))
    span = max(width, 1.8 * height)
    radius = round(max(0.5, span / 48), 2)
    sides = list(dict.fromkeys(card.side for card in sorted(cards, key=lambda card: not card.player)))
    crowds, seen = Counter(at for _, at in placed), Counter[tuple[float, float]]()
    tokens = []
    for card, at in placed:
        angle, spread = tau * seen[at] / crowds[at], radius * (0.6 + 0.2 * crowds[at]) * (crowds[at] > 1)
        seen[at] += 1
        nudge = (round(spread * cos(angle), 2), round(spread * sin(angle), 2))
        ranges = card.numbers.ranges if card.numbers else None
        tokens.append(Token(card, *at, nudge, _initials(card.name), min(sides.index(card.side), 2), ranges))
    cell = next((size for size in (1, 5, 10, 50, 100) if span / size <= 60), 1000)
    return BattleMap((left, top, width, height), cell, radius, tokens)


def _extent(values: Sequence[float], smallest: int) -> tuple[int, int]:
    """Rounded outwards, so that the map does not shift with every step."""
    low, high = 2 * floor((min(values) - _MARGIN) / 2), 2 * ceil((max(values) + _MARGIN) / 2)
    extra = max(smallest - (high - low), 0)
    return low - extra // 2, high - low + extra


def _initials(name: str) -> str:
    words = name.split() or ["?"]
    return (
        words[0][0] + words[-1] if words[-1].isdecimal() else words[0][0] + words[-1][0] if words[1:] else words[0][:2]
    )[:3]
