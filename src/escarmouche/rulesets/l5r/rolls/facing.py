"""A fighter's stats as another faces it: with what each is to the other, if a rule of either asks."""

from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, Values
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.abilities import situated, stats_of
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.rolls.scores import initiative
from escarmouche.rulesets.l5r.rolls.situations import EVERYTHING, situation_of
from escarmouche.rulesets.l5r.rolls.vocabulary import known_as


def facing(fight: L5rFight, me: L5rFighter, own: Stats, other: L5rFighter) -> Stats:
    """The other's stats. `own` are those of the fighter who faces it."""
    theirs = stats_of(fight, other)
    return _seen(fight, me, other, theirs, own.watches | theirs.watches) if own.watches or theirs.watches else theirs


def whole_scope(
    fight: L5rFight,
    me: L5rFighter,
    other: L5rFighter | None = None,
    values: Values | None = None,
    context: Context | None = None,
) -> Scope:
    """For a formula that is worked out once, and so may read anything. `context` has its own stats, ticks included."""
    context = context or Context(stats_of(fight, me), "")
    own = situated(context.roller, situation_of(fight, me, EVERYTHING))
    theirs = other and _seen(fight, me, other, stats_of(fight, other), EVERYTHING)
    return scope_of(replace(context, roller=own, target=theirs)).given(values or {})


def _seen(fight: L5rFight, me: L5rFighter, other: L5rFighter, theirs: Stats, wanted: frozenset[str]) -> Stats:
    seen_as, sees = _relation(fight, me, other, wanted), _relation(fight, other, me, wanted)
    return situated(theirs, replace(situation_of(fight, other, wanted), seen_as=seen_as, sees=sees))


def _relation(fight: L5rFight, me: L5rFighter, other: L5rFighter, wanted: frozenset[str]) -> frozenset[str]:
    """What `other` is to `me`. One whom an effect is against is also known by its id."""
    noted: set[str] = {note.what for note in me.notes if note.who == other.id}
    words = noted | {"same" if other is me else "ally" if other.side == me.side else "foe"}
    if "engaged" not in noted:
        words.add("fresh")
    if "slower" in wanted or "faster" in wanted:
        lead = initiative(fight, me).total - initiative(fight, other).total
        words.add("slower" if lead > 0 else "faster" if lead < 0 else "")
    if any(effect.against == other.id for effect in me.effects):
        return frozenset((*wanted.intersection(words), "chosen", known_as(other.id)))
    return wanted.intersection(words)
