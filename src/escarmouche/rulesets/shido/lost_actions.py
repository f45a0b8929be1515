"""The actions that a bound or a thrown fighter loses (E8, M5). They stay in the order until their moment comes."""

from collections.abc import Iterator

from escarmouche.rulesets.shido.abilities import rule_against, stats_of
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter, Slot
from escarmouche.rulesets.shido.turn_order import still_held

MOST_IDLE_ROUNDS = 50
"""When nobody has been able to act for so long, an action is offered all the same, or the fight would run away."""


def is_thrown(fight: ShidoFight, fighter: ShidoFighter) -> bool:
    return 0 < fighter.thrown >= fight.round - 1


def is_bound(fight: ShidoFight, fighter: ShidoFighter) -> bool:
    if not (fighter.effects or fight.gifted) or not rule_against(stats_of(fight, fighter), "action"):
        return False
    return any(fight.round - one.last_action <= MOST_IDLE_ROUNDS for one in fight.fighters.values())


def _without(slot: Slot, lost: list[str]) -> Slot | None:
    """As in B4, the partner of one who loses a combo's action has a plain one."""
    if not lost:
        return slot
    left = [who for who in (slot.who, slot.partner) if who and who not in lost]
    return Slot(left[0]) if left else None


def skip_lost_actions(fight: ShidoFight) -> None:
    """Until the order starts with one that will be played."""
    while fight.slots:
        slot, lost = still_held(fight, fight.slots[0]), []
        for who in () if slot is None else (slot.who, slot.partner) if slot.partner else (slot.who,):
            fighter = fight.fighters[who]
            thrown = is_thrown(fight, fighter)
            fighter.thrown = 0
            if thrown and not fight.round_begun:
                fight.stumbled += (fighter.id,)
            if thrown or is_bound(fight, fighter):
                lost.append(fighter.id)
                fight.tell("shido.fact.loses_action", fighter.id)
        left = slot and _without(slot, lost)
        fight.slots = (left, *fight.slots[1:]) if left else fight.slots[1:]
        if left:
            return


def to_be_played(fight: ShidoFight) -> Iterator[Slot]:
    """What is left of the order, as things stand."""
    thrown = {one.id for one in fight.fighters.values() if is_thrown(fight, one)}
    bound = {one.id for one in fight.fighters.values() if is_bound(fight, one)}
    for slot in filter(None, (still_held(fight, slot) for slot in fight.slots)):
        lost = [who for who in (slot.who, slot.partner) if who and (who in thrown or who in bound)]
        thrown -= {*lost}
        if left := _without(slot, lost):
            yield left
