"""The house rules of an L5R fight. Those on which tables differ most come first."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from escarmouche.engine.schema import Rank, term
from escarmouche.engine.sheets import Foes
from escarmouche.rulesets.l5r.data import TERRAIN_RULES

TERRAINS = tuple(TERRAIN_RULES)
Terrain = Annotated[str, term("terrain", TERRAINS)]


class Options(Struct, frozen=True, kw_only=True, cache_hash=True):
    full_defense: Literal["whole", "half"] = "whole"
    defense_attack: Literal["one_offensive", "whole_turn"] = "one_offensive"
    raise_cap: Literal["none", "void"] = "none"
    reduction: bool = True
    masteries: bool = True
    wound_multiplier: Literal[2, 3, 4, 5] = 2
    feint_margin: Literal["armor_tn", "final_tn"] = "armor_tn"
    contest_tie: Literal["defender", "reroll"] = "defender"
    odd_die: Literal["lost", "plus_two"] = "lost"


class Setting(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The keys of an encounter that belong to these rules."""

    options: Options = Options()
    terrain: Terrain = "normal"
    terrain_penalty: Rank = 0
    foes: Foes | UnsetType = UNSET

    def has_idle_penalty(self, own_terrains: Sequence[str | None]) -> bool:
        """A4: the penalty is only for those on difficult ground. Each fighter may have a terrain of its own."""
        grounds = [terrain or self.terrain for terrain in own_terrains] or [self.terrain]
        return self.terrain_penalty > 0 and "difficult" not in grounds
