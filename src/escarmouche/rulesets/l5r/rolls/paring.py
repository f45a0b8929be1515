"""Two fighters' stats, less all that one side of a blow does not depend on, so that like blows share their numbers.

A rule counts unless it is known not to, so a new stat or term can only make less be shared.
"""

from collections.abc import Set
from functools import lru_cache

from escarmouche.rulesets.l5r.data import LEVEL_RULES
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter
from escarmouche.rulesets.l5r.model.state import Effect
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Situation, Stats
from escarmouche.rulesets.l5r.rolls.abilities import rules_of_effect, varied
from escarmouche.rulesets.l5r.rolls.reading import Reading, Side, reading
from escarmouche.rulesets.l5r.rolls.situations import NUMBERS, OF_A_PAIR

_AT_A_GLANCE = frozenset(("self", "known_as", "condition", "stance", "tag"))
_OF_A_PAIR = OF_A_PAIR | {"value"}
_NOBODY = L5rCharacter()
_UNHURT = {"level": "healthy", "level_penalty": 0}


def pared(own: Stats, other: Stats | None, side: Side) -> tuple[Stats, Stats | None]:
    """`own` are the stats of the one whose `side` it is."""
    if other is None:
        return _pared_own(own, side), None
    if other.rules.changes_other and reading(other.rules, side).reach:
        return own, other
    read = reading(own.rules, side)
    is_blind = not read.of_other and _OF_A_PAIR.isdisjoint(read.reads)
    return _pared_own(own, side), None if is_blind else _glimpse(other, read)


def in_a_blow(attacker: Stats, target: Stats) -> tuple[Stats, Stats]:
    """Stats that give both sides of the blow the same numbers as these."""
    own, theirs = for_side(attacker, "deals"), for_side(target, "meets")
    return (own, theirs) if own and theirs else (attacker, target)


@lru_cache(maxsize=2 * CACHE_SIZE)
def for_side(stats: Stats, side: Side) -> Stats | None:
    """Without the effects and the wounds that have no part in it. None if it looks too closely at the other's."""
    rules = stats.rules
    if not rules.reads_of_other <= _AT_A_GLANCE:
        return None
    effects = tuple(one for one in stats.effects if "effect" in rules.reads or _has_a_part(one, side))
    wounds = {} if side == "deals" or _shows_wounds(stats, rules.reads) else _UNHURT
    return varied(stats, effects=effects, **wounds)


@lru_cache(maxsize=CACHE_SIZE)
def _has_a_part(effect: Effect, side: Side) -> bool:
    rules = rules_of_effect(effect)
    return _bears(effect, side) or bool(rules.events) or reading(rules, "meets" if side == "deals" else "deals").reach


def _shows_wounds(stats: Stats, reads: Set[str]) -> bool:
    return stats.level in (*LEVEL_RULES, "out", "dead") or not reads.isdisjoint(("level", "wound_penalty"))


@lru_cache(maxsize=2 * CACHE_SIZE)
def _pared_own(stats: Stats, side: Side) -> Stats:
    reads = reading(stats.rules, side).reads
    effects = tuple(one for one in stats.effects if "effect" in reads or _bears(one, side))
    wounds = {} if side == "deals" or _shows_wounds(stats, reads) else _UNHURT
    return varied(stats, effects=effects, situation=_as_read(stats.situation, reads), **wounds)


def _bears(effect: Effect, side: Side) -> bool:
    return bool(effect.cause and effect.cause.grants) or reading(rules_of_effect(effect), side).bear


@lru_cache(maxsize=2 * CACHE_SIZE)
def _glimpse(other: Stats, read: Reading) -> Stats:
    """A stand-in that gives the same answers to these rules."""
    terms = read.of_other
    if not terms <= _AT_A_GLANCE:
        return other
    return varied(
        other,
        character=other.character if "tag" in terms else _NOBODY,
        stance=other.stance if "stance" in terms else "attack",
        conditions=other.conditions if "condition" in terms else (),
        situation=_as_read(other.situation, read.reads),
        effects=(),
        ticks=(),
        held=None,
        off_hand=None,
        **_UNHURT,
    )


def _as_read(situation: Situation, reads: frozenset[str]) -> Situation:
    if "value" in reads:  # It stands for words that the sheet chooses.
        return situation
    numbers = {name: getattr(situation, name) for name in NUMBERS & reads}
    return Situation(situation.words & reads, seen_as=situation.seen_as & reads, sees=situation.sees & reads, **numbers)
