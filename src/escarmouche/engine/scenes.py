"""Two fighters face to face, in a contest of several acts, in a form that knows no rule set."""

from typing import Literal

from msgspec import Struct

from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.messages import Message


class Remark(Struct, frozen=True):
    """An `aside` is a whole sentence, and for the GM."""

    text: Message
    tone: Literal["plain", "good", "bad", "aside"] = "plain"


class Part(Struct, frozen=True):
    """What one of the two does in an act: the `rolls` that the viewer may know of, or else the one `to_roll`."""

    rolls: tuple[Roll, ...] = ()
    to_roll: RollRequest | None = None
    remarks: tuple[Remark, ...] = ()
    leads: bool = False


class Act(Struct, frozen=True):
    """`rule` is a catalogue key. `parts` are in the order of the scene's fighters."""

    title: Message
    rule: str
    state: Literal["done", "now", "later", "skipped"]
    parts: tuple[Part, ...]


class Scene(Struct, frozen=True):
    """It has an `outcome` once it is over."""

    title: Message
    stake: Message
    fighters: tuple[str, str]
    acts: tuple[Act, ...]
    outcome: Message | None = None
    winner: str | None = None
