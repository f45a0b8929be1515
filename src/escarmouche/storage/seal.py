"""The digest that a backup carries of its own bytes, so that a change to any one of them shows.

It is a row of `settings`, which leaves the backup an ordinary database. `Store` takes the row out as it opens one.
"""

import hashlib
import mmap
import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from escarmouche.storage import formats, salvage

KEY = "backup_digest"


def seal(path: Path) -> None:
    """The file is on disk once this returns."""
    placeholder = secrets.token_hex(32)
    with closing(salvage.connect(path)) as db:
        db.execute("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)", (KEY, placeholder))
    place, digest = _digest_around(path, placeholder)
    with path.open("r+b") as file:
        file.seek(place)
        file.write(digest.encode())
        file.flush()
        os.fsync(file.fileno())


def seal_of(path: Path) -> str | None:
    """None for any file but a backup. It changes nothing, in the file or beside it."""
    with suppress(sqlite3.Error, *formats.DAMAGE), closing(salvage.connect_existing(path, "immutable=1")) as db:
        return str(db.execute("SELECT value FROM settings WHERE key = ?", (KEY,)).fetchall()[0][0])
    return None


def is_unbroken(path: Path, digest: str) -> bool:
    return _digest_around(path, digest)[1] == digest


def _digest_around(path: Path, text: str) -> tuple[int, str]:
    """Where the text is in the file, and the digest of all the rest."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        place = content.find(text.encode())
        with memoryview(content) as view:
            digest = hashlib.sha256(view[:place])
            digest.update(view[place + len(text) :])
    return place, digest.hexdigest()
