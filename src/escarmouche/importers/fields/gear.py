"""L5R gear as people list it in a cell or a post: `Katana (3g2), wakizashi`."""

import re
from collections.abc import Iterator

from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.importers.common.figures import ASIDE, POOL, WORD, has_figure, items, pool_of
from escarmouche.importers.common.l5r_draft import L5rDraft, Mention, armor_called, skill_called, weapon_called
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.equipment import ARMORS, ARROWS, FIRST_WEAPONS, SKILLS, WEAPONS

_LONGEST_ITEM = 300
_AND = re.compile(r" (?:et|and|&) ")
_ARROWS = re.compile(r"arrows?|fl[èe]ches?|\d", re.I)
_OFF_HAND = re.compile(r"[(\[,] ?(?:en |in )?(?:main (?:gauche|non directrice|secondaire)|off[ -]?hand)", re.I)
_ARMOR = re.compile(r"\barm(?:ure|ou?r)\b(?![ -]pierc)", re.I)


def l5r_weapons(draft: L5rDraft, text: str, line: int, place: str) -> None:
    for item in _l5r_items(text):
        _l5r_weapon(draft, item, line, place)


def l5r_equipment(draft: L5rDraft, text: str, line: int, place: str, *, armed: bool) -> None:
    """An inventory, of which the weapons and the armour count. One who is `armed` has said what it fights with."""
    for item in _l5r_items(text):
        kind = weapon_called(item[:_LONGEST_ITEM])
        if _ARMOR.search(item) and armor_called(item[:_LONGEST_ITEM]) and "armor" not in draft.data:
            l5r_armor(draft, item, line, place)
        elif kind and kind in draft.kinds_carried:
            draft.unread(item, line)
        elif kind and not armed and len(WORD.findall(ASIDE.sub("", item))) <= 5:
            # A school's outfit says `any 1 weapon (Yari)`.
            _l5r_weapon(draft, item if weapon_called(ASIDE.sub("", item)) else kind, line, place)
        elif armed or not draft.newer_weapon(item, None, once=True):
            draft.left_out("gear", [item])


def is_only_gear(text: str) -> bool:
    """Whether a line under no heading names catalogue weapons or armour, and nothing else."""
    names = [ASIDE.sub("", item).strip() for item in _l5r_items(text[:_LONGEST_ITEM])]
    known = (words.resolve(name, tuple(ARMORS) if _ARMOR.search(name) else FIRST_WEAPONS) for name in names)
    return bool(names) and len(text) <= _LONGEST_ITEM and all(known)


def _l5r_items(text: str) -> Iterator[str]:
    for item in items(text):
        parts = _AND.split(item)
        apart = len(item) <= _LONGEST_ITEM and all(_is_daisho(p) or weapon_called(p) or _ARMOR.search(p) for p in parts)
        for part in parts if apart else [item]:
            yield from ("katana", "wakizashi") if _is_daisho(part) else (part,)


def _is_daisho(item: str) -> bool:
    return not has_figure(item) and "daisho" in map(words.squash, WORD.findall(item[:40]))


def _l5r_weapon(draft: L5rDraft, item: str, line: int, place: str) -> None:
    if len(item) > _LONGEST_ITEM:
        draft.unread(item, line, always=True)
        return
    rating = POOL.search(item)
    name = POOL.split(ASIDE.sub("", item))[0].partition(":")[0].strip(" :-–—") or POOL.sub("", item).strip() or item
    if words.resolve(name, ("none",)):
        return
    kind = weapon_called(name)
    damage = pool_of(rating) if rating else None
    if _OFF_HAND.search(item):
        draft.mentions.append(Mention("off_hand", name, line, is_one=True))
    if not kind and not damage:
        if draft.newer_weapon(name, None):
            return
        if draft.lenient and not words.nearest(name, FIRST_WEAPONS, 0.85):
            draft.warn("weapon_without_damage", weapon=item)
        else:
            draft.add("weapons", name, line, place)  # For the reader to say what was probably meant.
        return
    if kind:
        # Beside a catalogue weapon, people write the rating with their Strength as often as without.
        if damage and damage != (WEAPONS[kind].damage or ARROWS["willow-leaf"].damage):
            draft.warn("rating_ignored", weapon=name, damage=damage)
        said = (_ARROWS.sub("", aside).strip() for aside in ASIDE.findall(item))
        if arrows := next(filter(None, (words.resolve(word, tuple(ARROWS)) for word in said)), None):
            draft.put("arrows", arrows)
        draft.weapon(kind if has_figure(name) or len(name) > MAX_NAME_LENGTH - 15 else name, about=item)
    else:
        named = (part.strip() for aside in ASIDE.findall(item) for part in aside.split(","))
        skill = next((part for part in named if skill_called(part) in SKILLS), "")
        draft.weapon(name, skill=skill, damage=damage, about=item)
    if has_figure(POOL.sub("", item, count=1)):
        draft.unread(item, line, reason="in_part")


def l5r_armor(draft: L5rDraft, text: str, line: int, place: str) -> None:
    name = ASIDE.sub("", text[:_LONGEST_ITEM]).strip()
    kind = armor_called(name) or ("none" if words.truth(text) is False else None)
    if kind is None and draft.lenient:
        draft.unread(f"{place} {text}", line, always=True)
        return
    figures = {int(figure) for figure in re.findall(r"\d{1,3}", text)}
    if kind and figures - {0, ARMORS[kind].tn, ARMORS[kind].reduction}:
        draft.warn("armor_figures", armor=text)
    draft.put("armor", kind or text, line, place)
