"""What each attack is worth against one foe, and what that foe's answer costs in each stance.

Wounds change at each blow, and the rest seldom. So the rules are asked about unhurt fighters, and their answers kept
as bare numbers. What wounds add to a TN, and take from a fighter's worth, comes in last.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.dice.distributions import Distribution, distribution
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context, Defense, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance, unhurt
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, contest_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import Stopping, armor_tn_against, stopping
from escarmouche.rulesets.l5r.rolls.numbers import against_armor, own_numbers, pool_of, roll_numbers, without_target
from escarmouche.rulesets.l5r.rolls.paring import for_side
from escarmouche.rulesets.l5r.rolls.raises import (
    feint_bonus,
    manoeuvre_cost,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.reading import Side
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, attacks_a_turn, rule_against
from escarmouche.rulesets.l5r.rolls.weapons import styled, takes_void
from escarmouche.rulesets.l5r.tactics.profiles import Profile, harm_to, harms_to, reaches, taking

WEIGHED_STANCES: tuple[Stance, ...] = ("attack", "full_attack", "defense", "full_defense")
_WOUNDS = frozenset(("level", "wound_penalty"))
_STILL_THERE = 0.7
"""What a blow is worth for being a round away: either fighter may fall first."""
_FEEBLE = 0.05
_LONG_SHOT = 0.05
_HALF_AS_LIKELY = 0.5
"""No manoeuvre doubles the worth of a hit, so one that halves its chance need not be weighed."""


class Means(Struct, frozen=True, cache_hash=True):
    """What an attacker has beside its stats. `first`: this is its turn's first attack. `band`: see `range_band`.

    `charge`: it is a rider with a lance, and will just have moved.
    """

    center: bool = False
    void: bool = False
    first: bool = True
    band: int = 0
    charge: bool = False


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


class _Blow(Struct, frozen=True, gc=False):
    """A way to attack, as far as it does not depend on the foe."""

    arguments: dict[str, Any]
    context: Context
    over_armor: int
    attack: Distribution
    needed: int
    """What its dice must reach, but for the Armor TN."""


class _Aim(Struct, frozen=True, cache_hash=True, gc=False):
    """What one unhurt fighter can try on another. `knockdown` is what that costs in raises."""

    context: Context
    knockdown: int
    foe_stands: bool
    foe_is_armed: bool


class _Plain(NamedTuple):
    """A turn of plain attacks. Each hits if the `attack` dice reach `needed`, wounds aside."""

    attacks: int
    attack: Distribution
    needed: int
    damage: Pool
    stop: Stopping


class _Option(Struct, frozen=True, gc=False):
    """A blow against one TN. It costs `void` Void Points, and has a chance to deal a second one, `again`.

    Where raises may fail and leave a hit, `fallback` is the chance and the damage of that hit.
    """

    chance: float
    damage: Pool
    topples: bool
    again: float
    void: float
    fallback: tuple[float, Pool] | None
    arguments: dict[str, Any]


NO_STRIKE = Strike(0, 0, {})
_pool = lru_cache(maxsize=1024)(Pool)
shared_means = lru_cache(maxsize=256)(Means)
_shared_aim = lru_cache(maxsize=CACHE_SIZE)(_Aim)


@lru_cache(maxsize=4 * CACHE_SIZE)
def matchup(me: Profile, foe: Profile, means: Means) -> Matchup:
    lost = losses(me, foe.striking)
    in_attack, in_full_attack, attacks = _attackers(me.stats, me.weapon, means.charge)
    upright = _strikes(me, in_attack, foe, means, lost[0], False)[-1]
    bold = _strikes(me, in_full_attack, foe, means, lost[0], False)[-1]
    worth = foe.worth
    gain, bold_gain = _over_a_turn(upright, attacks, worth), _over_a_turn(bold, attacks, worth)
    feeble = gain < _FEEBLE * worth > bold_gain
    unlikely = (me, foe, means) if upright.chance < _HALF_AS_LIKELY and not means.center else None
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
        _bare(pool_of(damage_context(attacker, weapon, target))),
        stopping(in_stance(target, "attack"), attacker, weapon),
    )


def _bare(pool: Pool) -> Pool:
    return _pool(pool.dice, pool.flat, ())


@lru_cache(maxsize=2 * CACHE_SIZE)
def _aim(stats: Stats, weapon: Weapon, foe: Stats, defense: Defense, band: int) -> tuple[_Aim, Stopping, int]:
    """With what stops its damage, and the Armor TN that it meets."""
    aimed = attack_context(stats, weapon, foe, defense, band)
    if defense != NO_DEFENSE:
        return *_aim(stats, weapon, foe, NO_DEFENSE, band)[:2], armor_tn_against(aimed).total
    knockdown = manoeuvre_cost(stats, weapon, "knockdown", foe)
    aim = _shared_aim(without_target(aimed), knockdown, "prone" not in foe.conditions, foe.held is not None)
    return aim, stopping(in_stance(foe, "attack"), stats, weapon), armor_tn_against(aimed).total


def _strikes(
    me: Profile, attacker: _Attacker, foe: Profile, means: Means, their_turn: float, every: bool
) -> list[Strike]:
    """NO_STRIKE, then `every` one, or else each that betters those before. The foe's turn is worth `their_turn`."""
    own, theirs, handicap = _apart(attacker, foe.stats)
    aim, stop, armor_tn = _aim(own, attacker.weapon, theirs, foe.defense, means.band)
    health, void_price, strikes, best, toppling = foe.health, me.void_price, [NO_STRIKE], -inf, 0.0
    harms, whole = harms_to(health, stop), health.worth or 1
    for option in _options(aim, means, armor_tn + handicap, every):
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


@lru_cache(maxsize=2 * CACHE_SIZE)
def _options(aim: _Aim, means: Means, armor_tn: int, every: bool) -> list[_Option]:
    aimed, options = aim.context, []
    weapon = aimed.weapon
    assert weapon
    lenient = allowing(aimed.roller, "plain_hit", weapon)
    for spent in (None, *["attack"] * means.void, *["damage"] * (means.void and takes_void(weapon))):
        least, fallback = 0.0, None
        for blow in _blows(aimed, aim.knockdown, means.center, spent):
            chance, manoeuvres = blow.attack.at_least(armor_tn + blow.needed), blow.context.manoeuvres
            if chance < least:
                break
            least = least or max((_LONG_SHOT if every else _HALF_AS_LIKELY) * chance, _LONG_SHOT)
            if not _has_a_point(manoeuvres, aim, means.first):
                continue
            damage = _damage(aimed, manoeuvres, spent == "damage")
            if manoeuvres.feint:
                damage = _pool(damage.dice, damage.flat + _mean_feint(blow.context, armor_tn), ())
            if lenient:  # What misses only through its raises is the plain hit, which comes first.
                fallback = fallback or (chance, damage)
            topples = bool(manoeuvres.knockdown or manoeuvres.disarm)
            again = _plain_hit(aimed, armor_tn) if manoeuvres.extra_attack else 0
            void = 0 if spent is None else 1 if spent == "attack" else chance
            options.append(_Option(chance, damage, topples, again, void, fallback, blow.arguments))
    return options


def _plain_hit(aimed: Context, armor_tn: int) -> float:
    attack, tn = against_armor(own_numbers(aimed), armor_tn)
    assert tn
    return reaches(attack, tn.total)


def _has_a_point(manoeuvres: Manoeuvres, aim: _Aim, first: bool) -> bool:
    if manoeuvres.knockdown:
        return aim.foe_stands
    if manoeuvres.disarm:
        return aim.foe_is_armed
    return first or not manoeuvres.extra_attack


@lru_cache(maxsize=CACHE_SIZE)
def _blows(aimed: Context, knockdown: int, center: bool, spent: str | None) -> list[_Blow]:
    """The easiest first. A Void Point is `spent` on that roll."""
    stats, weapon, character = aimed.roller, aimed.weapon, aimed.roller.character
    assert weapon
    usual = None if character.held_attacks else stats.held or next(iter(character.stat_attacks), weapon)
    always = {
        "weapon": None if usual and weapon.name == usual.name else weapon.name,
        "center": "attack" if center else None,
    }
    boosts, blows = ("center",) * center + ("void",) * (spent == "attack"), []
    for arguments, declared in _allowed(aimed, knockdown):
        attack, tn = own_numbers(context := replace(declared, boosts=boosts))
        assert tn
        given = {key: value for key, value in {**always, **arguments, "void": spent}.items() if value}
        blows.append(_Blow(given, context, tn.total, distribution(attack.dice), tn.total - attack.flat))
    return sorted(blows, key=attrgetter("over_armor"))


@lru_cache(maxsize=CACHE_SIZE)
def _allowed(aimed: Context, knockdown: int) -> list[tuple[dict[str, Any], Context]]:
    assert aimed.weapon
    tried = _manoeuvres(aimed.roller, aimed.weapon, knockdown)
    declared = [(arguments, replace(aimed, manoeuvres=manoeuvres)) for arguments, manoeuvres in tried]
    return [(arguments, one) for arguments, one in declared if not (rule_against(one, "attack") or raise_refusal(one))]


@lru_cache(maxsize=CACHE_SIZE)
def _damage(aimed: Context, manoeuvres: Manoeuvres, void: bool) -> Pool:
    assert aimed.weapon
    context = damage_context(aimed.roller, aimed.weapon, aimed.target, manoeuvres)
    return _bare(pool_of(replace(context, boosts=("void",) * void)))


def _manoeuvres(stats: Stats, weapon: Weapon, knockdown: int) -> Iterator[tuple[dict[str, Any], Manoeuvres]]:
    for raises in range(5):
        yield {"increased_damage": raises}, Manoeuvres(increased_damage=raises)
    yield {"feint": True}, Manoeuvres(feint=manoeuvre_cost(stats, weapon, "feint"))
    yield {"knockdown": True}, Manoeuvres(knockdown=knockdown)
    yield {"disarm": True}, Manoeuvres(disarm=manoeuvre_cost(stats, weapon, "disarm"))
    yield {"extra_attack": True}, Manoeuvres(extra_attack=manoeuvre_cost(stats, weapon, "extra_attack"))


@lru_cache(maxsize=CACHE_SIZE)
def _mean_feint(context: Context, armor_tn: int) -> int:
    """The bonus of the middling roll among those that hit."""
    attack, tn = against_armor(own_numbers(context), armor_tn)
    assert tn
    middling = distribution(attack.dice).quantile(1 - reaches(attack, tn.total) / 2) + attack.flat
    return feint_bonus(middling, tn, context.roller.setting.options.feint_margin, context.roller.character.rank)


@lru_cache(maxsize=CACHE_SIZE)
def _strength(stats: Stats) -> Pool:
    return _bare(pool_of(contest_context(stats)))


@lru_cache(maxsize=1024)
def _beats(mine: Pool, theirs: Pool) -> float:
    at_least, lead = distribution(mine.dice).at_least, theirs.flat + 1 - mine.flat
    return sum([chance * at_least(total + lead) for total, chance in distribution(theirs.dice).items()])
