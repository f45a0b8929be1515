"""Browsing the compendium."""

import json

from tests.cli.helpers import call


def found(*words):
    return [row["id"] for row in json.loads(call("abilities", *words, "--json").output)["abilities"]]


def test_entries_are_found_by_name_school_or_kind_in_either_language_and_then_by_what_they_do():
    assert len(found()) > 250
    assert found("Étreinte") == found("grasp of") == ["grasp_of_earth"]
    assert found("guerriers", "de", "fer") == [f"daidoji_bushi_{rank}" for rank in range(1, 6)]
    assert len(found("tatouages")) == 7
    assert "hida_bushi_4" in found("dazed")
    assert found("xyzzy") == []


def test_it_describes_them_or_says_that_there_is_none():
    assert "[hida_bushi_2]\n  Réduction + Terre." in call("abilities", "montagne", lang="fr").output
    missing = call("abilities", "xyzzy")
    assert (missing.exit_code, 'matches "xyzzy"' in missing.output) == (2, True)
