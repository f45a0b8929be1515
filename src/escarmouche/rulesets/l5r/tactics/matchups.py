"""What each attack is worth against one foe, and what that foe's answer costs in each stance."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Dice
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r.model.context import Context, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, contest_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import armor_tn_against, stopping
from escarmouche.rulesets.l5r.rolls.numbers import against_armor, own_numbers, pool_of, without_target
from escarmouche.rulesets.l5r.rolls.raises import (
    feint_bonus,
    manoeuvre_cost,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, attacks_a_turn, rule_against
from escarmouche.rulesets.l5r.rolls.weapons import styled, takes_void
from escarmouche.rulesets.l5r.tactics.profiles import Profile, chance_of, harm_to, reaches

WEIGHED_STANCES: tuple[Stance, ...] = ("attack", "full_attack", "defense", "full_defense")
VOID_PRICE = 6
"""The wounds that a Void Point would probably have spared later on."""
_LONG_SHOT = 0.05
_WORTH = attrgetter("worth")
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


class _Blow(NamedTuple):
    """A way to attack, as far as it does not depend on the foe."""

    arguments: dict[str, Any]
    context: Context
    over_armor: int
    attack: Pool
    damage: Pool


NO_STRIKE = Strike(0, 0, {})


@lru_cache(maxsize=4 * CACHE_SIZE)
def matchup(me: Profile, foe: Profile, means: Means) -> Matchup:
    upright, bold = best_strike(me, "attack", foe, means), best_strike(me, "full_attack", foe, means)
    gains = turn_gain(upright, me.stats, me.weapon, foe), turn_gain(bold, me.stats, me.weapon, foe)
    return Matchup(gains[0] + gains[1], (upright, bold), (*gains, 0, 0), losses(me, foe.striking))


def best_strike(me: Profile, stance: Stance, foe: Profile, means: Means) -> Strike:
    return _best_strike(me, foe.exposed, means, *_aim(in_stance(me.stats, stance), me.weapon, foe, means))


def rated_strikes(me: Profile, stats: Stats, foe: Profile, means: Means) -> Iterator[Strike]:
    """Every attack that is more than a long shot. `stats` are its own, in the attack's stance."""
    return _rated(me, foe.exposed, means, *_aim(stats, me.weapon, foe, means), _LONG_SHOT)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _aim(stats: Stats, weapon: Weapon, foe: Profile, means: Means) -> tuple[Context, int]:
    """The attack's context, and all that the foe's stance and defenses come to: an Armor TN."""
    aimed = attack_context(
        stats, styled(weapon, "charge") if means.charge else weapon, foe.stats, foe.defense, means.band
    )
    return without_target(aimed), armor_tn_against(aimed).total


@lru_cache(maxsize=4 * CACHE_SIZE)
def _best_strike(me: Profile, foe: Profile, means: Means, aimed: Context, armor_tn: int) -> Strike:
    return max(_rated(me, foe, means, aimed, armor_tn, _HALF_AS_LIKELY), key=_WORTH, default=NO_STRIKE)


@lru_cache(maxsize=CACHE_SIZE)
def losses(me: Profile, foe: Profile) -> tuple[float, ...]:
    return tuple([turn_harm(foe, mine) for mine in _in_each_stance(me)])


@lru_cache(maxsize=CACHE_SIZE)
def _in_each_stance(me: Profile) -> list[Profile]:
    return [me.taking(stance) for stance in WEIGHED_STANCES]


def turn_gain(strike: Strike, stats: Stats, weapon: Weapon, foe: Profile) -> float:
    """A second blow finds less of the foe left."""
    left = 1 - strike.worth / (foe.worth or 1)
    return strike.worth * (1 + left * (attacks_a_turn(stats, weapon) - 1))


def turn_harm(attacker: Profile, target: Profile, band: int = 0) -> float:
    """What a turn of plain attacks takes from the target."""
    stats, weapon = attacker.striking.stats, attacker.weapon
    damage, exposed = pool_of(damage_context(stats, weapon, target.stats)), target.exposed.in_attack
    return (
        attacks_a_turn(stats, weapon)
        * plain_chance(stats, weapon, target, band)
        * harm_to(damage, exposed, stopping(exposed.stats, stats, weapon))
    )


def plain_chance(stats: Stats, weapon: Weapon, target: Profile, band: int) -> float:
    """That an attack with no raises and no boost hits."""
    return chance_of(attack_context(stats, weapon, target.stats, target.defense, band))


def _rated(me: Profile, foe: Profile, means: Means, aimed: Context, armor_tn: int, daring: float) -> Iterator[Strike]:
    """Raises must leave this share, `daring`, of the chance to hit."""
    stats, stop = aimed.roller, stopping(foe.in_attack.stats, aimed.roller, me.weapon)
    lenient = stats.rules.permissions and allowing(stats, "plain_hit", me.weapon)
    void_price = me.worth - me.worth_at(me.wounds + VOID_PRICE) if means.void else 0
    for spent, blows in _blows(
        aimed, manoeuvre_cost(stats, me.weapon, "knockdown", foe.stats), means.center, means.void
    ).items():
        least = 0.0
        fallback: tuple[float, float] | None = None
        for arguments, context, over_armor, attack, damage in blows:
            chance, manoeuvres = reaches(attack, armor_tn + over_armor), context.manoeuvres
            if chance < least:
                break
            least = least or max(daring * chance, _LONG_SHOT)
            if not _has_a_point(manoeuvres, foe, means.first):
                continue
            if manoeuvres.feint:
                damage = replace(damage, flat=damage.flat + _mean_feint(context, armor_tn))
            gain = harm_to(damage, foe.in_attack, stop)
            left = 1 - gain / (foe.worth or 1)
            if manoeuvres.knockdown or manoeuvres.disarm:
                gain += _outmuscles(stats, foe.stats) * left * losses(me, foe.striking)[0]  # The foe loses a turn.
            if manoeuvres.extra_attack:
                gain += left * gain * _plain_hit(aimed, armor_tn)
            price = 0 if spent is None else void_price if spent == "attack" else chance * void_price
            worth = chance * gain - price
            if lenient:  # What misses only through its raises is the plain hit, which is weighed first.
                plain, plain_gain = fallback = fallback or (chance, gain)
                worth, chance = worth + (plain - chance) * plain_gain, plain
            yield Strike(worth, chance, arguments)


def _plain_hit(aimed: Context, armor_tn: int) -> float:
    attack, tn = against_armor(own_numbers(aimed), armor_tn)
    assert tn
    return reaches(attack, tn.total)


def _has_a_point(manoeuvres: Manoeuvres, foe: Profile, first: bool) -> bool:
    if manoeuvres.knockdown:
        return "prone" not in foe.stats.conditions
    if manoeuvres.disarm:
        return foe.stats.held is not None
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
            blows[spent].append(_Blow(given, context, over_armor.total, attack, replace(damage, parts=())))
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


def _outmuscles(me: Stats, foe: Stats) -> float:
    mine, theirs = pool_of(contest_context(me)), pool_of(contest_context(foe))
    return _beats(mine.dice, theirs.dice, mine.flat - theirs.flat)


@lru_cache(maxsize=1024)
def _beats(mine: Dice, theirs: Dice, lead: int) -> float:
    at_least = distribution(mine).at_least
    return sum(chance * at_least(total - lead + 1) for total, chance in distribution(theirs).items())
