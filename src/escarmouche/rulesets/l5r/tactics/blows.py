"""The ways in which one fighter can attack another, each with its chance and its damage. Wounds play no part here."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.dice.distributions import Distribution, distribution
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context, Defense, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import Stopping, armor_tn_against, stopping
from escarmouche.rulesets.l5r.rolls.numbers import against_armor, own_numbers, pool_of, without_target
from escarmouche.rulesets.l5r.rolls.raises import (
    feint_bonus,
    manoeuvre_cost,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, rule_against
from escarmouche.rulesets.l5r.rolls.weapons import takes_void
from escarmouche.rulesets.l5r.tactics.profiles import reaches

_LONG_SHOT = 0.05
HALF_AS_LIKELY = 0.5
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


class _Blow(Struct, frozen=True, gc=False):
    """A way to attack, as far as it does not depend on the foe."""

    arguments: dict[str, Any]
    context: Context
    over_armor: int
    attack: Distribution
    needed: int
    """What its dice must reach, but for the Armor TN."""


class Aim(Struct, frozen=True, cache_hash=True, gc=False):
    """What one unhurt fighter can try on another. `knockdown` is what that costs in raises."""

    context: Context
    knockdown: int
    foe_stands: bool
    foe_is_armed: bool


class Option(Struct, frozen=True, gc=False):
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


_pool = lru_cache(maxsize=1024)(Pool)
shared_means = lru_cache(maxsize=256)(Means)
_shared_aim = lru_cache(maxsize=CACHE_SIZE)(Aim)


def bare(pool: Pool) -> Pool:
    return _pool(pool.dice, pool.flat, ())


@lru_cache(maxsize=2 * CACHE_SIZE)
def aim_at(stats: Stats, weapon: Weapon, foe: Stats, defense: Defense, band: int) -> tuple[Aim, Stopping, int]:
    """With what stops its damage, and the Armor TN that it meets."""
    aimed = attack_context(stats, weapon, foe, defense, band)
    if defense != NO_DEFENSE:
        return *aim_at(stats, weapon, foe, NO_DEFENSE, band)[:2], armor_tn_against(aimed).total
    knockdown = manoeuvre_cost(stats, weapon, "knockdown", foe)
    aim = _shared_aim(without_target(aimed), knockdown, "prone" not in foe.conditions, foe.held is not None)
    return aim, stopping(in_stance(foe, "attack"), stats, weapon), armor_tn_against(aimed).total


@lru_cache(maxsize=2 * CACHE_SIZE)
def options_for(aim: Aim, means: Means, armor_tn: int, every: bool) -> list[Option]:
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
            least = least or max((_LONG_SHOT if every else HALF_AS_LIKELY) * chance, _LONG_SHOT)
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
            options.append(Option(chance, damage, topples, again, void, fallback, blow.arguments))
    return options


def _plain_hit(aimed: Context, armor_tn: int) -> float:
    attack, tn = against_armor(own_numbers(aimed), armor_tn)
    assert tn
    return reaches(attack, tn.total)


def _has_a_point(manoeuvres: Manoeuvres, aim: Aim, first: bool) -> bool:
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
    return bare(pool_of(replace(context, boosts=("void",) * void)))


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
