"""A fighter being put together from another format, before the one reader checks it."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.common.figures import has_figure
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader.nodes import Node, node_of
from escarmouche.reader.reading import Reader, type_of
from escarmouche.reader.words import shown

NO_NAME = "?"
_LONGEST_QUOTE = 300
_MOST_QUOTES = 200
_MOST_NAMES = 50
_SENTENCE_END = re.compile(r"(?<=[.!?;]) ")


class Draft:
    """`data` has the keys of an encounter's fighter. `place` says where the fighter is, when no line can."""

    def __init__(self, rules: Ruleset, line: int | None = None, *, with_powers: bool = True) -> None:
        self.rules = rules
        self.with_powers = with_powers  # An encounter's `from` has to ask for them.
        self.line = line
        self.place = ""
        self.data: dict[str, Any] = {}
        self.lenient = False  # In a post, what cannot be read is quoted, where a roster's cell would be an error.
        self.name_is_guessed = False
        self.noted: set[str] = set()  # The keys that someone wrote under a label of their own.
        self.verbatim: set[str] = set()  # Those written as in an encounter, which mean just what they say.
        self.is_exported = False
        self.places_taken: set[str] = set()
        self._warnings: list[tuple[str, dict[str, Any]]] = []
        self._left_out: dict[str, dict[str, None]] = {}
        self._unread: dict[tuple[int, str], str] = {}
        self._places: dict[str, str] = {}

    @property
    def name(self) -> str:
        name = self.data.get("name", "")
        return shown(str(name.value if isinstance(name, Node) else name))

    @property
    def warnings(self) -> list[Message]:
        """What was not read comes last, in the order of its lines."""
        found = list(self._warnings)
        for kind, names in self._left_out.items():
            listed = list(names)
            found += [(f"left_out.{kind}", {"names": listed[at : at + _MOST_NAMES]}) for at in _steps(listed)]
        quotes = sorted(self._unread.items(), key=lambda quote: quote[0][0])
        found += [(f"unread.{why}", {"line": line, "text": text}) for (line, text), why in quotes[:_MOST_QUOTES]]
        if len(quotes) > _MOST_QUOTES:
            found.append(("unread.more", {"count": len(quotes) - _MOST_QUOTES, "line": quotes[_MOST_QUOTES][0][0]}))
        name = say("imports.unnamed") if self.name == NO_NAME else self.name
        return [say(f"imports.warning.{key}", name=name, **args) for key, args in found]

    def put(self, path: str, value: object, line: int | None = None, place: str = "") -> None:
        """Sets `rank` or `traits.agility`, and remembers what the file calls it, for the errors."""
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
        harmless = {name: _quoted(value) if isinstance(value, str) else value for name, value in args.items()}
        self._warnings.append((key, harmless))

    def forget(self, *keys: str, about: Callable[[dict[str, Any]], bool] = lambda args: True) -> None:
        """Takes back warnings that no longer hold."""
        self._warnings = [(key, args) for key, args in self._warnings if key not in keys or not about(args)]

    def has_value(self, key: str) -> None:
        """It was said to be missing, and has been found since."""
        for args in (args for warning, args in self._warnings if warning == "usual_values"):
            args["keys"] = [other for other in args["keys"] if other != key]
        self.forget("usual_values", about=lambda args: not args["keys"])

    def left_out(self, kind: str, names: Iterable[str]) -> None:
        """Lists what bears on a fight but has no numbers to carry over."""
        for name in filter(None, (name.strip().removesuffix(".") for name in names)):
            self._left_out.setdefault(kind, {}).update(dict.fromkeys(_passages(name) or [_quoted(name)]))

    def unread(self, text: str, line: int | None, *, reason: str = "not_read", always: bool = False) -> None:
        """Quotes what was not used, if it holds a figure."""
        for passage in _passages(text) or ([_quoted(text)] if always else []):
            self._unread.setdefault((line or 1, passage), reason)

    def sheet(self, source: str) -> Sheet:
        reader = Reader(source)
        sheet: Sheet = reader.value(node_of(self.data, source, self.line), type_of(self.rules.sheet), "")
        if reader.faults:
            raise Unreadable(*(fault._replace(field=self._place_of(fault.field)) for fault in reader.faults))
        return sheet

    def _place_of(self, path: str) -> str:
        known = (place for start, place in self._places.items() if f"{path}.".startswith((f"{start}.", f"{start}[")))
        return next(known, ", ".join(part for part in (self.place, path) if part))


def _steps(names: list[str]) -> range:
    return range(0, len(names), _MOST_NAMES)


def _quoted(text: str) -> str:
    return shown(" ".join(text.split()), _LONGEST_QUOTE)


def _passages(text: str) -> list[str]:
    """The text if it holds a figure. Of a long one, the sentences that do."""
    tidy = " ".join(text.split())
    sentences = [tidy] if len(tidy) <= _LONGEST_QUOTE else _SENTENCE_END.split(tidy)
    parts = (one[at : at + _LONGEST_QUOTE] for one in sentences for at in range(0, len(one), _LONGEST_QUOTE))
    return [_quoted(part) for part in parts if has_figure(part)]
