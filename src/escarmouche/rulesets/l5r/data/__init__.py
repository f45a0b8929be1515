"""The rules that are written as data. docs/abilities.md describes their language."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from escarmouche.abilities.language import FormulaText, Rule


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`cites` is the id of the rule in docs/l5r.md."""

    cites: str = ""
    rules: tuple[Rule, ...] = ()


class WeaponEntry(Entry, frozen=True, kw_only=True):
    """Only those who have one of these `weapons`, or `off_hand` for any in that hand, are given its rules."""

    weapons: tuple[str, ...]


class Recovery(Struct, frozen=True, forbid_unknown_fields=True):
    """A roll in each Reactions step. After so many `tries`, the condition ends by itself.

    Its `tn` reads as `amount` the TN that the condition's cause gave, or else `first`.
    """

    trait: str
    tn: FormulaText
    first: int = 20
    tries: int | None = None


class ConditionEntry(Entry, frozen=True, kw_only=True):
    """It ends those that it `excludes`. `begins` and `ends` are the facts that tell of it.

    `turns_lost` is for tactics: what it usually costs its bearer, before it ends or the fight does.
    """

    excludes: tuple[str, ...] = ()
    recovery: Recovery | None = None
    begins: str = "l5r.fact.condition"
    ends: str = "l5r.fact.condition_ends"
    turns_lost: float = 0


def _load(name: str, kind: Any) -> Any:
    return msgspec.yaml.decode(Path(__file__).with_name(f"{name}.yaml").read_bytes(), type=kind)


CONDITION_RULES: dict[str, ConditionEntry] = _load("conditions", dict[str, ConditionEntry])
STANCE_RULES: dict[str, Entry] = _load("stances", dict[str, Entry])
LEVEL_RULES: dict[str, Entry] = _load("wound_levels", dict[str, Entry])
TERRAIN_RULES: dict[str, Entry] = _load("terrain", dict[str, Entry])
ARMOR_RULES: dict[str, Entry] = _load("armor", dict[str, Entry])
WEAPON_RULES: dict[str, WeaponEntry] = _load("weapons", dict[str, WeaponEntry])
MASTERY_RULES: dict[str, dict[int, tuple[Rule, ...]]] = _load("masteries", dict[str, dict[int, tuple[Rule, ...]]])
