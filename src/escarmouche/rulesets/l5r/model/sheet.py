"""An L5R fighter as a file gives it (F1, F3, F4)."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal, cast, get_args

from msgspec import Meta, Struct

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.schema import (
    SHORT_LIST,
    AmountText,
    FieldFaults,
    Metres,
    Name,
    Point,
    Points,
    PositivePoints,
    PositiveRank,
    Rank,
    Rounds,
    term,
)
from escarmouche.engine.sheets import Character, CharacterState, Placement, Sheet, SheetPart, flattened
from escarmouche.messages import say
from escarmouche.rulesets.l5r.data import CONDITION_RULES
from escarmouche.rulesets.l5r.model.equipment import (
    ARROWS,
    MELEE_REACH,
    WEAPONS,
    Armor,
    ArmorKind,
    OwnArmor,
    OwnWeapon,
    Skill,
    Weapon,
    WeaponKind,
    WeaponName,
    armor_from,
    kind_in,
)
from escarmouche.rulesets.l5r.model.options import Terrain

RING_TRAITS = {
    "air": ("reflexes", "awareness"),
    "earth": ("stamina", "willpower"),
    "fire": ("agility", "intelligence"),
    "water": ("strength", "perception"),
}
RINGS = (*RING_TRAITS, "void")
TRAITS = tuple(trait for pair in RING_TRAITS.values() for trait in pair)
PHYSICAL_TRAITS = ("reflexes", "stamina", "agility", "strength")
POOL_TARGETS = ("attack", "damage", "initiative", "skill", "spell", "contest")
NUMBER_TARGETS = ("armor_tn", "reduction", "free_raises", "wound_penalty", "wounds_per_level", "healthy_wounds")
USUAL_TRAIT = 2

Trait = Annotated[str, term("trait", TRAITS)]
Ring = Annotated[str, term("ring", RINGS)]
StanceName = Literal["attack", "full_attack", "defense", "full_defense", "center"]
NamedCondition = Literal["entangled", "mounted", "prone"]
"""The conditions that a command lays or ends. Python names no other: what they all do is in data/conditions.yaml."""
if TYPE_CHECKING:  # mypy then catches a misspelling. The reader takes the same words in either language.
    Stance = StanceName
    Condition = NamedCondition
STANCES: tuple["Stance", ...] = get_args(StanceName)
CONDITIONS = cast(tuple["Condition", ...], tuple(sorted(CONDITION_RULES)))
if not TYPE_CHECKING:
    Stance = Annotated[str, term("stance", STANCES)]
    Condition = Annotated[str, term("condition", CONDITIONS)]
Conditions = Annotated[tuple[Condition, ...], SHORT_LIST]


class When(Struct, frozen=True, kw_only=True, omit_defaults=True):
    stance: Stance | None = None
    weapon: WeaponName | None = None
    skill: Skill | None = None


class SheetModifier(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A school technique, a kata, an advantage, or one part of an effect."""

    name: Name | None = None
    to: Annotated[str, term("modifier", POOL_TARGETS + NUMBER_TARGETS)]
    add: AmountText
    when: When | None = None

    def faults(self) -> FieldFaults:
        amount = parse_amount(self.add)
        if self.to in NUMBER_TARGETS and (amount.rolled or amount.kept):
            yield "add", say("l5r.fault.number_only", to=self.to)
        if self.to in ("wounds_per_level", "healthy_wounds") and self.when:
            yield "when", say("l5r.fault.always_applies")


Modifiers = Annotated[tuple[SheetModifier, ...], SHORT_LIST]


class Spell(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With no `rounds`, what it lays lasts until the GM ends it."""

    name: Name
    ring: Ring
    mastery: Annotated[int, Meta(ge=1, le=10)] = 1
    damage: AmountText | None = None
    heal: AmountText | None = None
    modifiers: Modifiers = ()
    conditions: Conditions = ()
    rounds: Rounds | None = None


class StatAttack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `held` one is made with a weapon, which can be disarmed."""

    name: WeaponName
    attack: AmountText
    damage: AmountText
    reach: Metres = MELEE_REACH
    held: bool = False

    @property
    def weapon(self) -> Weapon:
        model = WEAPONS.get(kind_in(self.name)) if self.held else None
        wooden = model is not None and model.breakable
        return Weapon(self.name, "", self.damage, "medium", wooden=wooden, reach=self.reach, attack=self.attack)


class WoundLevel(Struct, frozen=True, kw_only=True):
    up_to: PositivePoints
    penalty: Rank = 0


class L5rCharacter(Character, frozen=True, kw_only=True):
    rank: PositiveRank = 1
    traits: dict[Trait, PositiveRank] = {}
    void: Rank | None = None
    skills: Annotated[dict[Skill, Rank], SHORT_LIST] = {}
    emphases: Annotated[tuple[WeaponName, ...], SHORT_LIST] = ()
    weapons: Annotated[tuple[WeaponKind | OwnWeapon, ...], SHORT_LIST] = ()
    arrows: Annotated[str, term("arrow", ARROWS)] = "willow-leaf"
    armor: ArmorKind | OwnArmor = "none"
    attack_action: Literal["complex", "simple"] = "complex"
    modifiers: Modifiers = ()
    spells: Annotated[tuple[Spell, ...], SHORT_LIST] = ()
    school_rank: Rank | None = None
    affinity: Ring | None = None
    deficiency: Ring | None = None
    legs: Rank = 2
    mount_water: PositiveRank = 4

    initiative: AmountText | None = None
    armor_tn: Points | None = None
    reduction: Points | None = None
    attacks: Annotated[tuple[StatAttack, ...], SHORT_LIST] = ()
    wound_levels: Annotated[tuple[WoundLevel, ...], SHORT_LIST] = ()

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Every Trait and Ring."""
        traits = dict.fromkeys(TRAITS, USUAL_TRAIT) | self.traits
        rings = {ring: min(traits[first], traits[second]) for ring, (first, second) in RING_TRAITS.items()}
        return traits | rings | {"void": USUAL_TRAIT if self.void is None else self.void}

    @cached_property
    def is_stat_block(self) -> bool:
        return bool(self.attacks or self.wound_levels or self.initiative or self.armor_tn is not None)

    @cached_property
    def full_void_points(self) -> int:
        return 0 if self.is_stat_block and self.void is None else self.ranks["void"]

    @cached_property
    def worn(self) -> Armor:
        return armor_from(self.armor)

    @cached_property
    def stat_attacks(self) -> tuple[Weapon, ...]:
        return tuple(attack.weapon for attack in self.attacks)

    @cached_property
    def held_attacks(self) -> tuple[Weapon, ...]:
        return tuple(attack.weapon for attack in self.attacks if attack.held)


class L5rState(CharacterState, frozen=True, kw_only=True):
    wounds: Points = 0
    void_points: Rank | None = None


class StartingState(SheetPart, frozen=True, kw_only=True):
    """How it starts a fight. A saved character keeps it, as a rider keeps its horse."""

    stance: Stance | None = None
    conditions: Conditions = ()
    terrain: Terrain | None = None


class L5rPlacement(Placement, frozen=True, kw_only=True):
    at: Point | None = None
    shared_initiative: bool = False


if TYPE_CHECKING:

    class _Flat(Sheet, L5rCharacter, L5rState, StartingState, L5rPlacement, frozen=True, kw_only=True): ...

else:
    _Flat = flattened(
        Sheet,
        L5rCharacter,
        L5rState,
        StartingState,
        L5rPlacement,
        last="stance wounds void_points conditions at terrain shared_initiative",
    )


class L5rSheet(_Flat, frozen=True, kw_only=True):
    def faults(self) -> FieldFaults:
        yield from super().faults()
        if any(low.up_to >= high.up_to for low, high in pairwise(self.wound_levels)):
            yield "wound_levels", say("l5r.fault.levels_must_rise")
        if {"prone", "mounted"} <= set(self.conditions):
            yield "conditions", say("l5r.fault.prone_rider")
