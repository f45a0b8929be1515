"""Techniques, and what they cost (C1, F2, E5)."""

from functools import lru_cache

from escarmouche.abilities.queries import adjusted, refusal_of
from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.abilities import rule_against, stats_of
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.rolls import word_for
from escarmouche.rulesets.shido.sheet import Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE, Situation, Stats, scope_of

UNNAMED = Technique(name="")


def technique_named(fighter: ShidoFighter, name: str | bool) -> Technique | None:
    if name is True:
        return UNNAMED
    if not name:
        return None
    known = fighter.sheet.techniques_by_name
    return known.get(name) or known.get(fold(name))


def cost_of(fight: ShidoFight, fighter: ShidoFighter, technique: Technique) -> int:
    if fight.gifted:
        return cost_with(stats_of(fight, fighter), fight.setting.options, technique)
    return fight.setting.options.technique_cost if technique.cost is None else technique.cost


@lru_cache(maxsize=CACHE_SIZE)
def cost_with(stats: Stats, options: Options, technique: Technique) -> int:
    usual = options.technique_cost if technique.cost is None else technique.cost
    return max(int(adjusted(scope_of(stats, Situation(technique=word_for(technique))), "cost", usual)), 0)


def uses_left(used: tuple[str, ...], technique: Technique) -> int | None:
    """None for one with no limit."""
    return None if technique.uses is None else max(technique.uses - used.count(fold(technique.name)), 0)


def unknown_technique(fighter: ShidoFighter, name: str | bool) -> Message:
    known = [technique.name for technique in fighter.sheet.techniques] or say("common.none")
    return say("shido.refusal.unknown_technique", who=fighter.name, name=name, techniques=known)


def can_be_helped(fighter: ShidoFighter, technique: Technique) -> bool:
    return fighter.status == "fighting" or (fighter.status == "out" and technique.heal is not None)


def unless_affordable(fight: ShidoFight, fighter: ShidoFighter, name: str | bool) -> Message | None:
    if (technique := technique_named(fighter, name)) is None:
        return None
    if technique.uses and not uses_left(fighter.used, technique):
        return say("shido.refusal.used_up", who=fighter.name, name=technique.name, uses=technique.uses)
    if fight.gifted and (rule := rule_against(stats_of(fight, fighter), "technique")):
        return refusal_of(rule, who=fighter.name)
    cost, left = cost_of(fight, fighter, technique), fighter.reserve
    return say("shido.refusal.reserve_short", who=fighter.name, cost=cost, left=left) if cost > left else None


def unless_few_enough(technique: Technique | None, targets: int) -> Message | None:
    most = technique.most_targets if technique else 1
    return say("shido.refusal.too_many_targets", most=most, given=targets) if targets > most else None


def pay(fight: ShidoFight, fighter: ShidoFighter, name: str | bool, *, parrying: bool = False) -> Technique | None:
    if technique := technique_named(fighter, name):
        cost, left = cost_of(fight, fighter, technique), fighter.reserve
        fighter.spent += cost if cost < left else left
        if technique.uses and uses_left(fighter.used, technique):
            fighter.used = tuple(sorted((*fighter.used, fold(technique.name))))
        if not fight.silent:
            _tell_use(fight, fighter, technique, cost, parrying=parrying)
        elif technique.name not in (tried := fight.tried or ()) and (not parrying or technique.is_a_plain_blow):
            fight.tried = (*tried, technique.name)
    return technique


def _tell_use(fight: ShidoFight, fighter: ShidoFighter, technique: Technique, cost: int, *, parrying: bool) -> None:
    key = "unnamed_technique" if not technique.name else "technique" if technique.cost is not None else "uncosted"
    fight.tell(f"shido.fact.{key}", fighter.id, name=technique.name, cost=cost, left=fighter.reserve)
    if technique.uses:
        fight.tell("shido.fact.uses_left", fighter.id, name=technique.name, left=uses_left(fighter.used, technique))
    if technique.text and not parrying:  # The GM may have something to make of it.
        fight.tell("shido.fact.technique_text", fighter.id, name=technique.name, text=technique.text)
