"""Raises, and the manoeuvres that they buy (D6, D7, M2 to M6)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from escarmouche.abilities.queries import adjusted
from escarmouche.engine.modifiers import Modifier, Tally
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.context import Context, Manoeuvres
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.vocabulary import scope_of

RAISE = 5
MOST_RAISES = 10
FEINT_RAISES = 2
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
}


def raise_part(key: str, rule: str, raises: int) -> Modifier:
    return Modifier(key, rule, RAISE * raises)


def manoeuvre_parts(manoeuvres: Manoeuvres) -> list[Modifier]:
    return [raise_part(f"l5r.arg.{name}", _CITES[name], raises) for name, raises in asdict(manoeuvres).items()]


@lru_cache(maxsize=CACHE_SIZE)
def knockdown_raises(target: Stats) -> int:
    return 4 if adjusted(scope_of(Context(target, "legs")), "legs", target.character.legs) >= 4 else 2


def is_unskilled(context: Context) -> bool:
    """D6. A stat block's attack has no skill, and needs none."""
    return bool(context.skill) and not context.roller.skill(context.skill)


def free_raises(context: Context) -> int:
    """Those that are for a Knockdown alone pay for no more than it costs."""
    if is_unskilled(context):
        return 0
    general, earmarked = (
        int(adjusted(scope_of(context), stat, 0)) for stat in ("free_raises", "knockdown_free_raises")
    )
    return max(general, 0) + min(earmarked, context.manoeuvres.knockdown)


def raise_refusal(context: Context, plain: int = 0) -> Message | None:
    """`plain` raises come on top of the context's manoeuvres."""
    stats, declared = context.roller, plain + context.manoeuvres.raises
    if not declared:
        return None
    if is_unskilled(context) and declared > context.manoeuvres.extra_attack:
        return say("l5r.refusal.unskilled_raise")
    by_void = stats.setting.options.raise_cap == "void"
    cap = stats.character.ranks["void"] if by_void else MOST_RAISES
    if declared > cap and (paid := declared - free_raises(context)) > cap:
        return say("l5r.refusal.void_raise_cap" if by_void else "l5r.refusal.raise_cap", raises=paid, cap=cap)
    return None


def feint_threshold(tn: Tally, margin: str) -> int:
    """`tn` is an attack's, whose first part is the Armor TN."""
    return tn.total if margin == "final_tn" else tn.parts[0].flat + RAISE * FEINT_RAISES


def feint_bonus(total: int, tn: Tally, margin: str, rank: int) -> int:
    return min(max((total - feint_threshold(tn, margin)) // 2, 0), 5 * rank)
