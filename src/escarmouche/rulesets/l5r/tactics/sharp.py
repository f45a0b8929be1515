"""A seasoned player: it weighs each stance, target, manoeuvre and spell, and times its Void Points."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from operator import attrgetter, itemgetter
from typing import cast

from msgspec import UNSET

from escarmouche.engine.answers import Accept, Decline, head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.outcomes import chance_to_meet
from escarmouche.engine.steps import Question, QuestionKind
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.l5r.combat.attack import Attack
from escarmouche.rulesets.l5r.combat.guard import Guard
from escarmouche.rulesets.l5r.combat.void import SpendVoid
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.boosts import Boost, checks_with_and_without, has_void
from escarmouche.rulesets.l5r.rolls.defenses import VOID_WORTH
from escarmouche.rulesets.l5r.rolls.restrictions import allowed_stances, attacks_a_turn
from escarmouche.rulesets.l5r.rolls.situations import MOMENTS
from escarmouche.rulesets.l5r.tactics.blows import Means, shared_means
from escarmouche.rulesets.l5r.tactics.duel import strike_wishes
from escarmouche.rulesets.l5r.tactics.grappling import grapple_wishes
from escarmouche.rulesets.l5r.tactics.guarding import ward_for
from escarmouche.rulesets.l5r.tactics.magic import rated_casts
from escarmouche.rulesets.l5r.tactics.matchups import NO_STRIKE, WEIGHED_STANCES, Matchup, best_strike, matchup
from escarmouche.rulesets.l5r.tactics.powers import answer_wishes, free_attacks, standing_with, ticked, use_wishes
from escarmouche.rulesets.l5r.tactics.profiles import Profile, as_seen_by, plain_profile, profile_of
from escarmouche.rulesets.l5r.tactics.routine import (
    band_from,
    chores,
    free_step,
    good_reach,
    nearest,
    steps_towards,
    within_a_step,
)
from escarmouche.rulesets.l5r.tactics.timing import buys_initiative, centers_for_blow, centers_for_charge, waits_for_foe
from escarmouche.rulesets.l5r.turn.commands import Delay, End, TakeStance
from escarmouche.rulesets.l5r.turn.stances import acting_stats, unless_may_take

_APPEAL, _FIRST = attrgetter("appeal"), itemgetter(0)
_OPENING_CAUTION = 1.2
"""An opening stance is held from before Initiative to the second turn, so it is exposed for longer."""
_STRIKING = WEIGHED_STANCES[:2]
_SWARM = 3
_MOST_OF_VOID = VOID_WORTH - 3
_LAST_EFFORT = 0.1
_WORTH_VOID_ON_FEAR = 0.15
_NO_MATCHUP = Matchup(-inf, (), (), ())


def sharp(fight: L5rFight, question: Question) -> Iterator[Command]:
    who, kind = question.who, question.kind
    if kind == "turn":
        if not fight.active or fight.simple_left:
            yield from _turn(fight, fight.fighters[who])
        else:
            yield from free_attacks(fight, fight.fighters[who])
        yield End(who=who)
    elif kind in _ANSWERS:
        yield from _ANSWERS[kind](fight, fight.fighters[who])
    yield question.default or Decline(who=who)


def sharp_habit(fight: L5rFight, question: Question) -> Command | None:
    who, kind = question.who, question.kind
    if kind == "turn":
        me, intent = fight.fighters[who], fight.intent
        if intent is not UNSET:
            fight.intent = UNSET
            if intent.who == who == fight.active:
                return cast(Command, intent)
        is_done = fight.active and (not fight.simple_left or (me.stance in ("full_defense", "center") and me.held))
        return (None if me.off_hand else End(who=who)) if is_done else _straight_fight(fight, me)
    if kind == "void_wounds":
        return SpendVoid(who=who, use="wounds") if is_bad_wound(fight, fight.fighters[who]) else Decline(who=who)
    return None


def size_up(fight: L5rFight, me: L5rFighter, mine: Profile, foes: Sequence[L5rFighter], void: bool) -> list[Matchup]:
    if (me.at and mine.weapon.ranged) or mine.weapon.kind == "lance":
        return [matchup(mine, as_seen_by(fight, me, foe), means_against(fight, me, foe, void)) for foe in foes]
    means = shared_means(me.center_ready, void, not fight.attacked, 0, False)
    return [matchup(mine, as_seen_by(fight, me, foe), means) for foe in foes]


def means_against(fight: L5rFight, me: L5rFighter, foe: L5rFighter, void: bool) -> Means:
    weapon = profile_of(fight, me).weapon
    band = band_from(me, foe, weapon, free_step(fight, me, foe, weapon)) if weapon.ranged else 0
    charge = weapon.kind == "lance" and "mounted" in me.conditions
    charge = charge and bool(free_step(fight, me, foe, weapon) or MOMENTS["just_moved"](fight, me))
    return shared_means(me.center_ready, void, not fight.attacked, band, charge)


def stakes(matchups: Sequence[Matchup], friends: int) -> tuple[float, tuple[float, float, float, float]]:
    """What its friends deal in a round, and what its side takes for each of WEIGHED_STANCES that it may be in.

    A side wins by dealing more for what it takes, so a choice is worth (its gain + the first) ÷ the second.
    """
    upright = bold = wary = evading = 0.0
    for one in matchups:
        first, second, third, fourth = one.losses
        upright, bold, wary, evading = upright + first, bold + second, wary + third, evading + fourth
    on_friends = upright * (friends - 1)
    rest, share = 1 + on_friends / friends, 1 / friends
    taken = (rest + share * upright, rest + share * bold, rest + share * wary, rest + share * evading)
    return on_friends / (len(matchups) or 1), taken


def is_bad_wound(fight: L5rFight, me: L5rFighter) -> bool:
    """Whether the hit on offer would use most of what a Void Point spares, or be the last."""
    wounds: int = head_step(fight).wounds.total
    return wounds >= _MOST_OF_VOID or not profile_of(fight, me).worth_at(me.wounds + wounds)


def friends_of(fight: L5rFight, me: L5rFighter) -> list[L5rFighter]:
    """Its side's fighters who still stand, itself included."""
    return [one for one in fight.fighters.values() if one.side == me.side and one.status == "fighting"]


def can_hold_back(me: L5rFighter, friends: Sequence[L5rFighter]) -> bool:
    """Whether a fitter friend carries the fight. The fittest never takes Esquive, or nobody would ever win."""
    return me.level_penalty > 0 and me.level_penalty > min([friend.level_penalty for friend in friends])


def is_swarmed(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter]) -> bool:
    """Whether so many will strike it that Void does more for its Armor TN than for one wound."""
    return len(foes) >= _SWARM and len(friends_of(fight, me)) == 1  # They would turn on a friend instead.


def void_to_spare(fight: L5rFight, me: L5rFighter) -> bool:
    """Whether this round's Void Point is better spent now than kept for a wound."""
    if not has_void(me):
        return False
    for who in fight.to_act:
        other = fight.fighters[who]
        if other.side != me.side and other.status == "fighting" and other.level_penalty < 10 and not other.sheet.hidden:
            return False
    return True


def _straight_fight(fight: L5rFight, me: L5rFighter) -> Command | None:
    """What `_turn` comes to for an armed fighter with its whole turn and nothing in its way, as most are."""
    held, sheet, stance, is_down = me.held, me.sheet, me.stance, me.level == "down"
    if me.conditions or me.effects or fight.simple_left < 2 or (is_down and (me.void_points or fight.strained)):
        return None
    if me.at or held is None or held.kind == "lance" or sheet.has_choices or me.casting:
        return None
    side, setting, special = me.side, fight.setting, sheet.powers or fight.guards
    mine = (
        profile_of(fight, me) if special or me.off_hand else plain_profile(sheet, setting, stance, held, me.wounds)
    ).in_attack
    means = shared_means(me.center_ready, not me.void_spent and void_to_spare(fight, me), not fight.attacked, 0, False)
    matchups, friends, best, target = [], [], _NO_MATCHUP, me
    for other in fight.fighters.values():
        if other.status != "fighting":
            continue
        if other.side == side:
            friends.append(other)
        elif not (theirs := other.sheet).hidden:
            if (
                special
                or other.effects
                or other.conditions
                or other.evasion
                or other.void_armor
                or other.off_hand
                or theirs.powers
            ):
                profile = as_seen_by(fight, me, other)
            else:
                profile = plain_profile(theirs, setting, other.stance, other.held, other.wounds)
            matchups.append(one := matchup(mine, profile, means))
            if one.appeal > best.appeal:
                best, target = one, other
    if not matchups or (not fight.round_begun and len(friends) == 1 and len(matchups) >= _SWARM):
        return None
    may_shift = fight.active is None and me.last_turn
    wanted = _best_stance(me, mine, target, best, matchups, friends) if may_shift else stance
    if wanted != "full_defense":
        if wanted not in _STRIKING or (best.feeble and len(friends) > 1 and not is_down):
            return None
        if may_shift and best.centered and centers_for_blow(fight, me, target, best, *stakes(matchups, len(friends))):
            return TakeStance(who=me.id, stance="center")
    if wanted == "full_defense" or is_down:
        return End(who=me.id) if wanted == stance else TakeStance(who=me.id, stance=wanted)
    strike = best.strikes[wanted == "full_attack"]
    attack = None if strike is NO_STRIKE else Attack(who=me.id, target=target.id, **strike.arguments)
    if wanted == stance:
        return attack
    if attack and fight.silent and not special:
        fight.intent = attack
    return TakeStance(who=me.id, stance=wanted)


def _turn(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    if me.grappling:
        yield from grapple_wishes(fight, me)
        return
    who = me.id
    may_shift = fight.active is None and me.last_turn > 0
    if (me.conditions or me.casting or me.effects or not me.held) and (duties := list(chores(fight, me))):
        if may_shift:
            yield from _shift(fight, me, "attack" if me.casting or _strikes_twice(fight, me) else "defense")
        yield from duties
    foes = foes_in_sight(fight, me)
    if not foes:
        return
    mine = profile_of(fight, me).in_attack
    if not fight.round_begun and is_swarmed(fight, me, foes):
        yield SpendVoid(who=who, use="armor_tn")
    near = within_a_step(fight, me, mine.weapon, foes) if me.at else foes
    void = void_to_spare(fight, me) and me.level != "down"
    matchups = size_up(fight, me, mine, near, void)
    best = max(matchups, key=_APPEAL) if matchups else None
    if me.sheet.known_spells:
        yield from _casting(fight, me, foes, best.gains[0] if best else 0, may_shift)
    if best is None:
        yield from _approach(fight, me, foes, may_shift)
        return
    foe, friends, blow, ward = near[matchups.index(best)], friends_of(fight, me), best.gains[0], None
    wanted = _best_stance(me, mine, foe, best, matchups, friends) if may_shift else acting_stats(fight, me).stance
    is_poor = wanted in WEIGHED_STANCES[:3] and (best.feeble or (may_shift and best.centered))
    if is_poor and not any(_uses(fight, me, foes, blow)):
        if best.feeble and (ward := ward_for(fight, me, foes, friends, "defense" if may_shift else wanted, blow)):
            wanted = "defense"
        elif may_shift and best.centered and centers_for_blow(fight, me, foe, best, *stakes(matchups, len(friends))):
            yield TakeStance(who=who, stance="center")
    if may_shift and wanted != me.stance:
        yield TakeStance(who=who, stance=wanted)
    if ward:
        yield Guard(who=who, target=ward.id)
    yield from _uses(fight, me, foes, blow)
    stance = acting_stats(fight, me).stance
    if stance == "defense":
        strike = best_strike(mine, stance, as_seen_by(fight, me, foe), means_against(fight, me, foe, void))
    elif stance in _STRIKING:
        strike = best.strikes[stance == "full_attack"]
    else:
        return
    if me.level == "down" and strike.chance >= _LAST_EFFORT:
        yield SpendVoid(who=who, use="act")
    if fight.last_action != "guard":  # A step could take it from its ward.
        yield from free_step(fight, me, foe, mine.weapon)
    yield ticked(fight, me, Attack(who=who, target=foe.id, **strike.arguments))
    if fight.simple_left == 1 and stance != "full_attack" and (ward := ward_for(fight, me, foes, friends, stance, 0)):
        yield Guard(who=who, target=ward.id)  # The action that is left is too short for a blow.


def _approach(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], may_shift: bool) -> Iterator[Command]:
    """With nobody in reach."""
    if waits_for_foe(fight, me, foes) and not any(_uses(fight, me, foes, 0)):
        yield Delay(who=me.id)
    if may_shift:
        if centers_for_charge(fight, me, foes) and not any(_uses(fight, me, foes, 0)):
            yield TakeStance(who=me.id, stance="center")
        yield from _shift(fight, me, "attack" if _strikes_twice(fight, me) else "defense")
    yield from _uses(fight, me, foes, 0)
    yield from steps_towards(fight, me, nearest(me, foes).at, good_reach(me, profile_of(fight, me).weapon))


def _uses(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], blow: float) -> Iterator[Command]:
    return use_wishes(fight, me, foes, blow) if me.sheet.has_choices or me.effects else iter(())


def _best_stance(
    me: L5rFighter,
    mine: Profile,
    foe: L5rFighter,
    best: Matchup,
    matchups: Sequence[Matchup],
    friends: Sequence[L5rFighter],
) -> Stance:
    allowed = allowed_stances(mine.stats)
    holds_back = me.level_penalty > 0 and can_hold_back(me, friends) and "full_defense" in allowed
    if holds_back and me.level == "down":
        return "full_defense"
    dealt, (in_attack, in_full_attack, _, in_full_defense) = stakes(matchups, len(friends))
    stance: Stance = "attack"
    worth = (best.gains[0] + dealt) / in_attack
    # An Esquive lapses at the foe's next turn, which would find it wide open for the sake of one poor blow.
    if (bolder := (best.gains[1] + dealt) / in_full_attack) > worth and "full_attack" in allowed and not foe.evasion:
        stance, worth = "full_attack", bolder
    if holds_back and dealt / in_full_defense > worth:
        return "full_defense"
    return stance if stance in allowed else "defense"


def _strikes_twice(fight: L5rFight, me: L5rFighter) -> bool:
    mine = profile_of(fight, me).in_attack
    return attacks_a_turn(mine.stats, mine.weapon) > 1


def _shift(fight: L5rFight, me: L5rFighter, stance: Stance) -> Iterator[Command]:
    wanted: Stance = "defense" if unless_may_take(fight, me, stance) else stance
    if wanted != me.stance:
        yield TakeStance(who=me.id, stance=wanted)


def _casting(
    fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], blow: float, may_shift: bool
) -> Iterator[Command]:
    worth, cast = max(
        rated_casts(fight, me, foes, standing_with(fight, me), blow, only_best=True), key=_FIRST, default=(0, None)
    )
    if cast and worth > blow:
        if may_shift:
            yield from _shift(fight, me, "attack")
        yield cast


def opening_worths(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter]) -> list[float]:
    """Everyone chooses at once, so the stances that foes have already named are not looked at."""
    mine = profile_of(fight, me).in_attack
    near = within_a_step(fight, me, mine.weapon, foes) if me.at else foes
    if me.sheet.known_spells or (not me.held and me.carried):
        return [1, 0, 0.5, 0]
    if not near:
        return [0.5, 0, 1, 0]
    matchups = [
        matchup(mine, profile_of(fight, foe).in_attack, Means(band=means_against(fight, me, foe, False).band))
        for foe in near
    ]
    gains, (dealt, taken) = max(matchups, key=_APPEAL).gains, stakes(matchups, len(friends_of(fight, me)))
    # A first turn cannot change the stance, so one that hampers attacks would waste it.
    return [(gains[0] + dealt) / taken[0], (gains[1] + dealt) / taken[1] / _OPENING_CAUTION, -1, -2]


def _opening(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    worths = opening_worths(fight, me, foes_in_sight(fight, me))
    for _, stance in sorted(zip(worths, WEIGHED_STANCES, strict=True), key=_FIRST, reverse=True):
        yield TakeStance(who=me.id, stance=stance)


def _second_attack(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    foes = foes_in_sight(fight, me)
    matchups = size_up(fight, me, profile_of(fight, me).in_attack, foes, False)
    for one, foe in sorted(zip(matchups, foes, strict=True), key=lambda pair: -pair[0].appeal):
        arguments = {} if me.stance == "defense" else one.strikes[me.stance == "full_attack"].arguments
        yield ticked(fight, me, Attack(who=me.id, target=foe.id, **arguments))
        yield Attack(who=me.id, target=foe.id)


def _round_start(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    if buys_initiative(fight, me):
        yield SpendVoid(who=me.id, use="initiative")


def boost_wishes(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    """The Centre bonus goes on the first roll that comes, and Void on those that save a turn or stave off Fear."""
    roll = head_step(fight).roll
    if me.center_ready:
        yield Accept(who=me.id)
    elif roll in ("recovery", "concentration", "focus") or (roll == "fear" and _void_helps(fight, me)):
        yield Boost(who=me.id, boost="void")


def _void_helps(fight: L5rFight, me: L5rFighter) -> bool:
    chances = [chance_to_meet(one) for one in checks_with_and_without(fight, Boost(who=me.id, boost="void"))]
    return bool(chances) and chances[0] - chances[1] >= _WORTH_VOID_ON_FEAR


_ANSWERS: dict[QuestionKind, Callable[[L5rFight, L5rFighter], Iterator[Command]]] = {
    "stance": _opening,
    "round_start": _round_start,
    "second_attack": _second_attack,
    "boost": boost_wishes,
    "strike": strike_wishes,
    "ability": answer_wishes,
}
