"""Whether a fighter may activate an ability, and paying for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from escarmouche.abilities.describing import describe_test
from escarmouche.abilities.entries import ENTRY, Activation, Way
from escarmouche.abilities.evaluation import CHOICE, Scope, Values, holds, number
from escarmouche.abilities.uses import with_use
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import bound, takes_a_use
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.powers import RINGS, Owned, Power, is_called
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import Cause, Effect, L5rFight, L5rFighter, Note
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.steps import AgainstTn
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.rulesets.l5r.status.slots import has_slot, spend_slot
from escarmouche.rulesets.l5r.status.uses import lending, owned_by, powers_with, uses_left

_CHOICES = {
    **{"vide": "void", "complexe": "complex", "attaque": "attack", "dommages": "damage", "degats": "damage"},
    **{"nd_d_armure": "armor_tn", "nd": "armor_tn", "terre": "earth", "feu": "fire", "eau": "water"},
}
"""The French for the compendium's choices."""


@dataclass(frozen=True, eq=False)
class Activated:
    """An entry as it is about to be ticked, used or taken, in one of its ways."""

    owned: Owned
    activation: Activation
    way: Way

    @cached_property
    def entry(self) -> Power:
        return self.owned.entry

    @cached_property
    def values(self) -> Values:
        return {**self.owned.values, CHOICE: (self.way.name,)}

    @cached_property
    def is_counted(self) -> bool:
        return takes_a_use(self.entry, self.activation)

    def cause(self, who: str) -> Cause:
        return _cause(self, who)


@lru_cache(maxsize=1024)
def _cause(one: Activated, who: str) -> Cause:
    entry = one.entry
    return Cause(who=who, ability=entry.key, name=entry.shown, values=bound(one.values), group=one.activation.group)


def find_power(fighter: L5rFighter, name: str) -> Owned | None:
    return _called(owned_by(fighter), name)


def _called(powers: dict[str, Owned], name: str) -> Owned | None:
    return powers.get(name) or next((one for one in powers.values() if is_called(one.entry, name)), None)


def activated(fighter: L5rFighter, name: str, how: str, choice: str | None) -> Activated | Message:
    """`how` is `tick`, `use` or `ask`. The message says why there is no such thing."""
    if one := found_activated(fighter.sheet, lending(fighter), name, how, choice):
        return one
    owned = find_power(fighter, name)
    if owned is None:
        able = [one.entry.title for one in owned_by(fighter).values() if getattr(one.entry, how)]
        return say("l5r.refusal.unknown_ability", who=fighter.name, ability=name, abilities=able or say("common.none"))
    activation: Activation | None = getattr(owned.entry, how)
    if activation is None:
        ways = [key for key, _ in owned.entry.activations() if key != "spell"] or ["passive"]
        return say("l5r.refusal.not_that_way", ability=owned.entry.shown, how=say(f"l5r.activation.{ways[0]}"))
    choices = [way.name for way in activation.ways] or say("common.none")
    return say("l5r.refusal.unknown_choice", ability=owned.entry.shown, choice=choice, choices=choices)


@lru_cache(maxsize=1024)
def found_activated(
    sheet: L5rSheet, lent: tuple[Effect, ...], name: str, how: str, choice: str | None
) -> Activated | None:
    """`lent` are its `lending` effects."""
    owned = _called(powers_with(sheet, lent), name)
    activation: Activation | None = owned and getattr(owned.entry, how)
    if owned is None or activation is None:
        return None
    way = activation.way(choice) or activation.way(_CHOICES.get(fold(choice or ""), choice))
    return Activated(owned, activation, way) if way else None


def unless_chosen(one: Activated, choice: str | None) -> Message | None:
    """No Ring is more usual than another, so none is a default."""
    names = [way.name for way in one.activation.ways]
    if choice or len(names) < 2 or not set(names) <= set(RINGS):
        return None
    return say("l5r.refusal.needs_ring", ability=one.entry.shown)


def unmet_terms(
    fight: L5rFight, fighter: L5rFighter, one: Activated, scope: Scope, target: str | None
) -> Message | None:
    """Its price apart. `scope` is whole, and faces the target if there is one."""
    entry = one.entry
    if one.is_counted and uses_left(fight, fighter, one.owned, target) == 0:
        return say("l5r.refusal.no_use_left", ability=entry.shown, per=entry.per)
    if one.activation.slot and not has_slot(fighter, one.way.name):
        return say("l5r.refusal.no_slot", who=fighter.name, ring=one.way.name)
    for test in (one.activation.when, one.way.when):
        if test and not holds(test, VOCABULARY, scope.given(one.values)):
            return _unmet(one, test)
    return None


@lru_cache(maxsize=1024)
def _unmet(one: Activated, test: str) -> Message:
    return terms_refusal(one.entry, test, one.owned.values)


def terms_refusal(entry: Power, test: str, values: Values | None = None) -> Message:
    return say("l5r.refusal.terms_not_met", ability=entry.shown, terms=describe_test(entry, VOCABULARY, test, values))


def unless_can_pay(fighter: L5rFighter, price: int) -> Message | None:
    if price <= fighter.void_points:
        return None
    return say("l5r.refusal.void_price", who=fighter.name, price=price, left=fighter.void_points)


def pay(fight: L5rFight, fighter: L5rFighter, one: Activated, target: str | None) -> None:
    """Plan what it does after this, so that it comes before whatever the spending sets off."""
    if one.is_counted:
        fighter.uses = with_use(fighter.uses, one.entry, target)
    note_activation(fight, one.entry)
    if one.activation.slot:
        spend_slot(fighter, one.way.name)
    price = min(one.way.price or 0, fighter.void_points)
    fighter.void_points -= price
    fight.tell("l5r.fact.uses_for" if price else "l5r.fact.uses", fighter.id, ability=one.entry.shown, price=price)
    for _ in range(price):
        fighter.notes += (Note("paid_void"),)
        announce(fight, "spends_void", fighter)


def note_activation(fight: L5rFight, entry: Power) -> None:
    if fight.silent and entry.key not in fight.activated:
        fight.activated += (entry.key,)


class RollToActivate(AgainstTn, frozen=True):
    """The roll that one way of activating an ability calls for. What is declared for the next roll stays for it."""

    name: str
    way: Way
    tn: int

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        fighter, way = fight.fighters[self.who], self.way
        kind, tn = "skill" if way.skill else "check", (base_tn(ENTRY, self.tn),)
        context = Context(stats_of(fight, fighter), kind, skill=fold(way.skill or ""), trait=way.trait or "", tn=tn)
        return (roll_request(replace(fighter, boosts=()), context),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        (roll,) = rolls
        key = "l5r.fact.activates" if roll.succeeds else "l5r.fact.fails_to_activate"
        fight.facts.append(Fact(key, self.who, args={"ability": self.name}, roll=roll))
        if not roll.succeeds:
            self.fail(fight)
            announce(fight, "fails", fight.fighters[self.who])

    def fail(self, fight: L5rFight) -> None:
        raise NotImplementedError


def activation_tn(fight: L5rFight, fighter: L5rFighter, one: Activated) -> int | None:
    return (
        None
        if one.way.tn is None
        else int(number(one.way.tn, VOCABULARY, whole_scope(fight, fighter, None, one.values)))
    )
