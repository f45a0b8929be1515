"""Shīdo equipment as people list it: `Hache (+3 Force), un petit bouclier et une armure légère`."""

import re
from collections.abc import Iterator

from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import ASIDE, WORD, has_figure, items
from escarmouche.importers.common.l5r_draft import weapon_called
from escarmouche.importers.fields.labels import key_called
from escarmouche.reader import words
from escarmouche.rulesets.shido.sheet import SUGGESTED_BONUS, TRAITS, Item

PLACES = {"armor": "light_armor", "weapons": "weapon", "shield": "shield"}
_TYPES = tuple(SUGGESTED_BONUS)
# Folded, and in the singular.
_NOUNS = {
    "weapon": "arme, sabre, epee, lame, dague, poignard, couteau, hache, hachette, lance, hallebarde, baton, gourdin, "
    "masse, massue, marteau, fleau, fouet, arc, arbalete, rapiere, glaive, faux, kunai, weapon, sword, saber, blade, "
    "dagger, knife, axe, spear, halberd, staff, club, mace, hammer, flail, whip, bow, crossbow, rapier, scythe",
    "shield": "bouclier, ecu, targe, pavois, rondache, shield, buckler",
    "light_armor": "armure, cuirasse, plastron, cotte, brigandine, armor, armour, breastplate, cuirass, chainmail",
    "accessory": "accessoire, amulette, anneau, bague, bracelet, brassard, collier, pendentif, talisman, ceinture, "
    "cape, botte, gant, masque, accessory, amulet, ring, bracer, necklace, pendant, charm, belt, cloak, boot, glove",
}
_TYPE_OF_NOUN = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split(", ")}
_LONGEST_ITEM = 300
_AND = re.compile(r" (?:et|and|&) ")
_SIGNED = re.compile(r"[-+−–] ?\d{1,3}+(?![\dkgd%])")
_WORD_AFTER = re.compile(r" ?(?:en |de |d['’]|to |à l['’]|à la )?([^\W\d]{1,20}+)")
_WORD_BEFORE = re.compile(r"\b([^\W\d]++) ?:? ?$")
_NAME_END = re.compile(r"[:,]| [-–—] | (?:qui|which|that) ")
_ARTICLE = re.compile(r"^(?:une?|an?) ", re.I)


def read_items(draft: Draft, column: str, text: str, line: int, place: str) -> None:
    described: list[list[str]] = []
    for item in _items(text):
        # In `Cuirasse : +4 Endurance, -2 Agilité`, the comma parts no two items.
        if described and (found := _bonuses(item))[0] and not WORD.search(found[1]):
            described[-1].append(item)
        else:
            described.append([item])
    for parts in described:
        _item(draft, column, ", ".join(parts), line, place)


def _items(text: str) -> Iterator[str]:
    for item in items(text):
        parts = _AND.split(item)
        are_items = all(_type_mentioned(part) and part.count("(") == part.count(")") for part in parts)
        yield from parts if are_items else [item]


def _bonuses(item: str) -> tuple[dict[str, str], str]:
    """What each Trait gains, from `+2 en Force` or `Force +2`, and the rest of the text."""
    bonus: dict[str, str] = {}
    rest, done = "", 0
    for figure in _SIGNED.finditer(item):
        after = _WORD_AFTER.match(item, figure.end())
        before = _WORD_BEFORE.search(item, max(done, figure.start() - 25), figure.start())
        for word in filter(None, (after, before)):
            trait = words.resolve(word[1], TRAITS) or _abbreviated(word[1])
            if trait and trait not in bonus:
                bonus[trait] = figure[0]
                rest, done = rest + item[done : min(figure.start(), word.start())], max(figure.end(), word.end())
                break
    return bonus, rest + item[done:]


def _abbreviated(word: str) -> str | None:
    return key if (key := key_called(word)) in TRAITS else None


def _type_mentioned(text: str) -> str | None:
    """By the first noun that tells: an `Amulette du bouclier` is an accessory."""
    spelled = [words.squash(word) for word in WORD.findall(text[:_LONGEST_ITEM])]
    nouns = (_TYPE_OF_NOUN.get(word) or _TYPE_OF_NOUN.get(word.removesuffix("s")) for word in spelled)
    kind = next(filter(None, nouns), "weapon" if weapon_called(text[:_LONGEST_ITEM]) else None)
    return (_weight_mentioned(text) or kind) if kind == "light_armor" else kind


def _weight_mentioned(text: str) -> str | None:
    return next(filter(None, map(_armor_of_weight, WORD.findall(text[:_LONGEST_ITEM]))), None)


def _armor_of_weight(word: str) -> str | None:
    return words.resolve(f"armure {word}", _TYPES) or words.resolve(f"{word} armor", _TYPES)


def _type_named(column: str, name: str, item: str) -> str | None:
    """The type that is spelled out, and so can give its suggested bonus."""
    if kind := words.resolve(column if words.truth(name) else name, _TYPES) or _armor_of_weight(name):
        return kind
    kind = _type_mentioned(item) or PLACES.get(column)
    if kind == "shield" and (column == "shield" or len(name.split()) <= 3):
        return kind
    return _weight_mentioned(item) if kind and kind.endswith("_armor") else None


def _item(draft: Draft, column: str, item: str, line: int, place: str) -> None:
    """The GM sets what equipment gives, so a bonus must be written, or else the name must be that of a type."""
    bonus, rest = _bonuses(item)
    mentioned = PLACES.get(column) or _type_mentioned(rest)
    if not bonus and mentioned not in (None, "accessory") and (bare := _bare_bonus(rest)):
        trait = next(iter(SUGGESTED_BONUS[str(mentioned)]))
        bonus, rest = {trait: bare[0]}, rest[: bare.start()] + rest[bare.end() :]
    name = _ARTICLE.sub("", _NAME_END.split(ASIDE.sub("", rest))[0]).strip(" :,–—-")[:MAX_NAME_LENGTH] or place
    if words.resolve(name, ("none",)) or words.truth(name) is False:
        return
    named = _type_named(column, name, rest)
    if not named and not bonus:
        draft.left_out("equipment", [item])
        return
    if not bonus:
        draft.warn("suggested_bonus", item=name)
    if not (named or mentioned):
        draft.warn("taken_as_accessory", item=name)
    if has_figure(rest):
        draft.unread(item, line, reason="in_part")
    kind = named or mentioned or "accessory"
    worn = (where := Item(name=name, type=kind).place) not in draft.places_taken
    if where:
        draft.places_taken.add(where)
    if not worn:
        draft.warn("not_worn", item=name)
    draft.add("equipment", {"name": name, "type": kind, "bonus": bonus or None, "worn": worn}, line, place)


def _bare_bonus(text: str) -> re.Match[str] | None:
    """The `+2` of `Sabre +2`, which goes to the Trait that its type raises."""
    found = _SIGNED.search(text)
    return found if found and found[0][0] == "+" and not text[found.end() :].strip(" )") else None
