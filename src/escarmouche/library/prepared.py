"""A fight being prepared. Unlike an encounter it may have nobody yet, and it follows the library."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS
from escarmouche.engine.sheets import Character, CharacterState, Placement, Sheet
from escarmouche.library.characters import characters
from escarmouche.library.house_rules import remembered_options
from escarmouche.messages import Fault, Refused, Unreadable, say
from escarmouche.reader.encounter import Encounter, encounter_data, plain_data, read_encounter
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import delete_item, save_item, saved_items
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
    """These fields are stored. With a `gap`, the fight is on a map. `play` is a file's script and dice."""

    system: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    title: str = ""
    setting_data: Data = {}
    gap: float | None = None
    entries: list[Entry] = []
    play: Data = {}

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

    def own_changes(self, entry: Entry) -> dict[str, Any]:
        """What this fight alone has of a saved character. One who was renamed is somebody else, and has none."""
        if not entry.library:
            return {}
        sheet, base = self.sheet(entry), msgspec.convert(entry.base, self.rules.sheet)
        keys = sheet.keys_of(Character) if sheet.name == base.name else ()
        return {key: getattr(sheet, key) for key in keys if getattr(sheet, key) != getattr(base, key)}

    def add(self, sheet: Sheet, library: str | None = None, base: Sheet | None = None) -> Entry:
        if self._id_is_taken(sheet):
            sheet = replace(sheet, id=None)
        self.entries.append(Entry(secrets.token_hex(4), plain_data(sheet), library, plain_data(base or {})))
        return self.entries[-1]

    def rewrite(self, entry: Entry, sheet: Sheet) -> None:
        if self._id_is_taken(sheet, entry):
            raise Unreadable(Fault(say("files.duplicate_id", id=sheet.id), field="id"))
        entry.sheet = plain_data(sheet)

    def _id_is_taken(self, sheet: Sheet, own: Entry | None = None) -> bool:
        others = (entry.sheet.get("id") for entry in self.entries if entry is not own)
        return sheet.id is not None and fold(sheet.id) in map(fold, filter(None, others))


def prepared_fights(store: Store) -> list[tuple[Prepared, float]]:
    """Each with the time of its last change, the latest first."""
    found = sorted(saved_items(store, "encounter"), key=lambda one: -one.updated)
    return [(msgspec.convert(one.data, Prepared), one.updated) for one in found]


def load_prepared(store: Store, id: str) -> Prepared | None:
    """With its characters as the library has them now."""
    found = saved_items(store, "encounter", id)
    if not found:
        return None
    prepared = msgspec.convert(found[0].data, Prepared)
    library = {one.id: one.sheet for one in characters(store, prepared.rules)}
    for entry in prepared.entries:
        if entry.library in library:
            _follow(entry, library[entry.library], prepared.rules)
        else:
            entry.library, entry.base = None, {}
    return prepared


def save_prepared(store: Store, prepared: Prepared) -> str:
    if prepared.size > MAX_FIGHTERS:
        raise Refused(say("common.refusal.too_many_fighters", limit=MAX_FIGHTERS))
    return save_item(store, "encounter", prepared.system, prepared.title, plain_data(prepared), prepared.id)


def delete_character(store: Store, id: str) -> None:
    """The prepared fights that followed it keep it as it last was."""
    with store.writing():
        for stored, _ in prepared_fights(store):
            if any(entry.library == id for entry in stored.entries) and (now := load_prepared(store, stored.id)):
                save_prepared(store, now)
        delete_item(store, "character", id)


def new_prepared(store: Store, rules: Ruleset) -> Prepared:
    """With the house rules of last time. One that was opened and left blank is used again."""
    blank = (one for one, _ in prepared_fights(store) if one.rules is rules and not one.title and not one.entries)
    untouched = (one for one in blank if one.gap is None and one.setting == rules.setting(options=one.setting.options))
    prepared = next(untouched, None) or Prepared(rules.name)
    prepared.setting_data = {"options": remembered_options(store, rules)}
    return prepared


def prepared_from(encounter: Encounter) -> Prepared:
    play = {key: value for key, value in encounter_data(encounter).items() if key in _PLAY_KEYS}
    prepared = Prepared(encounter.rules.name, title=encounter.title, setting_data=plain_data(encounter.setting))
    for sheet in encounter.fighters:
        prepared.add(sheet)
    prepared.play = play
    prepared.gap = USUAL_GAP if any("at" in entry.sheet for entry in prepared.entries) else None
    return prepared


def encounter_of(prepared: Prepared) -> Encounter:
    if not prepared.entries:
        raise Refused(say("prepare.refusal.nobody"))
    fighters = [{key: value for key, value in entry.sheet.items() if key != "at"} for entry in prepared.entries]
    if prepared.gap is not None:
        for fighter, entry, place in zip(fighters, prepared.entries, _lined_up(prepared), strict=True):
            fighter["at"] = entry.sheet.get("at", place)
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


def _follow(entry: Entry, now: Sheet, rules: Ruleset) -> None:
    """Take the library's present value of each key that was not changed for this fight."""
    sheet, base = (msgspec.convert(data, rules.sheet) for data in (entry.sheet, entry.base))
    is_itself = (sheet.count or 1) == 1 and sheet.name == base.name
    own_keys = {"side", *sheet.keys_of(Placement), *(() if is_itself else sheet.keys_of(CharacterState))}
    untouched = (key for key, value in asdict(sheet).items() if key not in own_keys and value == getattr(base, key))
    entry.sheet = plain_data(replace(sheet, **{key: getattr(now, key) for key in untouched}))
    entry.base = plain_data(now)


def _lined_up(prepared: Prepared) -> list[list[float]]:
    """A place for each entry: the sides face each other in files, `gap` metres apart."""
    places = {
        entry.key: [file * (prepared.gap or 0), (row - (len(entries) - 1) / 2) * _SHOULDER_TO_SHOULDER]
        for file, (_, entries) in enumerate(by_side(prepared))
        for row, entry in enumerate(entries)
    }
    return [places[entry.key] for entry in prepared.entries]
