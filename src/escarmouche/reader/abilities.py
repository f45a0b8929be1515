"""Reading a file's own abilities, and the lists in which a sheet names or writes them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from msgspec import inspect as types
from msgspec.structs import replace

from escarmouche.abilities.entries import Entry, Number
from escarmouche.abilities.keys import choosable
from escarmouche.abilities.language import Words
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.messages import Message, say
from escarmouche.reader import words
from escarmouche.reader.entries import OWN, EntryReader, does_something, entry_type, items_in, key_in, split_words
from escarmouche.reader.nodes import Node
from escarmouche.reader.reading import FAILED, Entries, Reader, find, type_of

NAMED, SPELLS, LEARNT = "abilities", "spells", "learns"
MAX_ABILITIES = 1000


class Added(tuple[Entry, ...]):
    """Entries that were only named: they join those that the fighter has already."""


class AbilityReader(EntryReader):
    """`shared` has the entries that were declared for every sheet of a file, by key, or FAILED for a faulty one."""

    def __init__(self, rules: Ruleset, source: str = "", library: object = None) -> None:
        super().__init__(rules, source, library)
        self.shared: dict[str, Any] = {}
        self.named: set[str] = set()
        """The keys of those that a sheet has taken."""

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
            entry, key = self.value(item, entry_type(self.rules), place), key_in(item)
            if key and key in self.shared:
                self.fault(say("abilities.fault.twice", name=key), item, place)
            self.shared[key] = entry
        return tuple(entry for entry in self.shared.values() if entry is not FAILED)

    def entries(self, node: Node, keys: Iterable[str], path: str) -> Entries:
        known = tuple(keys)
        return super().entries(node, (*known, NAMED) if OWN in known and NAMED not in known else known, path)

    def fields(self, entries: Entries, kind: types.StructType) -> dict[str, Any]:
        if OWN not in kind.cls.__struct_fields__:
            return super().fields(entries, kind)
        self.around += [node for node, _ in entries.values()]
        lists = {key: entries[key] for key in (OWN, NAMED, SPELLS) if key in entries and not entries[key][0].is_blank}
        values = super().fields({key: entry for key, entry in entries.items() if key not in lists}, kind)
        return values | self._held(lists, kind)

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
                    own.append((key_in(written), self.value(written, entry_type(self.rules), place)))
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
        if not found and (not stock or _stock_fault(word, stock)):
            found = _called(word, self._kept)
        if not found:
            return None if stock else ("", self.fault(self._unknown(word, own), item, path))
        key, entry = found
        self.named.add(key if entry is FAILED else entry.key)
        return key, entry if value is None or entry is FAILED else self._with_value(entry, value, path)

    def _stock(self, item: Node, kind: Any, path: str, own: Mapping[str, Any]) -> Any:
        word, _ = _name_and_value(item)
        if word is None or not (fault := _stock_fault(word, kind)) or not self._own_names(own):
            return self.value(item, kind, path)
        is_nearer = fault.code == "did_you_mean" and not words.nearest(word, self._own_names(own), 0.8)
        return self.fault(fault if is_nearer else self._unknown(word, own), item, path)

    def _own_names(self, own: Mapping[str, Any]) -> tuple[str, ...]:
        entries = {**self._kept, **self.shared, **own}
        return tuple(key if one is FAILED else one.shown for key, one in entries.items())

    def _unknown(self, word: str, own: Mapping[str, Any]) -> Message:
        what, names = say("abilities.unknown.entry", word=words.shown(word)), self._own_names(own)
        if near := words.nearest(word, names):
            return say("abilities.fault.did_you_mean", what=what, suggestion=near)
        return say("abilities.fault.yours_are", what=what, names=names[:20]) if names else what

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


def _with_name(name: Node, entry: Node) -> Node:
    pairs = cast(tuple[tuple[Node, Node], ...], entry.value)
    return Node(((Node("id" if find(entry, "name") else "name", name.line), name), *pairs), name.line)


def _entries_in(node: Node, path: str) -> Iterator[tuple[Node, str]]:
    for item, place in _listed(node, path):
        yield _as_entry(item, OWN) or item, place


def _listed(node: Node, path: str) -> Iterator[tuple[Node, str]]:
    """The items of a list, which may also be typed as one line of names, or as a mapping from names."""
    if isinstance(node.value, tuple) and not find(node, "name") and not does_something(node):
        items = [Node((pair,), pair[0].line) for pair in node.value]
    else:
        items = split_words(node) if isinstance(node.value, str) else items_in(node)
    for number, item in enumerate(items, 1):
        several = isinstance(item.value, tuple) and len(item.value) > 1 and not find(item, "name")
        if several and not does_something(item) and not find(item, "ring"):
            yield from ((part, f"{path}[{number}]") for part, _ in _listed(item, path))
        else:
            yield item, f"{path}[{number}]"


def _as_entry(item: Node, key: str) -> Node | None:
    """None for an item that only names one. Under `spells`, a short spell has a name too."""
    if not isinstance(item.value, tuple):
        return None
    if len(item.value) == 1 and does_something(item.value[0][1]) and not does_something(item):
        return _with_name(*item.value[0])
    return item if does_something(item) or (key != SPELLS and find(item, "name")) else None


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


def _stock_fault(word: str, kind: Any) -> Message | None:
    """None for a name that the compendium has."""
    reader = Reader()
    reader.value(Node(word), kind, "")
    return reader.faults[0].message if reader.faults else None


def _list_type(kind: Any) -> Any:
    """A `set` command's may also be left unset."""
    return next(one for one in getattr(kind, "types", (kind,)) if hasattr(one, "item_type"))


def _item_type(kind: Any) -> Any:
    return _list_type(kind).item_type
