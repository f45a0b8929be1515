"""A fighter's stats: all of it that pools and TNs depend on, with the rules in force on it."""

from dataclasses import dataclass

from escarmouche.abilities.rulebook import Rulebook
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import Condition, L5rCharacter, Stance
from escarmouche.rulesets.l5r.model.state import Effect

CACHE_SIZE = 8192


@dataclass(frozen=True, eq=False)
class Stats:
    """Equal stats are the same object, so whatever is worked out from them can be cached on their identity."""

    character: L5rCharacter
    setting: Setting
    terrain: str
    stance: Stance
    conditions: tuple[Condition, ...]
    effects: tuple[Effect, ...]
    held: Weapon | None
    level: str
    level_penalty: int
    rules: Rulebook

    def skill(self, skill: str) -> int:
        return self.character.skills.get(skill, 0)

    def minds(self, other: "Stats") -> bool:
        """Whether its own numbers may depend on who it is facing."""
        return self.rules.reads_other or other.rules.changes_other
