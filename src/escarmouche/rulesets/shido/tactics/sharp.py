"""A seasoned player: it picks its target, spends its reserve where that pays most, pairs up, and manoeuvres."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.schema import MAX_POINTS
from escarmouche.engine.steps import Question
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.shido.abilities import vitals_of
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import Blow, attack_pool, damage_dealt
from escarmouche.rulesets.shido.combos import DeclareCombo
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE
from escarmouche.rulesets.shido.tactics.abilities import with_abilities
from escarmouche.rulesets.shido.tactics.estimates import (
    RESERVE_PRICE,
    USE_PRICE,
    Effort,
    Profile,
    best_harm,
    harm,
    pass_chance,
    profile_of,
    rough,
    sheet_target,
)
from escarmouche.rulesets.shido.tactics.estimates import best_attack as best_attack
from escarmouche.rulesets.shido.tactics.estimates import rated_attacks as rated_attacks
from escarmouche.rulesets.shido.tactics.manoeuvres import Race, leverage
from escarmouche.rulesets.shido.tactics.moves import allies_of, best_move
from escarmouche.rulesets.shido.tactics.plain import last_resort, reaction_command

_POWER_PRICE = 1.5
"""The health that a point of reserve is worth to one who is running short of it for more than blows."""
_HEALTH_AN_EXCHANGE = 7
_FIRST = itemgetter(0)
_MOST_PLANS = 128


def sharp(fight: ShidoFight, question: Question) -> Iterator[Command]:
    me, on_turn = fight.fighters[question.who], question.kind == "turn"
    if fight.gifted:
        usual = _action(fight, me) if on_turn else None
        yield from with_abilities(fight, question, usual, novice=False)
    if on_turn and (attack := _action(fight, me, may_pair=False)):
        yield attack
    yield last_resort(question)


def sharp_habit(fight: ShidoFight, question: Question) -> Command | None:
    who = question.who
    if fight.gifted:
        return None
    if question.kind == "turn":
        return _action(fight, fight.fighters[who])
    if question.kind == "react":
        me, blow = fight.fighters[who], fight.agenda[-1].blow
        attack = attack_pool(fight, blow).flat
        attacker = _counterable(fight, blow) if fight.setting.options.counter_damage else None
        return _best_reaction(who, profile_of(fight, me), rough(me.health), me.reserve, attack, blow.no_dodge, attacker)
    return None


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
    """The best attack on one foe."""

    worth: float
    own: str | bool
    other: str | bool
    foe: Profile
    health: int
    leverage: float


@lru_cache(maxsize=1024)
def _plans(mine: Profile, partner: Profile | None, bonus: int) -> dict[tuple[Profile, int], _Plan]:
    """Those worked out so far, by the foe's profile and rough health."""
    return {}


def _new_plan(mine: Profile, partner: Profile | None, bonus: int, foe: Profile, health: int) -> _Plan:
    worth, own, other = best_attack(mine, partner, bonus, foe, health)
    plans = _plans(mine, partner, bonus)
    if len(plans) >= _MOST_PLANS:
        plans.clear()
    plan = _Plan(worth, own.named, other.named, foe, health, leverage(mine, partner, bonus, foe, health))
    plans[foe, health] = plan
    return plan


def _action(fight: ShidoFight, me: ShidoFighter, may_pair: bool = True) -> Command | None:
    mine, slot = profile_of(fight, me), fight.slots[0]
    theirs, bonus, has_powers = None, slot.bonus + me.prepared, mine.powers
    if slot.partner and (partner := partner_of(fight, me)):
        theirs, bonus = profile_of(fight, partner), bonus + partner.prepared
    if has_powers:
        mine = _saving(fight, me, mine)
    plans, options, gifted, side = _plans(mine, theirs, bonus), mine.options, fight.gifted, me.side
    best, target, most, urgent, foes, allies = None, me, -inf, 0.0, 0, 0
    for one in fight.fighters.values():
        if one.status != "fighting":
            continue
        if one.side == side:
            allies += 1 + one.sheet.bonus_actions
        elif not one.sheet.hidden:
            foes += 1 + one.sheet.bonus_actions
            live = gifted and vitals_of(fight, one)
            profile, health, urgency = sheet_target(one.sheet, one.worn, one.effects, live, one.damage, options)
            plan = plans.get((profile, health)) or _new_plan(mine, theirs, bonus, profile, health)
            if plan.worth * urgency > most:
                best, target, most, urgent = plan, one, plan.worth * urgency, urgency
    if best is None:
        return None
    if theirs is None:
        ally = _next_ally(fight, me) if may_pair and allies > 1 and me.last_action != fight.round else None
        allied = profile_of(fight, ally) if ally else None
        gain = combo_gain(mine, allied, best.foe, best.health) if allied else 0.0
        move = best_move(fight, me) if has_powers or me.disarmed else None
        if move and move.worth > most + max(gain, 0) * urgent:
            return move.command
        if ally and allied and gain > 0 and not (allied.powers and _has_better_to_do(fight, ally, best, gain, urgent)):
            return DeclareCombo(who=me.id, partner=ally.id)
    if best.leverage * allies > foes:
        race = Race(fight, me, foes_in_sight(fight, me), allies_of(fight, me))
        if better := race.better_than(best.worth, target, theirs, bonus):
            return better
    return Attack(who=me.id, target=target.id, technique=best.own, partner_technique=best.other)


def _saving(fight: ShidoFight, me: ShidoFighter, mine: Profile) -> Profile:
    """A healer strikes as if it lacked the price of its cheapest cure."""
    cures = [one.cost for one in mine.powers if one.technique and one.technique.heal]
    return profile_of(fight, replace(me, spent=me.spent + min(cures))) if cures else mine


def _has_better_to_do(fight: ShidoFight, ally: ShidoFighter, plan: _Plan, gain: float, urgency: float) -> bool:
    """Than its share of a combo."""
    theirs = profile_of(fight, ally)
    if not (move := best_move(fight, ally)):
        return False
    return move.worth > (best_attack(theirs, None, 0, plan.foe, plan.health)[0] + gain) * urgency


def _next_ally(fight: ShidoFight, me: ShidoFighter) -> ShidoFighter | None:
    """The next to act of those played as it is: a tactic does not decide for a player or a novice."""
    own, fighters = me.sheet, fight.fighters
    for slot in fight.slots:
        ally = fighters[slot.who]
        if ally.side == me.side and ally is not me and ally.last_action != fight.round and slot.partner is None:
            sheet = ally.sheet
            alike = sheet.player == own.player and sheet.auto == own.auto and sheet.hidden == own.hidden
            if alike and sheet.tactics != "plain" and ally.status == "fighting":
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
