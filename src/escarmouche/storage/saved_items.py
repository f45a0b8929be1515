"""What the GM keeps between fights: campaigns, and their characters, prepared encounters and abilities."""

import secrets
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import msgspec

from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.storage.formats import DAMAGE, checksum, moment, row_version, up_to_date
from escarmouche.storage.records import Data
from escarmouche.storage.store import DATABASE_NAME, Store

T = TypeVar("T")
Kind = Literal["campaign", "character", "encounter", "ability", "deleted", "history", "change", "proposal"]


class SavedItem(NamedTuple):
    """`data` is a fighter or an ability as a file would give it, or the struct that its kind's module declares."""

    id: str
    rules: str
    name: str
    data: Data
    updated: float
    campaign: str


def saved_items(store: Store, kind: Kind, id: str | None = None, *, campaign: str | None = None) -> list[SavedItem]:
    """All of that kind by name, or those of one campaign, or the one with that id."""
    query = f"""SELECT rowid, id, version, rules, name, data, updated, checksum, CAST(campaign AS TEXT) FROM shelf
                WHERE kind = ?1 AND {"?2 IS NULL" if id is None else "id = ?2"} AND (?3 IS NULL OR campaign = ?3)"""
    found = []
    for rowid, key, version, rules, name, data, updated, stored_checksum, own in store.rows(query, kind, id, campaign):
        try:
            if stored_checksum not in (None, checksum(key, version, kind, rules, name, data)):
                raise ValueError("wrong checksum")
            fields = msgspec.json.decode(up_to_date(kind, version, data), type=Data)
            found.append(SavedItem(key, rules, msgspec.convert(name, str), fields, moment(updated), own or rules))
        except DAMAGE:
            store.set_aside("shelf", rowid, lost(kind, str(name)))
    return sorted(found, key=lambda one: fold(one.name))


def lost(kind: str, name: str) -> Message:
    return say(f"{'storage' if kind in ('character', 'encounter', 'ability') else 'campaign'}.lost.{kind}", name=name)


def save_item(
    store: Store, kind: Kind, rules: str, name: str, data: Data, id: str | None = None, *, campaign: str | None = None
) -> str:
    """Save it, in place of the one with that id if one is given, and by default in the game's first campaign."""
    id = id or secrets.token_hex(6)
    with store.writing() as db:
        values = (id, row_version(), kind, rules, name, msgspec.json.encode(data))
        query = "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        db.execute(query, (*values, time.time(), checksum(*values), campaign or rules))
    return id


def delete_item(store: Store, kind: Kind, id: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM shelf WHERE kind = ? AND id = ?", (kind, id))


class StoreLibrary:
    """What a file or a command may name: called, it gives a character.

    With no `campaign`, a name is sought in all of them: the game's first, then the one where it last changed.
    """

    def __init__(self, store: Store, campaign: str | None = None) -> None:
        self._store, self._campaign = store, campaign

    def __call__(self, rules: str, name: str) -> Data | None:
        found = self._by_name("character", rules).get(fold(name))
        return {**found.data, "saved_id": found.id} if found else None

    def abilities(self, rules: str) -> list[Data]:
        return [one.data for one in self._by_name("ability", rules).values()]

    def _by_name(self, kind: Kind, rules: str) -> dict[str, SavedItem]:
        own = (one for one in saved_items(self._store, kind, campaign=self._campaign) if one.rules == rules)
        return {fold(one.name): one for one in sorted(own, key=lambda one: (one.campaign == rules, one.updated))}


class FolderLibrary:
    """The same from a data folder, which is left alone if it holds no database."""

    def __init__(self, folder: Path, tell: Callable[[Message], None] | None = None) -> None:
        self._folder, self._tell = folder, tell

    def __call__(self, rules: str, name: str) -> Data | None:
        return self._read(lambda library: library(rules, name))

    def abilities(self, rules: str) -> list[Data]:
        return self._read(lambda library: library.abilities(rules)) or []

    def _read(self, read: Callable[[StoreLibrary], T]) -> T | None:
        if not (self._folder / DATABASE_NAME).exists():
            return None
        with closing(Store(self._folder, self._tell)) as store:
            return read(StoreLibrary(store))
