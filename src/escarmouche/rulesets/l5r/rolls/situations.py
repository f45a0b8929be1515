"""What the rest of the fight says of one fighter, for the rules that ask."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from escarmouche.engine.answers import head_step
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter, Note
from escarmouche.rulesets.l5r.model.stats import Situation

Test = Callable[[L5rFight, L5rFighter], object]
_PAID_VOID = Note("paid_void")


def _attacks_made(fighter: L5rFighter) -> int:
    return sum(note.what == "attacked" for note in fighter.notes)


def _spent_void(fighter: L5rFighter) -> bool:
    return fighter.void_spent or fighter.void_count > 0 or _PAID_VOID in fighter.notes


def _last_action(fight: L5rFight, fighter: L5rFighter) -> str:
    return fight.last_action if fight.active == fighter.id else ""


MOMENTS: dict[str, Test] = {
    "acting": lambda fight, me: fight.active in (me.id, None),
    "has_acted": _last_action,
    "has_attacked": lambda fight, me: _attacks_made(me),
    "attacked_twice": lambda fight, me: _attacks_made(me) >= 2,
    "following_up": lambda fight, me: getattr(head_step(fight), "follows_up", False),
    "just_moved": lambda fight, me: _last_action(fight, me).startswith("move"),
    "just_ran": lambda fight, me: _last_action(fight, me) == "move simple",
    "overreached": lambda fight, me: fight.active == me.id and fight.overreached,
    "centered": lambda fight, me: me.centered,
    "first_to_act": lambda fight, me: fight.first_to_act == me.id,
    "spent_void": lambda fight, me: _spent_void(me),
    "saw_void": lambda fight, me: any(_spent_void(one) for one in fight.fighters.values() if one is not me),
    "facing_tainted": lambda fight, me: any(
        "tainted" in foe.sheet.all_tags and not foe.unseen for foe in fight.foes_of(me)
    ),
}
RELATIONS = (
    *("same", "ally", "foe", "slower", "faster", "fresh"),
    *("provoker", "attacker", "ward_attacker", "chosen"),
)
"""See `facing`."""
_COUNTS = frozenset(("round", "foe_count", "ally_count"))
NUMBERS = _COUNTS | {"wounds", "void_points", "moved"}
OF_A_PAIR = frozenset((*RELATIONS, "known_as"))
EVERYTHING = frozenset((*MOMENTS, *OF_A_PAIR, *NUMBERS))


_NOTHING: frozenset[str] = frozenset()


def situation_of(
    fight: L5rFight,
    fighter: L5rFighter,
    wanted: frozenset[str],
    seen_as: frozenset[str] = _NOTHING,
    sees: frozenset[str] = _NOTHING,
) -> Situation:
    moments, has_numbers = _asked(wanted)
    words = _NOTHING
    for word, test in moments:
        if test(fight, fighter):
            words = words | word if words else word
    if not has_numbers:
        return _in_words(words, 0, 0, 0, seen_as, sees)
    return Situation(
        words,
        fighter.wounds if "wounds" in wanted else 0,
        fighter.void_points if "void_points" in wanted else 0,
        round(fight.moved, 3) if "moved" in wanted and fight.active == fighter.id else 0,
        seen_as,
        sees,
        **(_counts(fight, fighter, wanted) if not _COUNTS.isdisjoint(wanted) else {}),
    )


_in_words = lru_cache(maxsize=1024)(Situation)


@lru_cache(maxsize=1024)
def _asked(wanted: frozenset[str]) -> tuple[list[tuple[frozenset[str], Test]], bool]:
    moments = [(frozenset((word,)), test) for word, test in MOMENTS.items() if word in wanted]
    return moments, not NUMBERS.isdisjoint(wanted)


def _counts(fight: L5rFight, fighter: L5rFighter, wanted: frozenset[str]) -> dict[str, Any]:
    """Those who are hidden do not count, or a number would give them away."""
    sides = [one.side for one in fight.fighting() if one is not fighter and not one.unseen]
    allies = sides.count(fighter.side)
    counts = {"round": fight.round, "foe_count": len(sides) - allies, "ally_count": allies}
    return {name: count for name, count in counts.items() if name in wanted}
