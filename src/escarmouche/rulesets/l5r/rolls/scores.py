"""A fighter's Initiative in this round."""

from functools import lru_cache

from escarmouche.abilities.queries import additions
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import may_have, stats_of
from escarmouche.rulesets.l5r.rolls.scopes import scope_of


def initiative(fight: L5rFight, fighter: L5rFighter) -> Tally:
    moved = may_have(fighter, "initiative_score")
    return _initiative(_score_changes(stats_of(fight, fighter)) if moved else (), fighter.score or 0, fighter.centered)


def score_of(fight: L5rFight, fighter: L5rFighter) -> int:
    if fighter.centered or may_have(fighter, "initiative_score"):
        return initiative(fight, fighter).total
    return fighter.score or 0


@lru_cache(maxsize=CACHE_SIZE)
def _score_changes(stats: Stats) -> tuple[Modifier, ...]:
    return tuple(additions(scope_of(Context(stats, "initiative_score")), "initiative_score"))


@lru_cache(maxsize=CACHE_SIZE)
def _initiative(changes: tuple[Modifier, ...], score: int, centered: bool) -> Tally:
    center = Modifier("l5r.stance.center", "S5", 10 if centered else 0)
    return tally([Modifier("l5r.part.score", "R1", score, rank=score), center, *changes])
