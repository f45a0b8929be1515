"""Every fact that can be told says whose secrets it holds, and its sentences need nothing else."""

import re

import pytest

from escarmouche.engine.facts import Fact
from escarmouche.engine.secrecy import GM_ONLY
from escarmouche.play.sight import Sight
from escarmouche.play.viewers import ONLOOKER
from escarmouche.rulesets.facts import FACTS, TARGET_TN_PARTS
from escarmouche.text import catalogue
from escarmouche.text.catalogue import blanks
from tests.tables import ambush, opened
from tests.text.test_catalogues import KEYS, NODES, text_of

ROLES = {"who", "target", "partner", "detail"}
VEILS = {key: kind.instead for key, kind in FACTS.items() if kind.instead}
FACT_KEY = re.compile(r"\w+\.fact\.\w+")


def test_every_fact_that_has_a_sentence_is_declared():
    """Keys that the source puts together have a sentence too, so this covers them."""
    sentences = {key.removesuffix("_on") for key in KEYS if FACT_KEY.fullmatch(key)}
    assert sentences == {*FACTS, *(veil.key for veil in VEILS.values())}


def test_every_fact_that_the_source_names_is_declared():
    named = {text for _, node in NODES if FACT_KEY.fullmatch(text := text_of(node))}
    assert len(named) > 50
    assert {key for key in named if key not in FACTS and key in KEYS} == set()


@pytest.mark.parametrize("key", [key for key, kind in FACTS.items() if kind.event != GM_ONLY])
def test_a_sentence_needs_only_what_is_declared(key):
    kind = FACTS[key]
    declared = {*ROLES, *kind.args, *(["roll"] if kind.roll != GM_ONLY else [])}
    assert blanks(KEYS[key]) <= declared
    assert blanks(KEYS.get(f"{key}_on", "")) <= {*declared, "targets"}
    if veil := kind.instead:
        assert set(veil.args) <= set(kind.args)
        assert blanks(KEYS[veil.key]) <= {*ROLES, *veil.args}


def test_the_attackers_parts_of_a_tn_exist():
    assert KEYS.keys() >= TARGET_TN_PARTS


def test_what_is_not_declared_is_secret():
    sight = Sight(opened(ambush()).state, ONLOOKER)
    assert sight.fact(Fact("l5r.fact.delays", "ren"))
    assert sight.fact(Fact("l5r.fact.new", "ren")) is None
    assert sight.fact(Fact("l5r.fact.delays", "ren", args={"why": "a plot"})) is None


def test_no_wording_decides_what_is_seen(monkeypatch):
    session = opened(ambush())
    facts = [fact for record in session.records for fact in record.facts]
    before = list(map(Sight(session.state, ONLOOKER).fact, facts))
    monkeypatch.setattr(catalogue, "section", lambda language, name: {})
    assert list(map(Sight(session.state, ONLOOKER).fact, facts)) == before
    assert any(before) and not all(before)
