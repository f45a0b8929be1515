"""A seasoned player: it picks its target, spends its reserve where that pays most, and pairs up for combos."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import inf
from operator import attrgetter, itemgetter

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.schema import MAX_POINTS
from escarmouche.engine.steps import Question
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.shido.abilities import Live, shared_stats, vitals_of
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import Blow, attack_pool, damage_dealt
from escarmouche.rulesets.shido.combos import DeclareCombo
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE, Stats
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
    shared_target,
    shielding,
)
from escarmouche.rulesets.shido.tactics.moves import best_move
from escarmouche.rulesets.shido.tactics.plain import last_resort, reaction_command

Rated = tuple[float, Effort, Effort]
"""An attack's worth, with the effort of the fighter and that of its partner."""
_POWER_PRICE = 1.5
"""The health that a point of reserve is worth to one who is running short of it for more than blows."""
_HEALTH_AN_EXCHANGE = 7
_ALONE = Effort(0)
_FIRST = itemgetter(0)
_PLAYED_AS = attrgetter("player", "auto", "hidden")


def sharp(fight: ShidoFight, question: Question) -> Iterator[Command]:
    me, on_turn = fight.fighters[question.who], question.kind == "turn"
    if fight.gifted:
        usual = _action(fight, me, may_pair=True) if on_turn else None
        yield from with_abilities(fight, question, usual, novice=False)
    if on_turn and (attack := _action(fight, me, may_pair=False)):
        yield attack
    yield last_resort(question)


def sharp_habit(fight: ShidoFight, question: Question) -> Command | None:
    who = question.who
    if fight.gifted:
        return None
    if question.kind == "turn":
        return _action(fight, fight.fighters[who], may_pair=True)
    if question.kind == "react":
        me, blow = fight.fighters[who], fight.agenda[-1].blow
        attack = attack_pool(fight, blow).flat
        attacker = _counterable(fight, blow) if fight.setting.options.counter_damage else None
        return _best_reaction(who, profile_of(fight, me), rough(me.health), me.reserve, attack, blow.no_dodge, attacker)
    return None


def rated_attacks(mine: Profile, partner: Profile | None, bonus: int, foe: Profile, health: int) -> Iterator[Rated]:
    for own, other in product(mine.attacks, partner.attacks if partner else [_ALONE]):
        dealt = best_harm(own.bonus + other.bonus + bonus, own.no_dodge or other.no_dodge, foe, health)
        uses = own.is_limited + other.is_limited
        yield dealt - RESERVE_PRICE * (own.cost + other.cost) - USE_PRICE * uses, own, other


@lru_cache(maxsize=2 * CACHE_SIZE)
def best_attack(mine: Profile, partner: Profile | None, bonus: int, foe: Profile, health: int) -> Rated:
    return max(rated_attacks(mine, partner, bonus, foe, health), key=_FIRST)


def partner_of(fight: ShidoFight, me: ShidoFighter) -> ShidoFighter | None:
    """The other half of the combo whose moment has come."""
    slot = fight.slots[0]
    return None if slot.partner is None else fight.fighters[slot.partner if slot.who == me.id else slot.who]


@lru_cache(maxsize=2 * CACHE_SIZE)
def combo_gain(mine: Profile, partner: Profile, foe: Profile, health: int) -> float:
    """What a combo adds to two attacks made apart."""
    apart = best_attack(mine, None, 0, foe, health)[0] + best_attack(partner, None, 0, foe, health)[0]
    return best_attack(mine, partner, mine.options.combo_bonus, foe, health)[0] - apart


class _Plan(Struct, frozen=True):
    """The best attack on one foe."""

    worth: float
    own: Effort
    other: Effort
    foe: Profile
    health: int
    urgency: float


@lru_cache(maxsize=2 * CACHE_SIZE)
def _plan(mine: Profile, partner: Profile | None, bonus: int, foe: Stats, damage: int) -> _Plan:
    profile, health, urgency = shared_target(foe, damage, mine.options)
    worth, own, other = best_attack(mine, partner, bonus, profile, health)
    return _Plan(worth * urgency, own, other, profile, health, urgency)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _plan_on(
    mine: Profile,
    partner: Profile | None,
    bonus: int,
    sheet: ShidoSheet,
    worn: tuple[int, ...],
    effects: tuple[Effect, ...],
    damage: int,
    live: Live,
) -> _Plan:
    return _plan(mine, partner, bonus, shared_stats(sheet, worn, effects, live), damage - shielding(effects))


def _action(fight: ShidoFight, me: ShidoFighter, *, may_pair: bool) -> Command | None:
    mine, slot = profile_of(fight, me), fight.slots[0]
    partner = partner_of(fight, me) if slot.partner else None
    theirs = profile_of(fight, partner) if partner else None
    bonus = slot.bonus + me.prepared + (partner.prepared if partner else 0)
    has_powers = bool(mine.powers)
    if has_powers:
        mine = _saving(fight, me, mine)
    best, target, most, gifted = None, "", -inf, fight.gifted
    for foe in foes_in_sight(fight, me):
        plan = _plan_on(
            mine, theirs, bonus, foe.sheet, foe.worn, foe.effects, foe.damage, gifted and vitals_of(fight, foe)
        )
        if plan.worth > most:
            best, target, most = plan, foe.id, plan.worth
    if best is None:
        return None
    ally = _next_ally(fight, me) if may_pair and partner is None and me.last_action != fight.round else None
    allied = profile_of(fight, ally) if ally else None
    gain = combo_gain(mine, allied, best.foe, best.health) if allied else 0
    move = best_move(fight, me) if (has_powers or me.disarmed) and partner is None else None
    if move and move.worth > most + max(gain, 0) * best.urgency:
        return move.command
    if ally and allied and gain > 0 and not (allied.powers and _has_better_to_do(fight, ally, best, gain)):
        return DeclareCombo(who=me.id, partner=ally.id)
    return Attack(who=me.id, target=target, technique=best.own.named, partner_technique=best.other.named)


def _saving(fight: ShidoFight, me: ShidoFighter, mine: Profile) -> Profile:
    """A healer strikes as if it lacked the price of its cheapest cure."""
    cures = [one.cost for one in mine.powers if one.technique and one.technique.heal]
    return profile_of(fight, replace(me, spent=me.spent + min(cures))) if cures else mine


def _has_better_to_do(fight: ShidoFight, ally: ShidoFighter, plan: _Plan, gain: float) -> bool:
    """Than its share of a combo."""
    theirs = profile_of(fight, ally)
    if not (move := best_move(fight, ally)):
        return False
    return move.worth > (best_attack(theirs, None, 0, plan.foe, plan.health)[0] + gain) * plan.urgency


def _next_ally(fight: ShidoFight, me: ShidoFighter) -> ShidoFighter | None:
    """The next to act of those played as it is: a tactic does not decide for a player or a novice."""
    for slot in fight.slots:
        ally = fight.fighters[slot.who]
        if ally.side == me.side and ally is not me and ally.last_action != fight.round and slot.partner is None:
            sheet = ally.sheet
            if _PLAYED_AS(sheet) == _PLAYED_AS(me.sheet) and sheet.tactics != "plain" and ally.status == "fighting":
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
