"""Laying an effect, and ending one (R6)."""

from msgspec.structs import replace

from escarmouche.rulesets.common.effects import lay, lift
from escarmouche.rulesets.l5r.initiative import reorder, scores
from escarmouche.rulesets.l5r.model.state import Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.status.wounds import update_wound_level


def lay_effect(fight: L5rFight, target: L5rFighter, effect: Effect) -> None:
    """A condition that the target had for another reason will outlast the effect."""
    before = scores(fight)
    laid = {condition for other in target.effects for condition in other.conditions}
    own = tuple(one for one in effect.conditions if one in laid or one not in target.conditions)
    for condition in effect.conditions:
        if condition not in target.conditions:
            add_condition(fight, target, condition)
    target.failed_recoveries = tuple(one for one in target.failed_recoveries if one not in effect.conditions)
    lay(fight, target, replace(effect, conditions=own))
    update_wound_level(fight, target)
    reorder(fight, before)


def end_effects(fight: L5rFight, fighter: L5rFighter, ended: list[Effect]) -> None:
    lift(fight, fighter, ended)
    still_laid = {condition for effect in fighter.effects for condition in effect.conditions}
    for condition in sorted({condition for effect in ended for condition in effect.conditions} - still_laid):
        remove_condition(fight, fighter, condition)
    update_wound_level(fight, fighter)
