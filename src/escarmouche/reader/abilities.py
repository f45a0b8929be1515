"""Reading the abilities that a GM writes, and the sheets that name them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, cast, runtime_checkable
from unicodedata import normalize

import msgspec
from msgspec import inspect as types
from msgspec.structs import replace

from escarmouche.abilities.entries import Activation, Entry, Number
from escarmouche.abilities.entry_checking import part_faults
from escarmouche.abilities.formulas import quoted
from escarmouche.abilities.keys import TEST, THIS, choosable, is_amount, known_words
from escarmouche.abilities.language import ABOUT_EITHER, Words, Written
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader import words
from escarmouche.reader.ability_synonyms import EVENTS_BY_ACCENT
from escarmouche.reader.nodes import Node, node_of
from escarmouche.reader.reading import FAILED, Entries, Reader, find, inside, type_of
from escarmouche.reader.translating import Translation

OWN, NAMED, SPELLS, LEARNT = "own_abilities", "abilities", "spells", "learns"
MAX_ABILITIES = 1000
_DOINGS = ("rules", "tick", "use", "ask", "spell", "reminder")


@runtime_checkable
class KeepsAbilities(Protocol):
    """A library that holds a GM's abilities too."""

    def abilities(self, rules: str) -> Sequence[Mapping[str, Any]]: ...


class Added(tuple[Entry, ...]):
    """Entries that were only named: they join those that the fighter has already."""


def entry_type(rules: Ruleset) -> Any:
    """The struct of this game's entries."""
    return next(field for field in type_of(rules.sheet).fields if field.name == OWN).type.item_type


def read_entry(rules: Ruleset, data: object, *, source: str = "", library: object = None) -> Entry:
    reader = AbilityReader(rules, source, library)
    entry = reader.value(node_of(data, source), entry_type(rules), "")
    reader.finish()
    return cast(Entry, entry)


class AbilityReader(Reader):
    """`shared` has the entries that were declared for every sheet of a file, by key, or FAILED for a faulty one."""

    def __init__(self, rules: Ruleset, source: str = "", library: object = None) -> None:
        super().__init__(source)
        self.rules = rules
        self.shared: dict[str, Any] = {}
        self.named: set[str] = set()
        """The keys of those that a sheet has taken."""
        self.around: list[Node] = []
        """What is being read, in which a formula may find the name of an effect."""
        self._library = library
        self._writing = ""
        self._names: set[str] = set()

    def declare(self, node: Node, path: str) -> tuple[Entry, ...]:
        """A file's own `abilities`: a list of entries, or a mapping from their names."""
        items = list(_entries_in(node, path))
        if len(items) > MAX_ABILITIES:
            self.fault(say("files.too_many_items", limit=MAX_ABILITIES), node, path)
            return ()
        self.around.append(Node([item for item, _ in items]))
        for item, place in items:
            if not isinstance(item.value, tuple):
                self.fault(say("abilities.fault.not_an_entry"), item, place)
                continue
            entry, key = self.value(item, entry_type(self.rules), place), _key_of(item)
            if key and key in self.shared:
                self.fault(say("abilities.fault.twice", name=key), item, place)
            self.shared[key] = entry
        return tuple(entry for entry in self.shared.values() if entry is not FAILED)

    def entries(self, node: Node, keys: Iterable[str], path: str) -> Entries:
        known = tuple(keys)
        return super().entries(node, (*known, NAMED) if OWN in known and NAMED not in known else known, path)

    def struct(self, node: Node, kind: types.StructType, path: str) -> Any:
        if issubclass(kind.cls, Entry):
            key = _key_of(node)
            self._writing = self._compendium_names.get(key, key) if find(node, "replaces") else key
        return super().struct(node, kind, path)

    def fields(self, entries: Entries, kind: types.StructType) -> dict[str, Any]:
        if issubclass(kind.cls, Written):
            return self._written(entries, kind)
        if OWN not in kind.cls.__struct_fields__:
            return super().fields(entries, kind)
        self.around += [node for node, _ in entries.values()]
        lists = {key: entries[key] for key in (OWN, NAMED, SPELLS) if key in entries and not entries[key][0].is_blank}
        values = super().fields({key: entry for key, entry in entries.items() if key not in lists}, kind)
        return values | self._held(lists, kind)

    def faults_of(self, made: object) -> Iterable[tuple[str, Message]]:
        if not isinstance(made, Written):
            return super().faults_of(made)
        return [(key, self._hinted(fault)) for key, fault in part_faults(made, self.rules.vocabulary)]

    def place_of(self, key: str, node: Node, entries: Entries, path: str) -> tuple[Node, str]:
        return _place_of(key, entries) or super().place_of(key, node, entries, path)

    # The words of an entry.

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
            pairs = [(key.value, [one.value for one in _items(item)]) for key, item in node.value]
            tests = [f"{key} is ({', '.join(map(str, found))})" for key, found in pairs]
            node = Node(" and ".join(tests), node.line)
        if not isinstance(node.value, str) or words.number(node.value) is not None:
            return node
        return node._replace(value=self._translation.formula(node.value))

    def _words(self, node: Node, known: tuple[str, ...], *, many: bool, of_either: bool = False) -> Node:
        if many and isinstance(node.value, str) and len(parts := _split(node)) > 1:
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
                self._names |= {fold(str(key.value)) for key, item in node.value if _does_something(item)}
                self.around += [item for _, item in node.value]
            elif isinstance(node.value, list):
                self.around += node.value
        return self._names

    # The entries of a sheet.

    def _held(self, lists: Entries, kind: types.StructType) -> dict[str, Any]:
        """The values of a sheet's lists of abilities. Whatever is not the compendium's goes to its own."""
        before, declared = len(self.faults), {field.name: field.type for field in kind.fields}
        own: list[tuple[str, Any]] = []
        values: dict[str, Any] = {}
        places: dict[str, tuple[Node, str]] = {}
        for key, (node, path) in lists.items():
            stock, item_type = [], None if key == OWN or key not in declared else _item_type(declared[key])
            items = list(_listed(node, path))
            if len(items) > (limit := _list_type(declared[OWN]).max_length):
                self.fault(say("files.too_many_items", limit=limit), node, path)
                continue
            for item, place in items:
                if written := _as_entry(item, key):
                    own.append((_key_of(written), self.value(written, entry_type(self.rules), place)))
                elif (named := self._named(item, place, dict(own), item_type)) is not None:
                    own = [*(one for one in own if one[0] != named[0]), named]
                else:
                    stock.append(self._stock(item, item_type, place, dict(own)))
                    continue
                if own[-1][1] is not FAILED:
                    places[own[-1][1].key] = item, place
            if item_type:
                values[key] = tuple(stock)
        entries = [entry for _, entry in own]
        for entry in entries:
            if (
                entry is not FAILED
                and not entry.chosen
                and (known := choosable(entry.takes, self.rules.vocabulary).words)
            ):
                self.fault(say("abilities.fault.needs_chosen", name=entry.shown, example=known[0]), *places[entry.key])
        if len(self.faults) > before or FAILED in entries:
            return {OWN: FAILED}
        if OWN in lists or (NAMED in lists and NAMED not in declared):
            return values | {OWN: tuple(entries)}
        if LEARNT in declared:
            return values | ({LEARNT: tuple(entries)} if entries else {})
        return values | ({OWN: Added(entries)} if entries else {})

    def _named(self, item: Node, path: str, own: Mapping[str, Any], stock: Any) -> tuple[str, Any] | None:
        """The sheet's own come first, then the file's, then the compendium's, then the library's."""
        word, value = _name_and_value(item)
        if word is None:
            return None if stock else ("", self.fault(say("abilities.fault.not_an_entry"), item, path))
        found = _called(word, own) or _called(word, self.shared)
        if not found and not (stock and _is_stock(word, stock)):
            found = _called(word, self._kept)
        if not found:
            return None if stock else ("", self.fault(self._unknown(word, own), item, path))
        key, entry = found
        self.named.add(key if entry is FAILED else entry.key)
        return key, entry if value is None or entry is FAILED else self._with_value(entry, value, path)

    def _stock(self, item: Node, kind: Any, path: str, own: Mapping[str, Any]) -> Any:
        word, _ = _name_and_value(item)
        if word is not None and not _is_stock(word, kind) and self._near(word, own):
            return self.fault(self._unknown(word, own), item, path)
        return self.value(item, kind, path)

    def _near(self, word: str, own: Mapping[str, Any], likeness: float = 0.8) -> str | None:
        entries = {**self._kept, **self.shared, **own}
        return words.nearest(word, tuple(key if one is FAILED else one.shown for key, one in entries.items()), likeness)

    def _unknown(self, word: str, own: Mapping[str, Any]) -> Message:
        what = say("abilities.unknown.entry", word=words.shown(word))
        near = self._near(word, own, 0.6)
        return say("abilities.fault.did_you_mean", what=what, suggestion=near) if near else what

    def _with_value(self, entry: Entry, node: Node, path: str) -> Any:
        """The entry with the value that a sheet gives it."""
        if isinstance(node.value, str) and words.resolve(node.value, ("active",)):
            given: dict[str, Any] = {"active": True}
        elif entry.takes is None:
            return self.fault(say("abilities.fault.takes_nothing", name=entry.shown), node, path)
        elif entry.takes == "number":
            given = {"value": self.value(node, type_of(Number), path)}
        elif entry.takes == "numbers":
            numbers = self.value(node, type_of(dict[str, Number]), path)
            if numbers is not FAILED and (odd := [name for name in numbers if fold(name) not in entry.values]):
                return self.fault(words.unknown("key", odd[0], tuple(entry.values)), node, path)
            given = {
                "values": numbers if numbers is FAILED else entry.values | {fold(k): v for k, v in numbers.items()}
            }
        else:
            known = choosable(entry.takes, self.rules.vocabulary).words
            given = {"chosen": self.value(self._words(node, known, many=True), type_of(Words), path)}
        if FAILED in given.values():
            return FAILED
        made = replace(entry, **given)
        return next((self.fault(fault, node, path) for _, fault in self.faults_of(made)), made)


def _text_of(node: Node | None) -> str:
    return node.value[:300] if node and isinstance(node.value, str) else ""


def _text(entry: tuple[Node, str] | None) -> str:
    return _text_of(entry[0] if entry else None)


def _key_of(entry: Node) -> str:
    return next(filter(None, (fold(_text_of(find(entry, key))) for key in ("replaces", "id", "name"))), "")


def _items(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]


def _split(node: Node) -> list[Node]:
    return [Node(part.strip(), node.line) for part in re.split("[,;]", str(node.value)) if part.strip()]


def _does_something(node: Node) -> bool:
    return any(find(node, key) for key in _DOINGS)


def _with_name(name: Node, entry: Node) -> Node:
    pairs = cast(tuple[tuple[Node, Node], ...], entry.value)
    return Node(((Node("id" if find(entry, "name") else "name", name.line), name), *pairs), name.line)


def _entries_in(node: Node, path: str) -> Iterator[tuple[Node, str]]:
    for item, place in _listed(node, path):
        yield _as_entry(item, OWN) or item, place


def _listed(node: Node, path: str) -> Iterator[tuple[Node, str]]:
    """The items of a list, which may also be typed as one line of names, or as a mapping from names."""
    if isinstance(node.value, tuple) and not find(node, "name") and not _does_something(node):
        items = [Node((pair,), pair[0].line) for pair in node.value]
    else:
        items = _split(node) if isinstance(node.value, str) else _items(node)
    for number, item in enumerate(items, 1):
        several = isinstance(item.value, tuple) and len(item.value) > 1 and not find(item, "name")
        if several and not _does_something(item) and not find(item, "ring"):
            yield from ((part, f"{path}[{number}]") for part, _ in _listed(item, path))
        else:
            yield item, f"{path}[{number}]"


def _as_entry(item: Node, key: str) -> Node | None:
    """None for an item that only names one. Under `spells`, a short spell has a name too."""
    if not isinstance(item.value, tuple):
        return None
    if len(item.value) == 1 and _does_something(item.value[0][1]) and not _does_something(item):
        return _with_name(*item.value[0])
    return item if _does_something(item) or (key != SPELLS and find(item, "name")) else None


def _name_and_value(item: Node) -> tuple[str | None, Node | None]:
    if isinstance(item.value, tuple) and len(item.value) == 1 and not find(item, "name"):
        name, value = item.value[0]
        return str(name.value), None if value.is_blank else value
    return item.value if isinstance(item.value, str) and not item.is_blank else None, None


def _called(word: str, entries: Mapping[str, Any]) -> tuple[str, Any] | None:
    name = words.folded(word)
    named = (key for key, entry in entries.items() if entry is not FAILED and fold(entry.shown) == name)
    key = name if name in entries else next(named, None)
    return None if key is None else (key, entries[key])


def _is_stock(word: str, kind: Any) -> bool:
    return Reader().value(Node(word), kind, "") is not FAILED


def _list_type(kind: Any) -> Any:
    """A `set` command's may also be left unset."""
    return next(one for one in getattr(kind, "types", (kind,)) if hasattr(one, "item_type"))


def _item_type(kind: Any) -> Any:
    return _list_type(kind).item_type


def _place_of(key: str, entries: Entries) -> tuple[Node, str] | None:
    """From a path in English such as `use.then[2].who`, the nearest node that was written."""
    first, *rest = re.findall(r"\w+", key)
    if first not in entries:
        return None
    node, path = entries[first]
    for step in rest:
        if step.isdecimal():
            node, path = _items(node)[int(step) - 1], f"{path}[{step}]"
        else:
            node, path = find(node, step) or node, inside(path, step)
    return node, path
