"""A fighter being put together from another format, before the one reader checks it."""

from collections.abc import Iterable
from typing import Any

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Sheet
from escarmouche.files.nodes import Node, node_of
from escarmouche.files.reading import Reader, type_of
from escarmouche.files.words import shown
from escarmouche.messages import Message, Unreadable, say


class Draft:
    """`data` has the keys of an encounter's fighter. `place` says where the fighter is, when no line can."""

    def __init__(self, rules: Ruleset, line: int | None = None) -> None:
        self.rules = rules
        self.line = line
        self.place = ""
        self.data: dict[str, Any] = {}
        self.warnings: list[Message] = []
        self.noted: set[str] = set()  # The keys that someone wrote under a label of their own.
        self._places: dict[str, str] = {}

    @property
    def name(self) -> str:
        name = self.data.get("name", "")
        return shown(str(name.value if isinstance(name, Node) else name))

    def put(self, path: str, value: object, line: int | None = None, place: str = "") -> None:
        """Sets `rank` or `traits.agility`, and remembers what the file calls it, for the faults."""
        key, _, inner = path.partition(".")
        holder = self.data.setdefault(key, {}) if inner else self.data
        holder[inner or key] = node_of(value, line=line) if line else value
        if place:
            self._places[path] = place

    def add(self, key: str, item: object, line: int | None = None, place: str = "") -> None:
        items = self.data.setdefault(key, [])
        items.append(node_of(item, line=line) if line else item)
        if place:
            self._places[f"{key}[{len(items)}]"] = place

    def warn(self, key: str, /, **args: Any) -> None:
        harmless = {name: shown(value) if isinstance(value, str) else value for name, value in args.items()}
        self.warnings.append(say(f"imports.warning.{key}", name=self.name, **harmless))

    def left_out(self, kind: str, names: Iterable[str]) -> None:
        """Lists what bears on a fight but has no numbers to carry over."""
        if listed := [shown(name.strip()) for name in dict.fromkeys(names) if name.strip()]:
            self.warn(f"left_out.{kind}", names=listed[:50])

    def sheet(self, source: str) -> Sheet:
        reader = Reader(source)
        sheet: Sheet = reader.value(node_of(self.data, source, self.line), type_of(self.rules.sheet), "")
        if reader.faults:
            raise Unreadable(*(fault._replace(field=self._place_of(fault.field)) for fault in reader.faults))
        return sheet

    def _place_of(self, path: str) -> str:
        known = (place for start, place in self._places.items() if f"{path}.".startswith((f"{start}.", f"{start}[")))
        return next(known, ", ".join(part for part in (self.place, path) if part))
