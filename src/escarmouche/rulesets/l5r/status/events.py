"""Telling a fighter's abilities what has just happened to it."""

from escarmouche.engine.events import Event, EventName
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, stats_of


def announce(
    fight: L5rFight, name: EventName, fighter: L5rFighter, other: str | None = None, amount: int = 0, chain: int = 0
) -> None:
    if has_own_rules(fighter) and name in stats_of(fight, fighter).rules.events:
        fight.then(Event(name, fighter.id, other, amount, chain))
