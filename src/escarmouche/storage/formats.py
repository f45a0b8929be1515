"""The versions of what is stored, and how an older one is brought up to date.

A released step is never edited: add the next. tests/table/test_formats.py shows any change of format.
"""

import zlib
from collections.abc import Callable
from typing import Any

import msgspec

from escarmouche.messages import StorageError, say

SCHEMA_STEPS: list[tuple[str, ...]] = [
    (
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE fights (
            id TEXT PRIMARY KEY, version INTEGER NOT NULL, rules TEXT NOT NULL, title TEXT NOT NULL,
            source TEXT NOT NULL, opening BLOB NOT NULL, desk BLOB NOT NULL, position INTEGER NOT NULL,
            revision INTEGER NOT NULL, round INTEGER NOT NULL, over INTEGER NOT NULL, archived INTEGER NOT NULL,
            updated REAL NOT NULL)""",
        """CREATE TABLE entries (
            fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE, number INTEGER NOT NULL,
            version INTEGER NOT NULL, record BLOB NOT NULL, state BLOB NOT NULL, PRIMARY KEY (fight, number))""",
        """CREATE TABLE sheets (
            fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE, digest TEXT NOT NULL,
            version INTEGER NOT NULL, sheet BLOB NOT NULL, PRIMARY KEY (fight, digest))""",
        """CREATE TABLE receipts (
            fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE, id TEXT NOT NULL, PRIMARY KEY (fight, id))""",
        """CREATE TABLE seats (
            token TEXT PRIMARY KEY, id TEXT NOT NULL, fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE,
            fighters TEXT NOT NULL)""",
        """CREATE TABLE shelf (
            id TEXT PRIMARY KEY, version INTEGER NOT NULL, kind TEXT NOT NULL, rules TEXT NOT NULL,
            name TEXT NOT NULL, data BLOB NOT NULL, updated REAL NOT NULL)""",
    ),
    (  # Entries have zlib's checksum, and sheets their digest. These are null in a row that an earlier release wrote.
        "ALTER TABLE fights ADD COLUMN opening_checksum INTEGER",
        "ALTER TABLE fights ADD COLUMN desk_checksum INTEGER",
        "ALTER TABLE fights ADD COLUMN position_checksum INTEGER",
        "ALTER TABLE shelf ADD COLUMN checksum INTEGER",
        "ALTER TABLE settings ADD COLUMN checksum INTEGER",
    ),
]

Upgrade = Callable[[str, Any], Any]
"""From the kind of a stored value (`state`, `record`, `sheet`, `desk`…) and its plain data, the next version's."""

UPGRADES: list[Upgrade] = []

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error, msgspec.MsgspecError)
"""What reading a damaged row can raise."""


def row_version() -> int:
    return len(UPGRADES) + 1


def checksum(*values: object) -> int:
    """Of a row's values, whatever type damage may have given them."""
    return zlib.crc32(msgspec.msgpack.encode(values))


def moment(stored: object) -> float:
    """A stored time, or a harmless one if damage has put it off the calendar."""
    return stored if isinstance(stored, float) and 1e9 < stored < 1e10 else 1e9


def up_to_date(kind: str, version: int, stored: bytes) -> bytes:
    """Stored JSON, as this release would have written it."""
    if version > row_version():
        raise StorageError(say("table.storage.newer_row"))
    if version == row_version():
        return stored
    data = msgspec.json.decode(stored)
    for upgrade in UPGRADES[version - 1 :]:
        data = upgrade(kind, data)
    return msgspec.json.encode(data)
