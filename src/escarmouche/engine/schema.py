"""The types that sheets and commands are declared with.

Beside msgspec's own constraints, the reader of user input understands these marks in `Meta.extra`:

- `noun`, `terms`: a word of the game, in English or French. With `open`, other words are taken as they are.
- `spellings`: further names of its terms, folded, each with its term.
- `pairs`: in a list, `{word: choice}` is read as the one word `word=choice`.
- `amount`: dice notation or a number, kept in its canonical spelling (`1k0+2`).
- `fighter`: names a fighter, by id or by name.

A struct may also have a `faults()` method, for what no single field can show.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from escarmouche.messages import Message

MAX_FIGHTERS = 500
MAX_CHARACTERISTIC = 100
MAX_POINTS = 100_000
MAX_ROUND = 1000
MAX_ITEMS = 100
MAX_METRES = 10_000
MAX_NAME_LENGTH = 100

FieldFaults = Iterator[tuple[str, Message]]


def term(noun: str, terms: Iterable[str], *, open: bool = False, **marks: Any) -> Meta:
    return Meta(max_length=MAX_NAME_LENGTH, extra={"noun": noun, "terms": tuple(terms), "open": open, **marks})


SHORT_LIST = Meta(max_length=MAX_ITEMS)

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=2000)]
FighterId = Annotated[str, Meta(min_length=1, max_length=120, extra={"fighter": True})]
FighterIds = Annotated[tuple[FighterId, ...], Meta(max_length=10 * MAX_FIGHTERS)]
AmountText = Annotated[str, Meta(extra={"amount": True})]
Rank = Annotated[int, Meta(ge=0, le=MAX_CHARACTERISTIC)]
PositiveRank = Annotated[int, Meta(ge=1, le=MAX_CHARACTERISTIC)]
Bonus = Annotated[int, Meta(ge=-MAX_CHARACTERISTIC, le=MAX_CHARACTERISTIC)]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
PositivePoints = Annotated[int, Meta(ge=1, le=MAX_POINTS)]
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUND)]
Metres = Annotated[float, Meta(ge=0, le=MAX_METRES)]
Coordinate = Annotated[float, Meta(ge=-MAX_METRES, le=MAX_METRES)]
Point = tuple[Coordinate, Coordinate]


def with_optional_fields(base: type[Any], source: type[Struct], *, without: Iterable[str]) -> type[Any]:
    """A subclass of `base` that also takes each field of `source`, or leaves it UNSET."""
    fields: list[Any] = [
        (field.name, field.type | UnsetType, UNSET)
        for field in msgspec.structs.fields(source)
        if field.name not in without
    ]
    tag = base.__struct_config__.tag
    return msgspec.defstruct(base.__name__, fields, bases=(base,), module=base.__module__, kw_only=True, tag=tag)


@cache
def choices_of(kind: type[Struct]) -> dict[str, tuple[Any, ...]]:
    """Each field of a struct, with its values if it takes one of a fixed few."""
    return {
        field.name: get_args(field.type) if get_origin(field.type) is Literal else ()
        for field in msgspec.structs.fields(kind)
    }
