"""Writing a backup, and naming those that the data folder keeps."""

import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from escarmouche.failures import cause_of
from escarmouche.messages import Message, StorageError, say
from escarmouche.storage import salvage, seal
from escarmouche.storage.store import BACKUPS_FOLDER, LOCK_PATIENCE

SUFFIX = ".sqlite3"
DRAFT_PREFIX = ".escarmouche-draft-"
Kind = Literal["daily", "damaged", "before-loss", "before-restore"]
"""`damaged` is the daily one of a database with damaged rows. `before-loss` is the last before most of it went."""
_NAME = re.compile(rf"({'|'.join(get_args(Kind))})-(\d{{4}}-\d\d-\d\d)(-\d+)?{re.escape(SUFFIX)}")


class KeptBackup(NamedTuple):
    path: Path
    kind: Kind
    day: str
    taken: float


class Contents(NamedTuple):
    fights: int
    characters: int
    other_items: int

    def in_words(self) -> Message:
        return say("backups.contents", fights=self.fights, characters=self.characters)


def kept_backups(folder: Path) -> list[KeptBackup]:
    """Those of this data folder, the latest first."""
    found = []
    for path in (folder / BACKUPS_FOLDER).glob(f"*{SUFFIX}"):
        if name := _NAME.fullmatch(path.name):
            with suppress(OSError):  # Another program may just have taken it out.
                found.append(KeptBackup(path, cast(Kind, name[1]), name[2], path.stat().st_mtime))
    return sorted(found, key=lambda one: (one.day, one.taken), reverse=True)


def place_for(folder: Path, kind: Kind, day: str) -> Path:
    (folder / BACKUPS_FOLDER).mkdir(mode=0o700, exist_ok=True)
    return folder / BACKUPS_FOLDER / f"{kind}-{day}{SUFFIX}"


def unused_place_for(folder: Path, kind: Kind, day: str) -> Path:
    places = (place_for(folder, kind, f"{day}-{number}") for number in count(1))
    return next(place for place in places if not place.exists())


def today() -> str:
    return datetime.now().date().isoformat()


def contents_of(db: sqlite3.Connection) -> Contents:
    counted = ("fights", "shelf WHERE kind = 'character'", "shelf WHERE kind != 'character'")
    return Contents(*(db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for rows in counted))


def contents_of_backup(path: Path) -> Contents | None:
    """None if it cannot be read."""
    with suppress(*salvage.FAILURES), closing(salvage.connect_existing(path, "immutable=1")) as db:
        return contents_of(db)
    return None


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """A restore that is done must not be told as failed because an antivirus still has the copy open."""
    return tempfile.TemporaryDirectory(prefix="escarmouche-", ignore_cleanup_errors=True)


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is gone after the block, unless it was renamed."""
    handle, name = tempfile.mkstemp(prefix=DRAFT_PREFIX, dir=folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def copy_database(database: Path, draft: Path) -> None:
    """Through a connection of its own, so from any thread, and from within a transaction that has yet to write."""
    with closing(salvage.connect_existing(database, "mode=rw", LOCK_PATIENCE)) as db:
        db.executescript("BEGIN; PRAGMA user_version")  # `backup` would wait for a lock for ever.
        salvage.copy_into(db, draft)


def finish(draft: Path, target: Path) -> None:
    """Make a backup of a copy of the database. Until it is whole, an earlier file of that name stays."""
    with closing(salvage.connect(draft)) as db:
        if not salvage.is_sound(db):
            raise StorageError(say("backups.error.database_damaged"))
    seal.seal(draft)
    draft.replace(target)


@contextmanager
def failures_told(key: str, **args: str) -> Iterator[None]:
    """As that message, whose `cause` is filled in."""
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        raise StorageError(say(key, cause=cause_of(error), **args)) from error
