"""Putting equipment on, and taking it off (F4)."""

from collections.abc import Iterator, Sequence

from escarmouche.engine.commands import Offer
from escarmouche.engine.schema import Name
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import by_name
from escarmouche.rulesets.shido.rounds import TurnAction
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter


class ChangeGear(TurnAction, frozen=True, kw_only=True):
    item: Name

    def _index(self, fighter: ShidoFighter) -> int | None:
        """Of its items with that name, the first that is not already as this command would have it."""
        fitting = (index for index, item in enumerate(fighter.sheet.equipment) if by_name([item], self.item))
        return next((index for index in fitting if (index in fighter.worn) == (self.do == "unequip")), None)

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if not by_name(fighter.sheet.equipment, self.item):
            items = [item.name for item in fighter.sheet.equipment] or say("common.none")
            return say("shido.refusal.unknown_item", who=fighter.name, name=self.item, items=items)
        index = self._index(fighter)
        if index is None:
            return say("shido.refusal.already_worn" if self.do == "equip" else "shido.refusal.not_worn", name=self.item)
        return None

    def _in_the_way(self, fighter: ShidoFighter) -> int | None:
        """The other item that holds its place. If the GM forces the change, that one comes off."""
        items, index = fighter.sheet.equipment, self._index(fighter)
        place = None if index is None else items[index].place
        return next((other for other in fighter.worn if place and other != index and items[other].place == place), None)

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        other = self._in_the_way(fighter)
        return None if other is None else say("shido.refusal.place_taken", name=fighter.sheet.equipment[other].name)

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        index = self._index(fighter)
        assert index is not None
        if (other := self._in_the_way(fighter)) is not None:
            fight.tell("shido.fact.unequip", self.who, name=fighter.sheet.equipment[other].name)
        fighter.worn = tuple(sorted({one for one in fighter.worn if one != other} ^ {index}))
        fighter.disarmed = fighter.disarmed and fighter.weapon is None
        fight.tell(f"shido.fact.{self.do}", self.who, name=fighter.sheet.equipment[index].name)

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        for name in dict.fromkeys(item.name for item in fighter.sheet.equipment):
            command = cls(who=fighter.id, item=name)
            if (index := command._index(fighter)) is not None:
                lost = fighter.disarmed and fighter.sheet.equipment[index].type == "weapon"
                label = say(f"shido.do.{command.do}", name=name)
                yield Offer(command, label, rule="shido.rule.equipment", place="usual" if lost else "rare")


class Equip(ChangeGear, frozen=True, kw_only=True, tag="equip"):
    pass


class Unequip(ChangeGear, frozen=True, kw_only=True, tag="unequip"):
    pass
