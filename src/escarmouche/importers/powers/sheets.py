"""An imported sheet with its powers, or, for an encounter that did not ask for them, without."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.schema import MAX_ITEMS
from escarmouche.importers.common.l5r_draft import POWER_KEYS, L5rDraft
from escarmouche.importers.powers.carrying import carry
from escarmouche.messages import Message, say
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.equipment import FIRST_WEAPONS, OwnWeapon, off_hand_among, weapon_from
from escarmouche.rulesets.l5r.model.sheet import L5rSheet, StatAttack

_INHUMAN = ("huge", "invulnerability", "spirit", "undead", "swift", "regeneration")
_BODY = re.compile(
    r"(?:^|_)(?:claw|bite|fang|talon|tentacle|tail|horn|beak|tusk|gore|jaw|paw|sting|stinger|hoof|hoove|pincer"
    r"|griffe|morsure|croc|serre|tentacule|queue|corne|bec|machoire|patte|dard|sabot|pince)s?(?:_\d+)?$"
)
_OF_THE_SHADOWLANDS = re.compile(r"(?:^|_)(?:oni|goblin|gobelin|bakemono|ogre|zombie|zombi)s?(?:_|$)")


def put_powers(draft: L5rDraft) -> None:
    """Before the sheet is read. A key that the file gave in its own right stands."""
    carry(draft)
    if not draft.with_powers:
        return
    for key, value in draft.powers.items():
        if isinstance(value, list):
            known = draft.data.get(key, [])
            draft.put(key, [*value[: max(0, MAX_ITEMS - len(known))], *known] if isinstance(known, list) else known)
        elif key not in draft.data and key != "off_hand":
            draft.put(key, value)
            draft.noted.add(key)
            draft.has_value(key)


def finished(draft: L5rDraft, sheet: L5rSheet) -> L5rSheet:
    if not draft.with_powers:
        return _without_powers(draft, sheet)
    if (name := draft.powers.get("off_hand")) and not sheet.off_hand:
        carried = [weapon_from(one) for one in sheet.weapons]
        if off_hand_among(carried, name):
            sheet = replace(sheet, off_hand=name)
        elif (
            name in FIRST_WEAPONS
            and name != "unarmed"
            and 0 < len(carried) < MAX_ITEMS
            and not carried[0].is_called(name)
        ):
            sheet = replace(sheet, weapons=(*sheet.weapons, name), off_hand=name)
        else:
            draft.warn("off_hand", weapon=name)
    return (
        sheet if draft.is_exported else replace(sheet, tags=tuple(dict.fromkeys((*sheet.tags, *_evident_tags(sheet)))))
    )


def _evident_tags(sheet: L5rSheet) -> Iterator[str]:
    """No stat block says that a wolf is no human, or that an oni is of the Shadowlands."""
    if not sheet.attacks or sheet.school or len(sheet.tags) > MAX_ITEMS - 2:
        return
    is_a_monster = _OF_THE_SHADOWLANDS.search(words.folded(sheet.name)) is not None and not sheet.honor
    has_a_beasts_body = any(_BODY.search(words.folded(one.name)) and not one.held for one in sheet.attacks)
    if is_a_monster or has_a_beasts_body or any(id in sheet.powers for id in _INHUMAN):
        yield "creature"
    if is_a_monster and "tainted" not in sheet.all_tags:
        yield "tainted"


def _without_powers(draft: L5rDraft, sheet: L5rSheet) -> L5rSheet:
    """A roster's last column may hold any key, so the sheet itself is stripped too."""
    blank = L5rSheet(name="")
    own = {key: getattr(sheet, key) for key in POWER_KEYS if getattr(sheet, key)}
    own |= {"spells": [one for one in sheet.spells if isinstance(one, str)]}
    arms: tuple[StatAttack | OwnWeapon, ...] = (
        *sheet.attacks,
        *(one for one in sheet.weapons if isinstance(one, OwnWeapon)),
    )
    if names := [*_names(draft.powers), *_names(own), *(tag for one in arms for tag in one.tags), *draft.arms_left_out]:
        draft.warn("powers_left_out", names=names[:MAX_ITEMS])
    return replace(
        sheet,
        **{key: getattr(blank, key) for key in POWER_KEYS},
        spells=sheet.written_spells,
        attacks=tuple(replace(one, action=None, tags=()) for one in sheet.attacks),
        weapons=tuple(replace(one, tags=()) if isinstance(one, OwnWeapon) else one for one in sheet.weapons),
    )


def _names(keys: dict[str, Any]) -> Iterator[Message | str]:
    for key, value in keys.items():
        if key == "school":
            yield say("imports.school", school=value)
        elif key in ("abilities", "spells"):
            ids = (id for one in value for id in ([one] if isinstance(one, str) else one))
            yield from (say("powers.named", ability=id) for id in ids)
        elif key == "own_abilities":
            yield from (words.shown(entry.shown) for entry in value)
        elif key in ("honor", "fear"):
            yield say("imports.figure", key=key, value=value)
        elif key in POWER_KEYS:
            yield say(f"imports.column.{key}")
