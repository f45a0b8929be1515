"""YAML or JSON text as nodes with lines. Both come as a flat stream of events, so no input can exhaust the stack."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from escarmouche.reader.decoding import decode, unreadable
from escarmouche.reader.nodes import MAX_DEPTH, MAX_NODES, Node

MAX_ALIASED_NODES = 100_000

_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s,:\[\]{}"]+')
_COMMENT_LINE = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_SPACES = str.maketrans("\u00a0\u202f\u2007\u2009", "    ")
_QUOTES = str.maketrans("“”„", '"""')
_CURLY = re.compile(r"“(.*)”|‘(.*)’|”(.*)”|’(.*)’", re.DOTALL)
# To YAML, the `#1` of `name: Bandit #1` is a comment. It goes through the parser as a private character.
_NUMBERED_NAME = re.compile(
    r"""\b((?:name|nom|title|titre|who|qui|target|cible|from) ?: {1,20}+[^\s"'#\[{][^#\n,\]}]{0,100}+)#(?=[0-9])""",
    re.I,
)
_HASH = "\ue023"
_DIGITS = re.compile(r"[-+−]?[0-9]+")
_LISTED_FIGURES = re.compile(r"[0-9]+")


class _Event(NamedTuple):
    """`joined`: only a comma parts this scalar from the one before."""

    kind: Literal["scalar", "list", "map", "end", "alias"]
    line: int
    text: str = ""
    bare: bool = False
    anchor: str | None = None
    joined: bool = False


@dataclass
class _Open:
    """A list or a mapping that is still being read."""

    start: _Event
    items: list[Node] = field(default_factory=list)
    size: int = 1
    height: int = 0


def read_document(content: bytes, source: str = "") -> Node:
    return parse_document(decode(content, source), source)


def parse_document(text: str, source: str = "") -> Node:
    json_text = as_json(text, source)
    root = _build(_yaml_events(text, source) if json_text is None else _json_events(json_text), source)
    if root is None or root.is_null:
        raise unreadable(source, "files.empty")
    return root


def opening(text: str) -> str:
    """The first two characters that are neither spaces nor a comment."""
    return "".join(_COMMENT_LINE.sub("", text.lstrip()[:2000]).split())[:2]


def as_json(text: str, source: str = "") -> str | None:
    """The text if it is JSON, once rid of comment lines and of what a word processor does to it."""
    if not opening(text).startswith(("{", "[")):
        return None
    text = _COMMENT_LINE.sub("", text)
    for repairs in ({}, _SPACES, _SPACES | _QUOTES):
        repaired = text.translate(repairs) if repairs else text
        try:
            json.loads(repaired, parse_int=str)
        except RecursionError:
            raise unreadable(source, "files.too_deep", limit=MAX_DEPTH) from None
        except ValueError:
            continue
        return repaired
    return None


def _json_events(text: str) -> Iterator[_Event]:
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token[0] == '"':
            yield _Event("scalar", line, json.loads(token) if "\\" in token else token[1:-1])
        elif token in "[]{}":
            yield _Event("list" if token == "[" else "map" if token == "{" else "end", line)
        else:
            yield _Event("scalar", line, token, bare=True)


def _yaml_events(text: str, source: str) -> Iterator[_Event]:
    import yaml

    text = text.translate(_SPACES)
    if text.lstrip().startswith("{"):
        text = text.replace("\t", " ")
    has_hashes = _HASH not in text
    text = _NUMBERED_NAME.sub(rf"\1{_HASH}", text) if has_hashes else text
    last_end = None
    try:
        for event in yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            start, end = event.start_mark, event.end_mark
            assert start and end
            line = start.line + 1
            if isinstance(event, yaml.ScalarEvent):
                quoted = None if event.style else _CURLY.fullmatch(event.value)
                value = quoted[quoted.lastindex or 0] if quoted else event.value
                value = value.replace(_HASH, "#") if has_hashes else value
                joined = last_end == (start.line, start.column - 1)
                yield _Event("scalar", line, value, not (event.style or quoted), event.anchor, joined)
            elif isinstance(event, yaml.AliasEvent):
                yield _Event("alias", line, event.anchor or "")
            elif isinstance(event, yaml.CollectionStartEvent):
                yield _Event("map" if isinstance(event, yaml.MappingStartEvent) else "list", line, anchor=event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                yield _Event("end", line)
            last_end = (end.line, end.column)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(text, source, error.problem_mark, error.context_mark, error.problem or "") from None
    except yaml.YAMLError:
        odd = re.search("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        raise unreadable(source, "files.control", text.count("\n", 0, odd.start()) + 1 if odd else None) from None


def _syntax_error(text: str, source: str, mark: object, context: object, problem: str) -> Exception:
    lines = text.split("\n")
    line = min(getattr(mark, "line", 0), len(lines) - 1)
    opened = getattr(context, "line", line) + 1
    if "depth" in problem:
        return unreadable(source, "files.too_deep", line + 1, limit=MAX_DEPTH)
    if re.match(r" *\t", lines[line]):
        return unreadable(source, "files.syntax.tab", line + 1)
    if "end of stream" in problem or "quoted" in problem:
        return unreadable(source, "files.syntax.quote", opened)
    if "','" in problem:
        return unreadable(source, "files.syntax.bracket", line + 1, opened=opened)
    if "mapping values" in problem:
        return unreadable(source, "files.syntax.colon", line + 1)
    if "expected ':'" in problem:
        return unreadable(source, "files.syntax.no_colon", opened)
    return unreadable(source, "files.syntax.other", line + 1, column=getattr(mark, "column", 0) + 1)


def _build(events: Iterator[_Event], source: str) -> Node | None:
    stack = [_Open(_Event("list", 1))]
    anchors: dict[str, tuple[Node, int, int]] = {}
    aliased = 0
    for count, event in enumerate(events):
        if count > MAX_NODES:
            raise unreadable(source, "files.too_many_values", event.line, limit=MAX_NODES)
        anchor, size, height = event.anchor, 1, 0
        if event.kind in ("list", "map"):
            stack.append(_Open(event))
        elif event.kind == "scalar":
            node = Node(event.text, event.line, event.bare)
        elif event.kind == "end":
            closed = stack.pop()
            anchor, size, height = closed.start.anchor, closed.size, closed.height + 1
            node = Node(closed.items if closed.start.kind == "list" else _pairs(closed, source), closed.start.line)
        elif event.text not in anchors:
            raise unreadable(source, "files.unknown_alias", event.line, name=event.text[:100])
        else:
            node, size, height = anchors[event.text]
            if (aliased := aliased + size) > MAX_ALIASED_NODES:
                raise unreadable(source, "files.too_many_aliases", event.line, limit=MAX_ALIASED_NODES)
        if len(stack) - 1 + height > MAX_DEPTH:
            raise unreadable(source, "files.too_deep", event.line, limit=MAX_DEPTH)
        if event.kind in ("list", "map"):
            continue
        if anchor:
            anchors[anchor] = node, size, height
        parent = stack[-1]
        if _is_decimal_part(event, parent):
            whole = parent.items.pop()
            parent.items.append(Node(f"{whole.value},{event.text}", whole.line, bare=True))
            next(events)  # The empty value that YAML gave it.
            continue
        parent.items.append(node)
        parent.size, parent.height = parent.size + size, max(parent.height, height)
    documents = [node for node in stack[0].items if not node.is_null]
    if len(documents) > 1:
        raise unreadable(source, "files.several_documents", documents[1].line)
    return documents[0] if documents else None


def _is_decimal_part(event: _Event, parent: _Open) -> bool:
    """To YAML, the 5 of `{reach: 1,5}` is a key."""
    if not (event.joined and event.bare and parent.start.kind == "map" and parent.items) or len(parent.items) % 2:
        return False
    whole = parent.items[-1]
    return bool(whole.bare and _DIGITS.fullmatch(str(whole.value)) and _LISTED_FIGURES.fullmatch(event.text))


def _pairs(mapping: _Open, source: str) -> tuple[tuple[Node, Node], ...]:
    """A mapping's own pairs, after those that `<<` merges in and that they do not override."""
    own: list[tuple[Node, Node]] = []
    merged: list[Node] = []
    for key, value in zip(mapping.items[::2], mapping.items[1::2], strict=False):
        if not isinstance(key.value, str):
            raise unreadable(source, "files.key_not_text", key.line)
        if key.bare and key.value == "<<":
            merged += value.value if isinstance(value.value, list) else [value]
        else:
            own.append((key, value))
    if not merged:
        return tuple(own)
    taken = {key.value for key, _ in own}
    inherited: list[tuple[Node, Node]] = []
    for other in merged:
        if not isinstance(other.value, tuple):
            raise unreadable(source, "files.bad_merge", other.line)
        inherited += [pair for pair in other.value if pair[0].value not in taken]
        taken |= {key.value for key, _ in other.value}
    return (*inherited, *own)
