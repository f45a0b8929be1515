"""What conditions allow of stances (S6), and the Esquive roll (S4)."""

from collections.abc import Sequence
from functools import lru_cache

from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.modifiers import Pool
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.l5r.boosts import record
from escarmouche.rulesets.l5r.form import CACHE_SIZE, Form, form_of
from escarmouche.rulesets.l5r.state import L5rFight, L5rFighter

_FORBIDDEN = {
    "prone": ("full_attack", "full_defense", "center"),
    "dazed": ("attack", "full_attack", "center"),
    "fatigued": ("full_attack",),
    "mounted": ("full_attack",),
}


def condition_against(fighter: L5rFighter, stance: str) -> str | None:
    for condition in fighter.conditions:
        if stance in _FORBIDDEN.get(condition, ()):
            return condition
    return None


def acting_stance(fight: L5rFight, fighter: L5rFighter) -> str:
    """The stance that it will act in: one that a condition forbids gives way as the turn begins."""
    if not fighter.conditions or fight.active == fighter.id or not condition_against(fighter, fighter.stance):
        return fighter.stance
    return "defense" if condition_against(fighter, "attack") else "attack"


def take_stance(fight: L5rFight, fighter: L5rFighter, stance: str) -> None:
    """Taking Esquive, or keeping it for a new turn, calls for a new roll."""
    if stance != fighter.stance:
        fighter.stance = stance
        fight.tell("l5r.fact.stance", fighter.id, stance=stance)
    fighter.evasion = None
    if stance == "full_defense":
        fight.then(RollEvasion((fighter.id,)))


@lru_cache(maxsize=CACHE_SIZE)
def evasion_pool(form: Form, boosts: tuple[str, ...] = ()) -> Pool:
    parts = [*form.skill_parts("defense", "reflexes"), *form.dazed_parts(), *form.footing_parts("reflexes")]
    return form.pool(parts, boosts, explode=10 if form.skill("defense") else 0)


class RollEvasion(Chance, frozen=True, tag="roll_evasion"):
    who: tuple[str, ...]

    def stands(self, fight: L5rFight) -> bool:
        return bool(self._evaders(fight))

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(
            RollRequest(fighter.id, "full_defense", evasion_pool(form_of(fight, fighter), fighter.boosts))
            for fighter in self._evaders(fight)
        )

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            record(fight, "l5r.fact.evasion", roll)
            fight.fighters[roll.request.who].evasion = roll.total

    def _evaders(self, fight: L5rFight) -> list[L5rFighter]:
        return [
            fighter
            for fighter in map(fight.fighters.__getitem__, self.who)
            if fighter.stance == "full_defense" and fighter.evasion is None and fighter.status == "fighting"
        ]
