"""What the GM keeps between fights: saved characters, prepared encounters and abilities."""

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
Kind = Literal["character", "encounter", "ability"]


class SavedItem(NamedTuple):
    """`data` is a fighter or an ability as a file would give it, or a `Prepared` fight."""

    id: str
    rules: str
    name: str
    data: Data
    updated: float


def saved_items(store: Store, kind: Kind, id: str | None = None) -> list[SavedItem]:
    """All of that kind by name, or the one with that id."""
    query = """SELECT rowid, id, version, rules, name, data, updated, checksum FROM shelf
               WHERE kind = ? AND id = coalesce(?, id)"""
    found = []
    for rowid, key, version, rules, name, data, updated, stored_checksum in store.rows(query, kind, id):
        try:
            if stored_checksum not in (None, checksum(key, version, kind, rules, name, data)):
                raise ValueError("wrong checksum")
            fields = msgspec.json.decode(up_to_date(kind, version, data), type=Data)
            found.append(SavedItem(key, rules, msgspec.convert(name, str), fields, moment(updated)))
        except DAMAGE:
            store.set_aside("shelf", rowid, say(f"storage.lost.{kind}", name=str(name)))
    return sorted(found, key=lambda one: fold(one.name))


def save_item(store: Store, kind: Kind, rules: str, name: str, data: Data, id: str | None = None) -> str:
    """Save it, in place of the one with that id if one is given. Return its id."""
    id = id or secrets.token_hex(6)
    with store.writing() as db:
        values = (id, row_version(), kind, rules, name, msgspec.json.encode(data))
        query = "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        db.execute(query, (*values, time.time(), checksum(*values)))
    return id


def delete_item(store: Store, kind: Kind, id: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM shelf WHERE kind = ? AND id = ?", (kind, id))


def character_named(store: Store, rules: str, name: str) -> Data | None:
    """What `from:` finds in the library."""
    found = (one.data for one in saved_items(store, "character") if (one.rules, fold(one.name)) == (rules, fold(name)))
    return next(found, None)


class StoreLibrary:
    """What a file or a command may name: called, it gives a character."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __call__(self, rules: str, name: str) -> Data | None:
        return character_named(self._store, rules, name)

    def abilities(self, rules: str) -> list[Data]:
        return [one.data for one in saved_items(self._store, "ability") if one.rules == rules]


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
