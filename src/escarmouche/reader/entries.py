"""Reading one ability that a GM wrote, in either language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, cast, runtime_checkable
from unicodedata import normalize

import msgspec
from msgspec import inspect as types
from msgspec.structs import replace

from escarmouche.abilities.entries import ACTIVATIONS, Activation, Entry
from escarmouche.abilities.entry_checking import part_faults
from escarmouche.abilities.formulas import quoted
from escarmouche.abilities.keys import TEST, THIS, choosable, is_amount, known_words
from escarmouche.abilities.language import ABOUT_EITHER, Written
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader import words
from escarmouche.reader.ability_synonyms import EVENTS_BY_ACCENT
from escarmouche.reader.nodes import Node, node_of
from escarmouche.reader.reading import FAILED, Entries, Reader, find, inside, type_of
from escarmouche.reader.translating import Translation

OWN = "own_abilities"
_DOINGS = ("rules", *ACTIVATIONS, "reminder")


@runtime_checkable
class KeepsAbilities(Protocol):
    """A library that holds a GM's abilities too."""

    def abilities(self, rules: str) -> Sequence[Mapping[str, Any]]: ...


def entry_type(rules: Ruleset) -> Any:
    """The struct of this game's entries."""
    return next(field for field in type_of(rules.sheet).fields if field.name == OWN).type.item_type


def read_entry(rules: Ruleset, data: object, *, source: str = "", library: object = None) -> Entry:
    reader = EntryReader(rules, source, library)
    entry = reader.value(node_of(data, source), entry_type(rules), "")
    reader.finish()
    return cast(Entry, entry)


class EntryReader(Reader):
    def __init__(self, rules: Ruleset, source: str = "", library: object = None) -> None:
        super().__init__(source)
        self.rules = rules
        self.around: list[Node] = []
        """What is being read, in which a formula may find the name of an effect."""
        self._library = library
        self._writing = ""
        self._names: set[str] = set()

    def struct(self, node: Node, kind: types.StructType, path: str) -> Any:
        if issubclass(kind.cls, Entry):
            key = key_in(node)
            self._writing = self._compendium_names.get(key, key) if find(node, "replaces") else key
        return super().struct(node, kind, path)

    def fields(self, entries: Entries, kind: types.StructType) -> dict[str, Any]:
        return self._written(entries, kind) if issubclass(kind.cls, Written) else super().fields(entries, kind)

    def faults_of(self, made: object) -> Iterable[tuple[str, Message]]:
        if not isinstance(made, Written):
            return super().faults_of(made)
        return [(key, self._hinted(fault)) for key, fault in part_faults(made, self.rules.vocabulary)]

    def place_of(self, key: str, node: Node, entries: Entries, path: str) -> tuple[Node, str]:
        return _place_of(key, entries) or super().place_of(key, node, entries, path)

    @cached_property
    def _translation(self) -> Translation:
        return Translation(self.rules.vocabulary, self._ability_called)

    def _written(self, entries: Entries, kind: Any) -> dict[str, Any]:
        vocabulary, english, failed = self.rules.vocabulary, dict(entries), {}
        do = words.resolve(_text(entries.get("do")), tuple(vocabulary.outcomes))
        for key, (node, path) in entries.items():
            if node.is_blank:
                continue
            if key == TEST or is_amount(kind.cls, key):
                try:
                    english[key] = self._formula(node, is_test=key == TEST), path
                except Unreadable as error:
                    failed[key] = self.fault(error.faults[0].message, node, path)
            elif key == "event" and (event := EVENTS_BY_ACCENT.get(normalize("NFC", _text_of(node)).strip().lower())):
                english[key] = node._replace(value=event), path
            elif known := known_words(kind.cls, key, vocabulary, do):
                many = any(field.name == key and isinstance(field.default, tuple) for field in kind.fields)
                english[key] = self._words(node, known.words, many=many, of_either=key in ABOUT_EITHER), path
            elif key == "choices" and isinstance(node.value, str):
                english[key] = Node(split_words(node), node.line), path
            elif key == "chosen":
                takes = words.resolve(_text(entries.get("takes")), ("ring", "trait", "skills"))
                english[key] = self._words(node, choosable(takes, vocabulary).words, many=True), path
        values = super().fields(english, kind) | failed
        if FAILED in values.values():
            return values
        if issubclass(kind.cls, Activation) and values.get("slot"):
            values["choices"] = tuple(map(self._slot, values.get("choices", ())))
        return self._tidied(values) if issubclass(kind.cls, Entry) else values

    def _formula(self, node: Node, *, is_test: bool) -> Node:
        if is_test and isinstance(node.value, list) and all(isinstance(one.value, str) for one in node.value):
            tests = [str(one.value) for one in node.value]
            node = Node(" and ".join(f"({test})" if len(tests) > 1 else test for test in tests), node.line)
        elif is_test and isinstance(node.value, tuple):  # As a modifier's is written: {stance: attack}.
            pairs = [(key.value, [one.value for one in items_in(item)]) for key, item in node.value]
            tests = [f"{key} is ({', '.join(map(str, found))})" for key, found in pairs]
            node = Node(" and ".join(tests), node.line)
        if not isinstance(node.value, str) or words.number(node.value) is not None:
            return node
        return node._replace(value=self._translation.formula(node.value))

    def _words(self, node: Node, known: tuple[str, ...], *, many: bool, of_either: bool = False) -> Node:
        if many and isinstance(node.value, str) and len(parts := split_words(node)) > 1:
            node = Node(parts, node.line)
        if isinstance(node.value, list):
            return node._replace(value=[self._words(one, known, many=False, of_either=of_either) for one in node.value])
        if isinstance(node.value, str):
            return node._replace(value=self._translation.word(node.value, known, of_either=of_either))
        return node

    def _slot(self, way: Any) -> Any:
        ring = self._translation.word(way if isinstance(way, str) else way.name, self.rules.vocabulary.slots)
        return ring if isinstance(way, str) else replace(way, name=ring)

    def _tidied(self, values: dict[str, Any]) -> dict[str, Any]:
        """What commands and formulas look up is folded."""
        if values.get("id"):
            values["id"] = fold(values["id"])
        if values.get("replaces"):
            values["replaces"] = self._compendium_names.get(fold(values["replaces"]), values["replaces"])
        if values.get("values"):
            values["values"] = {fold(name): number for name, number in values["values"].items()}
        return values

    def _hinted(self, fault: Message) -> Message:
        """The checks know only English, and what was typed may be nearer to a French word."""
        what = fault.args.get("what")
        hint = isinstance(what, Message) and self._translation.hints.get(fold(str(what.args.get("word"))))
        return say("abilities.fault.did_you_mean", what=what, suggestion=hint) if hint else fault

    @cached_property
    def _compendium_names(self) -> dict[str, str]:
        vocabulary = self.rules.vocabulary
        ids = {id: id for id in vocabulary.compendium()}
        return {fold(name): id for id in ids for name in vocabulary.names_of(id)} | ids

    @cached_property
    def _kept(self) -> dict[str, Entry]:
        found = self._library.abilities(self.rules.name) if isinstance(self._library, KeepsAbilities) else ()
        return {entry.key: entry for entry in (msgspec.convert(one, entry_type(self.rules).cls) for one in found)}

    def _ability_called(self, name: str, strict: bool) -> str | None:
        """One that is not in the compendium is put in quotes, so that the sheet can be read again without it."""
        key = words.folded(name)
        if key == self._writing or words.resolve(name, (THIS,)):
            return quoted(self._writing)
        if key in self._compendium_names:
            return self._compendium_names[key]
        others = {*self._names_around(), *self._kept}
        if key in others:
            return quoted(key)
        if not strict:
            return None
        if near := words.nearest(name, (self._writing, *sorted(others), *self.rules.vocabulary.compendium()), 0.75):
            what = say("abilities.unknown.entry", word=words.shown(name))
            raise Unreadable(say("abilities.fault.did_you_mean", what=what, suggestion=near))
        raise Unreadable(say("abilities.fault.quote_effect", word=words.shown(name)))

    def _names_around(self) -> set[str]:
        while self.around:
            node = self.around.pop()
            if isinstance(node.value, tuple):
                self._names |= {fold(_text_of(find(node, key))) for key in ("name", "id")} - {""}
                self._names |= {fold(str(key.value)) for key, item in node.value if does_something(item)}
                self.around += [item for _, item in node.value]
            elif isinstance(node.value, list):
                self.around += node.value
        return self._names


def _text_of(node: Node | None) -> str:
    return node.value[:300] if node and isinstance(node.value, str) else ""


def _text(entry: tuple[Node, str] | None) -> str:
    return _text_of(entry[0] if entry else None)


def key_in(entry: Node) -> str:
    return next(filter(None, (fold(_text_of(find(entry, key))) for key in ("replaces", "id", "name"))), "")


def items_in(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]


def split_words(node: Node) -> list[Node]:
    return [Node(part.strip(), node.line) for part in re.split("[,;]", str(node.value)) if part.strip()]


def does_something(node: Node) -> bool:
    return any(find(node, key) for key in _DOINGS)


def _place_of(key: str, entries: Entries) -> tuple[Node, str] | None:
    """From a path in English such as `use.then[2].who`, the nearest node that was written."""
    first, *rest = re.findall(r"\w+", key)
    if first not in entries:
        return None
    node, path = entries[first]
    for step in rest:
        if step.isdecimal():
            node, path = items_in(node)[int(step) - 1], f"{path}[{step}]"
        else:
            node, path = find(node, step) or node, inside(path, step)
    return node, path
