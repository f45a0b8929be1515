"""Whether a file can be restored. All is tried on a copy."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from escarmouche.library.audit import set_aside_unreadable
from escarmouche.messages import Refused, StorageError, Unreadable, say
from escarmouche.storage import formats, salvage, seal
from escarmouche.storage.backup_files import failures_told, scratch_folder
from escarmouche.storage.journal import Journal
from escarmouche.storage.saved_items import saved_items
from escarmouche.storage.store import DATABASE_NAME, Store

_SQLITE_MARK = b"SQLite format 3\0"
_SMALLEST_PAGE = 512


def is_database(content: bytes) -> bool:
    """As a backup is, sound or not."""
    return content.startswith(_SQLITE_MARK)


@contextmanager
def checked(file: Path, name: str) -> Iterator[sqlite3.Connection]:
    """What the file holds, in today's format. Errors call it `name`.

    A backup is judged by its digest. Rows that were already damaged when it was taken do not forbid it, since it may
    be all that is left: the table mends them as it would have. A bare database has no digest, and every row is read.
    """
    with _copied(file, name) as copy:
        with failures_told("backups.error.cannot_check", name=name):
            digest = seal.seal_of(copy)
            fault = _fault_of(copy, digest)
        if fault:
            raise Unreadable(say(f"backups.refused.{fault}", name=name))
        with closing(Store(copy.parent)) as store:
            if digest is None and _has_damaged_rows(store):
                raise Unreadable(say("backups.refused.damaged", name=name))
        with closing(salvage.connect(copy)) as db:
            yield db


def has_damaged_rows(database: Path) -> bool:
    with _copied(database, database.name) as copy, closing(Store(copy.parent)) as store:
        return _has_damaged_rows(store)


@contextmanager
def _copied(file: Path, name: str) -> Iterator[Path]:
    with scratch_folder() as folder:
        copy = Path(folder, DATABASE_NAME)
        with failures_told("backups.error.cannot_check", name=name):
            with file.open("rb") as source, copy.open("wb") as target:
                if source.read(len(_SQLITE_MARK)) != _SQLITE_MARK:
                    raise Unreadable(say("backups.refused.foreign", name=name))
                target.write(_SQLITE_MARK)
                shutil.copyfileobj(source, target)
            # A database that was left in mid-play is whole only with what lies beside it.
            log, journal = Path(f"{file}-wal"), Path(f"{file}-journal")
            if log.exists() and not salvage.log_is_stale(copy, log):
                shutil.copyfile(log, f"{copy}-wal")
            if journal.exists() and seal.seal_of(copy) is None:
                shutil.copyfile(journal, f"{copy}-journal")
        yield copy


def _fault_of(copy: Path, digest: str | None) -> str | None:
    """The end of a key under `backups.refused`."""
    try:
        with closing(salvage.connect(copy)) as db:
            version = salvage.version_of(db)
            if copy.stat().st_size < _SMALLEST_PAGE:
                return "damaged"
            if version < 1 or not salvage.first_tables() & set(salvage.tables_of(db)):
                return "damaged" if digest else "foreign"
            if version > len(formats.SCHEMA_STEPS):
                return "newer"
            if digest is not None and not seal.is_unbroken(copy, digest):
                return "damaged"
            db.execute("PRAGMA journal_mode = DELETE")  # It merges a log.
            (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
            if size > copy.stat().st_size or not salvage.is_sound(db):
                return "damaged"
            return "newer" if _has_newer_rows(db) else None
    except salvage.FAILURES as error:
        if not salvage.is_damage(error):
            raise
        return "damaged"


def _has_newer_rows(db: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM pragma_table_info(?) WHERE name = 'version'"
    versioned = [table for table in salvage.tables_of(db) if db.execute(query, (table,)).fetchall()]
    newer = "SELECT 1 FROM \"{}\" WHERE typeof(version) = 'integer' AND version > ?"
    return any(db.execute(newer.format(table), (formats.row_version(),)).fetchall() for table in versioned)


def _has_damaged_rows(store: Store) -> bool:
    """Read everything as the table would, which gives a notice for whatever it has to mend or take out."""
    if store.rows("PRAGMA foreign_key_check"):
        return True
    try:
        set_aside_unreadable(store)
        for (key,) in store.rows("SELECT key FROM settings"):
            store.setting(key)
        for (kind,) in store.rows("SELECT DISTINCT kind FROM shelf"):
            saved_items(store, kind)
        for (fight_id,) in store.rows("SELECT id FROM fights"):
            Journal(store, fight_id).head()
    except StorageError as error:
        if error.__cause__ and not salvage.is_damage(error.__cause__):  # A full disk says nothing of the file.
            raise
        return True
    except (Refused, *formats.DAMAGE):
        return True
    return bool(store.notices)
