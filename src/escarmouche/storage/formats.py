"""The versions of what is stored, and how an older one is brought up to date.

A released step is never edited: add the next. tests/storage/test_snapshots.py shows any change of format.
"""

import zlib
from contextlib import suppress

import msgspec

from escarmouche.messages import StorageError, say
from escarmouche.storage.migrations import MIGRATIONS
from escarmouche.text.aliases import ALIASES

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
        # A game's first campaign has the game's name for its id.
        "ALTER TABLE shelf ADD COLUMN campaign TEXT",
        "UPDATE shelf SET campaign = rules",
        "ALTER TABLE fights ADD COLUMN campaign TEXT",
        "ALTER TABLE fights ADD COLUMN started REAL",
        "ALTER TABLE fights ADD COLUMN settled INTEGER",
        "UPDATE fights SET campaign = rules, started = updated, settled = over",
        """CREATE TABLE players (
            token TEXT PRIMARY KEY, id TEXT NOT NULL, campaign TEXT NOT NULL, characters TEXT NOT NULL)""",
    ),
]

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error, msgspec.MsgspecError)
"""What reading a damaged row can raise."""


def row_version() -> int:
    return len(MIGRATIONS) + 1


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
    if version < row_version():
        data = msgspec.json.decode(stored)
        for migration in MIGRATIONS[version - 1 :]:
            data = migration.row(kind, data)
        stored = msgspec.json.encode(data)
    if kind in ("record", "state", "desk"):
        # Facts, parts and reasons all hold their catalogue key under `key`. A quote in anyone's text is escaped.
        for old, new in ALIASES.items():
            stored = stored.replace(f'"key":"{old}"'.encode(), f'"key":"{new}"'.encode())
    return stored


def history_up_to_date(
    version: int, desk: bytes, records: dict[int, bytes], position: int
) -> tuple[bytes, dict[int, bytes]]:
    """A fight's table state and its records by number, all of that version, in today's format.

    A record that cannot be read is left out.
    """
    if version >= row_version():
        return desk, records
    plain_desk, plain = msgspec.json.decode(desk), {}
    for number, record in records.items():
        with suppress(*DAMAGE):
            plain[number] = msgspec.json.decode(record)
    for migration in MIGRATIONS[version - 1 :]:
        plain_desk, earlier, plain = migration.row("desk", plain_desk), plain, {}
        for number, data in earlier.items():
            with suppress(*DAMAGE):
                plain[number] = migration.row("record", data)
        migration.history(plain_desk, plain, position)
    return msgspec.json.encode(plain_desk), {number: msgspec.json.encode(data) for number, data in plain.items()}
