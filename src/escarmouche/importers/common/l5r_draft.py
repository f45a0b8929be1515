"""What the L5R importers share: turning another program's skills, gear and bonuses into a sheet's."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from escarmouche.dice.notation import Amount
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_ITEMS, MAX_NAME_LENGTH
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import ASIDE, WORD
from escarmouche.importers.common.json_field import JsonField
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.equipment import (
    ARMORS,
    ARROWS,
    FIRST_WEAPONS,
    MATERIALS,
    SKILLS,
    UNARMED,
    WEAPON_SKILLS,
    WEAPONS,
    kind_in,
)
from escarmouche.rulesets.l5r.model.options import Options
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.skills import OTHER_SKILLS

_SIZES = ("small", "medium", "large")
_USUAL_ARROW = "willow-leaf"
_NO_SKILL = "unskilled"
_NEWER_WEAPONS = tuple(kind for kind in WEAPONS if kind not in FIRST_WEAPONS)
_CHARGE = "3k4"
POWER_KEYS = ("school", "abilities", "own_abilities", "honor", "fear", "tags", "off_hand", "slots", "spent")
"""Format 1 had none of them."""


class Mention(NamedTuple):
    """A list of names of one `kind`, or a program's one name. One that is `quiet` is not missed if it is unknown."""

    kind: str
    text: str
    line: int | None = None
    is_one: bool = False
    quiet: bool = False
    whole: str = ""


def skill_called(name: str) -> str:
    """`Athletics (Climbing)` is `athletics`. A skill that the rules do not use keeps its name."""
    name = name[: 2 * MAX_NAME_LENGTH]
    head = re.split(r"[(:]", name)[0].strip()
    if words.squash(head) in OTHER_SKILLS:
        return fold(name)[:MAX_NAME_LENGTH]
    known = words.resolve(name, SKILLS) or words.resolve(head, SKILLS)
    return known or words.resolve(words.nearest(head, SKILLS, 0.8) or "", SKILLS) or fold(name)[:MAX_NAME_LENGTH]


def weapon_called(name: str) -> str:
    """The catalogue weapon that a name is, or mentions. See `L5rDraft.newer_weapon` for the three others."""
    return words.resolve(name, FIRST_WEAPONS) or kind_in(words.folded(name))


def title_of(id: str) -> str:
    """`crane_doji_courtier_school` is shown as `Crane Doji Courtier`."""
    if not re.fullmatch(r"[a-z0-9_-]+", id):
        return id
    return " ".join(word.capitalize() for word in re.split("[_-]", id.removesuffix("_school")) if word != "ob")


def armor_called(name: str) -> str | None:
    kinds = tuple(ARMORS)
    mentioned = (words.resolve(word, kinds) for word in words.folded(name).split("_"))
    return words.resolve(name, kinds) or next((kind for kind in mentioned if kind not in (None, "none")), None)


class L5rDraft(Draft):
    def __init__(self, line: int | None = None, *, with_powers: bool = True) -> None:
        super().__init__(RULESETS["l5r"], line, with_powers=with_powers)
        self.mentions: list[Mention] = []
        self.powers: dict[str, Any] = {}  # The keys that it has only `with_powers`.
        self.arms_left_out: list[str] = []  # The weapons and attacks that would differ with them.
        self.school_skills: list[str] = []
        self.modifier_names: dict[str, bool] = {}  # Whether each is its author's, and not made up here.
        self.kinds_carried: set[str] = set()
        self.noted_track: tuple[list[int], str, int] | None = None  # Wounds, as figures and as text, and their line.

    def call(self, name: JsonField) -> None:
        if name:
            self.put("name", name.text(), *name.place)

    def mention(self, kind: str, names: Iterable[JsonField], *, is_one: bool = True) -> None:
        for field in names:
            self.mentions += [Mention(kind, text, field.node.line, is_one) for text in field.texts()]

    def unknown_figures(self, holder: JsonField, known: Iterable[str]) -> None:
        """Quotes the figures of a program's file that are under none of the keys known here."""
        for field in holder.figures_besides(known):
            self.unread(f"{field.path}: {field.text()}", field.node.line)

    def skill(self, name: str, rank: int, emphases: Iterable[str] = ()) -> None:
        skill = skill_called(name)
        if not skill or not rank:
            return
        if skill not in SKILLS and words.near_miss(skill, SKILLS):
            self.warn("doubtful_skill", skill=name)
            return
        if skill in SKILLS and not words.resolve(re.split(r"[(:]", name)[0].strip(), SKILLS):
            self.warn("skill_read_as", skill=name, known=skill)
        skills = self.data.setdefault("skills", {})
        skills[skill] = max(rank, skills.get(skill, rank))
        if skill in WEAPON_SKILLS:
            self.emphases([*re.findall(r"\(([^()]*)\)", name), *emphases])

    def emphases(self, names: Iterable[str]) -> None:
        for name in (part.strip() for text in names for part in re.split("[,;]", text)):
            weapon, known = words.resolve(name, FIRST_WEAPONS) or name, self.data.get("emphases", ())
            if weapon and len(known) <= MAX_ITEMS and weapon not in known:
                self.add("emphases", weapon)

    def newer_weapon(self, name: str, damage: str | None, *, once: bool = False) -> bool:
        """Carries the catalogue's lance, shuriken or tsubute. With another rating, a French `lance` is any spear."""
        kind = words.resolve(re.sub(r"(?i)\bx ?\d+|\d+ ?x?", "", ASIDE.sub("", name[:200])).strip(), _NEWER_WEAPONS)
        is_carried = kind in self.kinds_carried
        self.kinds_carried.add(kind or "")
        if (
            not kind
            or (once and is_carried)
            or damage not in (None, WEAPONS[kind].damage, _CHARGE if kind == "lance" else None)
        ):
            return False
        if not self.with_powers:
            self.arms_left_out.append(words.shown(name))
            return False
        if kind == "lance" and not (damage or self.is_exported or "cavalerie" in name.lower()):
            self.warn("cavalry_lance", weapon=name)
        self.add("weapons", kind)
        return True

    def weapon(
        self, name: str, *, skill: str = "", damage: str | None = None, sizes: Iterable[str] = (), about: str = ""
    ) -> None:
        """The catalogue gives whatever the file does not. `about` is the name with what is written beside it."""
        if self.newer_weapon(name, damage):
            return
        size = next((size for word in sizes if (size := words.resolve(word, _SIZES))), None)
        given = {"skill": skill_called(skill) or None, "damage": damage, "size": size}
        if not weapon_called(name):
            if damage is None:
                self.warn("weapon_without_damage", weapon=name)
                return
            if not given["skill"]:
                self.warn("weapon_without_skill", weapon=name)
                given["skill"] = _NO_SKILL
        self._carry(name, given | {"tags": self._materials(about or name)})

    def attack(self, name: str, attack: str, damage: str, line: int | None, place: str, *, simple: bool) -> None:
        """One that names a weapon of the catalogue can be disarmed, and a bow carries as far as that one."""
        model = WEAPONS.get(weapon_called(name), UNARMED)
        entry = {"name": name, "attack": attack, "damage": damage, "held": model is not UNARMED, "reach": model.range}
        own = {"action": "simple" if simple and self.with_powers else None, "tags": self._materials(name)}
        self.add("attacks", entry | own, line, place)

    def attack_actions(self, is_simple: Mapping[str, bool]) -> None:
        """Where they differ, each attack has its own."""
        if is_simple and all(is_simple.values()):
            self.put("attack_action", "simple")
        elif not self.with_powers:
            self.left_out("simple_attacks", [name for name, simple in is_simple.items() if simple])

    def bow(self, name: str, strength: int | None, *, arrow: str = "", damage: str | None = None) -> None:
        """A sheet has one kind of arrow, that of its first bow. Any other rating stays on the bow."""
        by_rating = next((kind for kind, model in ARROWS.items() if model.damage == damage), None)
        mentioned = (kind for kind in ARROWS if fold(kind).partition("_")[0] in words.folded(arrow).split("_"))
        kind = words.resolve(arrow, tuple(ARROWS)) or next(mentioned, None) or by_rating
        if kind is None and damage is None and arrow:
            self.warn("unknown_arrow", arrow=arrow)
        carried = self.data.setdefault("arrows", kind or _USUAL_ARROW)
        damage = damage or (ARROWS[kind].damage if kind else None)
        own_rating = None if damage == ARROWS[carried].damage else damage
        if own_rating and carried != _USUAL_ARROW:
            self.left_out("arrows", [arrow or own_rating])
        self._carry(name, {"skill": "kyujutsu", "strength": strength, "damage": own_rating})

    def armor(self, name: str, tn: int, reduction: int, kind: str | None = None) -> None:
        if not (tn or reduction):
            return
        kind = kind or armor_called(name) or "none"
        model = ARMORS[kind]
        if (model.tn, model.reduction) == (tn, reduction):
            self.put("armor", kind)
            return
        if kind == "none":
            self.warn("armor_without_type", armor=name)
        elif model.mounted_bonus and tn >= model.tn + model.mounted_bonus:
            self.warn("mounted_armor", armor=name, tn=tn)
        self.put("armor", {"name": name[:MAX_NAME_LENGTH], "type": kind, "tn": tn, "reduction": reduction})

    def modifier(self, name: str, to: str, amount: Amount | int, **when: str | None) -> None:
        if amount not in (0, Amount()):
            self.modifier_names.setdefault(" ".join(name[:MAX_NAME_LENGTH].split()), True)
            conditions = {key: value for key, value in when.items() if value} or None
            self.add("modifiers", {"name": name[:MAX_NAME_LENGTH], "to": to, "add": str(amount), "when": conditions})

    def skill_bonus(self, name: str, skill: str, amount: Amount, stance: str | None = None) -> None:
        """A bonus to every roll of one skill, attacks included."""
        known = skill_called(skill)
        for to in ("attack", "skill") if known in (*WEAPON_SKILLS, "") else ("skill",):
            self.modifier(name, to, amount, skill=known, stance=stance)

    def wound_multiplier(self, multiplier: int) -> None:
        if multiplier and multiplier != Options().wound_multiplier:
            self.warn("wound_multiplier", multiplier=multiplier)

    def _materials(self, text: str) -> list[str] | None:
        """Those of `Katana (jade)` and `Tetsubo de jade`, and none for `Larme de jade`."""
        spelled = WORD.findall(ASIDE.sub("", text[:200]))
        is_plain = len(spelled) <= 4 and weapon_called(text[:200])
        asides = (part.strip() for aside in ASIDE.findall(text[:200]) for part in aside.split(","))
        said = (*(re.sub("^(?:en|de) ", "", part) for part in asides), *(spelled if is_plain else ()))
        tags = list(dict.fromkeys(filter(None, (words.resolve(word, MATERIALS) for word in said))))
        self.arms_left_out += [words.shown(text)] if tags and not self.with_powers else []
        return tags if tags and self.with_powers else None

    def _carry(self, name: str, given: dict[str, Any]) -> None:
        kind = weapon_called(name)
        model = WEAPONS.get(kind)
        self.kinds_carried.add(kind)
        own = {key: value for key, value in given.items() if value is not None and value != getattr(model, key, None)}
        if model and not own and words.resolve(name, (kind,)):
            self.add("weapons", kind)
        elif model and not kind_in(
            words.folded(name)
        ):  # Known by its French name only, which a sheet would not understand.
            self.add("weapons", {"name": f"{name} ({kind})"} | own)
        else:
            self.add("weapons", {"name": name or str(given["skill"])} | own)
