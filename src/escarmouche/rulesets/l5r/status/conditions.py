"""Conditions: gaining and losing them, and the rolls that shake them off."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from escarmouche.abilities.evaluation import formula
from escarmouche.engine.facts import Roll, RollRequest, meets
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.rulesets.l5r.data import CONDITION_RULES
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import CONDITIONS, Condition
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import offer_boosts, record
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.restrictions import is_helpless
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY

SHAKEN_OFF = tuple(condition for condition in CONDITIONS if CONDITION_RULES[condition].recovery)


def add_condition(fight: L5rFight, fighter: L5rFighter, condition: Condition, tn: int | None = None) -> None:
    """`tn` is that of the first roll to shake it off, if not the usual one."""
    entry = CONDITION_RULES[condition]
    for other in fighter.conditions:
        if other in entry.excludes:
            remove_condition(fight, fighter, other)
    _forget(fighter, condition)
    if tn is not None:
        fighter.recovery_tns += ((condition, tn),)
    if condition not in fighter.conditions:
        fighter.conditions = tuple(sorted((*fighter.conditions, condition)))
        fight.tell(entry.begins, fighter.id, condition=condition)
    if fight.guards and is_helpless(stats_of(fight, fighter)):
        end_guard(fight, fighter)


def remove_condition(fight: L5rFight, fighter: L5rFighter, condition: Condition) -> None:
    if condition in fighter.conditions and condition not in fighter.sheet.innate_conditions:
        fighter.conditions = tuple(other for other in fighter.conditions if other != condition)
        _forget(fighter, condition)
        fight.tell(CONDITION_RULES[condition].ends, fighter.id, condition=condition)
        if condition == "grappled" and (hold := fighter.grappling):  # It ends for both (G2).
            fighter.grappling = None
            remove_condition(fight, fight.fighters[hold.other], condition)


def _forget(fighter: L5rFighter, condition: Condition) -> None:
    """A condition that comes or goes owes nothing to earlier rolls, nor to the effect that once laid it."""
    fighter.failed_recoveries = tuple(other for other in fighter.failed_recoveries if other != condition)
    fighter.recovery_tns = tuple(pair for pair in fighter.recovery_tns if pair[0] != condition)
    fighter.effects = tuple(
        replace(effect, conditions=tuple(other for other in effect.conditions if other != condition))
        if condition in effect.conditions
        else effect
        for effect in fighter.effects
    )


def end_guard(fight: L5rFight, guard: L5rFighter) -> None:
    if fight.guards:
        fight.guards = tuple(pair for pair in fight.guards if pair[0] != guard.id)


def recovery_tn(stats: Stats, condition: Condition, failures: int, first: int | None = None) -> int | None:
    """None when it ends with no roll, as a stun does that has already resisted one."""
    recovery = CONDITION_RULES[condition].recovery
    if recovery is None or (recovery.tries is not None and failures >= recovery.tries):
        return None
    values = {"failures": failures, "amount": recovery.first if first is None else first}
    scope = scope_of(Context(stats, "recovery")).given(values)
    return int(formula(str(recovery.tn), VOCABULARY, "number").value(scope))


def next_recovery_tn(fight: L5rFight, fighter: L5rFighter, condition: Condition) -> int | None:
    failures, first = fighter.failed_recoveries.count(condition), dict(fighter.recovery_tns).get(condition)
    return recovery_tn(stats_of(fight, fighter), condition, failures, first)


class ShakeOff(Consequence, frozen=True, tag="shake_off"):
    condition: Condition

    def run(self, fight: L5rFight) -> None:
        rolling = []
        for fighter in fight.fighting():
            if self.condition not in fighter.conditions:
                continue
            if next_recovery_tn(fight, fighter, self.condition) is None:
                remove_condition(fight, fighter, self.condition)
            else:
                rolling.append(fighter.id)
        if rolling:
            fight.then(offer_boosts(tuple(rolling), "recovery"), RollRecovery(tuple(rolling), self.condition))


class RollRecovery(Chance, frozen=True, tag="roll_recovery"):
    who: tuple[str, ...]
    condition: Condition

    for_everyone = True

    def stands(self, fight: L5rFight) -> bool:
        return bool(self._afflicted(fight))

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(self._request(fight, fighter) for fighter in self._afflicted(fight))

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        return tuple(map(meets, requests, totals))

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            fighter = fight.fighters[roll.request.who]
            record(fight, "l5r.fact.recovers" if roll.succeeds else "l5r.fact.lingers", roll, condition=self.condition)
            if roll.succeeds:
                remove_condition(fight, fighter, self.condition)
            else:
                fighter.failed_recoveries += (self.condition,)

    def _afflicted(self, fight: L5rFight) -> list[L5rFighter]:
        fighters = (fight.fighters[who] for who in self.who)
        return [
            fighter for fighter in fighters if fighter.status == "fighting" and self.condition in fighter.conditions
        ]

    def _request(self, fight: L5rFight, fighter: L5rFighter) -> RollRequest:
        recovery = CONDITION_RULES[self.condition].recovery
        assert recovery
        tn = base_tn(self.condition, next_recovery_tn(fight, fighter, self.condition) or 0)
        return roll_request(fighter, Context(stats_of(fight, fighter), "recovery", trait=recovery.trait, tn=(tn,)))
