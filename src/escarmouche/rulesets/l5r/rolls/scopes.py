"""What a formula reads in an L5R fight: two parties and a context."""

from functools import lru_cache

from msgspec import Struct

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import adjusted, ignoring, line, total
from escarmouche.abilities.rulebook import Rulebook
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import UNARMED, Weapon
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Situation, Stats

DEFENSIVE = ("armor_tn", "reduction", "wounds_taken")
_MEETS_A_BLOW = (*DEFENSIVE, "attacked", "is_hit", "after_attacked", "wounded", "ward_targeted")

_NOTHING: frozenset[str] = frozenset()


class Party(Struct, frozen=True, gc=False):
    """One side of a context. `weapon` is the one that it is using, or else the one in its hand.

    `relation` is what it is to the other side.
    """

    stats: Stats
    weapon: Weapon
    rules: Rulebook
    relation: frozenset[str]
    situation: Situation

    def words(self, wanted: frozenset[str]) -> frozenset[str]:
        """Those of its situation and of its relation that hold. Any that are not `wanted` may be left out."""
        return self.situation.words | self.relation


def weapons_in(context: Context) -> tuple[Weapon | None, Weapon | None]:
    """The roller's and the other party's. For a stat that meets a blow, the context's weapon is the other's."""
    return (None, context.weapon) if context.kind in _MEETS_A_BLOW else (context.weapon, None)


def scope_of(context: Context) -> Scope:
    own, theirs = weapons_in(context)
    roller, target = context.roller, context.target
    return Scope(_party(roller, own, target), target and _party(target, theirs, roller), context)


def _party(stats: Stats, weapon: Weapon | None, other: Stats | None) -> Party:
    relation = stats.situation.seen_as | other.situation.sees if other else _NOTHING
    return Party(stats, weapon or stats.held or UNARMED, stats.rules, relation, stats.situation)


def stat(stats: Stats, name: str, usual: int) -> int:
    """A number of its own that needs no breakdown, and no more of a context."""
    return _stat(stats, name, usual) if name in stats.rules.stats else usual


@lru_cache(maxsize=CACHE_SIZE)
def _stat(stats: Stats, name: str, usual: int) -> int:
    return int(adjusted(scope_of(Context(stats, name)), name, usual))


@lru_cache(maxsize=CACHE_SIZE)
def wound_penalty(stats: Stats) -> Tally:
    if stats.level == "healthy" and not stats.level_penalty:
        return tally([])
    scope = scope_of(Context(stats, "wound_penalty"))
    level = Modifier(f"l5r.level.{stats.level}", "W2", stats.level_penalty)
    penalty = total(scope, "wound_penalty", [level], at_least=0, rule="F4")
    rule = ignoring(scope, "wound_penalty")
    return tally([*penalty.parts, line(rule, -penalty.total)]) if rule else penalty


def most_void(stats: Stats) -> int:
    return stat(stats, "most_void", stats.character.full_void_points)
