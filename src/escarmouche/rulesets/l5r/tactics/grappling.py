"""What both tactics and the advice make of a grapple. They start none: it lays the attacker as open as its target."""

from collections.abc import Iterator

from escarmouche.engine.commands import Command
from escarmouche.rulesets.l5r.combat.grapple import Grapple, Way
from escarmouche.rulesets.l5r.model.equipment import UNARMED
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.tactics.profiles import potency, profile_of
from escarmouche.rulesets.l5r.turn.commands import TakeStance

_WORTH_LETTING_GO = 1.5


def ranked_ways(fight: L5rFight, me: L5rFighter) -> tuple[Way, ...]:
    """For the one in control, best first.

    It keeps hold if that lays the other open to more blades than itself, or if it is about as good bare-handed.
    """
    assert me.grappling
    other = fight.fighters[me.grappling.other]
    if other.side == me.side:
        return ("break",)
    free = [one for one in fight.fighting() if not one.grappling and one.level != "down" and not one.sheet.hidden]
    lead = sum(1 if one.side == me.side else -1 for one in free)
    mine = profile_of(fight, me).in_attack
    armed = potency(mine.stats, mine.weapon) > _WORTH_LETTING_GO * potency(mine.stats, UNARMED)
    return ("hit", "throw", "break") if lead > 0 or (lead == 0 and not armed) else ("throw", "hit", "break")


def grapple_wishes(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    """No stance helps its Armor TN or its damage now, and all but Attaque would hamper it."""
    if me.stance != "attack":
        yield TakeStance(who=me.id, stance="attack")
        if me.stance != "defense":
            yield TakeStance(who=me.id, stance="defense")
    if me.grappling and me.grappling.control:
        yield from (
            Grapple(who=me.id, way=way) for way in ranked_ways(fight, me) if way != "break" or fight.simple_left > 1
        )
