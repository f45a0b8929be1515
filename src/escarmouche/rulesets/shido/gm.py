"""The GM's commands in a Shīdo fight."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.engine.commands import BlankForm, GmCommand
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.schema import Bonus, FighterIds, Name, Rounds, with_optional_fields
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.blank_forms import correction, effect_form, points
from escarmouche.rulesets.common.effects import lay, lift
from escarmouche.rulesets.common.fighters import name_fighters
from escarmouche.rulesets.common.gm import (
    NOT_SETTABLE,
    AddBase,
    DispelBase,
    OnFighter,
    SetBase,
    WithAmount,
    tell_reordered,
)
from escarmouche.rulesets.shido.health import hurt
from escarmouche.rulesets.shido.rounds import enlist, worn_on
from escarmouche.rulesets.shido.sheet import TRAITS, ShidoSheet, Trait
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter


class Damage(WithAmount, frozen=True, kw_only=True, tag="damage"):
    def perform(self, fight: ShidoFight) -> None:
        hurt(fight, fight.fighters[self.target], tally([Modifier("common.gm", "GM", self.amount, rank=self.amount)]))


class Heal(WithAmount, frozen=True, kw_only=True, tag="heal"):
    def perform(self, fight: ShidoFight) -> None:
        fighter = fight.fighters[self.target]
        healed = min(self.amount, fighter.damage)
        fighter.damage -= healed
        fight.tell("shido.fact.healed", fighter.id, amount=healed, health=fighter.health)


class LayEffect(OnFighter, frozen=True, kw_only=True, tag="effect"):
    name: Name
    rounds: Rounds | None = None
    bonus: dict[Trait, Bonus] = {}
    no_dodge: bool = False

    def perform(self, fight: ShidoFight) -> None:
        effect = Effect(name=self.name, rounds=self.rounds, bonus=tuple(self.bonus.items()), no_dodge=self.no_dodge)
        lay(fight, fight.fighters[self.target], effect)

    @classmethod
    def blank_forms(
        cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]
    ) -> Iterator[BlankForm]:
        bonus = replace(term_field("bonus", "shido.trait", TRAITS), kind="bonuses")
        yield effect_form(fighter, bonus, Field("no_dodge", "flag"))


class Dispel(DispelBase, frozen=True, kw_only=True, tag="dispel"):
    def perform(self, fight: ShidoFight) -> None:
        fighter = fight.fighters[self.target]
        lift(fight, fighter, self.named(fighter))


class Add(AddBase, frozen=True, kw_only=True, tag="add"):
    fighter: ShidoSheet

    def perform(self, fight: ShidoFight) -> None:
        self.join(fight, list(map(enlist, name_fighters([self.fighter], fight.fighters.values(), fight.round))))


class Reorder(GmCommand, frozen=True, kw_only=True, tag="order"):
    """Each name brings forward that fighter's next action. The other actions follow as they were."""

    fighters: FighterIds

    def impossible(self, fight: ShidoFight) -> Message | None:
        for who in dict.fromkeys(self.fighters):
            if self.fighters.count(who) > sum(slot.who == who for slot in fight.slots):
                return say("common.refusal.not_to_act", who=fight.fighters[who].name)
        return None

    def perform(self, fight: ShidoFight) -> None:
        before = [slot.who for slot in fight.slots]
        rest, moved = list(fight.slots), []
        for who in self.fighters:
            moved.append(rest.pop(next(index for index, slot in enumerate(rest) if slot.who == who)))
        fight.slots = (*moved, *rest)
        self._settle_ties(fight)
        tell_reordered(fight, before, [slot.who for slot in fight.slots])

    def _settle_ties(self, fight: ShidoFight) -> None:
        """O4: for the rounds to come, those named go before their equals who are still to act. No one else moves."""
        standing = list(dict.fromkeys([*fight.gm_order, *fight.fighters]))
        to_act = {slot.who for slot in fight.slots}
        moved = iter(dict.fromkeys([*self.fighters, *(who for who in standing if who in to_act)]))
        fight.gm_order = tuple(next(moved) if who in to_act else who for who in standing)


class _Set(SetBase, frozen=True, kw_only=True, tag="set"):
    def perform(self, fight: ShidoFight) -> None:
        super().perform(fight)
        fighter, changes = fight.fighters[self.target], self.changes()
        fighter.damage = changes.get("damage", fighter.damage)
        fighter.spent = changes.get("spent", fighter.spent)
        if "equipment" in changes:
            fighter.worn = worn_on(fighter.sheet)

    @classmethod
    def blank_forms(
        cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]
    ) -> Iterator[BlankForm]:
        yield correction(fighter, points("damage", "shido.key.damage"), fighter.damage)
        if fighter.sheet.full_reserve:
            yield correction(fighter, points("spent", "shido.key.spent"), fighter.spent)


Set = with_optional_fields(_Set, ShidoSheet, without=NOT_SETTABLE)
