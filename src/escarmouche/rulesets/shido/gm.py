"""The GM's commands in a Shīdo fight."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.engine.commands import BlankForm, GmCommand, Offer
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.names import fold
from escarmouche.engine.schema import Bonus, FighterIds, Name, Points, Rounds, with_optional_fields
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fighter
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.blank_forms import correction, effect_form, points
from escarmouche.rulesets.common.effects import lay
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
from escarmouche.rulesets.shido.descriptions import effect_name
from escarmouche.rulesets.shido.effects import effect_of, end_effects
from escarmouche.rulesets.shido.health import heal, hurt
from escarmouche.rulesets.shido.rounds import enlist, worn_on
from escarmouche.rulesets.shido.sheet import EFFECT_AMOUNTS, EFFECT_FLAGS, TRAITS, EffectSheet, ShidoSheet, Trait
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter

_SHOVED_IN_FRENCH = ("bouscule", "bousculee", "bousculade")


class Damage(WithAmount, frozen=True, kw_only=True, tag="damage"):
    def perform(self, fight: ShidoFight) -> None:
        hurt(fight, fight.fighters[self.target], tally([Modifier("common.gm", "GM", self.amount, rank=self.amount)]))


class Heal(WithAmount, frozen=True, kw_only=True, tag="heal"):
    def perform(self, fight: ShidoFight) -> None:
        heal(fight, fight.fighters[self.target], self.amount)


class LayEffect(OnFighter, frozen=True, kw_only=True, tag="effect"):
    name: Name
    rounds: Rounds | None = None
    bonus: dict[Trait, Bonus] = {}
    no_dodge: bool = False
    damage: Points = 0
    heal: Points = 0
    loses_actions: bool = False
    absorbs: Points = 0

    def impossible(self, fight: ShidoFight) -> Message | None:
        return say("shido.refusal.needs_rounds") if self.loses_actions and self.rounds is None else None

    def perform(self, fight: ShidoFight) -> None:
        written = EffectSheet(**{key: getattr(self, key) for key in EffectSheet.__struct_fields__})
        lay(fight, fight.fighters[self.target], effect_of(self.name, written, None))

    @classmethod
    def blank_forms(
        cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]
    ) -> Iterator[BlankForm]:
        bonus = replace(term_field("bonus", "shido.trait", TRAITS), kind="bonuses")
        amounts = (Field(key, "number", label=say(f"shido.effect.{key}"), least=0, rare=True) for key in EFFECT_AMOUNTS)
        flags = (Field(key, "flag", label=say(f"shido.effect.{key}")) for key in EFFECT_FLAGS)
        yield effect_form(fighter, bonus, *amounts, *flags)


class Dispel(DispelBase, frozen=True, kw_only=True, tag="dispel"):
    def named(self, fighter: ShidoFighter) -> list[Effect]:
        shoves = fold(self.name) in _SHOVED_IN_FRENCH
        return super().named(fighter) or [effect for effect in fighter.effects if effect.shove and shoves]

    def perform(self, fight: ShidoFight) -> None:
        fighter = fight.fighters[self.target]
        end_effects(fight, fighter, self.named(fighter))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[Fighter]) -> Iterator[Offer]:
        for name, effect in {effect.name: effect for effect in fighter.effects}.items():
            yield Offer(cls(who=GM, target=fighter.id, name=name), say("common.do.dispel", name=effect_name(effect)))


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
            fighter.disarmed = fighter.disarmed and fighter.weapon is None
        if "bonus_actions" in changes:
            fight.drawn_for = ()  # As for an Agility, an order that nobody has begun is drawn up again.

    @classmethod
    def blank_forms(
        cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]
    ) -> Iterator[BlankForm]:
        yield correction(fighter, points("damage", "shido.key.damage"), fighter.damage)
        if fighter.sheet.full_reserve:
            yield correction(fighter, points("spent", "shido.key.spent"), fighter.spent)


Set = with_optional_fields(_Set, ShidoSheet, without=NOT_SETTABLE)
