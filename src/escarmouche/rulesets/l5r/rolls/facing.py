"""A fighter's stats as another faces it: with what each is to the other, if a rule of either asks."""

from functools import lru_cache

from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, Values
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Situation, Stats
from escarmouche.rulesets.l5r.rolls.abilities import situated, standing_stats, stats_of
from escarmouche.rulesets.l5r.rolls.scopes import Party, scope_of
from escarmouche.rulesets.l5r.rolls.scores import score_of
from escarmouche.rulesets.l5r.rolls.situations import EVERYTHING, situation_of
from escarmouche.rulesets.l5r.rolls.vocabulary import known_as

_NOTHING: frozenset[str] = frozenset()


def facing(fight: L5rFight, me: L5rFighter, own: Stats, other: L5rFighter) -> Stats:
    """The other's stats. `own` are those of the fighter who faces it."""
    theirs = standing_stats(fight, other)
    if not (own.watches or theirs.watches):
        return theirs
    wanted = _either(own.watches, theirs.watches)
    return situated(theirs, situation_of(fight, other, wanted, *_relations(fight, me, other, wanted)))


_either = lru_cache(maxsize=1024)(frozenset[str].union)


class _WholeParty:
    """A `Party` of which anything may be asked. Few formulas ask, so the fight is looked at only when one does."""

    def __init__(self, party: Party, fight: L5rFight, fighter: L5rFighter, other: L5rFighter | None) -> None:
        self.stats, self.weapon, self.rules = party.stats, party.weapon, party.rules
        self._fight, self._fighter, self._other = fight, fighter, other

    @property
    def situation(self) -> Situation:
        return situation_of(self._fight, self._fighter, EVERYTHING)

    @property
    def relation(self) -> frozenset[str]:
        return _relations(self._fight, self._other, self._fighter, EVERYTHING)[0] if self._other else _NOTHING


def whole_scope(
    fight: L5rFight,
    me: L5rFighter,
    other: L5rFighter | None = None,
    values: Values | None = None,
    context: Context | None = None,
) -> Scope:
    """For a formula that may read anything, and is worked out before the fight changes.

    `context` has its own stats, ticks included.
    """
    context = replace(context or Context(stats_of(fight, me), ""), target=other and stats_of(fight, other))
    scope = scope_of(context)
    faced = other and _WholeParty(scope.other, fight, other, me)
    return Scope(_WholeParty(scope.me, fight, me, other), faced, context, values or {})


def _relations(
    fight: L5rFight, me: L5rFighter, other: L5rFighter, wanted: frozenset[str]
) -> tuple[frozenset[str], frozenset[str]]:
    """What `other` is to `me`, and what `me` is to `other`."""
    lead = score_of(fight, me) - score_of(fight, other) if "slower" in wanted or "faster" in wanted else 0
    return _relation(me, other, lead, wanted), _relation(other, me, -lead, wanted)


def _relation(me: L5rFighter, other: L5rFighter, lead: int, wanted: frozenset[str]) -> frozenset[str]:
    """One whom an effect is against is also known by its id."""
    noted: tuple[str, ...] = ()
    for note in me.notes:
        if note.who == other.id:
            noted += (note.what,)
    kin = "same" if other is me else "ally" if other.side == me.side else "foe"
    words = _in_words(kin, "slower" if lead > 0 else "faster" if lead else "", noted, wanted)
    for effect in me.effects:
        if effect.against == other.id:
            return words | {"chosen", known_as(other.id)}
    return words


@lru_cache(maxsize=1024)
def _in_words(kin: str, pace: str, noted: tuple[str, ...], wanted: frozenset[str]) -> frozenset[str]:
    return wanted.intersection((kin, pace, *noted, "" if "engaged" in noted else "fresh"))
