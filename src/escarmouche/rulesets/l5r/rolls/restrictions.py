"""What the rules in force on a fighter forbid, and what they make an action cost."""

from functools import lru_cache

from escarmouche.abilities.queries import adjusted, permission, refusal_of, restriction
from escarmouche.abilities.rulebook import Element
from escarmouche.messages import Message
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import STANCES, Stance
from escarmouche.rulesets.l5r.model.state import COSTS, SIMPLE_ACTIONS_A_TURN, Cost, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance
from escarmouche.rulesets.l5r.rolls.scopes import scope_of


@lru_cache(maxsize=2 * CACHE_SIZE)
def rule_against(context: Context, action: str) -> Element | None:
    return restriction(scope_of(context), action)


@lru_cache(maxsize=CACHE_SIZE)
def forbidding(stats: Stats, action: str, cost: Cost | None = None) -> Element | None:
    return restriction(scope_of(Context(stats, action, cost=cost)), action)


@lru_cache(maxsize=CACHE_SIZE)
def allowing(stats: Stats, name: str, weapon: Weapon | None = None) -> Element | None:
    return permission(scope_of(Context(stats, name, weapon=weapon)), name)


@lru_cache(maxsize=CACHE_SIZE)
def rule_against_stance(stats: Stats, stance: Stance) -> Element | None:
    return restriction(scope_of(Context(stats, "stance", new_stance=stance)), "stance")


def is_helpless(stats: Stats) -> bool:
    """Whether it could not strike even for free, in any stance: it then guards nobody, and follows no attack up."""
    return (
        rule_against(Context(in_stance(stats, "attack"), "attack", offensive=True, cost="free"), "action") is not None
    )


@lru_cache(maxsize=CACHE_SIZE)
def cost_of(
    stats: Stats,
    action: str,
    usual: Cost,
    offensive: bool = False,
    weapon: Weapon | None = None,
    target: Stats | None = None,
) -> Cost:
    scope = scope_of(Context(stats, action, target, weapon=weapon, offensive=offensive, cost=usual))
    actions = adjusted(
        scope, "cost", adjusted(scope, "attack_cost", COSTS[usual]) if action == "attack" else COSTS[usual]
    )
    return next((cost for cost, most in COSTS.items() if actions <= most), "complex")


def refusal_by(element: Element | None, fighter: L5rFighter, stance: Stance | None = None) -> Message | None:
    return element and refusal_of(element, who=fighter.name, condition=next(iter(element.tags), ""), stance=stance)


@lru_cache(maxsize=CACHE_SIZE)
def attacks_a_turn(stats: Stats, weapon: Weapon) -> int:
    cost = cost_of(stats, "attack", weapon.action or stats.character.attack_action, True, weapon)
    second = Context(stats, "attack", weapon=weapon, offensive=True, cost=cost, turn=("offensive", "strained", "acted"))
    return 1 if cost == "complex" or rule_against(second, "action") else SIMPLE_ACTIONS_A_TURN


@lru_cache(maxsize=CACHE_SIZE)
def allowed_stances(stats: Stats) -> frozenset[Stance]:
    return frozenset(stance for stance in STANCES if not rule_against_stance(stats, stance))
