"""What rules need for one side of a blow. A rule counts unless it is known not to."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from escarmouche.abilities.condensing import terms_of
from escarmouche.abilities.formulas import Is, Name
from escarmouche.abilities.rulebook import Ability, Element, Purpose, Rulebook
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE
from escarmouche.rulesets.l5r.rolls.vocabulary import ROLL_KINDS

Side = Literal["deals", "meets"]
"""A fighter `deals` a blow with its attack and damage rolls, and `meets` one with its Armor TN and Reduction."""

_OTHER_ROLLS = frozenset((*ROLL_KINDS, "spell_damage")) - {"attack", "damage"}
_ELSEWHERE = _OTHER_ROLLS | {"initiative_score", "pace", "move_length", "round_length", "duel_step"}
_IDLE: dict[Side, frozenset[str]] = {
    "deals": _ELSEWHERE | {"armor_tn", "armor", "armor_bonus", "reduction", "armor_reduction", "wounds_taken"},
    "meets": _ELSEWHERE | {"attack", "damage", "roll", "tn", "free_raises", "attack_cost", "reduction_ignored"},
}


class Reading(Struct, frozen=True, cache_hash=True):
    """All the terms and words that some rules read, and the terms `of_other`.

    They `bear` on their owner's side of a blow, or `reach` the same side of the other's.
    """

    reads: frozenset[str]
    of_other: frozenset[str]
    bear: bool
    reach: bool


_shared_reading = lru_cache(maxsize=1024)(Reading)


@lru_cache(maxsize=CACHE_SIZE)
def reading(rules: Rulebook, side: Side) -> Reading:
    parts = [_reading_of(one, side) for one in rules.abilities]
    return _shared_reading(
        frozenset().union(*[part.reads for part in parts]),
        frozenset().union(*[part.of_other for part in parts]),
        any(part.bear for part in parts),
        any(part.reach for part in parts),
    )


def bears_on_blows(rules: Rulebook) -> bool:
    return any(reading(rules, side).bear or reading(rules, side).reach for side in _IDLE)


@lru_cache(maxsize=CACHE_SIZE)
def asked_in_blows(one: Ability) -> frozenset[Name]:
    """The terms and words that it reads for either side, be it its owner's or the other's."""
    elements = [element for side in _IDLE for _, element in _counting(one, side)]
    return frozenset().union(*(formula.read for element in elements for formula in element.formulas))


@lru_cache(maxsize=CACHE_SIZE)
def _reading_of(one: Ability, side: Side) -> Reading:
    found = _counting(one, side)
    own = [element for subject, element in found if not subject.other]
    formulas = [formula for element in own for formula in element.formulas]
    return Reading(
        frozenset(name.name for formula in formulas for name in formula.read),
        frozenset(name.name for formula in formulas for name in formula.names if name.other),
        bool(own),
        len(own) < len(found),
    )


def _counting(one: Ability, side: Side) -> list[tuple[Name, Element]]:
    return [(subject, element) for purpose, subject, element in one.about if _counts(purpose, subject, element, side)]


def _counts(purpose: Purpose, subject: Name, element: Element, side: Side) -> bool:
    if purpose == "event" or (purpose == "to" and subject.name in _IDLE[side]):
        return False
    return not _is_for_other_rolls(element.rule.when)


@lru_cache(maxsize=1024)
def _is_for_other_rolls(test: str | None) -> bool:
    asked = (term for term in terms_of(test) if isinstance(term, Is) and term.term == Name("roll"))
    return any(_OTHER_ROLLS.issuperset(term.words) for term in asked)
