"""A fighter's stats: all of it that pools and TNs depend on, with the rules in force on it."""

from collections.abc import Mapping

from msgspec import Struct

from escarmouche.abilities.rulebook import Rulebook
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import Condition, L5rCharacter, Stance
from escarmouche.rulesets.l5r.model.state import Effect

CACHE_SIZE = 8192


class Situation(Struct, frozen=True, cache_hash=True):
    """What the rest of the fight says of a fighter. It holds only what some rule at hand reads.

    Facing another, it is `seen_as` so many things by that one, and `sees` that one as so many.
    """

    words: frozenset[str] = frozenset()
    wounds: int = 0
    void_points: int = 0
    moved: float = 0
    seen_as: frozenset[str] = frozenset()
    sees: frozenset[str] = frozenset()
    round: int = 0
    foe_count: int = 0
    ally_count: int = 0


NO_SITUATION = Situation()


class Watch(Struct, frozen=True, eq=False):
    """What some rules read of a `Situation`: their bearer's `own`, and the `other` party's."""

    own: frozenset[str]
    other: frozenset[str]


class Stats(Struct, frozen=True, eq=False):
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
    off_hand: Weapon | None
    ticks: tuple[str, ...]
    situation: Situation

    rules: Rulebook
    ranks: Mapping[str, int]
    """Each Trait and Ring, as its rules leave them."""
    watches: frozenset[str]
    """What its rules read of a `Situation`."""
    watch: Watch | None
    blow_watch: Watch | None
    """The same by party, and the part of it that can bear on a blow."""
    events: frozenset[str]
    """Those that one of its rules or questions waits for."""
    is_situated: bool
    """Some of what it watches is about itself alone, and not about whom it faces."""

    def skill(self, skill: str) -> int:
        return self.character.skills.get(skill, 0)

    def minds(self, other: "Stats") -> bool:
        """Whether its own numbers may depend on who it is facing."""
        return self.rules.reads_other or other.rules.changes_other
