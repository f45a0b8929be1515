"""Real dice as people type them. The shape of the text says whether it is every die, a sum or a total."""

import re
from typing import NamedTuple

from escarmouche.dice.rolling import Dice
from escarmouche.messages import Unreadable, say

UNLIKELY = 10_000
"""A sum that comes less than once in so many rolls is more likely a slip of the fingers."""
_DIE = re.compile(r"[0-9]{1,5}(?:\+[0-9]{1,5})*")
_TOTAL = re.compile(r"-?[0-9]{1,5}")


class TypedThrow(NamedTuple):
    """One of the three at most."""

    faces: tuple[int, ...] | None = None
    sum: int | None = None
    total: int | None = None


def reading_of(text: str, dice: Dice, *, as_total: bool = False) -> TypedThrow:
    """`8 6 4`, `8,6,4` and `10+7 9 3` are faces. `18` and `10+7` are a sum or, after `=` or `as_total`, a total."""
    tidy = "+".join(part.strip() for part in text.replace("−", "-").split("+"))
    as_total |= tidy.startswith("=")
    words = tidy.removeprefix("=").replace(",", " ").replace(";", " ").split()
    if as_total and len(words) == 1 and _TOTAL.fullmatch(words[0]):
        return TypedThrow(total=int(words[0]))
    if not all(map(_DIE.fullmatch, words)) or (text.strip() and not words):
        raise Unreadable(say("table.dice.unreadable", text=text[:40]))
    terms = [[int(term) for term in word.split("+")] for word in words]
    if len(terms) != 1:
        return TypedThrow(faces=tuple(map(sum, terms)) or None)
    # `8+6+4` for 3k2 is not a sum of the kept dice: it has one die too many.
    if len(faces := _exploded(terms[0], dice)) == dice.rolled > dice.kept:
        return TypedThrow(faces=faces)
    return TypedThrow(total=sum(terms[0])) if as_total else TypedThrow(sum=sum(terms[0]))


def is_unlikely(dice: Dice, kept: int, *, low_too: bool = True) -> bool:
    """Whether the kept dice hardly ever reach so high a sum, or so low a one."""
    from escarmouche.dice.distributions import distribution

    chances = distribution(dice)
    return min(chances.at_least(kept), 1 - chances.at_least(kept + 1) if low_too else 1) * UNLIKELY < 1 - 1e-9


def _exploded(terms: list[int], dice: Dice) -> tuple[int, ...]:
    faces: list[int] = []
    again, spare = False, 0
    for term in terms:
        spare = spare if again else dice.once
        faces.append(term + (faces.pop() if again else 0))
        again = 0 < dice.explode <= term <= dice.sides
        if not again and 0 < spare <= term <= dice.sides:
            again, spare = True, 0
    return tuple(faces)
