"""What a blow is likely to do, for tactics. The unit is a point of health."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from escarmouche.engine.modifiers import Tally
from escarmouche.rulesets.shido.clash import CRITICAL, REACTION_TRAITS, damage_dealt, passes
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.sheet import ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import UNNAMED
from escarmouche.rulesets.shido.traits import CACHE_SIZE, trait_of

_FACES = range(1, 21)
_FALL = 8
"""What taking a fighter out is worth, beyond its health."""
_USUAL_BLOW, _USUAL_PACE = 8, 4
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


@dataclass(frozen=True, eq=False)
class Figure:
    """A fighter's means, its health aside. Equal figures are the same object."""

    sheet: ShidoSheet
    worn: tuple[int, ...]
    effects: tuple[Effect, ...]
    reserve: int
    options: Options

    def trait(self, name: str, enduring: bool = False) -> Tally:
        return trait_of(self.sheet, self.worn, self.effects, name, enduring)

    @cached_property
    def techniques(self) -> list[Effort]:
        mastery, usual = self.trait("mastery").total, self.options.technique_cost
        efforts = [
            Effort(mastery + one.bonus, usual if one.cost is None else one.cost, one, "technique", one.name or True)
            for one in (*self.sheet.techniques, UNNAMED)
        ]
        return [effort for effort in efforts if effort.cost <= self.reserve]

    @cached_property
    def attacks(self) -> list[Effort]:
        """The physical one first."""
        return [Effort(self.trait("strength").total), *self.techniques]

    @cached_property
    def free_reactions(self) -> list[Effort]:
        pinned = any(effect.no_dodge for effect in self.effects)
        return [
            Effort(self.trait(REACTION_TRAITS[reaction], reaction == "endure").total, reaction=reaction)
            for reaction in ("endure", "dodge", "counter")
            if not (pinned and reaction == "dodge")
        ]

    def reactions(self, no_dodge: bool) -> list[Effort]:
        return [one for one in self.free_reactions if not (no_dodge and one.reaction == "dodge")] + self.techniques


_shared_figure = lru_cache(maxsize=CACHE_SIZE)(Figure)


def figure_of(fight: ShidoFight, fighter: ShidoFighter) -> Figure:
    return _figure(fighter.sheet, fighter.worn, fighter.effects, fighter.spent, fight.setting.options)


@lru_cache(maxsize=CACHE_SIZE)
def _figure(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], spent: int, options: Options
) -> Figure:
    """All that matters of the reserve is which techniques it pays for."""
    reserve = max(sheet.full_reserve - spent, 0)
    dearest = max((one.cost for one in Figure(sheet, worn, effects, reserve, options).techniques), default=0)
    return _shared_figure(sheet, worn, effects, dearest, options)


class Target(NamedTuple):
    """A foe, with no reserve and a rounded health. Those with the most `urgency` deal most for the health they have."""

    figure: Figure
    health: int
    urgency: float


def target_of(fight: ShidoFight, foe: ShidoFighter) -> Target:
    return shared_target(foe.sheet, foe.worn, foe.effects, foe.damage, fight.setting.options)


@lru_cache(maxsize=CACHE_SIZE)
def shared_target(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], damage: int, options: Options
) -> Target:
    health = sheet.full_health - damage
    fresh = _figure(sheet, worn, effects, 0, options)
    blow, pace = max(effort.bonus for effort in fresh.attacks) + _USUAL_BLOW, fresh.trait("agility").total + _USUAL_PACE
    urgency = max(blow, 1) * max(pace, 1) / (health + _FALL)
    return Target(_figure(sheet, worn, effects, sheet.full_reserve, options), rough(health), urgency)


def rough(health: int) -> int:
    """Coarse, so that what is worked out from it can be remembered."""
    return _HEALTHY if health > _HEALTHY else health + -health % _HEALTH_STEP


def harm(attack: int, target: Figure, reaction: Effort, health: int) -> float:
    """What an attack with this bonus takes from a target that reacts so."""
    endurance = target.trait("endurance", reaction.reaction == "endure")
    return _harm(attack, reaction.bonus, endurance, health, target.options)


@lru_cache(maxsize=CACHE_SIZE)
def best_harm(attack: int, no_dodge: bool, target: Figure, health: int) -> float:
    """The same, against its best reaction that costs nothing."""
    return min(harm(attack, target, one, health) for one in target.reactions(no_dodge) if not one.cost)


@lru_cache(maxsize=CACHE_SIZE)
def _harm(attack: int, defence: int, endurance: Tally, health: int, options: Options) -> float:
    total = 0.0
    for face, chance in zip(_FACES, pass_chances(attack - defence, options), strict=True):
        damage = damage_dealt(face + attack, endurance, options.critical if face == CRITICAL else None).total
        total += chance * (health + _FALL if damage >= health else damage)
    return total


@lru_cache(maxsize=1024)
def pass_chances(lead: int, options: Options) -> list[float]:
    """For each face of the attacker's die, the chance that it comes up and that the attack passes."""
    return [sum(passes(options, face, face + lead, other) for other in _FACES) / len(_FACES) ** 2 for face in _FACES]
