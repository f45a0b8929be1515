"""The house rules of a Shīdo fight. Those on which tables differ most come first."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from escarmouche.engine.schema import Bonus, PositiveRank, Rank
from escarmouche.engine.sheets import Foes


class Options(Struct, frozen=True, kw_only=True, cache_hash=True):
    extra_actions: Literal["slowest", "fastest_foe"] = "slowest"
    counter_damage: bool = False
    tie: Literal["defender", "attacker"] = "defender"
    agility_tie: Literal["d20", "gm"] = "d20"
    exact_multiple: Literal["slower", "faster"] = "slower"
    max_actions: PositiveRank | None = None
    critical: Literal["total", "damage"] = "total"
    critical_always_hits: bool = True
    technique_cost: Rank = 2
    combo_bonus: Bonus = 5
    combo_declared: Literal["before_acting", "round_start"] = "before_acting"
    prepare_bonus: Bonus = 3


class Setting(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The keys of an encounter that belong to these rules."""

    options: Options = Options()
    foes: Foes | UnsetType = UNSET
