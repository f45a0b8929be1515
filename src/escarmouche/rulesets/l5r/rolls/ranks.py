"""Naming what has changed a Trait or a Ring."""

from functools import lru_cache

from msgspec.structs import replace

from escarmouche.abilities.queries import differences
from escarmouche.engine.modifiers import Modifier
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import RING_TRAITS
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.scopes import scope_of


def rank_and_changes(stats: Stats, trait: str) -> tuple[int, tuple[Modifier, ...]]:
    """The sheet's rank, and the lines whose `flat`s bring it to the one in force."""
    rank = stats.ranks[trait]
    if rank == stats.character.ranks[trait]:
        return rank, ()
    changes = _changes(stats, trait)
    return rank - sum(part.flat for part in changes), changes


@lru_cache(maxsize=CACHE_SIZE)
def _changes(stats: Stats, trait: str) -> tuple[Modifier, ...]:
    """A line counts only as far as it bites: no rank falls under 1, and a Ring follows its lower Trait."""
    usual, ring = stats.character.ranks, RING_TRAITS.get(trait, ())
    asked = [(trait, trait), *((one, one) for one in ring)] if ring else [(trait, trait), ("trait_alone", trait)]
    left, lines = stats.ranks[trait] - usual[trait], []
    for stat, of in asked:
        for part in differences(scope_of(Context(stats, stat, trait=of)), stat, usual[of]):
            if bites := max(min(part.flat, max(left, 0)), min(left, 0)):
                lines.append(replace(part, flat=bites))
                left -= bites
    return tuple(lines)
