"""A fight's rows. Loading reads a state and undo moves a pointer: neither runs any rule."""

import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import msgspec

from escarmouche.engine.codec import encode_fight
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import Refused, StorageError, say
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import DAMAGE, checksum, moment, row_version, up_to_date
from escarmouche.storage.records import Opening, Record, TableState
from escarmouche.storage.repair import repaired
from escarmouche.storage.store import Store
from escarmouche.storage.stored_fight import StoredFight, StoredHead, decode_record, decode_state, digest_of


class Listing(NamedTuple):
    """One with no `campaign` is a one-off."""

    id: str
    rules: str
    title: str
    source: str
    round: int
    over: bool
    archived: bool
    updated: float
    campaign: str | None
    started: float
    settled: bool
    """Whether the GM has said what it leaves on its characters."""


class Head(NamedTuple):
    """`position` is the number of entries in force; those past it have been undone. Any change raises `revision`."""

    rules: str
    title: str
    opening: Opening
    table_state: TableState
    position: int
    revision: int
    archived: bool


class UnknownFight(Refused):
    def __init__(self) -> None:
        super().__init__(say("table.refusal.unknown_fight"))


def list_fights(store: Store) -> list[Listing]:
    """The latest played comes first. One whose rules are past telling is left out."""
    known = ", ".join("?" * len(RULESETS))
    for (fight_id,) in store.rows(f"SELECT id FROM fights WHERE rules NOT IN ({known})", *RULESETS):
        with suppress(StorageError, UnknownFight):
            Journal(store, fight_id).head()
    return listings(store, f"rules IN ({known}) ORDER BY updated DESC", *RULESETS)


def listings(store: Store, where: str, *values: object) -> list[Listing]:
    rows = store.rows(
        f"""SELECT CAST(id AS TEXT), rules, CAST(title AS TEXT), source, CAST(round AS INTEGER), over, archived,
            updated, CAST(campaign AS TEXT), started, settled FROM fights WHERE {where}""",
        *values,
    )
    return [
        Listing._make((*head, moment(updated), campaign, moment(started), bool(settled)))
        for *head, updated, campaign, started, settled in rows
    ]


def source_name(path: str) -> str:
    """As a listing has it. A file's name may hold bytes that are no text."""
    return path.encode(errors="backslashreplace").decode()


def delete_fight(store: Store, fight_id: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM fights WHERE id = ?", (fight_id,))


class Journal:
    """A fight that is damaged, or of an earlier format, is written again as it is opened: see repair.py."""

    def __init__(self, store: Store, fight_id: str | None = None) -> None:
        self.store = store
        self.id = fight_id or secrets.token_hex(6)

    def create(self, db: sqlite3.Connection, rules: str, title: str, source: str, opening: Opening) -> None:
        db.execute(
            "INSERT INTO fights VALUES (?, ?, ?, ?, ?, '', '{}', 0, 0, 0, 0, 0, ?, NULL, NULL, NULL, NULL, ?, 0)",
            (self.id, row_version(), rules, title, source_name(source), time.time(), time.time()),
        )
        self._write_opening(db, rules, opening)

    def head(self) -> Head:
        with self.store.reading():
            stored = self._stored()
        if not stored.is_intact():
            self._repair()
            with self.store.reading():
                stored = self._stored()
        return _head_of(stored.head)

    def revision(self) -> int:
        rows = self.store.rows("SELECT CAST(revision AS INTEGER) FROM fights WHERE id = ?", self.id)
        if not rows:
            raise UnknownFight
        return int(rows[0][0])

    def records(self) -> list[Record]:
        rows = self.store.rows("SELECT version, record FROM entries WHERE fight = ? ORDER BY number", self.id)
        with self._repairing_damage():
            return [decode_record(version, blob) for version, blob in rows]

    def state(self, rules: Ruleset, number: int) -> Fight[Any]:
        """The fight after its `number`th entry, counted from 1."""
        with self._repairing_damage():
            ((version, blob),) = self.store.rows(
                "SELECT version, state FROM entries WHERE fight = ? AND number = ?", self.id, number
            )
            return decode_state(rules, version, blob, self._sheet)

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
        desk = msgspec.json.encode(head.table_state)
        changed = db.execute(
            """UPDATE fights SET title = ?, desk = ?, desk_checksum = ?, position = ?, position_checksum = ?,
               revision = ?, round = ?, over = ?, archived = ?, updated = ?
               WHERE id = ? AND CAST(revision AS INTEGER) = ?""",
            (
                *(head.title, desk, checksum(desk), head.position, checksum(head.position), head.revision),
                *(state.round, state.over, head.archived, time.time(), self.id, head.revision - 1),
            ),
        )
        if not changed.rowcount:
            raise Refused(say("table.refusal.changed_elsewhere"))
        if receipt:
            db.execute("INSERT INTO receipts VALUES (?, ?)", (self.id, receipt))

    def _sheet(self, digest: str) -> bytes:
        query = "SELECT version, sheet FROM sheets WHERE fight = ? AND digest = ?"
        ((version, sheet),) = self.store.rows(query, self.id, digest)
        if digest_of(sheet) != digest:
            raise ValueError("wrong digest")
        return up_to_date("sheet", version, sheet)

    def _write_opening(self, db: sqlite3.Connection, rules: str, opening: Opening) -> None:
        version, encoded = row_version(), msgspec.json.encode(opening)
        db.execute(
            "UPDATE fights SET version = ?, rules = ?, opening = ?, opening_checksum = ? WHERE id = ?",
            (version, rules, encoded, checksum(version, rules, encoded), self.id),
        )

    def _stored(self) -> StoredFight:
        rows = self.store.rows
        heads = rows(
            """SELECT version, rules, CAST(title AS TEXT), opening, desk, position, CAST(revision AS INTEGER), archived,
               opening_checksum, desk_checksum, position_checksum FROM fights WHERE id = ?""",
            self.id,
        )
        if not heads:
            raise UnknownFight
        return StoredFight(
            StoredHead(*heads[0]),
            rows("SELECT number, version, record, state FROM entries WHERE fight = ? ORDER BY number", self.id),
            rows("SELECT digest, version, sheet FROM sheets WHERE fight = ?", self.id),
        )

    @contextmanager
    def _repairing_damage(self) -> Iterator[None]:
        """For damage that comes to light while the fight is open. Its session finds a new revision, and reloads."""
        try:
            yield
        except DAMAGE as error:
            if self._repair():
                raise StorageError(say("storage.just_mended")) from error
            raise Refused(say("table.refusal.changed_elsewhere")) from error

    def _repair(self) -> bool:
        """Whether anything was damaged. Either way the whole fight is then in today's format, with its checksums."""
        with self.store.writing() as db:
            stored = self._stored()
            sound, row = repaired(stored), stored.head
            copy = self.store.keep_damaged_copy() if sound.damaged else ""
            db.execute("DELETE FROM sheets WHERE fight = ?", (self.id,))
            db.execute("DELETE FROM entries WHERE fight = ?", (self.id,))
            for number, (record, state) in enumerate(sound.entries, start=1):
                self.append(db, number, record, state)
            if sound.damaged:
                head = Head(sound.rules, row.title, sound.opening, sound.desk, sound.position, row.revision + 1, False)
                self.move_on(db, head._replace(archived=bool(row.archived)), sound.entries[-1][1], None)
                self.store.tell(say("storage.fight_mended", title=row.title or say("common.untitled"), copy=copy))
            else:
                desk = msgspec.json.encode(sound.desk)
                db.execute(
                    "UPDATE fights SET desk = ?, desk_checksum = ?, position_checksum = ? WHERE id = ?",
                    (desk, checksum(desk), checksum(sound.position), self.id),
                )
            self._write_opening(db, sound.rules, sound.opening)
        return sound.damaged


def _head_of(row: StoredHead) -> Head:
    opening = msgspec.json.decode(row.opening, type=Opening)
    desk = msgspec.json.decode(up_to_date("desk", row.version, row.desk), type=TableState)
    return Head(row.rules, row.title, opening, desk, row.position, row.revision, bool(row.archived))
