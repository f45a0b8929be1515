"""Parsing a formula, such as `2 * rank`, `(rank)k0 + 3` or `stance is attack and other.rank < 3`, into a tree."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from escarmouche.engine.names import fold
from escarmouche.messages import Unreadable, say

MAX_LENGTH = 600
MAX_DEPTH = 12
OTHER = "other."
SKILL = "skill."
COMPARISONS = ("<", "<=", "=", ">=", ">")
FUNCTIONS = ("min", "max")

_TOKEN = re.compile(
    r"""(?<=[0-9)])[kg](?=[0-9(])  # the k of 3k2
      | [0-9]{1,6}(?:\.[0-9]{1,3})?
      | [^\W0-9][\w.]*
      | "(?:[^"\\]|\\.)*"
      | [<>]=? | \S""",
    re.VERBOSE,
)
_SIGNS = str.maketrans("−–×÷", "--*/")
_KEYWORDS = ("and", "or", "not", "is", "k", "g")
_BINDING = {"or": 0, "and": 1, "not": 2, **dict.fromkeys(COMPARISONS, 3), "+": 4, "-": 4, "*": 5, "/": 5}
_BINDING |= {"negative": 6, "k": 7}


class Number(NamedTuple):
    value: float


class Name(NamedTuple):
    """A term of the game. It is the owner's, or with `other` that of whoever the owner is facing."""

    name: str
    other: bool = False


class Is(NamedTuple):
    """Whether a term has any of these words."""

    term: Name
    words: tuple[str, ...]


class Operation(NamedTuple):
    """`k` makes dice of two numbers. A `-` or a `not` may have a single operand."""

    operator: str
    operands: tuple["Tree", ...]


Tree = Number | Name | Is | Operation


def parse(text: str) -> Tree:
    if len(text) > MAX_LENGTH:
        raise Unreadable(say("abilities.fault.too_long", limit=MAX_LENGTH))
    parser = _Parser(_TOKEN.findall(text.translate(_SIGNS)))
    tree = parser.either()
    parser.expect("")
    return tree


def quoted(word: str) -> str:
    """Any text, as one word of a formula."""
    return json.dumps(word, ensure_ascii=False)


def written(tree: Tree) -> str:
    """Text that parses to this tree."""
    if isinstance(tree, Number):
        return str(tree.value)
    if isinstance(tree, Name):
        return "other" if tree == Name("self", other=True) else OTHER * tree.other + tree.name
    if isinstance(tree, Is):
        words = [
            word if re.fullmatch(r"[^\W0-9]\w*", word) and word not in _KEYWORDS else quoted(word)
            for word in tree.words
        ]
        return f"{written(tree.term)} is " + (words[0] if len(words) == 1 else f"({', '.join(words)})")
    if tree.operator in FUNCTIONS:
        return f"{tree.operator}({', '.join(map(written, tree.operands))})"
    parts = [written(one) if _binding(one) > _binding(tree) else f"({written(one)})" for one in tree.operands]
    if len(parts) == 1:
        return f"not {parts[0]}" if tree.operator == "not" else f"-{parts[0]}"
    if tree.operator == "k":
        return "k".join(part if part[0] in "(0123456789" else f"({part})" for part in parts)
    return f" {tree.operator} ".join(parts)


def _binding(tree: Tree) -> int:
    if isinstance(tree, Is):
        return _BINDING["="]
    if not isinstance(tree, Operation) or tree.operator in FUNCTIONS:
        return max(_BINDING.values()) + 1
    return _BINDING["negative" if tree.operator == "-" and len(tree.operands) == 1 else tree.operator]


def split_other(name: str) -> Name:
    if name == "other":  # As in `other is slower`.
        return Name("self", other=True)
    return Name(name.removeprefix(OTHER), name.startswith(OTHER))


class _Parser:
    """One method for each level of precedence, from the loosest."""

    def __init__(self, tokens: list[str]) -> None:
        self._left = ["", *reversed(tokens)]
        self._depth = 0

    def either(self) -> Tree:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unreadable(say("abilities.fault.too_deep", limit=MAX_DEPTH))
        tree = self._chain(self._both, "or")
        self._depth -= 1
        return tree

    def expect(self, token: str) -> None:
        if self._left[-1] != token:
            raise self._unexpected()
        self._left.pop()

    def _both(self) -> Tree:
        return self._chain(self._negation, "and")

    def _negation(self) -> Tree:
        return Operation("not", (self._test(),)) if self._take("not") else self._test()

    def _test(self) -> Tree:
        left = self._sum()
        if isinstance(left, Name) and self._take("is"):
            return Operation("not", (Is(left, self._words()),)) if self._take("not") else Is(left, self._words())
        if comparison := self._take(*COMPARISONS):
            return Operation(comparison, (left, self._sum()))
        return left

    def _sum(self) -> Tree:
        return self._chain(self._product, "+", "-")

    def _product(self) -> Tree:
        return self._chain(self._signed, "*", "/")

    def _signed(self) -> Tree:
        return Operation("-", (self._dice(),)) if self._take("-", "+") == "-" else self._dice()

    def _dice(self) -> Tree:
        rolled = self._atom()
        return Operation("k", (rolled, self._atom())) if self._take("k", "g") else rolled

    def _atom(self) -> Tree:
        if self._take("("):
            inside = self.either()
            self.expect(")")
            return inside
        if re.match("[0-9]", self._left[-1]):
            figure = self._left.pop()
            return Number(float(figure) if "." in figure else int(figure))
        if function := self._take(*FUNCTIONS):
            self.expect("(")
            operands = [self.either()]
            while self._take(","):
                operands.append(self.either())
            self.expect(")")
            return Operation(function, tuple(operands))
        return split_other(self._name().lower())

    def _words(self) -> tuple[str, ...]:
        if not self._take("("):
            return (self._word(),)
        words = [self._word()]
        while self._take(","):
            words.append(self._word())
        self.expect(")")
        return tuple(words)

    def _word(self) -> str:
        if len(self._left[-1]) > 1 and self._left[-1].startswith('"'):
            return fold(self._left.pop()[1:-1].replace('\\"', '"').replace("\\\\", "\\"))
        word = self._name()
        while self._take("-"):  # As in no-dachi.
            word += "-" + self._name()
        return fold(word)

    def _name(self) -> str:
        if not re.match(r"[^\W0-9]", self._left[-1]) or self._left[-1].lower() in _KEYWORDS:
            raise self._unexpected()
        return self._left.pop()

    def _chain(self, operand: Callable[[], Tree], *operators: str) -> Tree:
        tree = operand()
        while operator := self._take(*operators):
            same = isinstance(tree, Operation) and tree.operator == operator and len(tree.operands) > 1
            before = tree.operands if same and isinstance(tree, Operation) else (tree,)
            tree = Operation(operator, (*before, operand()))
        return tree

    def _take(self, *tokens: str) -> str | None:
        return self._left.pop().lower() if self._left[-1].lower() in tokens else None

    def _unexpected(self) -> Unreadable:
        token = self._left[-1]
        return Unreadable(
            say("abilities.fault.unexpected", word=token[:40]) if token else say("abilities.fault.cut_short")
        )
