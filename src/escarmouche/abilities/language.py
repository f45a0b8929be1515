"""A rule, as it is written in data. docs/abilities.md describes the language."""

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from escarmouche.abilities.evaluation import formula
from escarmouche.abilities.formulas import split_other
from escarmouche.abilities.vocabulary import Kind, Vocabulary, unknown
from escarmouche.engine.events import EventName
from escarmouche.engine.schema import FieldFaults
from escarmouche.messages import Message, Unreadable, say

FormulaText = str | int | float
Words = str | tuple[str, ...]
Change = Literal["add", "set", "at_least", "at_most"]
CHANGES: tuple[Change, ...] = ("add", "set", "at_least", "at_most")


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that an event leads to, for the rule's owner or for the other party."""

    do: str
    who: Literal["self", "other"] = "self"
    amount: FormulaText | None = None
    what: str | None = None


class Rule(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """It changes a stat (`to`), forbids an action, ignores other abilities, or answers an event, `when` that holds.

    `label` and `refusal` are catalogue keys: of its line in a breakdown, and of the sentence that refuses an action.
    """

    to: Words = ()
    add: FormulaText | None = None
    set: FormulaText | None = None
    at_least: FormulaText | None = None
    at_most: FormulaText | None = None
    forbid: Words = ()
    ignore: Words = ()
    event: EventName | None = None
    then: tuple[Outcome, ...] = ()
    when: str | None = None
    label: str | None = None
    refusal: str | None = None

    def changes(self) -> list[tuple[Change, str]]:
        return [(change, str(text)) for change in CHANGES if (text := getattr(self, change)) is not None]


def listed(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def rule_faults(rule: Rule, vocabulary: Vocabulary) -> FieldFaults:
    """All that keeps a rule from being played in this game, each with its key."""
    if sum(map(bool, (rule.to, rule.forbid, rule.ignore, rule.event))) != 1:
        yield "to", say("abilities.fault.one_purpose")
    if len(rule.changes()) != bool(rule.to):
        yield "add", say("abilities.fault.one_change")
    if bool(rule.then) != bool(rule.event):
        yield "then", say("abilities.fault.event_and_then")
    yield from _unknown_words("to", "stat", rule.to, vocabulary.stats)
    yield from _unknown_words("forbid", "action", rule.forbid, vocabulary.actions)
    yield from _unknown_words("ignore", "ability", rule.ignore, vocabulary.ignorable)
    takes_dice = all(vocabulary.stats.get(split_other(stat).name) != "number" for stat in listed(rule.to))
    for change, text in rule.changes():
        yield from _formula_faults(change, text, vocabulary, "dice" if takes_dice and change == "add" else "number")
    if rule.when is not None:
        yield from _formula_faults("when", rule.when, vocabulary, "truth")
    for number, outcome in enumerate(rule.then, start=1):
        yield from ((f"then[{number}].{key}", fault) for key, fault in _outcome_faults(outcome, vocabulary))


def _outcome_faults(outcome: Outcome, vocabulary: Vocabulary) -> FieldFaults:
    if outcome.do not in vocabulary.outcomes:
        yield "do", unknown("outcome", outcome.do, vocabulary.outcomes)
    elif (words := vocabulary.outcomes[outcome.do]) is None:
        yield from _formula_faults(
            "amount", "" if outcome.amount is None else str(outcome.amount), vocabulary, "number"
        )
    elif outcome.what not in words:
        yield "what", unknown("word", outcome.what or "", words)


def _unknown_words(key: str, noun: str, words: Words, known: Collection[str]) -> Iterator[tuple[str, Message]]:
    for word in listed(words):
        if (name := split_other(word).name) not in known:
            yield key, unknown(noun, name, known)


def _formula_faults(key: str, text: str, vocabulary: Vocabulary, wanted: Kind) -> FieldFaults:
    try:
        formula(text, vocabulary, wanted)
    except Unreadable as error:
        yield key, error.faults[0].message
