"""A change to the state of several characters at once, after a fight or a rest. It is kept, to be taken back."""

import secrets
import time
from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from escarmouche.library.campaigns import Campaign
from escarmouche.library.characters import (
    SavedCharacter,
    characters,
    delete_character,
    save_character,
    state_changed_at,
    wear,
    with_state,
)
from escarmouche.library.history import history_of, keep_history
from escarmouche.messages import Refused, say
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import delete_item, save_item, saved_items
from escarmouche.storage.store import Store


class Changed(Struct, omit_defaults=True):
    """One character's state. `before` is None for one that the change added to the campaign."""

    character: str
    name: str
    before: Data | None
    after: Data
    before_at: float = 0
    fighter: str | None = None


class Change(Struct, omit_defaults=True):
    """These fields are stored. It is that of a `fight`, or else a rest of these `amounts`."""

    id: str = field(default_factory=lambda: secrets.token_hex(6))
    at: float = field(default_factory=time.time)
    rows: list[Changed] = []
    fight: str | None = None
    amounts: Data = {}


def changes_of(store: Store, campaign: Campaign | None = None, id: str | None = None) -> list[Change]:
    """The earliest first."""
    items = saved_items(store, "change", id, campaign=campaign.id if campaign else None)
    return sorted((msgspec.convert(item.data, Change) for item in items), key=lambda one: one.at)


def set_state(store: Store, character: SavedCharacter, state: Data) -> Changed:
    """`state` is its whole wear, and any other key that changes with it."""
    id, campaign, sheet = character
    row = Changed(id, sheet.name, _state_like(character, state), state, state_changed_at(store, id))
    save_character(store, campaign, with_state(sheet, state), id)
    return row


def keep_change(store: Store, campaign: Campaign, change: Change) -> None:
    names = ", ".join(row.name for row in change.rows[:4])
    save_item(store, "change", campaign.rules.name, names, plain_data(change), change.id, campaign=campaign.id)


def take_back(store: Store, change: Change) -> list[str]:
    """Gives the names of those that are left alone, since the GM has set their state by hand meanwhile."""
    with store.writing():
        _, left = _redo(store, change, {})
        delete_item(store, "change", change.id)
    return left


def amend(store: Store, campaign: Campaign, change: Change, states: Mapping[str, Data]) -> Change:
    """The same change, with these states by character. One that has none is put back, and one set by hand is left."""
    with store.writing():
        rows, _ = _redo(store, change, states)
        keep_change(store, campaign, amended := replace(change, rows=rows))
    return amended


def _redo(store: Store, change: Change, states: Mapping[str, Data]) -> tuple[list[Changed], list[str]]:
    """Gives the rows that remain, and the names of those who are left alone."""
    _must_be_last(change, changes_of(store))
    rows, left = [], []
    for row in change.rows:
        for character in characters(store, id=row.character):
            if _state_like(character, row.after) != row.after:
                left.append(character.sheet.name)
            elif row.character in states:
                rows.append(replace(row, after=set_state(store, character, states[row.character]).after))
            else:
                _put_back(store, character, row)
    return rows, left


def _must_be_last(change: Change, others: Iterable[Change]) -> None:
    own = {row.character for row in change.rows}
    later = sorted((one for one in others if one.at > change.at), key=lambda one: one.at)
    if names := {row.character: row.name for one in later for row in one.rows if row.character in own}:
        raise Refused(say("campaign.refusal.changed_since", names=list(names.values())))


def _put_back(store: Store, character: SavedCharacter, row: Changed) -> None:
    id, campaign, sheet = character
    if row.before is None and not history_of(store, id).versions:
        delete_character(store, id)
    else:
        save_character(store, campaign, with_state(sheet, row.before or {}), id)
        keep_history(store, campaign, id, sheet.name, replace(history_of(store, id), state_at=row.before_at))


def _state_like(character: SavedCharacter, state: Data) -> Data:
    others = (key for key in character.rules.resting.also_restores if key in state)
    return wear(character.rules, character.sheet) | {key: plain_data(getattr(character.sheet, key)) for key in others}
