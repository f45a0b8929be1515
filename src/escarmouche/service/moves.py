"""Moving on the map: the moves that a drag takes, and those that lead towards a point."""

from math import dist, trunc
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.loop import why_not
from escarmouche.engine.outcomes import begun
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import Point
from escarmouche.engine.state import Fight
from escarmouche.messages import Message
from escarmouche.visibility.views import Card

_ARMS_LENGTH = 1
"""Metres left between a fighter and the one that it walks up to."""


class Step(NamedTuple):
    """A move of so many `metres`, with so many `left` to its goal."""

    label: Message
    command: Command
    metres: float
    left: float


def moves_for(rules: Ruleset, fight: Fight[Any], move: Command) -> list[Command]:
    """The move itself, or two in a straight line if only that is allowed. The first stops on the nearest ring."""
    if (fighter := fight.fighters.get(move.who)) is None:
        return [move]
    start, end = rules.looks(fight, fighter).at, getattr(move, "to", None)
    ranges = rules.numbers(fight, fighter).ranges
    if not (start and end and ranges and why_not(fight, move)):
        return [move]
    for metres in (ranges.free, ranges.simple):
        if 0 < metres < dist(start, end):
            across, down = _stride(start, end, metres)
            first = replace(move, to=(round(start[0] + across, 8), round(start[1] + down, 8)))
            if not why_not(fight, first) and not why_not(begun(rules, fight, first), move):
                return [first, move]
    return [move]


def steps_towards(mover: Card, move: Offer, goal: Point) -> list[Step]:
    """One for each of the mover's ranges that the offer has a choice for."""
    start, ranges = mover.looks.at, mover.numbers.ranges if mover.numbers else None
    if not (start and ranges):
        return []
    lengths: dict[object, float] = {"free": ranges.free, "simple": ranges.simple}
    steps = []
    for field in move.fields:
        for choice in (one for one in field.choices if one.value in lengths):
            metres = max(min(lengths[choice.value], dist(start, goal) - _ARMS_LENGTH), 0)
            # Cut to the centimetre, since rounding could take it out of range.
            across, down = (trunc(length * 100) / 100 for length in _stride(start, goal, metres))
            end = round(start[0] + across, 6), round(start[1] + down, 6)
            command = replace(move.command, to=end, **{field.name: choice.value})
            steps.append(Step(choice.label, command, dist(start, end), dist(end, goal)))
    return steps


def _stride(start: Point, goal: Point, metres: float) -> Point:
    share = metres / dist(start, goal) if metres else 0
    return (goal[0] - start[0]) * share, (goal[1] - start[1]) * share
