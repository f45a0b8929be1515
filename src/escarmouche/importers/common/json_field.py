"""Looking into another program's JSON, where any key may be absent and any number may be text."""

from collections.abc import Iterable

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.names import fold
from escarmouche.importers.common.figures import POOL
from escarmouche.messages import Unreadable, say
from escarmouche.reader import words
from escarmouche.reader.nodes import Node
from escarmouche.reader.reading import FAILED, Reader, inside, type_of

_NOTHING = ("n/a", "na", "-", "—", "–")
_LARGEST = 100_000
_LONGEST_DICE = 300
_MOST_ITEMS = 2000


class JsonField:
    """A place in the document, which may hold nothing. What is there but cannot be read is noted as an error."""

    def __init__(self, node: Node, reader: Reader, path: str = "") -> None:
        self.node = node
        self.reader = reader
        self.path = path

    def __bool__(self) -> bool:
        value = self.node.value
        return bool(value) and not self.node.is_blank and not (isinstance(value, str) and value.lower() in _NOTHING)

    def __getitem__(self, key: str) -> "JsonField":
        """`armorTn` and `armor_tn` are one key, and whichever of them is not null is taken."""
        wanted = words.squash(key)
        found = [(word, field) for word, field in self.pairs() if words.squash(word) == wanted]
        if len({word for word, _ in found}) < len(found):
            found[-1][1].fault("files.repeated", key=key)
        given = sorted((pair for pair in found if not pair[1].node.is_null), key=lambda pair: pair[0] != key)
        return given[0][1] if given else JsonField(Node(None, self.node.line), self.reader, inside(self.path, key))

    def has(self, key: str) -> bool:
        return isinstance(self.node.value, tuple) and any(words.squash(k) == words.squash(key) for k, _ in self.pairs())

    def pairs(self) -> list[tuple[str, "JsonField"]]:
        if isinstance(self.node.value, tuple):
            named = ((str(key.value), item) for key, item in self.node.value)
            return [(word, JsonField(item, self.reader, inside(self.path, words.shown(word)))) for word, item in named]
        if self:
            self.fault("files.expected.mapping")
        return []

    def items(self) -> list["JsonField"]:
        if isinstance(self.node.value, list) and len(self.node.value) > _MOST_ITEMS:
            self.fault("files.too_many_items", limit=_MOST_ITEMS)
            return []
        if isinstance(self.node.value, list):
            return [JsonField(item, self.reader, f"{self.path}[{at}]") for at, item in enumerate(self.node.value, 1)]
        return [self] if self else []

    def text(self) -> str:
        if isinstance(self.node.value, list | tuple) and self.node.value:
            self.fault("files.expected.single")
            return ""
        return str(self.node.value).strip() if self else ""

    def word(self) -> str:
        """A keyword, folded."""
        return fold(self.text()[:100])

    def texts(self) -> list[str]:
        """A list of words, or of things that have a name."""
        named = (item["name"] if isinstance(item.node.value, tuple) else item for item in self.items())
        return [text for item in named if (text := item.text())]

    def number(self, default: int = 0) -> int:
        value = self.reader.value(self.node, type_of(int), self.path) if self else FAILED
        if value is not FAILED and abs(value) > _LARGEST:
            self.fault("files.out_of_range", text=str(value), low=-_LARGEST, high=_LARGEST)
            return default
        return default if value is FAILED else int(value)

    def figure(self) -> float | None:
        """A number that need not be whole. Anything else is None, and no error."""
        return words.number(self.node.value) if isinstance(self.node.value, str) else None

    def flag(self, default: bool = False) -> bool:
        value = self.reader.value(self.node, type_of(bool), self.path) if self else FAILED
        return default if value is FAILED else bool(value)

    def dice(self) -> str | None:
        """Dice notation in its canonical spelling, or None for anything else, such as "special"."""
        try:
            return str(parse_amount(self.text()[:_LONGEST_DICE]))
        except Unreadable:
            return None

    def figures_besides(self, known: Iterable[str]) -> list["JsonField"]:
        """The figures other than 0 under any other key, however deep."""
        passed = {words.squash(key) for key in known}
        return [one for key, field in self.pairs() if words.squash(key[:100]) not in passed for one in field._figures()]

    def _figures(self) -> list["JsonField"]:
        if isinstance(self.node.value, str):
            return [self] if words.number(self.node.value) or POOL.fullmatch(self.node.value) else []
        inner = self.items() if isinstance(self.node.value, list) else [field for _, field in self.pairs()]
        return [one for field in inner for one in field._figures()]

    def fault(self, key: str, /, **args: object) -> None:
        self.reader.fault(say(key, **args), self.node, self.path)

    @property
    def place(self) -> tuple[int | None, str]:
        return self.node.line, self.path
