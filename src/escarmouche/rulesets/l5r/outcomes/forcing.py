"""Outcomes that move a fighter, or its weapon, against its will."""

from math import dist

from escarmouche.engine.schema import MAX_METRES
from escarmouche.rulesets.l5r.actions.movement import step_towards
from escarmouche.rulesets.l5r.combat.holding import let_go
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter


def push(fight: L5rFight, source: str, fighter: L5rFighter, metres: int) -> None:
    """Straight away from the source, or towards it if negative. Without a map it is only told. A grapple holds."""
    if not metres or fighter.id == source or fighter.grappling:
        return
    start, origin, moved = fighter.at, fight.fighters[source].at, float(abs(metres))
    if start and origin:
        if metres < 0:
            fighter.at = step_towards(start, origin, -metres)
        else:
            gap = dist(start, origin)
            heading = ((start[0] - origin[0]) / gap, (start[1] - origin[1]) / gap) if gap else (1, 0)
            x, y = (
                min(max(one + way * metres, -MAX_METRES), MAX_METRES) for one, way in zip(start, heading, strict=True)
            )
            fighter.at = round(x, 2), round(y, 2)
        moved = round(dist(start, fighter.at), 1)
    if moved:
        fight.tell("l5r.fact.pushed" if metres > 0 else "l5r.fact.pulled", fighter.id, metres=moved)


def disarm(fight: L5rFight, fighter: L5rFighter) -> None:
    if weapon := fighter.held:
        let_go(fight, fighter, weapon)
        fight.tell("l5r.fact.disarmed", fighter.id, weapon=weapon.name)
