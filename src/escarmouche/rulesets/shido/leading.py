"""What a fighter's turn opens on: a cure, or one of its attacks."""

from collections.abc import Sequence

from escarmouche.rulesets.shido.abilities import stats_of
from escarmouche.rulesets.shido.rolls import Context, pool_of
from escarmouche.rulesets.shido.sheet import HELPS, Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import UNNAMED, can_be_helped, unless_affordable

OBVIOUS_LEAD = 3
"""The lead, on the die, that even a novice notices."""
_NEEDS_CURE = 0.5
"""The share of its health under which an ally comes before any attack."""


def leading_cure(fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Technique | None:
    """The first that it can pay for, and that reaches someone of its side who is badly hurt. A combo comes first."""
    if fight.slots and fight.slots[0].partner:
        return None
    hurt = [one for one in known if one.side == fighter.side and one.health < _NEEDS_CURE * one.sheet.full_health]
    for technique in fighter.sheet.techniques:
        if technique.heal and not technique.uses and not unless_affordable(fight, fighter, technique.name):
            reached = (one for one in hurt if technique.targets != "self" or one is fighter)
            if any(can_be_helped(one, technique) for one in reached):
                return technique
    return None


def leading_technique(fight: ShidoFight, fighter: ShidoFighter, *, several: bool) -> Technique | None:
    """The one that clearly beats its physical attack, if it can pay for it. With `several`, it may strike many.

    Only its own numbers count, so this tells nothing of a foe. One tap must not spend a technique that has few uses.
    """
    own = stats_of(fight, fighter)

    def bonus(technique: Technique | None) -> int:
        return pool_of((Context(own, technique),)).flat

    blows = [
        one
        for one in (*fighter.sheet.techniques, UNNAMED)
        if one.damage and one.targets not in HELPS and not one.uses and (several or one.most_targets == 1)
        if not unless_affordable(fight, fighter, one.name or True)
    ]
    best = max(blows, key=bonus, default=None)
    return best if best and bonus(best) >= bonus(None) + OBVIOUS_LEAD else None
