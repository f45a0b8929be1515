"""The SQLite database that the terminal and the web table share."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from escarmouche.messages import StorageError, say
from escarmouche.table import formats

DATABASE_NAME = "escarmouche.sqlite3"
_CAUSES = {"SQLITE_FULL": "full", "SQLITE_NOTADB": "damaged", "SQLITE_CORRUPT": "damaged"}


def data_folder() -> Path:
    if chosen := os.environ.get("ESCARMOUCHE_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("escarmouche", appauthor=False)


class Store:
    """With no folder, it lives in memory. Use it from one thread at a time."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = folder / DATABASE_NAME if folder else None
        with self._errors_explained():
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not self.path.exists():
                    self.path.touch(mode=0o600)  # It holds the tokens.
            self._db = sqlite3.connect(self.path or ":memory:", isolation_level=None, check_same_thread=False)
            try:
                self._bring_up_to_date()
            except BaseException:
                self._db.close()
                raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._errors_explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk once the block has ended. A block within another is part of it."""
        if self._db.in_transaction:
            yield self._db
            return
        with self._errors_explained():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def setting(self, key: str) -> str | None:
        found = self.rows("SELECT value FROM settings WHERE key = ?", key)
        return found[0][0] if found else None

    def remember(self, key: str, value: str) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))

    def close(self) -> None:
        self._db.close()

    def _bring_up_to_date(self) -> None:
        version = self._version()
        if version > len(formats.SCHEMA_STEPS):
            raise StorageError(say("table.storage.newer", path=str(self.path)))
        if self.path and 0 < version < len(formats.SCHEMA_STEPS):
            with closing(sqlite3.connect(self.path.with_suffix(f".v{version}.backup"))) as backup:
                self._db.backup(backup)
        # FULL: with WAL, anything less can lose the last commands to a power cut.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        if version < len(formats.SCHEMA_STEPS):
            with self.writing() as db:
                for step in formats.SCHEMA_STEPS[self._version() :]:  # Another process may have got here first.
                    for statement in step:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(formats.SCHEMA_STEPS)}")

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorname", ""), "failed")
            raise StorageError(say(f"table.storage.{cause}", path=str(self.path), cause=str(error))) from error
