"""Conditions: gaining and losing them, and the rolls that shake them off."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from escarmouche.engine.facts import Roll, RollRequest, meets
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.rulesets.l5r.boosts import offer_boosts, record
from escarmouche.rulesets.l5r.form import form_of
from escarmouche.rulesets.l5r.state import L5rFight, L5rFighter

RECOVERY_TN = 20
SHAKEN_OFF = ("dazed", "stunned")
_ENDINGS = {"prone": "l5r.fact.stands", "mounted": "l5r.fact.dismounts"}


def add_condition(fight: L5rFight, fighter: L5rFighter, condition: str) -> None:
    if condition == "prone":
        remove_condition(fight, fighter, "mounted")
    elif condition == "mounted":
        remove_condition(fight, fighter, "prone")
    elif condition in ("stunned", "entangled"):
        end_guard(fight, fighter)
    _forget(fighter, condition)
    if condition not in fighter.conditions:
        fighter.conditions = tuple(sorted((*fighter.conditions, condition)))
        key = "l5r.fact.mounts" if condition == "mounted" else "l5r.fact.condition"
        fight.tell(key, fighter.id, condition=condition)


def remove_condition(fight: L5rFight, fighter: L5rFighter, condition: str) -> None:
    if condition in fighter.conditions:
        fighter.conditions = tuple(other for other in fighter.conditions if other != condition)
        _forget(fighter, condition)
        fight.tell(_ENDINGS.get(condition, "l5r.fact.condition_ends"), fighter.id, condition=condition)


def _forget(fighter: L5rFighter, condition: str) -> None:
    """A condition that comes or goes owes nothing to earlier rolls, nor to the effect that once laid it."""
    fighter.failed_recoveries = tuple(other for other in fighter.failed_recoveries if other != condition)
    fighter.effects = tuple(
        replace(effect, conditions=tuple(other for other in effect.conditions if other != condition))
        for effect in fighter.effects
    )


def end_guard(fight: L5rFight, guard: L5rFighter) -> None:
    if fight.guards:
        fight.guards = tuple(pair for pair in fight.guards if pair[0] != guard.id)


def recovery_tn(fighter: L5rFighter, condition: str) -> int | None:
    """None when it ends with no roll: a stun that has already resisted one."""
    failures = fighter.failed_recoveries.count(condition)
    if condition == "stunned":
        return None if failures else RECOVERY_TN
    return max(RECOVERY_TN - 5 * failures, 0)


class ShakeOff(Consequence, frozen=True, tag="shake_off"):
    condition: str

    def run(self, fight: L5rFight) -> None:
        rolling = []
        for fighter in fight.fighting():
            if self.condition not in fighter.conditions:
                continue
            if recovery_tn(fighter, self.condition) is None:
                remove_condition(fight, fighter, self.condition)
            else:
                rolling.append(fighter.id)
        if rolling:
            fight.then(offer_boosts(tuple(rolling), "recovery"), RollRecovery(tuple(rolling), self.condition))


class RollRecovery(Chance, frozen=True, tag="roll_recovery"):
    who: tuple[str, ...]
    condition: str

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
        form = form_of(fight, fighter)
        base = recovery_tn(fighter, self.condition) or 0
        tn = tally([Modifier("l5r.part.base", self.condition, base, rank=base), form.wound_part()])
        return RollRequest(fighter.id, "recovery", form.pool([form.trait_part("earth")], fighter.boosts), tn)
