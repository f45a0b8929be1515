"""When it pays to strike later, or sooner: a delay, the Centre stance, and Void on Initiative."""

from collections.abc import Sequence
from functools import lru_cache

from escarmouche.engine.steps import Question
from escarmouche.messages import say
from escarmouche.rulesets.l5r.actions.movement import stride
from escarmouche.rulesets.l5r.combat.void import worth_for
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.rolls.boosts import has_void
from escarmouche.rulesets.l5r.rolls.scores import score_of
from escarmouche.rulesets.l5r.tactics.blows import Means
from escarmouche.rulesets.l5r.tactics.matchups import Matchup, matchup
from escarmouche.rulesets.l5r.tactics.profiles import as_seen_by, profile_of
from escarmouche.rulesets.l5r.tactics.routine import good_reach, within_a_step


def waits_for_foe(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter]) -> bool:
    """With nobody in reach: a foe who is still to act would run up, and so be struck first."""
    if fight.active or me.id in fight.delaying:
        return False
    return any(foe.id in fight.to_act and _is_coming(fight, me, foe) for foe in foes)


def centers_for_charge(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter]) -> bool:
    """With nobody in reach, nobody shooting and no friend at grips: the foe will come by itself."""
    if me.center_ready or not any(_is_coming(fight, me, foe) for foe in foes) or not _only_melee(fight, foes):
        return False
    return not any(within_a_step(fight, one, profile_of(fight, one).weapon, foes) for one in _side(fight, me))


def centers_for_blow(
    fight: L5rFight, me: L5rFighter, foe: L5rFighter, best: Matchup, dealt: float, taken: Sequence[float]
) -> bool:
    """Whether its side gains by it over the two rounds. `dealt` and `taken` are the `stakes`."""
    if foe.evasion:  # Its better Initiative would only have it strike before the Esquive lapses.
        return False
    at_once = max((best.gains[0] + dealt) / taken[0], (best.gains[1] + dealt) / taken[1])
    later = max((best.centered[0] + 2 * dealt) / (2 * taken[0]), (best.centered[1] + 2 * dealt) / (taken[0] + taken[1]))
    return later > at_once and me.level != "down"


def openers(fight: L5rFight) -> list[Question]:
    """For those who could spend Void to go sooner."""
    if fight.round_begun or fight.delaying:
        return []
    return [_round_start(who) for who in fight.to_act[1:] if has_void(fight.fighters[who])]


@lru_cache(maxsize=1024)
def _round_start(who: str) -> Question:
    return Question(who, "round_start", say("l5r.menu.void"), optional=True)


def buys_initiative(fight: L5rFight, me: L5rFighter) -> bool:
    """Getting ahead of a foe spares as much of that foe's turn as one's own turn takes from it."""
    reached, passed = score_of(fight, me) + worth_for(fight, me), []
    for who in reversed(fight.to_act[: fight.to_act.index(me.id)]):
        other = fight.fighters[who]
        if score_of(fight, other) >= reached:
            break
        if other.side != me.side and other.status == "fighting" and not other.sheet.hidden:
            passed.append(other)
    if not passed:
        return False
    mine, spared = profile_of(fight, me).in_attack, 0.0
    for foe in within_a_step(fight, me, mine.weapon, passed) if me.at else passed:
        theirs = as_seen_by(fight, me, foe)
        one = matchup(mine, theirs, Means())
        spared = max(spared, one.losses[0] * one.gains[me.stance == "full_attack"] / (theirs.worth or 1))
    return spared > mine.void_price


def _is_coming(fight: L5rFight, me: L5rFighter, foe: L5rFighter) -> bool:
    """Whether one run would bring it within a step."""
    reach = good_reach(me, profile_of(fight, me).weapon) + stride(fight, me, "free")
    return _only_melee(fight, (foe,)) and within(me.at, foe.at, reach + stride(fight, foe, "round"))


def _only_melee(fight: L5rFight, foes: Sequence[L5rFighter]) -> bool:
    return not any(foe.sheet.known_spells or profile_of(fight, foe).weapon.ranged for foe in foes)


def _side(fight: L5rFight, me: L5rFighter) -> list[L5rFighter]:
    return [one for one in fight.fighting() if one.side == me.side]
