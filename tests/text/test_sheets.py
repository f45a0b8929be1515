"""What has changed in a sheet, in words."""

import re

import pytest

from escarmouche.library.differences import differences
from escarmouche.reader.encounter import read_sheet
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import Translator
from escarmouche.text.sheets import values_in
from tests.full_sheets import FULL_SHEETS


def changes(system, before, after):
    rules = RULESETS[system]
    old, new = (read_sheet(rules, {"name": "Ren", "traits": {"agility": 3}} | one) for one in (before, after))
    found = differences(rules, old, new, rules.sheet.__struct_fields__)
    return [values_in(Translator("fr"), rules, one.place.key, one.before, one.after) for one in found]


@pytest.mark.parametrize("system", FULL_SHEETS)
def test_no_key_of_a_file_shows_in_french(system):
    said = " ".join(after for _, after in changes(system, {}, FULL_SHEETS[system]))
    keys = "skill|when|weapon|stance|strength|targets|uses|effect|rules|tick|light|active|fire|roll|[a-z]+_[a-z]+"
    assert re.findall(rf"\b({keys}|subis)\b", said) == []


def test_a_weapons_damage_is_not_damage_taken():
    after = {"weapons": [{"name": "Lame", "skill": "kenjutsu", "damage": "3k3"}]}
    assert changes("l5r", {}, after) == [("—", "Lame (compétence Kenjutsu, dommages 3g3)")]


def test_a_changed_row_shows_only_what_differs():
    before, after = ({"techniques": [{"name": "Rafale", "cost": cost, "bonus": 2}]} for cost in (3, 4))
    assert changes("shido", before, after) == [("Rafale (coût 3)", "Rafale (coût 4)")]


def test_a_number_that_was_left_out_was_the_default():
    assert changes("shido", {}, {"health": 40}) == [("par défaut", "40")]
