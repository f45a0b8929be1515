"""The choices that strike no blow now: Full Defense, Center, a Guard, a delay, and Void as a round opens."""

from collections.abc import Iterator, Sequence

from escarmouche.engine.coach import Candidate
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.messages import say
from escarmouche.rulesets.l5r.combat.guard import Guard
from escarmouche.rulesets.l5r.combat.void import SpendVoid
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.rolls.abilities import in_stance
from escarmouche.rulesets.l5r.rolls.restrictions import allowed_stances
from escarmouche.rulesets.l5r.tactics.balance import Balance
from escarmouche.rulesets.l5r.tactics.blows import Means
from escarmouche.rulesets.l5r.tactics.matchups import best_strike, turn_gain
from escarmouche.rulesets.l5r.tactics.profiles import as_seen_by, profile_of
from escarmouche.rulesets.l5r.tactics.routine import band_from, nearest
from escarmouche.rulesets.l5r.tactics.timing import centers_for_charge, waits_for_foe
from escarmouche.rulesets.l5r.turn.commands import Delay, TakeStance

# These weights were fitted with benchmarks/advice.py.
_PUT_OFF = 0.8
"""What a blow in the next round is worth, beside the same blow now."""
_GUARD = 1.1
_ARMOR_PRICE = 2.2
"""In usual prices of a Void Point: the same point could take a sure 10 wounds off a hit of this round."""
_WOUNDS_A_POINT = 24
"""A fighter lives to spend about one Void Point on hits for so many wounds that it has left."""
_HEAD_START = 1.5
"""Going first counts in more than one round."""


def full_defense(me: L5rFighter, balance: Balance) -> Candidate:
    """With no friend to fight on, it only puts the same blows off."""
    merit = balance.merit(0, "full_defense")
    return Candidate((TakeStance(who=me.id, stance="full_defense"),), say("analysis.l5r.full_defense"), merit)


def center(fight: L5rFight, me: L5rFighter, balance: Balance, near: Sequence[L5rFighter]) -> Candidate:
    """It is judged over two rounds: this one, and the one whose blow it prepares."""
    mine, merits = profile_of(fight, me).in_attack, [0.99 * balance.merit(0, "attack")]
    stances: tuple[Stance, ...] = ("attack", "full_attack")
    for foe in (foe for foe in balance.foes if foe in near):
        theirs, means = as_seen_by(fight, me, foe), Means(center=True, band=band_from(me, foe, mine.weapon))
        for stance in (stance for stance in stances if stance in allowed_stances(mine.stats)):
            strike = best_strike(mine, stance, theirs, means)
            blow = turn_gain(strike, in_stance(mine.stats, stance), mine.weapon, theirs)
            gain = _PUT_OFF * balance.urgency(foe) * blow
            merits.append((gain + 2 * balance.dealt) / (balance.taken("attack") + balance.taken(stance)))
    return Candidate((TakeStance(who=me.id, stance="center"),), say("analysis.l5r.center"), max(merits))


def guards(
    fight: L5rFight, me: L5rFighter, balance: Balance, stance: Stance, first: Sequence[Command]
) -> Iterator[Candidate]:
    """The best one, if it spares its side anything. The `first` commands put it in the stance."""
    found = []
    for ward in (one for one in balance.friends if within(me.at, one.at, CLOSE)):
        later = fight.copy()
        later.guards = (*(pair for pair in fight.guards if pair[0] != me.id), (me.id, ward.id))
        mine, theirs = (profile_of(later, later.fighters[one.id]) for one in (me, ward))
        taken = balance.taken_with({me.id: mine.taking(stance), ward.id: theirs})
        if taken < balance.taken(stance):
            label = say("advice.guard", stance=stance, target=ward.name)
            found.append(Candidate((*first, Guard(who=me.id, target=ward.id)), label, _GUARD * balance.dealt / taken))
    yield from sorted(found, key=lambda one: -one.worth)[:1]


def waiting(
    fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], closing: float, may_shift: bool
) -> Iterator[Candidate]:
    """With nobody in reach, the ways to let a foe run up. Each comes just before `closing` in."""
    if waits_for_foe(fight, me, foes):
        coming = nearest(me, [foe for foe in foes if foe.id in fight.to_act])
        yield Candidate((Delay(who=me.id),), say("advice.delay", target=coming.name), 1.02 * closing)
    if may_shift and centers_for_charge(fight, me, foes):
        yield Candidate((TakeStance(who=me.id, stance="center"),), say("analysis.l5r.center"), 1.01 * closing)


def round_openers(fight: L5rFight, me: L5rFighter, balance: Balance) -> Iterator[Candidate]:
    """They take no action. Each one's worth is what it gains over its price."""
    armor, initiative = SpendVoid(who=me.id, use="armor_tn"), SpendVoid(who=me.id, use="initiative")
    if not balance.foes or why_not(fight, armor):
        return
    price, cost = profile_of(fight, me).void_price, say("analysis.l5r.void_left", points=me.void_points - 1)
    later = fight.copy()
    armor.perform(later)
    spared = balance.taken(me.stance) - balance.taken_with({me.id: profile_of(later, later.fighters[me.id])})
    yield Candidate((armor,), say("analysis.l5r.void_armor"), spared - _ARMOR_PRICE * _needed(fight, me) * price, cost)
    later = fight.copy()
    initiative.perform(later)
    if passed := [foe for foe in balance.foes if _leads(later, me, foe) and not _leads(fight, me, foe)]:
        gain = _HEAD_START * max(map(balance.forestalled, passed))
        label = say("advice.void_initiative", target=[foe.name for foe in passed])
        yield Candidate((initiative,), label, gain - price, cost)


def _needed(fight: L5rFight, me: L5rFighter) -> float:
    """The share of its Void Points that it will live to spend on wounds."""
    useful = (len(profile_of(fight, me).health.curve) - me.wounds) / _WOUNDS_A_POINT
    return min(useful / me.void_points, 1)


def _leads(fight: L5rFight, me: L5rFighter, foe: L5rFighter) -> bool:
    order = fight.to_act
    return me.id in order and foe.id in order[order.index(me.id) :]
