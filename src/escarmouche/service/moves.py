"""A drag on the map, as the moves that it takes."""

from math import dist
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.engine.outcomes import begun
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight


def moves_for(rules: Ruleset, fight: Fight[Any], move: Command) -> list[Command]:
    """The move itself, or two in a straight line if only that is allowed. The first stops on the nearest ring."""
    if (fighter := fight.fighters.get(move.who)) is None:
        return [move]
    start, end = rules.looks(fight, fighter).at, getattr(move, "to", None)
    ranges = rules.numbers(fight, fighter).ranges
    if not (start and end and ranges and why_not(fight, move)):
        return [move]
    whole = dist(start, end)
    for metres in (ranges.free, ranges.simple):
        if 0 < metres < whole:
            halt = tuple(round(a + (b - a) * metres / whole, 8) for a, b in zip(start, end, strict=True))
            first = replace(move, to=halt)
            if not why_not(fight, first) and not why_not(begun(rules, fight, first), move):
                return [first, move]
    return [move]
