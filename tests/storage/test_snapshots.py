"""What is stored depends neither on wording nor on where code lives, and changes only with its version.

If a test here fails while the format is unreleased, write the snapshot again: `python -m tests.storage.snapshot`.
Once it is released, add a migration to storage/migrations.py first, even one that changes nothing.
"""

import ast
import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec import Struct

import escarmouche
from escarmouche.exports.bundle import FORMAT
from escarmouche.rulesets.facts import FACTS
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import row_version
from escarmouche.storage.store import DATABASE_NAME
from escarmouche.text.aliases import ALIASES
from escarmouche.text.catalogue import LANGUAGES, Translator, blanks, section, sections
from tests import playing
from tests.storage.shapes import shape
from tests.storage.snapshot import RELEASED, digest, lines_of, stored_ids, stored_shape

PACKAGE = Path(escarmouche.__file__).parent
VERSIONS = range(1, row_version() + 1)
KEYS = {key for name in sections() for key in section("en", name)}
ALWAYS_GIVEN = {"who", "target", "partner", "targets", "detail"}
STORING_CALLS = {"Fact", "Modifier", "Label", "tell", "dice_part", "raise_part"}


def ids_of(version):
    return {key: set(names) for key, *names in map(str.split, lines_of(version, "ids"))}


def test_the_stored_shape_is_that_of_the_current_format():
    assert stored_shape() == lines_of(row_version(), "shape")
    assert row_version() == FORMAT


def test_the_ids_that_can_be_stored_are_those_of_the_current_format():
    assert {line.split()[0] for line in stored_ids()} - set(ids_of(row_version())) == set()


@pytest.mark.parametrize("version", VERSIONS[:-1])
def test_every_earlier_format_is_released(version):
    assert version in RELEASED


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_snapshot_is_never_edited(version):
    assert digest(version) == RELEASED[version]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_stored_id_has_a_sentence_or_an_alias(version, language):
    t = Translator(language)
    assert [key for key in ids_of(version) if t.template(key) is None] == []


@pytest.mark.parametrize("version", VERSIONS)
def test_a_sentence_asks_no_more_of_a_stored_fact_than_it_holds(version):
    t, facts = Translator("en"), {key: had for key, had in ids_of(version).items() if ".fact." in key}
    assert [key for key, had in facts.items() if blanks(t.template(key) or "") - had - ALWAYS_GIVEN] == []


def test_an_alias_leads_from_a_stored_id_straight_to_a_key():
    stored = {key for version in VERSIONS for key in ids_of(version)}
    assert {old: new for old, new in ALIASES.items() if old in KEYS or old not in stored or new not in KEYS} == {}


def keys_given_to_storing_calls():
    """A key that is put together stands for all that begin as it does."""
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", getattr(call.func, "attr", ""))
            first = call.args[0] if name in STORING_CALLS and call.args else None
            if isinstance(first, ast.Constant):
                yield first.value
            elif isinstance(first, ast.JoinedStr) and (start := getattr(first.values[0], "value", "")):
                yield from (key for key in KEYS if str(start).count(".") > 1 and key.startswith(str(start)))


def test_the_source_stores_no_id_that_the_snapshot_lacks():
    in_data = (
        re.findall(r"\b(?:label|refusal|begins|ends): (\w+\.[\w.-]+)", path.read_text(encoding="utf-8"))
        for path in (PACKAGE / "rulesets").rglob("*.yaml")
    )
    found = {*keys_given_to_storing_calls(), *FACTS, *(key for keys in in_data for key in keys)}
    assert len(found) > 200
    assert found - set(ids_of(row_version())) == set()


def keys_in(stored):
    """Whatever looks like a catalogue key, wherever it is."""
    words = set(re.findall(r"\w+(?:\.[\w-]+)+", stored.decode()))
    return words & {*KEYS, *ALIASES}


@pytest.mark.parametrize("rules", RULESETS)
def test_random_fights_store_no_id_that_the_snapshot_lacks(rules):
    found = set()
    for seed in range(12):
        for session, _ in playing.play(rules, seed, 40):
            found |= keys_in(msgspec.json.encode((session.records[-1], session.table_state, session.state.agenda)))
    assert len(found) > 30
    assert found - set(ids_of(row_version())) == set()


@pytest.mark.parametrize("version", VERSIONS)
def test_the_fights_of_each_format_hold_only_its_ids(version):
    path = Path(__file__).parents[1] / "releases" / f"format-{version}" / DATABASE_NAME
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        rows = db.execute("SELECT record, state FROM entries").fetchall()
    found = set().union(*(keys_in(zlib.decompress(blob)) for row in rows for blob in row))
    assert len(found) > 80
    assert found - set(ids_of(version)) == set()


def test_a_shape_names_no_class_and_shows_any_other_change():
    def lines(name="Blow", fields=(("who", str), ("wounds", int, 0)), **config):
        return shape({"step": msgspec.defstruct(name, fields, bases=(Struct,), **({"tag": "blow"} | config))})

    assert lines() == lines("Hit", module="elsewhere")
    changed = [
        lines(tag="hit"),
        lines(array_like=True),
        lines(fields=(("who", str), ("wounds", int, 1))),
        lines(fields=(("who", str), ("wounds", float, 0))),
        lines(fields=(("who", str), ("wounds", int, 0), ("more", int, 0))),
    ]
    assert lines() not in changed
