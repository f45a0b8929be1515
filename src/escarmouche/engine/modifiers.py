"""Numbers that explain themselves: the breakdown is the calculation."""

from collections.abc import Iterable

from msgspec import Struct

from escarmouche.dice.rolling import Dice


class Modifier(Struct, frozen=True, omit_defaults=True, gc=False):
    """One named part of a number or a pool.

    `key` is its label in the catalogues, unless the user gave it a `name`. `rule` is the id of the rule behind it.
    One with a `rank` is a characteristic, and reads "Agility 3" rather than "Agility +3k3".
    One that is `theirs` comes from an ability of the fighter being faced, and is that fighter's secret.
    """

    key: str
    rule: str
    flat: int = 0
    rolled: int = 0
    kept: int = 0
    rank: int | None = None
    name: str = ""
    theirs: bool = False


class Tally(Struct, frozen=True, cache_hash=True, gc=False):
    """A number, and the parts that it is the sum of. Build it with `tally`."""

    total: int
    parts: tuple[Modifier, ...]


class Pool(Struct, frozen=True, cache_hash=True, gc=False):
    """Dice to throw, the flat number to add, and the parts that both come from."""

    dice: Dice
    flat: int
    parts: tuple[Modifier, ...]


def tally(parts: Iterable[Modifier], *, at_least: int | None = None, rule: str = "") -> Tally:
    """Sum the parts. A floor that bites is shown as one more part."""
    shown = nonzero(parts)
    total = sum(part.flat for part in shown)
    if at_least is not None and total < at_least:
        return Tally(at_least, (*shown, Modifier("common.part.minimum", rule, at_least - total)))
    return Tally(total, shown)


def nonzero(parts: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Leave out the parts that change nothing."""
    return tuple([part for part in parts if part.flat or part.rolled or part.kept or part.rank is not None])
