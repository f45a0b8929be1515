"""Dice that are thrown at the table, and typed in."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta

from escarmouche.dice.rolling import Throw, given_throw
from escarmouche.dice.typed import TypedThrow, is_unlikely, reading_of
from escarmouche.engine.answers import head_step, not_asked
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.schema import MAX_POINTS, SHORT_LIST, FieldFaults, Points, Text
from escarmouche.engine.state import Fight, Fighter, TypedDice
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message, say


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

    `play.orders.submit` refuses what is `doubtful` with the code `unlikely_sum`, whose message is a question. On a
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
        pool, read = request.pool, TypedThrow(self.faces, self.sum, self.total)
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
