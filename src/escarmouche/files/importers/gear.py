"""Skills, gear and techniques as people list them in a cell or a post: `Katana (3g2), wakizashi`."""

import re

from escarmouche.files import words
from escarmouche.files.importers.draft import Draft
from escarmouche.files.importers.samurai import Samurai, armor_called, skill_called, weapon_called
from escarmouche.rulesets.l5r.equipment import ARMORS, SKILLS, WEAPON_SKILLS, WEAPONS
from escarmouche.rulesets.shido.sheet import SUGGESTED_BONUS, TRAITS

SHIDO_PLACES = {"armor": "light_armor", "weapons": "weapon", "shield": "shield"}
_LONGEST_LIST = 10_000
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;/|+\n]|\+(?=\d))+")
_ASIDE = re.compile(r"\(([^()]*)\)")
_RATING = re.compile(r"\b\d{1,2}[kg]\d{1,2}\b", re.IGNORECASE)
_RANKED = re.compile(r"(.*?)[\s:=]*(?<![\d.,])([-−]?\d+(?:[.,]\d+)?)")
_SIGNED = r"[-+−–] ?\d{1,3}"
_BONUS = re.compile(rf"({_SIGNED}) ?(?:en |de |d['’]|to )?([^\W\d]+)|([^\W\d]+) ?:? ?({_SIGNED})")
_COST = re.compile(r"(?:co[uû]t|cost)\W{0,3}(\d+)|\((\d+)(?: ?(?:points?|pts?|sh[iī]do))?\)", re.IGNORECASE)
_TECHNIQUE_BONUS = re.compile(rf"bonus\W{{0,3}}?({_SIGNED}|\d+)", re.IGNORECASE)


def items(text: str) -> list[str]:
    return [item for part in _ITEM.findall(text[:_LONGEST_LIST]) if (item := " ".join(part.split()).strip(" ."))]


def all_in_catalogue(text: str) -> bool:
    return all(weapon_called(item) for item in items(text))


def skill(draft: Samurai, item: str, line: int, place: str) -> None:
    """`Kenjutsu 3`, `Kenjutsu (Katana) : 3` or `Kenjutsu (3)`."""
    asides = [aside for aside in _ASIDE.findall(item[:200]) if words.number(aside) is None]
    bare = _ASIDE.sub(lambda aside: "" if aside[1] in asides else aside[1], item[:200]).strip()
    name, colon, rank = bare.rpartition(":")
    if not colon or (words.number(rank) is None and not words.resolve(name.strip(), SKILLS)):
        ranked = _RANKED.fullmatch(bare)
        if not ranked:
            draft.warn("skill_without_rank", skill=item)
            return
        name, rank = ranked.groups()
    name = words.resolve(name.strip(), SKILLS) or name.strip()
    draft.put(f"skills.{name}", rank.strip(), line, place)
    if name in WEAPON_SKILLS:
        draft.emphases(asides)


def l5r_weapon(draft: Samurai, item: str, line: int, place: str) -> None:
    parts = ["katana", "wakizashi"] if words.squash(item) == "daisho" else re.split(" (?:et|and|&) ", item)
    if len(parts) > 1 and all(map(weapon_called, parts)):
        for part in parts:
            l5r_weapon(draft, part, line, place)
        return
    rating = _RATING.search(item)
    name = _RATING.sub("", _ASIDE.sub("", item)).strip(" :-") or item
    if words.resolve(name, ("none",)):
        return
    kind = weapon_called(name)
    damage = rating[0].lower().replace("g", "k") if rating else None
    if not kind and not damage:
        draft.add("weapons", name, line, place)  # For the reader to say what was probably meant.
    elif kind:
        # Beside a catalogue weapon, people write the rating with their Strength as often as without.
        if damage and damage != WEAPONS[kind].damage:
            draft.warn("rating_ignored", weapon=name, damage=damage)
        draft.weapon(name)
    else:
        named = (part.strip() for aside in _ASIDE.findall(item) for part in aside.split(","))
        draft.weapon(name, skill=next((part for part in named if skill_called(part) in SKILLS), ""), damage=damage)


def l5r_armor(draft: Samurai, text: str, line: int, place: str) -> None:
    kind = armor_called(_ASIDE.sub("", text).strip()) or ("none" if words.truth(text) is False else None)
    figures = {int(figure) for figure in re.findall(r"\d{1,3}", text)}
    if kind and figures - {0, ARMORS[kind].tn, ARMORS[kind].reduction}:
        draft.warn("armor_figures", armor=text)
    draft.put("armor", kind or text, line, place)


def technique(draft: Draft, item: str, line: int, place: str) -> None:
    """`Flamme (3)` or `Flamme (coût 3, bonus +2, sans esquive)`."""
    name = re.split(r"[(:]| [-–—] ", item)[0].strip()
    if words.resolve(name, ("none",)):
        return
    cost, bonus = _COST.search(item), _TECHNIQUE_BONUS.search(item)
    no_dodge = any(words.resolve(part.strip(), ("no_dodge",)) for part in re.split("[(),]", item))
    entry = {"name": name, "cost": cost and (cost[1] or cost[2]), "bonus": bonus and bonus[1], "no_dodge": no_dodge}
    draft.add("techniques", entry, line, place)
    if re.search(r"\d", _TECHNIQUE_BONUS.sub("", _COST.sub("", item.removeprefix(name)))):
        draft.left_out("technique_effects", [item])


def shido_item(draft: Draft, column: str, item: str, line: int, place: str) -> None:
    """The GM sets what equipment gives, so a bonus must be written, or else the name must be that of a type."""
    name = _BONUS.sub("", _ASIDE.sub("", item)).strip(" :") or item
    if words.resolve(name, ("none",)) or words.truth(name) is False:
        return
    found = ((words.resolve(m[2] or m[3], TRAITS), m[1] or m[4]) for m in _BONUS.finditer(item))
    bonus = {trait: amount for trait, amount in found if trait}
    types = tuple(SUGGESTED_BONUS)
    spellings = (column if words.truth(name) else name, f"armure {name}", f"{name} armor")
    kind = next((kind for spelling in spellings if (kind := words.resolve(spelling, types))), None)
    if not kind and not bonus:
        draft.left_out("equipment", [item])
        return
    if not bonus:
        draft.warn("suggested_bonus", item=name)
    entry = {"name": name, "type": kind or SHIDO_PLACES.get(column), "bonus": bonus or None}
    draft.add("equipment", entry, line, place)
