"""The one reader for all input: files, forms, request bodies and importers.

It walks the input beside its declared type, in English or French, and gathers every fault instead of stopping at one.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import UNSET
from msgspec import inspect as types

from escarmouche.abilities.entries import joined_tick
from escarmouche.engine.sheets import GM
from escarmouche.messages import Fault, Message, Unreadable, say
from escarmouche.reader import words
from escarmouche.reader.nodes import Node, node_of, plain
from escarmouche.reader.scalars import read_scalar
from escarmouche.rulesets.registry import RULESETS

T = TypeVar("T")
MAX_FAULTS = 500
FAILED: Any = object()
"""Stands for a value whose error has been noted."""

Entries = dict[str, tuple[Node, str]]
"""A mapping's values and their paths, by the English name of their key."""

_LISTS = (types.VarTupleType, types.ListType, types.TupleType)
_MAPPINGS = (types.StructType, types.DictType)


class _Shape(NamedTuple):
    """What a type accepts, sorted by the kind of node. `tagged` has its structs by their tag."""

    kind: types.Type
    anything: bool
    nullable: bool
    scalars: list[types.Type]
    lists: list[types.Type]
    mappings: list[Any]
    tagged: dict[str, types.StructType]


# msgspec's descriptions of types cannot be hashed. Each shape holds its own, whose id is thus never used again.
_shapes: dict[int, _Shape] = {}


def read(data: object, kind: type[T], source: str = "") -> T:
    """Plain data or a parsed document, as a value of that type. Raises `Unreadable` with all that is wrong."""
    reader = Reader(source)
    value = reader.value(node_of(data, source), type_of(cast(Any, kind)), "")
    reader.finish()
    return cast(T, value)


@cache
def type_of(kind: Any) -> Any:
    return types.type_info(kind)


def inside(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


class Reader:
    """Each method returns what it read, or FAILED once it has noted why not."""

    def __init__(self, source: str = "") -> None:
        self.source = source
        self.faults: list[Fault] = []

    def fault(self, message: Message, node: Node, path: str) -> Any:
        self.faults.append(Fault(message, self.source, node.line, path))
        if len(self.faults) >= MAX_FAULTS:
            raise Unreadable(*self.faults, Fault(say("files.too_many_faults", limit=MAX_FAULTS), self.source))
        return FAILED

    def finish(self) -> None:
        if self.faults:
            distinct = {repr(fault): fault for fault in self.faults}.values()  # A file may be named twice.
            raise Unreadable(*sorted(distinct, key=lambda f: (f.source != self.source, f.source, f.line or 0)))

    def value(self, node: Node, kind: types.Type, path: str) -> Any:
        shape = _shapes.get(id(kind)) or _shape_of(kind)
        if shape.anything:
            return plain(node)
        if shape.nullable and node.is_blank:
            return None
        if node.value is None or (node.bare and not node.value):
            return self.fault(say("files.blank"), node, path)
        if isinstance(node.value, tuple) and isinstance(kind, types.Metadata) and (kind.extra or {}).get("pairs"):
            node = _as_one_word(node)
        if isinstance(kind, types.Metadata) and (terms := (kind.extra or {}).get("words")):
            node = self._in_english(node, terms, path)
        if isinstance(node.value, str) and shape.scalars:
            return self._scalar(node, shape.scalars, path)
        if isinstance(node.value, tuple) and shape.mappings:
            return self._mapping(node, shape, path)
        if shape.lists:
            return self._list(node, shape.lists[0], path)
        return self.fault(say("files.expected.single" if shape.scalars else "files.expected.mapping"), node, path)

    def entries(self, node: Node, keys: Iterable[str], path: str) -> Entries:
        """Those of a mapping's keys that are among `keys`. The others, and those repeated, are errors."""
        known = tuple(keys)
        found: Entries = {}
        for key, item in node.value if isinstance(node.value, tuple) else ():
            word = str(key.value)
            place = inside(path, words.shown(word))
            if (name := words.resolve(word, known)) is None:
                self.fault(_unknown_key(word, known), key, path)
            elif name in found:
                self.fault(say("files.repeated", key=words.shown(word)), key, place)
            else:
                found[name] = item, place
        return found

    def fields(self, entries: Entries, kind: types.StructType) -> dict[str, Any]:
        """The values given for a struct's fields, by attribute name."""
        values = {}
        for field in kind.fields:
            if field.encode_name not in entries:
                continue
            node, path = entries[field.encode_name]
            if not field.required and _left_out(node, field, kind):
                continue
            values[field.name] = self.value(node, field.type, path)
            if field.name == "who" and isinstance(node.value, str) and words.resolve(node.value, (GM,)):
                values["who"] = GM
        return values

    def struct(self, node: Node, kind: types.StructType, path: str) -> Any:
        before = len(self.faults)
        keys = [field.encode_name for field in kind.fields]
        entries = self.entries(node, [*keys, kind.tag_field] if kind.tag_field else keys, path)
        return self.build(node, kind, entries, self.fields(entries, kind), path, sound=len(self.faults) == before)

    def build(
        self, node: Node, kind: types.StructType, entries: Entries, values: Mapping[str, Any], path: str, *, sound: bool
    ) -> Any:
        """The struct, if nothing is missing and it passes its own checks."""
        missing = [field.encode_name for field in kind.fields if field.required and field.name not in values]
        for key in missing:
            self.fault(say("files.missing_key", key=key), node, path)
        if missing or not sound or FAILED in values.values():
            return FAILED
        made = kind.cls(**values)
        faults = list(self.faults_of(made))
        for key, message in faults:
            self.fault(message, *self.place_of(key, node, entries, path))
        return FAILED if faults else made

    def place_of(self, key: str, node: Node, entries: Entries, path: str) -> tuple[Node, str]:
        return entries.get(key, (node, inside(path, key)))

    def faults_of(self, made: object) -> Iterable[tuple[str, Message]]:
        return getattr(made, "faults", tuple)()

    def _in_english(self, node: Node, terms: tuple[str, ...], path: str) -> Node:
        """For a value of several shapes: its word, its list's or its mapping's keys, where they stand for terms."""
        if isinstance(node.value, tuple):
            return node._replace(value=tuple((self._in_english(key, terms, path), one) for key, one in node.value))
        if isinstance(node.value, list):
            return node._replace(value=[self._in_english(item, terms, path) for item in node.value])
        if not node.value or words.number(node.value) is not None:
            return node
        if len(parts := re.split("[,;]", node.value)) > 1:
            return self._in_english(Node([Node(part.strip(), node.line) for part in parts], node.line), terms, path)
        if not (found := words.resolve(node.value, terms)) and (meant := words.nearest(node.value, terms, 0.85)):
            self.fault(words.unknown("value", node.value, terms), node, path)
            found = words.resolve(meant, terms)
        return node._replace(value=found or node.value)

    def _scalar(self, node: Node, choices: Sequence[types.Type], path: str) -> Any:
        text = str(node.value)
        if isinstance(choices[-1], types.BoolType) and (answer := words.truth(text, ticks=False)) is not None:
            return answer
        messages = []
        for choice in choices:
            try:
                return read_scalar(text, choice)
            except Unreadable as error:
                messages.append(error.faults[0].message)
        return self.fault(messages[0], node, path)

    def _mapping(self, node: Node, shape: _Shape, path: str) -> Any:
        first, tagged = shape.mappings[0], shape.tagged
        if isinstance(first, types.DictType):
            return self._dict(node, first, path)
        if first.tag_field is None:
            return self.struct(node, first, path)
        tag = find(node, first.tag_field)
        if tag is None or tag.is_blank:
            if len(tagged) == 1:
                return self.struct(node, first, path)
            return self.fault(say("files.missing_key", key=first.tag_field), node, path)
        place = inside(path, first.tag_field)
        if not isinstance(tag.value, str):
            return self.fault(say("files.expected.single"), tag, place)
        if (name := words.resolve(tag.value, tuple(tagged))) is None:
            return self.fault(words.unknown("command", tag.value, tuple(tagged)), tag, place)
        return self.struct(node, tagged[name], path)

    def _dict(self, node: Node, kind: types.DictType, path: str) -> Any:
        pairs = cast(tuple[tuple[Node, Node], ...], node.value)
        if kind.max_length is not None and len(pairs) > kind.max_length:
            return self.fault(say("files.too_many_items", limit=kind.max_length), node, path)
        before = len(self.faults)
        found: dict[Any, Any] = {}
        for key, item in pairs:
            word = words.shown(str(key.value))
            name = self.value(key, kind.key_type, path)
            if name is not FAILED and name in found:
                self.fault(say("files.repeated", key=word), key, inside(path, word))
            found[name] = UNSET if item.is_blank else self.value(item, kind.value_type, inside(path, word))
        given = {name: value for name, value in found.items() if value is not UNSET}
        return given if len(self.faults) == before else FAILED

    def _list(self, node: Node, kind: Any, path: str) -> Any:
        items = node.value if isinstance(node.value, list) else _as_list(node, kind)
        if isinstance(kind, types.TupleType):
            if len(items) != len(kind.item_types):
                key = "files.decimal_comma" if len(items) > len(kind.item_types) else "files.wrong_length"
                return self.fault(say(key, given=len(items), wanted=len(kind.item_types)), node, path)
            kinds: Sequence[types.Type] = kind.item_types
        elif kind.max_length is not None and len(items) > kind.max_length:
            return self.fault(say("files.too_many_items", limit=kind.max_length), node, path)
        elif len(items) < (kind.min_length or 0):
            return self.fault(say("files.wrong_length", given=len(items), wanted=kind.min_length), node, path)
        else:
            kinds = [kind.item_type] * len(items)
        values = [self.value(item, kinds[index], f"{path}[{index + 1}]") for index, item in enumerate(items)]
        if any(value is FAILED for value in values):
            return FAILED
        return values if isinstance(kind, types.ListType) else tuple(values)


def find(node: Node, key: str) -> Node | None:
    """A mapping's value for one key, however that is spelled."""
    pairs = node.value if isinstance(node.value, tuple) else ()
    exact = (item for word, item in pairs if word.value == key)
    return next(exact, None) or next((item for word, item in pairs if words.resolve(str(word.value), (key,))), None)


def _as_one_word(node: Node) -> Node:
    pairs = cast(tuple[tuple[Node, Node], ...], node.value)
    if len(pairs) != 1 or not all(isinstance(half.value, str) for half in pairs[0]):
        return node
    return Node(joined_tick(*(str(half.value) for half in pairs[0])), node.line)


def _unknown_key(word: str, known: tuple[str, ...]) -> Message:
    """A Trait or a skill written beside a fighter's name is a common slip, and no misspelling."""
    for holder, terms in _held_terms().items():
        if holder in known and words.resolve(word, terms):
            return say(f"files.belongs_in.{holder}", word=words.shown(word))
    return words.unknown("key", word, known)


@cache
def _held_terms() -> dict[str, tuple[str, ...]]:
    held: dict[str, tuple[str, ...]] = {}
    for field in (field for rules in RULESETS.values() for field in type_of(rules.sheet).fields):
        if field.name in ("traits", "skills"):
            held[field.name] = (*held.get(field.name, ()), *_unmarked(field.type).key_type.extra["terms"])  # type: ignore[attr-defined]
    return held


def _shape_of(kind: types.Type) -> _Shape:
    choices = _choices(kind)
    bare = [_unmarked(choice) for choice in choices]
    scalars = [choice for choice in choices if not isinstance(_unmarked(choice), (*_LISTS, *_MAPPINGS, types.NoneType))]
    shape = _shapes[id(kind)] = _Shape(
        kind,
        anything=types.AnyType() in choices,
        nullable=types.NoneType() in choices,
        # Text would take a number, and a yes or no would take a 1.
        scalars=sorted(scalars, key=lambda one: (isinstance(one, types.BoolType), isinstance(one, types.StrType))),
        lists=[choice for choice in bare if isinstance(choice, _LISTS)],
        mappings=[choice for choice in bare if isinstance(choice, _MAPPINGS)],
        tagged={str(choice.tag): choice for choice in bare if isinstance(choice, types.StructType)},
    )
    return shape


def _choices(kind: types.Type) -> Sequence[types.Type]:
    if isinstance(kind, types.Metadata) and isinstance(kind.type, types.UnionType):
        return [types.Metadata(c, extra=kind.extra) if c != types.NoneType() else c for c in kind.type.types]
    return kind.types if isinstance(kind, types.UnionType) else (kind,)


def _unmarked(kind: types.Type) -> types.Type:
    return kind.type if isinstance(kind, types.Metadata) else kind


def _left_out(node: Node, field: types.Field, owner: types.StructType) -> bool:
    """An empty box or a null is a key left out, unless leaving it out means "no change" and this is a change."""
    if not node.is_blank:
        return False
    if field.name not in _unset_fields(owner.cls):
        return True
    if node.is_null:
        return types.NoneType() not in _choices(field.type)
    return not (isinstance(field.type, types.StrType) and not field.type.min_length)


@cache
def _unset_fields(cls: Any) -> frozenset[str]:
    defaults = zip(reversed(cls.__struct_fields__), reversed(cls.__struct_defaults__), strict=False)
    return frozenset(name for name, default in defaults if default is UNSET)


def _as_list(node: Node, kind: Any) -> list[Node]:
    """A single value is a list of one. Text is several where no item could hold what parts them."""
    if not isinstance(node.value, str):
        return [node]
    if isinstance(kind, types.TupleType):
        text = node.value.strip().strip("[]()")
        parts = re.split(";" if ";" in text else r",?\s+" if re.search(r"\s", text) else ",", text)
    elif any(_is_closed_term(choice) for choice in _choices(kind.item_type)):
        parts = re.split("[,;]", node.value)
    else:
        return [node]
    return [Node(part.strip(), node.line) for part in parts if part.strip()]


def _is_closed_term(kind: types.Type) -> bool:
    marks = (kind.extra or {}) if isinstance(kind, types.Metadata) else {}
    return "terms" in marks and (not marks.get("open") or marks["noun"] == "tag")
