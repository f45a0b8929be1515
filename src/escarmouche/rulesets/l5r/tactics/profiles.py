"""A fighter as tactics see it: with its wounds rounded, so that what they work out can be remembered.

Everything is weighed in one unit, a fighter's worth: the wounds that it would still deal while being worn down.
A blow that brings on a penalty is thus worth more than its wounds, and one on a harmless foe next to nothing.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import mul

from msgspec.structs import replace

from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Dice
from escarmouche.engine.cards import Band
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context, Defense
from escarmouche.rulesets.l5r.model.equipment import UNARMED, Weapon
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import L5rSheet, Stance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, NO_SITUATION, Stats
from escarmouche.rulesets.l5r.rolls.abilities import in_stance, situated, standing_stats, stats_of, unhurt
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context, evasion_context, spell_context
from escarmouche.rulesets.l5r.rolls.defenses import Stopping, defense_of, wounds_from
from escarmouche.rulesets.l5r.rolls.facing import facing_in_blow
from escarmouche.rulesets.l5r.rolls.numbers import pool_of, roll_numbers
from escarmouche.rulesets.l5r.rolls.restrictions import attacks_a_turn
from escarmouche.rulesets.l5r.status.wounds import track_of, update_wound_level

USUAL_ARMOR_TN = 20
VOID_PRICE = 6
"""The wounds that a Void Point would probably have spared later on."""
_USUAL_SPELL_TN, _USUAL_SPELL_DAMAGE = 12, 15
_WOUND_STEP = 8
_LAST_STAND = 6
"""Wounds' worth of staying on one's feet at all: it takes one more blow, however light."""
_LEAST_MENACE = 0.3
_MOST_POOLS = 256


@dataclass(frozen=True, eq=False)
class Health:
    """`curve` is a fighter's worth at each number of wounds, up to the first that takes it out."""

    curve: list[float]
    wounds: int
    worth: float


@dataclass(frozen=True, eq=False)
class Profile:
    """Equal profiles are the same object."""

    stats: Stats
    wounds: int
    defense: Defense

    def taking(self, stance: Stance) -> "Profile":
        stats, defense = taking(self.stats, self.defense, stance)
        return _shared_profile(stats, self.wounds, defense)

    @cached_property
    def in_attack(self) -> "Profile":
        return self.taking("attack")

    @cached_property
    def exposed(self) -> "Profile":
        """Once a blow has landed, what kept blows off it is of no account."""
        return _shared_profile(self.striking.stats, self.wounds, NO_DEFENSE)

    @cached_property
    def striking(self) -> "Profile":
        """As it is expected to attack next. What only protects it is left out."""
        stats = self.stats if self.stats.stance == "full_attack" else self.in_attack.stats
        return _shared_profile(stats, 0, NO_DEFENSE)

    @cached_property
    def fresh(self) -> "Profile":
        """Unhurt, in Attack and out of any situation: a yardstick that changes little as the fight goes on."""
        return _shared_profile(situated(unhurt(self.in_attack.stats), NO_SITUATION), 0, NO_DEFENSE)

    @cached_property
    def weapon(self) -> Weapon:
        return _arms(self.stats)[0]

    @cached_property
    def health(self) -> Health:
        return _health(*_arms(self.stats)[1:], self.wounds)

    @cached_property
    def worth(self) -> float:
        return self.health.worth

    @cached_property
    def void_price(self) -> float:
        return self.worth - self.worth_at(self.wounds + VOID_PRICE)

    def worth_at(self, wounds: int) -> float:
        curve = self.health.curve
        return curve[min(max(wounds, 0), len(curve) - 1)]


_shared_profile = lru_cache(maxsize=2 * CACHE_SIZE)(Profile)


def taking(stats: Stats, defense: Defense, stance: Stance) -> tuple[Stats, Defense]:
    stats = in_stance(stats, stance)
    if stance == "full_defense":
        return stats, replace(defense, evasion=round(mean(pool_of(evasion_context(stats)))))
    return stats, defense if defense.evasion is None else replace(defense, evasion=None)


def profile_of(fight: L5rFight, fighter: L5rFighter, seen_by: L5rFighter | None = None) -> Profile:
    """What one's rules make of the other counts only if it is `seen_by` that one."""
    stats = (
        facing_in_blow(fight, seen_by, standing_stats(fight, seen_by), fighter) if seen_by else stats_of(fight, fighter)
    )
    if fighter.evasion is None and not fighter.void_armor and not fight.guards:
        return _coarse_profile(stats, fighter.wounds, None)
    return _coarse_profile(stats, fighter.wounds, defense_of(fight, fighter))


@lru_cache(maxsize=2 * CACHE_SIZE)
def _coarse_profile(stats: Stats, wounds: int, defense: Defense | None) -> Profile:
    level_start = max((band.up_to + 1 for band in track_of(stats) if band.up_to < wounds), default=0)
    return _shared_profile(stats, wounds - (wounds - level_start) % _WOUND_STEP, defense or NO_DEFENSE)


def mean(pool: Pool) -> float:
    return distribution(pool.dice).mean + pool.flat


def reaches(pool: Pool, tn: int) -> float:
    return distribution(pool.dice).at_least(tn - pool.flat)


def chance_of(context: Context, extra_tn: int = 0) -> float:
    """That the roll meets its TN."""
    pool, tn = roll_numbers(context)
    assert tn
    return reaches(pool, tn.total + extra_tn)


@lru_cache(maxsize=CACHE_SIZE)
def potency(stats: Stats, weapon: Weapon, extra_tn: int = 0) -> float:
    """The wounds that it deals in a turn to an ordinary foe."""
    chance = chance_of(attack_context(stats, weapon), USUAL_ARMOR_TN + extra_tn)
    return attacks_a_turn(stats, weapon) * chance * mean(pool_of(damage_context(stats, weapon)))


def harm_to(damage: Pool, target: Health, stop: Stopping) -> float:
    """The worth that a damage roll takes from its target."""
    return harms_to(target, stop)[damage]


class Harms(dict[Pool, float]):
    """`harm_to` for each damage roll, as it is asked for."""

    def __init__(self, target: Health, stop: Stopping) -> None:
        self._target, self._stop = target, stop

    def __missing__(self, damage: Pool) -> float:
        if len(self) >= _MOST_POOLS:
            self.clear()
        harm = self[damage] = _harm(damage, self._target, self._stop)
        return harm


harms_to = lru_cache(maxsize=1024)(Harms)


def _harm(damage: Pool, target: Health, stop: Stopping) -> float:
    chances, curve, wounds = distribution(damage.dice).chances, target.curve, max(target.wounds, 0)
    if stop.further:
        taken = enumerate(_wounds_taken(damage.dice, damage.flat, stop), wounds)
        return target.worth - sum([chance * curve[after] for after, chance in taken if after < len(curve)])
    shift = damage.flat + sum([part.flat for part in stop.lines])
    harmless = max(-shift, 0)
    left = sum(chances[:harmless]) * target.worth + sum(
        map(mul, chances[harmless:], curve[wounds + shift + harmless :])
    )
    return target.worth - left


@lru_cache(maxsize=1024)
def _wounds_taken(dice: Dice, flat: int, stop: Stopping) -> list[float]:
    """The chance of each number of wounds."""
    taken: list[float] = []
    for total, chance in distribution(dice).items():
        if chance > 1e-9:
            wounds = wounds_from(total + flat, stop).total
            taken += [0.0] * (wounds + 1 - len(taken))
            taken[wounds] += chance
    return taken


@lru_cache(maxsize=CACHE_SIZE)
def _arms(stats: Stats) -> tuple[Weapon, tuple[Band, ...], tuple[float, ...]]:
    """The best weapon that it has ready, its wound levels, and what it would deal in a turn at each."""
    return _arms_of(unhurt(situated(in_stance(stats, "attack"), NO_SITUATION)))


@lru_cache(maxsize=CACHE_SIZE)
def _arms_of(stats: Stats) -> tuple[Weapon, tuple[Band, ...], tuple[float, ...]]:
    character, track = stats.character, track_of(stats)
    ready = [stats.held] if stats.held else []
    ready += [attack for attack in character.stat_attacks if attack not in character.held_attacks]
    ready += [one.weapon for one in stats.effects if one.conjured and one.weapon and one.weapon.attack]
    weapon = max(ready or [UNARMED], key=lambda weapon: potency(stats, weapon))
    return weapon, track, tuple(_menace(stats, weapon, band) for band in track)


@lru_cache(maxsize=CACHE_SIZE)
def _health(track: tuple[Band, ...], menaces: tuple[float, ...], wounds: int) -> Health:
    curve = _curve(track, menaces)
    return Health(curve, wounds, curve[min(max(wounds, 0), len(curve) - 1)])


def _menace(stats: Stats, weapon: Weapon, band: Band) -> float:
    extra_tn = band.penalty - stats.level_penalty
    menace = potency(stats, weapon, extra_tn)
    for spell in stats.character.known_spells:
        menace = max(
            menace, _USUAL_SPELL_DAMAGE * reaches(pool_of(spell_context(stats, spell)), _USUAL_SPELL_TN + band.penalty)
        )
    return round(max(menace if band.key != "down" else 0, _LEAST_MENACE), 3)


@lru_cache(maxsize=256)
def _curve(track: tuple[Band, ...], menaces: tuple[float, ...]) -> list[float]:
    each_wound: list[float] = []
    for band, menace in zip(track, menaces, strict=True):
        if band.key != "out":
            each_wound += [menace] * (band.up_to + 1 - len(each_wound))
    ahead = [*accumulate(reversed(each_wound))][::-1]
    return [*(rest + _LAST_STAND * menace for rest, menace in zip(ahead, each_wound, strict=True)), 0.0]


def as_seen_by(fight: L5rFight, me: L5rFighter, foe: L5rFighter) -> Profile:
    """It costs a fighter without abilities nothing more than `profile_of`."""
    return profile_of(fight, foe, me if me.sheet.powers or foe.sheet.powers or me.effects or foe.effects else None)


@lru_cache(maxsize=2 * CACHE_SIZE)
def plain_profile(sheet: L5rSheet, setting: Setting, stance: Stance, held: Weapon | None, wounds: int) -> Profile:
    """`profile_of` in one look, for a fighter of whom nothing else is to be said."""
    fight = L5rFight(setting=setting, silent=True)
    fighter = L5rFighter(id="", name="", side="", sheet=sheet, stance=stance, held=held, wounds=wounds)
    update_wound_level(fight, fighter)
    return profile_of(fight, fighter)
