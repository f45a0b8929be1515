"""What an ability's outcomes are worth, found by playing them on a small stage with the real steps.

The stage is built from profiles alone, so a result can be remembered and never depends on what was tried before.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import asdict, replace

from escarmouche.abilities.entries import label_for
from escarmouche.abilities.language import Outcome
from escarmouche.abilities.rulebook import Rulebook, ability
from escarmouche.dice.rolling import Throw
from escarmouche.engine.events import Event
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.state import Fighter
from escarmouche.engine.steps import Ask, Consequence
from escarmouche.rulesets.l5r.data import CONDITION_RULES
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter, L5rSheet
from escarmouche.rulesets.l5r.model.state import Cause, Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE
from escarmouche.rulesets.l5r.outcomes.events import on_event
from escarmouche.rulesets.l5r.outcomes.use import TakeEffect
from escarmouche.rulesets.l5r.rolls.events import Happening
from escarmouche.rulesets.l5r.rolls.reading import bears_on_blows
from escarmouche.rulesets.l5r.rolls.restrictions import is_helpless
from escarmouche.rulesets.l5r.rolls.scores import initiative
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.profiles import Profile, mean, profile_of, reaches
from escarmouche.rulesets.l5r.turn.rounds import enlist

ME, IT, RIVAL = "me", "it", "rival"
ROUNDS_AHEAD = 2.5
HEALING = 0.6
"""Healing wins nothing by itself, so it counts for less than the same wounds dealt."""
_STRUCK = 0.7
"""The share of a foe's turn that is spent on any one fighter."""
_LANDS = 0.5
_TURNS_AN_INITIATIVE_POINT = 0.005
_TURNS_A_VOID_POINT = 0.15
_DEEPEST = 8


class Gain(NamedTuple):
    """For the owner's side: what comes of the owner, and what comes of the target."""

    own: float
    target: float


def is_idle(cause: Cause, outcomes: tuple[Outcome, ...]) -> bool:
    """Whether a `trial` is sure to find nothing in it, short of a rule that asks what effects a fighter bears."""
    return not (cause.grants or cause.group or cause.sustained) and all(_is_idle(cause, one) for one in outcomes)


def _is_idle(cause: Cause, outcome: Outcome) -> bool:
    if outcome.do != "effect" or outcome.conditions or outcome.then or outcome.value is not None:
        return outcome.do == "guard"
    rules = Rulebook([ability(outcome.rules, VOCABULARY, label_for(cause.ability, cause.name))])
    return not (rules.events or "initiative_score" in rules.stats or bears_on_blows(rules))


@lru_cache(maxsize=2 * CACHE_SIZE)
def trial(
    cause: Cause, outcomes: tuple[Outcome, ...], me: Profile, target: Profile | None, hostile: bool, rival: Profile
) -> Gain:
    """With no `target` they fall on their owner. `rival` is the foe that its side is measured against."""
    fight = L5rFight(setting=me.stats.setting, round=1, silent=True)
    cast = {ME: (me, "ours"), IT: (target, "theirs" if hostile else "ours"), RIVAL: (rival, "theirs")}
    fight.fighters = {who: _actor(who, side, one, cause) for who, (one, side) in cast.items() if one}
    after = fight.copy()
    after.then(TakeEffect(replace(cause, who=ME, sustained=False), outcomes, (IT if target else ME,)))
    gains = {ME: 0.0, IT: 0.0}
    for chance, end in _ends(after, 1.0, _DEEPEST):
        for who in gains.keys() & fight.fighters.keys():
            opponent = ME if hostile and who == IT else IT if hostile else RIVAL
            gains[who] += chance * _change(fight, end, who, opponent, 1 if cause.sustained else ROUNDS_AHEAD)
    return Gain(gains[ME], -gains[IT] if hostile else gains[IT])


@lru_cache(maxsize=1024)
def _sheet(character: L5rCharacter, terrain: str) -> L5rSheet:
    return L5rSheet(name="-", terrain=terrain, **asdict(character))


def _actor(who: str, side: str, profile: Profile, cause: Cause) -> L5rFighter:
    """Its effects name nobody. One that is being sustained is weighed as if it were new."""
    stats = profile.stats
    effects = tuple(
        replace(one, lasts=None, against=None, cause=replace(one.cause, who=who)) if one.cause else one
        for one in stats.effects
        if not (cause.sustained and one.ability == cause.ability)
    )
    return L5rFighter(
        id=who,
        name=who,
        side=side,
        sheet=_sheet(stats.character, stats.terrain),
        status="out" if stats.level == "out" else "fighting",
        stance=stats.stance,
        carried=tuple(filter(None, (stats.held, stats.off_hand))),
        held=stats.held,
        off_hand=stats.off_hand,
        wounds=profile.wounds,
        level=stats.level,
        level_penalty=stats.level_penalty,
        conditions=stats.conditions,
        effects=effects,
        score=0,
        void_spent=True,
    )


def _ends(fight: L5rFight, chance: float, depth: int) -> Iterator[tuple[float, L5rFight]]:
    """A roll against a number succeeds or fails, and any other comes to its mean. Questions are declined."""
    while fight.agenda and depth:
        step = fight.agenda[-1]
        if not step.stands(fight):
            fight.agenda.pop()
        elif isinstance(step, Consequence):
            fight.agenda.pop().run(fight)
        elif isinstance(step, Event):
            on_event(fight, fight.agenda.pop())
        elif isinstance(step, Ask):
            step.decline(fight, step.questions(fight)[0].who)
        else:
            *others, last = step.requests(fight)
            usual = [_roll(one, round(mean(one.pool))) for one in others]
            needed = last.tn.total if last.tn else getattr(step, "to_beat", None)
            middling = round(mean(last.pool))
            success = 1.0 if needed is None else reaches(last.pool, needed)
            ways = [(success, max(middling, needed or 0)), (1 - success, (needed or 0) - 1)]
            for share, total in (way for way in ways if way[0] > 0):
                branch = fight.copy()
                branch.agenda.pop().resolve(branch, [*usual, _roll(last, total)])
                yield from _ends(branch, chance * share, depth - 1)
            return
    yield chance, fight


def _roll(request: RollRequest, total: int) -> Roll:
    return Roll(request, Throw(total - request.pool.flat), total)


def _change(before: L5rFight, after: L5rFight, who: str, rival: str, ahead: float) -> float:
    """What a fighter has gained, in worth."""
    was, now = before.fighters[who], after.fighters[who]
    profile = profile_of(before, was)
    new = [effect for effect in now.effects if effect not in was.effects]
    rounds = min(max(map(_rounds, new), default=ahead), ahead)
    wounds = now.wounds + round(rounds * _each_round(after, now, new))
    gain = profile.worth_at(wounds) - profile.worth_at(was.wounds)
    gain *= HEALING if wounds < was.wounds else 1
    if (now.effects, now.conditions, now.void_points) == (was.effects, was.conditions, was.void_points):
        return gain
    # Wounds and conditions are counted apart, so the exchange is measured without them.
    later = after.copy()
    for key, old in before.fighters.items():
        later.fighters[key] = replace(
            later.fighters[key] if key == who else old,
            wounds=old.wounds,
            level=old.level,
            level_penalty=old.level_penalty,
            conditions=old.conditions,
        )
    (dealt, taken), (deals, takes) = _exchange(before, who, rival), _exchange(later, who, rival)
    in_own_turn = all(effect.lasts == "turn" for effect in new)
    gain += rounds * (deals - dealt - _STRUCK * (takes - taken) * (not in_own_turn or not new))
    gain += sum(rounds * _set_off(after, now, effect, rival) for effect in new)
    turns = _TURNS_A_VOID_POINT * (now.void_points - was.void_points)
    turns += _TURNS_AN_INITIATIVE_POINT * (initiative(after, now).total - initiative(before, was).total)
    for condition in set(now.conditions) ^ set(was.conditions):
        lost = min(CONDITION_RULES[condition].turns_lost, rounds)
        turns += -lost if condition in now.conditions else lost
    return gain + turns * dealt * (now.status == "fighting")


def _rounds(effect: Effect) -> float:
    return effect.rounds or effect.turns or (1 if effect.lasts not in (None, "held") else ROUNDS_AHEAD)


def _set_off(fight: L5rFight, bearer: L5rFighter, effect: Effect, rival: str) -> float:
    """What an effect does to its bearer's rival in a round: as blows are traded, or by what it lets it use."""
    cause, foe = effect.cause, fight.fighters[rival]
    if cause is None or foe.status != "fighting" or bearer.status != "fighting":
        return 0
    sequels = [(_LANDS, rule.then) for rule in effect.rules if rule.event in ("hit", "is_hit", "after_attacked")]
    granted = [one for one in (cause.grants.use, cause.grants.ask) if one and one.target] if cause.grants else []
    mine, theirs = profile_of(fight, bearer), profile_of(fight, foe)
    return sum(
        share * trial(replace(cause, grants=None), outcomes, mine, theirs, True, theirs).target
        for share, outcomes in (*sequels, *((1.0, one.then) for one in granted))
    )


def _each_round(fight: L5rFight, fighter: L5rFighter, new: Sequence[Effect]) -> float:
    """The wounds that its new effects deal it in a round, less those that they heal."""
    if not any(rule.event == "round_ends" for effect in new for rule in effect.rules):
        return 0
    later = fight.copy()
    later.fighters[fighter.id].effects = tuple(new)
    later.then(Happening("round_ends", fighter.id))
    return sum(
        chance * (end.fighters[fighter.id].wounds - fighter.wounds) for chance, end in _ends(later, 1.0, _DEEPEST)
    )


def _exchange(fight: L5rFight, who: str, rival: str) -> tuple[float, float]:
    """What it deals its rival in a turn, and what it takes."""
    me, foe = fight.fighters[who], fight.fighters[rival]
    mine, theirs = profile_of(fight, me), profile_of(fight, foe, me)
    dealt = 0.0 if is_helpless(mine.stats) else turn_harm(mine, theirs)
    # Its worth is held still, or whatever made it deal more would seem to make it lose more.
    return dealt, turn_harm(theirs, mine) / (mine.worth or 1) * _bare(mine).worth


def _bare(profile: Profile) -> Profile:
    stats = profile.stats
    sheet = _sheet(stats.character, stats.terrain)
    fighter = enlist(Fighter(id=ME, name=ME, side=ME, sheet=sheet))
    fighter.wounds, fighter.effects = profile.wounds, ()
    return profile_of(L5rFight(setting=stats.setting), fighter)
