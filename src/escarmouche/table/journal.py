"""A fight's rows. Loading reads a state and undo moves a pointer: neither runs any rule."""

import secrets
import sqlite3
import time
import zlib
from typing import Any, NamedTuple

import msgspec

from escarmouche.engine.codec import decode_fight, encode_fight
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import Refused, say
from escarmouche.table.formats import row_version, up_to_date
from escarmouche.table.records import Desk, Opening, Record
from escarmouche.table.store import Store


class Listing(NamedTuple):
    id: str
    rules: str
    title: str
    source: str
    round: int
    over: bool
    archived: bool
    updated: float


class Head(NamedTuple):
    """`position` is the number of entries in force; those past it have been undone. Any change raises `revision`."""

    rules: str
    title: str
    opening: Opening
    desk: Desk
    position: int
    revision: int
    archived: bool


class UnknownFight(Refused):
    def __init__(self) -> None:
        super().__init__(say("table.refusal.unknown_fight"))


def list_fights(store: Store) -> list[Listing]:
    """The latest played comes first."""
    rows = store.rows(
        "SELECT id, rules, title, source, round, over, archived, updated FROM fights ORDER BY updated DESC"
    )
    return [Listing(*row) for row in rows]


def delete_fight(store: Store, fight_id: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM fights WHERE id = ?", (fight_id,))


class Journal:
    def __init__(self, store: Store, fight_id: str | None = None) -> None:
        self.store = store
        self.id = fight_id or secrets.token_hex(6)

    def create(self, db: sqlite3.Connection, rules: str, title: str, source: str, opening: Opening) -> None:
        db.execute(
            "INSERT INTO fights VALUES (?, ?, ?, ?, ?, ?, '{}', 0, 0, 0, 0, 0, ?)",
            (self.id, row_version(), rules, title, source, msgspec.json.encode(opening), time.time()),
        )

    def head(self) -> Head:
        columns = "version, rules, title, opening, desk, position, revision, archived"
        rows = self.store.rows(f"SELECT {columns} FROM fights WHERE id = ?", self.id)
        if not rows:
            raise UnknownFight
        version, rules, title, opening, desk, position, revision, archived = rows[0]
        opening = msgspec.json.decode(up_to_date("opening", version, opening), type=Opening)
        desk = msgspec.json.decode(up_to_date("desk", version, desk), type=Desk)
        if version != row_version():  # The desk is about to be written in today's format, and they share a version.
            with self.store.writing() as db:
                values = (row_version(), msgspec.json.encode(opening), msgspec.json.encode(desk), self.id)
                db.execute("UPDATE fights SET version = ?, opening = ?, desk = ? WHERE id = ?", values)
        return Head(rules, title, opening, desk, position, revision, bool(archived))

    def revision(self) -> int:
        rows = self.store.rows("SELECT revision FROM fights WHERE id = ?", self.id)
        if not rows:
            raise UnknownFight
        return int(rows[0][0])

    def records(self) -> list[Record]:
        rows = self.store.rows("SELECT version, record FROM entries WHERE fight = ? ORDER BY number", self.id)
        return [msgspec.json.decode(up_to_date("record", v, zlib.decompress(blob)), type=Record) for v, blob in rows]

    def state(self, rules: Ruleset, number: int) -> Fight[Any]:
        """The fight after its `number`th entry, counted from 1."""
        ((version, blob),) = self.store.rows(
            "SELECT version, state FROM entries WHERE fight = ? AND number = ?", self.id, number
        )
        return decode_fight(rules, up_to_date("state", version, zlib.decompress(blob)), self._sheet)

    def has_receipt(self, receipt: str) -> bool:
        return bool(self.store.rows("SELECT 1 FROM receipts WHERE fight = ? AND id = ?", self.id, receipt))

    def append(self, db: sqlite3.Connection, number: int, record: Record, state: Fight[Any]) -> None:
        """Write entry `number`, in place of any that were undone."""
        encoded, sheets = encode_fight(state)
        version = row_version()
        db.execute("DELETE FROM entries WHERE fight = ? AND number >= ?", (self.id, number))
        blobs = (zlib.compress(msgspec.json.encode(record), 3), zlib.compress(encoded, 3))
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (self.id, number, version, *blobs))
        rows = [(self.id, digest, version, sheet) for digest, sheet in sheets.items()]
        db.executemany("INSERT OR IGNORE INTO sheets VALUES (?, ?, ?, ?)", rows)

    def move_on(self, db: sqlite3.Connection, head: Head, state: Fight[Any], receipt: str | None) -> None:
        """Write the new head, unless another process has changed the fight since the last one was read."""
        changed = db.execute(
            """UPDATE fights SET title = ?, desk = ?, position = ?, revision = ?, round = ?, over = ?, archived = ?,
               updated = ? WHERE id = ? AND revision = ?""",
            (
                *(head.title, msgspec.json.encode(head.desk), head.position, head.revision, state.round, state.over),
                *(head.archived, time.time(), self.id, head.revision - 1),
            ),
        )
        if not changed.rowcount:
            raise Refused(say("table.refusal.changed_elsewhere"))
        if receipt:
            db.execute("INSERT INTO receipts VALUES (?, ?)", (self.id, receipt))

    def _sheet(self, digest: str) -> bytes:
        query = "SELECT version, sheet FROM sheets WHERE fight = ? AND digest = ?"
        ((version, sheet),) = self.store.rows(query, self.id, digest)
        return up_to_date("sheet", version, sheet)
