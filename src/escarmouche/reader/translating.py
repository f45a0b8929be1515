"""The words and formulas of an ability, from either language into the English that is stored."""

import re
from collections.abc import Callable
from functools import partial

from escarmouche.abilities.evaluation import CHOICE
from escarmouche.abilities.formulas import MAX_LENGTH, OTHER, SKILL
from escarmouche.abilities.keys import NAMING_ABILITIES, RESISTED, number_terms, worded_terms
from escarmouche.abilities.vocabulary import Vocabulary
from escarmouche.reader import words

Resolve = Callable[[str], str | None]

_LONGEST_PHRASE = 8
_LETTERS = r"[^\W\d]\w*"
_WORD = re.compile(_LETTERS)
_JOINED = re.compile(rf"[ '’-]+(?:{_LETTERS}|\d+\b)")
_OTHER = re.compile(r"(?:other|(?:l['’])?autre|cible|target)\s?\.\s?", re.IGNORECASE)
_KEPT = re.compile(r'"(?:[^"\\]|\\.)*"|\d+(?:\.\d+)?|\s+')
_OWN_VALUE = re.compile(r"(?:value|valeur)\.(\w+)", re.IGNORECASE)
_SKILL = re.compile(r"(?:skill|comp[ée]tence)\.(\w+)", re.IGNORECASE)
_GRAMMAR = {
    "is not": r"is\s+not\b|n['’]est\s+pas\b|est\s+pas\b|isn['’]t\b",
    "is": r"is\b|est\b",
    "and": r"and\b|et\b",
    "or": r"or\b|ou\b",
    "not": r"not\b|non\b|pas\b",
    "min": r"min(?=\s*\()",
    "max": r"max(?=\s*\()",
    "k": r"[kg](?![^\W\d])",
    "*": r"x(?![^\W\d])|fois\b",
    ">=": "≥|=>",
    "<=": "≤|=<",
    "=": "==",
}
_GRAMMAR_PATTERNS = {english: re.compile(pattern, re.IGNORECASE) for english, pattern in _GRAMMAR.items()}
_QUOTES = re.compile(r"[«“]([^«»“”\"]*+)[»”]")


class Translation:
    """What it does not know is left as it was typed, and `hints` has what was most likely meant.

    `ability_called` gives the word for an entry's name. It may raise `Unreadable` once `strict`.
    """

    def __init__(self, vocabulary: Vocabulary, ability_called: Callable[[str, bool], str | None]) -> None:
        self._vocabulary = vocabulary
        self._ability_called = ability_called
        self._terms = (*number_terms(vocabulary), *worded_terms(vocabulary), CHOICE, "other")
        self.hints: dict[str, str] = {}

    def word(self, text: str, known: tuple[str, ...], *, of_either: bool = False) -> str:
        other = _OTHER.match(text) if of_either else None
        bare = text[other.end() :] if other else text
        return OTHER * bool(other) + (words.resolve(bare.strip(), known) or self._unknown(bare.strip(), known))

    def formula(self, typed: str) -> str:
        if len(typed) > 2 * MAX_LENGTH:
            return typed
        text, done, at = _QUOTES.sub(lambda quoted: f'"{quoted[1].strip()}"', typed), list[str](), 0
        subject, tested = "", False  # `tested`: what comes next is a word of the subject, or a list of them.
        in_list = False
        while at < len(text):
            if kept := _KEPT.match(text, at):
                english, at = kept[0], kept.end()
                tested = tested and (in_list or english.isspace())
            elif tested and _WORD.match(text, at):
                english, at = self._tested_word(text, at, subject)
                tested = in_list
            elif mark := _OTHER.match(text, at):
                english, at = OTHER, mark.end()
            elif own := _OWN_VALUE.match(text, at):
                english, at = f"value.{words.folded(own[1])}", own.end()
            elif skill := _SKILL.match(text, at):
                english, at = SKILL + (words.resolve(skill[1], self._terms) or words.folded(skill[1])), skill.end()
            elif grammar := _grammar(text, at):
                english, at = grammar
                tested = english in ("is", "is not")
            elif _WORD.match(text, at):
                english, at = self._term(text, at)
                subject = english
            else:
                english, at = text[at], at + 1
                in_list = tested and (english == "(" or (in_list and english != ")"))
                tested = in_list
                english = "," if in_list and english == ";" else english
            done.append(english)
        return "".join(done)

    def _term(self, text: str, at: int) -> tuple[str, int]:
        found = _longest(text, at, partial(words.resolve, candidates=self._terms))
        return found or self._left_as_typed(text, at, self._terms)

    def _tested_word(self, text: str, at: int, subject: str) -> tuple[str, int]:
        term = self._vocabulary.terms.get(subject) or self._vocabulary.terms.get("self" if subject == "other" else "")
        known = (*(term.words or ()), "value") if term else ()
        resolve: Resolve = partial(words.resolve, candidates=known)
        if subject == RESISTED:
            found = _longest(text, at, lambda word: resolve(word) or self._ability_called(word, False))
            return found or self._left_as_typed(text, at, known)
        if subject not in NAMING_ABILITIES:
            return _longest(text, at, resolve) or self._left_as_typed(text, at, known)
        if found := _longest(text, at, lambda word: self._ability_called(word, False) or resolve(word)):
            return found
        word, end = self._left_as_typed(text, at, ())
        return self._ability_called(word, True) or word, end

    def _left_as_typed(self, text: str, at: int, known: tuple[str, ...]) -> tuple[str, int]:
        word = re.compile(r"\w+(?:-[^\W\d]\w*)*" if known is not self._terms else r"\w+").match(text, at)
        assert word
        return self._unknown(word[0], known), word.end()

    def _unknown(self, word: str, known: tuple[str, ...]) -> str:
        if len(self.hints) < 100 and (hint := words.nearest(word, known)):
            self.hints[words.folded(word)] = hint
        return word


def _grammar(text: str, at: int) -> tuple[str, int] | None:
    found = ((english, pattern.match(text, at)) for english, pattern in _GRAMMAR_PATTERNS.items())
    return next(((english, match.end()) for english, match in found if match), None)


def _longest(text: str, at: int, resolve: Resolve) -> tuple[str, int] | None:
    """The longest run of words that means something, such as `rang d'école`, with where it ends."""
    ends: list[int] = []
    part = _WORD.match(text, at)
    while part and len(ends) < _LONGEST_PHRASE:
        ends.append(part.end())
        part = _JOINED.match(text, part.end())
    return next(((found, end) for end in reversed(ends) if (found := resolve(text[at:end]))), None)
