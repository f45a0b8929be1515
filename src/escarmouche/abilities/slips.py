"""What is wrong with an entry whose parts are each sound: it would do nothing, or not what was meant."""

from escarmouche.abilities.entries import Activation, Entry
from escarmouche.abilities.evaluation import CHOICE
from escarmouche.abilities.formulas import Is, Name, Operation, Tree, parse
from escarmouche.abilities.keys import choosable, formulas_of, parts_of
from escarmouche.abilities.language import Outcome, Rule, Written, listed
from escarmouche.abilities.vocabulary import Vocabulary, unknown
from escarmouche.engine.names import fold
from escarmouche.engine.schema import FieldFaults
from escarmouche.messages import say

MAX_NESTING = 5
"""Outcomes within outcomes. Each may fall on every fighter, so the work grows as a power of it."""
_ONLY_DESCRIBE = ("name", "id", "replaces", "kind", "takes", "value", "values", "chosen", "active")
_ONLY_LIMIT = ("uses", "per", "counts")
_WITH_NOBODY = ("turn_begins", "round_ends", "moves", "spends_void")
_ONLY_ON = {
    **dict.fromkeys(("roll_again", "roll_more", "raise_dice"), "rolled"),
    "intercept": "ward_targeted",
}


def slips(entry: Entry, vocabulary: Vocabulary) -> FieldFaults:
    """Each with the path to the part at fault."""
    yield from _naming(entry, vocabulary)
    yield from _given(entry, vocabulary)
    if not any(getattr(entry, key) for key in entry.__struct_fields__ if key not in (*_ONLY_DESCRIBE, *_ONLY_LIMIT)):
        yield "rules", say("abilities.fault.does_nothing")
    for key, activation in entry.activations():
        yield from _activation(entry, key, activation)
    for path, part in parts_of(entry):
        if isinstance(part, Outcome) and path.count("then[") == MAX_NESTING + 1:
            yield path.rstrip("."), say("abilities.fault.too_nested", limit=MAX_NESTING)
        yield from ((path + key, fault) for key, fault in (*_misplaced(part), *_unset_words(entry, part)))


def _naming(entry: Entry, vocabulary: Vocabulary) -> FieldFaults:
    if entry.name and not entry.key.replace("_", "").isalnum():
        yield "name", say("abilities.fault.needs_letter")
    if entry.id and entry.id in vocabulary.compendium():
        yield "id", say("abilities.fault.id_taken", id=entry.id)
    if entry.replaces and entry.replaces not in vocabulary.compendium():
        yield "replaces", unknown("entry", entry.replaces, vocabulary.compendium())


def _given(entry: Entry, vocabulary: Vocabulary) -> FieldFaults:
    known = choosable(entry.takes, vocabulary)
    if entry.chosen and not known.words:
        yield "chosen", say("abilities.fault.takes_nothing", name=entry.shown)
    elif not known.open:
        yield from (
            ("chosen", unknown("word", one, known.words)) for one in listed(entry.chosen) if one not in known.words
        )
    if entry.active and not entry.can_be_active:
        yield "active", say("abilities.fault.never_active", name=entry.shown)


def _activation(entry: Entry, key: str, activation: Activation) -> FieldFaults:
    outcomes, is_spell = activation.outcomes, key == "spell"
    changes_cost = key == "tick" and (activation.action or any(way.action for way in activation.ways))
    if not (outcomes or changes_cost or entry.reminder or (key == "tick" and entry.rules)):
        yield key, say("abilities.fault.does_nothing")
    elif is_spell and (entry.rules or entry.tick or entry.use or entry.ask) and not any(map(_lays_effect, outcomes)):
        yield key, say("abilities.fault.spell_needs_effect")
    names = [fold(way.name) for way in activation.ways]
    if len(set(names)) < len(names) or any("=" in way.name for way in activation.ways):
        yield f"{key}.choices", say("abilities.fault.choices_apart")
    if (activation.rounds or activation.lasts) and (key == "tick" or not activation.rules):
        yield f"{key}.{'rounds' if activation.rounds else 'lasts'}", say("abilities.fault.nothing_lasts")
    if key == "use" and not activation.target:
        for number, outcome in enumerate(activation.then, 1):
            if outcome.who == "other":
                yield f"use.then[{number}].who", say("abilities.fault.needs_target")
    aimed = activation.target not in (None, "self") and key != "tick"
    if aimed and outcomes and "other" not in str((outcomes, activation.when)):
        yield f"{key}.target", say("abilities.fault.spares_target")


def _lays_effect(outcome: Outcome) -> bool:
    return outcome.do == "effect" or any(map(_lays_effect, outcome.then))


def _misplaced(part: Written) -> FieldFaults:
    """Outcomes that can do nothing at the moment that sets them off."""
    if not isinstance(part, Rule | Activation):
        return
    alone = part.event in _WITH_NOBODY and not getattr(part, "target", None)
    for number, outcome in enumerate(part.then, 1):
        if (event := _ONLY_ON.get(outcome.do, part.event)) != part.event:
            yield f"then[{number}].do", say("abilities.fault.only_on", do=outcome.do, event=event)
        elif alone and outcome.who == "other":
            yield f"then[{number}].who", say("abilities.fault.no_other", event=part.event)


def _unset_words(entry: Entry, part: Written) -> FieldFaults:
    """The numbers and the choices that its formulas read, and that the entry does not have."""
    choices = [fold(way.name) for _, activation in entry.activations() for way in activation.ways]
    values = [f"value.{name}" for name in entry.values]
    for key, text in formulas_of(part):
        for leaf in _leaves(parse(text)):
            if isinstance(leaf, Name) and leaf.name.startswith("value.") and leaf.name not in values:
                yield key, unknown("word", leaf.name, values or ["value"])
            elif isinstance(leaf, Is) and leaf.term.name == CHOICE:
                yield from (
                    (key, unknown("word", word, choices or ["-"])) for word in leaf.words if word not in choices
                )


def _leaves(tree: Tree) -> list[Tree]:
    return [leaf for one in tree.operands for leaf in _leaves(one)] if isinstance(tree, Operation) else [tree]
