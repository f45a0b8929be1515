"""A Shīdo fighter as a file gives it (F1 to F4, E1 to E9, M6)."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct

from escarmouche.abilities.entries import Entry
from escarmouche.engine.names import fold
from escarmouche.engine.schema import (
    MAX_FIGHTERS,
    SHORT_LIST,
    Bonus,
    FieldFaults,
    Name,
    Points,
    PositivePoints,
    PositiveRank,
    Rank,
    Rounds,
    Text,
    term,
)
from escarmouche.engine.sheets import Character, CharacterState, Sheet, flattened
from escarmouche.messages import say

TRAITS = ("strength", "agility", "endurance", "mastery", "mental", "precision", "presence")
SUGGESTED_BONUS: dict[str, dict[str, int]] = {
    "light_armor": {"endurance": 1},
    "medium_armor": {"endurance": 2, "agility": -1},
    "heavy_armor": {"endurance": 4, "agility": -2},
    "weapon": {"strength": 2},
    "shield": {"endurance": 2},
    "accessory": {},
}
Trait = Annotated[str, term("trait", TRAITS)]
Targets = Literal["foe", "foes", "ally", "allies", "self"]
HELPS = ("ally", "allies", "self")
SEVERAL = ("foes", "allies")
EFFECT_AMOUNTS = ("damage", "heal", "absorbs")
EFFECT_FLAGS = ("no_dodge", "loses_actions")


class EffectSheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a technique lays on its targets (E6 to E9)."""

    rounds: Rounds = 1
    bonus: dict[Trait, Bonus] = {}
    no_dodge: bool = False
    damage: Points = 0
    heal: Points = 0
    loses_actions: bool = False
    absorbs: Points = 0

    def __hash__(self) -> int:
        return hash((self.rounds, frozenset(self.bonus.items()), self.damage, self.heal, self.absorbs))


class Technique(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """One made up in play has no name, and is stored with the attack. Those of a sheet must have one."""

    name: Name = ""
    cost: Points | None = None
    bonus: Bonus = 0
    no_dodge: bool = False
    targets: Targets = "foe"
    count: PositiveRank | None = None
    heal: PositivePoints | Literal["roll"] | None = None
    damage: bool = True
    uses: PositiveRank | None = None
    effect: EffectSheet | None = None
    text: Text = ""

    @property
    def most_targets(self) -> int:
        return (self.count or MAX_FIGHTERS) if self.targets in SEVERAL else 1

    @property
    def is_a_plain_blow(self) -> bool:
        return self.targets == "foe" and self.damage and self.effect is None

    def faults(self) -> FieldFaults:
        if not self.name:
            yield "name", say("shido.fault.needs_name")
        if (self.count or 1) > 1 and self.targets not in SEVERAL:
            yield "count", say("shido.fault.count_needs_several")
        if self.heal and self.targets not in HELPS:
            yield "heal", say("shido.fault.heal_needs_help")


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With no `bonus`, it gives the amounts suggested for its type."""

    name: Name
    type: Annotated[str, term("equipment", SUGGESTED_BONUS)] = "accessory"
    bonus: dict[Trait, Bonus] | None = None
    worn: bool = True

    @property
    def gives(self) -> dict[str, int]:
        return SUGGESTED_BONUS[self.type] if self.bonus is None else self.bonus

    @property
    def place(self) -> str | None:
        """The place that holds one item at a time, if it takes one."""
        return None if self.type == "accessory" else self.type.rpartition("_")[2]


class ShidoCharacter(Character, frozen=True, kw_only=True):
    traits: dict[Trait, Rank] = {}
    health: PositivePoints | None = None
    reserve: Points | None = None
    bonus_actions: Rank = 0
    techniques: Annotated[tuple[Technique, ...], SHORT_LIST] = ()
    equipment: Annotated[tuple[Item, ...], SHORT_LIST] = ()
    own_abilities: Annotated[tuple[Entry, ...], SHORT_LIST] = ()

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return {entry.key: entry for entry in self.own_abilities}

    @cached_property
    def techniques_by_name(self) -> dict[str, Technique]:
        """By folded name, and by the name as written. Of two namesakes, the first counts."""
        folded = {fold(technique.name): technique for technique in reversed(self.techniques)}
        return {one.name: folded[fold(one.name)] for one in self.techniques} | folded

    @cached_property
    def full_health(self) -> int:
        return 20 + 5 * self.traits.get("endurance", 0) if self.health is None else self.health

    @cached_property
    def full_reserve(self) -> int:
        return 4 + 2 * self.traits.get("mastery", 0) if self.reserve is None else self.reserve


class ShidoState(CharacterState, frozen=True, kw_only=True):
    damage: Points = 0
    spent: Points = 0


if TYPE_CHECKING:

    class _Flat(Sheet, ShidoCharacter, ShidoState, frozen=True, kw_only=True): ...

else:
    _Flat = flattened(Sheet, ShidoCharacter, ShidoState)


class ShidoSheet(_Flat, frozen=True, kw_only=True):
    def faults(self) -> FieldFaults:
        yield from super().faults()
        if "agility" not in self.traits:
            yield "traits", say("shido.fault.needs_agility")
        places = [item.place for item in self.equipment if item.worn and item.place]
        for place in sorted({place for place in places if places.count(place) > 1}):
            yield "equipment", say("shido.fault.place_taken", place=place)
        for entry in self.own_abilities:
            if self.entries[entry.key] is not entry:
                yield "own_abilities", say("shido.fault.ability_twice", name=entry.shown)
