"""Opposed rolls (D8)."""

from msgspec.structs import replace

from escarmouche.engine.facts import RollRequest
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.contexts import contest_context
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.numbers import roll_request


def opposed_request(
    fight: L5rFight,
    fighter: L5rFighter,
    other: L5rFighter,
    trait: str = "strength",
    skill: str = "",
    against: str = "",
    ticks: tuple[str, ...] = (),
    their_trait: str = "",
) -> RollRequest:
    """One side of an opposed roll."""
    own = ticking(fight, fighter, stats_of(fight, fighter), ticks)
    theirs = facing(fight, fighter, own, other)
    context = contest_context(own, theirs if own.minds(theirs) else None, trait, skill, against)
    request = roll_request(fighter, replace(context, their_trait=their_trait) if their_trait else context)
    # Naming the other keeps the name of its ability from those who may not know it.
    return replace(request, target=other.id) if any(part.theirs for part in request.pool.parts) else request
