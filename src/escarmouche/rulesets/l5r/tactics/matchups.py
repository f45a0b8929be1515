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
from escarmouche.rulesets.l5r.rolls.raises import (
    feint_bonus,
    manoeuvre_cost,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, attacks_a_turn, rule_against
from escarmouche.rulesets.l5r.rolls.weapons import styled, takes_void
from escarmouche.rulesets.l5r.tactics.profiles import Profile, harm_to, reaches, taking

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
    centered: tuple[float, ...] = ()
    """The gains after a turn in Centre, if one such blow would do more than two without."""


class _Blow(NamedTuple):
    """A way to attack, as far as it does not depend on the foe."""

    arguments: dict[str, Any]
    context: Context
    over_armor: int
    attack: Pool
    damage: Pool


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


class _Option(NamedTuple):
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
_shared_aim = lru_cache(maxsize=CACHE_SIZE)(_Aim)


@lru_cache(maxsize=4 * CACHE_SIZE)
def matchup(me: Profile, foe: Profile, means: Means) -> Matchup:
    lost, weapon = losses(me, foe.striking), me.weapon
    upright = _strikes(me, in_stance(me.stats, "attack"), foe, means, lost[0], False)[-1]
    bold = _strikes(me, in_stance(me.stats, "full_attack"), foe, means, lost[0], False)[-1]
    gains = turn_gain(upright, me.stats, weapon, foe), turn_gain(bold, me.stats, weapon, foe)
    centered: tuple[float, ...] = ()
    if upright.chance < _HALF_AS_LIKELY and not means.center:
        then = foe.in_attack if foe.stats.stance == "full_attack" else foe  # That opening may not last.
        later = tuple(_STILL_THERE * gain for gain in matchup(me, then, replace(means, center=True)).gains)
        centered = later if later[0] > 2 * gains[0] or later[1] > sum(gains) else ()
    return Matchup(sum(gains), (upright, bold), (*gains, 0, 0), lost, max(gains) < _FEEBLE * foe.worth, centered)


def best_strike(me: Profile, stance: Stance, foe: Profile, means: Means) -> Strike:
    return _strikes(me, in_stance(me.stats, stance), foe, means, losses(me, foe.striking)[0], False)[-1]


def rated_strikes(me: Profile, stats: Stats, foe: Profile, means: Means) -> Iterator[Strike]:
    """Every attack that is more than a long shot. `stats` are its own, in the attack's stance."""
    return iter(_strikes(me, stats, foe, means, losses(me, foe.striking)[0], True)[1:])


@lru_cache(maxsize=2 * CACHE_SIZE)
def losses(me: Profile, foe: Profile) -> tuple[float, ...]:
    """`foe` is as it is `striking`."""
    weapon, health = foe.weapon, me.health
    theirs, mine, handicap = _apart(foe.stats, weapon, me.stats)
    return tuple(
        [
            attacks * attack.at_least(needed + handicap) * harm_to(damage, health, stop)
            for attacks, attack, needed, damage, stop in _against_each_stance(theirs, weapon, mine, me.defense)
        ]
    )


def turn_gain(strike: Strike, stats: Stats, weapon: Weapon, foe: Profile) -> float:
    """A second blow finds less of the foe left."""
    left = 1 - strike.worth / (foe.worth or 1)
    return strike.worth * (1 + left * (attacks_a_turn(stats, weapon) - 1))


@lru_cache(maxsize=2 * CACHE_SIZE)
def turn_harm(attacker: Profile, target: Profile, band: int = 0) -> float:
    """What a turn of plain attacks takes from the target."""
    own, theirs, handicap = _apart(attacker.striking.stats, attacker.weapon, target.stats)
    attacks, attack, needed, damage, stop = _plain(own, attacker.weapon, theirs, target.defense, band)
    return attacks * attack.at_least(needed + handicap) * harm_to(damage, target.health, stop)


def plain_chance(stats: Stats, weapon: Weapon, target: Profile, band: int) -> float:
    """That an attack with no raises and no boost hits."""
    own, theirs, handicap = _apart(stats, weapon, target.stats)
    plain = _plain(own, weapon, theirs, target.defense, band)
    return plain.attack.at_least(plain.needed + handicap)


def _apart(attacker: Stats, weapon: Weapon, target: Stats) -> tuple[Stats, Stats, int]:
    """Both without their wounds, unless a rule reads them, and what the attacker's then add to its TN."""
    if not (_WOUNDS.isdisjoint(attacker.rules.reads) and _WOUNDS.isdisjoint(target.rules.reads)):
        return attacker, target, 0
    own, handicap = _handicapped(attacker, weapon)
    return own, unhurt(target), handicap


@lru_cache(maxsize=CACHE_SIZE)
def _handicapped(stats: Stats, weapon: Weapon) -> tuple[Stats, int]:
    hurt, whole = (roll_numbers(attack_context(one, weapon)).tn for one in (stats, unhurt(stats)))
    assert hurt and whole
    return unhurt(stats), hurt.total - whole.total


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
def _aim(stats: Stats, weapon: Weapon, foe: Stats, band: int) -> tuple[_Aim, Stopping, int]:
    """With what stops its damage, and the Armor TN that it meets if the round has done nothing to it."""
    aimed = attack_context(stats, weapon, foe, NO_DEFENSE, band)
    knockdown = manoeuvre_cost(stats, weapon, "knockdown", foe)
    aim = _shared_aim(without_target(aimed), knockdown, "prone" not in foe.conditions, foe.held is not None)
    return aim, stopping(in_stance(foe, "attack"), stats, weapon), armor_tn_against(aimed).total


def _strikes(me: Profile, stats: Stats, foe: Profile, means: Means, their_turn: float, every: bool) -> list[Strike]:
    """NO_STRIKE, then `every` one, or else each that betters those before. The foe's turn is worth `their_turn`."""
    weapon = styled(me.weapon, "charge") if means.charge else me.weapon
    own, theirs, handicap = _apart(stats, weapon, foe.stats)
    aim, stop, armor_tn = _aim(own, weapon, theirs, means.band)
    if foe.defense != NO_DEFENSE:
        armor_tn = armor_tn_against(attack_context(own, weapon, theirs, foe.defense, means.band)).total
    health, void_price, strikes, best, toppling = foe.health, me.void_price, [NO_STRIKE], -inf, 0.0
    whole = health.worth or 1
    for chance, damage, topples, again, void, fallback, arguments in _options(aim, means, armor_tn + handicap, every):
        gain = harm_to(damage, health, stop)
        if topples:
            toppling = toppling or _beats(_strength(stats), _strength(foe.stats)) * their_turn
            gain += toppling * (1 - gain / whole)
        elif again:
            gain += again * (1 - gain / whole) * gain
        worth = chance * gain - void * void_price
        if fallback:
            worth, chance = worth + (fallback[0] - chance) * harm_to(fallback[1], health, stop), fallback[0]
        if every or worth > best:
            strikes.append(Strike(best := worth, chance, arguments))
    return strikes


@lru_cache(maxsize=2 * CACHE_SIZE)
def _options(aim: _Aim, means: Means, armor_tn: int, every: bool) -> list[_Option]:
    aimed, options = aim.context, []
    lenient = allowing(aimed.roller, "plain_hit", aimed.weapon)
    for spent, blows in _blows(aimed, aim.knockdown, means.center, means.void).items():
        least, fallback = 0.0, None
        for arguments, context, over_armor, attack, damage in blows:
            chance, manoeuvres = reaches(attack, armor_tn + over_armor), context.manoeuvres
            if chance < least:
                break
            least = least or max((_LONG_SHOT if every else _HALF_AS_LIKELY) * chance, _LONG_SHOT)
            if not _has_a_point(manoeuvres, aim, means.first):
                continue
            if manoeuvres.feint:
                damage = _pool(damage.dice, damage.flat + _mean_feint(context, armor_tn), ())
            if lenient:  # What misses only through its raises is the plain hit, which comes first.
                fallback = fallback or (chance, damage)
            topples = bool(manoeuvres.knockdown or manoeuvres.disarm)
            again = _plain_hit(aimed, armor_tn) if manoeuvres.extra_attack else 0
            void = 0 if spent is None else 1 if spent == "attack" else chance
            options.append(_Option(chance, damage, topples, again, void, fallback, arguments))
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
def _blows(aimed: Context, knockdown: int, center: bool, void: bool) -> dict[str | None, list[_Blow]]:
    """Those that the rules allow, by the roll that takes a Void Point, the easiest first."""
    stats, weapon, character = aimed.roller, aimed.weapon, aimed.roller.character
    assert weapon
    usual = None if character.held_attacks else stats.held or next(iter(character.stat_attacks), weapon)
    always = {
        "weapon": None if usual and weapon.name == usual.name else weapon.name,
        "center": "attack" if center else None,
    }
    spendings = [None, *["attack"] * void, *["damage"] * (void and takes_void(weapon))]
    blows: dict[str | None, list[_Blow]] = {spent: [] for spent in spendings}
    for arguments, manoeuvres in _manoeuvres(stats, weapon, knockdown):
        declared = replace(aimed, manoeuvres=manoeuvres)
        if rule_against(declared, "attack") or raise_refusal(declared):
            continue
        wounding = damage_context(stats, weapon, aimed.target, manoeuvres)
        for spent in spendings:
            context = replace(declared, boosts=("center",) * center + ("void",) * (spent == "attack"))
            attack, over_armor = own_numbers(context)
            assert over_armor
            damage = pool_of(replace(wounding, boosts=("void",) * (spent == "damage")))
            given = {key: value for key, value in {**always, **arguments, "void": spent}.items() if value}
            blows[spent].append(_Blow(given, context, over_armor.total, attack, _bare(damage)))
    return {spent: sorted(some, key=attrgetter("over_armor")) for spent, some in blows.items()}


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
    return sum(chance * reaches(mine, total + theirs.flat + 1) for total, chance in distribution(theirs.dice).items())
