"""Checking a formula against a game's vocabulary, and working it out. Nothing in it is ever run as Python."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from math import floor
from typing import Any, NamedTuple, cast

from msgspec import Struct

from escarmouche.abilities.formulas import SKILL, Is, Name, Number, Operation, Tree, parse
from escarmouche.abilities.vocabulary import Kind, Term, Vocabulary, unknown
from escarmouche.dice.notation import MAX_DICE, MAX_FLAT, Amount
from escarmouche.engine.names import fold
from escarmouche.messages import Unreadable, say

VALUES = ("amount", "failures", "value", "stacks")
"""Numbers that come with the moment or with the ability, and not with a fighter."""
WORDS, CHOICE = "value words", "choice"
"""The keys, among a scope's values, of a value that is words, and of the choice that was made."""
Values = Mapping[str, Any]


class Scope(Struct, frozen=True, gc=False):
    """What a formula reads: its owner, the party that the owner is facing if any, and what is going on."""

    me: Any
    other: Any
    context: Any
    values: Values = {}

    def given(self, values: Values) -> "Scope":
        return Scope(self.me, self.other, self.context, {**self.values, **values}) if values else self


Evaluate = Callable[[Scope], Any]


class Formula(NamedTuple):
    """`value` gives a number, an `Amount` or a bool, as `kind` says."""

    kind: Kind
    value: Evaluate
    names: frozenset[Name]
    words: frozenset[str]
    """Those that it tests for."""
    read: frozenset[Name]
    """Its terms and its words together, each with the party that it is read of."""


@lru_cache(maxsize=4096)
def formula(text: str, vocabulary: Vocabulary, wanted: Kind) -> Formula:
    """Raises `Unreadable`. Where dice are wanted, a number will do."""
    tree = parse(text)
    kind, value = _compile(tree, vocabulary)
    _must_be(kind, wanted)
    names, words = frozenset(_names(tree)), frozenset(_words(tree))
    return Formula(kind, value, names, frozenset(word.name for word in words), names | words)


def holds(test: str | None, vocabulary: Vocabulary, scope: Scope) -> bool:
    return test is None or bool(formula(test, vocabulary, "truth").value(scope))


def number(text: str | float, vocabulary: Vocabulary, scope: Scope) -> float:
    return cast(float, formula(str(text), vocabulary, "number").value(scope))


def amount(text: str | float, vocabulary: Vocabulary, scope: Scope) -> Amount:
    return as_amount(formula(str(text), vocabulary, "dice").value(scope))


def as_amount(value: float | Amount) -> Amount:
    return value if isinstance(value, Amount) else Amount(0, 0, floor(value))


def _names(tree: Tree) -> Iterator[Name]:
    if isinstance(tree, Operation):
        for operand in tree.operands:
            yield from _names(operand)
    elif not isinstance(tree, Number):
        yield tree if isinstance(tree, Name) else tree.term


def _words(tree: Tree) -> Iterator[Name]:
    if isinstance(tree, Operation):
        for operand in tree.operands:
            yield from _words(operand)
    elif isinstance(tree, Is):
        yield from (Name(word, tree.term.other) for word in tree.words)


def _must_be(kind: Kind, wanted: Kind) -> None:
    if kind != wanted and (kind, wanted) != ("number", "dice"):
        raise Unreadable(say(f"abilities.fault.wants_{wanted}"))


def _compile(tree: Tree, vocabulary: Vocabulary) -> tuple[Kind, Evaluate]:
    if isinstance(tree, Number):
        figure = _bounded(tree.value)
        return "number", lambda scope: figure
    if isinstance(tree, Name):
        return "number", _number_term(tree, vocabulary)
    if isinstance(tree, Is):
        return "truth", _word_test(tree, vocabulary)
    kinds, operands = zip(*(_compile(operand, vocabulary) for operand in tree.operands), strict=True)
    if tree.operator in ("and", "or", "not"):
        for kind in kinds:
            _must_be(kind, "truth")
        return "truth", _logic(tree.operator, operands)
    takes_dice = tree.operator in ("+", "-") or (tree.operator == "*" and kinds.count("dice") == 1)
    for kind in kinds:
        _must_be(kind, "dice" if takes_dice else "number")
    if tree.operator == "-" and len(operands) == 1:
        operands = (lambda scope: 0, *operands)
    if "dice" in kinds or tree.operator == "k":
        result: Kind = "dice"
    else:
        result = "truth" if tree.operator in _COMPARISONS else "number"
    combine = (_ON_DICE if result == "dice" else _ON_NUMBERS)[tree.operator]

    def evaluate(scope: Scope) -> Any:
        return reduce(combine, [operand(scope) for operand in operands])

    if any(_names(tree)):
        return result, evaluate
    constant = evaluate(Scope(None, None, None))
    return result, lambda scope: constant


def _logic(word: str, operands: Sequence[Evaluate]) -> Evaluate:
    first, *others = operands
    if word == "not":
        return lambda scope: not first(scope)
    rest = others[0] if len(others) == 1 else _logic(word, others)
    return (
        (lambda scope: first(scope) and rest(scope)) if word == "and" else (lambda scope: first(scope) or rest(scope))
    )


def _skill(name: Name, vocabulary: Vocabulary) -> Term | None:
    skill = name.name.removeprefix(SKILL)
    return vocabulary.any_skill(fold(skill)) if vocabulary.any_skill and skill not in ("", name.name) else None


def _reader(name: Name, vocabulary: Vocabulary, nobody: object) -> Evaluate:
    read = (_skill(name, vocabulary) or vocabulary.terms[name.name]).read
    if name.other:
        return lambda scope: nobody if scope.other is None else read(scope.other, scope.context)
    return lambda scope: read(scope.me, scope.context)


def _number_term(name: Name, vocabulary: Vocabulary) -> Evaluate:
    if name.name in (*VALUES, *vocabulary.values) or name.name.startswith("value."):
        return lambda scope: scope.values.get(name.name, 0)
    if _skill(name, vocabulary):
        return _reader(name, vocabulary, 0)
    if name.name not in vocabulary.terms:
        raise Unreadable(unknown("term", name.name, [*vocabulary.terms, *VALUES, *vocabulary.values]))
    if words := vocabulary.terms[name.name].words:
        raise Unreadable(say("abilities.fault.not_a_number", word=name.name, example=words[0]))
    return _reader(name, vocabulary, 0)


def _word_test(test: Is, vocabulary: Vocabulary) -> Evaluate:
    wanted = frozenset(test.words)
    if test.term.name == CHOICE:
        return lambda scope: not wanted.isdisjoint(scope.values.get(CHOICE, ()))
    term = vocabulary.terms.get(test.term.name)
    if term is None or term.words is None:
        worded = [name for name, other in vocabulary.terms.items() if other.words is not None]
        raise Unreadable(unknown("term", test.term.name, worded))
    for word in test.words:
        if not term.open and word not in (*term.words, "value"):
            raise Unreadable(unknown("word", word, term.words))
    if "value" in wanted:
        read = _reader(test.term, vocabulary, ())
        return lambda scope: not wanted.union(scope.values.get(WORDS, ())).isdisjoint(read(scope))
    words = term.among(wanted) if term.among else term.read
    if test.term.other:
        return lambda scope: scope.other is not None and not wanted.isdisjoint(words(scope.other, scope.context))
    return lambda scope: not wanted.isdisjoint(words(scope.me, scope.context))


def _bounded(figure: float, limit: int = MAX_FLAT) -> float:
    return min(max(figure, -limit), limit)


def _dice(rolled: float, kept: float, flat: float = 0) -> Amount:
    return Amount(floor(_bounded(rolled, MAX_DICE)), floor(_bounded(kept, MAX_DICE)), floor(_bounded(flat)))


def _scaled(first: float | Amount, second: float | Amount) -> float | Amount:
    if isinstance(first, Amount):
        return _dice(*(part * as_amount(second).flat for part in first))
    return _scaled(second, first) if isinstance(second, Amount) else _bounded(first * second)


_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": lambda first, second: _bounded(first + second),
    "-": lambda first, second: _bounded(first - second),
    "*": _scaled,
    "/": lambda first, second: _bounded(first // second) if second else 0,
    "min": min,
    "max": max,
    **_COMPARISONS,
}
_ON_DICE: dict[str, Callable[[Any, Any], Any]] = {
    "+": lambda first, second: _dice(*map(operator.add, as_amount(first), as_amount(second))),
    "-": lambda first, second: _dice(*map(operator.sub, as_amount(first), as_amount(second))),
    "*": _scaled,
    "k": _dice,
}
