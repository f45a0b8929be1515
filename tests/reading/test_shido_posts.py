"""Shīdo equipment and techniques, as players describe them."""

import pytest

from tests.reading.helpers import imported, only_sheet, warned

RIKA = "Nom : Rika\nForce 3, Agilité 5\nPV : 30\n"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "Équipement : sabre (+2 Force), armure légère",
            [("sabre", "weapon", {"strength": 2}), ("armure légère", "light_armor", {"endurance": 1})],
        ),
        (
            "Équipement : une lance qui donne +3 en Force, un petit bouclier et une armure lourde.",
            [
                ("lance", "weapon", {"strength": 3}),
                ("petit bouclier", "shield", {"endurance": 2}),
                ("armure lourde", "heavy_armor", {"endurance": 4, "agility": -2}),
            ],
        ),
        ("Équipement : Cuirasse (+2 END, -1 AGI)", [("Cuirasse", "light_armor", {"endurance": 2, "agility": -1})]),
        ("Équipement : Tenue de cuir (armure légère)", [("Tenue de cuir", "light_armor", {"endurance": 1})]),
        ("Équipement : Amulette du bouclier (+1 Mental)", [("Amulette du bouclier", "accessory", {"mental": 1})]),
        ("Weapon: Iron staff +3", [("Iron staff", "weapon", {"strength": 3})]),
        ("Armure : cuir +2", [("cuir", "light_armor", {"endurance": 2})]),
    ],
)
def test_equipment_has_the_type_that_its_name_tells(lines, expected):
    (sheet,) = imported(RIKA + lines).sheets
    assert [(item.name, item.type, item.gives) for item in sheet.equipment] == expected
    assert "taken_as_accessory" not in warned(RIKA + lines)


def test_an_item_of_no_known_type_is_reported_as_an_accessory():
    assert warned(f"{RIKA}Équipement : Griffes d'acier (+1 Force)")["taken_as_accessory"]["item"] == "Griffes d'acier"


def test_two_weapons_in_the_equipment_do_not_add_up():
    (sheet,) = imported(f"{RIKA}Équipement : hache (+3 Force), dague (+1 Force)").sheets
    assert [item.worn for item in sheet.equipment] == [True, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Vague noire, qui coûte 3 et ajoute 2 aux dégâts. Éclair blanc, qui coûte 5, +4.",
            [{"name": "Vague noire", "cost": 3, "bonus": 2}, {"name": "Éclair blanc", "cost": 5, "bonus": 4}],
        ),
        ("Vague noire qui coûte 3", [{"name": "Vague noire", "cost": 3}]),
        ("Lune rouge (5 PR) : +4 dégâts", [{"name": "Lune rouge", "cost": 5, "bonus": 4}]),
        (
            "Mur d'eau : coûte 2. Le maintenir coûte 1 de plus.",
            [{"name": "Mur d'eau", "cost": 2, "text": "Le maintenir coûte 1 de plus"}],
        ),
    ],
)
def test_techniques_in_sentences(text, expected):
    assert only_sheet(f"{RIKA}Techniques : {text}")["techniques"] == expected


@pytest.mark.parametrize(
    "text", ["\n1. Bond : coûte 1, +2 Dégâts\n2. Voile (coût 3)", "Bond : coûte 1, +2 Dégâts\nVoile (coût 3)"]
)
def test_a_technique_that_ends_in_a_labels_word_does_not_take_the_next(text):
    expected = [{"name": "Bond", "cost": 1, "bonus": 2}, {"name": "Voile", "cost": 3}]
    assert only_sheet(f"{RIKA}Techniques : {text}")["techniques"] == expected


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Rosée (coût 2) : rend 8 PV à un allié, même à terre.", "rend 8 PV à un allié, même à terre"),
        ("Rosée : une pluie fine (et tiède), coût 2", "une pluie fine (et tiède)"),
        ("Rosée : une pluie fine (coût 2)", "une pluie fine"),
        ("Rosée (coût 2, soigne un allié)", "soigne un allié"),
        ("Brume — 2 points de Shīdo, donne +2 en Agilité pendant 3 tours", "donne +2 en Agilité pendant 3 tours"),
        ("\nRosée\nCoût : 2\nEffet : Elle referme les plaies.\nElle ne guérit pas le poison, hélas.", None),
        ("Croc : dépense 4 points de réserve, dégâts +3, on ne peut pas l'esquiver", ""),
        ("Star: costs 6 reserve, +5 damage, cannot be dodged", ""),
    ],
)
def test_what_else_is_said_of_a_technique_is_its_text(text, kept):
    (technique,) = only_sheet(f"{RIKA}Techniques : {text}")["techniques"]
    on_two_lines = "Elle referme les plaies. Elle ne guérit pas le poison, hélas."
    assert technique.get("text", "") == (on_two_lines if kept is None else kept)


def test_bonus_actions():
    assert only_sheet(f"{RIKA}Actions bonus : 2")["bonus_actions"] == 2
