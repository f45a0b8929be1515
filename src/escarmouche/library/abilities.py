"""The abilities that a GM has written. Within a campaign, a name stands for one.

A sheet holds a whole copy of each, so that it can travel. A copy that is still the library's follows its changes.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from escarmouche.abilities.entries import Entry
from escarmouche.abilities.formulas import quoted
from escarmouche.abilities.keys import reworded
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.library.campaigns import Campaign, campaigns
from escarmouche.messages import Fault, Unreadable, say
from escarmouche.reader.encounter import plain_data
from escarmouche.reader.entries import OWN, entry_type
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import Kind, SavedItem, delete_item, save_item, saved_items
from escarmouche.storage.store import Store


class SavedAbility(NamedTuple):
    id: str
    campaign: Campaign
    entry: Entry


def abilities(store: Store, campaign: Campaign | None = None, id: str | None = None) -> list[SavedAbility]:
    known = {campaign.id: campaign} if campaign else campaigns(store)
    items = saved_items(store, "ability", id, campaign=campaign.id if campaign else None)
    saved = [(one, known.get(one.campaign) or known[one.rules]) for one in items]
    return [SavedAbility(one.id, own, _entry(own.rules, one.data)) for one, own in saved]


def save_ability(store: Store, campaign: Campaign, entry: Entry, id: str | None = None) -> list[str]:
    """In place of the one with that id, if one is given. Returns the names of the sheets that followed it."""
    entry = replace(entry, chosen=(), active=False)
    with store.writing():
        saved = abilities(store, campaign)
        if other := next((one for one in saved if one.id != id and is_namesake(one.entry, entry)), None):
            raise Unreadable(Fault(say("prepare.fault.ability_taken", name=other.entry.shown), field="name"))
        save_item(store, "ability", campaign.rules.name, entry.shown, plain_data(entry), id, campaign=campaign.id)
        before = next((one.entry for one in saved if one.id == id), entry)
        names = [] if before == entry else _pass_on(store, campaign, before, entry)
        for other in abilities(store, campaign) if before.key != entry.key else ():  # Their formulas may name it.
            if (mended := reworded(other.entry, before.key, quoted(entry.key))) != other.entry and other.id != id:
                names += save_ability(store, campaign, mended, other.id)
        return list(dict.fromkeys(names))


def import_ability(store: Store, campaign: Campaign, entry: Entry, *, replaces: bool) -> Entry:
    """If its name is taken, it either `replaces` its namesake or gets a number. It is returned as it was saved."""
    namesake = next((one for one in abilities(store, campaign) if is_namesake(one.entry, entry)), None)
    if namesake and not replaces and namesake.entry != entry:
        entry, namesake = with_free_name(store, campaign, entry), None
    save_ability(store, campaign, entry, namesake.id if namesake else None)
    return entry


def delete_ability(store: Store, id: str) -> None:
    """The sheets that hold it keep their copy."""
    delete_item(store, "ability", id)


def is_namesake(one: Entry, other: Entry) -> bool:
    return (
        one.key == other.key or replace(one, id=None, replaces=None).key == replace(other, id=None, replaces=None).key
    )


def renamed(entry: Entry, name: str) -> Entry:
    """A separate entry, whose formulas still speak of itself."""
    other = replace(entry, name=name, id=None, replaces=None)
    return reworded(other, entry.key, quoted(other.key))


def with_free_name(store: Store, campaign: Campaign, entry: Entry) -> Entry:
    saved = abilities(store, campaign)
    numbered = (renamed(entry, f"{entry.shown[: MAX_NAME_LENGTH - 10].strip()} {number}") for number in count(2))
    return next(one for one in numbered if not any(is_namesake(one, other.entry) for other in saved))


def is_copy(held: Entry, entry: Entry) -> bool:
    """Whatever value the sheet has given it."""
    return held.key == entry.key and _with_given(entry, held, entry) == held


def holders(store: Store, campaign: Campaign) -> list[tuple[str, Entry]]:
    """The own entries of the saved characters and of the prepared fights' fighters, each with its sheet's name."""
    sheets = (sheet for item in _items(store, campaign) for sheet in _sheets_of(item[1], bases=False))
    return [(sheet["name"], _entry(campaign.rules, data)) for sheet in sheets for data in sheet.get(OWN, ())]


def strays(held: Iterable[tuple[str, Entry]], saved: Iterable[Entry]) -> list[Entry]:
    """Those that are only on sheets: they came with a file, or were deleted from the library."""
    known, found = list(saved), list[Entry]()
    for _, entry in held:
        if not any(is_copy(entry, other) for other in (*known, *found)):
            found.append(replace(entry, chosen=(), active=False))
    return found


def _entry(rules: Ruleset, data: Data) -> Entry:
    entry: Entry = msgspec.convert(data, entry_type(rules).cls)
    return entry


def _with_given(entry: Entry, held: Entry, before: Entry) -> Entry:
    """With what a sheet changed in its copy of `before`, as far as that still fits."""
    same_kind = entry.takes == before.takes
    values = {name: one for name, one in held.values.items() if name in entry.values and one != before.values.get(name)}
    return replace(
        entry,
        value=held.value if same_kind and entry.takes == "number" and held.value != before.value else entry.value,
        values=entry.values | values,
        chosen=held.chosen if same_kind else (),
        active=held.active and entry.can_be_active,
    )


def _items(store: Store, campaign: Campaign) -> Iterator[tuple[Kind, SavedItem]]:
    yield from (("character", one) for one in saved_items(store, "character", campaign=campaign.id))
    yield from (("encounter", one) for one in saved_items(store, "encounter", campaign=campaign.id))


def _sheets_of(item: SavedItem, *, bases: bool) -> list[Data]:
    """A prepared fighter's `base` changes with it, so that it goes on following its character."""
    keys = ("sheet", "base") if bases else ("sheet",)
    if "entries" not in item.data:
        return [item.data]
    return [entry[key] for entry in item.data["entries"] for key in keys if entry.get(key)]


def _pass_on(store: Store, campaign: Campaign, before: Entry, entry: Entry) -> list[str]:
    names: list[str] = []
    rules = campaign.rules
    for kind, item in list(_items(store, campaign)):
        followers = [sheet["name"] for sheet in _sheets_of(item, bases=True) if _follow(sheet, rules, before, entry)]
        if followers:
            save_item(store, kind, rules.name, item.name, item.data, item.id, campaign=campaign.id)
        names += followers
    return names


def _follow(sheet: Data, rules: Ruleset, before: Entry, entry: Entry) -> bool:
    held = [_entry(rules, data) for data in sheet.get(OWN, ())]
    if not any(is_copy(one, before) for one in held):
        return False
    if entry.key != before.key and any(one.key == entry.key for one in held):
        raise Unreadable(
            Fault(say("prepare.fault.sheet_has_namesake", who=sheet["name"], name=entry.shown), field="name")
        )
    sheet[OWN] = plain_data([_with_given(entry, one, before) if is_copy(one, before) else one for one in held])
    if isinstance(spent := sheet.get("spent"), dict) and before.key in spent:
        spent[entry.key] = spent.pop(before.key)
    # Such as a second weapon that only the old version allowed.
    for _, fault in msgspec.convert(sheet, rules.sheet).faults():
        raise Unreadable(say("prepare.fault.breaks_sheet", who=sheet["name"], fault=fault))
    return True
