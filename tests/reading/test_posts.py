import pytest

from tests.reading.helpers import L5R, SHIDO, codes, faults, imported, only_sheet, warned

MIKA = {"name": "Mika Éclair", "traits": {"strength": 3, "agility": 5}, "health": 28}


@pytest.mark.parametrize(
    "post",
    [
        "Salut ! Ma force, c'est mes 2 mains.\n**Nom :** Mika Éclair\n**Force :** 3\n**Agilité** : 5\n❤️ PV : 28",
        "[color=#f00][b]Nom :[/b][/color] Mika Éclair\n[list][*][u]Force[/u] : 3\n[*]Agilité : 5[/list]\nPV : 28",
        "Nom: Mika Éclair\nForce: 3\nAgilité: 5\nPV: 28",
        "> __Name__: Mika Éclair\n> Strength: 3 | Agility: 5 | HP: 28/28",
        "NOM\u00a0: Mika\u00a0Éclair\n- FORCE 3, AGILITE 5\n- Points de vie = 28 points",
        "Nom : Mika Éclair\n[tr][td]Force[/td][td]3[/td][/tr]\n| Agilité | 5 |\n:heart: PV : ~~25~~ 28",
        "Nom : Éclair\nPrénom : Mika\nForce : 3\nAgilité : 5\nPV : 28\nForce : sa patience, depuis 10 ans",
    ],
    ids=range(7),
)
def test_markup_and_prose_do_not_count(post):
    assert only_sheet(post) == MIKA


SAMURAI = """\
**Nom :** Shiba Rin
**École :** Bushi Shiba
**Joueur :** Camille
**Rang :** 2
**Terre : 2** (Endurance : 3, Volonté : 2)
**Feu :** 3
**Vide :** 3
**Initiative :** 4g2

**Compétences :**
- Kenjutsu (Katana) : 3
- Étiquette : 1
- Défense 2

**Armes :**
- Katana (3g2)
- Croc de loup (2g1, Couteaux)
**Armure :** légère (+5, Réduction 3)
**Avantages :** Rapide
"""


def test_an_l5r_post_where_endurance_is_stamina():
    assert imported(SAMURAI).rules is L5R
    assert only_sheet(SAMURAI) == {
        "name": "Shiba Rin",
        "rank": 2,
        "traits": {"stamina": 3, "willpower": 2, "agility": 3, "intelligence": 3},
        "void": 3,
        "skills": {"kenjutsu": 3, "defense": 2, "etiquette": 1},
        "emphases": ["katana"],
        "weapons": ["katana", {"name": "Croc de loup", "skill": "knives", "damage": "2k1"}],
        "armor": "light",
        "school": "shiba_bushi",
        "abilities": ["quick"],
    }


def test_ranks_with_no_colon_and_those_never_found():
    post = "Nom : Goro\nTerre 3 — Constitution 3 / Volonté 4\nEau 2 (Force 3, Perception 2)\nFeu 2\nAir 2\nVide 2"
    traits = only_sheet(post)["traits"]
    assert [traits[key] for key in ("stamina", "willpower", "strength", "perception")] == [3, 4, 3, 2]
    assert warned(post)["usual_values"]["keys"] == ["rank"]


def test_shido_techniques_and_equipment():
    post = (
        "Nom : Mika\nAgilité : 5\nPV : 20/28\nTechniques : Ressac (coût : 3, bonus +2, sans esquive), Voile\n"
        "Arme : Sabre (+2 Force)\nÉquipement : une corde"
    )
    sheet = only_sheet(post)
    assert sheet["techniques"] == [{"name": "Ressac", "cost": 3, "bonus": 2, "no_dodge": True}, {"name": "Voile"}]
    assert sheet["equipment"] == [{"name": "Sabre", "type": "weapon", "bonus": {"strength": 2}}]
    assert (sheet["health"], sheet["damage"], warned(post)["equipment"]["names"]) == (28, 8, ["une corde"])


def test_several_sheets_in_one_paste():
    both = imported("Nom : A\nAgilité : 2\nPV : 9\n\nNom : B\nAgilité : 4\nPV : 9")
    assert [(sheet.name, sheet.traits["agility"]) for sheet in both.sheets] == [("A", 2), ("B", 4)]
    assert both.rules is SHIDO


@pytest.mark.parametrize(
    ("lines", "code"),
    [("Force : quatre", "not_a_number"), ("Force : 3\nForce : 4", "repeated"), ("Forse : 3", "did_you_mean")],
)
def test_a_doubt_names_its_line(lines, code):
    (fault,) = faults(imported, f"**Nom :** A\nPV : 9\nAgilité : 2\n{lines}")
    assert (fault.message.code, fault.line) == (code, 4 + lines.count("\n"))


NOTES = """# Notes on importing

Rank 2 is the usual one.

Skills: Kenjutsu, Iaijutsu
version 4
"""


@pytest.mark.parametrize("text", ["Bonjour à tous !", '{"colour": "red"}', "a,b\n1,2", NOTES])
def test_what_is_no_sheet(text):
    assert codes(imported, text) == ["unknown_format"]
