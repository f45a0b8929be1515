"""Characteristics, and every roll made with them. Steps, cards, odds and tactics all take theirs from here."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import restriction, total
from escarmouche.abilities.rulebook import Element
from escarmouche.dice.rolling import plain_dice
from escarmouche.engine.modifiers import Modifier, Pool, Tally, nonzero
from escarmouche.engine.names import fold
from escarmouche.rulesets.shido.abilities import Live, shared_stats, vitals_of
from escarmouche.rulesets.shido.sheet import ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE, Situation, Stats, scope_of, trait_in, trait_of

D20 = plain_dice(1, 20)
ROLL_KINDS = ("tiebreak", "attack", "defense", "check", "heal")
REACTION_TRAITS = {"dodge": "agility", "counter": "strength", "endure": "endurance", "technique": "mastery"}


class Context(Struct, frozen=True, cache_hash=True, gc=False):
    """One fighter's share of a roll: a combo's has two. An attacker has no `reaction`, and a check has its `trait`.

    The `other` party, and the words for the `attack` under way, are given only where an ability may read them.
    """

    roller: Stats
    technique: Technique | None = None
    reaction: str = ""
    prepared: int = 0
    roll: str = ""
    trait: str = ""
    other: Stats | None = None
    attack: tuple[str, ...] = ()

    @property
    def situation(self) -> Situation:
        roll = self.roll or ("defense" if self.reaction else "attack")
        usual = "mastery" if self.technique else "strength"
        attack = self.attack or ("technique" if self.technique else "physical",) * (roll == "attack")
        technique = word_for(self.technique)
        return Situation(
            roll, self.reaction, technique, attack, self.trait or REACTION_TRAITS.get(self.reaction, usual)
        )

    @property
    def scope(self) -> Scope:
        return scope_of(self.roller, self.situation, self.other)


@lru_cache(maxsize=CACHE_SIZE)
def rule_barring(context: Context, action: str) -> Element | None:
    return restriction(context.scope, action)


def word_for(technique: Technique | None) -> str:
    """As formulas call it."""
    return fold(technique.name or "technique") if technique else ""


def trait(fight: ShidoFight, fighter: ShidoFighter, name: str, reaction: str = "") -> Tally:
    live = fight.gifted and vitals_of(fight, fighter)
    return _trait(fighter.sheet, fighter.worn, fighter.effects, live, name, reaction)


@lru_cache(maxsize=CACHE_SIZE)
def _trait(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], live: Live, name: str, reaction: str
) -> Tally:
    return trait_of(shared_stats(sheet, worn, effects, live), name, reaction)


@lru_cache(maxsize=CACHE_SIZE)
def pool_of(shares: tuple[Context, ...], combo_bonus: int = 0, gm_bonus: int = 0) -> Pool:
    """C1, C3, B3, E4 and M1. What the target does to a combo's roll counts once."""
    parts: list[Modifier] = []
    for place, share in enumerate(shares):
        situation = share.situation
        own = list(trait_in(share.roller, situation.trait, situation, share.other).parts)
        if technique := share.technique:
            own.append(Modifier("shido.reaction.technique", "C1", technique.bonus, name=technique.name))
        own.append(Modifier("shido.part.prepared", "M1", share.prepared))
        lines = total(share.scope, "roll", total(share.scope, situation.roll, own).parts).parts
        parts += [line for line in lines if not (place and line.theirs and line in parts)]
    parts += [Modifier("shido.part.combo", "B3", combo_bonus), Modifier("common.part.gm_bonus", "A2", gm_bonus)]
    return d20_plus(parts)


def d20_plus(parts: Iterable[Modifier]) -> Pool:
    shown = nonzero(parts)
    return Pool(D20, sum(part.flat for part in shown), shown)
