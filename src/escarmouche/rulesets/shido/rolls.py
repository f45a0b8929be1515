"""Characteristics, and every roll made with them. Steps, cards, odds and tactics all take theirs from here."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from msgspec import Struct

from escarmouche.abilities.queries import total
from escarmouche.dice.rolling import plain_dice
from escarmouche.engine.modifiers import Modifier, Pool, Tally, nonzero
from escarmouche.rulesets.shido.abilities import CACHE_SIZE, Stats, scope_of, shared_stats
from escarmouche.rulesets.shido.sheet import ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFighter

D20 = plain_dice(1, 20)
ROLL_KINDS = ("tiebreak", "attack", "defense", "check", "heal")
REACTION_TRAITS = {"dodge": "agility", "counter": "strength", "endure": "endurance", "technique": "mastery"}


class Context(Struct, frozen=True, cache_hash=True):
    """One fighter's share of an attack or of a defence: a combo's roll has two. An attacker has no `reaction`."""

    roller: Stats
    technique: Technique | None = None
    reaction: str = ""
    prepared: int = 0


def trait(fighter: ShidoFighter, name: str, reaction: str = "") -> Tally:
    return _trait(fighter.sheet, fighter.worn, fighter.effects, name, reaction)


@lru_cache(maxsize=CACHE_SIZE)
def _trait(sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], name: str, reaction: str) -> Tally:
    return trait_of(shared_stats(sheet, worn, effects), name, reaction)


@lru_cache(maxsize=CACHE_SIZE)
def trait_of(stats: Stats, name: str, reaction: str = "") -> Tally:
    rank = stats.character.traits.get(name, 0)
    return total(scope_of(stats, reaction), name, [Modifier(f"shido.trait.{name}", "F1", rank, rank=rank)])


@lru_cache(maxsize=CACHE_SIZE)
def pool_of(shares: tuple[Context, ...], combo_bonus: int = 0, gm_bonus: int = 0) -> Pool:
    """C1, C3, B3, E4 and M1."""
    parts: list[Modifier] = []
    for stats, technique, reaction, prepared in map(msgspec.structs.astuple, shares):
        name = REACTION_TRAITS[reaction] if reaction else "mastery" if technique else "strength"
        parts += trait_of(stats, name, reaction).parts
        if technique:
            parts.append(Modifier("shido.reaction.technique", "C1", technique.bonus, name=technique.name))
        parts.append(Modifier("shido.part.prepared", "M1", prepared))
    parts += [Modifier("shido.part.combo", "B3", combo_bonus), Modifier("common.part.gm_bonus", "A2", gm_bonus)]
    return d20_plus(parts)


def d20_plus(parts: Iterable[Modifier]) -> Pool:
    shown = nonzero(parts)
    return Pool(D20, sum(part.flat for part in shown), shown)
