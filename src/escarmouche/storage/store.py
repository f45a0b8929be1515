"""The SQLite database that the terminal and the web table share."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from escarmouche.messages import Message, StorageError, say
from escarmouche.storage import formats, salvage, seal

DATABASE_NAME = "escarmouche.sqlite3"
BACKUPS_FOLDER = "backups"
LOCK_PATIENCE = 2
"""Seconds. Every table of a server waits meanwhile."""
_CAUSES = {
    "FULL": "table.storage.full",
    "NOTADB": "table.storage.damaged",
    "CORRUPT": "storage.damaged_in_use",
    "BUSY": "storage.locked",
    "LOCKED": "storage.locked",
}
# A rollback journal, unlike a write-ahead log, leaves the file complete by itself after each command.
# EXTRA also flushes the journal's deletion, which is the commit. macOS needs fullfsync to flush the disk's own cache.
_DURABILITY = "PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE"


def data_folder() -> Path:
    if chosen := os.environ.get("ESCARMOUCHE_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("escarmouche", appauthor=False)


class TooDamaged(StorageError):
    """Nothing in the file can be read. It has been left as it is."""


class Store:
    """With no folder, it lives in memory. Use it from one thread at a time.

    `notices` say what was found damaged since it was opened, and what was done about it. Each also goes to `on_notice`.
    """

    def __init__(self, folder: Path | None = None, on_notice: Callable[[Message], None] | None = None) -> None:
        self.path = folder / DATABASE_NAME if folder else None
        self.notices: list[Message] = []
        self._on_notice = on_notice
        self._damaged_copy: Path | None = None
        with self._errors_explained():
            if self.path:
                self._make_ready(self.path)
            self._file = self.path.stat() if self.path else None
            self._db = salvage.connect(self.path or ":memory:", LOCK_PATIENCE)
            try:
                self._bring_up_to_date()
            except BaseException:
                self._db.close()
                raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._errors_explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Several reads that no other program's write comes between. Write nothing within it."""
        self.rows("SAVEPOINT reading")
        try:
            yield
        finally:
            if self._db.in_transaction:
                self.rows("RELEASE reading")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk once the block has ended. A block within another is part of it."""
        if self._db.in_transaction:
            yield self._db
            return
        with self._errors_explained():
            self._must_be_in_place()
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
                self._must_be_in_place()
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def setting(self, key: str) -> str | None:
        for rowid, value, checksum in self.rows("SELECT rowid, value, checksum FROM settings WHERE key = ?", key):
            if isinstance(value, str) and checksum in (None, formats.checksum(value)):
                return value
            self.set_aside("settings", rowid, say("storage.lost.setting", name=key))
        return None

    def remember(self, key: str, value: str) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", (key, value, formats.checksum(value)))

    def tell(self, notice: Message) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            if self._on_notice:
                self._on_notice(notice)

    def take_back(self, key: str) -> None:
        """The notices with that key are no longer true."""
        for notice in [one for one in self.notices if one.key == key]:
            self.notices.remove(notice)

    def copy_into(self, draft: Path) -> None:
        """As it stands between two commands, even if its file has been deleted."""
        with self.reading():
            self.rows("PRAGMA user_version")  # `backup` would wait for a lock for ever.
            salvage.copy_into(self._db, draft)

    def set_aside(self, table: str, rowid: int, what: Message) -> None:
        """Take out a row that cannot be read."""
        with self.writing() as db:
            copy = self.keep_damaged_copy()
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
        self.tell(say("storage.set_aside", what=what, copy=copy))

    def keep_damaged_copy(self) -> str:
        """Call it before any repair. It returns where the file is kept as it was before the first."""
        if self.path and not self._damaged_copy:
            self._copy_to(copy := _unused_name(self.path, "damaged"))
            self._damaged_copy = copy
        return str(self._damaged_copy or "")

    def close(self) -> None:
        self._db.close()

    def _make_ready(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds the tokens.
        self._settle_log(path)
        with closing(salvage.connect(path, LOCK_PATIENCE)) as db:
            if salvage.is_sound(db):
                return
        draft = path.with_suffix(".rebuilt")
        try:
            if not salvage.rebuild(path, draft):
                raise TooDamaged(_too_damaged(path))
            self._damaged_copy = shutil.copyfile(path, _unused_name(path, "damaged"))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        self.tell(say("storage.rebuilt", path=str(path), copy=str(self._damaged_copy)))

    def _settle_log(self, path: Path) -> None:
        """Release 1.0 kept a write-ahead log. One left beside the file is merged as it opens, unless it is stale."""
        log = Path(f"{path}-wal")
        if not log.exists() or not log.stat().st_size:
            return
        if salvage.log_is_stale(path, log):
            kept = log.replace(_unused_name(path, "stale-wal"))
            Path(f"{path}-shm").unlink(missing_ok=True)
            self.tell(say("storage.stale_log", log=str(log), copy=str(kept)))
        else:  # A stale log that passes for the file's own must not cost the copy that was put back.
            kept = shutil.copyfile(path, _unused_name(path, "before-wal"))
            self.tell(say("storage.merged_log", log=str(log), path=str(path), copy=str(kept)))

    def _bring_up_to_date(self) -> None:
        version = salvage.version_of(self._db)
        if version > len(formats.SCHEMA_STEPS):
            raise StorageError(say("table.storage.newer", path=str(self.path)))
        self._db.executescript(f"{_DURABILITY}; PRAGMA foreign_keys = ON")
        if self.path and 0 < version < len(formats.SCHEMA_STEPS):
            self._copy_to(self.path.with_suffix(f".v{version}.backup"))
        if version < len(formats.SCHEMA_STEPS):
            with self.writing() as db:
                for step in formats.SCHEMA_STEPS[salvage.version_of(db) :]:  # Another process may have got here first.
                    for statement in step:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(formats.SCHEMA_STEPS)}")
        if self.rows("SELECT 1 FROM settings WHERE key = ?", seal.KEY):  # A backup, which is about to change.
            self.rows("DELETE FROM settings WHERE key = ?", seal.KEY)

    def _copy_to(self, target: Path) -> None:
        """Through SQLite: closing any other handle on the file would drop this process's locks on it."""
        assert self.path
        target.touch(mode=0o600)
        with closing(salvage.connect(self.path, LOCK_PATIENCE)) as source, closing(salvage.connect(target)) as copy:
            source.executescript("BEGIN; PRAGMA user_version")  # `backup` would wait for a lock for ever.
            source.backup(copy)

    def _must_be_in_place(self) -> None:
        """A file that was deleted or replaced can still be written through its handle, and nobody would find it."""
        if self.path and self._file and not (self.path.exists() and os.path.samestat(self.path.stat(), self._file)):
            raise StorageError(say("storage.gone", path=str(self.path)))

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
            key = _CAUSES.get(code, "table.storage.failed")
            raise StorageError(say(key, path=str(self.path), cause=str(error))) from error


def put_aside(path: Path) -> Path:
    """Make way for a new database. It returns where this one now is."""
    kept = _unused_name(path, "damaged")
    try:
        path.replace(kept)
    except OSError:
        kept.unlink()
        raise
    for ending in ("-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").replace(f"{kept}{ending}")
    return kept


def _too_damaged(path: Path) -> Message:
    if any((path.parent / BACKUPS_FOLDER).glob("*.sqlite3")):
        return say("storage.too_damaged", path=str(path))
    return say("table.storage.damaged", path=str(path), cause=say("storage.nothing_readable"))


def _unused_name(path: Path, kind: str) -> Path:
    """A new empty file beside the database, as private as it is."""
    names = (path.with_suffix(f".{kind}-{time.strftime('%Y-%m-%d')}-{number}.backup") for number in count(1))
    name = next(name for name in names if not name.exists())
    name.touch(mode=0o600)
    return name
