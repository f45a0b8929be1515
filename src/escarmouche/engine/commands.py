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


class Field(Struct, frozen=True):
    """An argument that can be changed in an offered command. `many` is a choice of several.

    `usual` is what a number comes to if it is left blank.
    """

    name: str
    kind: Literal["choice", "many", "flag", "count", "number", "text", "amount", "point"]
    choices: tuple[Choice, ...] = ()
    refusal: Message | None = None
    usual: int | None = None


class Offer(Struct, frozen=True):
    """A command ready to send, and what can be changed in it. With a `refusal` it is shown, but not allowed."""

    command: "Command"
    label: Message
    fields: tuple[Field, ...] = ()
    rule: str = ""
    refusal: Message | None = None
    forceable: bool = False


class Command(Struct, frozen=True, kw_only=True, tag_field="do", omit_defaults=True):
    """Something that a fighter does. Its `tag` is the `do` of files and of the API."""

    who: FighterId
    force: bool = False

    gm_arguments: ClassVar[tuple[str, ...]] = ()
    by_gm: ClassVar[bool] = False
    is_action: ClassVar[bool] = False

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

    def ruling(self, fight: Any) -> Offer | None:
        """If the rules leave it to the GM: the command with sensible values filled in, and those to rule on."""
        return None

    @classmethod
    def offers(cls, fight: Any, fighter: Any, known: Sequence[Any]) -> Iterator[Offer]:
        """What is worth showing to this fighter, allowed or not. Only the `known` fighters may be named."""
        yield from ()


class GmCommand(Command, frozen=True, kw_only=True):
    """Something that the GM does, at any moment. Its `offers` are those that bear on one fighter."""

    by_gm = True


def fighter_field(name: str, fighters: Sequence[Fighter], *, many: bool = False) -> Field:
    choices = tuple(Choice(fighter.id, say("common.verbatim", text=fighter.name)) for fighter in fighters)
    return Field(name, "many" if many else "choice", choices)


def target_field(foes: Sequence[Fighter], others: Sequence[Fighter]) -> Field:
    unusual = (replace(choice, unusual=True) for choice in fighter_field("target", others).choices)
    return Field("target", "choice", (*fighter_field("target", foes).choices, *unusual))


def term_field(name: str, prefix: str, terms: Sequence[str], *, optional: bool = False) -> Field:
    choices = [Choice(term, say(f"{prefix}.{term}")) for term in terms]
    return Field(name, "choice", tuple([Choice(None, say("common.none")), *choices] if optional else choices))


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
            yield Offer(cls(who=fighter.id), say("common.do.decline"))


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
