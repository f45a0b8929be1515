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
from escarmouche.engine.sheets import Character, CharacterState, Placement, Sheet
from escarmouche.library.campaigns import Campaign, campaign_with
from escarmouche.library.characters import SavedCharacter, characters, party, put_away, save_character, settle_in
from escarmouche.library.differences import Difference, differences, merge, parts_of
from escarmouche.library.house_rules import remember_options, remembered_options, usual_setting
from escarmouche.messages import Fault, Refused, Unreadable, say
from escarmouche.reader.encounter import Encounter, encounter_data, plain_data, read_encounter, read_sheet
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


def own_keys(rules: Ruleset) -> tuple[str, ...]:
    """What makes a character itself, in whatever fight and state."""
    return ("name", *rules.sheet.keys_of(Character))


def with_own(rules: Ruleset, sheet: Sheet, other: Sheet) -> Sheet:
    """With the name and the powers of the other."""
    return read_sheet(rules, plain_data(replace(sheet, **{key: getattr(other, key) for key in own_keys(rules)})))


def keep_own(store: Store, character: SavedCharacter, sheet: Sheet) -> Sheet:
    """Save the character as this sheet of a fight has it."""
    kept = with_own(character.rules, character.sheet, sheet)
    save_character(store, character.campaign, kept, character.id)
    return kept


def prepared_fights(store: Store, campaign: Campaign | None = None) -> list[tuple[Prepared, float]]:
    """Each with the time of its last change, the latest first."""
    found = saved_items(store, "encounter", campaign=campaign.id if campaign else None)
    return [(_prepared(one), one.updated) for one in sorted(found, key=lambda one: -one.updated)]


def _prepared(item: SavedItem) -> Prepared:
    return msgspec.convert({**item.data, "campaign": item.campaign}, Prepared)


def load_prepared(store: Store, id: str) -> Prepared | None:
    """With its characters as the library has them now."""
    found = saved_items(store, "encounter", id)
    if not found:
        return None
    prepared = _prepared(found[0])
    library = {one.id: one.sheet for one in characters(store, campaign_with(store, prepared.campaign))}
    themselves = {entry.key for entry in prepared.saved_ones().values()}
    for entry in prepared.entries:
        if entry.library in library:
            _follow(entry, library[entry.library], prepared.rules, entry.key in themselves)
        else:
            entry.library, entry.base = None, {}
    return prepared


def save_prepared(store: Store, prepared: Prepared) -> str:
    if prepared.size > MAX_FIGHTERS:
        raise Refused(say("common.refusal.too_many_fighters", limit=MAX_FIGHTERS))
    data = plain_data(prepared)
    campaign = data.pop("campaign")
    return save_item(store, "encounter", prepared.system, prepared.title, data, prepared.id, campaign=campaign)


def delete_character(store: Store, id: str) -> None:
    """It can be brought back. Meanwhile the prepared fights that followed it keep it as it last was."""
    with store.writing():
        for character in characters(store, id=id):
            _bring_followers_up_to_date(store, character)
            put_away(store, character)


def move_character(store: Store, character: SavedCharacter, campaign: Campaign) -> str:
    """Gives its name there."""
    if campaign.rules is not character.rules:
        raise Refused(say("campaign.refusal.other_game"))
    with store.writing():
        _bring_followers_up_to_date(store, character)
        return settle_in(store, character, campaign)


def _bring_followers_up_to_date(store: Store, character: SavedCharacter) -> None:
    for stored, _ in prepared_fights(store, character.campaign):
        if any(entry.library == character.id for entry in stored.entries) and (now := load_prepared(store, stored.id)):
            save_prepared(store, now)


def new_prepared(store: Store, campaign: Campaign, *, one_off: bool = False) -> Prepared:
    """With the campaign's house rules, and nobody yet. One that was opened and left blank is used again."""
    rules = campaign.rules
    blank = (one for one, _ in prepared_fights(store, campaign) if one.is_blank and one.one_off == one_off)
    unused = (one for one in blank if one.gap is None and one.setting == rules.setting(options=one.setting.options))
    prepared = next(unused, None) or Prepared(rules.name, campaign=campaign.id, one_off=one_off)
    return replace(prepared, setting_data={"options": remembered_options(store, campaign)}, entries=[], untouched=False)


def absent(store: Store, prepared: Prepared) -> list[SavedCharacter]:
    """Those of the party who are alive, and not in it."""
    present, setting = {entry.library for entry in prepared.entries}, prepared.setting
    others = (one for one in party(store, campaign_with(store, prepared.campaign)) if one.id not in present)
    return [] if prepared.one_off else [one for one in others if not one.rules.resting.is_dead(setting, one.sheet)]


def change_house_rules(store: Store, campaign: Campaign, options: Struct) -> None:
    """The prepared fights follow, but for a rule that they had set otherwise."""
    old, new = plain_data(usual_setting(store, campaign).options), plain_data(options)
    changed = [name for name in new if new[name] != old[name]]
    with store.writing():
        remember_options(store, campaign, options, changed)
        for prepared, _ in prepared_fights(store, campaign):
            own = plain_data(prepared.setting.options)
            if not prepared.one_off and (following := {name: new[name] for name in changed if own[name] == old[name]}):
                save_prepared(
                    store, replace(prepared, setting_data=prepared.setting_data | {"options": own | following})
                )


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
