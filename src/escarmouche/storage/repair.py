"""Making a sound fight from rows of which some are damaged. It goes on from the last state that can be read."""

import secrets
import zlib
from collections.abc import Callable
from functools import partial
from statistics import mode
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.codec import encode_fight
from escarmouche.engine.facts import Fact
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.messages import StorageError, Unreadable, say
from escarmouche.reader.encounter import plain_data, read_encounter
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import DAMAGE, history_up_to_date, row_version, up_to_date
from escarmouche.storage.records import Opening, Pending, Record, TableState, signature, stored_command
from escarmouche.storage.stored_fight import StoredFight, decode_state, digest_of, digests_in, record_from
from escarmouche.text.catalogue import Translator

T = TypeVar("T")
Entry = tuple[Record, Fight[Any]]


class Repaired(NamedTuple):
    """In today's format. `entries` replace all those stored. If anything was `damaged`, the last one tells the GM."""

    rules: str
    opening: Opening
    desk: TableState
    position: int
    entries: list[Entry]
    damaged: bool


def repaired(stored: StoredFight) -> Repaired:
    head = stored.head
    failed = {part for part, (written, found) in head.checksums().items() if written not in (None, found)}
    if head.opening_checksum is not None and not failed and head.version > row_version():
        raise StorageError(say("table.storage.newer_row"))
    version = _version_of(stored)
    opening = _read(lambda: msgspec.json.decode(up_to_date("opening", version, head.opening), type=Opening))
    rules = _rules_of(stored)
    states = _states(stored, rules, _sheets(stored, rules, opening))

    # With no position to trust, whatever was undone is back in force.
    position_lost = "position" in failed or not isinstance(head.position, int) or head.position < 1
    meant = max(states, default=0) if position_lost else head.position
    position = max((number for number in states if number <= meant), default=0)
    if not position:
        raise StorageError(say("storage.fight_lost", title=head.title or say("common.untitled")))
    present = states[position]

    desk, records = _history(stored, meant)
    if "desk" in failed or (head.desk_checksum is None and position == meant and not _fits(desk, rules, present)):
        desk = None
    count = len(stored.entries)
    rows_sound = set(records) == set(states) == set(range(1, count + 1)) and _labels_sound(stored, rules)
    if opening and desk and rows_sound and position == meant and not failed and not position_lost:
        return Repaired(rules.name, opening, desk, position, [(records[n], states[n]) for n in sorted(states)], False)

    entries = _without_gaps(records, states, position)
    notes = [Fact("storage.log.mended", secret=True)]
    if position < meant:
        notes.append(Fact("storage.log.steps_lost", args={"count": meant - position}, secret=True))
    if desk is None:
        notes.append(Fact("storage.log.desk_lost", secret=True))
    entries.append((Record((), tuple(notes), entries[-1][0].given_used, replaced=Pending()), present))
    if opening is None or "opening" in failed:
        opening = _opening_from(rules, head.title, entries[0][1])
    elif desk is None:  # The count of rolls is gone with it, and the same seed would give the same dice again.
        opening = replace(opening, seed=secrets.token_hex(16))
    return Repaired(rules.name, opening, _desk_for(desk, rules, present, position, meant), position + 1, entries, True)


def _read(decode: Callable[..., T], *arguments: Any) -> T | None:
    try:
        return decode(*arguments)
    except (*DAMAGE, Unreadable):
        return None


def _known_version(version: object) -> int:
    return version if isinstance(version, int) and 1 <= version <= row_version() else row_version()


def _labels_sound(stored: StoredFight, rules: Ruleset) -> bool:
    versions = [stored.head.version, *(row[1] for row in (*stored.entries, *stored.sheets))]
    digests = all(_read(digest_of, sheet) == digest for digest, _, sheet in stored.sheets)
    named = (_read(digests_in, entry[3]) or set() for entry in stored.entries)
    if set().union(*named) - {row[0] for row in stored.sheets}:
        return False
    return digests and stored.head.rules == rules.name and set(versions) == {_version_of(stored)}


def _rules_of(stored: StoredFight) -> Ruleset:
    """Those named or, failing that, those whose fights have the fields of these states."""
    if stored.head.rules in RULESETS:
        return RULESETS[stored.head.rules]
    states = (_read(lambda blob: msgspec.json.decode(zlib.decompress(blob)), entry[3]) for entry in stored.entries)
    fields = set(next(filter(None, states), ()))
    return max(RULESETS.values(), key=lambda rules: len(fields & set(rules.fight.__struct_fields__)))


def _sheets(stored: StoredFight, rules: Ruleset, opening: Opening | None) -> dict[str, bytes]:
    """By their true digests. Every state needs them, so a damaged one is made again from the opening if it can be."""

    def as_opened(data: Any) -> dict[str, bytes]:
        encounter = read_encounter(data)
        return encode_fight(rules.open(encounter.setting, encounter.fighters))[1]

    sheets = (opening and _read(as_opened, opening.encounter)) or {}
    version = _version_of(stored)
    for _, _, sheet in stored.sheets:
        if current := _read(up_to_date, "sheet", version, sheet):
            sheets[_read(digest_of, sheet) or ""] = current
    return sheets


def _numbered(stored: StoredFight) -> list[tuple[int, int, bytes, bytes]]:
    return [entry for entry in stored.entries if isinstance(entry[0], int) and entry[0] >= 1]


def _states(stored: StoredFight, rules: Ruleset, sheets: dict[str, bytes]) -> dict[int, Fight[Any]]:
    """Those that can be read, by number."""
    version = _version_of(stored)
    return {
        number: state
        for number, _, _, blob in _numbered(stored)
        if (state := _read(decode_state, rules, version, blob, sheets.__getitem__))
    }


def _history(stored: StoredFight, position: int) -> tuple[TableState | None, dict[int, Record]]:
    """The table state and the records that can be read."""
    head, version = stored.head, _version_of(stored)
    unpacked = {number: text for number, _, blob, _ in _numbered(stored) if (text := _read(zlib.decompress, blob))}
    whole = _read(history_up_to_date, version, head.desk, unpacked, position)
    desk, records = whole or history_up_to_date(version, b"{}", unpacked, position)

    def decoded(kind: str, decode: Callable[[bytes], T], encoded: bytes) -> T | None:
        return _read(lambda: decode(up_to_date(kind, row_version(), encoded)))

    return (
        decoded("desk", partial(msgspec.json.decode, type=TableState), desk) if whole else None,
        {number: record for number, one in records.items() if (record := decoded("record", record_from, one))},
    )


def _version_of(stored: StoredFight) -> int:
    """All the rows of a fight have one version. Damage may have changed it in any of them, so most rows decide."""
    return mode(_known_version(row[1]) for row in ((0, stored.head.version), *stored.entries, *stored.sheets))


def _without_gaps(records: dict[int, Record], states: dict[int, Fight[Any]], position: int) -> list[Entry]:
    """An entry whose state is lost does nothing, and the next one tells what it did. The numbers stay as they were."""
    entries: list[Entry] = []
    state, nothing = states[min(states)], Record((), ())
    untold = nothing
    for number in range(1, position + 1):
        given_used = untold.given_used or (entries[-1][0].given_used if entries else {})
        record = records.get(number) or Record((), (Fact("storage.log.gap", secret=True),), given_used)
        rounds = untold.harm | record.harm
        untold = replace(
            record,
            commands=untold.commands + record.commands,
            facts=untold.facts + record.facts,
            harm={round: untold.harm.get(round, {}) | record.harm.get(round, {}) for round in rounds},
        )
        if number in states:
            state = states[number]
            entries.append((untold, state))
            untold = nothing
        else:
            entries.append((Record((), (), given_used), state))
    return entries


def _fits(desk: TableState | None, rules: Ruleset, state: Fight[Any]) -> bool:
    """For a table state that has no checksum: whether the table could work from it."""
    if desk is None:
        return False
    commands = [one.command for one in desk.requests] + [one for plan in desk.plans.values() for one in plan.commands]
    notices = (told.kind for told in desk.notices.values())
    named = {who for request in desk.requests for who in (request.who, *request.awaiting)}
    return (
        all(signature(question) in desk.open_questions for question in loop.questions(rules, state))
        and named <= {GM, *state.fighters}
        and all(_read(stored_command, rules, command) for command in commands)
        and all(_read(msgspec.convert, orders, rules.standing_orders) for orders in desk.standing.values())
        and all(Translator("en").template(f"table.notice.{kind}") for kind in notices)
    )


def _desk_for(desk: TableState | None, rules: Ruleset, state: Fight[Any], position: int, meant: int) -> TableState:
    if desk is None:
        desk = TableState(seated=tuple(one.id for one in state.fighters.values() if one.sheet.player))
    elif position < meant:  # What was queued or asked for belongs to a moment that is lost.
        standing = {who: orders for who, orders in desk.standing.items() if who in state.fighters}
        desk = replace(desk, requests=(), plans={}, notices={}, standing=standing, copied=min(desk.copied, position))
    desk.for_redo = ()
    desk.open_questions = {
        signature(question): desk.next_question_id(question.who, question.kind)
        for question in loop.questions(rules, state)
    }
    return desk


def _opening_from(rules: Ruleset, title: str, first: Fight[Any]) -> Opening:
    sheets = dict.fromkeys(fighter.sheet for fighter in first.fighters.values())
    data = {"rules": rules.name, "title": title, **plain_data(first.setting), "fighters": plain_data(list(sheets))}
    return Opening(data, secrets.token_hex(16))
