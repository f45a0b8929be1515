"""What conditions allow of stances (S6), and the Esquive roll (S4)."""

from collections.abc import Sequence

from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance, may_have, stats_of
from escarmouche.rulesets.l5r.rolls.boosts import record
from escarmouche.rulesets.l5r.rolls.contexts import evasion_context
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, refusal_by, rule_against_stance


def unless_may_take(fight: L5rFight, fighter: L5rFighter, stance: Stance) -> Message | None:
    return refusal_by(rule_against_stance(stats_of(fight, fighter), stance), fighter, stance)


def acting_stats(fight: L5rFight, fighter: L5rFighter) -> Stats:
    """Its stats in the stance that it will act in: one that is forbidden gives way as the turn begins."""
    stats = stats_of(fight, fighter)
    if fight.active == fighter.id or not rule_against_stance(stats, stats.stance):
        return stats
    return in_stance(stats, "defense" if rule_against_stance(stats, "attack") else "attack")


def take_stance(fight: L5rFight, fighter: L5rFighter, stance: Stance) -> None:
    """Taking Esquive, or keeping it for a new turn, calls for a new roll."""
    if stance != fighter.stance:
        fighter.stance = stance
        fight.tell("l5r.fact.stance", fighter.id, stance=stance)
    fighter.evasion = None
    center_now(fight, fighter)
    if stance == "full_defense":
        fight.then(RollEvasion((fighter.id,)))


def centers_at_once(fight: L5rFight, fighter: L5rFighter) -> bool:
    return may_have(fighter, "center_at_once") and allowing(stats_of(fight, fighter), "center_at_once") is not None


def center_now(fight: L5rFight, fighter: L5rFighter) -> None:
    """For one who has S5's bonuses while it is in Centre, and not in the round after."""
    if centers_at_once(fight, fighter) and fighter.centered != (fighter.stance == "center"):
        fighter.centered = fighter.center_ready = fighter.stance == "center"
        if fighter.centered:
            fight.tell("l5r.fact.centered", fighter.id)


class RollEvasion(Chance, frozen=True, tag="roll_evasion"):
    who: tuple[str, ...]

    def stands(self, fight: L5rFight) -> bool:
        return bool(self._evaders(fight))

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(
            roll_request(fighter, evasion_context(stats_of(fight, fighter))) for fighter in self._evaders(fight)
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
