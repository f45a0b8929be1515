"""Being afraid: the effect that a failed roll against Fear lays, and its end (C4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.abilities.language import Rule
from escarmouche.rulesets.l5r.model.state import Cause, Effect, L5rFight, L5rFighter

FEAR = "fear"
_RANK, _CALLED = "fear_rank", "called"


def fear_of(effect: Effect) -> int:
    """0 for any other effect, even one of that name."""
    rank = dict(effect.cause.values).get(_RANK) if effect.cause else None
    return rank if isinstance(rank, int) else 0


def is_called_for(effect: Effect) -> bool:
    """Whether it comes from the GM's check, and so from no foe."""
    return effect.cause is not None and _CALLED in effect.cause.tags


def worst_fear(fighter: L5rFighter) -> Effect | None:
    return next((effect for effect in fighter.effects if effect.rules and fear_of(effect)), None)


def frighten(fight: L5rFight, fighter: L5rFighter, rank: int, *, called: bool) -> None:
    cause = Cause(who=fighter.id, ability=FEAR, name=FEAR, values=((_RANK, rank),), tags=(_CALLED,) * called)
    others = [effect for effect in fighter.effects if effect.cause != cause]
    _bear(fight, fighter, [*others, Effect(name=FEAR, cause=cause)])


def calm(fight: L5rFight) -> None:
    """End each fear that no foe is left to inspire."""
    for fighter in fight.fighters.values():
        if fighter.effects:
            highest = max((foe.sheet.fear for foe in fight.foes_of(fighter)), default=0)
            kept = [effect for effect in fighter.effects if fear_of(effect) <= highest or is_called_for(effect)]
            if len(kept) < len(fighter.effects):
                _bear(fight, fighter, kept)


def _bear(fight: L5rFight, fighter: L5rFighter, effects: Sequence[Effect]) -> None:
    """Only the worst fear has a rule. The lesser ones are kept, since they may outlast it."""
    before = max(map(fear_of, fighter.effects), default=0)
    worst = max(effects, key=lambda effect: (fear_of(effect), is_called_for(effect)), default=None)
    rank = fear_of(worst) if worst else 0
    penalty = (Rule(to="roll", add=f"-{rank}k0"),)
    fighter.effects = tuple(
        replace(effect, rules=penalty if effect is worst else ()) if fear_of(effect) else effect for effect in effects
    )
    if rank != before:
        fight.tell("l5r.fact.afraid" if rank else "l5r.fact.calms_down", fighter.id, dice=f"{rank}k0")
