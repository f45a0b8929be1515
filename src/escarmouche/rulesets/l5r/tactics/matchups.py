"""What each attack is worth against one foe, and what that foe's answer costs in each stance.

Wounds change at each blow, and the rest seldom. So the rules are asked about unhurt fighters, and their answers kept
as bare numbers. What wounds add to a TN, and take from a fighter's worth, comes in last.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from msgspec import Struct

from escarmouche.dice.distributions import Distribution, distribution
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r.model.context import Defense
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance, unhurt
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, contest_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import Stopping, stopping
from escarmouche.rulesets.l5r.rolls.numbers import pool_of, roll_numbers
from escarmouche.rulesets.l5r.rolls.paring import for_side
from escarmouche.rulesets.l5r.rolls.reading import Side
from escarmouche.rulesets.l5r.rolls.restrictions import attacks_a_turn
from escarmouche.rulesets.l5r.rolls.weapons import styled
from escarmouche.rulesets.l5r.tactics.blows import HALF_AS_LIKELY, Means, aim_at, bare, options_for, shared_means
from escarmouche.rulesets.l5r.tactics.profiles import Profile, harm_to, harms_to, taking

WEIGHED_STANCES: tuple[Stance, ...] = ("attack", "full_attack", "defense", "full_defense")
_WOUNDS = frozenset(("level", "wound_penalty"))
_STILL_THERE = 0.7
"""What a blow is worth for being a round away: either fighter may fall first."""
_FEEBLE = 0.05


class Strike(Struct, frozen=True, gc=False):
    """`arguments` are those of the attack command, its target aside."""

    worth: float
    chance: float
    arguments: dict[str, Any]


class Matchup(Struct, frozen=True, gc=False):
    """The best strikes in Attack and Full Attack. For each weighed stance, a turn's gain and what the foe answers."""

    appeal: float
    strikes: tuple[Strike, ...]
    gains: tuple[float, ...]
    losses: tuple[float, ...]
    feeble: bool = False
    """Its blows hardly tell, so a Guard may do more."""
    unlikely: tuple[Profile, Profile, Means] | None = None
    """What it was worked out from, if its blow would likely miss."""

    @property
    def centered(self) -> tuple[float, ...]:
        """The gains after a turn in Centre, if one such blow would do more than two without."""
        return _centered(*self.unlikely) if self.unlikely else ()


class _Attacker(Struct, frozen=True, gc=False):
    """`plain` are its stats as `_plain_side` gives them. Its wounds add `handicap` to the TN of its unhurt self."""

    stats: Stats
    weapon: Weapon
    plain: Stats | None
    handicap: int


class _Plain(NamedTuple):
    """A turn of plain attacks. Each hits if the `attack` dice reach `needed`, wounds aside."""

    attacks: int
    attack: Distribution
    needed: int
    damage: Pool
    stop: Stopping


NO_STRIKE = Strike(0, 0, {})


@lru_cache(maxsize=4 * CACHE_SIZE)
def matchup(me: Profile, foe: Profile, means: Means) -> Matchup:
    lost = losses(me, foe.striking)
    in_attack, in_full_attack, attacks = _attackers(me.stats, me.weapon, means.charge)
    upright = _strikes(me, in_attack, foe, means, lost[0], False)[-1]
    bold = _strikes(me, in_full_attack, foe, means, lost[0], False)[-1]
    worth = foe.worth
    gain, bold_gain = _over_a_turn(upright, attacks, worth), _over_a_turn(bold, attacks, worth)
    feeble = gain < _FEEBLE * worth > bold_gain
    unlikely = (me, foe, means) if upright.chance < HALF_AS_LIKELY and not means.center else None
    return Matchup(gain + bold_gain, (upright, bold), (gain, bold_gain, 0, 0), lost, feeble, unlikely)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _centered(me: Profile, foe: Profile, means: Means) -> tuple[float, ...]:
    now = matchup(me, foe, means)
    then = foe.in_attack if foe.stats.stance == "full_attack" else foe  # That opening may not last.
    gains = matchup(me, then, shared_means(True, means.void, means.first, means.band, means.charge)).gains
    later = _STILL_THERE * gains[0], _STILL_THERE * gains[1]
    return later if later[0] > 2 * now.gains[0] or later[1] > now.appeal else ()


def best_strike(me: Profile, stance: Stance, foe: Profile, means: Means) -> Strike:
    return _strikes_with(me, in_stance(me.stats, stance), foe, means, False)[-1]


def rated_strikes(me: Profile, stats: Stats, foe: Profile, means: Means) -> Iterator[Strike]:
    """Every attack that is more than a long shot. `stats` are its own, in the attack's stance."""
    return iter(_strikes_with(me, stats, foe, means, True)[1:])


def _strikes_with(me: Profile, stats: Stats, foe: Profile, means: Means, every: bool) -> list[Strike]:
    attacker = _attacker(stats, styled(me.weapon, "charge") if means.charge else me.weapon)
    return _strikes(me, attacker, foe, means, losses(me, foe.striking)[0], every)


@lru_cache(maxsize=2 * CACHE_SIZE)
def losses(me: Profile, foe: Profile) -> tuple[float, ...]:
    """`foe` is as it is `striking`."""
    weapon, health = foe.weapon, me.health
    theirs, mine, handicap = _apart(_attacker(foe.stats, weapon), me.stats)
    return tuple(
        [
            attacks * attack.at_least(needed + handicap) * harms_to(health, stop)[damage]
            for attacks, attack, needed, damage, stop in _against_each_stance(theirs, weapon, mine, me.defense)
        ]
    )


def turn_gain(strike: Strike, stats: Stats, weapon: Weapon, foe: Profile) -> float:
    return _over_a_turn(strike, attacks_a_turn(stats, weapon), foe.worth)


def _over_a_turn(strike: Strike, attacks: int, foe_worth: float) -> float:
    """A second blow finds less of the foe left."""
    return strike.worth * (1 + (1 - strike.worth / (foe_worth or 1)) * (attacks - 1))


@lru_cache(maxsize=2 * CACHE_SIZE)
def turn_harm(attacker: Profile, target: Profile, band: int = 0) -> float:
    """What a turn of plain attacks takes from the target."""
    own, theirs, handicap = _apart(_attacker(attacker.striking.stats, attacker.weapon), target.stats)
    attacks, attack, needed, damage, stop = _plain(own, attacker.weapon, theirs, target.defense, band)
    return attacks * attack.at_least(needed + handicap) * harm_to(damage, target.health, stop)


def plain_chance(stats: Stats, weapon: Weapon, target: Profile, band: int) -> float:
    """That an attack with no raises and no boost hits."""
    own, theirs, handicap = _apart(_attacker(stats, weapon), target.stats)
    plain = _plain(own, weapon, theirs, target.defense, band)
    return plain.attack.at_least(plain.needed + handicap)


def _apart(attacker: _Attacker, target: Stats) -> tuple[Stats, Stats, int]:
    """Both without their wounds, unless a rule reads them, and what the attacker's then add to its TN."""
    if attacker.plain and (theirs := _plain_side(target, "meets")):
        return attacker.plain, theirs, attacker.handicap
    if _WOUNDS.isdisjoint(attacker.stats.rules.reads) and _WOUNDS.isdisjoint(target.rules.reads):
        return unhurt(attacker.stats), unhurt(target), attacker.handicap
    return attacker.stats, target, 0


@lru_cache(maxsize=CACHE_SIZE)
def _attackers(stats: Stats, weapon: Weapon, charge: bool) -> tuple[_Attacker, _Attacker, int]:
    """In Attack and in Full Attack, with its attacks in a turn."""
    wielded = styled(weapon, "charge") if charge else weapon
    upright, bold = (_attacker(in_stance(stats, stance), wielded) for stance in WEIGHED_STANCES[:2])
    return upright, bold, attacks_a_turn(stats, weapon)


@lru_cache(maxsize=CACHE_SIZE)
def _attacker(stats: Stats, weapon: Weapon) -> _Attacker:
    own = for_side(stats, "deals") or stats
    hurt, whole = (roll_numbers(attack_context(one, weapon)).tn for one in (own, unhurt(own)))
    assert hurt and whole
    return _Attacker(stats, weapon, _plain_side(stats, "deals"), hurt.total - whole.total)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _plain_side(stats: Stats, side: Side) -> Stats | None:
    """Unhurt and pared, unless its rules need more."""
    own = for_side(stats, side)
    return unhurt(own) if own and _WOUNDS.isdisjoint(stats.rules.reads) else None


@lru_cache(maxsize=CACHE_SIZE)
def _against_each_stance(attacker: Stats, weapon: Weapon, target: Stats, defense: Defense) -> list[_Plain]:
    return [_plain(attacker, weapon, *taking(target, defense, stance), 0) for stance in WEIGHED_STANCES]


@lru_cache(maxsize=2 * CACHE_SIZE)
def _plain(attacker: Stats, weapon: Weapon, target: Stats, defense: Defense, band: int) -> _Plain:
    attack, tn = roll_numbers(attack_context(attacker, weapon, target, defense, band))
    assert tn
    return _Plain(
        attacks_a_turn(attacker, weapon),
        distribution(attack.dice),
        tn.total - attack.flat,
        bare(pool_of(damage_context(attacker, weapon, target))),
        stopping(in_stance(target, "attack"), attacker, weapon),
    )


def _strikes(
    me: Profile, attacker: _Attacker, foe: Profile, means: Means, their_turn: float, every: bool
) -> list[Strike]:
    """NO_STRIKE, then `every` one, or else each that betters those before. The foe's turn is worth `their_turn`."""
    own, theirs, handicap = _apart(attacker, foe.stats)
    aim, stop, armor_tn = aim_at(own, attacker.weapon, theirs, foe.defense, means.band)
    health, void_price, strikes, best, toppling = foe.health, me.void_price, [NO_STRIKE], -inf, 0.0
    harms, whole = harms_to(health, stop), health.worth or 1
    for option in options_for(aim, means, armor_tn + handicap, every):
        chance, gain = option.chance, harms[option.damage]
        if option.topples:
            toppling = toppling or _beats(_strength(attacker.stats), _strength(foe.stats)) * their_turn
            gain += toppling * (1 - gain / whole)
        elif option.again:
            gain += option.again * (1 - gain / whole) * gain
        worth = chance * gain - option.void * void_price
        if fallback := option.fallback:
            worth, chance = worth + (fallback[0] - chance) * harms[fallback[1]], fallback[0]
        if every or worth > best:
            strikes.append(Strike(best := worth, chance, option.arguments))
    return strikes


@lru_cache(maxsize=CACHE_SIZE)
def _strength(stats: Stats) -> Pool:
    return bare(pool_of(contest_context(stats)))


@lru_cache(maxsize=1024)
def _beats(mine: Pool, theirs: Pool) -> float:
    at_least, lead = distribution(mine.dice).at_least, theirs.flat + 1 - mine.flat
    return sum([chance * at_least(total + lead) for total, chance in distribution(theirs.dice).items()])
