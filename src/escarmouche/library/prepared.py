"""A fight being prepared. Unlike an encounter it may have nobody yet, and it follows the library."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS
from escarmouche.engine.sheets import CharacterState, Placement, Sheet
from escarmouche.library.campaigns import Campaign, campaign_with
from escarmouche.library.characters import (
    SavedCharacter,
    characters,
    ids_by_name,
    kept_anywhere,
    living_party,
    own_keys,
    wear,
)
from escarmouche.library.differences import Difference, differences, merge, parts_of
from escarmouche.library.house_rules import remembered_options
from escarmouche.messages import Fault, Refused, Unreadable, say
from escarmouche.reader.encounter import Encounter, encounter_data, plain_data, read_encounter
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import SavedItem, save_item, saved_items
from escarmouche.storage.store import Store

USUAL_GAP = 10.0
_SHOULDER_TO_SHOULDER = 1.5
_PLAY_KEYS = ("script", "dice", "live")


class Entry(Struct, omit_defaults=True):
    """A fighter or a group. `base` is how the `library` character stood when `sheet` was last written."""

    key: str
    sheet: Data
    library: str | None = None
    base: Data = {}


class Prepared(Struct):
    """These fields are stored. With a `gap`, the fight is on a map. `play` is a file's script and dice.

    A `one_off` draws on its campaign's library, and its fights are no part of the campaign.
    One that is `untouched` holds only the party, as it was opened.
    """

    system: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    title: str = ""
    setting_data: Data = {}
    gap: float | None = None
    entries: list[Entry] = []
    play: Data = {}
    campaign: str = ""
    one_off: bool = False
    untouched: bool = False

    def __post_init__(self) -> None:
        self.campaign = self.campaign or self.system

    @property
    def is_blank(self) -> bool:
        return self.untouched or not (self.title or self.entries)

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.system]

    @property
    def setting(self) -> Any:
        return msgspec.convert(self.setting_data, self.rules.setting)

    @property
    def size(self) -> int:
        return sum(entry.sheet.get("count", 1) for entry in self.entries)

    def sheet(self, entry: Entry) -> Sheet:
        return msgspec.convert(entry.sheet, self.rules.sheet)

    def sheets(self) -> list[Sheet]:
        return list(map(self.sheet, self.entries))

    def is_saved_one(self, entry: Entry) -> bool:
        """Whether it is the saved character itself. A group, a second copy or a renamed foe is only made from it."""
        return any(entry is one for one in self.saved_ones().values())

    def saved_ones(self) -> dict[str, Entry]:
        """By the id of their character."""
        return {
            entry.library: entry
            for entry in reversed(self.entries)
            if entry.library
            and entry.sheet.get("count", 1) == 1
            and (entry.base.get("player") or entry.sheet["name"] == entry.base["name"])
        }

    def linked_sheets(self) -> list[Sheet]:
        """Each says which saved character it is, if it is one."""
        ids = {entry.key: id for id, entry in self.saved_ones().items()}
        return [replace(self.sheet(entry), saved_id=ids.get(entry.key)) for entry in self.entries]

    def own_changes(self, entry: Entry) -> list[Difference]:
        """What this fight alone has of a saved character. A foe who was renamed is somebody else, and has none."""
        if not entry.library or not (self.is_saved_one(entry) or entry.sheet["name"] == entry.base["name"]):
            return []
        base = msgspec.convert(entry.base, self.rules.sheet)
        return differences(self.rules, base, self.sheet(entry), own_keys(self.rules))

    def saved_state(self, entry: Entry) -> Data | None:
        """The wear of the character that it is, if this fight gives it another."""
        if not self.is_saved_one(entry):
            return None
        saved = wear(self.rules, msgspec.convert(entry.base, self.rules.sheet))
        return None if saved == wear(self.rules, self.sheet(entry)) else saved

    def add(self, sheet: Sheet, library: str | None = None, base: Sheet | None = None) -> Entry:
        if self._id_is_taken(sheet):
            sheet = replace(sheet, id=None)
        sheet = sheet.without("saved_id") if sheet.saved_id else sheet
        self.entries.append(Entry(secrets.token_hex(4), plain_data(sheet), library, plain_data(base or {})))
        return self.entries[-1]

    def rewrite(self, entry: Entry, sheet: Sheet) -> None:
        if self._id_is_taken(sheet, entry):
            raise Unreadable(Fault(say("files.duplicate_id", id=sheet.id), field="id"))
        entry.sheet = plain_data(sheet)

    def _id_is_taken(self, sheet: Sheet, own: Entry | None = None) -> bool:
        others = (entry.sheet.get("id") for entry in self.entries if entry is not own)
        return sheet.id is not None and fold(sheet.id) in map(fold, filter(None, others))


def prepared_fights(store: Store, campaign: Campaign | None = None) -> list[tuple[Prepared, float]]:
    """Each with the time of its last change, the latest first."""
    found = saved_items(store, "encounter", campaign=campaign.id if campaign else None)
    return [(_prepared(one), one.updated) for one in sorted(found, key=lambda one: -one.updated)]


def _prepared(item: SavedItem) -> Prepared:
    return msgspec.convert({**item.data, "campaign": item.campaign}, Prepared)


def load_prepared(store: Store, id: str) -> Prepared | None:
    """With its characters as the library has them now, even those that are deleted or in another campaign."""
    found = saved_items(store, "encounter", id)
    if not found:
        return None
    prepared = _prepared(found[0])
    library = {one.id: one for one in characters(store, campaign_with(store, prepared.campaign))}
    themselves = {entry.key for entry in prepared.saved_ones().values()}
    for entry in prepared.entries:
        if entry.library and (character := library.get(entry.library) or kept_anywhere(store, entry.library)):
            _follow(entry, character.sheet, prepared.rules, entry.key in themselves)
        else:
            entry.library, entry.base = None, {}
    return prepared


def save_prepared(store: Store, prepared: Prepared) -> str:
    if prepared.size > MAX_FIGHTERS:
        raise Refused(say("common.refusal.too_many_fighters", limit=MAX_FIGHTERS))
    data = plain_data(prepared)
    campaign = data.pop("campaign")
    return save_item(store, "encounter", prepared.system, prepared.title, data, prepared.id, campaign=campaign)


def new_prepared(store: Store, campaign: Campaign, *, one_off: bool = False) -> Prepared:
    """With the campaign's house rules, and nobody yet. One that was opened and left blank is used again."""
    rules = campaign.rules
    blank = (one for one, _ in prepared_fights(store, campaign) if one.is_blank and one.one_off == one_off)
    unused = (one for one in blank if one.gap is None and one.setting == rules.setting(options=one.setting.options))
    prepared = next(unused, None) or Prepared(rules.name, campaign=campaign.id, one_off=one_off)
    return replace(prepared, setting_data={"options": remembered_options(store, campaign)}, entries=[], untouched=False)


def absent(store: Store, prepared: Prepared) -> list[SavedCharacter]:
    """Those of the party who are alive, and not in it."""
    present, campaign = {entry.library for entry in prepared.entries}, campaign_with(store, prepared.campaign)
    return [] if prepared.one_off else [one for one in living_party(store, campaign) if one.id not in present]


def strays(store: Store, prepared: Prepared) -> dict[str, SavedCharacter | None]:
    """By the key of its entry, each saved character that has left the fight's campaign: None if it is deleted."""
    own = set(ids_by_name(store, campaign_with(store, prepared.campaign)).values())
    gone = (entry for entry in prepared.entries if entry.library and entry.library not in own)
    return {entry.key: next(iter(characters(store, id=entry.library)), None) for entry in gone}


def prepared_from(encounter: Encounter, campaign: Campaign | None = None) -> Prepared:
    """A file or an example is a one-off, until the GM says otherwise."""
    play = {key: value for key, value in encounter_data(encounter).items() if key in _PLAY_KEYS}
    prepared = Prepared(encounter.rules.name, title=encounter.title, setting_data=plain_data(encounter.setting))
    for sheet in encounter.fighters:
        prepared.add(sheet)
    prepared.play, prepared.one_off = play, True
    prepared.campaign = campaign.id if campaign else prepared.campaign
    prepared.gap = USUAL_GAP if any("at" in entry.sheet for entry in prepared.entries) else None
    return prepared


def encounter_of(prepared: Prepared, *, linked: bool = False) -> Encounter:
    """In one that is `linked`, fighters say which saved character they are. That means nothing on another machine."""
    if not prepared.entries:
        raise Refused(say("prepare.refusal.nobody"))
    fighters = [{key: value for key, value in entry.sheet.items() if key != "at"} for entry in prepared.entries]
    if prepared.gap is not None:
        for fighter, entry, place in zip(fighters, prepared.entries, _lined_up(prepared), strict=True):
            fighter["at"] = entry.sheet.get("at", place)
    if linked:
        fighters = [
            one | {"saved_id": sheet.saved_id} for one, sheet in zip(fighters, prepared.linked_sheets(), strict=True)
        ]
    head = {"rules": prepared.system, "title": prepared.title}
    return read_encounter({**head, **prepared.setting_data, "fighters": fighters, **prepared.play})


def by_side(prepared: Prepared) -> list[tuple[str | None, list[Entry]]]:
    """The sides in the order that they appear. One who has none is alone, under None."""
    sides: dict[object, list[Entry]] = {}
    for entry in prepared.entries:
        sides.setdefault(entry.sheet.get("side") or (entry.key,), []).append(entry)
    return [(entries[0].sheet.get("side"), entries) for entries in sides.values()]


def likely_side(sheet: Sheet, present: Iterable[Sheet], fallbacks: Sequence[str]) -> str:
    """Where a newcomer would stand: players with the players, the others against them.

    `fallbacks` name the GM's side and the players', for a fight that has none yet.
    """
    placed = [one for one in present if one.side]
    players = [str(one.side) for one in placed if one.player]
    if sheet.side and any(one.side == sheet.side for one in placed):
        return sheet.side
    akin = players if sheet.player else [str(one.side) for one in placed if one.side not in players]
    return next(iter(akin), sheet.side or fallbacks[sheet.player])


def _follow(entry: Entry, now: Sheet, rules: Ruleset, is_itself: bool) -> None:
    """Take the library's present value of each part that was not changed for this fight."""
    sheet, base = (msgspec.convert(data, rules.sheet) for data in (entry.sheet, entry.base))
    if plain_data(base) == plain_data(now):
        return
    kept = {"side", *sheet.keys_of(Placement), *(() if is_itself else sheet.keys_of(CharacterState))}
    keys = set(rules.sheet.__struct_fields__) - kept
    merged = merge(rules, parts_of(base, keys), sheet, now, keys).data
    entry.sheet, entry.base = plain_data(msgspec.convert(merged, rules.sheet)), plain_data(now)


def _lined_up(prepared: Prepared) -> list[list[float]]:
    """A place for each entry: the sides face each other in files, `gap` metres apart."""
    places = {
        entry.key: [file * (prepared.gap or 0), (row - (len(entries) - 1) / 2) * _SHOULDER_TO_SHOULDER]
        for file, (_, entries) in enumerate(by_side(prepared))
        for row, entry in enumerate(entries)
    }
    return [places[entry.key] for entry in prepared.entries]
