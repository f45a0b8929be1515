"""Laying an effect, and ending one (R6)."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from escarmouche.abilities.entries import ENTRY
from escarmouche.abilities.language import Lasts
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.steps import Consequence
from escarmouche.rulesets.common.effects import lay, lift, shared
from escarmouche.rulesets.l5r.initiative import reorder, scores
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import Effect, Escape, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import record
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.steps import AgainstTn
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.status.wounds import update_wound_level


def lay_effect(fight: L5rFight, target: L5rFighter, effect: Effect) -> None:
    """A condition that the target had for another reason will outlast the effect."""
    before = scores(fight)
    laid = {condition for other in target.effects for condition in other.conditions}
    own = tuple(one for one in effect.conditions if one in laid or one not in target.conditions)
    for condition in effect.conditions:
        if condition not in target.conditions:
            add_condition(fight, target, condition)
    target.failed_recoveries = tuple(one for one in target.failed_recoveries if one not in effect.conditions)
    effect = replace(effect, conditions=own)
    if effect.cause:
        _lay_for_ability(fight, target, effect)
    else:
        lay(fight, target, effect)
    update_wound_level(fight, target)
    reorder(fight, before)


def _lay_for_ability(fight: L5rFight, target: L5rFighter, effect: Effect) -> None:
    """U3: the same one laid again starts afresh. Here `stacks` comes in as the most that it may reach."""

    def is_same(other: Effect) -> bool:
        alike = (other.ability, other.rules, other.conjured) == (effect.ability, effect.rules, effect.conjured)
        return alike and (other.against == effect.against or not (effect.cause and effect.cause.passive))

    others, stacks = [], 1
    for other in target.effects:
        if is_same(other):
            stacks += other.stacks
        else:
            others.append(other)
    target.effects = (*others, shared(replace(effect, stacks=min(stacks, effect.stacks))))
    fight.lasting |= effect.lasts is not None
    if effect.weapon and any(other.ability == effect.ability for other in others):
        return
    if effect.rounds is None:
        fight.tell("l5r.fact.under", target.id, name=effect.name)
    else:
        fight.tell("common.fact.effect", target.id, name=effect.name, rounds=effect.rounds)


def end_effects(fight: L5rFight, fighter: L5rFighter, ended: list[Effect]) -> None:
    lift(fight, fighter, [effect for effect in ended if not effect.cause])
    fighter.effects = tuple(effect for effect in fighter.effects if effect not in ended)
    for name in dict.fromkeys(effect.name for effect in ended if effect.cause and effect.lasts != "attack"):
        fight.tell("common.fact.effect_ends", fighter.id, name=name)
    still_laid = {condition for effect in fighter.effects for condition in effect.conditions}
    for condition in sorted({condition for effect in ended for condition in effect.conditions} - still_laid):
        remove_condition(fight, fighter, condition)
    for weapon in (effect.weapon for effect in ended if effect.conjured):
        fighter.carried = tuple(other for other in fighter.carried if other != weapon)
        fighter.held = None if fighter.held == weapon else fighter.held
        fighter.off_hand = None if fighter.off_hand == weapon else fighter.off_hand
        fight.ground = tuple(dropped for dropped in fight.ground if dropped.weapon != weapon)
    update_wound_level(fight, fighter)


def end_where(fight: L5rFight, fighter: L5rFighter, is_over: Callable[[Effect], object]) -> None:
    if ended := [effect for effect in fighter.effects if is_over(effect)]:
        before = scores(fight)
        end_effects(fight, fighter, ended)
        reorder(fight, before)


def end_all(fight: L5rFight, lasts: Lasts, source: str | None = None) -> None:
    """End, on everyone, the effects that last so long. With a `source`, only those that it laid."""
    for fighter in fight.fighters.values():
        for effect in fighter.effects:
            if effect.lasts == lasts:
                end_where(fight, fighter, partial(_is_over, lasts, source))
                break


def _is_over(lasts: Lasts, source: str | None, effect: Effect) -> object:
    return effect.lasts == lasts and effect.cause and source in (None, effect.cause.who)


def count_turn(fight: L5rFight, fighter: L5rFighter) -> None:
    """Its turn has ended."""
    if fighter.effects:
        fighter.effects = tuple(
            shared(replace(one, turns=one.turns - 1, dormant=False)) if one.turns else one for one in fighter.effects
        )
        end_where(fight, fighter, lambda one: one.lasts == "next_turn" and not one.turns)
    end_all(fight, "turn")


def tidy(fight: L5rFight) -> None:
    """End the effects whose support has gone: an attack, a weapon in hand, or whoever kept them up."""
    for fighter in fight.fighters.values():
        for effect in fighter.effects:
            if effect.lasts:
                end_where(fight, fighter, partial(_has_lapsed, fight, fighter))
                break


def _has_lapsed(fight: L5rFight, bearer: L5rFighter, effect: Effect) -> bool:
    if effect.cause is None or effect.lasts is None:
        return False
    source = fight.fighters[effect.cause.who]
    match effect.lasts:
        case "attack":
            return not fight.agenda
        case "held":
            return effect.weapon not in (bearer.held, bearer.off_hand)
        case "sustained":
            return all(kept.spell != effect.ability for kept in source.sustained)
        case "until_next_turn":
            return source.status != "fighting"
    return False


class Tidy(Consequence, frozen=True, tag="tidy"):
    def run(self, fight: L5rFight) -> None:
        tidy(fight)


class RollToEscape(AgainstTn, frozen=True, tag="roll_to_escape"):
    ability: str
    name: str
    escape: Escape

    def stands(self, fight: L5rFight) -> bool:
        fighter = fight.fighters[self.who]
        return fighter.status == "fighting" and any(map(self._is_its, fighter.effects))

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        fighter, tn = fight.fighters[self.who], (base_tn(ENTRY, self.escape.tn),)
        context = Context(stats_of(fight, fighter), "recovery", trait=self.escape.trait, tn=tn, against=self.ability)
        return (roll_request(fighter, context),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        (roll,) = rolls
        record(fight, "l5r.fact.shakes_off" if roll.succeeds else "l5r.fact.still_under", roll, name=self.name)
        if roll.succeeds:
            end_where(fight, fight.fighters[self.who], self._is_its)

    def _is_its(self, effect: Effect) -> bool:
        return effect.ability == self.ability and effect.escape is not None


def escapes(fighter: L5rFighter, by: str) -> list[RollToEscape]:
    return [
        RollToEscape(fighter.id, effect.ability, effect.name, effect.escape)
        for effect in fighter.effects
        if effect.escape and effect.escape.by == by
    ]
