"""The rank that a character's Insight gives, for programs that work it out on loading."""

from collections.abc import Mapping

from escarmouche.rulesets.l5r.model.sheet import RING_TRAITS

_SECOND_RANK_AT, _INSIGHT_A_RANK = 150, 25
_COURTLY_SKILLS, _COURTLY_INSIGHT = ("courtier", "courtisan", "etiquette"), {3: 3, 7: 7}


def insight_rank(ranks: Mapping[str, int], skills: Mapping[str, int]) -> int:
    """`ranks` has the Traits and Void, and `skills` those that count, by their folded names."""
    rings = ranks["void"] + sum(min(ranks[trait] for trait in pair) for pair in RING_TRAITS.values())
    courtly = (bonus for name in _COURTLY_SKILLS for at, bonus in _COURTLY_INSIGHT.items() if skills.get(name, 0) >= at)
    insight = 10 * rings + sum(skills.values()) + sum(courtly)
    return max(1, 2 + (insight - _SECOND_RANK_AT) // _INSIGHT_A_RANK)
