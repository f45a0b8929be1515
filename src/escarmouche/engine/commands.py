"""A command, and the offers by which a front end shows it."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from escarmouche.engine.fields import Field
from escarmouche.engine.schema import FighterId
from escarmouche.messages import Message

Place = Literal["main", "row", "usual", "more", "rare", "closing"]
"""Where an offer goes, from the first in sight to the last.

- `main`: what the fighter most likely does. Its form is open, and a target that it `aims` at stays the last one.
- `row`: one of a few alternatives, of which one is in force. One can be taken first, before another order.
- `usual`: in sight.
- `more`: in sight if there is room.
- `rare`: folded away.
- `closing`: it ends the turn, or says no.
"""
Sharing = Literal["no", "alone", "after_row"]
"""Whether companions can be given the same order, and whether they first take the leader's choice in the row."""


class Offer(Struct, frozen=True):
    """A command ready to send, and what can be changed in it. With a `refusal` it is shown, but not allowed.

    All that follows `untimely` is a hint for front ends, which test nothing else to lay it out.
    """

    command: "Command"
    label: Message
    fields: tuple[Field, ...] = ()
    rule: str = ""
    refusal: Message | None = None
    forceable: bool = False
    untimely: bool = False
    """It is refused only because this is not its moment, so it is not worth showing greyed."""
    place: Place = "more"
    menu: Message | None = None
    """Offers with the same `menu` may be gathered under that title."""
    listed: Message | None = None
    """Its line in a compact list of those with the same `menu`. A `main` one is then not open, but first in sight."""
    about: Message | None = None
    """What it does, where that comes from a sheet and not from a `rule`."""
    row: Message | None = None
    """What the alternatives of a row are choices of."""
    held: bool = False
    """In a row, the alternative that is in force."""
    form_label: Message | None = None
    """What its form is called, for a command that is mostly sent as it stands."""
    aimed_label: str = ""
    """The catalogue key of its label once it names a `{target}`."""
    resumes: bool = False
    """It takes up a delayed turn, and goes beside the fighter's name in the turn order."""
    queueable: bool = False
    """It can be queued for the fighter's next turn."""
    shared: Sharing = "no"
    at_stake: Message | None = None
    """It must be done this turn, or this is lost. Other commands are checked by `Ruleset.loss_by` before they go."""
    harmless: bool = False
    """It does not lose what another offer has `at_stake`."""
    confirm: Message | None = None
    """A question to ask before sending it, where a slip of the finger would cost the fight."""
    weighed: bool = False
    """It has odds at this moment, although its command mostly has none."""

    @property
    def has_odds(self) -> bool:
        return self.command.has_odds or self.weighed

    @property
    def aim(self) -> Field | None:
        return next((field for field in self.fields if field.aims), None)

    def key(self, field: Field) -> str:
        """What the field is called in the command's plain data."""
        names = dict(zip(self.command.__struct_fields__, self.command.__struct_encode_fields__, strict=True))
        return names.get(field.name, field.name)

    def value(self, field: Field) -> Any:
        """A choice that the command leaves open stands on the first one."""
        value = getattr(self.command, field.name)
        return field.choices[0].value if field.kind == "choice" and field.choices and value is None else value


class BlankForm(Struct, frozen=True):
    """A command that is not whole until its fields are filled in, so that it cannot be judged beforehand.

    `command` is its plain data so far, with the values that fields start on. A field named `a.b` is the key `b` within
    `a`. In a `row`, a form has one field and is sent as soon as that changes.
    """

    command: dict[str, Any]
    label: Message
    fields: tuple[Field, ...]
    verb: Message | None = None
    """What its button says, if not its label."""
    place: Place = "more"
    has_odds: bool = False
    rule: str = ""

    def value(self, field: Field) -> Any:
        value: Any = self.command
        for key in field.name.split("."):
            value = (value or {}).get(key)
        return value


class Command(Struct, frozen=True, kw_only=True, tag_field="do", omit_defaults=True, gc=False):
    """Something that a fighter does. Its `tag` is the `do` of files and of the API."""

    who: FighterId
    force: bool = False

    gm_arguments: ClassVar[tuple[str, ...]] = ()
    by_gm: ClassVar[bool] = False
    is_action: ClassVar[bool] = False
    has_odds: ClassVar[bool] = False
    """Whether its rolls and its odds may be shown before it is sent."""

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    def impossible(self, fight: Any) -> Message | None:
        """Why it makes no sense, even to a GM who insists. Every fighter that it names is known to exist."""
        return None

    def out_of_turn(self, fight: Any) -> Message | None:
        """Why this is not its moment. The GM can force it all the same."""
        return None

    def forbidden(self, fight: Any) -> Message | None:
        """Which rule stands against it. The GM can force it all the same."""
        return None

    def perform(self, fight: Any) -> None:
        raise NotImplementedError

    def consent_of(self) -> str | None:
        """The other fighter who must be willing."""
        return None

    def reaches(self, fight: Any) -> tuple[str, ...]:
        """Those on whom it would bear although it does not name them. Its odds depend on their numbers."""
        return ()

    def ruling(self, fight: Any) -> Offer | None:
        """If the rules leave it to the GM: the command with sensible values filled in, and those to rule on."""
        return None

    @classmethod
    def offers(cls, fight: Any, fighter: Any, known: Sequence[Any]) -> Iterator[Offer]:
        """What is worth showing to this fighter, allowed or not. Only the `known` fighters may be named."""
        yield from ()

    @classmethod
    def blank_forms(cls, fight: Any, fighter: Any, known: Sequence[Any]) -> Iterator[BlankForm]:
        """Like `offers`, for what has to be written out first."""
        yield from ()


class GmCommand(Command, frozen=True, kw_only=True):
    """Something that the GM does, at any moment. Its `offers` are those that bear on one fighter."""

    by_gm = True

    @classmethod
    def group_forms(cls, fight: Any) -> Iterator[BlankForm]:
        """What the GM can write out for several fighters at once."""
        yield from ()
