"""Spell slots (P3)."""

from collections.abc import Mapping

from escarmouche.rulesets.l5r.model.powers import RINGS
from escarmouche.rulesets.l5r.model.sheet import SPARE
from escarmouche.rulesets.l5r.model.state import L5rFighter

ANY_RING = "any"


def slots_left(caster: L5rFighter, slot: str) -> int:
    """`slot` is a Ring, or ANY_RING."""
    return max(caster.sheet.ranks["void" if slot == ANY_RING else slot] - caster.slots_spent.count(slot), 0)


def has_slot(caster: L5rFighter, ring: str) -> bool:
    return bool(slots_left(caster, ring) or slots_left(caster, ANY_RING))


def spend_slot(caster: L5rFighter, ring: str) -> str:
    slot = ring if slots_left(caster, ring) else ANY_RING
    caster.slots_spent += (slot,)
    return slot


def all_slots(caster: L5rFighter) -> dict[str, int]:
    """Those left, as a sheet gives them."""
    return {**{ring: slots_left(caster, ring) for ring in RINGS}, SPARE: slots_left(caster, ANY_RING)}


def set_slots(caster: L5rFighter, left: Mapping[str, int]) -> None:
    """Those that are not given are full."""
    ranks = caster.sheet.ranks
    spent = {
        ANY_RING if slot == SPARE else slot: ranks.get(slot, ranks["void"]) - count for slot, count in left.items()
    }
    caster.slots_spent = tuple(slot for slot, count in spent.items() for _ in range(count))
