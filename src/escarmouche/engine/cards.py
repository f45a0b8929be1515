"""A fighter or a turn order as a board shows it, in a form that knows no rule set."""

from typing import Literal

from msgspec import Struct

from escarmouche.engine.modifiers import Pool, Tally
from escarmouche.messages import Message

Tone = Literal["plain", "exposed", "guarded", "hindered"]


class Band(Struct, frozen=True):
    """A stretch of a gauge, such as a wound level."""

    key: str
    up_to: int
    penalty: int = 0


class Gauge(Struct, frozen=True):
    """`edits` is the key of `set` that changes it."""

    key: str
    value: int
    maximum: int
    edits: str
    bands: tuple[Band, ...] = ()


class Stat(Struct, frozen=True):
    label: Message
    value: Tally | Pool


class Tag(Struct, frozen=True):
    """A stance, a condition or an effect. `rule` is the catalogue key of its rule, and `tone` picks its colour.

    One whose rule comes from data has that in words, in `about`.
    """

    label: Message
    ends: Message | None = None
    rule: str = ""
    tone: Tone = "plain"
    about: Message | None = None


class Ranges(Struct, frozen=True):
    """Distances to draw around a token, in metres."""

    free: float
    simple: float
    left: float
    reach: float
    guard: float


class Looks(Struct, frozen=True):
    """What anyone who sees a fighter can tell. `health` is the catalogue key of a word."""

    health: str
    tags: tuple[Tag, ...]
    at: tuple[float, float] | None = None


class Numbers(Struct, frozen=True):
    """What only its own side and the GM know. The first gauge is its wounds or its health."""

    gauges: tuple[Gauge, ...]
    stats: tuple[Stat, ...]
    details: tuple[Stat, ...]
    tags: tuple[Tag, ...] = ()
    ranges: Ranges | None = None


class Uses(Struct, frozen=True):
    """`per` says when they come back."""

    left: int
    most: int
    per: Message | None = None


class Item(Struct, frozen=True):
    """A line of a sheet: a figure, or with `about` a paragraph. Its `reminder` is also shown in its owner's turn."""

    name: Message
    value: Message | int | None = None
    about: Message | None = None
    uses: Uses | None = None
    reminder: Message | None = None


class Chapter(Struct, frozen=True):
    title: Message
    items: tuple[Item, ...]


class Turn(Struct, frozen=True):
    """A place in the order. A combo has a `partner`; `nth` counts a fighter's actions in the round.

    An `extra` one is given by the fighter's sheet, beyond those that its speed earns.
    """

    who: str
    partner: str | None = None
    nth: int = 1
    extra: bool = False
