"""Input of any origin as one kind of tree, each node with its line when it has one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from escarmouche.reader.decoding import unreadable

MAX_DEPTH = 40
MAX_NODES = 1_000_000
_NULLS = ("", "~", "null", "Null", "NULL")


class Node(NamedTuple):
    """`value` is text, None, a list of nodes, or a tuple of (key, value) pairs, in which a key may be repeated.

    Nothing's type is guessed: a number or a boolean is its text, and `bare` says that no quotes were around it.
    """

    value: "str | list[Node] | tuple[tuple[Node, Node], ...] | None"
    line: int | None = None
    bare: bool = False

    @property
    def is_null(self) -> bool:
        return self.value is None or (self.bare and self.value in _NULLS)

    @property
    def is_blank(self) -> bool:
        return self.is_null or (isinstance(self.value, str) and not self.value.strip())


def node_of(data: object, source: str = "", line: int | None = None) -> Node:
    """Plain data as nodes. Nodes inside it are kept, so an importer can give each value its own line."""
    count = 0

    def build(value: object, line: int | None, depth: int) -> Node:
        nonlocal count
        count += 1
        if depth > MAX_DEPTH:
            raise unreadable(source, "files.too_deep", line, limit=MAX_DEPTH)
        if count > MAX_NODES:
            raise unreadable(source, "files.too_many_values", line, limit=MAX_NODES)
        if isinstance(value, Node):
            return value
        if value is None or isinstance(value, str):
            return Node(value, line)
        if isinstance(value, msgspec.Struct):
            return build(msgspec.to_builtins(value), line, depth)
        if isinstance(value, Mapping):
            pairs = ((build(key, line, depth + 1), build(item, line, depth + 1)) for key, item in value.items())
            return Node(tuple(pairs), line)
        if isinstance(value, list | tuple):
            return Node([build(item, line, depth + 1) for item in value], line)
        if isinstance(value, int) and value.bit_length() > 256:
            return Node("9" * 77, line, bare=True)  # Python refuses to print a very long integer.
        return Node(str(value).lower() if isinstance(value, bool) else str(value), line, bare=True)

    return build(data, line, 0)


def plain(node: Node) -> Any:
    """Nodes as dicts, lists, text and None."""
    if isinstance(node.value, tuple):
        return {str(key.value): plain(item) for key, item in node.value}
    if isinstance(node.value, list):
        return [plain(item) for item in node.value]
    return None if node.is_null else node.value
