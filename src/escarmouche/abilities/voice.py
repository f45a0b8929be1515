"""Formulas in words: an amount as arithmetic with the game's names, and a test as a phrase."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import prod
from typing import Any, Self, TypeGuard

from escarmouche.abilities.formulas import SKILL, Is, Name, Number, Operation, Tree, parse
from escarmouche.abilities.language import FormulaText
from escarmouche.messages import AllOf, AnyOf, Message

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "over"}
_COMPARISONS = {"<": "<", "<=": "≤", "=": "=", ">=": "≥", ">": ">"}
_SIDES = {"ally", "foe", "same"}
_ZERO, _ONE = Number(0), Number(1)


@dataclass(frozen=True)
class Voice:
    """How one part of an entry speaks: what it calls the two parties, and what some names of its formulas stand for."""

    section: str
    ability: str
    me: str = "owner"
    other: str = "foe"
    known: Mapping[str, Tree] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    """The value that a sheet gives, if that is words."""
    choices: tuple[str, ...] = ()
    is_target_named: bool = False
    """Whether the sentence has named the target already."""

    def say(self, /, *keys: str, **args: Any) -> Message:
        """The first of these keys that the game words, or else that `describe` does."""
        return Message("|".join(f"{section}.{key}" for key in keys for section in (self.section, "describe")), args)

    def named(self, table: str, word: str) -> Message:
        return self.say(f"{table}.{word}", f"any.{table}", "any.word", word=word)

    def knowing(self, names: Mapping[str, Tree]) -> Self:
        return replace(self, known={**self.known, **names})

    def party(self, who: str) -> Message:
        return self.named("party", self._role(who))

    def _role(self, who: str) -> str:
        return {"self": self.me, "other": self.other}.get(who, who)

    def subject(self, who: str) -> Message:
        """The party as the subject of a verb. Only the target has a pronoun, which can then mean nobody else."""
        is_repeated = self.is_target_named and self._role(who) == "target"
        return self.say("party.target_again") if is_repeated else self.party(who)

    def having_named(self, who: str) -> Self:
        return replace(self, is_target_named=True) if who == "other" and self.other == "target" else self

    def joined(self, joint: str, parts: list[Message]) -> Message:
        """By halves, so that a long list does not nest deeply."""
        if len(parts) == 1:
            return parts[0]
        half = len(parts) // 2
        return self.say(
            f"join.{joint}", first=self.joined(joint, parts[:half]), second=self.joined(joint, parts[half:])
        )

    def tree(self, text: FormulaText) -> Tree:
        """With what is known put in, and worked out as far as that goes."""
        return self._worked_out(parse(str(text)))

    def amount(self, text: FormulaText) -> Message:
        return self._figure(self.tree(text))

    def counted(self, noun: str, text: FormulaText) -> Message:
        tree = self.tree(text)
        if isinstance(tree, Number):
            return self.say(f"count.{noun}", count=tree.value)
        return self.say(f"some.{noun}", amount=self._figure(tree) if tree == Name("value") else self._in_brackets(tree))

    def signed(self, text: FormulaText) -> Message:
        """`+2`, `−1k0`, `+ Earth`."""
        tree = self.tree(text)
        first = tree
        while isinstance(first, Operation) and first.operator in _SIGNS and len(first.operands) > 1:
            first = first.operands[0]
        if _is_negation(first) or (isinstance(first, Number) and first.value < 0):
            return self._figure(tree)
        return self.say("sign.plus" if _is_figures(first) else "sign.plus_word", amount=self._figure(tree))

    def test(self, text: str) -> Message:
        return self.under(text)._phrase(self.tree(text))

    def under(self, test: str | None) -> Self:
        """One whose side is in question cannot be called the foe."""
        return replace(self, other="other") if test and self.other == "foe" and _asks_side(parse(test)) else self

    def _worked_out(self, tree: Tree) -> Tree:
        if isinstance(tree, Name):
            return self.known.get(tree.name, tree)
        if not isinstance(tree, Operation):
            return tree
        sign, operands = tree.operator, [self._worked_out(operand) for operand in tree.operands]
        numbers = [operand.value for operand in operands if isinstance(operand, Number)]
        if sign in ("+", "-", "*") and len(numbers) == len(operands):
            first, rest = (numbers[0], numbers[1:]) if len(numbers) > 1 else (0, numbers)
            return Number({"+": sum(numbers), "-": first - sum(rest), "*": prod(numbers)}[sign])
        if sign == "*" and 0 in numbers:
            return _ZERO
        if sign in ("+", "*") and len(numbers) > 1:
            others = [operand for operand in operands if not isinstance(operand, Number)]
            operands = [*others, Number(sum(numbers))] if sign == "+" else [Number(prod(numbers)), *others]
        if sign in ("+", "-", "*") and len(operands) > 1:
            idle = _ONE if sign == "*" else _ZERO
            operands = [one for place, one in enumerate(operands) if one != idle or (sign == "-" and place == 0)]
            if len(operands) == 1:
                return operands[0]
        return Operation(sign, tuple(operands))

    def _figure(self, tree: Tree) -> Message:
        if isinstance(tree, Number):
            return self.say("figure", number=tree.value)
        if isinstance(tree, Name):
            term = self.named("term", tree.name.removeprefix(SKILL))
            return self.say("of_other", what=term, who=self.party("other")) if tree.other else term
        if isinstance(tree, Is):
            return self._phrase(tree)
        sign, (first, *rest) = tree.operator, tree.operands
        if sign == "k":
            rolled, kept = (self._figure(one) if _is_figures(one) else self._in_brackets(one) for one in tree.operands)
            return self.say("dice", rolled=rolled, kept=kept)
        if sign not in _SIGNS:
            return self.say(f"function.{sign}", among=AllOf(map(self._figure, tree.operands)))
        if not rest:
            key = "sign.minus" if _is_figures(first) else "sign.minus_word"
            return self.say(key, amount=self._bracketed(first, "+", "-"))
        looser = ("+", "-") if sign in "*/" else ()
        later = {"+": (), "-": ("+", "-")}.get(sign, tuple(_SIGNS))
        return self.joined(
            _SIGNS[sign], [self._bracketed(first, *looser), *(self._bracketed(one, *later) for one in rest)]
        )

    def _bracketed(self, tree: Tree, *signs: str) -> Message:
        loose = isinstance(tree, Operation) and tree.operator in signs and len(tree.operands) > 1
        return self._in_brackets(tree) if loose else self._figure(tree)

    def _in_brackets(self, tree: Tree) -> Message:
        return self.say("brackets", inside=self._figure(tree))

    def _phrase(self, tree: Tree, *, nested: bool = False) -> Message:
        if isinstance(tree, Is):
            return self._word_test(tree)
        if not isinstance(tree, Operation):
            return self._figure(tree)
        if tree.operator == "not":
            (test,) = tree.operands
            own = self._own_phrase("phrase_not", test) if isinstance(test, Is) else []
            return self.say(*own, "test.not", test=self._phrase(test, nested=True))
        if tree.operator in _COMPARISONS:
            left, right = map(self._figure, tree.operands)
            first = tree.operands[0]
            own = [f"compare.{first.name}.at_least"] if tree.operator == ">=" and _is_own_term(first) else []
            return self.say(*own, "test.compare", left=left, sign=_COMPARISONS[tree.operator], right=right)
        if tree.operator == "or":
            cases = [self._phrase(one, nested=True) for one in tree.operands]
            short = all(isinstance(one, Is) and len(one.words) == 1 for one in tree.operands)
            return self.say("list", items=AnyOf(cases)) if short else self.joined("or", cases)
        if crossing := _crossing(tree):
            amount, term, bar = crossing
            each = list(map(self._phrase, tree.operands))
            return self.say(f"reaches.{amount}.{term}", "list", right=self._figure(bar), items=AllOf(each))
        # What must hold comes first, and then all the exceptions as one.
        refused = [one.operands[0] for one in tree.operands if isinstance(one, Operation) and one.operator == "not"]
        wanted = [self._phrase(one) for one in tree.operands if not isinstance(one, Operation) or one.operator != "not"]
        parts = [self.say("list", items=AllOf(wanted) if nested else wanted)] if wanted else []
        if refused:
            any_refused = refused[0] if len(refused) == 1 else Operation("or", tuple(refused))
            parts.append(self._phrase(Operation("not", (any_refused,))))
        whole = self.say("list", items=parts)
        return self.say("brackets", inside=whole) if nested and refused else whole

    def _word_test(self, test: Is) -> Message:
        name, frame = test.term.name, "other_is" if test.term.other else "is"
        words = [one for word in test.words for one in ((self.words or (word,)) if word == "value" else (word,))]
        own = self._own_phrase("phrase", test._replace(words=tuple(words)))
        # A term that reads the same of both parties, such as the kind of roll, needs no second frame.
        frames = f"{frame}.{name}", f"is.{name}"
        who = self.subject("other" if test.term.other else "self")
        return self.say(*own, *frames, "any.test", who=who, term=name, words=AnyOf(words))

    def _own_phrase(self, table: str, test: Is) -> list[str]:
        word = "this" if test.words[0] == self.ability else test.words[0]
        return [f"{table}.{'other_is' if test.term.other else 'is'}.{test.term.name}.{word}"] * (len(test.words) == 1)


def _is_own_term(tree: Tree) -> TypeGuard[Name]:
    return isinstance(tree, Name) and not tree.other


def _crossing(tree: Operation) -> tuple[str, str, Tree] | None:
    """The amount, the term and the bar of `term >= bar and term - amount < bar`."""
    match tree:
        case Operation(
            "and",
            (Operation(">=", (Name(term, False), bar)), Operation("<", (Operation("-", (again, Name(amount))), same))),
        ) if (again, same) == (Name(term), bar):
            return amount, term, bar
    return None


def _is_negation(tree: Tree) -> bool:
    return isinstance(tree, Operation) and tree.operator == "-" and len(tree.operands) == 1


def _is_figures(tree: Tree) -> bool:
    """Whether it starts with a digit."""
    return isinstance(tree, Number) or (
        isinstance(tree, Operation) and tree.operator == "k" and isinstance(tree.operands[0], Number)
    )


def _asks_side(tree: Tree) -> bool:
    if isinstance(tree, Operation):
        return any(map(_asks_side, tree.operands))
    return isinstance(tree, Is) and tree.term.name == "self" and not _SIDES.isdisjoint(tree.words)
