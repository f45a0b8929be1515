"""The GM's commands in an L5R fight."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from escarmouche.abilities.entries import joined
from escarmouche.engine.commands import BlankForm, GmCommand, Offer
from escarmouche.engine.fields import term_field
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.schema import (
    MAX_POINTS,
    SHORT_LIST,
    FieldFaults,
    FighterIds,
    Name,
    Rounds,
    with_optional_fields,
)
from escarmouche.engine.sheets import GM
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.blank_forms import effect_form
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
from escarmouche.rulesets.l5r.blank_forms import corrections, effect_fields
from escarmouche.rulesets.l5r.initiative import reorder, scores
from escarmouche.rulesets.l5r.model.powers import Owned, Power
from escarmouche.rulesets.l5r.model.sheet import (
    CONDITIONS,
    LAYABLE,
    Condition,
    Conditions,
    L5rSheet,
    Modifiers,
    unless_layable,
)
from escarmouche.rulesets.l5r.model.state import Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.laying import running_effects
from escarmouche.rulesets.l5r.rolls.boosts import offer_boosts
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.status.effects import end_effects, end_where, lay_effect
from escarmouche.rulesets.l5r.status.slots import all_slots, set_slots
from escarmouche.rulesets.l5r.status.uses import daily_uses, full_void, set_daily_uses
from escarmouche.rulesets.l5r.status.wounds import heal, wound
from escarmouche.rulesets.l5r.turn.commands import ChooseStances
from escarmouche.rulesets.l5r.turn.rounds import arm, enlist
from escarmouche.rulesets.l5r.turn.stances import take_stance


class Damage(WithAmount, frozen=True, kw_only=True, tag="damage"):
    def perform(self, fight: L5rFight) -> None:
        wound(fight, fight.fighters[self.target], tally([Modifier("common.gm", "GM", self.amount, rank=self.amount)]))


class Heal(WithAmount, frozen=True, kw_only=True, tag="heal"):
    def perform(self, fight: L5rFight) -> None:
        heal(fight, fight.fighters[self.target], self.amount)


class SetCondition(OnFighter, frozen=True, kw_only=True, tag="condition"):
    add: Condition | None = None
    remove: Condition | None = None

    def faults(self) -> FieldFaults:
        if self.add is None and self.remove is None:
            yield "add", say("l5r.fault.add_or_remove")

    def impossible(self, fight: L5rFight) -> Message | None:
        return unless_layable([self.add])

    def perform(self, fight: L5rFight) -> None:
        if self.remove:
            remove_condition(fight, fight.fighters[self.target], self.remove)
        if self.add:
            add_condition(fight, fight.fighters[self.target], self.add)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if others := [condition for condition in LAYABLE if condition not in fighter.conditions]:
            field = term_field("add", "l5r.condition", others)
            yield Offer(cls(who=GM, target=fighter.id, add=others[0]), say("l5r.do.add_condition"), (field,))
        for condition in fighter.conditions:
            label = say("l5r.do.remove_condition", condition=condition)
            yield Offer(cls(who=GM, target=fighter.id, remove=condition), label)


class LayEffect(OnFighter, frozen=True, kw_only=True, tag="effect"):
    name: Name
    rounds: Rounds | None = None
    modifiers: Modifiers = ()
    conditions: Conditions = ()

    def impossible(self, fight: L5rFight) -> Message | None:
        return unless_layable(self.conditions)

    def perform(self, fight: L5rFight) -> None:
        effect = Effect(name=self.name, rounds=self.rounds, modifiers=self.modifiers, conditions=self.conditions)
        lay_effect(fight, fight.fighters[self.target], effect)

    @classmethod
    def blank_forms(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[BlankForm]:
        yield effect_form(fighter, *effect_fields())


class Dispel(DispelBase, frozen=True, kw_only=True, tag="dispel"):
    def perform(self, fight: L5rFight) -> None:
        before, fighter = scores(fight), fight.fighters[self.target]
        end_effects(fight, fighter, self.named(fighter))
        reorder(fight, before)


class Add(AddBase, frozen=True, kw_only=True, tag="add"):
    fighter: L5rSheet

    def perform(self, fight: L5rFight) -> None:
        newcomers = [enlist(named) for named in name_fighters([self.fighter], fight.fighters.values(), fight.round)]
        self.join(fight, newcomers)
        fight.lasting |= any(effect.lasts for one in newcomers for effect in one.effects)
        if any(fighter.at for fighter in fight.fighters.values()):
            place_everyone(fight)


def place_everyone(fight: L5rFight) -> None:
    """A5: positions are for all or for none. Those without one line up by side, beside the others."""
    placed = [fighter.at for fighter in fight.fighters.values() if fighter.at and not fighter.unseen]
    right = max((x for x, _ in placed), default=0.0)
    top = min((y for _, y in placed), default=0.0)
    files: dict[str, int] = {}
    for fighter in sorted(fight.fighters.values(), key=lambda one: one.unseen):
        if fighter.at is None:
            row = files[fighter.side] = files.get(fighter.side, -1) + 1
            fighter.at = (right + 3.0 * (1 + list(files).index(fighter.side)), top + 1.5 * row)


class Reorder(GmCommand, frozen=True, kw_only=True, tag="order"):
    """Those named go first, in that order. The others keep theirs."""

    fighters: FighterIds

    def impossible(self, fight: L5rFight) -> Message | None:
        for who in self.fighters:
            if who not in (*fight.to_act, *fight.delaying, fight.active):
                return say("common.refusal.not_to_act", who=fight.fighters[who].name)
        return None

    def perform(self, fight: L5rFight) -> None:
        named = [who for who in self.fighters if who != fight.active]
        before = fight.to_act
        fight.to_act = tuple(dict.fromkeys([*named, *fight.to_act]))
        fight.delaying = tuple(who for who in fight.delaying if who not in named)
        fight.resumed = None
        tell_reordered(fight, before, fight.to_act)


class _Set(SetBase, frozen=True, kw_only=True, tag="set"):
    score: Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)] | UnsetType = UNSET
    learns: Annotated[tuple[Power, ...], SHORT_LIST] = ()
    """The GM's own entries that `abilities` or `spells` named. They join those that the fighter has."""

    sentences: ClassVar[dict[str, str]] = {
        **SetBase.sentences,
        **{key: f"l5r.fact.set_{key}" for key in ("stance", "armor", "arrows", "terrain", "initiative")},
        **{"affinity": "l5r.fact.set_ring", "deficiency": "l5r.fact.set_ring", "attack_action": "l5r.fact.set_cost"},
        **{"school": "l5r.fact.set_school", "off_hand": "l5r.fact.set_weapon"},
    }

    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in super().changes().items() if key != "learns"}

    def new_sheet(self, sheet: Any) -> Any:
        changed: Any = super().new_sheet(sheet)
        return replace(changed, own_abilities=joined(changed.own_abilities, self.learns)) if self.learns else changed

    def perform(self, fight: L5rFight) -> None:
        before, fighter, changes = scores(fight), fight.fighters[self.target], self.changes()
        had, powers = fighter.sheet.held_attacks, fighter.sheet.powers
        slots, spent = all_slots(fighter), daily_uses(fighter)
        super().perform(fight)
        fighter.wounds = changes.get("wounds", fighter.wounds)
        fighter.score = changes.get("score", fighter.score)
        if "void_points" in changes:
            points = changes["void_points"]
            fighter.void_points = full_void(fighter) if points is None else points
        if "slots" in changes:
            set_slots(fighter, slots | changes["slots"])
        if "spent" in changes:
            set_daily_uses(fighter, spent | changes["spent"])
        if changes.keys() & {"abilities", "own_abilities", "school"}:
            _set_powers(fight, fighter, powers)
        if (
            "weapons" in changes
            or "off_hand" in changes
            or ("attacks" in changes and fighter.sheet.held_attacks != had)
        ):
            arm(fighter)
        if "conditions" in changes:
            _set_conditions(fight, fighter, changes["conditions"])
        if "at" in changes:
            _place(fight, fighter, changes["at"])
        if changes.get("stance"):
            fight.agenda[:] = [
                step.without(fighter.id) if isinstance(step, ChooseStances) else step for step in fight.agenda
            ]
            take_stance(fight, fighter, changes["stance"])
            if fighter.stance == "full_defense" and fighter.status == "fighting":
                fight.then(offer_boosts((fighter.id,), "full_defense"))
        reorder(fight, before)

    @classmethod
    def blank_forms(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[BlankForm]:
        return corrections(fighter)


def _set_powers(fight: L5rFight, fighter: L5rFighter, before: Mapping[str, Owned]) -> None:
    """What it has lost stops running, and what it is given as active starts."""
    lost = before.keys() - fighter.sheet.powers.keys()
    end_where(fight, fighter, lambda one: one.ability in lost and one.cause and one.cause.who == fighter.id)
    for effect in running_effects(fighter):
        if effect.ability not in before or not before[effect.ability].running:
            group = effect.cause and effect.cause.group
            end_where(fight, fighter, lambda one, group=group: group and one.cause and one.cause.group == group)  # type: ignore[misc]
            lay_effect(fight, fighter, effect)
    for condition in fighter.sheet.innate_conditions:
        add_condition(fight, fighter, condition)


def _set_conditions(fight: L5rFight, fighter: L5rFighter, conditions: Sequence[Condition]) -> None:
    for condition in CONDITIONS:
        if condition not in conditions:
            remove_condition(fight, fighter, condition)
        elif condition not in fighter.conditions:
            add_condition(fight, fighter, condition)


def _place(fight: L5rFight, fighter: L5rFighter, at: Any) -> None:
    """The first position brings out the map, and taking one away puts it back."""
    fighter.at = at
    if at:
        place_everyone(fight)
    else:
        for other in fight.fighters.values():
            other.at = None


Set = with_optional_fields(_Set, L5rSheet, without=NOT_SETTABLE)
