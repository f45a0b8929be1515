"""The GM's saved characters. Each has an id for good, and within a campaign no two have the same name."""

import time
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.engine.sheets import Character, CharacterState, Placement, Sheet
from escarmouche.library.campaigns import Campaign, campaigns
from escarmouche.library.history import History, Version, history_of, keep_history
from escarmouche.library.house_rules import usual_setting
from escarmouche.messages import Fault, Refused, Unreadable, say
from escarmouche.reader.encounter import plain_data, read_sheet
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import save_item, saved_items
from escarmouche.storage.store import Store


class SavedCharacter(NamedTuple):
    id: str
    campaign: Campaign
    sheet: Sheet

    @property
    def rules(self) -> Ruleset:
        return self.campaign.rules


def characters(
    store: Store,
    campaign: Campaign | None = None,
    id: str | None = None,
    kind: Literal["character", "deleted"] = "character",
) -> list[SavedCharacter]:
    known = {campaign.id: campaign} if campaign else campaigns(store)
    items = saved_items(store, kind, id, campaign=campaign.id if campaign else None)
    saved = [(one, known.get(one.campaign) or known[one.rules]) for one in items]
    return [SavedCharacter(one.id, own, msgspec.convert(one.data, own.rules.sheet)) for one, own in saved]


def character_with(store: Store, id: str, campaign: Campaign | None = None) -> SavedCharacter:
    for found in characters(store, campaign, id):
        return found
    raise Refused(say("prepare.refusal.fighter_gone"))


def kept_anywhere(store: Store, id: str) -> SavedCharacter | None:
    """In whatever campaign, and even if it is deleted."""
    return next(iter(characters(store, id=id) or characters(store, id=id, kind="deleted")), None)


def party(store: Store, campaign: Campaign) -> list[SavedCharacter]:
    """The players' characters, the dead included."""
    return [one for one in characters(store, campaign) if one.sheet.player and (one.sheet.count or 1) == 1]


def living_party(store: Store, campaign: Campaign) -> list[SavedCharacter]:
    setting = usual_setting(store, campaign)
    return [one for one in party(store, campaign) if not campaign.rules.resting.is_dead(setting, one.sheet)]


def ids_by_name(store: Store, campaign: Campaign) -> dict[str, str]:
    """The names are folded."""
    rows = store.rows("SELECT name, id FROM shelf WHERE kind = 'character' AND campaign = ?", campaign.id)
    return {fold(name): id for name, id in rows}


def free_name(store: Store, campaign: Campaign, name: str) -> str:
    """That name, numbered if it is taken."""
    return numbered(name, ids_by_name(store, campaign), count(2))


def numbered(name: str, taken: Mapping[str, str], numbers: Iterator[int]) -> str:
    others = (f"{name[: MAX_NAME_LENGTH - 10].strip()} {number}" for number in numbers)
    return name if fold(name) not in taken else next(other for other in others if fold(other) not in taken)


def save_character(
    store: Store, campaign: Campaign, sheet: Sheet, id: str | None = None, *, imported: Sheet | None = None
) -> str:
    """In place of the one with that id, if one is given, and never of another. `imported` is what a file said."""
    with store.writing():
        if ids_by_name(store, campaign).get(fold(sheet.name), id) != id:
            raise Unreadable(Fault(say("prepare.fault.name_taken", name=sheet.name), field="name"))
        return write_character(store, campaign, sheet, id, imported)


def write_character(store: Store, campaign: Campaign, sheet: Sheet, id: str | None, imported: Sheet | None) -> str:
    """For a name that is known to be free. The version that it replaces is kept."""
    rules, sheet, now = campaign.rules, sheet.without("saved_id"), time.time()
    history = history_of(store, id) if id else History(state_at=0)
    for item in saved_items(store, "character", id) if id else ():
        before = msgspec.convert(item.data, rules.sheet)
        if (lasting := plain_data(before.without(CharacterState))) != plain_data(sheet.without(CharacterState)):
            history.versions.append(Version(now, lasting, history.imported))
        if wear(rules, before) != wear(rules, sheet):
            history.state_at = now
        elif history.state_at is None:
            history.state_at = item.updated
    if imported:
        history.imported = plain_data(imported)
    data = {"rules": rules.name, **plain_data(sheet)}
    id = save_item(store, "character", rules.name, sheet.name, data, id, campaign=campaign.id)
    keep_history(store, campaign, id, sheet.name, history)
    return id


def join_party(
    store: Store, campaign: Campaign, sheet: Sheet, present: Collection[str | None]
) -> tuple[Sheet, SavedCharacter | None]:
    """A sheet that was typed into a fight, and the character that it is. `present` are the ids of those in the fight.

    A player's is saved. If one of the party has its name and could still join, it is that one, with that one's wounds.
    """
    if not sheet.player or (sheet.count or 1) > 1:
        return sheet, None
    if (id := ids_by_name(store, campaign).get(fold(sheet.name))) is None:
        own = sheet.without(Placement)
        return sheet, SavedCharacter(save_character(store, campaign, own), campaign, own)
    for one in living_party(store, campaign):
        if one.id == id and id not in present:
            return with_state(sheet, wear(one.rules, one.sheet) | wear(one.rules, sheet)), one
    return sheet, None


def state_changed_at(store: Store, id: str) -> float:
    """One that an earlier release saved has no history, and may have been hurt when it was last saved."""
    known = history_of(store, id).state_at
    return saved_items(store, "character", id)[0].updated if known is None else known


def bring_back_version(store: Store, character: SavedCharacter, until: str) -> None:
    """It keeps its present state, and the version that it leaves can be brought back in turn."""
    id, campaign, now = character
    with store.writing():
        version = next((one for one in history_of(store, id).versions if str(one.until) == until), None)
        if version is None:
            raise Refused(say("campaign.refusal.version_gone"))
        earlier = msgspec.convert(version.sheet, campaign.rules.sheet)
        save_character(store, campaign, with_state(earlier, wear(campaign.rules, now)), id)
        keep_history(store, campaign, id, earlier.name, replace(history_of(store, id), imported=version.imported))


def delete_character(store: Store, id: str) -> None:
    """It can be brought back."""
    for _, campaign, sheet in characters(store, id=id):
        save_item(store, "deleted", campaign.rules.name, sheet.name, plain_data(sheet), id, campaign=campaign.id)


def settle_in(store: Store, character: SavedCharacter, campaign: Campaign) -> str:
    """Bring back a deleted one, or move one from another campaign. Gives its name, numbered if another has it."""
    if campaign.rules is not character.rules:
        raise Refused(say("campaign.refusal.other_game"))
    with store.writing():
        taken = {name: id for name, id in ids_by_name(store, campaign).items() if id != character.id}
        name = numbered(character.sheet.name, taken, count(2))
        write_character(store, campaign, replace(character.sheet, name=name), character.id, None)
    return name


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


def wear(rules: Ruleset, sheet: Sheet) -> Data:
    """What a rest would restore: the lasting keys that differ from a fresh fighter's."""
    given = {key: value for key, value in plain_data(sheet).items() if key in rules.sheet.keys_of(CharacterState)}
    if not given:
        return {}
    fight = rules.open(rules.setting(), [sheet.without(CharacterState, Placement)])
    fresh = rules.current_sheet(fight, next(iter(fight.fighters.values())))
    return {key: value for key, value in given.items() if value != getattr(fresh, key)}


def is_out(rules: Ruleset, setting: Any, sheet: Sheet) -> bool:
    """Whether it would start a fight knocked out."""
    fight = rules.open(setting, [sheet.without(Placement)])
    rules.settle(fight)
    return any(one.status == "out" for one in fight.fighters.values())


def with_state(sheet: Sheet, state: Data) -> Sheet:
    """With this wear in place of its own."""
    return msgspec.convert(plain_data(sheet.without(CharacterState)) | state, type(sheet))
