"""The GM's commands, as far as both games share them."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from escarmouche.engine.commands import GmCommand, Offer
from escarmouche.engine.facts import Fact
from escarmouche.engine.fields import Field
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_FIGHTERS, FighterId, Name, Points
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.engine.state import Fight, Fighter
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.fighters import tell_result

NOT_SETTABLE = ("id", "count", "saved_id")


class OnFighter(GmCommand, frozen=True, kw_only=True):
    target: FighterId


class WithAmount(OnFighter, frozen=True, kw_only=True):
    amount: Points

    @classmethod
    def offers(cls, fight: Any, fighter: Fighter, known: Sequence[Fighter]) -> Iterator[Offer]:
        command = cls(who=GM, target=fighter.id, amount=5)
        yield Offer(command, say(f"common.do.{command.do}"), (Field("amount", "number"),), place="main")


class Remove(OnFighter, frozen=True, kw_only=True, tag="remove"):
    def impossible(self, fight: Fight[Any]) -> Message | None:
        fighter = fight.fighters[self.target]
        return say("common.refusal.gone", who=fighter.name) if fighter.status == "fled" else None

    def perform(self, fight: Fight[Any]) -> None:
        fighter = fight.fighters[self.target]
        if fighter.status == "due":  # The players never saw it, and must not now.
            fighter.sheet = replace(fighter.sheet, hidden=True)
        fighter.status = "fled"
        fight.tell("common.fact.removed", fighter.id)

    @classmethod
    def offers(cls, fight: Any, fighter: Fighter, known: Sequence[Fighter]) -> Iterator[Offer]:
        yield Offer(cls(who=GM, target=fighter.id), say("common.do.remove"))


class Finish(GmCommand, frozen=True, kw_only=True, tag="finish"):
    winner: Name | None = None

    def impossible(self, fight: Fight[Any]) -> Message | None:
        if self.winner is not None and self._side(fight) is None:
            sides = list(dict.fromkeys(fighter.side for fighter in fight.fighters.values()))
            return say("common.refusal.unknown_side", name=self.winner, sides=sides)
        return None

    def perform(self, fight: Fight[Any]) -> None:
        is_told = fight.over and self._side(fight) in (None, fight.winner)
        fight.winner = self._side(fight) or fight.winner
        fight.over = fight.finished = True
        fight.tell("common.fact.finished")
        if not is_told:
            tell_result(fight)

    def _side(self, fight: Fight[Any]) -> str | None:
        sides = (fighter.side for fighter in fight.fighters.values())
        return next((side for side in sides if self.winner and fold(side) == fold(self.winner)), None)


def tell_reordered(fight: Fight[Any], before: Sequence[str], after: Sequence[str]) -> None:
    """Its targets are those in sight whose place among them has changed. With none, the players are told nothing."""
    in_sight = {fighter.id for fighter in fight.fighting() if not fighter.unseen}
    was, now = ([who for who in order if who in in_sight] for order in (before, after))
    moved = dict.fromkeys(who for place, who in enumerate(now) if was[place : place + 1] != [who])
    fight.facts.append(Fact("common.fact.reordered", targets=tuple(moved)))


class AddBase(GmCommand, frozen=True, kw_only=True):
    fighter: Sheet

    def impossible(self, fight: Fight[Any]) -> Message | None:
        size = self.fighter.count or 1
        if len(fight.fighters) + size > MAX_FIGHTERS:
            return say("common.refusal.too_many_fighters", limit=MAX_FIGHTERS)
        if size == 1 and self.fighter.id in fight.fighters:
            return say("common.refusal.id_taken", name=self.fighter.id)
        return None

    def join(self, fight: Fight[Any], newcomers: Sequence[Fighter]) -> None:
        names = {fighter.name for fighter in newcomers}
        for namesake in fight.fighters.values():
            if namesake.unseen and namesake.name in names:
                namesake.name += " bis"
        for fighter in newcomers:
            fight.fighters[fighter.id] = fighter
            fight.facts.append(Fact("common.fact.added", fighter.id, secret=True))


class DispelBase(OnFighter, frozen=True, kw_only=True):
    """Ends an effect before its time."""

    name: Name

    def impossible(self, fight: Fight[Any]) -> Message | None:
        fighter = fight.fighters[self.target]
        return None if self.named(fighter) else say("common.refusal.no_such_effect", who=fighter.name, name=self.name)

    def named(self, fighter: Any) -> list[Any]:
        return [effect for effect in fighter.effects if fold(self.name) in effect.names]

    @classmethod
    def offers(cls, fight: Any, fighter: Any, known: Sequence[Fighter]) -> Iterator[Offer]:
        for name in dict.fromkeys(effect.name for effect in fighter.effects):
            yield Offer(cls(who=GM, target=fighter.id, name=name), say("common.do.dispel", name=name))


class SetBase(OnFighter, frozen=True, kw_only=True):
    """Each rule set adds the keys of its own sheet. `status` brings back one who has left, or is still due."""

    status: Literal["fighting", "yielded", "fled"] | UnsetType = UNSET

    sentences: ClassVar[dict[str, str]] = {key: f"common.fact.set_{key}" for key in ("status", "show", "tactics")}
    """The facts that tell of keys whose values are terms of the game, and must be translated."""

    def changes(self) -> dict[str, Any]:
        given = asdict(self).items()
        return {key: value for key, value in given if value is not UNSET and key not in OnFighter.__struct_fields__}

    def new_sheet(self, sheet: Sheet) -> Sheet:
        changes = {key: value for key, value in self.changes().items() if key in sheet.__struct_fields__}
        merged = {key: getattr(sheet, key) | value for key, value in changes.items() if isinstance(value, dict)}
        return replace(sheet, **(changes | merged))

    def impossible(self, fight: Fight[Any]) -> Message | None:
        if not self.changes():
            return say("common.refusal.nothing_to_set")
        return next((fault for _, fault in self.new_sheet(fight.fighters[self.target].sheet).faults()), None)

    def perform(self, fight: Any) -> None:
        fighter = fight.fighters[self.target]
        changes = self.changes()
        was_hidden = fighter.sheet.hidden
        fighter.sheet = self.new_sheet(fighter.sheet)
        fighter.name = changes.get("name", fighter.name)
        if "side" in changes:
            fighter.side = changes["side"] or fighter.id
        for key, value in changes.items():
            plain = isinstance(value, str | int | float)
            args: dict[str, Any] = {"key": key, "value": value} if plain else {"key": key}
            sentence = self.sentences.get(key, "common.fact.set") if plain else "common.fact.edited"
            fight.facts.append(Fact(sentence, fighter.id, args=args, secret=True))
        if (changes.get("arrives") or 0) > fight.round:
            fighter.status = "due"
        if self.status is not UNSET:
            fighter.yielded = self.status == "yielded"
            # Coming back is arriving again, which the rules do for whoever is due.
            if self.status == "fled":
                fighter.status = "fled"
            elif fighter.status in ("fled", "due"):
                fighter.status, fighter.sheet = "due", replace(fighter.sheet, arrives=None)
        if was_hidden and not fighter.unseen:
            fight.tell("common.fact.revealed", fighter.id)
