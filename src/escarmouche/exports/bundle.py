"""A fight as one file, which opens whole on another machine. It holds the GM's secrets, and no seat or token.

The file is JSON. Its history is packed (JSON, zlib, base64), since each entry holds a whole state.
"""

import re
import zlib
from contextlib import closing
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.codec import decode_fight, encode_fight
from escarmouche.exports.story import story
from escarmouche.messages import Refused, StorageError, say
from escarmouche.play.session import Session, moved_into
from escarmouche.play.viewers import GM_VIEWER
from escarmouche.reader.decoding import MAX_BYTES, MAX_MEGABYTES, check_size, unreadable
from escarmouche.reader.encounter import read_encounter
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import history_up_to_date, row_version, up_to_date
from escarmouche.storage.journal import Head, Journal
from escarmouche.storage.records import Opening, TableState, stored_command
from escarmouche.storage.store import Store
from escarmouche.storage.stored_fight import record_from
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.report import may_do, report
from escarmouche.visibility.views import View

FORMAT = 2
MAX_UNPACKED_MEGABYTES = 100
_MAX_UNPACKED = MAX_UNPACKED_MEGABYTES * 1024 * 1024
_MARK = re.compile(rb'[{,]\s*+"escarmouche_fight"\s*+:')
_BEFORE_JSON = re.compile(rb"(?:\xef\xbb\xbf|\s|(?:#|//)[^\r\n]*+|```\w*+)*+")


class _Stamp(Struct):
    """What every format starts with: its own number, and the version of the rows inside (see storage/migrations.py)."""

    escarmouche_fight: Annotated[int, Meta(ge=1)]
    rows: Annotated[int, Meta(ge=1)] = 1


class _File(_Stamp, kw_only=True):
    rules: str
    title: Annotated[str, Meta(max_length=200)]
    history: bytes


class _Entry(Struct):
    record: Raw
    state: Raw


class _History(Struct):
    """The entries past `position` have been undone, and can be redone."""

    opening: Raw
    desk: Raw
    position: Annotated[int, Meta(ge=1)]
    entries: list[_Entry]
    sheets: dict[str, Raw]


def fight_file(session: Session) -> bytes:
    session.refresh()
    head, entries = session.head, []
    sheets: dict[str, Raw] = {}
    for number, record in enumerate(session.journal.records(), start=1):
        state, used = encode_fight(session.journal.state(session.rules, number))
        entries.append(_Entry(_raw(record), Raw(state)))
        sheets |= {digest: Raw(sheet) for digest, sheet in used.items()}
    table_state = replace(head.table_state, seated=())  # The other machine gives out its own seats.
    history = msgspec.json.encode(_History(_raw(head.opening), _raw(table_state), head.position, entries, sheets))
    file = _File(FORMAT, row_version(), rules=head.rules, title=head.title, history=zlib.compress(history, 9))
    content = msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"
    if len(content) > MAX_BYTES or len(history) > _MAX_UNPACKED:
        raise Refused(say("exports.file.too_long", limit=MAX_MEGABYTES))
    return content


def is_fight_file(content: bytes) -> bool:
    """Whether it means to be one, sound or not."""
    document = _json_in(content)
    return document.startswith(b"{") and _MARK.search(document) is not None


def _json_in(content: bytes) -> bytes:
    """Without the comment lines above it, or the code block that it was copied in."""
    return _BEFORE_JSON.sub(b"", content, count=1).rstrip().removesuffix(b"```")


def open_fight_file(store: Store, content: bytes, source: str = "") -> Session:
    """Add the fight to the store, under a new id. If it cannot be read, the store is left as it was."""
    check_size(content, source)
    if not is_fight_file(content):
        raise unreadable(source, "exports.file.not_a_fight")
    content = _json_in(content)
    try:
        stamp = msgspec.json.decode(content, type=_Stamp)
        if stamp.escarmouche_fight > FORMAT or stamp.rows > row_version():
            raise unreadable(source, "exports.file.newer")
        file = msgspec.json.decode(content, type=_File)
        history = _unpacked(file.history, source)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, zlib.error):
        raise unreadable(source, "exports.file.damaged") from None
    with closing(Store()) as scratch:
        try:
            session = _stored(scratch, file, history, source)
            _try_out(session)
        except StorageError:
            raise
        except Exception as error:  # Rows of the right shape may still contradict each other, in any way at all.
            raise unreadable(source, "exports.file.damaged") from error
        return moved_into(session, store)


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def _unpacked(packed: bytes, source: str) -> _History:
    unpacker = zlib.decompressobj()
    history = unpacker.decompress(packed, _MAX_UNPACKED + 1)
    if len(history) > _MAX_UNPACKED:
        raise unreadable(source, "exports.file.unpacks_too_large", limit=MAX_UNPACKED_MEGABYTES)
    if not unpacker.eof:
        raise unreadable(source, "exports.file.damaged")
    return msgspec.json.decode(history, type=_History)


def _stored(store: Store, file: _File, history: _History, source: str) -> Session:
    def row(kind: str, raw: Raw) -> bytes:
        return up_to_date(kind, file.rows, bytes(raw))

    rules, journal = RULESETS[file.rules], Journal(store)
    opening = msgspec.json.decode(row("opening", history.opening), type=Opening)
    numbered = {number: bytes(entry.record) for number, entry in enumerate(history.entries, start=1)}
    encoded, records = history_up_to_date(file.rows, bytes(history.desk), numbered, history.position)
    table_state = msgspec.json.decode(up_to_date("desk", row_version(), encoded), type=TableState)
    sheets = {digest: row("sheet", sheet) for digest, sheet in history.sheets.items()}
    present = None
    with store.writing() as db:
        journal.create(db, rules.name, file.title, source, opening)
        for number, entry in enumerate(history.entries, start=1):
            state = decode_fight(rules, row("state", entry.state), sheets.__getitem__)
            loop.questions(rules, state)
            journal.append(db, number, record_from(up_to_date("record", row_version(), records[number])), state)
            if number == history.position:
                present = state
        if present is None:
            raise unreadable(source, "exports.file.damaged")
        head = Head(rules.name, file.title, opening, table_state, history.position, 1, present.finished)
        journal.move_on(db, head, present, None)
    return Session(store, journal.id)


def _try_out(session: Session) -> None:
    """Whatever would break a page must break now, while nothing is kept."""
    view, t = View(session), Translator("en")
    report(view, t)
    may_do(view, t)
    story(session, GM_VIEWER, t.language, "markdown")
    read_encounter(session.head.opening.encounter)
    for plan in session.table_state.plans.values():
        for command in plan.commands:
            stored_command(session.rules, command)
