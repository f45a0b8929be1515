"""Stat blocks and sheets in the layouts of books, wikis and forums. The whole ones are in `sheets/`."""

import re
from pathlib import Path

import pytest

from tests.reading.helpers import imported, only_sheet, pools, summary, unread, warned

SHEETS = Path(__file__).parent / "sheets"
TRAITS = ("reflexes", "awareness", "stamina", "willpower", "agility", "intelligence", "strength", "perception")
BEAST = "Crabe géant\nAir 1 Terre 4 Feu 1 Eau 3\n"
BUSHI = "Nom : Jin\nRang : 1\nAir 2, Terre 2, Feu 3, Eau 2, Vide 2\n"


def text_of(name):
    return (SHEETS / name).read_text(encoding="utf-8")


def in_brief(rules, sheet):
    totals = rules.summary(rules.setting(), sheet)
    return " | ".join(
        (
            f"{sheet.name}, rank {sheet.rank}",
            "".join(str(totals["traits"][trait]) for trait in TRAITS) + f" void {totals['void']}",
            f"{totals['initiative']} tn {totals['armor_tn']} reduction {totals['reduction']}",
            ", ".join(f"{one['name']} {one['attack']} {one['damage']}" for one in totals["weapons"]),
            " ".join(f"{level.up_to}:{level.penalty}" for level in sheet.wound_levels),
        )
    ).rstrip(" |")


L5R_SHEETS = {
    "ravine-ogre.txt": [
        "Ravine Ogre, rank 1 | 31663262 void 0 | 4k3 tn 25 reduction 10 | Tree trunk 5k4 8k2, Claws 4k3 6k1"
        " | 19:0 39:5 59:10 79:15"
    ],
    "loup-des-cendres.txt": [
        "Loup des cendres, rank 1 | 31333143 void 0 | 4k3 tn 20 reduction 3 | Morsure 4k3 5k2, Griffes 5k3+2 3k1"
        " | 15:0 31:5 47:10"
    ],
    "book-npc.txt": [
        "Daidoji Sumire, gate captain, rank 2 | 32334332 void 3 | 5k3 tn 25 reduction 3"
        " | yari 9k4 6k2, katana 5k4 6k2, wakizashi 5k4 5k2"
    ],
    "forum-bbcode.txt": [
        "Mirumoto Kaédé, rank 2 | 32323322 void 3 | 5k3 tn 25 reduction 3 | katana 7k3 6k2, wakizashi 7k3 5k2"
    ],
    "wiki-tables.md": ["Utaku Hanae, rank 3 | 33333322 void 2 | 6k3 tn 25 reduction 3 | katana 5k3 5k2, yumi 6k3 4k2"],
    "two-creatures.txt": [
        "Crapaud des rizières, rank 1 | 11221133 void 0 | 2k1 tn 10 reduction 0 | Langue 4k2 2k1, Écrasement 3k2 5k2"
        " | 11:0 23:5",
        "Héron de fer, rank 1 | 44222222 void 0 | 5k4 tn 30 reduction 5 | Bec 6k3 4k2 | 19:0",
    ],
    "one-line.txt": ["Dock thug, rank 1 | 22223222 void 1 | 3k2 tn 18 reduction 1 | Attack 5k3 4k2 | 10:0 20:5"],
    "value-below.txt": ["Yoritomo Isé, rank 2 | 22333322 void 2 | 4k2 tn 15 reduction 0 | kama 6k3 2k2, tanto 6k3 3k1"],
    "dotted.txt": ["Soshi Naoki, rank 1 | 32233322 void 2 | 4k3 tn 20 reduction 0 | tanto 5k3 3k1"],
    "nameless.txt": [
        "?, rank 1 | 22441133 void 0 | 3k2 tn 15 reduction 8 | Défenses 5k3 6k2, Sabots 3k2 3k1 | 29:0 74:5"
    ],
}


@pytest.mark.parametrize("name", L5R_SHEETS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_l5r_sheet(name, encoding):
    result = imported(text_of(name).replace("ō", "o").replace("\n", "\r\n").encode(encoding))
    assert [in_brief(*entry) for entry in result.entries] == L5R_SHEETS[name]


@pytest.mark.parametrize(
    ("name", "techniques"),
    [
        ("shido-prose.txt", [("Ressac", 3, 2, False), ("Croc d'écume", 4, 3, True), ("Brume", 2, 0, False)]),
        ("shido-cards.txt", [("Poing de granit", 5, 4, True), ("Garde haute", 2, 0, False)]),
        (
            "shido-english.txt",
            [("Still Palm", 2, 1, False), ("Falling Star", 6, 5, True), ("Second Wind", 3, 0, False)],
        ),
    ],
)
def test_shido_techniques(name, techniques):
    (sheet,) = imported(text_of(name)).sheets
    assert [(one.name, one.cost, one.bonus, one.no_dodge) for one in sheet.techniques] == techniques


def test_a_shido_sheet():
    (sheet,) = imported(text_of("shido-prose.txt")).sheets
    assert (sheet.name, list(sheet.traits.values())) == ("Nami Tsukikagé", [3, 6, 2, 5, 2, 4, 1])
    assert (sheet.health, sheet.damage, sheet.reserve) == (35, 15, 14)
    assert [item.gives for item in sheet.equipment] == [
        {"strength": 2},
        {"endurance": 1},
        {"endurance": 1, "agility": -1},
    ]


def test_a_second_weapon_is_carried_and_not_worn():
    assert [item.worn for item in imported(text_of("shido-english.txt")).sheets[0].equipment] == [True, False]


def test_what_was_not_used_is_quoted():
    ogre = text_of("ravine-ogre.txt")
    assert unread(ogre) == [
        "It haunts the passes, and has eaten 3 magistrates.",
        "Huge: it ignores the first 5 Wounds of a fall",
    ]
    assert warned(ogre)["abilities"]["names"] == ["Reduction 15 against arrows"]


@pytest.mark.parametrize("path", sorted(SHEETS.iterdir()), ids=lambda path: path.name)
def test_no_figure_is_lost_in_silence(path):
    """Wherever a remark with a figure is added, on a line of its own or at the end of one, it is quoted."""
    lines = path.read_text(encoding="utf-8").splitlines()
    lost = []
    for at, line in enumerate(lines):
        for changed in (
            f"{line}\nVoir page 987 du livre.",
            *([f"{line} (voir page 987)"] if re.search(r"\d", line) else []),
        ):
            result = imported("\n".join([*lines[:at], changed, *lines[at + 1 :]]))
            if "987" not in repr([warning.args for warning in result.warnings]):
                lost.append(changed)
    assert lost == []


@pytest.mark.parametrize(
    "title",
    [
        "# Hiruma Rei",
        "**Hiruma Rei**",
        "[size=150][b]Hiruma Rei[/b][/size]",
        "<h2>Hiruma Rei</h2>",
        "== Hiruma Rei ==",
        "Hiruma Rei",
        "Salut à tous\n\n__FICHE DE PERSONNAGE__\nHiruma Rei\nÉclaireuse du Mur",
        "Ma fiche pour samedi :\n⚔️ **Hiruma Rei** ⚔️",
        "Fiche de Hiruma Rei",
        "Hiruma Rei, 23 ans",
    ],
)
def test_a_name_may_be_a_title(title):
    result = imported(f"{title}\n\n**Anneaux**\nAir 3, Terre 2, Feu 2, Eau 2, Vide 2")
    assert (result.sheets[0].name, result.unnamed) == ("Hiruma Rei", {0})


def test_with_no_name_the_sheet_is_kept_and_one_is_asked_for():
    assert "name_needed" in warned(text_of("nameless.txt"))
    assert only_sheet(text_of("nameless.txt"), source="pnj/Sanglier.txt")["name"] == "Sanglier"
    assert imported(BUSHI).unnamed == set()


@pytest.mark.parametrize(
    ("wounds", "levels"),
    [
        ("12: +5; 24: +10; 36: Dead", [(11, 0), (23, 5), (35, 10)]),
        ("12 (-5), 36 (mort)", [(11, 0), (35, 5)]),
        ("+5 à 12, mort à 36", [(11, 0), (35, 5)]),
        ("36: Dead", [(35, 0)]),
        ("0: +0; 12: +5; 36: Out", [(11, 0), (35, 5)]),
        ("12: +0; 24: +5; 25: Dead", [(12, 0), (24, 5)]),
        ("0-12: +0, 13-24: +5", [(12, 0), (24, 5)]),
        ("\n12 : +5\n36 : Mort", [(11, 0), (35, 5)]),
    ],
)
def test_wound_levels(wounds, levels):
    sheet = only_sheet(f"{BEAST}Blessures : {wounds}")
    assert ([tuple(level.values()) for level in sheet["wound_levels"]], "wounds" in sheet) == (levels, False)


@pytest.mark.parametrize("wounds", ["12: +5; 24: +10", "24: +5; 12: Dead", "12, 24, 36"])
def test_doubtful_wound_levels_are_quoted_and_are_no_wounds_taken(wounds):
    content = f"{BEAST}Wounds: {wounds}"
    assert not {"wounds", "wound_levels"} & set(only_sheet(content))
    assert unread(content) == [f"Wounds {wounds}"]


def test_a_characters_wounds_are_those_taken():
    assert only_sheet(f"{BUSHI}Blessures : 7")["wounds"] == 7


def test_an_attack_with_no_damage_is_quoted():
    content = f"{BEAST}Attaque : Pince 5g3, Étreinte 4g3\nDommages : 4g2 (pince)"
    assert (pools(content), unread(content)) == ([("5k3", "4k2")], ["Étreinte 4g3"])


def test_an_attack_with_a_weapon_can_be_disarmed():
    attacks = only_sheet(f"{BEAST}Attack: Tetsubo 6k3, Bite 4k3\nDamage: 8k3, 3k2")["attacks"]
    assert [attack.get("held", False) for attack in attacks] == [True, False]


def test_pools_that_the_rules_give_anyway_leave_a_character_as_it_is():
    armed = f"{BUSHI}Kenjutsu 2\nArme : Katana\n"
    assert only_sheet(f"{armed}Attaque : 5g3\nDommages : 5g2\nInitiative 3g2") == only_sheet(armed)


def test_a_ring_of_zero_is_raised_and_reported():
    content = "Noyé\nAir 0 Terre 3 Feu 1 Eau 1\nRéflexes 2"
    assert [summary(content)["traits"][trait] for trait in ("reflexes", "awareness")] == [2, 1]
    assert warned(content)["zero_trait"]["trait"] == "awareness"


def test_a_figure_beside_a_label_is_quoted():
    assert unread(f"{BUSHI}Force (+1 de famille) : 3") == ["Force (+1 de famille)"]


def test_a_sentence_about_a_technique_is_no_other_technique():
    content = "Nom : A\nAgilité : 2\nPV : 9\nTechniques :\nTrombe (5 PS) : il tournoie, Inflige +4 dégâts."
    assert only_sheet(content)["techniques"] == [{"name": "Trombe", "cost": 5, "bonus": 4, "text": "il tournoie"}]


def test_numbered_labels():
    content = f"{BEAST}Attack 1: Pincer 4k2\nDamage 1: 5k2\nAttack 2: Spit 3k2\nDamage 2: 2k1"
    assert (pools(content), unread(content)) == ([("4k2", "5k2"), ("3k2", "2k1")], [])
    shido = "Nom : A\nAgilité 2, PV 9\nTechnique 1 : Ressac (coût 3)\nTechnique 2 : Voile (2 points)"
    assert only_sheet(shido)["techniques"] == [{"name": "Ressac", "cost": 3}, {"name": "Voile", "cost": 2}]


def test_weapons_keep_their_order_and_a_bow_its_arrows():
    sheet = only_sheet(f"{BUSHI}Kenjutsu 2\nArmes\n- Katana : attaque 5g3, dégâts 5g2\n- Yumi (20 flèches perforantes)")
    assert (sheet["weapons"], sheet["arrows"]) == (["katana", "yumi"], "armor-piercing")


def test_a_very_long_line_is_read_to_its_end():
    skills = ", ".join(f"Connaissance : {'province ' * 3}{a}{b} 1" for a in "abcdefgh" for b in "abcdefgh")
    assert len(skills) > 2000
    assert only_sheet(f"{BUSHI}Compétences : {skills}, Kenjutsu 4")["skills"]["kenjutsu"] == 4


def test_a_post_that_happens_to_be_yaml():
    content = "Name: Jin\nRank: 2\nVoid: 3\nHonor: 5.5\nSkills: Kenjutsu 2, Defense 1"
    assert (summary(content)["rank"], only_sheet(content)["skills"]) == (2, {"kenjutsu": 2, "defense": 1})
    assert (only_sheet(content)["honor"], unread(content)) == (5.5, [])


@pytest.mark.parametrize(
    ("title", "name"),
    [("MARSH GHOUL", "Marsh Ghoul"), ("L'OGRE DES MARAIS", "L'Ogre des Marais"), ("HANTEI XVI", "Hantei XVI")],
)
def test_a_title_in_capitals_is_written_as_a_name(title, name):
    assert only_sheet(f"{title}\nAir 1 Earth 3 Fire 1 Water 2")["name"] == name


def test_a_stat_block_in_shorthand():
    sheet = only_sheet(f"{BEAST}Init 3k3, Atk 4k2 (claw), Dmg 3k1, ATN 20, Red 3")
    assert (sheet["initiative"], sheet["armor_tn"], sheet["reduction"]) == ("3k3", 20, 3)
    assert sheet["attacks"] == [{"name": "Claw", "attack": "4k2", "damage": "3k1"}]


def test_a_creature_may_have_as_many_levels_as_a_character():
    sheet = only_sheet(f"{BEAST}Wounds: 20: +3; 40: +5; 60: +10; 80: +15; 100: +20; 120: +30; 140: Dead")
    assert [level["up_to"] for level in sheet["wound_levels"]] == [19, 39, 59, 79, 99, 119, 139]


@pytest.mark.parametrize(
    "top", ["Name: Jin Rank: 2", "Jin\nBushi Hida rang 2", "Jin\nRank 2 Hida Bushi", "Name: Jin\nIR 2"]
)
def test_where_the_rank_is_written(top):
    sheet = only_sheet(f"{top}\nAir 2, Earth 2, Fire 3, Water 2, Void 2")
    assert (sheet["name"], sheet["rank"]) == ("Jin", 2)


@pytest.mark.parametrize("skills", ["Kenjutsu ●●●○○\nLances ●○○○○", "Compétences : 3 Kenjutsu, 1 Lances"])
def test_a_skills_rank_may_be_dots_or_come_first(skills):
    assert only_sheet(BUSHI + skills)["skills"] == {"kenjutsu": 3, "spears": 1}


def test_gear_is_found_under_any_heading():
    sheet = only_sheet(f"{BUSHI}\nWhat she carries\n* Light Armor\n* Katana\n* A fan\n* Yari")
    assert (sheet["weapons"], sheet["armor"]) == (["katana", "yari"], "light")


def test_a_picture_before_a_label_does_not_hide_it():
    assert only_sheet(f"{BUSHI}![icon|25x25](upload://a1.png) **Force** 4")["traits"]["strength"] == 4


def test_a_table_of_rings_and_traits_is_one_sheet():
    content = (
        "# Nao\n| Ring | Value | Trait | Value |\n|---|---|---|---|\n"
        "| Earth | 2 | Willpower | 3 |\n| Air | 3 | Awareness | 4 |\n| Fire | 2 | Agility | 3 |"
    )
    traits = only_sheet(content)["traits"]
    assert [traits[trait] for trait in TRAITS[:6]] == [3, 4, 2, 3, 3, 2]


def test_what_no_fight_uses_is_quoted_once_a_line():
    assert unread(f"{BUSHI}Honor: 5.5 Status: 1 Glory: 2") == ["Status: 1 ; Glory: 2"]
