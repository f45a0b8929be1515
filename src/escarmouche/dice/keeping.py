"""The chance of each sum when only some of the dice are kept.

A distribution is a list of chances, indexed by the sum. An exploding die has no highest value, so a list stops
where all that is left weighs less than rounding does.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import comb

from escarmouche.dice.rolling import Dice

Chances = list[float]
_NEGLIGIBLE = 1e-17
_TENTH = 0.1


def chances_of(dice: Dice) -> Sequence[float]:
    keeps_best = not dice.low or dice.kept == dice.rolled
    if dice.sides == dice.explode == 10 and keeps_best and not dice.once:
        return _roll_and_keep(dice.rolled, dice.kept, dice.emphasis)
    if not dice.explode and not dice.emphasis and not dice.once and dice.kept == dice.rolled:
        total = [1.0]
        for _ in range(dice.rolled):
            total = _plus_face(total, dice.sides, 1 / dice.sides)
        return total
    return by_value(dice)


@cache
def _roll_and_keep(rolled: int, kept: int, emphasis: bool) -> Chances:
    """The usual dice, by the number of them that show a 10 at first.

    With fewer tens than dice kept, the sum is 10 and a fresh die for each, plus the best of the others.
    With enough, it is 10 for each die kept, plus the best of as many fresh dice as there were tens.
    """
    ten, size = _first_face(10, 10, emphasis), _length(Dice(rolled, kept))
    total: Chances = []
    for tens in reversed(range(kept)):
        if total:
            total = _plus_exploded_die(total, size)
        _add(total, _best_up_to(9, rolled - tens, kept - tens, emphasis), 0, comb(rolled, tens) * ten**tens, size)
    total += [0.0] * (size - len(total))
    for tens in range(kept, rolled + emphasis):
        weight = comb(rolled, tens) * ten**tens * (1 - ten) ** (rolled - tens)
        _add(total, _roll_and_keep(tens, kept, False), 10 * kept, weight, size)
    if not emphasis:
        # All tens: this very table again, which is solved from the low sums up.
        weight, shift = ten**rolled, 10 * kept
        for index in range(shift, size):
            total[index] += weight * total[index - shift]
    return total


@cache
def _best_up_to(top: int, rolled: int, kept: int, emphasis: bool) -> Chances:
    """The chance that no die shows more than `top` and that the best ones make each sum."""
    face = _first_face(top, 10, emphasis)
    lower = sum(_first_face(value, 10, emphasis) for value in range(1, top))
    total = [0.0] * (top * kept + 1)
    total[-1] = _at_least(kept, rolled, face, lower)
    for count in range(kept if top > 1 else 0):
        rest = _best_up_to(top - 1, rolled - count, kept - count, emphasis)
        _add(total, rest, top * count, comb(rolled, count) * face**count, len(total))
    return total


def by_value(dice: Dice) -> Chances:
    """Any dice, more slowly: go through the values of one die, from those kept first to those kept last."""
    size = _length(dice)
    values = [(value, chance) for value, chance in enumerate(_one_die(dice, size)) if chance > _NEGLIGIBLE]
    if not dice.low:
        values.reverse()
    still_to_come = [*accumulate(chance for _, chance in reversed(values))][-2::-1]
    total: Chances = []
    # For each number of dice placed so far, their sums, counted from that number times `floor`.
    placed: list[Chances] = [[1.0], *([] for _ in range(dice.kept - 1))]
    floor = 0
    for (value, chance), later in zip(values, [*still_to_come, 0.0], strict=True):
        if not dice.low:
            placed = [[0.0] * (count * (floor - value)) + sums if sums else [] for count, sums in enumerate(placed)]
            floor = value
        for count in reversed(range(dice.kept)):
            sums, free, missing = placed[count], dice.rolled - count, dice.kept - count
            _add(total, sums, count * floor + missing * value, _at_least(missing, free, chance, later), size)
            for more in range(1, missing):
                weight, room = comb(free, more) * chance**more, size - (count + more) * floor
                _add(placed[count + more], sums, more * (value - floor), weight, room)
    return total


def _length(dice: Dice) -> int:
    """The sums worth listing: as far as the explosions that still have some chance of happening."""
    if dice.once:
        return _length(dice._replace(once=0)) + dice.kept * dice.sides
    if not dice.explode:
        return dice.kept * dice.sides + 1
    again = (dice.sides - dice.explode + 1) / dice.sides
    explosions = 1
    while comb(explosions + dice.kept - 1, explosions) * again**explosions * dice.rolled > 10 * _NEGLIGIBLE:
        explosions += 1
    return (explosions + dice.kept) * dice.sides


def _first_face(face: int, sides: int, emphasis: bool) -> float:
    return ((face > 1) + 1 / sides) / sides if emphasis else 1 / sides


def _one_die(dice: Dice, size: int) -> Chances:
    first = [_first_face(face, dice.sides, dice.emphasis) for face in range(dice.sides + 1)]
    die = [0.0] * size
    fresh = _one_die(dice._replace(emphasis=False), size) if dice.emphasis else die
    stopping = range(1, dice.explode or dice.sides + 1)
    spared = range(min(dice.once or stopping.stop, stopping.stop), stopping.stop)
    after = _one_die(dice._replace(emphasis=False, once=0), size) if spared else []
    for value in range(1, size):
        exploding = range(stopping.stop, min(value, dice.sides) + 1)
        if value not in stopping:
            die[value] = sum(first[face] * fresh[value - face] for face in exploding)
        elif value not in spared:
            die[value] = first[value]
        die[value] += sum(first[face] * after[value - face] for face in spared if face < value)
    return die


def _at_least(count: int, dice: int, chance: float, otherwise: float) -> float:
    """That `count` or more of the dice do one thing, while all the others do another."""
    return sum(comb(dice, some) * chance**some * otherwise ** (dice - some) for some in range(count, dice + 1))


def _plus_face(sums: Chances, faces: int, weight: float) -> Chances:
    """Add a number from 1 to `faces`, each with that weight: a sliding window over the running total."""
    running = [*accumulate(sums + [0.0] * (faces - 1), initial=0.0)]
    return [weight * (high - low) for high, low in zip(running, [0.0] * faces + running, strict=False)]


def _plus_exploded_die(sums: Chances, size: int) -> Chances:
    """Add 10 and a fresh exploding die."""
    total = [0.0] * 10 + _plus_face(sums, 9, _TENTH)[: size - 10]
    total += [0.0] * (size - len(total))
    for index in range(20, size):
        total[index] += _TENTH * total[index - 10]
    return total


def _add(total: Chances, part: Chances, shift: int, weight: float, size: int) -> None:
    """Add `part` into `total`, weighted and shifted, up to `size`."""
    end = min(shift + len(part), size)
    if part and end > shift:
        total += [0.0] * (end - len(total))
        total[shift:end] = [old + weight * new for old, new in zip(total[shift:end], part, strict=False)]
