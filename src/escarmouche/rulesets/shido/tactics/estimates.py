"""What a blow is likely to do, for tactics. The unit is a point of health."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from escarmouche.abilities.queries import adjusted
from escarmouche.engine.modifiers import Tally
from escarmouche.engine.schema import MAX_POINTS
from escarmouche.rulesets.shido.abilities import Live, rule_against, shared_stats, vitals_of
from escarmouche.rulesets.shido.blows import CRITICAL, damage_dealt, passes
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.rolls import Context, pool_of
from escarmouche.rulesets.shido.sheet import HELPS, ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE, Situation, Stats, scope_of, trait_of
from escarmouche.rulesets.shido.techniques import UNNAMED, cost_with, uses_left

_FACES = range(1, 21)
FALL = 8
"""What taking a fighter out is worth, beyond its health."""
RESERVE_PRICE, USE_PRICE = 0.1, 1.5
"""The health that a point of reserve, and one of a technique's few uses, are worth at the least."""
_USUAL_BLOW, _USUAL_PACE = 8, 4
_LANDED_BLOW = 15
_HEALTH_STEP = 4
_HEALTHY = 32
"""Beyond this, only a critical blow is ever the last."""


class Effort(NamedTuple):
    """One way to attack or to react: what it adds to the die, and what it takes from the reserve."""

    bonus: int
    cost: int = 0
    technique: Technique | None = None
    reaction: str = ""
    named: str | bool = False
    """Its technique, as a command gives it."""

    @property
    def no_dodge(self) -> bool:
        return self.technique is not None and self.technique.no_dodge

    @property
    def is_limited(self) -> bool:
        return self.technique is not None and self.technique.uses is not None


@dataclass(frozen=True, eq=False)
class Profile:
    """A fighter's means, its health aside. Equal profiles are the same object."""

    stats: Stats
    reserve: int
    options: Options
    used: tuple[str, ...] = ()

    def trait(self, name: str, reaction: str = "") -> Tally:
        return trait_of(self.stats, name, reaction)

    @cached_property
    def attacks(self) -> list[Effort]:
        """The physical one first."""
        return [self._effort(), *self.techniques]

    @cached_property
    def techniques(self) -> list[Effort]:
        """The attacks that take from its reserve, and hurt."""
        return [one for one in self.affordable if (it := one.technique) and it.damage and it.targets not in HELPS]

    @cached_property
    def affordable(self) -> list[Effort]:
        """Each technique that it can use now."""
        return self._with_techniques("")

    @cached_property
    def powers(self) -> list[Effort]:
        """Those that are more than a blow at one foe."""
        return [one for one in self.affordable if one.technique and not one.technique.is_a_plain_blow]

    @cached_property
    def _reactions(self) -> list[Effort]:
        efforts = [
            *(self._effort(None, name) for name in ("endure", "dodge", "counter")),
            *self._with_techniques("technique"),
        ]
        return [one for one in efforts if not rule_against(self.stats, one.reaction)]

    def reactions(self, no_dodge: bool) -> list[Effort]:
        return [one for one in self._reactions if one.reaction != "dodge"] if no_dodge else self._reactions

    def _with_techniques(self, reaction: str) -> list[Effort]:
        known = () if rule_against(self.stats, "technique") else (*self.stats.character.techniques, UNNAMED)
        efforts = (self._effort(technique, reaction) for technique in known if uses_left(self.used, technique) != 0)
        return [effort for effort in efforts if effort.cost <= self.reserve]

    def _effort(self, technique: Technique | None = None, reaction: str = "") -> Effort:
        bonus = pool_of((Context(self.stats, technique, reaction),)).flat
        if technique is None:
            return Effort(bonus, reaction=reaction)
        return Effort(
            bonus, cost_with(self.stats, self.options, technique), technique, reaction, technique.name or True
        )


_shared_profile = lru_cache(maxsize=CACHE_SIZE)(Profile)


def profile_of(fight: ShidoFight, fighter: ShidoFighter) -> Profile:
    live = fight.gifted and vitals_of(fight, fighter)
    return _sheet_profile(
        fighter.sheet, fighter.worn, fighter.effects, live, fighter.spent, fight.setting.options, fighter.used
    )


@lru_cache(maxsize=CACHE_SIZE)
def _sheet_profile(
    sheet: ShidoSheet,
    worn: tuple[int, ...],
    effects: tuple[Effect, ...],
    live: Live,
    spent: int,
    options: Options,
    used: tuple[str, ...],
) -> Profile:
    return _profile(shared_stats(sheet, worn, effects, live), max(sheet.full_reserve - spent, 0), options, used)


@lru_cache(maxsize=CACHE_SIZE)
def _profile(stats: Stats, reserve: int, options: Options, used: tuple[str, ...] = ()) -> Profile:
    """All that matters of the reserve is which techniques it pays for."""
    dearest = max((one.cost for one in Profile(stats, reserve, options, used).affordable), default=0)
    return _shared_profile(stats, dearest, options, used)


class Target(NamedTuple):
    """A foe, with no reserve and a rounded health. Those with the most `urgency` deal most for the health they have."""

    profile: Profile
    health: int
    urgency: float


def target_of(fight: ShidoFight, foe: ShidoFighter) -> Target:
    live = fight.gifted and vitals_of(fight, foe)
    return sheet_target(foe.sheet, foe.worn, foe.effects, live, foe.damage, fight.setting.options)


@lru_cache(maxsize=CACHE_SIZE)
def sheet_target(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], live: Live, damage: int, options: Options
) -> Target:
    return _target(shared_stats(sheet, worn, effects, live), damage - shielding(effects), options)


def shielding(effects: tuple[Effect, ...]) -> int:
    return sum([effect.absorbs for effect in effects]) if effects else 0


@lru_cache(maxsize=CACHE_SIZE)
def _target(stats: Stats, damage: int, options: Options) -> Target:
    health, fresh = stats.character.full_health - damage, _profile(stats, stats.character.full_reserve, options)
    blow = max(effort.bonus for effort in fresh.attacks) + _USUAL_BLOW
    pace = fresh.trait("agility").total + _USUAL_PACE
    return Target(_profile(stats, 0, options), rough(health), max(blow, 1) * max(pace, 1) / (health + FALL))


def rough(health: int) -> int:
    """Coarse, so that what is worked out from it can be remembered."""
    return _HEALTHY if health > _HEALTHY else health + -health % _HEALTH_STEP


def harm(attack: int, target: Profile, reaction: Effort, health: int) -> float:
    """What an attack with this bonus takes from a target that reacts so."""
    endurance = target.trait("endurance", reaction.reaction)
    return _harm(attack, reaction.bonus, endurance, health, target.options)


@lru_cache(maxsize=CACHE_SIZE)
def best_harm(attack: int, no_dodge: bool, target: Profile, health: int) -> float:
    """The same, against its best reaction that costs nothing."""
    return min(harm(attack, target, one, health) for one in free_reactions(target, no_dodge))


@lru_cache(maxsize=CACHE_SIZE)
def least_chance(attack: int, no_dodge: bool, target: Profile) -> float:
    """The chance that the attack passes, against the likeliest of those to stop it."""
    return min(pass_chance(attack, one, target.options) for one in free_reactions(target, no_dodge))


Rated = tuple[float, Effort, Effort]
"""An attack's worth, with the effort of the fighter and that of its partner."""


def rated_attacks(mine: Profile, partner: Profile | None, bonus: int, foe: Profile, health: int) -> Iterator[Rated]:
    for own, other in product(mine.attacks, partner.attacks if partner else [Effort(0)]):
        dealt = best_harm(own.bonus + other.bonus + bonus, own.no_dodge or other.no_dodge, foe, health)
        uses = own.is_limited + other.is_limited
        yield dealt - RESERVE_PRICE * (own.cost + other.cost) - USE_PRICE * uses, own, other


@lru_cache(maxsize=2 * CACHE_SIZE)
def best_attack(mine: Profile, partner: Profile | None, bonus: int, foe: Profile, health: int) -> Rated:
    return max(rated_attacks(mine, partner, bonus, foe, health), key=itemgetter(0))


def free_reactions(target: Profile, no_dodge: bool) -> list[Effort]:
    """One that may make none is taken to roll as badly as can be."""
    free = [one for one in target.reactions(no_dodge) if not one.cost and not one.is_limited]
    return free or [Effort(-MAX_POINTS, reaction="none")]


@lru_cache(maxsize=CACHE_SIZE)
def usual_harm(attacker: Profile, target: Profile) -> float:
    """What its best attack takes from a target in good health."""
    if rule_against(attacker.stats, "attack"):
        return 0
    usual = max(best_harm(one.bonus, one.no_dodge, target, _HEALTHY) for one in attacker.attacks if not one.is_limited)
    now = Situation(attack=("physical",))
    dealt = adjusted(scope_of(attacker.stats, now), "damage", _LANDED_BLOW)
    return usual * max(float(adjusted(scope_of(target.stats, now), "damage_taken", dealt)), 0) / _LANDED_BLOW


def pass_chance(attack: int, reaction: Effort, options: Options) -> float:
    return sum(pass_chances(attack - reaction.bonus, options))


@lru_cache(maxsize=CACHE_SIZE)
def _harm(attack: int, defence: int, endurance: Tally, health: int, options: Options) -> float:
    total = 0.0
    for face, chance in zip(_FACES, pass_chances(attack - defence, options), strict=True):
        damage = damage_dealt(face + attack, endurance, options.critical if face == CRITICAL else None).total
        total += chance * (health + FALL if damage >= health else damage)
    return total


@lru_cache(maxsize=1024)
def pass_chances(lead: int, options: Options) -> list[float]:
    """For each face of the attacker's die, the chance that it comes up and that the attack passes."""
    return [sum(passes(options, face, face + lead, other) for other in _FACES) / len(_FACES) ** 2 for face in _FACES]
