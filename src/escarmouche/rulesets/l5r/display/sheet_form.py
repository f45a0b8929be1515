"""How an L5R sheet and setting are filled in."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from escarmouche.engine.forms import (
    Choice,
    Counts,
    Entries,
    Flag,
    Fold,
    Forms,
    Granted,
    Group,
    More,
    Notation,
    Number,
    Option,
    Part,
    Reading,
    Roll,
    Rows,
    Section,
    SettingForm,
    SheetForm,
    Signed,
    Term,
    Ticks,
    Varied,
    Wording,
    Words,
    terms,
)
from escarmouche.engine.schema import Name, Rank
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.display import sheet_summary
from escarmouche.rulesets.l5r.model.equipment import ARMORS, ARROWS, MELEE_REACH, SKILLS, TAGS, WEAPONS, Weapon
from escarmouche.rulesets.l5r.model.options import TERRAINS, Setting
from escarmouche.rulesets.l5r.model.powers import SCHOOLS
from escarmouche.rulesets.l5r.model.sheet import (
    LAYABLE,
    NUMBER_TARGETS,
    POOL_TARGETS,
    RING_TRAITS,
    RINGS,
    SPARE,
    STANCES,
    TRAITS,
    USUAL_TRAIT,
    L5rSheet,
)

_UNSET, _ANY, _DAMAGE = say("prepare.form.unset"), say("prepare.form.any"), say("prepare.field.damage_roll")
_RINGS, _STANCES = terms("l5r.ring", RINGS), terms("l5r.stance", STANCES)
_TERRAINS = terms("l5r.terrain", TERRAINS)
_LAYABLE = Ticks("conditions", terms("l5r.condition", LAYABLE))
_FIGHTER_TAGS = ("tainted", "creature", "spirit", "fearless")
_WEAPON_TAGS = Ticks("tags", terms("prepare.tag", (tag for tag in TAGS if tag not in _FIGHTER_TAGS)), open=True)


def _weapon_kind(weapon: Weapon) -> Option:
    name = Term("l5r.weapon", weapon.name)
    label: Wording = [name, " · ", Notation(weapon.damage)] if weapon.damage else name
    return Option(weapon.name, label, heading=Term("l5r.skill", weapon.skill))


def _armor_kind(kind: str) -> Option:
    name, bonus = Term("l5r.armor", kind), ARMORS[kind].tn
    return Option(kind, [name, " · ", say("l5r.stat.armor_tn"), " ", Signed(bonus)] if bonus else name)


_WEAPON_KINDS = [_weapon_kind(weapon) for skill in SKILLS for weapon in WEAPONS.values() if weapon.skill == skill]
_ARMOR_KINDS = list(map(_armor_kind, ARMORS))


def _ring(ring: str) -> Section:
    traits = [
        Number(f"traits.{trait}", label=Term("l5r.trait", trait), hint=USUAL_TRAIT, least=1)
        for trait in RING_TRAITS[ring]
    ]
    return Section(Term("l5r.ring", ring), traits)


_VOID = Section(say("prepare.form.void_and_rank"), [Number("void", hint=USUAL_TRAIT), Number("rank", hint=1, least=1)])
_SKILLS = Group("ranks", [Number(f"skills.{skill}", label=Term("l5r.skill", skill)) for skill in SKILLS])

_OWN_WEAPON = [
    Words("name"),
    Words("skill", label=say("l5r.arg.skill"), prefix="skills_as_typed", spaced=True, narrow=True),
    Roll("damage", label=_DAMAGE, hint="3k2"),
    Choice("size", terms("l5r.size", ("small", "medium", "large")), blank=_UNSET),
    Choice("wooden", terms("common.bool", (True, False)), blank=_UNSET),
    Number("reach", fractional=True),
    Number("strength", label=say("l5r.part.bow_strength")),
    Number("range", fractional=True),
    _WEAPON_TAGS,
]
_WEAPONS = Rows(
    "weapons",
    [
        Choice("kind", _WEAPON_KINDS, label=say("l5r.arg.weapon"), blank=say("prepare.form.own_weapon"), bare=True),
        Group("if_blank", _OWN_WEAPON),
    ],
    blank={"kind": "wakizashi"},
    layout="chosen",
    to_top=say("prepare.form.take_in_hand"),
)
_OFF_HAND = Words("off_hand", hint=say("prepare.form.empty_hand"), prefix="l5r.weapon", narrow=True)
_ARMOR = Choice("armor.type", _ARMOR_KINDS, label=say("l5r.key.armor"), bare=True)

_WHEN = [
    Choice("when.stance", _STANCES, label=say("prepare.field.when_stance"), blank=_ANY),
    Words("when.weapon", label=say("prepare.field.when_weapon"), hint=_ANY, prefix="l5r.weapon"),
    Words("when.skill", label=say("prepare.field.when_skill"), hint=_ANY, prefix="skills_as_typed", spaced=True),
]
_MODIFIERS = Rows(
    "modifiers",
    [
        Words("name"),
        Roll("add", hint="1k0"),
        Choice("to", terms("l5r.modifier", POOL_TARGETS + NUMBER_TARGETS)),
        More(say("prepare.form.only_when"), [Group("row", _WHEN)], open_with=("when",)),
    ],
    layout="boxed",
)

_TRAINING = Fold(
    "training",
    [
        _MODIFIERS,
        Rows(
            "other_skills",
            [Words("name", label=say("l5r.arg.skill"), prefix="skills_as_typed"), Number("rank")],
            {"rank": 1},
            "half",
        ),
        Rows("emphases", [Words("", label=say("prepare.field.emphasis"), prefix="l5r.weapon")], "", "half"),
        Group(
            "row",
            [
                Choice("attack_action", terms("l5r.cost", ("complex", "simple"))),
                Choice("arrows", terms("l5r.arrow", ARROWS)),
                Number("mount_water", hint=L5rSheet(name="").mount_water, least=1),
            ],
        ),
        Group(
            "row",
            [Words("armor.name", label=say("prepare.field.own_armor")), Number("armor.tn"), Number("armor.reduction")],
        ),
    ],
    open_with=("modifiers", "emphases", "attack_action", "armor.name", "armor.tn", "armor.reduction"),
)

_SPELL: list[Part] = [
    Words("name"),
    Choice("ring", _RINGS),
    Number("mastery", hint=1, least=1),
    Roll("damage", label=_DAMAGE),
    Roll("heal"),
    More(
        say("prepare.form.spell_effect"),
        [Group("stack", [Group("row", [Number("rounds", least=1), _LAYABLE]), _MODIFIERS])],
        open_with=("modifiers", "conditions", "rounds"),
    ),
]
_LEANING = [Choice(key, _RINGS, blank=say("prepare.form.as_school")) for key in ("affinity", "deficiency")]
_SLOTS = [
    Number(f"slots.{slot}", label=Term("prepare.slot", slot), hint=say("prepare.form.full")) for slot in (*RINGS, SPARE)
]
_SPELLS = Fold(
    "spells",
    [
        Group("row", _LEANING),
        Entries("spells", lambda entry: entry.spell is not None),
        Rows("spells", _SPELL, layout="boxed"),
        More(say("l5r.key.slots"), [Group("row", _SLOTS, "slots")], open_with=("slots",)),
    ],
    open_with=("spells", "has_spells"),
)

_SCHOOL = [
    Choice("school", terms("powers.school", SCHOOLS), blank=say("prepare.form.no_school")),
    Number("school_rank", hint=say("prepare.form.as_rank")),
    Number("honor", hint=0, fractional=True),
]
_ABILITIES = Section(
    say("prepare.form.school_and_abilities"),
    [Group("stack", [Group("row", _SCHOOL), Granted(), Entries("abilities", lambda entry: entry.spell is None)])],
)

_STAT_ATTACK: list[Part] = [
    Words("name"),
    Roll("attack", hint="5k3"),
    Roll("damage", label=_DAMAGE, hint="4k2"),
    Number("reach", hint=MELEE_REACH, fractional=True),
    Choice("action", terms("l5r.cost", ("complex", "simple")), label=say("l5r.key.attack_action"), blank=_UNSET),
    Flag("held"),
    More(say("prepare.form.attack_tags"), [_WEAPON_TAGS], open_with=("tags",)),
]
_WOUND_LEVEL = [
    Number("up_to", label=say("prepare.field.level_up_to"), least=1),
    Number("penalty", label=say("l5r.stat.wound_penalty"), hint=0),
]
_FEAR = Number("fear", hint=0)
_CREATURE = Fold(
    "creature",
    [
        Group("row", [Roll("initiative"), Number("armor_tn"), Number("reduction"), Number("legs", hint=2), _FEAR]),
        Ticks("tags", terms("prepare.tag", _FIGHTER_TAGS), open=True),
        Rows("attacks", _STAT_ATTACK),
        Rows("wound_levels", _WOUND_LEVEL, layout="snug"),
    ],
    open_with=("attacks", "wound_levels", "initiative", "armor_tn", "fear", "tags"),
)

_STANDING = [
    Number("wounds", hint=0),
    Number("void_points", at_most="void"),
    Choice("stance", _STANCES, blank=_UNSET),
    Choice("terrain", _TERRAINS, blank=say("prepare.form.fight_terrain")),
    Number("at.0", label=say("prepare.field.x"), least=None, fractional=True),
    Number("at.1", label=say("prepare.field.y"), least=None, fractional=True),
]
_SPENT = Counts("spent", "powers.name", label=say("prepare.field.spent_today"))
_STATE = Fold("state", [Group("row", _STANDING, "at"), _LAYABLE, _SPENT], open_with=("conditions",), for_wear=True)


class _OtherSkill(Struct):
    name: Name
    rank: Rank


class _Extras(Struct):
    other_skills: list[_OtherSkill] = []


def _to_form(data: dict[str, Any]) -> dict[str, Any]:
    armor, skills = data.get("armor", "none"), data.get("skills", {})
    return data | {
        "weapons": [one if isinstance(one, dict) else {"kind": one} for one in data.get("weapons", ())],
        "spells": [spell for spell in data.get("spells", ()) if isinstance(spell, dict)],
        "has_spells": data.get("spells") or [one for one in data.get("own_abilities", ()) if "spell" in one],
        "armor": armor if isinstance(armor, dict) else {"type": armor},
        "other_skills": [{"name": name, "rank": rank} for name, rank in skills.items() if name not in SKILLS],
    }


def _from_form(data: dict[str, Any], extras: _Extras) -> dict[str, Any]:
    """Gear is a word of the catalogue, unless the form describes it. Skills outside the grid join the others."""
    data = dict(data)
    if isinstance(data.get("weapons"), list):
        data["weapons"] = [(row.get("kind") or row) if isinstance(row, dict) else row for row in data["weapons"]]
    if isinstance(armor := data.get("armor"), dict) and list(armor) == ["type"]:
        data["armor"] = armor["type"]
    for holder in (data, *(row for key in ("weapons", "attacks") for row in _rows(data.get(key)))):
        if isinstance(tags := holder.get("tags"), list):  # The box for other words may hold several.
            holder["tags"] = [tag for words in tags for tag in str(words).split(",") if tag.strip()]
    if extras.other_skills and isinstance(skills := data.get("skills", {}), dict):
        data["skills"] = skills | {skill.name: skill.rank for skill in extras.other_skills}
    return data


def _rows(rows: object) -> list[dict[str, Any]]:
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _rested(sheet: L5rSheet) -> dict[str, dict[str, int]]:
    return {"slots": {slot: sheet.ranks.get(slot, sheet.ranks["void"]) for slot in (*RINGS, SPARE)}}


def _warnings(setting: Setting, sheets: Sequence[L5rSheet]) -> list[Message]:
    idle = setting.has_idle_penalty([sheet.terrain for sheet in sheets])
    return [say("prepare.warning.idle_terrain_penalty", penalty=setting.terrain_penalty)] if idle else []


_FULL_DEFENSE = Reading(
    "full_defense",
    say("prepare.reading.full_defense.question"),
    say("prepare.reading.full_defense.case", armor_tn=20, earth=3, rolled=23),
    {
        "whole": say("prepare.reading.full_defense.whole", armor_tn=20, added=23, earth=3, total=46),
        "half": say("prepare.reading.full_defense.half", armor_tn=20, added=12, earth=3, total=35),
    },
)

FORMS = Forms(
    SheetForm(
        parts=[
            Group("tiles", [*map(_ring, RING_TRAITS), _VOID], "traits"),
            Section(say("l5r.key.skills"), [_SKILLS], "skills"),
            Group(
                "beside",
                [
                    Section(say("prepare.form.weapons"), [_WEAPONS]),
                    Section(say("l5r.key.armor"), [Group("stack", [_ARMOR, _OFF_HAND])], "armor"),
                ],
            ),
            _ABILITIES,
            Group("block", [_TRAINING, _SPELLS, _CREATURE, _STATE]),
        ],
        first_draft={"rank": 1, "traits": dict.fromkeys(TRAITS, USUAL_TRAIT), "weapons": ["katana"]},
        to_form=_to_form,
        from_form=_from_form,
        extras=_Extras,
        vocabularies={"l5r.weapon": WEAPONS, "skills_as_typed": SKILLS},
        group_flags=("shared_initiative",),
        brief=sheet_summary.brief,
        details=sheet_summary.details,
        derived=sheet_summary.derived,
        granted=sheet_summary.granted,
        rested=_rested,
        warnings=sheet_summary.sheet_warnings,
        varied=[
            *map(Varied, ("count", "traits", "skills", "void", "armor")),
            Varied("attack_action", "l5r.cost"),
            Varied("tactics", "common.tactics"),
            Varied("arrives"),
            Varied("armor_tn", step=5, if_given=True),
            Varied("reduction", if_given=True),
        ],
    ),
    SettingForm(
        ground=[Choice("terrain", _TERRAINS), Number("terrain_penalty", label=say("prepare.field.rough_penalty"))],
        has_map=True,
        open_options=5,
        readings=[_FULL_DEFENSE],
        warnings=_warnings,
    ),
)
