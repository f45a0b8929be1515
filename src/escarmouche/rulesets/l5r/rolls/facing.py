"""A fighter's stats as another faces it: with what each is to the other, if a rule of either asks."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, Values
from escarmouche.abilities.rulebook import Rulebook
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import UNARMED, Weapon
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Situation, Stats, Watch
from escarmouche.rulesets.l5r.rolls.abilities import situated, standing_stats, stats_of
from escarmouche.rulesets.l5r.rolls.scopes import weapons_in
from escarmouche.rulesets.l5r.rolls.scores import score_of
from escarmouche.rulesets.l5r.rolls.situations import EVERYTHING, OF_A_PAIR, situation_of
from escarmouche.rulesets.l5r.rolls.vocabulary import known_as

_NOTHING: frozenset[str] = frozenset()
_BLIND = Watch(_NOTHING, _NOTHING)
_NOTED = frozenset(("fresh", "provoker", "attacker", "ward_attacker"))


class _Asked(Struct, frozen=True):
    """The `words` that are wanted of what one fighter is to another, and where they have to be looked for."""

    words: frozenset[str]
    in_scores: bool
    in_notes: bool
    in_effects: bool


def facing(fight: L5rFight, me: L5rFighter, own: Stats, other: L5rFighter) -> Stats:
    """The other's stats. `own` are those of the fighter who faces it."""
    theirs = standing_stats(fight, other)
    return _faced(fight, me, other, theirs, own.watch, theirs.watch) if own.watch or theirs.watch else theirs


def facing_in_blow(fight: L5rFight, me: L5rFighter, own: Stats, other: L5rFighter) -> Stats:
    """As `facing`, less what only other rolls than a blow's depend on."""
    theirs = standing_stats(fight, other)
    if own.blow_watch or theirs.blow_watch:
        return _faced(fight, me, other, theirs, own.blow_watch, theirs.blow_watch)
    return theirs


def _faced(
    fight: L5rFight, me: L5rFighter, other: L5rFighter, stats: Stats, mine: Watch | None, theirs: Watch | None
) -> Stats:
    alone, of_other, of_me = _between(mine, theirs)
    seen_as = _relation(fight, me, other, of_other) if of_other else _NOTHING
    sees = _relation(fight, other, me, of_me) if of_me else _NOTHING
    if alone:
        return situated(stats, situation_of(fight, other, alone, seen_as, sees))
    return _related(stats, seen_as, sees) if seen_as or sees else stats


@lru_cache(maxsize=CACHE_SIZE)
def _related(stats: Stats, seen_as: frozenset[str], sees: frozenset[str]) -> Stats:
    return situated(stats, Situation(seen_as=seen_as, sees=sees))


@lru_cache(maxsize=1024)
def _between(mine: Watch | None, theirs: Watch | None) -> tuple[frozenset[str], _Asked | None, _Asked | None]:
    """What is read of the other alone, of what it is to me, and of what I am to it."""
    mine, theirs = mine or _BLIND, theirs or _BLIND
    of_other = mine.other | theirs.own
    return of_other - OF_A_PAIR, _asked(of_other), _asked(mine.own | theirs.other)


@lru_cache(maxsize=1024)
def _asked(wanted: frozenset[str]) -> _Asked | None:
    words = wanted & OF_A_PAIR
    sources = (("slower", "faster"), _NOTED, ("chosen", "known_as"))
    return _Asked(words, *(not words.isdisjoint(source) for source in sources)) if words else None


class _WholeParty(Struct, frozen=True, gc=False):
    """A `Party` of which anything may be asked. Few formulas ask, so the fight is looked at only when one does."""

    stats: Stats
    weapon: Weapon
    rules: Rulebook
    fight: L5rFight
    fighter: L5rFighter
    other: L5rFighter | None

    @property
    def situation(self) -> Situation:
        return situation_of(self.fight, self.fighter, EVERYTHING)

    @property
    def relation(self) -> frozenset[str]:
        return self._relation(EVERYTHING)

    def words(self, wanted: frozenset[str]) -> frozenset[str]:
        return situation_of(self.fight, self.fighter, wanted).words | self._relation(wanted)

    def _relation(self, wanted: frozenset[str]) -> frozenset[str]:
        asked = _asked(wanted)
        return _relation(self.fight, self.other, self.fighter, asked) if self.other and asked else _NOTHING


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
    theirs = stats_of(fight, other) if other else None
    context = replace(context, target=theirs) if context else Context(stats_of(fight, me), "", theirs)
    own, (mine, wielded), faced = context.roller, weapons_in(context), None
    if other and theirs:
        faced = _WholeParty(theirs, wielded or theirs.held or UNARMED, theirs.rules, fight, other, me)
    party = _WholeParty(own, mine or own.held or UNARMED, own.rules, fight, me, other)
    return Scope(party, faced, context, values or {})


def _relation(fight: L5rFight, me: L5rFighter, other: L5rFighter, asked: _Asked) -> frozenset[str]:
    """What `other` is to `me`. One whom an effect is against is also known by its id."""
    pace, who = "", other.id
    if asked.in_scores and (lead := score_of(fight, me) - score_of(fight, other)):
        pace = "slower" if lead > 0 else "faster"
    noted: tuple[str, ...] = ()
    if asked.in_notes:
        for note in me.notes:
            if note.who == who:
                noted += (note.what,)
    kin = "same" if other is me else "ally" if other.side == me.side else "foe"
    chosen = None
    if asked.in_effects:
        for effect in me.effects:
            if effect.against == who:
                chosen = who
    return _in_words(kin, pace, noted, chosen, asked.words)


@lru_cache(maxsize=1024)
def _in_words(
    kin: str, pace: str, noted: tuple[str, ...], chosen: str | None, wanted: frozenset[str]
) -> frozenset[str]:
    words = wanted.intersection((kin, pace, *noted, "" if "engaged" in noted else "fresh"))
    return words if chosen is None else words | {"chosen", known_as(chosen)}
