"""Putting whatever a fight produces into both languages, and failing on a missing key or an unfilled blank."""

import re

from escarmouche.engine.modifiers import Pool
from escarmouche.engine.secrecy import GM_ONLY
from escarmouche.rulesets.facts import FACTS
from escarmouche.text.catalogue import LANGUAGES, Translator
from escarmouche.text.narration import Narrator, argument_label
from escarmouche.text.rolls import breakdown, pool_text

TRANSLATORS = [Translator(language) for language in LANGUAGES]
SENTENCES = {*FACTS, *(kind.instead.key for kind in FACTS.values() if kind.instead)}
# A blank, a key, an identifier such as `full_attack`, or one of Python's own values.
_RAW = re.compile(r"[{}]|\b(?:common|l5r|shido|table)\.[a-z]|\b(?:None|True|False)\b")
_IDENTIFIER = re.compile(r"[a-z]_[a-z]")


def assert_natural(text):
    assert text.strip() and not _RAW.search(text), text


def read_out_message(message):
    """A message, or the key of one with no blanks."""
    for t in TRANSLATORS:
        assert_natural(t(message))


def read_out_number(number):
    for t in TRANSLATORS:
        if number.parts:
            assert_natural(pool_text(t, number) if isinstance(number, Pool) else breakdown(t, number.parts))
    assert sum(part.flat for part in number.parts) == (number.flat if isinstance(number, Pool) else number.total)


def assert_declared(fact):
    """A part left undeclared would be kept from the players without anyone having decided it."""
    kind = FACTS.get(fact.key)
    if kind and kind.event != GM_ONLY:
        assert set(fact.args or ()) <= set(kind.args), fact
        assert not fact.roll or kind.roll != GM_ONLY, fact
        assert not fact.tally or kind.breakdown != GM_ONLY, fact


def read_out_facts(facts, names):
    for language in LANGUAGES:
        narrator = Narrator(language, names)
        for fact in facts:
            assert fact.key in SENTENCES, fact
            assert_declared(fact)
            line = narrator.line(fact)
            assert_natural(line)
            assert not _IDENTIFIER.search(line), line


def read_out_offer(rules, offer):
    choices = [choice for field in offer.fields for choice in field.choices]
    messages = [offer.label, offer.rule, offer.refusal, *(field.refusal for field in offer.fields)]
    messages += [message for choice in choices for message in (choice.label, choice.refusal)]
    for message in filter(None, messages):
        read_out_message(message)
    for t in TRANSLATORS:
        for field in offer.fields:
            assert field.label or argument_label(t, rules, field.name) != field.name


def read_out_board(view):
    """The phase, the questions and every card."""
    read_out_message(view.phase)
    for asked in view.asking:
        read_out_message(asked.question.prompt)
        if request := asked.question.request:
            read_out_number(request.pool)
    for card in map(view.card, view.names):
        numbers = card.numbers
        messages = [card.health, f"common.status.{card.status}"]
        for tag in (*card.looks.tags, *(numbers.tags if numbers else ())):
            messages += [tag.label, tag.ends, tag.rule]
        for gauge in numbers.gauges if numbers else ():
            messages += [gauge.key, *(band.key for band in gauge.bands)]
        for stat in (*numbers.stats, *numbers.details) if numbers else ():
            messages.append(stat.label)
            read_out_number(stat.value)
        for message in filter(None, messages):
            read_out_message(message)
