"""Raises, and the manoeuvres that they buy (D6, D7, M2 to M6)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from escarmouche.abilities.entries import ENTRY
from escarmouche.abilities.queries import additions, adjusted, differences
from escarmouche.engine.modifiers import Modifier, Tally
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.scopes import scope_of, stat

RAISE = 5
MOST_RAISES = 10
FEINT_RAISES = 2
KNOCKDOWN_RAISES = 2
DISARM_RAISES = 3
EXTRA_ATTACK_RAISES = 5
Raises = Annotated[int, Meta(ge=0, le=100)]

_CITES = {
    "increased_damage": "M2",
    "feint": "M3",
    "knockdown": "M4",
    "disarm": "M5",
    "throw_far": "M5",
    "extra_attack": "M6",
    "plain": "H2",
}
_USUAL_COSTS = {"feint": FEINT_RAISES, "disarm": DISARM_RAISES, "extra_attack": EXTRA_ATTACK_RAISES}
_FREE_RAISES = ("free_raises", "knockdown_free_raises")


def raise_part(key: str, rule: str, raises: int) -> Modifier:
    return Modifier(key, rule, RAISE * raises)


def manoeuvre_parts(context: Context) -> list[Modifier]:
    """An ability that changes what one costs has its own line, under that manoeuvre's rule."""
    parts = []
    for name, raises in asdict(context.manoeuvres).items():
        if not raises:
            continue
        changes: list[Modifier] = []
        if f"{name}_cost" in context.roller.rules.stats:
            changes = differences(scope_of(context), f"{name}_cost", _USUAL_COSTS.get(name, KNOCKDOWN_RAISES))
        key = "l5r.arg.raises" if name == "plain" else f"l5r.arg.{name}"
        parts.append(raise_part(key, _CITES[name], raises - sum(part.flat for part in changes)))
        parts += (replace(part, rule=_CITES[name], flat=RAISE * part.flat) for part in changes)
    return parts


@lru_cache(maxsize=CACHE_SIZE)
def manoeuvre_cost(attacker: Stats, weapon: Weapon, manoeuvre: str, target: Stats | None = None) -> int:
    """In raises. A Knockdown's depends on its `target`."""
    usual = knockdown_raises(target) if target and manoeuvre == "knockdown" else _USUAL_COSTS[manoeuvre]
    return max(
        int(adjusted(scope_of(Context(attacker, "attack", target, weapon=weapon)), f"{manoeuvre}_cost", usual)), 1
    )


def knockdown_raises(target: Stats) -> int:
    return KNOCKDOWN_RAISES * (2 if stat(target, "legs", target.character.legs) >= 4 else 1)


def skill_rank(context: Context) -> int:
    rank = context.roller.skill(context.skill)
    return int(adjusted(scope_of(context), "skill_rank", rank)) if "skill_rank" in context.roller.rules.stats else rank


def is_unskilled(context: Context) -> bool:
    """D6. A stat block's attack has no skill, and needs none."""
    return bool(context.skill) and skill_rank(context) <= 0


def free_raises(context: Context) -> int:
    given = context.free_raises or context.target or not context.roller.rules.stats.isdisjoint(_FREE_RAISES)
    if not given or is_unskilled(context):
        return 0
    return max(int(adjusted(scope_of(context), "free_raises", context.free_raises)), 0) + earmarked_raises(context)


def earmarked_raises(context: Context) -> int:
    """The free raises that are for a Knockdown alone, which pay for no more than it costs."""
    knockdown = context.manoeuvres.knockdown
    return min(int(adjusted(scope_of(context), "knockdown_free_raises", 0)), knockdown) if knockdown else 0


def free_raise_parts(context: Context) -> list[Modifier]:
    """Each entry that gives some has its own line."""
    left, parts = free_raises(context), []
    earmarked = ["knockdown_free_raises"] * bool(context.manoeuvres.knockdown)
    for part in additions(scope_of(context), "free_raises", *earmarked) if left else ():
        if part.rule == ENTRY and part.flat > 0:
            left -= (given := min(part.flat, left))
            parts.append(replace(part, flat=-RAISE * given))
    return [raise_part("l5r.part.free_raises", "D7", -left), *parts]


def raise_refusal(context: Context, plain: int = 0) -> Message | None:
    """`plain` raises come on top of the context's manoeuvres."""
    stats, declared = context.roller, plain + context.manoeuvres.raises
    if not declared:
        return None
    if is_unskilled(context) and declared > context.manoeuvres.extra_attack:
        return say("l5r.refusal.unskilled_raise")
    by_void = stats.setting.options.raise_cap == "void"
    cap = stats.ranks["void"] if by_void else MOST_RAISES
    if "raise_cap" in stats.rules.stats:
        cap = int(adjusted(scope_of(context), "raise_cap", cap))
    if declared > cap and (paid := declared - free_raises(context)) > cap:
        by_void &= cap == stats.ranks["void"]
        return say("l5r.refusal.void_raise_cap" if by_void else "l5r.refusal.raise_cap", raises=paid, cap=cap)
    return None


def feint_threshold(tn: Tally, margin: str) -> int:
    """`tn` is that of an attack with a Feint, in which the lines of the Armor TN cite F2."""
    if margin == "final_tn":
        return tn.total
    return sum(part.flat for part in tn.parts if part.rule in ("F2", _CITES["feint"]))


def feint_bonus(total: int, tn: Tally, margin: str, rank: int) -> int:
    return min(max((total - feint_threshold(tn, margin)) // 2, 0), 5 * rank)


@lru_cache(maxsize=CACHE_SIZE)
def declared_in(tn: Tally) -> int:
    """What an attack's declared raises add to its TN."""
    return sum(part.flat for part in tn.parts if part.rule in _CITES.values())
