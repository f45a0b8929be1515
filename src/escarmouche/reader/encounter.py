"""An encounter: reading it from a file or a request, and giving it back as plain data."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from escarmouche.abilities.entries import Entry
from escarmouche.engine.codec import command_union
from escarmouche.engine.commands import Command
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS, MAX_POINTS, SHORT_LIST, term
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader import words
from escarmouche.reader.decoding import decode, unreadable
from escarmouche.reader.documents import parse_document, read_document
from escarmouche.reader.fighters import FighterReader, Library, Origins, RulesName
from escarmouche.reader.nodes import Node, node_of
from escarmouche.reader.reading import FAILED, Entries, Reader, find, inside, type_of
from escarmouche.rulesets.common.fighters import name_fighters
from escarmouche.rulesets.registry import RULESETS

GivenDice = dict[str, dict[str, list[int | list[int]]]]

ENCOUNTER_KEYS = ("rules", "title", "abilities", "fighters", "script", "dice", "live")
_FIGHTERS_KEY = re.compile(r'(?:^|")(?:fighters|combattants)"? ?:', re.IGNORECASE | re.MULTILINE)
_Title = Annotated[str, Meta(max_length=200)]
_Die = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
_Throws = list[_Die | Annotated[list[_Die], SHORT_LIST]]


class Encounter(Struct, frozen=True, kw_only=True):
    """`setting` is the rule set's own `Setting`. `script_lines` gives each command's line in the file.

    With `live`, the script is the record of a table: it answers every question itself, and none is answered for it.
    """

    rules: Ruleset
    title: str = ""
    setting: Any
    fighters: tuple[Sheet, ...]
    script: tuple[Command, ...] = ()
    dice: GivenDice = {}
    live: bool = False
    source: str = ""
    script_lines: tuple[int | None, ...] = ()
    warnings: tuple[Message, ...] = ()


def read_encounter(
    content: bytes | Mapping[str, Any], *, source: str = "", library: Library | None = None
) -> Encounter:
    """`from` may name only a library entry, and no file is ever touched."""
    node = read_document(content, source) if isinstance(content, bytes) else node_of(content, source)
    return encounter_in(node, source, Origins(library=library))


def is_encounter(content: bytes, source: str = "") -> bool:
    """Whether it means to be one, sound or not, rather than a file of characters."""
    try:
        text = decode(content, source)
    except Unreadable:
        return False
    try:
        root = parse_document(text, source)
    except Unreadable:
        return _FIGHTERS_KEY.search(text) is not None
    listed = find(root, "fighters")
    if listed is None:
        return bool(find(root, "rules")) and not any(find(root, key) for key in ("name", "from", "abilities"))
    # A library of both systems names the rules of each fighter.
    first = listed.value[0] if isinstance(listed.value, list) and listed.value else listed
    return bool(find(root, "rules")) or not find(first, "rules")


def read_command(rules: Ruleset, data: object, *, library: Library | None = None) -> Command:
    return cast(Command, _read_part(rules, data, command_union(rules), library))


def read_sheet(rules: Ruleset, data: object, *, library: Library | None = None) -> Sheet:
    return cast(Sheet, _read_part(rules, data, rules.sheet, library))


def encounter_data(encounter: Encounter) -> dict[str, Any]:
    """Plain data that reads back the same. Every option is written, so that no change of default can alter it."""
    parts = {"title": encounter.title, "live": encounter.live}
    play = {"script": encounter.script, "dice": encounter.dice}
    return {
        "rules": encounter.rules.name,
        **{key: value for key, value in parts.items() if value},
        **plain_data(encounter.setting),
        "fighters": plain_data(encounter.fighters),
        **{key: plain_data(value) for key, value in play.items() if value},
    }


def plain_data(value: object) -> Any:
    """A sheet, a command or a setting as dicts and lists."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _read_part(rules: Ruleset, data: object, kind: Any, library: Library | None) -> Any:
    reader = FighterReader(rules, origins=Origins(library=library))
    value = reader.value(node_of(data), type_of(kind), "")
    reader.finish()
    return value


def encounter_in(node: Node, source: str, origins: Origins) -> Encounter:
    rules = _rules(node, source)
    reader = FighterReader(rules, source, origins)
    setting_type = type_of(rules.setting)
    entries = reader.entries(node, [*ENCOUNTER_KEYS, *(field.encode_name for field in setting_type.fields)], "")
    entries = {key: entry for key, entry in entries.items() if not entry[0].is_blank}
    setting = reader.build(node, setting_type, entries, reader.fields(entries, setting_type), "", sound=True)
    title = _optional(reader, entries, "title", _Title, "")
    live = _optional(reader, entries, "live", bool, False)

    before = len(reader.faults)
    reader.around.append(node)
    declared = reader.declare(*entries["abilities"]) if "abilities" in entries else ()
    if "fighters" not in entries or entries["fighters"][0].value == []:
        reader.fault(say("files.no_fighters"), entries.get("fighters", (node,))[0], "")
    placed = reader.fighters(*entries["fighters"]) if "fighters" in entries else []
    sheets = [sheet for sheet, _, _ in placed]
    script = _optional(reader, entries, "script", list[command_union(rules)], [])  # type: ignore[misc]
    everyone_is_read = len(reader.faults) == before
    _check_ids(reader, placed)
    _check_positions(reader, placed)
    names = _names(sheets, script) if everyone_is_read else None
    dice = _dice(reader, *entries["dice"], names) if "dice" in entries else {}
    reader.finish()

    lines = entries["script"][0] if script else Node([])
    return Encounter(
        rules=rules,
        title=title,
        setting=setting,
        fighters=tuple(sheets),
        script=tuple(script),
        dice=dice,
        live=live,
        source=source,
        script_lines=tuple(item.line for item in (lines.value if isinstance(lines.value, list) else [lines])),
        warnings=_warnings(origins, rules, sheets, [one for one in declared if one.key not in reader.named]),
    )


def _warnings(origins: Origins, rules: Ruleset, sheets: Iterable[Sheet], idle: Iterable[Entry]) -> tuple[Message, ...]:
    warnings = [*origins.warnings, *(say("abilities.warning.unused", name=entry.shown) for entry in idle)]
    of_sheets = [warning for sheet in sheets for warning in rules.forms.sheet.warnings(sheet)]
    return *warnings, *(warning for warning in of_sheets if warning not in warnings)


def _rules(node: Node, source: str) -> Ruleset:
    if not isinstance(node.value, tuple):
        raise unreadable(source, "files.expected.encounter", node.line)
    named = find(node, "rules")
    if named is None or named.is_blank:
        raise unreadable(source, "files.no_rules", node.line, choices=tuple(RULESETS))
    reader = Reader(source)
    name = reader.value(named, type_of(RulesName), "rules")
    reader.finish()
    return RULESETS[name]


def _optional(reader: Reader, entries: Entries, key: str, kind: Any, default: object) -> Any:
    return reader.value(entries[key][0], type_of(kind), entries[key][1]) if key in entries else default


def _check_ids(reader: Reader, placed: Iterable[tuple[Sheet, Node, str]]) -> None:
    """An id made from a name is numbered if it is taken. One that is written out must be free."""
    taken: set[str] = set()
    for sheet, node, path in placed:
        if sheet.id is None:
            continue
        ids = {fold(fighter.id) for fighter in name_fighters([sheet])}
        place = (find(node, "id") or node, inside(path, "id"))
        if words.resolve(sheet.id, (GM,)):
            reader.fault(say("common.fault.reserved_id"), *place)
        elif ids & taken:
            reader.fault(say("files.duplicate_id", id=sheet.id), *place)
        taken |= ids


def _check_positions(reader: Reader, placed: Sequence[tuple[Sheet, Node, str]]) -> None:
    unplaced = [entry for entry in placed if getattr(entry[0], "at", None) is None]
    if len(unplaced) < len(placed):
        for sheet, node, path in unplaced:
            reader.fault(say("files.needs_position", name=sheet.name), node, inside(path, "at"))


def _names(sheets: Sequence[Sheet], script: Sequence[Command]) -> dict[str, str]:
    """The name of each fighter by its id, those that the script adds included."""
    fighters = name_fighters(sheets)
    for fighter in fighters:
        fighter.status = "fighting"
    added = [sheet for command in script if isinstance(sheet := getattr(command, "fighter", None), Sheet)]
    possible = []
    for sheet in added:
        if len(fighters) > 2 * MAX_FIGHTERS:
            break
        # Its id depends on who is in sight by then, and on what has been undone.
        newcomers = name_fighters([sheet], fighters)
        possible += [*name_fighters([sheet]), *name_fighters([replace(sheet, hidden=True)], fighters)]
        for fighter in newcomers:
            fighter.status = "fighting"
        fighters += newcomers
    return {fighter.id: fighter.name for fighter in (*possible, *fighters)}


def _dice(reader: FighterReader, node: Node, path: str, names: Mapping[str, str] | None) -> GivenDice:
    """With no `names`, some fighter could not be read, and so none can be called unknown."""
    if not isinstance(node.value, tuple):
        reader.fault(say("files.expected.mapping"), node, path)
        return {}
    kind = type_of(dict[Annotated[str, term("roll", reader.rules.roll_kinds)], _Throws] | None)
    ids = {fold(name): key for key, name in reversed(list((names or {}).items()))} | {fold(k): k for k in names or ()}
    dice: GivenDice = {}
    for key, rolls in node.value:
        word = str(key.value)
        who = word if names is None or word in names else ids.get(words.folded(word))
        place = inside(path, words.shown(word))
        if who is None:
            reader.fault(words.unknown("fighter", word, tuple(names or ())), key, path)
        elif who in dice:
            reader.fault(say("files.repeated", key=words.shown(word)), key, place)
        given = reader.value(rolls, kind, place)
        dice[who or word] = {} if given in (None, FAILED) else given
    return {who: given for who, given in dice.items() if given}
