"""The plain map: where to draw each token, in metres."""

from collections.abc import Sequence
from math import ceil, cos, dist, floor, sin, tau
from typing import NamedTuple

from escarmouche.engine.cards import Ranges
from escarmouche.service import Card

_SMALLEST_SPAN = (20, 11)
_MARGIN = 3
_TOKENS_ACROSS = 24
_TOKENS_ACROSS_A_PHONE = 12
_NEIGHBOURS_AVOIDED = 30
_NUDGES = [(0.0, 0.0)] + [
    (ring * cos(tau * n / 12), ring * sin(tau * n / 12)) for ring in (0.5, 1, 1.5, 2) for n in range(12)
]


class Token(NamedTuple):
    """`nudge` sets apart, to the eye only, those who would cover each other. `shape` tells sides apart."""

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


def battle_map(cards: Sequence[Card], *, small: bool = False) -> BattleMap | None:
    placed = [(card, card.looks.at) for card in cards if card.looks.at and card.status != "fled"]
    if not placed:
        return None
    (left, width), (top, height) = (_extent([at[axis] for _, at in placed], _SMALLEST_SPAN[axis]) for axis in (0, 1))
    span = max(width, (1.4 if small else 1.8) * height)
    radius = round(max(0.5, span / (_TOKENS_ACROSS_A_PHONE if small else _TOKENS_ACROSS) / 2), 2)
    sides = list(dict.fromkeys(card.side for card in sorted(cards, key=lambda card: not card.player)))
    drawn: list[tuple[float, float]] = []
    tokens = []
    for card, at in placed:
        nudge = _room_near(at, drawn[-_NEIGHBOURS_AVOIDED:], 1.9 * radius)
        drawn.append((at[0] + nudge[0], at[1] + nudge[1]))
        ranges = card.numbers.ranges if card.numbers else None
        tokens.append(Token(card, *at, nudge, _initials(card.name), min(sides.index(card.side), 2), ranges))
    cell = next((size for size in (1, 5, 10, 50, 100) if span / size <= 60), 1000)
    return BattleMap((left, top, width, height), cell, radius, tokens)


def _room_near(at: tuple[float, float], drawn: Sequence[tuple[float, float]], gap: float) -> tuple[float, float]:
    near = [other for other in drawn if dist(at, other) < 3 * gap]
    for x, y in _NUDGES:
        if all(dist((at[0] + x * gap, at[1] + y * gap), other) >= 0.99 * gap for other in near):
            return round(x * gap, 2), round(y * gap, 2)
    return 0, 0


def _extent(values: Sequence[float], smallest: int) -> tuple[int, int]:
    """Rounded outwards, so that the map does not shift with every step."""
    low, high = 2 * floor((min(values) - _MARGIN) / 2), 2 * ceil((max(values) + _MARGIN) / 2)
    extra = max(smallest - (high - low), 0)
    return low - extra // 2, high - low + extra


def _initials(name: str) -> str:
    words = [word for word in name.split() if not word.islower()] or name.split() or ["?"]
    return (
        words[0][0] + words[-1] if words[-1].isdecimal() else words[0][0] + words[-1][0] if words[1:] else words[0][:2]
    )[:3]
