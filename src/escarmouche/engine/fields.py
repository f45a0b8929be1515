"""The arguments that can be changed in an offered command, with hints for laying them out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.facts import Value
from escarmouche.engine.state import Fighter
from escarmouche.messages import Message, say


class Choice(Struct, frozen=True):
    """An `unusual` one, such as striking an ally, comes last and may be folded away."""

    value: Value
    label: Message
    refusal: Message | None = None
    unusual: bool = False
    takes_dice: bool = False
    """In a field of `modifiers`: its amount may be dice, and not only a number."""
    about: Message | None = None
    """What it does, shown once it is picked."""
    one_of: str = ""
    """Among `many`, those that share this exclude each other."""


FieldKind = Literal["choice", "many", "flag", "count", "number", "text", "amount", "point", "modifiers", "bonuses"]
"""`many` is a choice of several. `modifiers` and `bonuses` put an amount on some of their choices: the first as a list
of `{to, add}`, the second as a mapping from choice to number."""


class Field(Struct, frozen=True):
    """An argument that can be changed in an offered command. All that follows `usual` is a hint for front ends."""

    name: str
    kind: FieldKind
    choices: tuple[Choice, ...] = ()
    refusal: Message | None = None
    usual: int | None = None
    """What a number comes to if it is left blank."""
    label: Message | None = None
    """Without one, it is called by its argument's name: see `text.commands.field_label`."""
    example: Message | None = None
    """Shown while it is blank. A `required` text that is left blank takes it for its value."""
    terms: str = ""
    """For a text that may be a word of the game: the catalogue's section for such words."""
    size: Literal["small", "usual", "wide"] = "usual"
    aims: bool = False
    """Its choices are the fighters that the command is aimed at."""
    chips: bool = False
    """It is changed often, so its choices are all in sight."""
    rare: bool = False
    """It is seldom changed, and may be folded away."""
    ruled: bool = False
    """The GM fills it in when ruling on the command, so a player need not be asked."""
    own: bool = False
    """Each fighter's own: it is left out when companions are given the same order."""
    alike: bool = False
    """Although it is `own`, it is kept for those of the same group, who have the same abilities and techniques."""
    required: bool = False
    least: int | None = None
    suggests: Literal["", "foe", "self"] = ""
    """Whom to aim at once this is filled in, until a target is picked."""
    heading: Message | None = None
    """In a blank form, the fields with a heading are optional, and may be folded away under it."""


def fighter_field(name: str, fighters: Sequence[Fighter], *, many: bool = False) -> Field:
    return Field(name, "many" if many else "choice", _choices(fighters, False), aims=name == "target", chips=True)


def target_field(foes: Sequence[Fighter], others: Sequence[Fighter]) -> Field:
    return replace(fighter_field("target", ()), choices=_choices(foes, False) + _choices(others, True))


def _choices(fighters: Sequence[Fighter], unusual: bool) -> tuple[Choice, ...]:
    return tuple([_choice(fighter.id, fighter.name, unusual) for fighter in fighters])


@lru_cache(maxsize=2048)
def _choice(who: str, name: str, unusual: bool) -> Choice:
    return Choice(who, say("common.verbatim", text=name), unusual=unusual)


def term_field(name: str, prefix: str, terms: Sequence[str], *, optional: bool = False, **hints: Any) -> Field:
    choices = [Choice(term, say(f"{prefix}.{term}")) for term in terms]
    return Field(name, "choice", tuple([Choice(None, say("common.none")), *choices] if optional else choices), **hints)
