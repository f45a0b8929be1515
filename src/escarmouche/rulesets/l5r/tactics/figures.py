"""A fighter as tactics see it: coarsely enough that what they work out can be remembered.

Everything is weighed in one unit, a fighter's worth: the wounds that it would still deal while being worn down.
A blow that brings on a penalty is thus worth more than its wounds, and one on a harmless foe next to nothing.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from escarmouche.dice.tables import table
from escarmouche.engine.cards import Band
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.l5r import strikes
from escarmouche.rulesets.l5r.defenses import armor_tn_of, guard_ties, reduction
from escarmouche.rulesets.l5r.equipment import UNARMED, Weapon
from escarmouche.rulesets.l5r.form import CACHE_SIZE, Form, form_of, in_stance
from escarmouche.rulesets.l5r.spells import spell_pool
from escarmouche.rulesets.l5r.stances import evasion_pool
from escarmouche.rulesets.l5r.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.wounds import track_of

USUAL_ARMOR_TN = 20
_USUAL_SPELL_TN, _USUAL_SPELL_DAMAGE = 12, 15
_WOUND_STEP = 8
_EVASION_STEP = 10
_LAST_STAND = 6
"""Wounds' worth of staying on one's feet at all: it takes one more blow, however light."""
_LEAST_MENACE = 0.3
_UNGUARDED = (False, False)
_BARE = strikes.Manoeuvres()


@dataclass(frozen=True, eq=False)
class Figure:
    """Equal figures are the same object."""

    form: Form
    wounds: int
    evasion: int | None
    void_armor: bool
    ties: tuple[bool, bool]

    def armor_tn(self, attacker: Form, weapon: Weapon) -> int:
        factor = strikes.armor_factor(attacker.sheet, weapon)
        return armor_tn_of(self.form, self.evasion, self.void_armor, *self.ties, weapon.ranged, factor).total

    def taking(self, stance: str) -> "Figure":
        form = in_stance(self.form, stance)
        evasion = round(mean(evasion_pool(form))) if stance == "full_defense" else None
        return _shared_figure(form, self.wounds, evasion, self.void_armor, self.ties)

    @cached_property
    def at_ease(self) -> "Figure":
        return self.taking("attack")

    @cached_property
    def striking(self) -> "Figure":
        """As it is expected to attack next. What only protects it is left out."""
        form = self.form if self.form.stance == "full_attack" else self.at_ease.form
        return _shared_figure(form, 0, None, False, _UNGUARDED)

    @cached_property
    def weapon(self) -> Weapon:
        """The best of those that it has ready."""
        form = self.at_ease.form
        ready = (
            *([form.held] if form.held else []),
            *(one for one in form.sheet.stat_attacks if one not in form.sheet.held_attacks),
        ) or (UNARMED,)
        return max(ready, key=lambda weapon: potency(form, weapon))

    @cached_property
    def curve(self) -> list[float]:
        """Its worth at each number of wounds, up to the first that takes it out."""
        form = self.at_ease.form
        return _curve(_track(form), tuple(_menace(form, self.weapon, band) for band in _track(form)))

    @cached_property
    def worth(self) -> float:
        return self.worth_at(self.wounds)

    def worth_at(self, wounds: int) -> float:
        return self.curve[min(max(wounds, 0), len(self.curve) - 1)]


_shared_figure = lru_cache(maxsize=CACHE_SIZE)(Figure)


def figure_of(fight: L5rFight, fighter: L5rFighter) -> Figure:
    ties = guard_ties(fight, fighter) if fight.guards else _UNGUARDED
    return _coarse_figure(form_of(fight, fighter), fighter.wounds, fighter.evasion, fighter.void_armor, ties)


@lru_cache(maxsize=CACHE_SIZE)
def _coarse_figure(form: Form, wounds: int, evasion: int | None, void_armor: bool, ties: tuple[bool, bool]) -> Figure:
    level_start = max((band.up_to + 1 for band in _track(form) if band.up_to < wounds), default=0)
    rough_evasion = evasion and _EVASION_STEP * round(evasion / _EVASION_STEP)
    return _shared_figure(form, wounds - (wounds - level_start) % _WOUND_STEP, rough_evasion, void_armor, ties)


def mean(pool: Pool) -> float:
    return table(pool.dice).mean + pool.flat


def reaches(pool: Pool, tn: int) -> float:
    return table(pool.dice).at_least(tn - pool.flat)


def attacks_a_turn(form: Form) -> int:
    return 2 if form.sheet.attack_action == "simple" and form.stance != "defense" else 1


def hit_chance(form: Form, weapon: Weapon, armor_tn: int) -> float:
    return reaches(strikes.attack_pool(form, weapon), armor_tn + strikes.attack_tn(form, weapon, 0, _BARE, 0).total)


@lru_cache(maxsize=CACHE_SIZE)
def potency(form: Form, weapon: Weapon, extra_tn: int = 0) -> float:
    """The wounds that it deals in a turn to an ordinary foe."""
    damage = mean(strikes.damage_pool(form, weapon))
    return attacks_a_turn(form) * hit_chance(form, weapon, USUAL_ARMOR_TN + extra_tn) * damage


@lru_cache(maxsize=4 * CACHE_SIZE)
def toll(damage: Pool, target: Figure, ignored: int = 0) -> float:
    """The worth that a damage roll takes from its target."""
    start = damage.flat - max(reduction(target.form).total - ignored, 0)
    chances, curve, wounds = table(damage.dice).chances, target.curve, target.wounds
    survivable = chances[: max(len(curve) - wounds - start, 0)]
    return target.worth - sum(
        chance * curve[wounds + max(start + total, 0)] for total, chance in enumerate(survivable) if wounds < len(curve)
    )


def _track(form: Form) -> tuple[Band, ...]:
    return track_of(form.sheet, form.setting.options.wound_multiplier, form.effects)


def _menace(form: Form, weapon: Weapon, band: Band) -> float:
    extra_tn = band.penalty - form.level_penalty
    menace = potency(form, weapon, extra_tn)
    for ring in {spell.ring for spell in form.sheet.spells}:
        menace = max(menace, _USUAL_SPELL_DAMAGE * reaches(spell_pool(form, ring), _USUAL_SPELL_TN + band.penalty))
    return round(max(menace if band.key != "down" else 0, _LEAST_MENACE), 3)


@lru_cache(maxsize=256)
def _curve(track: tuple[Band, ...], menaces: tuple[float, ...]) -> list[float]:
    each_wound: list[float] = []
    for band, menace in zip(track, menaces, strict=True):
        if band.key != "out":
            each_wound += [menace] * (band.up_to + 1 - len(each_wound))
    ahead = [*accumulate(reversed(each_wound))][::-1]
    return [*(rest + _LAST_STAND * menace for rest, menace in zip(ahead, each_wound, strict=True)), 0.0]
