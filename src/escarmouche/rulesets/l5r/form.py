"""A fighter's form: all that its pools and TNs depend on, and the parts that most of them share."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.engine.names import fold
from escarmouche.rulesets.l5r.equipment import SKILLS, Weapon
from escarmouche.rulesets.l5r.options import Setting
from escarmouche.rulesets.l5r.pools import dice_part, pool
from escarmouche.rulesets.l5r.sheet import PHYSICAL_TRAITS, RINGS, L5rSheet, SheetModifier
from escarmouche.rulesets.l5r.state import Effect, L5rFight, L5rFighter

CACHE_SIZE = 8192


@dataclass(frozen=True, eq=False)
class Form:
    """Equal forms are the same object, so whatever is worked out from one can be cached on its identity."""

    sheet: L5rSheet
    setting: Setting
    stance: str
    conditions: tuple[str, ...]
    effects: tuple[Effect, ...]
    held: Weapon | None
    level: str
    level_penalty: int

    def skill(self, skill: str) -> int:
        return self.sheet.skills.get(skill, 0)

    def masters(self, skill: str, rank: int) -> bool:
        """K5."""
        return self.setting.options.masteries and self.skill(skill) >= rank

    @cached_property
    def terrain(self) -> str:
        return self.sheet.terrain or self.setting.terrain

    @cached_property
    def mounted(self) -> bool:
        return "mounted" in self.conditions

    @cached_property
    def wound_penalty(self) -> Tally:
        """W2, and the modifiers that ease it."""
        if self.level == "healthy" and not self.level_penalty:
            return tally([])
        level = Modifier(f"l5r.level.{self.level}", "W2", self.level_penalty)
        return tally([level, *self.bonuses("wound_penalty")], at_least=0, rule="F4")

    def wound_part(self, sign: int = 1) -> Modifier:
        return Modifier(f"l5r.level.{self.level}", "W4", sign * self.wound_penalty.total)

    def bonuses(self, to: str, weapon: Weapon | None = None, skill: str | None = None) -> list[Modifier]:
        """What the sheet and the effects add (F4, R6). The weapon is the one in hand unless another is used."""
        return self.sheet_bonuses(to, weapon, skill) + self.effect_bonuses(to, weapon, skill)

    def sheet_bonuses(self, to: str, weapon: Weapon | None = None, skill: str | None = None) -> list[Modifier]:
        return [
            dice_part("l5r.part.modifier", "F4", modifier.add, modifier.name or "")
            for modifier in self.sheet.modifiers
            if modifier.to == to and self._holds(modifier, weapon, skill)
        ]

    def effect_bonuses(self, to: str, weapon: Weapon | None = None, skill: str | None = None) -> list[Modifier]:
        return [
            dice_part("l5r.part.modifier", "R6", modifier.add, modifier.name or effect.name)
            for effect in self.effects
            for modifier in effect.modifiers
            if modifier.to == to and self._holds(modifier, weapon, skill)
        ]

    def trait_part(self, trait: str) -> Modifier:
        """D2: a Trait or a Ring, rolled and kept."""
        rank = self.sheet.ranks[trait]
        return Modifier(f"l5r.{'ring' if trait in RINGS else 'trait'}.{trait}", "D2", 0, rank, rank, rank)

    def skill_parts(self, skill: str, trait: str) -> list[Modifier]:
        rank = self.skill(skill)
        name = "" if skill in SKILLS else skill.replace("_", " ").capitalize()
        return [Modifier(f"l5r.skill.{skill}", "D2" if rank else "D6", 0, rank, 0, rank, name), self.trait_part(trait)]

    def condition_parts(self, condition: str, *, flat: int = 0, rolled: int = 0, kept: int = 0) -> list[Modifier]:
        if condition not in self.conditions:
            return []
        return [Modifier(f"l5r.condition.{condition}", condition, flat, rolled, kept)]

    def dazed_parts(self) -> list[Modifier]:
        return self.condition_parts("dazed", rolled=-3)

    def fatigue_parts(self) -> list[Modifier]:
        return self.condition_parts("fatigued", flat=5)

    def footing_parts(self, trait: str) -> list[Modifier]:
        """A4."""
        if self.terrain == "difficult" and trait in PHYSICAL_TRAITS:
            return [Modifier("l5r.part.terrain", "A4", -self.setting.terrain_penalty)]
        return []

    def armor_drawback_parts(self, skill: str, trait: str) -> list[Modifier]:
        kind = self.sheet.worn.kind
        if kind == "heavy" or (kind == "riding" and not self.mounted):
            hampered = trait in ("agility", "reflexes")
        else:
            hampered = kind == "light" and fold(skill) in ("athletics", "stealth")
        return [Modifier(f"l5r.armor.{kind}", "armor", 5)] if hampered else []

    def defensive_parts(self) -> list[Modifier]:
        """S3: what an offensive action costs in Défense."""
        return [Modifier("l5r.stance.defense", "S3", 10)] if self.stance == "defense" else []

    def pool(
        self,
        parts: list[Modifier],
        boosts: tuple[str, ...],
        *,
        explode: int = 10,
        emphasis: bool = False,
        low: bool = False,
    ) -> Pool:
        if "center" in boosts:
            parts = [*parts, Modifier("l5r.stance.center", "S5", self.sheet.ranks["void"], 2, 1)]
        if "void" in boosts:
            parts = [*parts, Modifier("l5r.part.void_point", "V2", 0, 1, 1)]
        return pool(parts, odd_die=self.setting.options.odd_die, explode=explode, emphasis=emphasis, low=low)

    def _holds(self, modifier: SheetModifier, weapon: Weapon | None, skill: str | None) -> bool:
        when = modifier.when
        if when is None:
            return True
        used = weapon or self.held
        weapon_fits = when.weapon is None or (used.is_called(when.weapon) if used else when.weapon == "unarmed")
        return (
            weapon_fits and when.stance in (None, self.stance) and when.skill in (None, skill or (used and used.skill))
        )


_shared_form = lru_cache(maxsize=CACHE_SIZE)(Form)


def in_stance(form: Form, stance: str) -> Form:
    return _shared_form(
        form.sheet, form.setting, stance, form.conditions, form.effects, form.held, form.level, form.level_penalty
    )


def form_of(fight: L5rFight, fighter: L5rFighter) -> Form:
    return _shared_form(
        fighter.sheet,
        fight.setting,
        fighter.stance,
        fighter.conditions,
        fighter.effects,
        fighter.held,
        fighter.level,
        fighter.level_penalty,
    )
