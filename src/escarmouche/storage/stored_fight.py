"""A fight's rows as the database holds them, and whether they are as they were written."""

import hashlib
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from escarmouche.engine.codec import decode_fight
from escarmouche.engine.facts import Fact
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.storage.formats import DAMAGE, checksum, row_version, up_to_date
from escarmouche.storage.records import Data, Record

_LONG_RECORD = 200_000
_BATCH = 200


class StoredHead(NamedTuple):
    version: int
    rules: str
    title: str
    opening: bytes
    desk: bytes
    position: int
    revision: int
    archived: int
    opening_checksum: int | None
    desk_checksum: int | None
    position_checksum: int | None

    def checksums(self) -> dict[str, tuple[int | None, int]]:
        """For each part: the one stored, and the one that it has."""
        return {
            "opening": (self.opening_checksum, checksum(self.version, self.rules, self.opening)),
            "desk": (self.desk_checksum, checksum(self.desk)),
            "position": (self.position_checksum, checksum(self.position)),
        }


class StoredFight(NamedTuple):
    """An entry is its number, version, record and state. A sheet is its digest, version and JSON."""

    head: StoredHead
    entries: list[tuple[int, int, bytes, bytes]]
    sheets: list[tuple[str, int, bytes]]

    def is_intact(self) -> bool:
        """Whether the head is in today's format, and every checksum is right. It is quicker than decoding."""
        head = self.head
        if head.version != row_version() or any(stored != found for stored, found in head.checksums().values()):
            return False
        try:
            for expected, (number, version, record, state) in enumerate(self.entries, start=1):
                if number != expected or version != head.version:
                    return False
                zlib.decompress(record)
                zlib.decompress(state)
            sheets = {one for one, version, sheet in self.sheets if version == head.version and digest_of(sheet) == one}
            if len(sheets) < len(self.sheets) or head.position > len(self.entries):
                return False
            return digests_in(self.entries[head.position - 1][3]) <= sheets
        except DAMAGE:
            return False


def digest_of(sheet: bytes) -> str:
    """As `encode_fight` names a sheet."""
    return hashlib.sha256(sheet).hexdigest()[:20]


def digests_in(state: bytes) -> set[str]:
    return {fighter["sheet"] for fighter in msgspec.json.decode(zlib.decompress(state))["fighters"].values()}


def decode_record(version: int, blob: bytes) -> Record:
    return record_from(up_to_date("record", version, zlib.decompress(blob)))


def record_from(encoded: bytes) -> Record:
    """No other thread runs during a call to the decoder, so a long record is decoded a batch at a time."""
    if len(encoded) < _LONG_RECORD:
        return msgspec.json.decode(encoded, type=Record)
    fields = msgspec.json.decode(encoded, type=dict[str, Raw])
    rest = msgspec.json.decode(msgspec.json.encode({**fields, "commands": (), "facts": ()}), type=Record)
    commands, facts = _in_batches(fields["commands"], list[Data]), _in_batches(fields["facts"], list[Fact])
    return replace(rest, commands=commands, facts=facts)


def _in_batches(array: Raw, kind: Any) -> tuple[Any, ...]:
    items = msgspec.json.decode(array, type=list[Raw])
    batches = (msgspec.json.encode(items[start : start + _BATCH]) for start in range(0, len(items), _BATCH))
    return tuple(item for batch in batches for item in msgspec.json.decode(batch, type=kind))


def decode_state(rules: Ruleset, version: int, blob: bytes, sheet_json: Callable[[str], bytes]) -> Fight[Any]:
    return decode_fight(rules, up_to_date("state", version, zlib.decompress(blob)), sheet_json)
