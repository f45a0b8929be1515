"""All that a fighter's numbers depend on, and what is going on when they are read."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import total
from escarmouche.abilities.rulebook import Rulebook
from escarmouche.engine.modifiers import Modifier, Tally
from escarmouche.rulesets.shido.sheet import ShidoCharacter

CACHE_SIZE = 8192


class Vitals(NamedTuple):
    """What changes from blow to blow. Only a GM's own abilities read it."""

    id: str = ""
    name: str = ""
    side: str = ""
    health: int = 0
    reserve: int = 0
    round: int = 0
    effects: tuple[str, ...] = ()


NO_VITALS = Vitals()


@dataclass(frozen=True, eq=False)
class Stats:
    """Equal stats are the same object, so whatever is worked out from them can be cached on their identity."""

    character: ShidoCharacter
    rules: Rulebook
    worn: tuple[int, ...] = ()
    vitals: Vitals = NO_VITALS
    ticks: tuple[str, ...] = ()


class Situation(NamedTuple):
    """`attack` has the words for the blow under way. It is `bare` while a characteristic is being worked out."""

    roll: str = ""
    reaction: str = ""
    technique: str = ""
    attack: tuple[str, ...] = ()
    trait: str = ""
    other: str = ""
    bare: bool = False


def scope_of(stats: Stats, situation: Situation, other: Stats | None = None) -> Scope:
    relation = "" if other is None else "ally" if other.vitals.side == stats.vitals.side else "foe"
    return Scope(stats, other, _towards(situation, relation))


@lru_cache(maxsize=CACHE_SIZE)
def _towards(situation: Situation, relation: str) -> Situation:
    return situation._replace(other=relation)


@lru_cache(maxsize=CACHE_SIZE)
def trait_in(stats: Stats, name: str, situation: Situation, other: Stats | None = None) -> Tally:
    rank = stats.character.traits.get(name, 0)
    scope = scope_of(stats, situation._replace(bare=True), other)
    return total(scope, name, [Modifier(f"shido.trait.{name}", "F1", rank, rank=rank)])


@lru_cache(maxsize=CACHE_SIZE)
def trait_of(stats: Stats, name: str, reaction: str = "") -> Tally:
    return trait_in(stats, name, Situation(reaction=reaction))
