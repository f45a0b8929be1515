"""Text copied from a PDF is cut wherever the margin fell."""

import textwrap

import pytest

from tests.reading.helpers import only_sheet, pools, unread

RINGS = "Air 1 Earth 3 Fire 1 Water 2"
GHOUL = [
    f"{RINGS} Reflexes 3 Agility 3 Strength 4",
    "Initiative: 4k3 Attack: Rusty cleaver 5k3 (Simple), Bite 4k3 (Simple) Damage: 4k2 (rusty cleaver), 5k1 (bite) "
    "Armor TN: 20 Reduction: 5 (none against jade) Wounds: 15: +5; 30: +10; 60: Dead Taint Rank: 4 "
    "Skills: Heavy Weapons (Tetsubo) 3, Lore: Shadowlands 2, Stealth 4 Special Abilities: Fear 3, Undead",
]
KAPPA = [
    "Air : 2 Terre : 3 Feu : 2 Eau : 4 Réflexes : 3 Agilité : 3 Initiative : 4g3 Attaque : griffes 5g3 (action simple) "
    "ou bec 4g3 (action simple) Dommages : 4g2 (griffes), 3g2 (bec) ND d’armure : 20 Réduction : 6 "
    "Blessures : 12 : +5 ; 24 : +10 ; 48 : Mort Rang de Souillure : 3 Compétences : Armes lourdes 2, Tir à l'arc 3"
]
BOAR = [
    "Air 1, Earth 4, Fire 1, Water 2; Reflexes 3, Agility 3, Strength 4. Initiative 4k3. Attack: Tusks 5k3 (Complex). "
    "Damage: 5k2. Armor TN: 20. Reduction: 8. Wounds: 25 (+5), 50 (+10), 75 (Dead). Special Abilities: Huge, Fear 1."
]
GUARD = [
    "Air: 2 Earth: 3 Fire: 2 Water: 2 Void: 3 Agility: 4",
    "School/Rank: Daidoji Iron Warrior 2",
    "Skills: Athletics 2, Heavy Weapons 2, Kenjutsu (Katana, Wakizashi) 4, Lore: Heraldry 1, Spears 5, War Fan 2",
    "Outfit: sturdy clothing, traveling pack, light armor, daisho, yari, 5 koku",
]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (GHOUL, {"armor_tn": 20, "reduction": 5, "skills": {"heavy_weapons": 3, "lore_shadowlands": 2, "stealth": 4}}),
        (KAPPA, {"armor_tn": 20, "reduction": 6, "skills": {"heavy_weapons": 2, "kyujutsu": 3}}),
        (BOAR, {"armor_tn": 20, "reduction": 8, "attacks": [{"name": "Tusks", "attack": "5k3", "damage": "5k2"}]}),
        (GUARD, {"rank": 2, "weapons": ["katana", "wakizashi", "yari"], "armor": "light"}),
    ],
    ids=["ghoul", "kappa", "boar", "guard"],
)
def test_the_margin_changes_nothing(paragraphs, expected):
    whole = only_sheet("\n".join(["Someone", *paragraphs]))
    assert {key: whole[key] for key in expected} == expected
    for width in range(30, 100):
        text = "\n".join(["Someone", *(textwrap.fill(paragraph, width) for paragraph in paragraphs)])
        assert only_sheet(text) == whole, text


def test_a_list_with_one_item_a_line_is_not_joined():
    content = f"Ogre\n{RINGS}\nAttaque : Massue 5g4\nMorsure 4g3\nDommages : 8g2\n4g2"
    assert pools(content) == [("5k4", "8k2"), ("4k3", "4k2")]


def test_a_skill_under_a_school_is_not_its_rank():
    sheet = only_sheet(f"Name: Jin\n{RINGS}\nSchool: Hida Bushi of the Carpenter Wall\nKenjutsu 3")
    assert (sheet["skills"], "rank" in sheet) == ({"kenjutsu": 3}, False)


def test_a_sentence_under_the_wound_levels_is_not_one_of_them():
    content = f"Ogre\n{RINGS}\nBlessures : 20 : +5 ; 40 : Mort\n3 ogres gardent le pont."
    assert only_sheet(content)["wound_levels"] == [{"up_to": 19, "penalty": 0}, {"up_to": 39, "penalty": 5}]
    assert unread(content) == ["3 ogres gardent le pont."]


def test_an_armour_above_a_tn_is_no_label_cut_in_two():
    assert only_sheet(f"Name: Jin\n{RINGS}\nEquipment: 2 koku, Light Armor\nTN: 15")["armor"] == "light"
