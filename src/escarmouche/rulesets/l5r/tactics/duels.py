"""What each attack is worth against one foe, and what that foe's answer costs in each stance."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.dice.rolling import Dice
from escarmouche.dice.tables import table
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r import strikes
from escarmouche.rulesets.l5r.contests import contest_pool
from escarmouche.rulesets.l5r.equipment import Weapon
from escarmouche.rulesets.l5r.form import CACHE_SIZE, Form, in_stance
from escarmouche.rulesets.l5r.raises import raise_refusal
from escarmouche.rulesets.l5r.strikes import Manoeuvres
from escarmouche.rulesets.l5r.tactics.figures import Figure, attacks_a_turn, hit_chance, reaches, toll

STANCES = ("attack", "full_attack", "defense", "full_defense")
_VOID_PRICE = 6
"""The wounds that a Void Point would probably have spared later on."""
_LONG_SHOT = 0.05
_HALF_AS_LIKELY = 0.5
"""No manoeuvre doubles the worth of a hit, so one that halves its chance need not be weighed."""


class Strike(NamedTuple):
    """`arguments` are those of the attack command, its target aside."""

    worth: float
    chance: float
    arguments: dict[str, Any]


class Duel(NamedTuple):
    """The best strikes in Attaque and Assaut. For each of STANCES, a turn's gain and the loss if the foe answers."""

    appeal: float
    strikes: tuple[Strike, ...]
    gains: tuple[float, ...]
    losses: tuple[float, ...]


class _Blow(NamedTuple):
    """A way to attack, as far as it does not depend on the foe."""

    arguments: dict[str, Any]
    manoeuvres: Manoeuvres
    over_armor: int
    attack: Pool
    damage: Pool


NO_STRIKE = Strike(0, 0, {})


@lru_cache(maxsize=2 * CACHE_SIZE)
def duel(me: Figure, foe: Figure, center: bool, void: bool, first: bool) -> Duel:
    """`center` and `void`: it has these to spend. `first`: it has not attacked yet in this turn."""
    best = [best_strike(me, stance, foe, center, void, first) for stance in STANCES[:2]]
    gains = [turn_gain(strike, me.form, foe) for strike in best]
    return Duel(sum(gains), tuple(best), (*gains, 0, 0), losses(me, foe.striking))


def best_strike(me: Figure, stance: str, foe: Figure, center: bool, void: bool, first: bool) -> Strike:
    rated = rated_strikes(me, in_stance(me.form, stance), foe, center, void, first, _HALF_AS_LIKELY)
    return max(rated, key=attrgetter("worth"), default=NO_STRIKE)


@lru_cache(maxsize=CACHE_SIZE)
def losses(me: Figure, foe: Figure) -> tuple[float, ...]:
    return tuple([turn_toll(foe, mine) for mine in _in_each_stance(me)])


@lru_cache(maxsize=CACHE_SIZE)
def _in_each_stance(me: Figure) -> list[Figure]:
    return [me.taking(stance) for stance in STANCES]


def turn_gain(strike: Strike, form: Form, foe: Figure) -> float:
    """A second blow finds less of the foe left."""
    left = 1 - strike.worth / (foe.worth or 1)
    return strike.worth * (1 + left * (attacks_a_turn(form) - 1))


def turn_toll(attacker: Figure, target: Figure) -> float:
    """What a turn of plain attacks takes from the target."""
    form, weapon = attacker.striking.form, attacker.weapon
    chance = hit_chance(form, weapon, target.armor_tn(form, weapon))
    return attacks_a_turn(form) * chance * toll(strikes.damage_pool(form, weapon), target.at_ease)


def rated_strikes(
    me: Figure, form: Form, foe: Figure, center: bool, void: bool, first: bool, daring: float = _LONG_SHOT
) -> Iterator[Strike]:
    """`form` is its own, in the stance of the attack. Raises must leave this share, `daring`, of the chance to hit."""
    weapon, body = me.weapon, foe.at_ease
    armor_tn, ignored = foe.armor_tn(form, weapon), strikes.reduction_ignored(form, weapon)
    void_price = me.worth - me.worth_at(me.wounds + _VOID_PRICE) if void else 0
    for spent, blows in _blows(form, weapon, strikes.knockdown_raises(foe.form), center, void).items():
        least = 0.0
        for arguments, manoeuvres, over_armor, attack, damage in blows:
            chance = reaches(attack, armor_tn + over_armor)
            if chance < least:
                break
            least = least or max(daring * chance, _LONG_SHOT)
            if not _has_a_point(manoeuvres, foe, first):
                continue
            if manoeuvres.feint:
                damage = replace(damage, flat=damage.flat + _mean_feint(form, weapon, attack, armor_tn, manoeuvres))
            gain = toll(damage, body, ignored)
            left = 1 - gain / (foe.worth or 1)
            if manoeuvres.knockdown or manoeuvres.disarm:
                upset = _outmuscles(contest_pool(form), contest_pool(foe.form))
                gain += upset * left * losses(me, foe.striking)[0]  # The foe loses a turn.
            if manoeuvres.extra_attack:
                gain += left * gain * hit_chance(form, weapon, armor_tn)
            price = 0 if spent is None else void_price if spent == "attack" else chance * void_price
            yield Strike(chance * gain - price, chance, arguments)


def _has_a_point(manoeuvres: Manoeuvres, foe: Figure, first: bool) -> bool:
    if manoeuvres.knockdown:
        return "prone" not in foe.form.conditions
    if manoeuvres.disarm:
        return foe.form.held is not None
    return first or not manoeuvres.extra_attack


@lru_cache(maxsize=CACHE_SIZE)
def _blows(form: Form, weapon: Weapon, knockdown: int, center: bool, void: bool) -> dict[str | None, list[_Blow]]:
    """By the roll that takes a Void Point, the easiest first."""
    if form.stance == "full_defense" or (form.stance == "full_attack" and weapon.ranged):
        return {}
    usual = None if form.sheet.held_attacks else form.held or next(iter(form.sheet.stat_attacks), weapon)
    always: dict[str, Any] = {
        "weapon": None if weapon == usual else weapon.name,
        "center": "attack" if center else None,
    }
    spendings = [None, *["attack"] * void, *["damage"] * (void and strikes.takes_void(weapon))]
    blows: dict[str | None, list[_Blow]] = {spent: [] for spent in spendings}
    for arguments, manoeuvres in _manoeuvres(knockdown):
        free = strikes.free_raises(form, weapon, manoeuvres.knockdown > 0)
        if raise_refusal(form, manoeuvres.raises, free=free, skilled=strikes.is_skilled(form, weapon)):
            continue
        over_armor = strikes.attack_tn(form, weapon, 0, manoeuvres, 0).total
        for spent in spendings:
            attack = strikes.attack_pool(form, weapon, boosts=("center",) * center + ("void",) * (spent == "attack"))
            boosts = ("void",) * (spent == "damage")
            damage = strikes.damage_pool(
                form, weapon, manoeuvres.increased_damage, disarm=manoeuvres.disarm > 0, boosts=boosts
            )
            given = {key: value for key, value in {**always, **arguments, "void": spent}.items() if value}
            blows[spent].append(_Blow(given, manoeuvres, over_armor, attack, replace(damage, parts=())))
    return {spent: sorted(some, key=attrgetter("over_armor")) for spent, some in blows.items()}


def _manoeuvres(knockdown: int) -> Iterator[tuple[dict[str, Any], Manoeuvres]]:
    for raises in range(5):
        yield {"increased_damage": raises}, Manoeuvres(increased_damage=raises)
    yield {"feint": True}, Manoeuvres(feint=strikes.FEINT_RAISES)
    yield {"knockdown": True}, Manoeuvres(knockdown=knockdown)
    yield {"disarm": True}, Manoeuvres(disarm=strikes.DISARM_RAISES)
    yield {"extra_attack": True}, Manoeuvres(extra_attack=strikes.EXTRA_ATTACK_RAISES)


@lru_cache(maxsize=CACHE_SIZE)
def _mean_feint(form: Form, weapon: Weapon, attack: Pool, armor_tn: int, manoeuvres: Manoeuvres) -> int:
    """The bonus of the middling roll among those that hit."""
    tn = strikes.attack_tn(form, weapon, armor_tn, manoeuvres, 0)
    middling = table(attack.dice).quantile(1 - reaches(attack, tn.total) / 2) + attack.flat
    return strikes.feint_bonus(middling, tn, form.setting.options.feint_margin, form.sheet.rank)


def _outmuscles(mine: Pool, theirs: Pool) -> float:
    return _beats(mine.dice, theirs.dice, mine.flat - theirs.flat)


@lru_cache(maxsize=1024)
def _beats(mine: Dice, theirs: Dice, lead: int) -> float:
    at_least = table(mine).at_least
    return sum(chance * at_least(total - lead + 1) for total, chance in table(theirs).items())
