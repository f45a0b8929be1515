"""Two fighters' stats, less all that one side of a blow does not depend on, so that like blows share their numbers.

A rule counts unless it is known not to, so a new stat or term can only make less be shared.
"""

from collections.abc import Set
from functools import lru_cache
from typing import Literal, NamedTuple

from escarmouche.abilities.condensing import terms_of
from escarmouche.abilities.formulas import Is, Name
from escarmouche.abilities.rulebook import Element, Purpose, Rulebook
from escarmouche.rulesets.l5r.data import LEVEL_RULES
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter
from escarmouche.rulesets.l5r.model.state import Effect
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Situation, Stats
from escarmouche.rulesets.l5r.rolls.abilities import rules_of_effect, varied
from escarmouche.rulesets.l5r.rolls.situations import NUMBERS, OF_A_PAIR
from escarmouche.rulesets.l5r.rolls.vocabulary import ROLL_KINDS

Side = Literal["deals", "meets"]
"""A fighter `deals` a blow with its attack and damage rolls, and `meets` one with its Armor TN and Reduction."""

_OTHER_ROLLS = frozenset((*ROLL_KINDS, "spell_damage")) - {"attack", "damage"}
_ELSEWHERE = _OTHER_ROLLS | {"initiative_score", "pace", "move_length", "round_length", "duel_step"}
_IDLE: dict[Side, frozenset[str]] = {
    "deals": _ELSEWHERE | {"armor_tn", "armor", "armor_bonus", "reduction", "armor_reduction", "wounds_taken"},
    "meets": _ELSEWHERE | {"attack", "damage", "roll", "tn", "free_raises", "attack_cost", "reduction_ignored"},
}
_AT_A_GLANCE = frozenset(("self", "known_as", "condition", "stance", "tag"))
_OF_A_PAIR = OF_A_PAIR | {"value"}
_NOBODY = L5rCharacter()
_UNHURT = {"level": "healthy", "level_penalty": 0}


class Reading(NamedTuple):
    """What some rules need for one side of a blow: all the terms and words that they read, and the terms `of_other`.

    They `bear` on their owner's side of it, or `reach` the same side of the other's.
    """

    reads: frozenset[str]
    of_other: frozenset[str]
    bear: bool
    reach: bool


def pared(own: Stats, other: Stats | None, side: Side) -> tuple[Stats, Stats | None]:
    """`own` are the stats of the one whose `side` it is."""
    if other is None:
        return _pared_own(own, side), None
    if other.rules.changes_other and _reading(other.rules, side).reach:
        return own, other
    return _pared_own(own, side), _glimpse(other, _reading(own.rules, side))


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


def bears_on_blows(rules: Rulebook) -> bool:
    return any(_reading(rules, side).bear or _reading(rules, side).reach for side in _IDLE)


@lru_cache(maxsize=CACHE_SIZE)
def _has_a_part(effect: Effect, side: Side) -> bool:
    rules = rules_of_effect(effect)
    return _bears(effect, side) or bool(rules.events) or _reading(rules, "meets" if side == "deals" else "deals").reach


def _shows_wounds(stats: Stats, reads: Set[str]) -> bool:
    return stats.level in (*LEVEL_RULES, "out", "dead") or not reads.isdisjoint(("level", "wound_penalty"))


@lru_cache(maxsize=CACHE_SIZE)
def _reading(rules: Rulebook, side: Side) -> Reading:
    found = [(subject, element) for purpose, subject, element in rules if _counts(purpose, subject, element, side)]
    own = [element for subject, element in found if not subject.other]
    formulas = [one for element in own for one in (element.when, element.amount, element.only) if one]
    names = [name for one in formulas for name in one.names]
    return Reading(
        frozenset(name.name for name in names).union(*(one.words for one in formulas)),
        frozenset(name.name for name in names if name.other),
        bool(own),
        len(own) < len(found),
    )


def _counts(purpose: Purpose, subject: Name, element: Element, side: Side) -> bool:
    if purpose == "event" or (purpose == "to" and subject.name in _IDLE[side]):
        return False
    return not _is_for_other_rolls(element.rule.when)


@lru_cache(maxsize=1024)
def _is_for_other_rolls(test: str | None) -> bool:
    asked = (term for term in terms_of(test) if isinstance(term, Is) and term.term == Name("roll"))
    return any(_OTHER_ROLLS.issuperset(term.words) for term in asked)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _pared_own(stats: Stats, side: Side) -> Stats:
    reads = _reading(stats.rules, side).reads
    effects = tuple(one for one in stats.effects if "effect" in reads or _bears(one, side))
    wounds = {} if side == "deals" or _shows_wounds(stats, reads) else _UNHURT
    return varied(stats, effects=effects, situation=_as_read(stats.situation, reads), **wounds)


def _bears(effect: Effect, side: Side) -> bool:
    return bool(effect.cause and effect.cause.grants) or _reading(rules_of_effect(effect), side).bear


@lru_cache(maxsize=2 * CACHE_SIZE)
def _glimpse(other: Stats, reading: Reading) -> Stats | None:
    """A stand-in that gives the same answers to these rules."""
    terms = reading.of_other
    if not terms and _OF_A_PAIR.isdisjoint(reading.reads):
        return None
    if not terms <= _AT_A_GLANCE:
        return other
    return varied(
        other,
        character=other.character if "tag" in terms else _NOBODY,
        stance=other.stance if "stance" in terms else "attack",
        conditions=other.conditions if "condition" in terms else (),
        situation=_as_read(other.situation, reading.reads),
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
