"""A seasoned player: it picks its target, spends its reserve where that pays most, pairs up, and manoeuvres."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.schema import MAX_POINTS
from escarmouche.engine.steps import Question
from escarmouche.engine.temper import tactic_name
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.shido.abilities import Live, vitals_of
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import Blow, attack_pool, damage_dealt
from escarmouche.rulesets.shido.combos import DeclareCombo
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE
from escarmouche.rulesets.shido.tactics.abilities import with_abilities
from escarmouche.rulesets.shido.tactics.estimates import (
    RESERVE_PRICE,
    USE_PRICE,
    Effort,
    Profile,
    Target,
    best_attack,
    best_harm,
    harm,
    pass_chance,
    profile_of,
    rough,
    sheet_target,
)
from escarmouche.rulesets.shido.tactics.manoeuvres import Race, leverage
from escarmouche.rulesets.shido.tactics.moves import allies_of, best_move
from escarmouche.rulesets.shido.tactics.plain import last_resort, reaction_command

_POWER_PRICE = 1.5
"""The health that a point of reserve is worth to one who is running short of it for more than blows."""
_HEALTH_AN_EXCHANGE = 7
_FIRST = itemgetter(0)
_MOST_PLANS = 512


def sharp(fight: ShidoFight, question: Question) -> Iterator[Command]:
    me, on_turn = fight.fighters[question.who], question.kind == "turn"
    if fight.gifted:
        usual = _action(fight, me) if on_turn else None
        yield from with_abilities(fight, question, usual, novice=False)
    if on_turn and (attack := _action(fight, me, may_pair=False)):
        yield attack
    yield last_resort(question)


def sharp_habit(fight: ShidoFight, question: Question) -> Command | None:
    """None where abilities are to be weighed."""
    me = fight.fighters[question.who]
    if question.kind == "turn":
        return None if me.sheet.own_abilities else _action(fight, me)
    if question.kind == "react":
        blow = fight.agenda[-1].blow
        if fight.gifted and (_has_rules(me) or any(_has_rules(fight.fighters[one.who]) for one in blow.strikers)):
            return None
        attack = attack_pool(fight, blow).flat
        attacker = _counterable(fight, blow) if fight.setting.options.counter_damage else None
        health = rough(me.sheet.full_health - me.damage)
        return _best_reaction(me.id, profile_of(fight, me), health, me.reserve, attack, blow.no_dodge, attacker)
    return None


def _has_rules(fighter: ShidoFighter) -> bool:
    return bool(fighter.sheet.own_abilities) or any(effect.rules for effect in fighter.effects)


def partner_of(fight: ShidoFight, me: ShidoFighter) -> ShidoFighter | None:
    """The other half of the combo whose moment has come."""
    slot = fight.slots[0]
    return None if slot.partner is None else fight.fighters[slot.partner if slot.who == me.id else slot.who]


@lru_cache(maxsize=2 * CACHE_SIZE)
def combo_gain(mine: Profile, partner: Profile, foe: Profile, health: int) -> float:
    """What a combo adds to two attacks made apart."""
    apart = best_attack(mine, None, 0, foe, health)[0] + best_attack(partner, None, 0, foe, health)[0]
    return best_attack(mine, partner, mine.options.combo_bonus, foe, health)[0] - apart


class _Plan(Struct, frozen=True, gc=False):
    """The best attack on one foe. Its `rank` is its `worth`, scaled by the foe's urgency."""

    rank: float
    worth: float
    own: str | bool
    other: str | bool
    foe: Target
    leverage: float


_Sight = tuple[ShidoSheet, tuple[int, ...], tuple[Effect, ...], Live, int]
"""A foe, as `sheet_target` takes it."""


@lru_cache(maxsize=256)
def _plans(mine: Profile, partner: Profile | None, bonus: int) -> dict[_Sight, _Plan]:
    """Those worked out so far. One is read for each foe at each action, and a dict is the quickest to read."""
    return {}


def _new_plan(mine: Profile, partner: Profile | None, bonus: int, sight: _Sight) -> _Plan:
    foe, plans = sheet_target(*sight, mine.options), _plans(mine, partner, bonus)
    attack = (mine, partner, bonus, foe.profile, foe.health)
    worth, own, other = best_attack(*attack)
    if len(plans) >= _MOST_PLANS:
        plans.clear()
    plans[sight] = plan = _Plan(worth * foe.urgency, worth, own.named, other.named, foe, leverage(*attack))
    return plan


def _action(fight: ShidoFight, me: ShidoFighter, may_pair: bool = True) -> Command | None:
    mine, slot = profile_of(fight, me), fight.slots[0]
    theirs, bonus, has_moves = None, slot.bonus + me.prepared, mine.powers or me.disarmed
    if slot.partner and (partner := partner_of(fight, me)):
        theirs, bonus = profile_of(fight, partner), bonus + partner.prepared
    if has_moves:
        mine = _saving(fight, me, mine)
    plans, gifted, side = _plans(mine, theirs, bonus), fight.gifted, me.side
    best, target, foes, allies = None, me, 0, 0
    for one in fight.fighters.values():
        if one.status == "fighting":
            sheet = one.sheet
            if one.side == side:
                allies += 1 + sheet.bonus_actions
            elif not sheet.hidden:
                foes += 1 + sheet.bonus_actions
                sight = sheet, one.worn, one.effects, gifted and vitals_of(fight, one), one.damage
                plan = plans.get(sight) or _new_plan(mine, theirs, bonus, sight)
                if best is None or plan.rank > best.rank:
                    best, target = plan, one
    if best is None:
        return None
    if theirs is None:
        ally = _next_ally(fight, me) if may_pair and allies > 1 and me.last_action != fight.round else None
        if (ally or has_moves) and (other := _instead(fight, me, mine, best, ally, bool(has_moves))):
            return other
    if best.leverage * allies > foes:
        race = Race(fight, me, foes_in_sight(fight, me), allies_of(fight, me))
        if better := race.better_than(best.worth, target, theirs, bonus):
            return better
    return Attack(who=me.id, target=target.id, technique=best.own, partner_technique=best.other)


def _instead(
    fight: ShidoFight, me: ShidoFighter, mine: Profile, plan: _Plan, ally: ShidoFighter | None, has_moves: bool
) -> Command | None:
    """A move, or a combo with this ally, if it beats the attack."""
    profile, health, urgency = plan.foe
    allied = profile_of(fight, ally) if ally else None
    gain = combo_gain(mine, allied, profile, health) if allied else 0.0
    if has_moves and (move := best_move(fight, me)) and move.worth > plan.rank + max(gain, 0) * urgency:
        return move.command
    if ally and allied and gain > 0 and not (allied.powers and _has_better_to_do(fight, ally, plan.foe, gain)):
        return DeclareCombo(who=me.id, partner=ally.id)
    return None


def _saving(fight: ShidoFight, me: ShidoFighter, mine: Profile) -> Profile:
    """A healer strikes as if it lacked the price of its cheapest cure."""
    cures = [one.cost for one in mine.powers if one.technique and one.technique.heal]
    return profile_of(fight, replace(me, spent=me.spent + min(cures))) if cures else mine


def _has_better_to_do(fight: ShidoFight, ally: ShidoFighter, foe: Target, gain: float) -> bool:
    """Than its share of a combo."""
    theirs = profile_of(fight, ally)
    if not (move := best_move(fight, ally)):
        return False
    return move.worth > (best_attack(theirs, None, 0, foe.profile, foe.health)[0] + gain) * foe.urgency


def _next_ally(fight: ShidoFight, me: ShidoFighter) -> ShidoFighter | None:
    """The next to act of those played as it is: a tactic does not decide for a player or a novice."""
    own, fighters = me.sheet, fight.fighters
    for slot in fight.slots:
        ally = fighters[slot.who]
        if ally.side == me.side and ally is not me and ally.last_action != fight.round and slot.partner is None:
            sheet = ally.sheet
            alike = sheet.player == own.player and sheet.auto == own.auto and sheet.hidden == own.hidden
            if alike and ally.status == "fighting" and tactic_name(fight, ally.id, "sharp") == "sharp":
                return ally
    return None


def _counterable(fight: ShidoFight, blow: Blow) -> Profile | None:
    return profile_of(fight, fight.fighters[blow.who]) if fight.setting.options.counter_damage else None


def rated_reactions(fight: ShidoFight, me: ShidoFighter) -> Iterator[tuple[float, Effort]]:
    blow = head_step(fight).blow
    attack = attack_pool(fight, blow).flat
    attacker = _counterable(fight, blow)
    return _rated_reactions(profile_of(fight, me), me.health, me.reserve, attack, blow.no_dodge, attacker)


def _reserve_price(mine: Profile, reserve: int, health: int) -> float:
    """What a point spent on a parry would have added to its own attacks, if it lives to run short."""
    plain_blow = best_harm(mine.attacks[0].bonus, False, mine, rough(MAX_POINTS))
    attacks_left = 1 + health / _HEALTH_AN_EXCHANGE
    gains = [
        (best_harm(one.bonus, one.no_dodge, mine, rough(MAX_POINTS)) - plain_blow) / one.cost
        for one in mine.techniques
        if reserve < one.cost * (attacks_left + 1)
    ]
    short = any(reserve < one.cost * attacks_left for one in mine.powers)
    return max([_POWER_PRICE if short else RESERVE_PRICE, *gains])


def _rated_reactions(
    mine: Profile, health: int, reserve: int, attack: int, no_dodge: bool, attacker: Profile | None
) -> Iterator[tuple[float, Effort]]:
    price = _reserve_price(mine, reserve, health)
    for effort in mine.reactions(no_dodge):
        worth = -harm(attack, mine, effort, health) - price * effort.cost - 2 * USE_PRICE * effort.is_limited
        if attacker and effort.reaction == "counter":
            wins = 1 - pass_chance(attack, effort, mine.options)
            # A die that wins is a high one.
            worth += wins * damage_dealt(round(20 - 10 * wins) + effort.bonus, attacker.trait("endurance")).total
        yield worth, effort


@lru_cache(maxsize=2 * CACHE_SIZE)
def _best_reaction(
    who: str, mine: Profile, health: int, reserve: int, attack: int, no_dodge: bool, attacker: Profile | None
) -> React:
    return reaction_command(
        who, max(_rated_reactions(mine, health, reserve, attack, no_dodge, attacker), key=_FIRST)[1]
    )
