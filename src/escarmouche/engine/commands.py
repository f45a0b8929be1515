"""Commands, the forms that offer them, and those that every rule set shares."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from escarmouche.dice.rolling import Throw, given_throw
from escarmouche.dice.typed import Reading, is_unlikely, reading_of
from escarmouche.engine.facts import RollRequest, Value
from escarmouche.engine.schema import MAX_POINTS, SHORT_LIST, FieldFaults, FighterId, Name, Points, Text
from escarmouche.engine.state import Fight, Fighter, TypedDice
from escarmouche.engine.steps import Ask, Chance
from escarmouche.messages import Message, say


class Choice(Struct, frozen=True):
    """An `unusual` one, such as striking an ally, comes last and may be folded away."""

    value: Value
    label: Message
    refusal: Message | None = None
    unusual: bool = False
    takes_dice: bool = False
    """In a field of `modifiers`: its amount may be dice, and not only a number."""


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
    required: bool = False
    least: int | None = None
    suggests: Literal["", "foe", "self"] = ""
    """Whom to aim at once this is filled in, until a target is picked."""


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
    """What is lost by doing anything else this turn, as a question to confirm."""
    harmless: bool = False
    """It does not lose what another offer has `at_stake`."""

    @property
    def has_odds(self) -> bool:
        return self.command.has_odds

    @property
    def aim(self) -> Field | None:
        return next((field for field in self.fields if field.aims), None)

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

    def value(self, field: Field) -> Any:
        value: Any = self.command
        for key in field.name.split("."):
            value = (value or {}).get(key)
        return value


class Command(Struct, frozen=True, kw_only=True, tag_field="do", omit_defaults=True):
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


def fighter_field(name: str, fighters: Sequence[Fighter], *, many: bool = False) -> Field:
    choices = tuple(Choice(fighter.id, say("common.verbatim", text=fighter.name)) for fighter in fighters)
    return Field(name, "many" if many else "choice", choices, aims=name == "target", chips=True)


def target_field(foes: Sequence[Fighter], others: Sequence[Fighter]) -> Field:
    unusual = (replace(choice, unusual=True) for choice in fighter_field("target", others).choices)
    field = fighter_field("target", foes)
    return replace(field, choices=(*field.choices, *unusual))


def term_field(name: str, prefix: str, terms: Sequence[str], *, optional: bool = False, **hints: Any) -> Field:
    choices = [Choice(term, say(f"{prefix}.{term}")) for term in terms]
    return Field(name, "choice", tuple([Choice(None, say("common.none")), *choices] if optional else choices), **hints)


def head_step(fight: Fight[Any]) -> Any:
    return fight.agenda[-1] if fight.agenda else None


def not_asked() -> Message:
    return say("common.refusal.not_asked")


class Accept(Command, frozen=True, kw_only=True, tag="accept"):
    """Yes. The loop puts in its place the command that it stands for."""

    def impossible(self, fight: Fight[Any]) -> Message | None:
        return not_asked()


class Decline(Command, frozen=True, kw_only=True, tag="decline"):
    def impossible(self, fight: Fight[Any]) -> Message | None:
        step = head_step(fight)
        if isinstance(step, Ask):
            for question in step.questions(fight):
                if question.optional and question.who == self.who:
                    return None
        return not_asked()

    def perform(self, fight: Fight[Any]) -> None:
        head_step(fight).decline(fight, self.who)

    @classmethod
    def offers(cls, fight: Fight[Any], fighter: Fighter, known: Sequence[Fighter]) -> Iterator[Offer]:
        if not cls(who=fighter.id).impossible(fight):
            yield Offer(cls(who=fighter.id), say("common.do.decline"), place="closing")


def awaited_dice(fight: Fight[Any], requests: Sequence[RollRequest]) -> list[RollRequest]:
    """Those of the rolls that are made with real dice, and have not been typed in yet."""
    typed = {(entry.who, entry.dice) for entry in fight.typed}
    return [
        request
        for request in requests
        if fight.fighters[request.who].sheet.real_dice
        and not request.secret
        and (request.who, request.pool.dice) not in typed
    ]


class TypeDice(Command, frozen=True, kw_only=True, tag="dice"):
    """Real dice: every die, the sum of those kept, or the final total. With none of these, the referee rolls.

    A front end sends what was typed, in whichever box, as `text`: `8 6 4`, `8,6,4` and `10+7 9 3` are faces, `18` and
    `10+7` a sum, `=21` a total, and blank is left to the referee. From a box that asks for the total, it adds
    `as_total: true`, so that one number is the total. Text that is none of these raises `Unreadable`.

    `table.orders.submit` refuses what is `doubtful` with the code `unlikely_sum`, whose message is a question. On a
    yes, the front end sends the same command with `sure: true`, which a player may give too.
    """

    faces: Annotated[tuple[Points, ...], SHORT_LIST] | None = None
    sum: Points | None = None
    total: Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)] | None = None
    text: Text = ""
    as_total: bool = False
    sure: bool = False

    def faults(self) -> FieldFaults:
        if [self.faces, self.sum, self.total, self.text.strip() or None].count(None) < 3:
            yield "faces", say("common.fault.one_reading")

    def impossible(self, fight: Fight[Any]) -> Message | None:
        return None if self._request(fight) else not_asked()

    def doubtful(self, fight: Fight[Any]) -> Message | None:
        """Why it looks like a slip, unless its sender is `sure`. Low faces, typed one by one, are none."""
        request = self._request(fight)
        if self.sure or not request or not (thrown := self._throw(request)):
            return None
        dice = request.pool.dice
        if not is_unlikely(dice, thrown.sum, low_too=not thrown.faces):
            return None
        return say("table.refusal.unlikely_sum", dice=str(dice), sum=thrown.sum)

    def perform(self, fight: Fight[Any]) -> None:
        request = self._request(fight)
        assert request
        fight.typed = (*fight.typed, TypedDice(self.who, request.pool.dice, self._throw(request)))

    def _throw(self, request: RollRequest) -> Throw | None:
        pool, read = request.pool, Reading(self.faces, self.sum, self.total)
        if self.text.strip():
            read = reading_of(self.text, pool.dice, as_total=self.as_total)
        given = read.total - pool.flat if read.total is not None else read.sum if read.faces is None else read.faces
        return None if given is None else given_throw(pool.dice, given)

    def _request(self, fight: Fight[Any]) -> RollRequest | None:
        step = head_step(fight)
        awaited = awaited_dice(fight, step.requests(fight)) if isinstance(step, Chance) else []
        return next((request for request in awaited if request.who == self.who), None)

    @classmethod
    def offers(cls, fight: Fight[Any], fighter: Fighter, known: Sequence[Fighter]) -> Iterator[Offer]:
        if cls(who=fighter.id)._request(fight):
            yield Offer(cls(who=fighter.id), say("common.do.dice"))


class Undo(GmCommand, frozen=True, kw_only=True, tag="undo"):
    """Carried out by whoever keeps the fight's history, never by the rules."""


class Redo(GmCommand, frozen=True, kw_only=True, tag="redo"):
    """Carried out by whoever keeps the fight's history, never by the rules."""


class FreeRoll(GmCommand, frozen=True, kw_only=True, tag="roll"):
    """Any expression, in the open or in secret. It touches no fight, so the table carries it out too."""

    dice: Name
    text: Text = ""
    secret: bool = False


ENGINE_COMMANDS = (Accept, Decline, TypeDice, Undo, Redo, FreeRoll)
