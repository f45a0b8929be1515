"""A saved character read again from a file: what the file changes, and what stays as the GM has it."""

import dataclasses
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from escarmouche.campaign.overview import last_used, overviews
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import CharacterState, Sheet
from escarmouche.importers.characters import Imported
from escarmouche.importers.old_warnings import Reimport
from escarmouche.library.campaigns import Campaign
from escarmouche.library.characters import (
    SavedCharacter,
    characters,
    ids_by_name,
    numbered,
    save_character,
    wear,
    with_state,
    write_character,
)
from escarmouche.library.differences import Difference, Merge, Place, differences, merge, parts_of
from escarmouche.library.history import history_of, imported_names
from escarmouche.messages import Refused, Unreadable, say
from escarmouche.reader.encounter import plain_data, read_sheet
from escarmouche.storage.store import Store

Answers = Mapping[str, Literal["kept", "file"]]
"""For each clash by its `question`, whose value stands."""


class Update(NamedTuple):
    """`kept` is what the GM has changed or added and the file has not touched, from the file's value to the GM's."""

    character: SavedCharacter
    changes: list[Difference]
    clashes: dict[str, Difference]
    kept: list[Difference]
    gained: list[Any]
    """The entries that come with the changes though no sheet lists them, such as a new rank's technique."""


def recognised(store: Store, campaign: Campaign) -> dict[str, SavedCharacter]:
    """By each folded name that a file may know them under: their own, or that of the file that they came from."""
    saved = {one.id: one for one in characters(store, campaign)}
    earlier = {fold(name): saved[id] for id, name in imported_names(store, campaign).items() if id in saved}
    return earlier | {fold(one.sheet.name): one for one in saved.values()}


def goes_by(store: Store, character: SavedCharacter, name: str) -> bool:
    """Whether that is its own name, or that of the file that it came from."""
    return any(one and fold(one.name) == fold(name) for one in (character.sheet, last_imported(store, character)))


def likeliest_campaign(store: Store, rules: Ruleset, imported: Imported) -> Campaign:
    """For a file that came with no word of where it goes: the one that knows most of its names, or the last used."""
    names = {fold(sheet.name) for own, sheet in imported.entries if own is rules}
    others = [one.campaign for one in overviews(store) if one.campaign.rules is rules]
    return max([last_used(store, rules), *others], key=lambda one: len(names & set(recognised(store, one))))


def only_that_of(character: SavedCharacter, imported: Imported) -> Imported:
    """A file's only sheet is this character's, whatever its name. Among several, it is the one that bears its name."""
    own = [(at, sheet) for at, (rules, sheet) in enumerate(imported.entries) if rules is character.rules]
    named = [(at, sheet) for at, sheet in own if len(own) == 1 or fold(sheet.name) == fold(character.sheet.name)]
    if len(named) != 1:
        raise Unreadable(say("campaign.fault.whose_sheet", name=character.sheet.name, count=len(own)))
    ((at, sheet),) = named
    sheet = replace(sheet, name=character.sheet.name) if at in imported.unnamed else sheet
    return dataclasses.replace(imported, sheets=[sheet], entries=[(character.rules, sheet)], unnamed=set())


def update_by(store: Store, character: SavedCharacter, incoming: Sheet) -> Update:
    rules, own, keys = character.rules, character.sheet, _keys(character)
    data, clashes = _merged(store, character, incoming)
    updated, disputed = msgspec.convert(data, rules.sheet), {one.place for one in clashes}
    kept = [one for one in differences(rules, incoming, updated, keys) if one.place not in disputed]
    granted = rules.forms.sheet.granted
    gained = [entry for entry in granted(updated) if entry not in granted(own)]
    return Update(
        character, differences(rules, own, updated, keys), {question(one): one for one in clashes}, kept, gained
    )


def reimport(store: Store, character: SavedCharacter, incoming: Sheet) -> Reimport | None:
    """What tells a file's old warnings from its new ones, if the character came from a file."""
    if (earlier := last_imported(store, character)) is None:
        return None
    # As it would be saved, where the GM says who is a player.
    incoming = msgspec.convert(plain_data(replace(incoming, player=earlier.player)), character.rules.sheet)
    return Reimport(earlier, incoming, character.sheet)


def question(clash: Difference) -> str:
    """It names the values too, so that an answer is never taken for a clash that the GM did not see."""
    return "q" + hashlib.sha256(msgspec.json.encode(clash)).hexdigest()[:12]


def apply_update(store: Store, character: SavedCharacter, incoming: Sheet, answers: Answers) -> Sheet:
    clashes = _merged(store, character, incoming).clashes
    if any(question(one) not in answers for one in clashes):
        raise Refused(say("campaign.refusal.unanswered", name=character.sheet.name))
    taken = [one.place for one in clashes if answers[question(one)] == "file"]
    return _save(
        store, character, read_sheet(character.rules, _merged(store, character, incoming, taken).data), incoming
    )


def start_afresh(store: Store, character: SavedCharacter, incoming: Sheet) -> Sheet:
    """The file's sheet whole, in the state that the character is in."""
    return _save(store, character, with_state(incoming, wear(character.rules, character.sheet)), incoming)


def add_imported(store: Store, arrivals: Iterable[tuple[Campaign, Sheet]]) -> list[SavedCharacter]:
    """All or none. One whose name is taken gets a number. Names are read once, however many arrive."""
    saved: list[SavedCharacter] = []
    taken: dict[str, dict[str, str]] = {}
    numbers: dict[tuple[str, str], Iterator[int]] = {}
    with store.writing():
        for campaign, sheet in arrivals:
            names = taken[campaign.id] = taken.get(campaign.id) or ids_by_name(store, campaign)
            following = numbers.setdefault((campaign.id, fold(sheet.name)), count(2))
            named = replace(sheet, name=numbered(sheet.name, names, following))
            names[fold(named.name)] = write_character(store, campaign, named, None, sheet)
            saved.append(SavedCharacter(names[fold(named.name)], campaign, named))
    return saved


def last_imported(store: Store, character: SavedCharacter) -> Sheet | None:
    data = history_of(store, character.id).imported
    return None if data is None else msgspec.convert(data, character.rules.sheet)


def _keys(character: SavedCharacter) -> set[str]:
    sheet = character.rules.sheet
    return set(sheet.__struct_fields__) - {"player", "saved_id", *sheet.keys_of(CharacterState)}


def _merged(store: Store, character: SavedCharacter, incoming: Sheet, taken: Iterable[Place] = ()) -> Merge:
    keys = _keys(character)
    if earlier := last_imported(store, character):
        base = parts_of(earlier, keys)
    else:  # With no earlier file, whatever this one does not speak of may be the GM's.
        spoken = parts_of(incoming, keys)
        base = {place: value for place, value in parts_of(character.sheet, keys).items() if place in spoken}
    return merge(character.rules, base, character.sheet, incoming, keys, set(taken))


def _save(store: Store, character: SavedCharacter, sheet: Sheet, incoming: Sheet) -> Sheet:
    save_character(store, character.campaign, sheet, character.id, imported=incoming)
    return sheet
