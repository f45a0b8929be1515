"""The table that is already running on a data folder.

A table holds a lock on a file there, which the system frees however it ends, and leaves its address beside it.
An address is believed only while that lock is held, so no other program's port is ever called.
"""

import http.client
import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from escarmouche.messages import StorageError, Unreadable, say

LOCK_NAME, ADDRESS_NAME = "running.lock", "running.json"
_PATIENCE = 30
"""Seconds, for a table that is still starting or already stopping."""
_LOCK_PATIENCE = 0.2
"""Seconds. A table that has just taken the lock has by then removed the address that a crash left."""


class Address(NamedTuple):
    port: int
    token: str


class Running(NamedTuple):
    """A table that has answered. `origins` are where players reach it."""

    address: Address
    origins: list[str]


Publish = Callable[[Address], None]


@contextmanager
def claim(folder: Path, port: int | None, flags: dict[str, Any]) -> Iterator[Running | Publish | None]:
    """The folder's table, which has taken the flags; or else, to be that table, the way to give one's address.

    Asking for another port than its own is asking for a second table, which later launches will not find: None.
    """
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _PATIENCE
    while (lock := _lock(folder / LOCK_NAME)) is None:
        address = _read(folder / ADDRESS_NAME)
        if address and port not in (None, address.port):
            yield None
            return
        if address and (running := _call(address, flags)):
            if flags.get("lan"):  # To share, it stops listening for a moment: the browser must come after that.
                flags = {}
                continue
            yield running
            return
        if time.monotonic() > deadline:
            raise Unreadable(say("launch.no_answer", folder=str(folder)))
    try:
        (folder / ADDRESS_NAME).unlink(missing_ok=True)
        yield lambda address: _write(folder / ADDRESS_NAME, address)
    finally:
        with suppress(OSError):  # Windows keeps a file that another launch has open.
            (folder / ADDRESS_NAME).unlink()
        lock.close()
        with suppress(OSError):
            (folder / LOCK_NAME).unlink()


def _lock(path: Path) -> sqlite3.Connection | None:
    """None if a table has it. SQLite knows how to lock a file on every system; this one stays empty."""
    lock = None
    try:
        lock = sqlite3.connect(path, timeout=_LOCK_PATIENCE, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if lock:
            lock.close()
        if error.sqlite_errorname == "SQLITE_BUSY":
            return None
        raise StorageError(say("table.storage.failed", path=str(path), cause=str(error))) from None
    return lock


def _write(path: Path, address: Address) -> None:
    path.touch(mode=0o600)  # It holds the GM's token.
    path.write_text(json.dumps(address._asdict()), encoding="utf-8")


def _read(path: Path) -> Address | None:
    try:
        return Address(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):  # It is not written yet, or only in part.
        return None


def _call(address: Address, flags: dict[str, Any]) -> Running | None:
    connection = http.client.HTTPConnection("127.0.0.1", address.port, timeout=_PATIENCE)
    with closing(connection), suppress(OSError, http.client.HTTPException):
        connection.request("POST", "/reopen", json.dumps(flags), {"Authorization": f"Bearer {address.token}"})
        reply = connection.getresponse()
        if reply.status == 200:
            return Running(address, json.load(reply)["origins"])
    return None
