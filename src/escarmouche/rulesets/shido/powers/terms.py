"""Whether a fighter may tick, use or take an ability, and paying for it (U2)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from escarmouche.abilities.entries import Activation, Entry, Way, joined_tick, split_tick
from escarmouche.abilities.evaluation import Scope, Values, holds, number
from escarmouche.abilities.uses import uses_spent, with_use
from escarmouche.engine.fields import Choice, Field
from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import bound, is_tick_of, takes_a_use
from escarmouche.rulesets.shido.abilities import values_of, whole_stats
from escarmouche.rulesets.shido.descriptions import about_ability
from escarmouche.rulesets.shido.events import Happening
from escarmouche.rulesets.shido.powers.outcomes import Cause, plan
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import Situation, scope_of
from escarmouche.rulesets.shido.vocabulary import VOCABULARY


class Activated(NamedTuple):
    """An entry as it is about to be ticked, used or taken, in one of its ways."""

    entry: Entry
    activation: Activation
    way: Way

    @property
    def values(self) -> Values:
        return values_of(self.entry, self.way.name)

    @property
    def price(self) -> int:
        return self.way.price or 0

    @property
    def tick(self) -> str:
        return joined_tick(self.entry.key, self.way.name)

    def cause(self, event: Happening, **values: int) -> Cause:
        return Cause(event, self.entry.key, self.entry.shown, bound({**self.values, **values}))


def entry_named(fighter: ShidoFighter, name: str) -> Entry | None:
    wanted = fold(name)
    return next((one for one in fighter.sheet.own_abilities if wanted in (fold(one.key), fold(one.shown))), None)


def activated(fighter: ShidoFighter, name: str, how: str, choice: str | None) -> Activated | Message:
    """`how` is `tick`, `use` or `ask`. The message says why there is no such thing."""
    if (entry := entry_named(fighter, name)) is None:
        able = [one.shown for one in fighter.sheet.own_abilities if getattr(one, how)] or say("common.none")
        return say("shido.refusal.unknown_ability", who=fighter.name, name=name, abilities=able)
    activation: Activation | None = getattr(entry, how)
    if activation is None:
        instead = next((key for key, _ in entry.activations()), "passive")
        return say("shido.refusal.not_that_way", name=entry.shown, how=say(f"shido.activation.{instead}"))
    if way := activation.way(choice):
        return Activated(entry, activation, way)
    choices = [way.name for way in activation.ways] or say("common.none")
    return say("shido.refusal.unknown_choice", name=entry.shown, choice=choice, choices=choices)


def ways_of(fighter: ShidoFighter, how: str) -> tuple[Activated, ...]:
    """Each way of each of its entries that can be activated so."""
    return _ways(fighter.sheet, how)


@lru_cache(maxsize=1024)
def _ways(sheet: ShidoSheet, how: str) -> tuple[Activated, ...]:
    return tuple(
        Activated(entry, activation, way)
        for entry in sheet.own_abilities
        if (activation := getattr(entry, how))
        for name in [way.name for way in activation.ways] or [None]
        if (way := activation.way(name))
    )


def ability_uses_left(fight: ShidoFight, fighter: ShidoFighter, entry: Entry) -> int | None:
    """None if there is no limit."""
    if entry.uses is None:
        return None
    scope = scope_of(whole_stats(fight, fighter), Situation()).given(values_of(entry))
    return max(int(number(entry.uses, VOCABULARY, scope)) - uses_spent(fighter.uses, entry), 0)


def unmet_terms(fight: ShidoFight, fighter: ShidoFighter, one: Activated, scope: Scope) -> Message | None:
    """Its price apart."""
    if takes_a_use(one.entry, one.activation) and ability_uses_left(fight, fighter, one.entry) == 0:
        return say("shido.refusal.no_use_left", name=one.entry.shown, per=one.entry.per)
    if not all(holds(test, VOCABULARY, scope.given(one.values)) for test in (one.activation.when, one.way.when)):
        return say("shido.refusal.terms_not_met", name=one.entry.shown)
    return None


def unless_can_pay(fighter: ShidoFighter, price: int) -> Message | None:
    short = price > fighter.reserve
    return say("shido.refusal.price_too_high", who=fighter.name, price=price, left=fighter.reserve) if short else None


def pay_for(fight: ShidoFight, fighter: ShidoFighter, one: Activated) -> None:
    entry = one.entry
    if takes_a_use(entry, one.activation):
        fighter.uses = with_use(fighter.uses, entry)
    fighter.spent += min(one.price, fighter.reserve)
    if fight.silent and entry.shown not in (tried := fight.tried or ()):
        fight.tried = (*tried, entry.shown)
    if one.price:
        fight.tell("shido.fact.technique", fighter.id, name=entry.shown, cost=one.price, left=fighter.reserve)
    else:
        fight.tell("shido.fact.ability", fighter.id, name=entry.shown)
    if isinstance(entry.reminder, str):
        fight.tell("shido.fact.technique_text", fighter.id, name=entry.shown, text=entry.reminder)


def ability_label(fight: ShidoFight, fighter: ShidoFighter, one: Activated) -> Message:
    """Its name, with what it takes and what is left of it."""
    entry = one.entry
    way = next((way.name for way in one.activation.ways if fold(way.name) == one.way.name), None)
    left = ability_uses_left(fight, fighter, entry) if takes_a_use(entry, one.activation) else None
    terms = [
        *[say("common.verbatim", text=way)] * bool(way),
        *[say("shido.tag.price", price=one.price)] * bool(one.price),
        *[say("shido.tag.uses_left", left=left)] * (left is not None),
    ]
    return say("shido.do.ability", name=entry.shown, terms=terms) if terms else say("common.verbatim", text=entry.shown)


def ticked(fighter: ShidoFighter, use: Sequence[str]) -> list[Activated]:
    found = (activated(fighter, name, "tick", choice) for name, choice in map(split_tick, use))
    return list({one.entry.key: one for one in found if isinstance(one, Activated)}.values())


def ticks_of(fighter: ShidoFighter, use: Sequence[str]) -> tuple[str, ...]:
    """As stats hold them: each by its key, and with its choice."""
    return tuple(sorted(one.tick for one in ticked(fighter, use))) if use else ()


def impossible_tick(fighter: ShidoFighter, use: Sequence[str], command: str) -> Message | None:
    for name, choice in map(split_tick, use):
        if not isinstance(one := activated(fighter, name, "tick", choice), Activated):
            return one
        if not is_tick_of(one.activation, command):
            return say("shido.refusal.not_on_this_roll", name=one.entry.shown)
    return None


def forbidden_tick(
    fight: ShidoFight, fighter: ShidoFighter, use: Sequence[str], scope: Scope, cost: int
) -> Message | None:
    """`cost` is that of the technique that they go with."""
    chosen = ticked(fighter, use)
    groups = [one.activation.group for one in chosen]
    for one in chosen:
        if refusal := unmet_terms(fight, fighter, one, scope):
            return refusal
        if one.activation.group and groups.count(one.activation.group) > 1:
            return say("shido.refusal.one_at_a_time", name=one.entry.shown)
    return unless_can_pay(fighter, cost + sum(one.price for one in chosen))


def pay_for_ticks(fight: ShidoFight, fighter: ShidoFighter, use: Sequence[str], others: Sequence[str]) -> None:
    """Plan the roll before this, so that what they do comes first."""
    chosen = ticked(fighter, use)
    for one in chosen:
        pay_for(fight, fighter, one)
    for one in reversed(chosen):
        plan(fight, one.cause(Happening("attacks", fighter.id, others[0])), one.activation.then, others)


def tick_fields(fight: ShidoFight, fighter: ShidoFighter, command: str) -> list[Field]:
    """One list of all that it can tick on this command, each way apart."""
    choices = tuple(
        Choice(one.tick, ability_label(fight, fighter, one), about=about_ability(one.entry))
        for one in ways_of(fighter, "tick")
        if is_tick_of(one.activation, command)
    )
    return [Field("use", "many", choices, label=say("shido.arg.use"), chips=True, own=True, alike=True)] * bool(choices)
