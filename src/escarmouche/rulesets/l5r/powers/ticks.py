"""Abilities that are ticked on a roll's command."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from escarmouche.abilities.entries import Way, joined_tick, split_tick
from escarmouche.abilities.evaluation import number
from escarmouche.engine.fields import Choice, Field
from escarmouche.engine.steps import Step
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import is_tick_of
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import SLACK, Cost, Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.terms import (
    Activated,
    RollToActivate,
    activated,
    activation_tn,
    found_activated,
    pay,
    unless_can_pay,
    unless_chosen,
    unmet_terms,
)
from escarmouche.rulesets.l5r.powers.wording import about, called, with_terms
from escarmouche.rulesets.l5r.rolls.events import Happening
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.rulesets.l5r.status.uses import lending, owned_by


def _ticked(fighter: L5rFighter, use: Sequence[str]) -> list[Activated]:
    return _found(fighter.sheet, lending(fighter), tuple(use))[0]


def ticks_of(fighter: L5rFighter, use: Sequence[str]) -> tuple[str, ...]:
    """As stats hold them: each by its key, and with its choice."""
    return _found(fighter.sheet, lending(fighter), tuple(use))[1] if use else ()


@lru_cache(maxsize=1024)
def _found(sheet: L5rSheet, lent: tuple[Effect, ...], use: tuple[str, ...]) -> tuple[list[Activated], tuple[str, ...]]:
    found = (found_activated(sheet, lent, name, "tick", choice) for name, choice in map(split_tick, use))
    ticked = list({one.entry.key: one for one in found if one}.values())
    return ticked, tuple(sorted(joined_tick(one.entry.key, one.way.name) for one in ticked))


def impossible_tick(fighter: L5rFighter, use: Sequence[str], command: str) -> Message | None:
    chosen: dict[str, Way] = {}
    for name, choice in map(split_tick, use):
        one = activated(fighter, name, "tick", choice)
        if not isinstance(one, Activated):
            return one
        if not is_tick_of(one.activation, command):
            return say("l5r.refusal.not_on_this_roll", ability=one.entry.shown)
        if chosen.setdefault(one.entry.key, one.way) != one.way:
            return say("l5r.refusal.one_choice", ability=one.entry.shown)
        if refusal := unless_chosen(one, choice):
            return refusal
    return None


def forbidden_tick(
    fight: L5rFight,
    fighter: L5rFighter,
    use: Sequence[str],
    context: Context,
    target: L5rFighter | None = None,
    metres: float | None = None,
) -> Message | None:
    """`context` is the roll's, with the ticks in its stats and with the boosts that are declared."""
    ticked, scope = _ticked(fighter, use), whole_scope(fight, fighter, target, None, context)
    groups = [one.activation.group for one in ticked]
    for one in ticked:
        activation = one.activation
        if refusal := unmet_terms(fight, fighter, one, scope, target.id if target else None):
            return refusal
        if activation.group and groups.count(activation.group) > 1:
            return say("l5r.refusal.one_at_a_time", ability=one.entry.shown)
        if target and metres is not None and activation.range is not None:
            reach = number(activation.range, VOCABULARY, scope.given(one.values))
            if metres > reach + SLACK:
                return say("l5r.refusal.out_of_range", target=target.name, ability=one.entry.shown, reach=reach)
    price = sum(one.way.price or 0 for one in ticked)
    return unless_can_pay(fighter, price + ("void" in context.boosts)) if price else None


def has_action(fighter: L5rFighter, use: Sequence[str], cost: Cost) -> bool:
    """Whether one of these ticks makes its attack an action of that sort."""
    return any(one.way.action == cost for one in _ticked(fighter, use))


def needs_ruling(fighter: L5rFighter, use: Sequence[str]) -> bool:
    return any(one.activation.ruling for one in _ticked(fighter, use))


def pay_for_ticks(fight: L5rFight, fighter: L5rFighter, use: Sequence[str], target: str | None = None) -> list[Step]:
    """Return the steps that must come before the roll. Plan the roll after this, and then those."""
    first: list[Step] = []
    ticked = _ticked(fighter, use)
    for one in ticked:
        pay(fight, fighter, one, target)
        if (tn := activation_tn(fight, fighter, one)) is not None:
            first.append(RollToTick(fighter.id, one.entry.shown, one.way, tn, one.entry.key))
    if any(one.activation.then for one in ticked):
        first.append(Happening("attacks", fighter.id, target, ticks=ticks_of(fighter, use), phase="ticks"))
    return first


class RollToTick(RollToActivate, frozen=True, tag="roll_to_tick"):
    ability: str

    def fail(self, fight: L5rFight) -> None:
        """The roll goes on without it."""
        step: Any
        for index, step in enumerate(fight.agenda):
            if getattr(step, "ticks", ()) and step.who == self.who:
                kept = tuple(tick for tick in step.ticks if split_tick(tick)[0] != self.ability)
                fight.agenda[index] = replace(step, ticks=kept)


def tick_fields(fighter: L5rFighter, command: str) -> list[Field]:
    """One list of all that it can tick on this command, each way on a line of its own."""
    choices = [
        Choice(
            joined_tick(called(owned.entry), way.name if way else None),
            with_terms(fighter, owned, tick, way),
            about=about(owned),
            one_of=tick.group or owned.entry.key,
        )
        for owned in owned_by(fighter).values()
        if (tick := owned.entry.tick) and is_tick_of(tick, command)
        for way in tick.ways or (None,)
    ]
    return (
        [Field("use", "many", tuple(choices), label=say("l5r.key.abilities"), chips=True, own=True, alike=True)]
        if choices
        else []
    )


def to_rule_on(fighter: L5rFighter, use: Sequence[str]) -> Message | None:
    """What the GM is asked to allow."""
    ruled = [
        say("l5r.ability_about", ability=one.entry.shown, about=about(one.owned))
        for one in _ticked(fighter, use)
        if one.activation.ruling
    ]
    return say("common.verbatim", text=ruled) if ruled else None
