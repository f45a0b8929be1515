"""What is wrong with one part of an entry. The reader asks it of each part, and so knows its line."""

from msgspec.structs import fields

from escarmouche.abilities.checking import formula_faults, own_outcome_faults, own_rule_faults, word_faults
from escarmouche.abilities.entries import Activation, Entry, Way
from escarmouche.abilities.language import Outcome, Rule, Written
from escarmouche.abilities.slips import slips
from escarmouche.abilities.vocabulary import Vocabulary
from escarmouche.engine.schema import FieldFaults
from escarmouche.messages import say


def part_faults(part: Written, vocabulary: Vocabulary) -> FieldFaults:
    """Its own, and not those of the parts that it holds."""
    if unplayed := list(_unplayed(part, vocabulary)):
        yield from unplayed
    elif isinstance(part, Rule):
        yield from own_rule_faults(part, vocabulary)
        yield from (
            (key, say("abilities.fault.internal", key=key)) for key in ("label", "refusal") if getattr(part, key)
        )
    elif isinstance(part, Outcome):
        yield from own_outcome_faults(part, vocabulary)
    elif isinstance(part, Way):
        yield from _way_faults(part, vocabulary)
    elif isinstance(part, Activation):
        yield from _activation_faults(part, vocabulary)
    elif isinstance(part, Entry):
        yield from _entry_faults(part, vocabulary)


def _unplayed(part: Written, vocabulary: Vocabulary) -> FieldFaults:
    for field in fields(part) if vocabulary.unplayed else ():
        value = getattr(part, field.name)
        if field.name in vocabulary.unplayed and value != field.default:
            yield field.name, say("abilities.fault.unplayed", word=field.name)
        elif isinstance(value, str) and f"{field.name}={value}" in vocabulary.unplayed:
            yield field.name, say("abilities.fault.unplayed", word=value)


def _way_faults(way: Way, vocabulary: Vocabulary) -> FieldFaults:
    yield from formula_faults("when", way.when, vocabulary, "truth")
    yield from formula_faults("tn", way.tn, vocabulary, "number")
    yield from word_faults("trait", "word", way.trait or (), vocabulary.traits)
    if (way.tn is None) != (way.trait is None) or (way.skill and not way.trait):
        yield "tn", say("abilities.fault.trait_and_tn")


def _activation_faults(activation: Activation, vocabulary: Vocabulary) -> FieldFaults:
    yield from word_faults("rolls", "action", activation.rolls, vocabulary.ticked)
    yield from word_faults("event", "event", activation.event or (), vocabulary.events)
    yield from formula_faults("when", activation.when, vocabulary, "truth")
    for key in ("targets", "range", "rounds"):
        yield from formula_faults(key, getattr(activation, key), vocabulary, "number")
    if activation.slot and not (activation.ways and all(way.name in vocabulary.slots for way in activation.ways)):
        yield "slot", say("abilities.fault.slot_needs_rings")


def _entry_faults(entry: Entry, vocabulary: Vocabulary) -> FieldFaults:
    if not entry.name:
        yield "name", say("files.missing_key", key="name")
    if entry.reminder is True:
        yield "reminder", say("abilities.fault.reminder_is_text")
    yield from word_faults("conditions", "word", getattr(entry, "conditions", ()), vocabulary.conditions)
    if faults := list(formula_faults("uses", entry.uses, vocabulary, "number")):
        yield from faults
    else:
        yield from slips(entry, vocabulary)
    for key, activation in entry.activations():
        if bool(activation.event) != (key == "ask"):
            yield key, say("abilities.fault.ask_and_event")
        if activation.rolls and key != "tick":
            yield key, say("abilities.fault.tick_and_rolls")
