"""What L5R adds to an entry's description: its tags and conditions, and its spell."""

from collections.abc import Iterator, Sequence

from escarmouche.abilities.describing import aim, facing_targets, outcome_clauses
from escarmouche.abilities.entries import Entry
from escarmouche.abilities.formulas import Number
from escarmouche.abilities.language import FormulaText, Outcome, listed
from escarmouche.abilities.voice import Voice
from escarmouche.engine.names import fold
from escarmouche.messages import Message
from escarmouche.rulesets.l5r.model.powers import Magic, Power

_UNRAISED = {"stronger": Number(0), "longer": Number(0)}


def describe_power(entry: Entry, voice: Voice) -> list[Message]:
    if not isinstance(entry, Power):
        return []
    clauses = [voice.named("has_tag", fold(tag)) for tag in listed(entry.tags)]
    clauses += [voice.say("always", condition=condition) for condition in listed(entry.conditions)]
    clauses += [voice.say("counts_as", weapon=fold(kind), tag=fold(tag)) for kind, tag in entry.counts_as.items()]
    if entry.spell:
        clauses += _spell(voice.knowing(_UNRAISED), entry.spell)
        clauses += [voice.say("spell.grants")] * bool(entry.rules or entry.use or entry.tick or entry.ask)
    return clauses


def _spell(voice: Voice, magic: Magic) -> Iterator[Message]:
    voice = facing_targets(voice, magic)
    kind = voice.say("spell.kind", ring=magic.ring, mastery=magic.mastery)
    if keywords := [voice.named("keyword", fold(word)) for word in listed(magic.keywords)]:
        kind = voice.say("detailed", text=kind, details=keywords)
    terms = [kind, *(aim(voice, magic) or [voice.say("spell.on_self")])]
    terms += [voice.test(magic.when)] if magic.when else []
    yield voice.say("list", items=terms + [voice.say("spell.sustained")] * magic.sustained)
    yield from outcome_clauses(voice, magic.outcomes)
    if steps := list(_steps(voice, magic)):
        yield voice.say("spell.steps", steps=voice.joined("clauses", steps))


def _steps(voice: Voice, magic: Magic) -> Iterator[Message]:
    voice = voice.knowing({"targets": Number(1)})
    for step, most in (("stronger", None), ("longer", magic.most_longer), ("target", magic.most_targets)):
        if (raises := getattr(magic.raises, step)) is None:
            continue
        raised = voice.knowing({step: Number(1)})
        text = next((one for one in _formulas(magic.outcomes) if raised.tree(one) != voice.tree(one)), 0)
        change = {"before": voice.amount(text), "after": raised.amount(text)}
        clause = voice.say(f"spell.{step}" if text or step == "target" else "spell.step", raises=raises, **change)
        limit = voice.counted("targets" if step == "target" else "times", most or 0)
        yield clause if most is None else voice.say("spell.at_most", text=clause, limit=limit)


def _formulas(outcomes: Sequence[Outcome]) -> Iterator[FormulaText]:
    for outcome in outcomes:
        yield from (text for text in (outcome.amount, outcome.value, outcome.rounds) if text is not None)
        yield from _formulas(outcome.then)
        for rule in outcome.rules:
            yield from (text for _, text in rule.changes())
            yield from _formulas(rule.then)
