"""The manual of the language: it has every word, and its examples play as they say."""

import re
from pathlib import Path

import pytest
import yaml

from escarmouche.abilities.describing import describe
from escarmouche.abilities.entries import Way
from escarmouche.abilities.language import Outcome, Rule
from escarmouche.abilities.slips import MAX_NESTING
from escarmouche.engine.events import MAX_CHAIN
from escarmouche.library.drafts import data_of, draft_of
from escarmouche.reader.encounter import read_encounter
from escarmouche.reader.entries import read_entry
from escarmouche.rulesets.l5r.model.powers import Magic, Power
from escarmouche.rulesets.l5r.ruleset import L5R
from escarmouche.text.catalogue import LANGUAGES, Translator
from escarmouche.visibility.views import View
from tests.rules.runner import encounter_of, outcome, part, played
from tests.text.reading_out import read_out_facts

DOCS = Path(__file__).parents[2] / "docs"
MANUAL, FRENCH = ((DOCS / name).read_text(encoding="utf-8") for name in ("abilities.md", "fr/capacites.md"))
CASES = yaml.safe_load(Path(__file__).with_name("manual_cases.yaml").read_text(encoding="utf-8"))


def blocks(page):
    return re.findall(r"```yaml\n(.*?)```", page, re.S)


EXAMPLES = yaml.safe_load(blocks(MANUAL)[-1])["abilities"]


def test_every_key_and_every_word_is_in_the_manual():
    words, vocabulary = set(re.findall(r"`(\w+)", MANUAL)), L5R.vocabulary
    wanted = {key for kind in (Power, Magic, Way, Rule, Outcome) for key in kind.__struct_fields__} - {
        "label",
        "refusal",
    }
    for listed in ("terms", "stats", "actions", "ignorable", "permissions", "outcomes", "events", "values"):
        wanted |= set(getattr(vocabulary, listed))
    wanted |= {word for term in vocabulary.terms.values() if term.words and not term.open for word in term.words}
    assert wanted - words == set()
    assert f"answer {MAX_CHAIN} events" in MANUAL
    assert f"après {MAX_CHAIN} événements" in FRENCH
    assert f"go {MAX_NESTING} levels" in MANUAL


def test_the_encounters_of_both_pages_are_read():
    def figures(page, key):
        encounter = read_encounter(blocks(page)[0].encode())
        assert encounter.warnings == ()
        return [L5R.summary(encounter.setting, sheet)[key] for sheet in encounter.fighters]

    assert figures(MANUAL, "reduction") == figures(FRENCH, "reduction") == [4, 0]


@pytest.mark.parametrize("data", EXAMPLES, ids=lambda data: data["name"])
def test_an_example_is_described_and_fits_the_menus(data):
    entry = read_entry(L5R, data)
    assert read_entry(L5R, data_of(L5R, draft_of(L5R, entry))) == entry
    for t in map(Translator, LANGUAGES):
        assert "_" not in " ".join(map(t, describe(entry, L5R.vocabulary)))
    assert any(data["name"] in str(case["fighters"]) for case in CASES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_an_example_plays(case):
    session = played(encounter_of({"rules": "l5r", "with": {"abilities": EXAMPLES}, **case}))
    expect = {"refused": None, **case["expect"]}
    found = outcome(session, expect)
    assert part(found, expect) == expect, found["code"]
    read_out_facts(View(session).facts(), View(session).names)
