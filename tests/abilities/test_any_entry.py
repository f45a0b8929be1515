"""Whatever the reader accepts can be described, drawn in the form, played, weighed and simulated.

Entries are made of a game's whole vocabulary, with no regard for sense. ESCARMOUCHE_SEEDS=500 tries that many fights.
"""

import os
from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from escarmouche.abilities.describing import describe
from escarmouche.abilities.entries import Target
from escarmouche.abilities.keys import is_amount, known_words, number_terms, worded_terms
from escarmouche.abilities.language import CHANGES, Lasts, Outcome, Who
from escarmouche.analysis.advice import advise
from escarmouche.analysis.simulation import simulate
from escarmouche.library.draft_form import DraftForm
from escarmouche.library.drafts import data_of, draft_of
from escarmouche.messages import Refused, Unreadable
from escarmouche.reader.encounter import plain_data, read_encounter
from escarmouche.reader.entries import read_entry
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View
from tests import playing
from tests.playing import some
from tests.text.reading_out import read_out_facts

SEEDS = int(os.environ.get("ESCARMOUCHE_SEEDS", "2"))


class Writer:
    def __init__(self, rules, random):
        self.rules, self.words, self.random, self.pick = rules, rules.vocabulary, random, random.choice

    def entry(self, name):
        while True:
            parts = {
                "rules": self.rules_of(2),
                **{how: self.activation(how) for how in ("tick", "use", "ask", "spell")},
            }
            limits = {"uses": self.amount(), "per": self.pick(("turn", "round", "day")), "counts": "targets"}
            data = {"name": name, **some(self.random, 0.3, parts), **some(self.random, 0.15, limits)}
            with suppress(Unreadable):
                return read_entry(self.rules, data)

    def amount(self):
        term = self.pick(("", "other.")) + self.pick(number_terms(self.words))
        return self.pick((0, 1, 2, 3, -2, 0.5, 40, -40, 9999, term, f"-{term}", f"2 * {term}", "2k1", "-1k1", "0k2"))

    def test(self):
        name = self.pick(worded_terms(self.words))
        word = self.pick((*self.words.terms[name].words, "value"))
        return self.pick((f"{name} is not {word}", f"other.{name} is not {word}", f"{self.amount()} >= 1"))

    def rules_of(self, depth):
        return [self.rule(depth) for _ in range(self.random.randint(1, 2))]

    def rule(self, depth):
        key = self.pick(("to", "to", "to", "forbid", "allow", "ignore", *["event"] * 2 * depth))
        word = self.pick(known_words(Outcome, key, self.words).words or ("none",))
        more = {"to": {self.pick(CHANGES): self.amount()}, "event": {"then": depth and [self.outcome(depth - 1)]}}
        whose = "other." * (key != "event" and self.random.random() < 0.2)
        return {key: whose + word, **more.get(key, {}), **some(self.random, 0.3, {"when": self.test()})}

    def outcome(self, depth):
        do = self.pick(list(self.words.outcomes))
        kind = self.words.outcomes[do]
        keys = [*kind.needs, *(key for key in (*kind.takes, "when") if self.random.random() < 0.3)]
        return {"do": do, "who": self.pick(get_args(Who)), **{key: self.value(key, do, depth) for key in keys}}

    def value(self, key, do, depth):
        if is_amount(Outcome, key):
            return self.amount()
        if known := known_words(Outcome, key, self.words, do):
            return self.pick(known.words or ("none",))
        if key in ("rules", "then"):
            return self.rules_of(depth) if key == "rules" else [self.outcome(depth - 1)] * (depth > -1)
        choices = {"lasts": get_args(Lasts), "against": ("self", "other"), "ends_by": ("recovery", "break_free")}
        return self.test() if key == "when" else self.pick(choices.get(key, (2,) if key == "reach" else (True,)))

    def activation(self, how):
        doings = {"rules": self.rules_of(1), "then": [self.outcome(1)]}
        terms = {"price": 1, "when": self.test(), "action": self.pick(("free", "simple", "complex")), "group": "kata"}
        aim = {"targets": self.amount(), "range": self.amount(), "radius": 3, "area": True, "rounds": self.amount()}
        own = {"ask": {"event": self.pick(self.words.events)}, "spell": {"ring": "fire"}}.get(how, {})
        target = some(self.random, 0.5, {"target": self.pick(get_args(Target))})
        return some(self.random, 0.6, doings) | some(self.random, 0.12, terms | aim) | target | own


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_no_entry_that_is_accepted_breaks_anything(rules, seed, monkeypatch):
    random = Random(seed)
    writer, encounter = Writer(rules, random), playing.random_encounter(rules.name, random)
    for fighter in encounter["fighters"]:
        entries = [writer.entry(f"Own {letter}") for letter in "ABCD"]
        fighter |= {"own_abilities": plain_data(entries), "prompts": True}
        for entry in entries:
            assert all(map(Translator("fr"), describe(entry, rules.vocabulary)))
            draft = draft_of(rules, entry)
            assert DraftForm(rules, draft).box().rows
            assert read_entry(rules, data_of(rules, draft)) == entry
    monkeypatch.setattr(playing, "random_encounter", lambda *_: encounter)
    for step, (session, _) in enumerate(playing.play(rules.name, seed, 50, meddling=0.1)):
        assert bool(session.asking()) != session.state.over
        if step == 12 and not session.state.over:
            with suppress(Refused):
                advise(rules, session.state)
    read_out_facts(View(session).facts(), View(session).names)
    read = read_encounter(encounter)
    assert simulate(rules, rules.open(read.setting, read.fighters), 2, seed=1, jobs=1)
