"""L5R Character Manager's `.l5r`. It stores a history of advances, from which every total is worked out."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

from escarmouche.dice.notation import Amount
from escarmouche.files import words
from escarmouche.files.importers.draft import Draft
from escarmouche.files.importers.samurai import Samurai, skill_called
from escarmouche.files.importers.view import View
from escarmouche.rulesets.l5r.sheet import POOL_TARGETS, RING_TRAITS, RINGS, USUAL_TRAIT

_TRAIT_ORDER = ("stamina", "willpower", "reflexes", "awareness", "strength", "perception", "agility", "intelligence")
_OWN_KEYS = ("advans", "starting_traits", "starting_void", "attrib_costs", "pack_refs", "insight_calculation")
_ADVANCES = ("rank", "attrib", "void", "skill", "emph", "perk", "kata", "kiho", "spell", "memo_spell")
_SECOND_RANK_AT, _INSIGHT_A_RANK = 150, 25
_COURTLY_SKILLS, _COURTLY_INSIGHT = ("courtier", "etiquette"), {3: 3, 7: 7}
_POOLS = {"atkr": ("attack",), "wdmg": ("damage",), "init": ("initiative",), "anyr": POOL_TARGETS}
_NUMBERS = {"artn": "armor_tn", "arrd": "reduction", "hrnk": "wounds_per_level", "wpen": "wound_penalty"}


def recognises(root: View) -> bool:
    return any(root.has(key) for key in _OWN_KEYS) or (root.has("family") and root.has("clan"))


def draft(root: View, fallback_name: str) -> Draft:
    samurai = Samurai(root.node.line)
    samurai.call(root["name"], fallback_name)
    advances: dict[str, list[View]] = {}
    for advance in root["advans"].items():
        advances.setdefault(advance["type"].word(), []).append(advance)

    ranks = _traits_and_void(samurai, root, advances)
    skills = _skills(samurai, advances)
    samurai.put("rank", _insight_rank(ranks, skills))
    samurai.put("void", ranks.pop("void"))
    samurai.put("traits", dict(ranks))
    samurai.put("wounds", root["wounds"].number(), *root["wounds"].place)
    samurai.armor(root["armor"]["name"].text(), root["armor"]["tn"].number(), root["armor"]["rd"].number())
    _weapons(samurai, root["weapons"].items())
    for modifier in root["modifiers"].items():
        if modifier["active"].flag():
            _modifier(samurai, modifier)
    _magic(samurai, advances)
    _list_the_rest(samurai, root, advances)
    return samurai


@cache
def _bonuses() -> dict[str, dict[str, str]]:
    """For families and for schools: the Trait that each raises, by its squashed id."""
    table = tomllib.loads(Path(__file__).with_name("bonuses.toml").read_text(encoding="utf-8"))
    return {kind: {words.squash(key): trait for trait in table[kind] for key in table[kind][trait]} for kind in table}


def _traits_and_void(samurai: Samurai, root: View, advances: dict[str, list[View]]) -> Counter[str]:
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
            samurai.warn(f"unknown_{kind}", id=key)
    return ranks


def _skills(samurai: Samurai, advances: dict[str, list[View]]) -> Counter[str]:
    ranks = advances.get("rank", [])
    skills = Counter(skill.lower() for rank in ranks for skill in rank["skills"].texts())
    skills.update(skill.lower() for advance in advances.get("skill", ()) for skill in advance["skill"].texts())
    emphases = [(skill, text) for rank in ranks for skill, names in rank["emphases"].pairs() for text in names.texts()]
    emphases += [(advance["skill"].text(), advance["text"].text()) for advance in advances.get("emph", ())]
    for skill, rank in skills.items():
        samurai.skill(skill, rank, [text for owner, text in emphases if owner.lower() == skill])
    return skills


def _insight_rank(ranks: Counter[str], skills: Counter[str]) -> int:
    """The file records a rank only once its owner has clicked on it, so the last one may be behind."""
    rings = ranks["void"] + sum(min(ranks[trait] for trait in pair) for pair in RING_TRAITS.values())
    courtly = sum(bonus for skill in _COURTLY_SKILLS for at, bonus in _COURTLY_INSIGHT.items() if skills[skill] >= at)
    insight = 10 * rings + skills.total() + courtly
    return max(1, 2 + (insight - _SECOND_RANK_AT) // _INSIGHT_A_RANK)


def _weapons(samurai: Samurai, entries: list[View]) -> None:
    arrows = [entry for entry in entries if "arrow" in map(str.lower, entry["tags"].texts())]
    for entry in entries:
        name, skill, damage = entry["name"].text(), entry["skill_id"].text(), entry["dr"].dice()
        if entry in arrows:
            continue
        if damage is None and (entry["strength"].number() or skill_called(skill) == "kyujutsu"):
            arrow, rating = (arrows[0]["name"].text(), arrows[0]["dr"].dice()) if arrows else ("", None)
            samurai.bow(name, entry["strength"].number() or None, arrow=arrow, damage=rating)
        else:
            samurai.weapon(name, skill=skill, damage=damage, sizes=entry["tags"].texts())
    samurai.left_out("arrows", [arrow["name"].text() for arrow in arrows[1:]])


def _modifier(samurai: Samurai, modifier: View) -> None:
    kind, detail = modifier["type"].word(), modifier["dtl"].text()
    name = modifier["reason"].text() or kind
    detail = "" if detail.lower() in ("any", "none") else detail
    amount = Amount(*(part.number() for part in modifier["value"].items()[:3]))
    if kind in _POOLS:
        for to in _POOLS[kind]:
            samurai.modifier(name, to, amount, weapon=detail if kind in ("atkr", "wdmg") else None)
    elif kind == "skir":
        samurai.skill_bonus(name, detail, amount)
    elif kind in _NUMBERS:
        samurai.modifier(name, _NUMBERS[kind], -amount.flat if kind == "wpen" else amount.flat)
    else:
        samurai.left_out("modifiers", [name])


def _magic(samurai: Samurai, advances: dict[str, list[View]]) -> None:
    ranks = advances.get("rank", [])
    for key, theirs in (("affinity", "affinities"), ("deficiency", "deficiencies")):
        named = [name for rank in ranks for name in rank[theirs].texts()]
        if ring := next((name for name in named if words.resolve(name, RINGS)), None):
            samurai.put(key, ring)
        samurai.left_out("modifiers", [name for name in named if name != ring])
    learnt = [advance["spell"].text() for kind in ("spell", "memo_spell") for advance in advances.get(kind, ())]
    samurai.left_out("spells", [*(spell for rank in ranks for spell in rank["spells"].texts()), *learnt])


def _list_the_rest(samurai: Samurai, root: View, advances: dict[str, list[View]]) -> None:
    ranks = advances.get("rank", [])
    samurai.left_out("school", [rank["school"].text() for rank in ranks])
    learnt = [advance[kind].text() for kind in ("kata", "kiho") for advance in advances.get(kind, ())]
    samurai.left_out("techniques", [*learnt, *(kiho for rank in ranks for kiho in rank["kiho"].texts())])
    granted = [perk for rank in ranks for key in ("merits", "flaws") for perk in rank[key].items()]
    perks = [perk["perk"] if perk.has("perk") else perk for perk in (*advances.get("perk", ()), *granted)]
    samurai.left_out("perks", [name for perk in perks for name in perk.texts()])
    samurai.left_out("advances", [kind or "?" for kind in advances if kind not in _ADVANCES])
    samurai.wound_multiplier(root["health_multiplier"].number())
    if "weapons" not in samurai.data:
        samurai.warn("no_weapon")
