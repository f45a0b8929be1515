"""A database file that SQLite cannot trust: one cut short or damaged, or beside a write-ahead log that is not its own.

Whatever is tried is tried on copies.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from escarmouche.storage import formats

_JOURNAL_MODE, _PAGE_COUNT, _VERSION = slice(18, 20), slice(28, 32), slice(60, 64)
"""Where the file's header has them."""
_WAL_MODE = b"\2\2"
_ROWS_SOUGHT = 50_000
"""How far past the rows already read others are looked for, one by one, beyond a damaged page."""
_DAMAGE_CODES = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
"""SQLite's message may quote damaged text, and a damaged length may ask for gigabytes."""


def connect(path: Path | str, timeout: float = 5, *, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False, uri=uri)
    db.text_factory = lambda stored: stored.decode(errors="replace")
    return db


def connect_existing(path: Path, parameter: str, timeout: float = 5) -> sqlite3.Connection:
    """With one of SQLite's URI parameters. `Path.as_uri` would make a host of a Windows share, which SQLite refuses."""
    return connect(f"file:{quote(os.fsencode(path), safe='')}?{parameter}", timeout, uri=True)


def copy_into(db: sqlite3.Connection, draft: Path) -> None:
    """Writers wait meanwhile, so it does not wait for the disk."""
    with closing(connect(draft)) as copy:
        copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        db.backup(copy)


def is_damage(error: BaseException) -> bool:
    """Rather than a lock, a full disk or the like."""
    return not isinstance(error, OSError) and getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(
        _DAMAGE_CODES
    )


def first_tables() -> set[str]:
    with closing(_blank(":memory:", 1)) as model:
        return set(tables_of(model))


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_sound(db: sqlite3.Connection) -> bool:
    """Its pages, its indexes and its columns. Any other failure, such as a lock, is raised."""
    try:
        if version_of(db) > len(formats.SCHEMA_STEPS):  # A newer release's file is not ours to judge.
            return True
        with closing(_blank(":memory:", version_of(db))) as model:
            same_columns = all(_columns(db, table) == _columns(model, table) for table in tables_of(model))
        return same_columns and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except FAILURES as error:
        if not is_damage(error):
            raise
        return False


def log_is_stale(path: Path, log: Path) -> bool:
    """Whether the log belongs to another copy of the file. Nothing in either says so, and SQLite would apply it."""
    with path.open("rb") as file:
        if file.read(100)[_JOURNAL_MODE] != _WAL_MODE:  # This file keeps no such log.
            return True
    with TemporaryDirectory() as folder:
        alone, together = (shutil.copyfile(path, Path(folder, name)) for name in ("alone", "together"))
        shutil.copyfile(log, f"{together}-wal")
        before, after = _progress(alone), _progress(together)
    if before is None:
        return False
    # A file's own log leaves it sound, and takes nothing back in time.
    return after is None or any(after.get(key, value) < value for key, value in before.items())


def _progress(path: Path) -> dict[str, float] | None:
    """How far each fight and each saved item has got. None if the database is not sound."""
    with closing(connect(path)) as db, suppress(*FAILURES, TypeError, ValueError):
        db.execute("PRAGMA journal_mode = DELETE")  # It merges the log, and fails if the sizes cannot agree.
        if not is_sound(db):
            return None
        if not version_of(db):
            return {}
        gaps = """SELECT 1 FROM fights LEFT JOIN entries ON fight = id GROUP BY id
                  HAVING count(number) < max(position, coalesce(max(number), 0))"""
        if not db.execute(gaps).fetchall() and not db.execute("PRAGMA foreign_key_check").fetchall():
            rows = db.execute("SELECT id, revision FROM fights UNION ALL SELECT id, updated FROM shelf")
            return {key: float(value) for key, value in rows}
    return None


def rebuild(damaged: Path, target: Path) -> bool:
    """Write a new database with every row that can still be read. False if there is none."""
    with damaged.open("rb") as file:
        version = int.from_bytes(file.read(100)[_VERSION])
    if not 0 < version <= len(formats.SCHEMA_STEPS):
        version = len(formats.SCHEMA_STEPS)
    target.unlink(missing_ok=True)
    target.touch(mode=0o600)
    with TemporaryDirectory() as folder, closing(_blank(target, version)) as new:
        copy = shutil.copyfile(damaged, Path(folder, "copy"))
        _restore_first_page(copy, new)
        with closing(_leniently(copy)) as old:
            new.execute("BEGIN")
            for table in tables_of(new):
                blanks = ", ".join("?" * len(_columns(new, table)))
                rows = (row for row in _readable_rows(old, table) if len(row) == blanks.count("?"))
                new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({blanks})", rows)
            _adopt_orphans(new)
            new.execute("COMMIT")
            return any(new.execute(f"SELECT 1 FROM {table}").fetchone() for table in ("entries", "shelf"))


def _blank(path: Path | str, version: int) -> sqlite3.Connection:
    db = connect(path)
    db.execute("BEGIN")
    for step in formats.SCHEMA_STEPS[: max(version, 0)]:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {version}")
    db.execute("COMMIT")
    return db


def tables_of(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]


def _columns(db: sqlite3.Connection, table: str) -> list[Any]:
    return db.execute(f"PRAGMA table_info({table})").fetchall()


def _leniently(path: Path) -> sqlite3.Connection:
    db = connect(path)
    db.execute("PRAGMA writable_schema = ON")  # With it, SQLite reads a file that is shorter than its header says.
    return db


def _restore_first_page(path: Path, blank: sqlite3.Connection) -> None:
    """It says where the tables start. If it is damaged, that of a blank database says the same."""
    query = "SELECT name, rootpage FROM sqlite_master ORDER BY name"
    with suppress(*FAILURES), closing(_leniently(path)) as db:
        roots = {root for _, root in db.execute(query)} == {root for _, root in blank.execute(query)}
        if roots and all(_columns(db, table) == _columns(blank, table) for table in tables_of(blank)):
            return
    (size,) = blank.execute("PRAGMA page_size").fetchone()
    page = bytearray(blank.serialize()[:size])
    page[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the size of the file.
    with path.open("r+b") as file:
        file.write(page)


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[Any]:
    count = 0
    try:
        for row in db.execute(f"SELECT * FROM {table} NOT INDEXED"):
            count += 1
            yield row
    except FAILURES:
        rowid, last = 0, count + _ROWS_SOUGHT
        while (rowid := rowid + 1) <= last:
            with suppress(*FAILURES):
                for row in db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)).fetchall():
                    last = max(last, rowid + _ROWS_SOUGHT)
                    yield row


def _adopt_orphans(db: sqlite3.Connection) -> None:
    """Entries whose fight has lost its own row get an empty one, which the journal then mends."""
    db.execute(
        """INSERT INTO fights (id, version, rules, title, source, opening, desk, position, revision, round, over,
                               archived, updated)
           SELECT fight, max(version), '', '', '', '', '', 0, 0, 0, 0, 0, 0 FROM entries
           WHERE fight NOT IN (SELECT id FROM fights) AND fight IN (SELECT fight FROM sheets) GROUP BY fight"""
    )
    for table in ("entries", "sheets", "receipts", "seats"):
        db.execute(f"DELETE FROM {table} WHERE fight NOT IN (SELECT id FROM fights)")
