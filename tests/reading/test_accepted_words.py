"""A word that a release accepted keeps its meaning, and whatever the product shows can be typed back."""

import json
import re
from itertools import product

import pytest

from escarmouche.engine.names import fold
from escarmouche.importers.fields.entries import key_of, keys_of
from escarmouche.reader import words
from escarmouche.reader.encounter import read_sheet
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import row_version
from escarmouche.text import catalogue
from escarmouche.text.catalogue import LANGUAGES, Translator, section
from escarmouche.text.skills import OTHER_SKILLS, SKILL_SPELLINGS, SUBJECT_SPELLINGS
from tests.reading.helpers import L5R
from tests.storage.snapshot import compendium_names, language_words, lines_of, word_places

KINDS = ("synonym", "label", "later")
PLACES = word_places()
LABEL = re.compile(
    r"(?:\w+\.wording\.)?\w+\.(?:key|arg|do|option|trait|ring|slot|skill|stance|condition|terrain|cost|size|armor|arrow"
    r"|weapon|modifier|boosts|equipment|place|reaction|kind|rules|status|roll|show|tactics)\.(?:[\w-]+\.)??"
    r"([\w-]+)(?:\.label)?"
)
every_format = pytest.mark.parametrize("version", range(1, row_version() + 1))
every_language = pytest.mark.parametrize("language", LANGUAGES)


def accepted(version, kind):
    return [(term, spellings) for one, term, spellings in map(json.loads, lines_of(version, "words")) if one == kind]


@every_format
def test_every_word_of_a_release_is_still_accepted(version):
    pairs = [(term, word) for kind in KINDS for term, some in accepted(version, kind) for word in some]
    assert len(pairs) > 700
    assert [(term, word) for term, word in pairs if words.resolve(word, (term,)) != term] == []


@every_format
def test_a_word_with_two_meanings_keeps_the_one_that_it_had(version):
    """A term's own name came first, then synonyms, then labels; and among equals, the first term of the place."""
    tables = [dict(accepted(version, kind)) for kind in KINDS]
    for _, place in accepted(version, "place"):
        meanings = {words.squash(term): (term, term) for term in reversed(place)}
        for table, term in product(tables, place):
            for word in table.get(fold(term), ()):
                meanings.setdefault(words.squash(word), (word, term))
        # The same place today is the smallest that still has all its terms.
        today = min((one for one in PLACES if set(one) >= set(place)), key=lambda one: (len(one), list(one) != place))
        assert [(word, term) for word, term in meanings.values() if words.resolve(word, today) != term] == []


@every_format
def test_the_names_of_other_skills_are_still_known(version):
    for kind, today in (("skill", SKILL_SPELLINGS), ("subject", SUBJECT_SPELLINGS)):
        assert [id for id, names in accepted(version, kind) if not set(names) <= set(today[id])] == []


@every_language
def test_every_label_shown_can_be_typed_back(language):
    """When one is reworded, add the new words to reader/labels.toml."""
    terms = {fold(term) for place in PLACES for term in place}
    texts = [pair for name in (*RULESETS, "common") for pair in section(language, name).items() if "{" not in pair[1]]
    shown = [(fold(found[1]), text) for key, text in texts if (found := LABEL.fullmatch(key))]
    shown = [(term, text) for term, text in shown if term in terms]
    assert len(shown) > 250
    assert [(term, text) for term, text in shown if not words.resolve(text, (term,))] == []


@every_language
@pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))
def test_every_heading_of_a_roster_can_be_typed_back(language, rules):
    headings = {key: Translator(language).template(f"imports.column.{key}") for key in keys_of(rules)}
    assert {key: text for key, text in headings.items() if text and key_of(text, rules) != key} == {}


def test_no_catalogue_decides_what_is_accepted(monkeypatch):
    monkeypatch.setattr(catalogue, "_FOLDER", catalogue._FOLDER / "nowhere")
    caches = (section, words.labels, words._labels)
    for cache in caches:
        cache.cache_clear()
    try:
        assert not section("fr", "shido")
        assert words.resolve("Actions par round, au plus", ("max_actions",)) == "max_actions"
    finally:
        for cache in caches:
            cache.cache_clear()


@pytest.mark.parametrize(
    ("skill", "french", "english", "in_a_form"),
    [
        ("ceremonie_du_the", "Cérémonie du thé", "Tea Ceremony", "Cérémonie du thé"),
        ("tea_ceremony", "Cérémonie du thé", "Tea Ceremony", "Tea Ceremony"),
        ("connaissance_heraldique", "Connaissance : Héraldique", "Lore: Heraldry", "Connaissance : Héraldique"),
        ("lore_old_roads", "Connaissance : Old roads", "Lore: Old roads", "Lore : Old roads"),
        ("athletics", "Athlétisme", "Athletics", "Athlétisme"),
        ("origami", "Origami", "Origami", "Origami"),
    ],
)
def test_a_skill_is_named_whatever_language_its_sheet_was_typed_in(skill, french, english, in_a_form):
    asked = (("fr", "skills"), ("en", "skills"), ("fr", "skills_as_typed"))
    names = [" ".join(Translator(language).term(prefix, skill).split()) for language, prefix in asked]
    assert names == [french, english, in_a_form]
    assert read_sheet(L5R, {"name": "Ren", "skills": {in_a_form: 2}}).skills == {skill: 2}


@every_language
def test_the_name_of_every_other_skill_can_be_typed_back(language):
    t = Translator(language)
    assert [id for id in SKILL_SPELLINGS if OTHER_SKILLS.get(words.squash(t(f"skills.{id}"))) != id] == []
    assert [id for id, names in SUBJECT_SPELLINGS.items() if t(f"skills.subject.{id}") not in names] == []


@every_format
def test_the_compendium_and_the_language_of_abilities_lose_no_word(version):
    for kind, today in (("compendium", compendium_names()), ("language", language_words())):
        assert [place for place, some in accepted(version, kind) if not set(some) <= set(today.get(place, ()))] == []
