"""Armour, weapons and arrows: the catalogue, and gear of one's own."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from escarmouche.engine.names import fold
from escarmouche.engine.schema import SHORT_LIST, AmountText, FieldFaults, Metres, Name, Rank, term
from escarmouche.messages import say

MELEE_REACH = 1.5
WEAPON_SKILLS = (
    *("kenjutsu", "kyujutsu", "jiujutsu", "heavy_weapons", "polearms"),
    *("spears", "knives", "staves", "war_fan", "chain_weapons"),
)
SKILLS = (*WEAPON_SKILLS, "iaijutsu", "defense", "athletics", "stealth")
Skill = Annotated[str, term("skill", SKILLS, open=True)]
Size = Literal["small", "medium", "large"]
Style = Literal["off_hand", "thrown", "charge", "iaijutsu", "grapple"]
MATERIALS = ("jade", "crystal", "obsidian", "nemuranai")
TAGS = ("tainted", "creature", "spirit", "fearless", *MATERIALS, "samurai", "peasant", "ninja")
"""Those that the compendium's rules read. Any other word will do."""
Tags = Annotated[tuple[Annotated[str, term("tag", TAGS, open=True)], ...], SHORT_LIST]
MISSILES = {"shuriken": 7.5, "tsubute": 9.0}
"""H4: always thrown, this far at most, and never used up."""
THROWS = {"wakizashi": 6.0, "mai-chong": 7.5, "yari": 9.0, "nage-yari": 15.0}
KNIFE_THROW = 6.0
THROWN_DAMAGE = {"yari": "1k2"}
_TAGS = {
    "samurai": ("katana", "wakizashi", "naginata"),
    "peasant": ("kama", "parangu", "nunchaku", "tonfa"),
    "ninja": ("ninja-to", *MISSILES),
    "missile": tuple(MISSILES),
    "cavalry": ("lance",),
}
_NEWER = ("lance", *MISSILES)


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A weapon in play. `kind` is the catalogue weapon that it is a sort of. A stat block's has its own `attack`."""

    name: str
    skill: str
    damage: str | None
    size: Size
    kind: str = ""
    wooden: bool = False
    reach: float = MELEE_REACH
    strength: int | None = None
    range: float | None = None
    attack: str | None = None
    action: Literal["complex", "simple"] | None = None
    """What an attack of a stat block takes, if not its owner's `attack_action`."""
    tags: tuple[str, ...] = ()
    style: tuple[Style, ...] = ()
    """How it is used in one attack. A weapon that is only held has none."""

    @property
    def ranged(self) -> bool:
        return self.range is not None

    @property
    def is_bow(self) -> bool:
        return self.range is not None and "thrown" not in self.style and self.kind not in MISSILES

    @property
    def two_handed(self) -> bool:
        return self.size == "large" and not self.is_bow

    @property
    def all_tags(self) -> tuple[str, ...]:
        return *self.tags, *(tag for tag, kinds in _TAGS.items() if self.kind in kinds)

    @property
    def breakable(self) -> bool:
        """M5: steel may break wood, and a haft is wood."""
        return self.wooden or self.skill in ("spears", "polearms")

    def is_called(self, name: str) -> bool:
        return fold(name) in (fold(self.name), fold(self.kind))


_S: Size = "small"
_M: Size = "medium"
_L: Size = "large"
_MELEE: dict[str, dict[str, tuple[str, Size]]] = {
    "kenjutsu": {
        **{"katana": ("3k2", _M), "wakizashi": ("2k2", _M), "no-dachi": ("3k3", _L)},
        **{"scimitar": ("2k3", _M), "ninja-to": ("2k2", _M), "parangu": ("2k2", _M)},
    },
    "heavy_weapons": {"tetsubo": ("3k3", _L), "dai-tsuchi": ("5k2", _L), "ono": ("0k4", _L), "masakari": ("2k3", _M)},
    "polearms": {
        **{"naginata": ("3k2", _L), "bisento": ("3k3", _L), "nagamaki": ("2k3", _L)},
        **{"sasumata": ("0k2", _L), "sodegarami": ("1k1", _L)},
    },
    "spears": {"yari": ("2k2", _L), "nage-yari": ("1k2", _M), "mai-chong": ("0k3", _L), "lance": ("1k2", _L)},
    "knives": {**dict.fromkeys(("tanto", "aiguchi", "jitte", "sai"), ("1k1", _S)), "kama": ("0k2", _S)},
    "staves": {"bo": ("1k2", _L), "jo": ("0k2", _M), "nunchaku": ("1k2", _S), "tonfa": ("0k3", _M)},
    "jiujutsu": {"unarmed": ("0k1", _S)},
    "war_fan": {"war-fan": ("0k1", _S)},
    "chain_weapons": {"kusarigama": ("0k2", _L)},
}
_BOWS: dict[str, tuple[int, float, Size]] = {"yumi": (3, 75, _L), "han-kyu": (1, 30, _S), "dai-kyu": (4, 150, _L)}

WEAPONS = {
    **{
        name: Weapon(name, skill, damage, size, kind=name, wooden=skill == "staves")
        for skill, weapons in _MELEE.items()
        for name, (damage, size) in weapons.items()
    },
    **{
        name: Weapon(name, "kyujutsu", None, size, kind=name, wooden=True, strength=strength, range=metres)
        for name, (strength, metres, size) in _BOWS.items()
    },
    **{name: Weapon(name, "ninjutsu", "1k1", _S, kind=name, range=metres) for name, metres in MISSILES.items()},
}
UNARMED = WEAPONS["unarmed"]
WeaponKind = Annotated[str, term("weapon", WEAPONS)]
FIRST_WEAPONS = tuple(kind for kind in WEAPONS if kind not in _NEWER)
"""A file's own `Lance` or `Shuriken` is older than the catalogue's, and keeps its name."""
WeaponName = Annotated[str, term("weapon", FIRST_WEAPONS, open=True)]


class Arrow(NamedTuple):
    damage: str
    armor_factor: int = 1
    range_factor: float = 1


ARROWS = {
    "willow-leaf": Arrow("2k2"),
    "armor-piercing": Arrow("1k1", armor_factor=0),
    "flesh-cutter": Arrow("2k3", armor_factor=2, range_factor=0.5),
}


class Armor(NamedTuple):
    kind: str = "none"
    tn: int = 0
    reduction: int = 0
    mounted_bonus: int = 0


ARMORS = {
    "none": Armor(),
    "ashigaru": Armor("ashigaru", 3, 1),
    "light": Armor("light", 5, 3),
    "heavy": Armor("heavy", 10, 5),
    "riding": Armor("riding", 4, 4, mounted_bonus=8),
}
ArmorKind = Annotated[str, term("armor", ARMORS)]


class OwnArmor(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Its `type` gives the drawback, and the numbers that are left out."""

    name: Name | None = None
    type: ArmorKind = "none"
    tn: Rank | None = None
    reduction: Rank | None = None


class OwnWeapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """If its name holds a catalogue weapon's, as "Grandfather's katana" does, that one gives what is left out."""

    name: WeaponName
    skill: Skill | None = None
    damage: AmountText | None = None
    size: Size | None = None
    wooden: bool | None = None
    reach: Metres | None = None
    strength: Rank | None = None
    range: Metres | None = None
    tags: Tags = ()

    @property
    def kind(self) -> str:
        """Files had a lance and shuriken of their own before the catalogue did, and those keep their results."""
        return kind_in(self.name) or ("" if self.skill else _mentioned(self.name, _NEWER))

    def faults(self) -> FieldFaults:
        if not self.kind:
            if self.skill is None:
                yield "skill", say("l5r.fault.weapon_needs_skill", name=self.name)
            if self.damage is None and self.skill != "kyujutsu":
                yield "damage", say("l5r.fault.weapon_needs_damage", name=self.name)


def kind_in(name: str) -> str:
    """The catalogue weapon that a name mentions, if any. See `OwnWeapon.kind` for three that it leaves out."""
    return _mentioned(name, FIRST_WEAPONS)


def _mentioned(name: str, kinds: Iterable[str]) -> str:
    words = f"_{fold(name)}_"
    return max((kind for kind in kinds if f"_{fold(kind)}_" in words), key=len, default="")


def weapon_from(entry: str | OwnWeapon) -> Weapon:
    if isinstance(entry, str):
        return WEAPONS[entry]
    if kind := entry.kind:
        model = WEAPONS[kind]
    elif entry.skill == "kyujutsu":
        model = replace(WEAPONS["yumi"], kind="")
    else:
        model = Weapon("", "", None, "medium")
    given = {key: value for key, value in asdict(entry).items() if value is not None}
    return replace(model, **given | {"tags": tuple(map(fold, entry.tags))})


def off_hand_among(weapons: Sequence[Weapon], name: str) -> Weapon | None:
    """It is not the first, which is in the main hand."""
    return next((weapon for weapon in weapons[1:] if weapon.is_called(name) and weapon != UNARMED), None)


def entry_for(weapon: Weapon) -> str | OwnWeapon:
    """How a sheet would list this weapon."""
    if WEAPONS.get(weapon.name) == weapon:
        return weapon.name
    given = {key: getattr(weapon, key) for key in OwnWeapon.__struct_fields__}
    return replace(OwnWeapon(**given), skill=None if weapon.kind in _NEWER else weapon.skill)


def armor_from(entry: str | OwnArmor) -> Armor:
    if isinstance(entry, str):
        return ARMORS[entry]
    model = ARMORS[entry.type]
    return model._replace(
        tn=model.tn if entry.tn is None else entry.tn,
        reduction=model.reduction if entry.reduction is None else entry.reduction,
    )
