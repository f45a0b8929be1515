"""L5R Character Manager's `.l5r`. It stores a history of advances, from which every total is worked out."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

from escarmouche.dice.notation import Amount
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.json_field import JsonField
from escarmouche.importers.common.l5r_draft import L5rDraft, Mention, skill_called, title_of
from escarmouche.importers.powers.names import named_by
from escarmouche.importers.powers.schools import school_called, starting_honor
from escarmouche.importers.programs.insight import insight_rank
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.powers import compendium, techniques
from escarmouche.rulesets.l5r.model.sheet import POOL_TARGETS, RING_TRAITS, RINGS, USUAL_TRAIT

_TRAIT_ORDER = ("stamina", "willpower", "reflexes", "awareness", "strength", "perception", "agility", "intelligence")
_OWN_KEYS = ("advans", "starting_traits", "starting_void", "attrib_costs", "pack_refs", "insight_calculation")
_ADVANCES = ("rank", "attrib", "void", "skill", "emph", "perk", "kata", "kiho", "spell", "memo_spell")
_HEALTHY_MULTIPLIER = 5
_HIGHEST_RANK = 10
# Read, always 0, or of no use in a fight.
_KNOWN = (
    *(*_OWN_KEYS, "attribs", "void", "insight", "void_points", "void_cost", "wounds", "armor", "weapons", "modifiers"),
    *("health_multiplier", "health_base_multiplier", "honor", "glory", "status", "infamy", "money", "exp_limit"),
    *("spells_per_rank", "version", "properties", "name", "extra_notes", "outfit", "taint"),
)
_POOLS = {"atkr": ("attack",), "wdmg": ("damage",), "init": ("initiative",), "anyr": POOL_TARGETS}
_NUMBERS = {"artn": "armor_tn", "arrd": "reduction", "hrnk": "wounds_per_level", "wpen": "wound_penalty"}


def recognises(root: JsonField) -> bool:
    return any(root.has(key) for key in _OWN_KEYS) or (root.has("family") and root.has("clan"))


def read(root: JsonField, *, powers: bool) -> Draft:
    draft = L5rDraft(root.node.line, with_powers=powers)
    draft.call(root["name"])
    advances: dict[str, list[JsonField]] = {}
    for advance in root["advans"].items():
        advances.setdefault(advance["type"].word(), []).append(advance)

    ranks = _traits_and_void(draft, root, advances)
    skills = _skills(draft, advances)
    rank = insight_rank(ranks, _counted(root["insight_calculation"].number(1), skills, advances))
    draft.put("rank", rank)
    _first_wound_level(draft, root["health_base_multiplier"], min(ranks[trait] for trait in RING_TRAITS["earth"]))
    draft.put("void", ranks.pop("void"))
    draft.put("traits", dict(ranks))
    draft.put("wounds", root["wounds"].number(), *root["wounds"].place)
    draft.armor(root["armor"]["name"].text(), root["armor"]["tn"].number(), root["armor"]["rd"].number())
    _weapons(draft, root["weapons"].items())
    for modifier in root["modifiers"].items():
        if modifier["active"].flag():
            _modifier(draft, modifier)
    _magic(draft, advances)
    _schools(draft, advances.get("rank", []), rank)
    _honor(draft, root, advances.get("rank", [root])[0]["school"].text())
    _abilities(draft, advances)
    _list_the_rest(draft, root, advances)
    return draft


@cache
def _bonuses() -> dict[str, dict[str, str]]:
    """For families and for schools: the Trait that each raises, by its squashed id."""
    table = tomllib.loads(Path(__file__).with_name("bonuses.toml").read_text(encoding="utf-8"))
    return {kind: {words.squash(key): trait for trait in table[kind] for key in table[kind][trait]} for kind in table}


def _traits_and_void(draft: L5rDraft, root: JsonField, advances: dict[str, list[JsonField]]) -> Counter[str]:
    ranks = Counter(dict.fromkeys(_TRAIT_ORDER, USUAL_TRAIT))
    for trait, start in zip(_TRAIT_ORDER, root["starting_traits"].items(), strict=False):
        ranks[trait] = start.number(USUAL_TRAIT)
    ranks["void"] = root["starting_void"].number(USUAL_TRAIT) + len(advances.get("void", ()))
    for advance in advances.get("attrib", ()):
        index = advance["attrib"].number(-1)
        if 0 <= index < len(_TRAIT_ORDER):
            ranks[_TRAIT_ORDER[index]] += 1
        else:
            advance["attrib"].fault("files.out_of_range", text=str(index), low=0, high=len(_TRAIT_ORDER) - 1)
    first_rank = advances.get("rank", [root])[0]
    for kind, key in (("family", root["family"].text()), ("school", first_rank["school"].text())):
        if raised := _bonuses()[kind].get(words.squash(key)):
            ranks[raised] += 1
        elif key:
            draft.warn(f"unknown_{kind}", id=title_of(key))
    return ranks


def _skills(draft: L5rDraft, advances: dict[str, list[JsonField]]) -> Counter[str]:
    ranks = advances.get("rank", [])
    skills = Counter(skill.lower() for rank in ranks for skill in rank["skills"].texts())
    skills.update(skill.lower() for advance in advances.get("skill", ()) for skill in advance["skill"].texts())
    emphases = [(skill, text) for rank in ranks for skill, names in rank["emphases"].pairs() for text in names.texts()]
    emphases += [(advance["skill"].text(), advance["text"].text()) for advance in advances.get("emph", ())]
    by_skill: dict[str, list[str]] = {}
    for owner, text in emphases:
        by_skill.setdefault(owner.lower(), []).append(text)
    for skill, rank in skills.items():
        draft.skill(skill, rank, by_skill.get(skill, ()))
    return skills


def _counted(method: int, skills: Counter[str], advances: dict[str, list[JsonField]]) -> dict[str, int]:
    """The second way to count Insight leaves out skills at rank 1, and the third keeps those of the first school."""
    taught = {skill.lower() for rank in advances.get("rank", [])[:1] for skill in rank["skills"].texts()}
    return {
        skill: rank
        for skill, rank in skills.items()
        if rank > 1 or method not in (2, 3) or (method == 3 and skill in taught)
    }


def _first_wound_level(draft: L5rDraft, stored: JsonField, earth: int) -> None:
    multiplier = stored.number(_HEALTHY_MULTIPLIER)
    if multiplier not in (0, _HEALTHY_MULTIPLIER):
        draft.modifier(f"× {multiplier}", "healthy_wounds", earth * (multiplier - _HEALTHY_MULTIPLIER))
        draft.warn("healthy_multiplier", multiplier=multiplier, given=earth * multiplier)


def _weapons(draft: L5rDraft, entries: list[JsonField]) -> None:
    arrows = [entry for entry in entries if "arrow" in map(str.lower, entry["tags"].texts())]
    quiver = set(arrows)
    for entry in (entry for entry in entries if entry not in quiver):
        name, skill, damage = entry["name"].text(), entry["skill_id"].text(), entry["dr"].dice()
        if damage is None and (entry["strength"].number() or skill_called(skill) == "kyujutsu"):
            arrow, rating = (arrows[0]["name"].text(), arrows[0]["dr"].dice()) if arrows else ("", None)
            draft.bow(name, entry["strength"].number() or None, arrow=arrow, damage=rating)
        else:
            draft.weapon(name, skill=skill, damage=damage, sizes=entry["tags"].texts())
    draft.left_out("arrows", [arrow["name"].text() for arrow in arrows[1:]])


def _modifier(draft: L5rDraft, modifier: JsonField) -> None:
    kind, detail = modifier["type"].word(), modifier["dtl"].text()
    name = modifier["reason"].text() or kind
    draft.modifier_names.setdefault(name, name != kind)
    detail = "" if detail.lower() in ("any", "none") else detail
    amount = Amount(*(part.number() for part in modifier["value"].items()[:3]))
    if kind in _POOLS:
        for to in _POOLS[kind]:
            draft.modifier(name, to, amount, weapon=detail if kind in ("atkr", "wdmg") else None)
    elif kind == "skir":
        draft.skill_bonus(name, detail, amount)
    elif kind in _NUMBERS:
        draft.modifier(name, _NUMBERS[kind], -amount.flat if kind == "wpen" else amount.flat)
    else:
        draft.left_out("modifiers", [f"{name} ({amount})"])


def _magic(draft: L5rDraft, advances: dict[str, list[JsonField]]) -> None:
    ranks = advances.get("rank", [])
    for key, theirs in (("affinity", "affinities"), ("deficiency", "deficiencies")):
        named = [name for rank in ranks for name in rank[theirs].texts()]
        if ring := next((name for name in named if words.resolve(name, RINGS)), None):
            draft.put(key, ring)
        draft.left_out("modifiers", [name for name in named if name != ring])
    learnt = [advance["spell"] for kind in ("spell", "memo_spell") for advance in advances.get(kind, ())]
    draft.mention("spells", [*(rank["spells"] for rank in ranks), *learnt])


def _schools(draft: L5rDraft, entries: list[JsonField], rank: int) -> None:
    """Each rank is taken in a school, or in a path that replaces one of its techniques. Those not yet taken go on."""
    levels: dict[str, int] = {}
    replaced: list[tuple[str, int]] = []
    school = ""
    for entry in (entry for entry in entries if entry["school"]):
        school = entry["replaced"].text() or entry["school"].text()
        levels[school] = max(levels.get(school, 0) + 1, int(entry["school_rank"].figure() or 0))
        if entry["replaced"]:
            replaced.append((school, levels[school]))
            draft.left_out("school", [title_of(entry["school"].text())])
    if school:
        levels[school] += max(0, rank - sum(levels.values()))
    for name, level in levels.items():
        id, level = school_called(name), min(level, _HIGHEST_RANK)
        if id is None:
            draft.left_out("school", [title_of(name)])
        elif lost := [f"{id}_{at}" for own, at in replaced if own == name]:
            draft.powers.setdefault("school_rank", level)
            draft.mentions += [
                Mention("techniques", one, is_one=True) for one in techniques(id, level) if one not in lost
            ]
        else:
            draft.mentions.append(Mention("school", f"{id} {level}"))
    draft.school_skills = [skill_called(skill) for entry in entries[:1] for skill in entry["skills"].texts()]


def _honor(draft: L5rDraft, root: JsonField, first_school: str) -> None:
    start, gained = starting_honor(first_school) if first_school else 0, root["honor"].figure() or 0
    for field in (root["honor"], root["taint"]):
        if field and field.figure() is None:
            draft.unread(field.path, field.node.line, always=True)
    if start is None:
        draft.warn("unknown_honor", id=title_of(first_school))
    elif honor := round(min(max(start + gained, 0), _HIGHEST_RANK), 1):
        draft.powers["honor"] = honor
    if root["taint"].figure():
        draft.mentions.append(Mention("taint", root["taint"].text(), root["taint"].node.line, is_one=True))


def _abilities(draft: L5rDraft, advances: dict[str, list[JsonField]]) -> None:
    ranks = advances.get("rank", [])
    learnt = [advance[kind] for kind in ("kata", "kiho") for advance in advances.get(kind, ())]
    draft.mention("kata", [*learnt, *(rank["kiho"] for rank in ranks)])
    granted = [perk for rank in ranks for key in ("merits", "flaws") for perk in rank[key].items()]
    for perk in (*advances.get("perk", ()), *granted):
        if perk.has("perk"):
            draft.mentions.append(Mention("perks", _with_its_value(perk), perk.node.line, is_one=True))
        else:
            draft.mention("perks", [perk])


def _with_its_value(perk: JsonField) -> str:
    """A Ring or a Trait ends the id, a skill is in `extra`, and a number is the `rank`."""
    name, level = perk["perk"].text(), int(perk["rank"].figure() or 1)
    named = named_by(name)
    match named and named.ids[0] in compendium() and compendium()[named.ids[0]].takes:
        case "number" if level > 1:
            return f"{name.rstrip('_0123456789')} {level}"
        case "ring" | "trait" | "skills" if isinstance(perk["extra"].node.value, str) and perk["extra"]:
            return f"{name} ({perk['extra'].text()})"
    return name


def _list_the_rest(draft: L5rDraft, root: JsonField, advances: dict[str, list[JsonField]]) -> None:
    draft.left_out("advances", [kind or "?" for kind in advances if kind not in _ADVANCES])
    draft.wound_multiplier(root["health_multiplier"].number())
    draft.unknown_figures(root, _KNOWN)
    if "weapons" not in draft.data:
        draft.warn("no_weapon")
