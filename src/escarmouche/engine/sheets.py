"""A fighter's sheet. Files and forms give it flat, and it is made of parts that each change at their own pace."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_FIGHTERS, FieldFaults, Name, Rounds, Text
from escarmouche.messages import say

GM = "gm"
Foes = Literal["careless", "cunning"]
"""How an encounter's foes fight, unless their sheets give them `tactics` of their own."""
P = TypeVar("P", bound="SheetPart")


class SheetPart(Struct, frozen=True, kw_only=True, eq=False, omit_defaults=True, dict=True):
    """Compared by identity, so that what follows from one can be cached."""


class Character(SheetPart, frozen=True, kw_only=True):
    """What it can do, in any fight and under any name. Each game adds its keys."""


class CharacterState(SheetPart, frozen=True, kw_only=True):
    """What a fight leaves on it, until it rests. Each game adds its keys."""


class Placement(SheetPart, frozen=True, kw_only=True):
    """Its place in one fight."""

    id: Name | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)] | None = None
    hidden: bool = False
    arrives: Rounds | None = None
    saved_id: Name | None = None
    """The saved character that it is, whatever its name."""


class Morale(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """When a fighter gives up: at a wound `level` of its game, once its `leader` has fallen, or `half` its side."""

    level: Name | None = None
    leader: bool = False
    half: bool = False
    then: Literal["flee", "yield"] = "flee"

    def faults(self) -> FieldFaults:
        if not (self.level or self.leader or self.half):
            yield "level", say("temper.fault.never")


class Controls(SheetPart, frozen=True, kw_only=True):
    """Who plays it, for which side, and what the table asks and shows of it."""

    side: Name | None = None
    player: bool = False
    tactics: Literal["plain", "sharp"] | None = None
    morale: Morale | None = None
    leader: bool = False
    show: Literal["name", "health", "numbers"] = "health"
    auto: bool = False
    prompts: bool | None = None
    real_dice: bool = False
    notes: Text = ""

    @property
    def is_prompted(self) -> bool:
        """Whether it is asked the optional questions. Unless the sheet says, only a player's fighter is."""
        return self.player if self.prompts is None else self.prompts


class _Named(SheetPart, frozen=True, kw_only=True):
    name: Name

    parts: ClassVar[tuple[type[SheetPart], ...]] = ()


def flattened(base: type[Any], *parts: type[SheetPart], last: str = "") -> type[Any]:
    """A struct with the keys and properties of all these parts: a struct can inherit keys from one base only.

    Files are written in the order of its keys. The `last` ones are put at the end, as they are listed.
    """
    fields = [
        (
            field.name,
            field.type,
            field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory(),
        )
        for part in parts
        for field in msgspec.structs.fields(part)
        if field.name not in base.__struct_fields__
    ]
    fields.sort(key=lambda field: f" {last} ".find(f" {field[0]} "))
    members = (member for part in parts for member in vars(part).items())
    properties = {name: value for name, value in members if isinstance(value, property | cached_property)}
    namespace = {**properties, "parts": (*parts, *base.parts)}
    return msgspec.defstruct("Flat", fields, bases=(base,), namespace=namespace, frozen=True, kw_only=True)


if TYPE_CHECKING:

    class _Flat(_Named, Placement, Controls, frozen=True, kw_only=True): ...

else:
    _Flat = flattened(
        _Named,
        Placement,
        Controls,
        last="side player count tactics hidden arrives notes show auto prompts real_dice morale leader saved_id",
    )


class Sheet(_Flat, frozen=True, kw_only=True):
    """Each game's own adds a `Character`, a `CharacterState`, and whatever else it needs."""

    def faults(self) -> FieldFaults:
        if self.id is not None and fold(self.id) == GM:
            yield "id", say("common.fault.reserved_id")

    @classmethod
    def keys_of(cls, *kinds: type[SheetPart]) -> tuple[str, ...]:
        return tuple(key for kind in kinds for key in cls._own(kind).__struct_fields__)

    def part(self, kind: type[P]) -> P:
        """Equal parts are the same object."""
        values = {key: getattr(self, key) for key in self.keys_of(kind)}
        shared: P = _shared_part(self._own(kind), msgspec.json.encode(values))
        return shared

    def without(self, *dropped: type[SheetPart] | str) -> Self:
        """With these parts, or these single keys, back at their defaults."""
        keys = {key for one in dropped for key in ((one,) if isinstance(one, str) else self.keys_of(one))}
        return type(self)(**{key: value for key, value in asdict(self).items() if key not in keys})

    @classmethod
    def _own(cls, kind: type[P]) -> type[P]:
        return next(part for part in cls.parts if issubclass(part, kind))


@lru_cache(maxsize=4096)
def _shared_part(kind: type[SheetPart], encoded: bytes) -> Any:
    return msgspec.json.decode(encoded, type=kind)
