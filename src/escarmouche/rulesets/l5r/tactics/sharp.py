"""A seasoned player: it weighs each stance, target, manoeuvre and spell, and times its Void Points."""

from collections.abc import Iterator, Sequence
from operator import attrgetter, itemgetter

from escarmouche.engine.commands import Accept, Command, Decline, head_step
from escarmouche.engine.steps import Question
from escarmouche.rulesets.common.roster import foes_in_sight
from escarmouche.rulesets.l5r.attack import Attack
from escarmouche.rulesets.l5r.boosts import Boost, has_void
from escarmouche.rulesets.l5r.stances import acting_stance, condition_against
from escarmouche.rulesets.l5r.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.tactics.duels import NO_STRIKE, STANCES, Duel, best_strike, duel
from escarmouche.rulesets.l5r.tactics.figures import Figure, figure_of
from escarmouche.rulesets.l5r.tactics.magic import rated_casts
from escarmouche.rulesets.l5r.tactics.routine import (
    chores,
    first_allowed,
    free_step,
    good_reach,
    nearest,
    step_back,
    steps_towards,
    within_a_step,
)
from escarmouche.rulesets.l5r.turn_commands import End, TakeStance
from escarmouche.rulesets.l5r.void import VOID_WORTH, SpendVoid

_APPEAL, _FIRST = attrgetter("appeal"), itemgetter(0)
_OPENING_CAUTION = 1.2
"""An opening stance is held from before Initiative to the second turn, so it is exposed for longer."""
_STRIKING = STANCES[:2]
_SWARM = 3
_MOST_OF_VOID = VOID_WORTH - 3
_LAST_EFFORT = 0.1


def sharp(fight: L5rFight, question: Question) -> Command:
    who, kind = question.who, question.kind
    if kind == "turn":
        if fight.active and not fight.simple_left:
            return End(who=who)
        me = fight.fighters[who]
        return _straight_fight(fight, me) or first_allowed(fight, _wishes(fight, me)) or End(who=who)
    if kind == "void_wounds":
        return SpendVoid(who=who, use="wounds") if is_bad_wound(fight, fight.fighters[who]) else Decline(who=who)
    wishes = _ANSWERS[kind](fight, fight.fighters[who]) if kind in _ANSWERS else ()
    return first_allowed(fight, wishes) or question.default or Decline(who=who)


def size_up(fight: L5rFight, me: L5rFighter, mine: Figure, foes: Sequence[L5rFighter], void: bool) -> list[Duel]:
    center, first = me.center_ready, not fight.attacked
    return [duel(mine, figure_of(fight, foe), center, void, first) for foe in foes]


def stakes(duels: Sequence[Duel], friends: int) -> tuple[float, tuple[float, float, float, float]]:
    """What its friends deal in a round, and what its side takes for each of STANCES that it may be in.

    A side wins by dealing more for what it takes, so a choice is worth (its gain + the first) ÷ the second.
    """
    upright = bold = wary = evading = 0.0
    for one in duels:
        first, second, third, fourth = one.losses
        upright, bold, wary, evading = upright + first, bold + second, wary + third, evading + fourth
    on_friends = upright * (friends - 1)
    rest, share = 1 + on_friends / friends, 1 / friends
    taken = (rest + share * upright, rest + share * bold, rest + share * wary, rest + share * evading)
    return on_friends / (len(duels) or 1), taken


def is_bad_wound(fight: L5rFight, me: L5rFighter) -> bool:
    """Whether the hit on offer would use most of what a Void Point spares, or be the last."""
    wounds: int = head_step(fight).wounds.total
    return wounds >= _MOST_OF_VOID or not figure_of(fight, me).worth_at(me.wounds + wounds)


def friends_of(fight: L5rFight, me: L5rFighter) -> list[L5rFighter]:
    """Its side's fighters who still stand, itself included."""
    return [one for one in fight.fighters.values() if one.side == me.side and one.status == "fighting"]


def can_hold_back(me: L5rFighter, friends: Sequence[L5rFighter]) -> bool:
    """Whether a fitter friend carries the fight. The fittest never takes Esquive, or nobody would ever win."""
    return me.level_penalty > 0 and me.level_penalty > min([friend.level_penalty for friend in friends])


def is_swarmed(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter]) -> bool:
    """Whether so many will strike it that Void does more for its Armor TN than for one wound."""
    return len(foes) >= _SWARM * len(friends_of(fight, me))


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
    """What `_wishes` comes to for an armed fighter with its whole turn and nothing in its way, as most are.

    The rules refuse none of it, so they are not asked: that is a tenth of a simulation's time.
    """
    hampered = me.conditions or me.level == "down" or me.stance not in _STRIKING or fight.simple_left < 2
    if hampered or me.at or me.held is None or me.sheet.spells or me.casting:
        return None
    foes = foes_in_sight(fight, me)
    if not foes or (not fight.round_begun and is_swarmed(fight, me, foes)):
        return None
    duels = size_up(fight, me, figure_of(fight, me).at_ease, foes, void_to_spare(fight, me))
    best = max(duels, key=_APPEAL)
    if fight.active is None and me.last_turn and (stance := _best_stance(fight, me, best, duels)) != me.stance:
        return TakeStance(who=me.id, stance=stance)
    strike = best.strikes[me.stance == "full_attack"]
    return None if strike is NO_STRIKE else Attack(who=me.id, target=foes[duels.index(best)].id, **strike.arguments)


def _wishes(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    who = me.id
    may_shift = fight.active is None and me.last_turn > 0
    if (me.conditions or me.casting or not me.held) and (duties := list(chores(fight, me))):
        if may_shift:
            yield from _shift(me, "attack" if me.casting or me.sheet.attack_action == "simple" else "defense")
        yield from duties
    foes = foes_in_sight(fight, me)
    if not foes:
        return
    mine = figure_of(fight, me).at_ease
    if not fight.round_begun and is_swarmed(fight, me, foes):
        yield SpendVoid(who=who, use="armor_tn")
    near = within_a_step(fight, me, mine.weapon, foes) if me.at else foes
    void = void_to_spare(fight, me) and me.level != "down"
    duels = size_up(fight, me, mine, near, void)
    best = max(duels, key=_APPEAL) if duels else None
    if me.sheet.spells:
        yield from _casting(fight, me, foes, best.gains[0] if best else 0, may_shift)
    if best is None:
        if may_shift:
            yield from _shift(me, "attack" if me.sheet.attack_action == "simple" else "defense")
        yield from steps_towards(fight, me, nearest(me, foes).at, good_reach(me, mine.weapon))
        return
    if may_shift and (stance := _best_stance(fight, me, best, duels)) != me.stance:
        yield TakeStance(who=who, stance=stance)
    foe, stance = near[duels.index(best)], acting_stance(fight, me)
    if stance == "defense":
        strike = best_strike(mine, stance, figure_of(fight, foe), me.center_ready, void, not fight.attacked)
    elif stance in _STRIKING:
        strike = best.strikes[stance == "full_attack"]
    else:
        return
    if me.level == "down" and strike.chance >= _LAST_EFFORT:
        yield SpendVoid(who=who, use="act")
    if me.at:
        if mine.weapon.ranged:
            yield from step_back(fight, me, foe)
        yield from free_step(fight, me, foe, mine.weapon)
    yield Attack(who=who, target=foe.id, **strike.arguments)


def _best_stance(fight: L5rFight, me: L5rFighter, best: Duel, duels: Sequence[Duel]) -> str:
    friends = friends_of(fight, me)
    holds_back = can_hold_back(me, friends) and not condition_against(me, "full_defense")
    if holds_back and me.level == "down":
        return "full_defense"
    dealt, (in_attack, in_full_attack, _, in_full_defense) = stakes(duels, len(friends))
    stance, worth = "attack", (best.gains[0] + dealt) / in_attack
    if (bolder := (best.gains[1] + dealt) / in_full_attack) > worth and not condition_against(me, "full_attack"):
        stance, worth = "full_attack", bolder
    if holds_back and dealt / in_full_defense > worth:
        return "full_defense"
    return "defense" if me.conditions and condition_against(me, stance) else stance


def _shift(me: L5rFighter, stance: str) -> Iterator[Command]:
    wanted = "defense" if condition_against(me, stance) else stance
    if wanted != me.stance:
        yield TakeStance(who=me.id, stance=wanted)


def _casting(
    fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], blow: float, may_shift: bool
) -> Iterator[Command]:
    side = [one for one in fight.fighters.values() if one.side == me.side and one.status in ("fighting", "out")]
    worth, cast = max(rated_casts(fight, me, foes, side, blow), key=_FIRST, default=(0, None))
    if cast and worth > blow:
        if may_shift:
            yield from _shift(me, "attack")
        yield cast


def opening_worths(fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter]) -> list[float]:
    """Everyone chooses at once, so the stances that foes have already named are not looked at."""
    mine = figure_of(fight, me).at_ease
    near = within_a_step(fight, me, mine.weapon, foes) if me.at else foes
    if me.sheet.spells or (not me.held and me.carried):
        return [1, 0, 0.5, 0]
    if not near:
        return [0.5, 0, 1, 0]
    duels = [duel(mine, figure_of(fight, foe).at_ease, False, False, True) for foe in near]
    gains, (dealt, taken) = max(duels, key=_APPEAL).gains, stakes(duels, len(friends_of(fight, me)))
    # A first turn cannot change the stance, so one that hampers attacks would waste it.
    return [(gains[0] + dealt) / taken[0], (gains[1] + dealt) / taken[1] / _OPENING_CAUTION, -1, -2]


def _opening(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    worths = opening_worths(fight, me, foes_in_sight(fight, me))
    for _, stance in sorted(zip(worths, STANCES, strict=True), key=_FIRST, reverse=True):
        yield TakeStance(who=me.id, stance=stance)


def _second_attack(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    foes = foes_in_sight(fight, me)
    duels = size_up(fight, me, figure_of(fight, me).at_ease, foes, False)
    for one, foe in sorted(zip(duels, foes, strict=True), key=lambda pair: -pair[0].appeal):
        arguments = {} if me.stance == "defense" else one.strikes[me.stance == "full_attack"].arguments
        yield Attack(who=me.id, target=foe.id, **arguments)


def _boost(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    """The Centre bonus goes on the first roll that comes, and Void on those that save a turn."""
    roll = head_step(fight).roll
    if me.center_ready:
        yield Accept(who=me.id)
    elif roll in ("recovery", "concentration"):
        yield Boost(who=me.id, boost="void")


_ANSWERS = {"stance": _opening, "second_attack": _second_attack, "boost": _boost}
