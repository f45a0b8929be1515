"""An L5R fighter as a file gives it (F1, F3, F4)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal, cast, get_args

from msgspec import Meta, Struct

from escarmouche.abilities.language import listed
from escarmouche.dice.notation import parse_amount
from escarmouche.engine.names import fold
from escarmouche.engine.schema import (
    MAX_CHARACTERISTIC,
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
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.data import CONDITION_RULES
from escarmouche.rulesets.l5r.model.equipment import (
    ARROWS,
    MELEE_REACH,
    SKILLS,
    WEAPONS,
    Armor,
    ArmorKind,
    OwnArmor,
    OwnWeapon,
    Skill,
    Tags,
    Weapon,
    WeaponKind,
    WeaponName,
    armor_from,
    kind_in,
    off_hand_among,
    weapon_from,
)
from escarmouche.rulesets.l5r.model.options import Terrain
from escarmouche.rulesets.l5r.model.powers import (
    ACTIVE,
    AbilityId,
    AbilityValue,
    Leaning,
    Owned,
    Power,
    School,
    SpellId,
    compendium,
    leaning,
    owned,
    techniques,
)
from escarmouche.rulesets.l5r.model.powers import RINGS as RINGS
from escarmouche.rulesets.l5r.model.powers import Ring as Ring

RING_TRAITS = {
    "air": ("reflexes", "awareness"),
    "earth": ("stamina", "willpower"),
    "fire": ("agility", "intelligence"),
    "water": ("strength", "perception"),
}
TRAITS = tuple(trait for pair in RING_TRAITS.values() for trait in pair)
PHYSICAL_TRAITS = ("reflexes", "stamina", "agility", "strength")
POOL_TARGETS = ("attack", "damage", "initiative", "skill", "spell", "contest")
NUMBER_TARGETS = ("armor_tn", "reduction", "free_raises", "wound_penalty", "wounds_per_level", "healthy_wounds")
USUAL_TRAIT = 2

Trait = Annotated[str, term("trait", TRAITS)]
StanceName = Literal["attack", "full_attack", "defense", "full_defense", "center"]
NamedCondition = Literal["entangled", "fatigued", "grappled", "mounted", "prone"]
"""The conditions that a command lays or ends. Python names no other: what they all do is in data/conditions.yaml."""
if TYPE_CHECKING:  # mypy then catches a misspelling. The reader takes the same words in either language.
    Stance = StanceName
    Condition = NamedCondition
STANCES: tuple["Stance", ...] = get_args(StanceName)
CONDITIONS = cast(tuple["Condition", ...], tuple(sorted(CONDITION_RULES)))
LAYABLE = tuple(condition for condition in CONDITIONS if condition != "grappled")
"""Only a grapple lays `grappled` (G2)."""
if not TYPE_CHECKING:
    Stance = Annotated[str, term("stance", STANCES)]
    Condition = Annotated[str, term("condition", CONDITIONS)]
Conditions = Annotated[tuple[Condition, ...], SHORT_LIST]
SPARE = "spare"
VALUE_WORDS = (ACTIVE, *RINGS, *TRAITS, *SKILLS, "tn", "damage", "rounds")
_Value = Annotated[AbilityValue, Meta(extra={"words": VALUE_WORDS})]
Slot = Annotated[str, term("slot", (*RINGS, SPARE))]


def unless_layable(conditions: Sequence[Condition | None]) -> Message | None:
    return say("l5r.fault.grappled_alone") if "grappled" in conditions else None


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

    def faults(self) -> FieldFaults:
        if fault := unless_layable(self.conditions):
            yield "conditions", fault


def spell_of(entry: Power) -> Spell:
    assert entry.spell
    return Spell(name=entry.shown, ring=entry.spell.ring, mastery=entry.spell.mastery)


class StatAttack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `held` one is made with a weapon, which can be disarmed."""

    name: WeaponName
    attack: AmountText
    damage: AmountText
    reach: Metres = MELEE_REACH
    held: bool = False
    action: Literal["complex", "simple"] | None = None
    tags: Tags = ()

    @property
    def weapon(self) -> Weapon:
        model = WEAPONS.get(kind_in(self.name)) if self.held else None
        wooden = model is not None and model.breakable
        return Weapon(
            self.name,
            "",
            self.damage,
            "medium",
            wooden=wooden,
            reach=self.reach,
            attack=self.attack,
            action=self.action,
            tags=tuple(map(fold, self.tags)),
        )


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
    spells: Annotated[tuple[SpellId | Spell, ...], SHORT_LIST] = ()
    school: School | None = None
    school_rank: Rank | None = None
    affinity: Ring | None = None
    deficiency: Ring | None = None
    legs: Rank = 2
    mount_water: PositiveRank = 4
    abilities: Annotated[tuple[AbilityId | dict[AbilityId, _Value], ...], SHORT_LIST] = ()
    own_abilities: Annotated[tuple[Power, ...], SHORT_LIST] = ()
    honor: Annotated[float, Meta(ge=0, le=MAX_CHARACTERISTIC)] = 0
    fear: Rank = 0
    tags: Tags = ()
    off_hand: WeaponName | None = None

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
    def school_level(self) -> int:
        """Its school rank, which is its rank if the sheet gives none."""
        return self.rank if self.school_rank is None else self.school_rank

    @cached_property
    def leaning(self) -> Leaning:
        schools = leaning(self.school) if self.school else Leaning()
        own = None if self.affinity == schools.barred else self.affinity
        return Leaning(own or schools.affinity, self.deficiency or schools.deficiency)

    @cached_property
    def powers(self) -> dict[str, Owned]:
        """All its entries but spells, by key. One of its own takes the place of the compendium's."""
        given: dict[str, AbilityValue | None] = dict.fromkeys(techniques(self.school or "", self.school_level))
        for one in self.abilities:
            given |= {one: None} if isinstance(one, str) else one
        own = {entry.key: owned(entry) for entry in self.own_abilities if not entry.spell}
        return {id: owned(compendium()[id], value) for id, value in given.items()} | own

    @cached_property
    def written_spells(self) -> tuple[Spell, ...]:
        return tuple(spell for spell in self.spells if isinstance(spell, Spell))

    @cached_property
    def spell_entries(self) -> dict[str, Power]:
        stock = {id: compendium()[id] for id in self.spells if isinstance(id, str)}
        return stock | {entry.key: entry for entry in self.own_abilities if entry.spell}

    @cached_property
    def known_spells(self) -> tuple[Spell, ...]:
        """An entry stands here with its name, its Ring and its mastery alone."""
        return *self.written_spells, *map(spell_of, self.spell_entries.values())

    @cached_property
    def has_choices(self) -> bool:
        """Whether it has anything to cast, tick or use."""
        return bool(self.known_spells) or any(one.entry.tick or one.entry.use for one in self.powers.values())

    @cached_property
    def subjects(self) -> frozenset[str]:
        """Those of its entries and of its modifiers: see `may_have`."""
        return frozenset(one.to for one in self.modifiers).union(*(one.entry.subjects for one in self.powers.values()))

    @cached_property
    def all_tags(self) -> frozenset[str]:
        granted = (tag for one in self.powers.values() for tag in listed(one.entry.tags))
        return frozenset(map(fold, (*self.tags, *granted)))

    @cached_property
    def innate_conditions(self) -> tuple[Condition, ...]:
        innate = {name for one in self.powers.values() for name in listed(one.entry.conditions)}
        return tuple(condition for condition in LAYABLE if condition in innate)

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
    slots: dict[Slot, Rank] = {}
    """Those left. One that is left out is full."""
    spent: Annotated[dict[Name, Rank], SHORT_LIST] = {}
    """Today's uses of each ability that has so many a day."""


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
        last="stance wounds void_points slots spent conditions at terrain shared_initiative",
    )


class L5rSheet(_Flat, frozen=True, kw_only=True):
    def faults(self) -> FieldFaults:
        yield from super().faults()
        if any(low.up_to >= high.up_to for low, high in pairwise(self.wound_levels)):
            yield "wound_levels", say("l5r.fault.levels_must_rise")
        if {"prone", "mounted"} <= set(self.conditions):
            yield "conditions", say("l5r.fault.prone_rider")
        if fault := unless_layable(self.conditions):
            yield "conditions", fault
        if self.off_hand and (fault := self._off_hand_fault(self.off_hand)):
            yield "off_hand", fault
        keys = [entry.key for entry in self.own_abilities]
        for key in sorted({key for key in keys if keys.count(key) > 1}):
            yield "own_abilities", say("l5r.fault.ability_twice", ability=key)
        for one in self.abilities:
            for id, value in ({one: None} if isinstance(one, str) else one).items():
                if fault := _value_fault(compendium()[id], value):
                    yield "abilities", fault

    def _off_hand_fault(self, name: str) -> Message | None:
        weapons = list(map(weapon_from, self.weapons))
        if (second := off_hand_among(weapons, name)) is None:
            return say("l5r.fault.off_hand", weapon=name)
        ids = [*techniques(self.school or "", self.school_level), *self.abilities]
        entries = [*(compendium()[id] for id in ids if isinstance(id, str)), *self.own_abilities]
        lenient = any("one_hand" in listed(rule.allow) for entry in entries for rule in entry.rules)
        big = [one for one in (weapons[0], second) if one.is_bow or (one.two_handed and not lenient)]
        return say("l5r.refusal.both_hands", weapon=big[0].name) if big else None


def _value_fault(entry: Power, value: AbilityValue | None) -> Message | None:
    words = list(map(fold, listed(value))) if isinstance(value, str | tuple) else []
    match entry.takes:
        case _ if value == ACTIVE:
            fits = entry.can_be_active
        case "ring" | "trait":
            fits = bool(words) and set(words) <= set(RINGS if entry.takes == "ring" else TRAITS)
        case "skills":
            fits = bool(words)
        case "numbers":
            fits = value is None or (isinstance(value, dict) and set(map(fold, value)) <= set(entry.values))
        case _:
            fits = value is None or (entry.takes == "number" and isinstance(value, int) and value >= 0)
    key = "cannot_be_active" if value == ACTIVE else f"takes_{entry.takes or 'nothing'}"
    return None if fits else say(f"l5r.fault.{key}", ability=entry.key, id=entry.key, keys=list(entry.values))
