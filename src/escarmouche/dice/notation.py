"""Reading `7k4+2`, `7g4`, `d20+5` and `-1k0`."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from escarmouche.messages import Unreadable, say

MAX_DICE = 100
MAX_SIDES = 1000
MAX_FLAT = 10_000
_MAX_LENGTH = 100
_DASHES = str.maketrans("−–—‐", "----")
_TERM = re.compile(r"([+-]?)(?:([0-9]+)[kg]([0-9]+)|([0-9]*)d([0-9]+)|([0-9]+))")


class Amount(NamedTuple):
    """So many dice rolled and kept, and a flat number. As a bonus, any of them may be negative."""

    rolled: int = 0
    kept: int = 0
    flat: int = 0

    def __str__(self) -> str:
        if not (self.rolled or self.kept):
            return str(self.flat)
        if self.rolled * self.kept < 0:
            dice = f"{self.rolled}k0{'-' if self.kept < 0 else '+'}0k{abs(self.kept)}"
        else:
            dice = f"{'-' if self.rolled + self.kept < 0 else ''}{abs(self.rolled)}k{abs(self.kept)}"
        return f"{dice}{self.flat:+}" if self.flat else dice


class Expression(NamedTuple):
    """Something to roll: roll-and-keep dice, or plain ones if it has `sides`."""

    amount: Amount
    sides: int | None = None


@lru_cache(maxsize=4096)
def parse_amount(text: str) -> Amount:
    amount, sides = _parse(text)
    if sides is not None:
        raise _not_notation(text)
    return amount


def parse_expression(text: str) -> Expression:
    expression = _parse(text)
    if expression.amount.rolled < 1 or expression.amount.kept < 1:
        raise Unreadable(say("dice.no_dice", text=text))
    return expression


def _parse(text: str) -> Expression:
    tidy = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    if len(tidy) > _MAX_LENGTH or re.search(r"[0-9]\s+[0-9]", tidy):
        raise _not_notation(text)
    tidy = "".join(tidy.split())
    terms = list(_TERM.finditer(tidy))
    if not terms or "".join(term[0] for term in terms) != tidy or not all(term[1] for term in terms[1:]):
        raise _not_notation(text)
    rolled = kept = flat = 0
    kinds: set[int | None] = set()
    for term in terms:
        sign = -1 if term[1] == "-" else 1
        if term[2]:
            rolled, kept = rolled + sign * int(term[2]), kept + sign * int(term[3])
            kinds.add(None)
        elif term[5]:
            if sign < 0:
                raise Unreadable(say("dice.one_kind", text=text))
            rolled = kept = rolled + int(term[4] or 1)
            kinds.add(int(term[5]))
        else:
            flat += sign * int(term[6])
    if len(kinds) > 1:
        raise Unreadable(say("dice.one_kind", text=text))
    sides = kinds.pop() if kinds else None
    if max(abs(rolled), abs(kept)) > MAX_DICE:
        raise Unreadable(say("dice.too_many", text=text, limit=MAX_DICE))
    if abs(flat) > MAX_FLAT or (sides is not None and not 2 <= sides <= MAX_SIDES):
        raise Unreadable(say("dice.out_of_range", text=text, sides=MAX_SIDES, flat=MAX_FLAT))
    return Expression(Amount(rolled, kept, flat), sides)


def _not_notation(text: str) -> Unreadable:
    return Unreadable(say("dice.not_notation", text=text[:_MAX_LENGTH]))
