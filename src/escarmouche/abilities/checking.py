"""All that keeps an entry or a rule from being played in a game, each fault with its key."""

from collections.abc import Collection

from msgspec.structs import fields

from escarmouche.abilities.evaluation import formula
from escarmouche.abilities.formulas import split_other
from escarmouche.abilities.language import ABOUT_EITHER, FormulaText, Outcome, Rule, Words, listed
from escarmouche.abilities.vocabulary import Kind, Vocabulary, unknown
from escarmouche.engine.schema import FieldFaults
from escarmouche.messages import Unreadable, say

_ANY_OUTCOME = ("do", "who", "within", "when")
_DEFAULTS = {field.name: field.default for field in fields(Outcome)}


def rule_faults(rule: Rule, vocabulary: Vocabulary) -> FieldFaults:
    """With those of its outcomes."""
    yield from own_rule_faults(rule, vocabulary)
    for number, outcome in enumerate(rule.then, start=1):
        yield from within(f"then[{number}]", outcome_faults(outcome, vocabulary))


def own_rule_faults(rule: Rule, vocabulary: Vocabulary) -> FieldFaults:
    if sum(map(bool, (rule.to, rule.forbid, rule.allow, rule.ignore, rule.event))) != 1:
        yield "to", say("abilities.fault.one_purpose")
    if len(rule.changes()) != bool(rule.to):
        yield "add", say("abilities.fault.one_change")
    if bool(rule.then) != bool(rule.event):
        yield "then", say("abilities.fault.event_and_then")
    yield from word_faults("to", "stat", rule.to, vocabulary.stats)
    yield from word_faults("forbid", "action", rule.forbid, vocabulary.actions)
    yield from word_faults("allow", "permission", rule.allow, vocabulary.permissions)
    yield from word_faults("ignore", "ability", rule.ignore, vocabulary.ignorable)
    yield from word_faults("event", "event", rule.event or (), vocabulary.events)
    takes_dice = all(vocabulary.stats.get(split_other(stat).name) != "number" for stat in listed(rule.to))
    for change, text in rule.changes():
        yield from formula_faults(change, text, vocabulary, "dice" if takes_dice and change == "add" else "number")
    yield from formula_faults("when", rule.when, vocabulary, "truth")


def outcome_faults(outcome: Outcome, vocabulary: Vocabulary) -> FieldFaults:
    """With those of the rules and outcomes that it holds."""
    yield from own_outcome_faults(outcome, vocabulary)
    for number, rule in enumerate(outcome.rules, start=1):
        yield from within(f"rules[{number}]", rule_faults(rule, vocabulary))
    for number, sequel in enumerate(outcome.then, start=1):
        yield from within(f"then[{number}]", outcome_faults(sequel, vocabulary))


def own_outcome_faults(outcome: Outcome, vocabulary: Vocabulary) -> FieldFaults:
    kind = vocabulary.outcomes.get(outcome.do)
    if kind is None:
        yield "do", unknown("outcome", outcome.do, vocabulary.outcomes)
        return
    given = [key for key, default in _DEFAULTS.items() if getattr(outcome, key) != default]
    for key in kind.needs:
        if key not in given:
            yield key, say("abilities.fault.needs_key", do=outcome.do, key=key)
    for key in given:
        if key not in (*_ANY_OUTCOME, *kind.needs, *kind.takes):
            yield key, say("abilities.fault.idle_key", do=outcome.do, key=key, keys=[*kind.needs, *kind.takes, "who"])
    if outcome.ends_by and (outcome.trait is None or outcome.tn is None):
        yield "ends_by", say("abilities.fault.needs_key", do="ends_by", key="tn" if outcome.trait else "trait")
    yield from word_faults("what", "word", outcome.what or (), kind.words)
    yield from word_faults("conditions", "word", outcome.conditions, vocabulary.conditions)
    yield from word_faults("roll", "word", outcome.roll or (), vocabulary.rolls)
    for key in ("trait", "against_trait"):
        yield from word_faults(key, "word", getattr(outcome, key) or (), vocabulary.traits)
    yield from formula_faults("when", outcome.when, vocabulary, "truth")
    for key in ("amount", "value", "attack"):
        yield from formula_faults(key, getattr(outcome, key), vocabulary, "dice" if kind.dice else "number")
    for key in ("at_most", "rounds", "stacks", "tn"):
        yield from formula_faults(key, getattr(outcome, key), vocabulary, "number")


def within(place: str, faults: FieldFaults) -> FieldFaults:
    return ((f"{place}.{key}", fault) for key, fault in faults)


def word_faults(key: str, noun: str, words: Words, known: Collection[str]) -> FieldFaults:
    for word in listed(words):
        if (name := split_other(word).name if key in ABOUT_EITHER else word) not in known:
            yield key, unknown(noun, name, known)


def formula_faults(key: str, text: FormulaText | None, vocabulary: Vocabulary, wanted: Kind) -> FieldFaults:
    try:
        if text is not None:
            formula(str(text), vocabulary, wanted)
    except Unreadable as error:
        yield key, error.faults[0].message
