"""Saving everything to a file, and putting it back. Both are safe while fights are being played."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from escarmouche.library.audit import set_aside_unreadable
from escarmouche.messages import Message, StorageError, Unreadable, say
from escarmouche.service.backup_checks import checked
from escarmouche.service.tables import Tables
from escarmouche.storage import backup_files as files
from escarmouche.storage import seal
from escarmouche.storage.backup_files import Contents, KeptBackup
from escarmouche.storage.backup_files import failures_told as failures_told
from escarmouche.storage.backup_files import scratch_folder as scratch_folder
from escarmouche.storage.replacing import replace_rows
from escarmouche.storage.store import BACKUPS_FOLDER, DATABASE_NAME, Store, TooDamaged, put_aside


class Restored(NamedTuple):
    """`replaced` is the backup of what was there before, if anything was."""

    contents: Contents
    replaced: Path | None


def kept(store: Store) -> list[tuple[KeptBackup, Contents | None]]:
    """Those in its data folder, the latest first, each with what it holds if it can be read."""
    found = files.kept_backups(store.path.parent) if store.path else []
    return [(one, files.contents_of_backup(one.path)) for one in found]


def folder_of(store: Store) -> str:
    return str(store.path.absolute().with_name(BACKUPS_FOLDER)) if store.path else ""


def usual_name() -> str:
    return f"escarmouche-{files.today()}{files.SUFFIX}"


def back_up(store: Store, file: Path) -> None:
    """It takes the place of an earlier backup, and of no other file."""
    with failures_told("backups.error.cannot_write", path=str(file)):
        target = Path(os.path.realpath(file))
        if store.path and _is_part_of(store.path, target):
            raise Unreadable(say("backups.error.is_database", path=str(file)))
        if target.exists() and not (target.is_file() and (not target.stat().st_size or seal.seal_of(target))):
            raise Unreadable(
                say("backups.error.is_folder" if target.is_dir() else "backups.error.taken", path=str(file))
            )
        with files.drafting(target.parent) as draft:
            store.copy_into(draft)
            files.finish(draft, target)


def restore(tables: Tables, file: Path, name: str) -> Restored:
    """At a running table, whose pages follow at once. Errors call the file `name`."""
    with checked(file, name) as source, tables.replacing_data():
        return _put_in(tables.store, source, keep_copy=True)


def restore_folder(folder: Path, file: Path, tell: Callable[[Message], None]) -> Restored:
    """Whatever the folder holds: a database, one too damaged to open, or none. A table may be running from it."""
    database = folder / DATABASE_NAME
    if _is_part_of(database, Path(os.path.realpath(file))):
        raise Unreadable(say("backups.error.is_database", path=str(file)))
    with checked(file, str(file)) as source:
        existed = database.exists()
        try:
            store = Store(folder, tell)
        except TooDamaged:
            with failures_told("backups.error.cannot_restore"):
                tell(say("backups.put_aside", copy=str(put_aside(database))))
            store, existed = Store(folder, tell), False
        with closing(store):
            return _put_in(store, source, keep_copy=existed)


def _put_in(store: Store, source: sqlite3.Connection, *, keep_copy: bool) -> Restored:
    """In one transaction, so that no command falls between the copy that is kept and the change."""
    if store.path is None:
        raise StorageError(say("backups.error.in_memory"))
    replaced = None
    with failures_told("backups.error.cannot_restore"), store.writing() as db:
        if keep_copy:
            with failures_told("backups.error.cannot_keep"):
                replaced = files.unused_place_for(store.path.parent, "before-restore", files.today())
                with files.drafting(replaced.parent) as draft:
                    files.copy_database(store.path, draft)
                    files.finish(draft, replaced)
        # The link that the GM came in by goes on working. A new data folder has none, and takes the backup's.
        token = store.setting("gm_token")
        with failures_told("backups.error.cannot_restore"):
            replace_rows(db, source)
        if token:
            store.remember("gm_token", token)
    set_aside_unreadable(store)
    return Restored(files.contents_of(source), replaced)


def _is_part_of(database: Path, file: Path) -> bool:
    """The database under any name, or a file that SQLite keeps beside it."""
    beside = str(file).lower().startswith(f"{os.path.realpath(database)}-".lower())
    return beside or (os.path.exists(file) and os.path.exists(database) and file.samefile(database))  # noqa: PTH110 (it never raises)
