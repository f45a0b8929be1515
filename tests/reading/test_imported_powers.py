"""Imports carry schools, abilities, spells and creature powers, and count none of them twice."""

import json
import unicodedata

import pytest

from escarmouche.importers.encounters import load_encounter
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.l5r.model.powers import NAMES, compendium
from escarmouche.text.catalogue import LANGUAGES, Translator
from tests.reading.helpers import only_sheet, pools, summary, unread, warned
from tests.reading.party import CARNET, FOUNDRY, MANAGER, ONI, POST, adding, encounter_file, item

BUSHI = "Nom : Ren\nRang 3\nAir 3, Terre 3, Feu 3, Eau 3, Vide 3\n"
BEAST = "Ours\nAir 1, Terre 4, Feu 1, Eau 3\nAttaque : Coup 5g3\nDommages : 6g2\nBlessures : 40 : Mort\n"


def part(content, *keys):
    sheet = only_sheet(content)
    return [sheet.get(key) for key in keys]


def test_carnet():
    assert part(CARNET, "school", "honor", "abilities", "slots", "modifiers") == [
        "kuni_shugenja",
        2.8,
        ["strength_of_the_earth", {"friend_of_the_elements": "earth"}, "bad_eyesight"],
        {"earth": 3, "spare": 1},
        None,
    ]
    gravel = {"name": "Pluie de gravier", "ring": "earth", "mastery": 2, "damage": "3k2"}
    assert only_sheet(CARNET)["spells"] == ["jade_strike", "armor_of_earth", gravel]
    assert {code: args["names"] for code, args in warned(CARNET).items()} == {
        "perks": ["Ascète"],
        "counted_once": ["Force de la Terre (-3)"],
    }


def test_character_manager():
    taught = ["athletics", "defense", "heavy_weapons", "intimidation", "kenjutsu", "lore_shadowlands", "battle"]
    valued = [{"prodigy": taught}, {"weakness": "awareness"}, {"luck": 2}, {"doubt": "kenjutsu"}]
    assert part(MANAGER, "rank", "school", "school_rank", "honor", "modifiers") == [3, "hida_bushi", None, 4.2, None]
    assert only_sheet(MANAGER)["abilities"] == ["indomitable_warrior_style", "large", *valued]
    # Agility 4, skill 3 and Prodigy. 3k3, Strength 4, the school and Large. Armour 5 and Earth 4.
    assert (pools(MANAGER), summary(MANAGER)["reduction"]) == ([("8k4", "9k3")], 9)


def test_foundry():
    abilities = ["quick", {"prodigy": ["kyujutsu", "athletics"]}, "small", "striking_as_air"]
    assert part(FOUNDRY, "rank", "school", "honor", "abilities") == [3, "tsuruchi_archer", 3.5, abilities]
    assert (summary(FOUNDRY)["initiative"], warned(FOUNDRY)) == ("7k4+3", {})


def test_a_post():
    abilities = ["quick", {"luck": 2}, "paragon_courage", {"weakness": "perception"}, "striking_as_air"]
    assert part(POST, "rank", "school", "honor", "abilities", "initiative") == [3, "kakita_bushi", 6.5, abilities, None]
    assert only_sheet(POST)["weapons"] == [{"name": "katana", "tags": ["jade"]}, "wakizashi"]
    assert (summary(POST)["initiative"], warned(POST)) == ("7k4+10", {})


def test_a_stat_block():
    abilities = [{"jade_reduction": 5}, {"taint": 4}, "huge", {"swift": 2}, {"regeneration": 5}]
    assert part(ONI, "fear", "reduction", "abilities", "tags") == [3, 10, abilities, ["creature"]]
    assert [one.get("action") for one in only_sheet(ONI)["attacks"]] == ["simple", None]
    assert warned(ONI.replace(", unless burnt by fire, poison, or jade", "")) == {}


@pytest.mark.parametrize("power", ["Invulnérabilité supérieure", "Regeneration: 5 Wounds a round, unless burnt"])
def test_the_exceptions_to_a_power_are_quoted(power):
    warnings = warned(ONI.partition("Regeneration")[0] + power)
    assert (list(warnings), warnings["proviso"]["text"]) == (["proviso"], power)


def test_an_encounter_takes_them_only_if_it_asks(tmp_path):
    asked = load_encounter(encounter_file(tmp_path, pouvoirs="oui"))
    assert [(one.rank, bool(one.school)) for one in asked.fighters[:4]] == [(3, True)] * 4
    assert (asked.fighters[4].fear, [one.modifiers for one in asked.fighters]) == (3, [()] * 5)

    plain = load_encounter(encounter_file(tmp_path))
    newer = {"school", "abilities", "honor", "fear", "tags", "slots"}
    assert [plain_data(one).keys() & newer for one in plain.fighters] == [set()] * 5
    nagisa, tessai, hotaru, sayuri, oni = plain.fighters
    assert [spell.name for spell in nagisa.spells] == ["Frappe de jade", "Armure de Terre", "Pluie de gravier"]
    assert [len(one.modifiers) for one in (nagisa, tessai, hotaru)] == [1, 2, 1]
    assert (sayuri.initiative, sayuri.weapons, oni.attacks[0].action) == ("7k4+10", ("katana", "wakizashi"), None)
    told = [Translator("en")(one) for one in plain.warnings if one.code == "powers_left_out"]
    assert len(told) == 5
    assert all(words in told[3] for words in ("Kakita Bushi", "Honor 6.5", "Luck", "powers: true"))


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("École : École de bushi Kakita", ["kakita_bushi", None]),
        ("Ecole : bushi hida (rang 2)", ["hida_bushi", 2]),
        ("School/Rank: Daidoji Iron Warrior / 2", ["daidoji_bushi", 2]),
        ("École : Vierge de bataille Utaku (Licorne)", ["utaku_battle_maiden", None]),
        ("École : Éclaireuse Hiruma", ["hiruma_scout", None]),
        ("School: Order of the Spider Monk 1", ["spider_monk", 1]),
        ("Moine tatoué Togashi", ["togashi_monk", None]),
        ("École : Mirumoto", ["mirumoto_bushi", None]),
        ("École : Bayushi", [None, None]),
        ("École : Courtisan Bayushi", [None, None]),
        ("School: Kakita Artisan 3", [None, None]),
        ("School: Chuda Shugenja (Snake)", [None, None]),
    ],
)
def test_a_school_as_people_write_it(written, wanted):
    assert part(BUSHI + written, "school", "school_rank") == wanted
    assert ("school" in warned(BUSHI + written)) == (wanted[0] is None)


@pytest.mark.parametrize("school", NAMES["school"])
def test_every_school_is_found_by_its_names(school):
    assert [only_sheet(f"{BUSHI}École : {name}").get("school") for name in NAMES["school"][school]] == [school] * 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_is_found_by_its_name(language):
    labels = {"tattoo": "Tatouages", "spell": "Sorts", "technique": "Techniques", "power": "Capacités", "kata": "Kata"}
    values = {"ring": " (Feu)", "trait": " (Force)", "skills": " (Kenjutsu)", "number": " 2"}
    missed = []
    for id, entry in compendium().items():
        name = Translator(language).term("powers.name", id) + values.get(entry.takes, "")
        sheet = only_sheet(f"{BUSHI}{labels.get(entry.kind, 'Avantages')} : {name}")
        found = [
            one if isinstance(one, str) else next(iter(one)) for one in sheet.get("abilities", sheet.get("spells", ()))
        ]
        missed += [] if found == [id] else [name]
    assert missed == []


def test_the_programs_ids_of_schools():
    carnet = {"shosuro-infiltre": "shosuro_infiltrator", "kitsuki-enqueteur": "kitsuki_investigator"}
    carnet |= {"daidoji-bushi": "daidoji_bushi", "chuda-shugenja": None, "doji-courtisan": None}
    assert {id: only_sheet(CARNET | {"schoolId": id}).get("school") for id in carnet} == carnet
    manager = {"crab_ob_hiruma_scout_school": "hiruma_scout", "ronin_the_tessen": "tessen_ronin"}
    manager |= {"monks_the_temple_of_osanowo_monk_school": "osano_wo_monk", "snake_chuda_shugenja_school": None}
    found = {id: only_sheet(MANAGER | {"advans": [{"type": "rank", "school": id}]}).get("school") for id in manager}
    assert found == manager


def test_a_second_school_gives_its_techniques_and_a_path_takes_one_away():
    assert part(f"{BUSHI}École : Bushi Hida 2 / Bushi Akodo 1", "school", "school_rank", "abilities") == [
        "hida_bushi",
        2,
        ["akodo_bushi_1"],
    ]
    first, second, third = MANAGER["advans"][:3]
    path = second | {"school": "crab_berserker", "replaced": second["school"]}
    assert part(MANAGER | {"advans": [first, path, third]}, "school", "abilities") == [
        None,
        ["hida_bushi_1", "hida_bushi_3"],
    ]


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("Avantages : Grande et Chanceuse", ["large", "luck"]),
        (
            "Advantages: Luck (6 points), Large (4), Magic Resistance II",
            [{"luck": 2}, "large", {"magic_resistance": 2}],
        ),
        ("Advantages: Seven Fortunes' Blessing (Bishamon)", ["bishamons_blessing"]),
        ("Désavantages : Faiblesse : Agilité ; Faiblesse (Force)", [{"weakness": ["agility", "strength"]}]),
        ("Désavantages : Phobie (araignées) 2", [{"phobia": 2}]),
        ("Désavantages\n- Phobie : les araignées (2)\n- Petit : hélas, très petit", [{"phobia": 2}, "small"]),
        ("Disadvantages: Touch of the Void", ["touch_of_the_void"]),
        ("Avantages : Prodige (Armes lourdes, Défense)", [{"prodigy": ["heavy_weapons", "defense"]}]),
        ("Compétences : Équitation 2\nDésavantages : Doubt (Horsemanship)", [{"doubt": "equitation"}]),
        ("Kata : Force de la pureté (actif)", [{"strength_of_purity_style": "active"}]),
        ("Techniques: Two Pincers, One Mind, Striking as Fire", ["hida_bushi_3", "striking_as_fire"]),
        ("Tatouages\n- Crabe\n- Tatouage du bambou", ["tattoo_crab", "tattoo_bamboo"]),
        ("Avantages : Grand voyageur, Dragon", None),
        ("École : Bushi Hida 1\nTechniques : La Voie du Crabe, Coup dévastateur", None),
    ],
)
def test_abilities_as_people_write_them(written, wanted):
    assert only_sheet(BUSHI + written).get("abilities") == wanted


@pytest.mark.parametrize(
    ("written", "fear", "wanted"),
    [
        ("Peur 3, Mort-vivant, Rapide 2", 3, ["undead", {"swift": 2}]),
        ("Capacités spéciales : Peur (2) ; Esprit ; Invulnérable", 2, ["spirit", "invulnerability"]),
        ("Réduction 10 (5 contre le jade)\nRang de Souillure : 4", None, [{"jade_reduction": 5}, {"taint": 4}]),
        ("Réduction : 5 (0 contre le jade)", None, [{"jade_reduction": 0}]),
        ("Reduction: 5 (none against jade)", None, [{"jade_reduction": 0}]),
        ("Pouvoirs : Poison (ND 25, 2 dégâts, 4 rounds)", None, [{"poison": {"tn": 25, "damage": 2, "rounds": 4}}]),
        ("Pouvoirs : Immunisé contre le feu, poison, maladie", None, None),
        ("Pouvoirs : Invulnérabilité (partielle), Peur du feu", None, None),
        ("Powers:\n- Spirit: it takes half damage from fire,\npoison\n- Huge", None, ["spirit", "huge"]),
        ("Souillure : aucune\nPeur : 0", None, None),
    ],
)
def test_a_creatures_powers(written, fear, wanted):
    assert part(BEAST + written, "fear", "abilities") == [fear, wanted]


def test_a_foundry_creature():
    system = {"fear": {"rank": 2}, "shadowTaint": {"rank": 5}, "notes": "<p>It hates bells.</p><p>Undead, Swift 1</p>"}
    system |= {"attack1": {"roll": 4, "keep": 2}, "damage1": {"roll": 3, "keep": 1, "type": "Fist"}}
    actor = {"name": "Husk", "type": "npc", "system": system}
    assert part(actor, "fear", "abilities", "tags") == [2, [{"taint": 5}, "undead", {"swift": 1}], ["creature"]]


def test_tags_are_guessed_only_for_what_is_plainly_no_human():
    kinds = (BEAST, BEAST.replace("Coup", "Griffes"), BEAST.replace("Ours", "Gobelin"), f"{BEAST}Mots-clés : souillé")
    assert [only_sheet(one).get("tags") for one in kinds] == [None, ["creature"], ["creature", "tainted"], ["tainted"]]


def test_spells_under_their_rings():
    post = f"{BUSHI}École : Shugenja Isawa (Feu)\nSorts\nTerre 1 : Frappe de jade, Sentir\nFeu : Katana de feu (Feu 1)"
    assert part(post, "affinity", "spells") == ["fire", ["jade_strike", "katana_of_fire"]]
    assert warned(post)["spells"]["names"] == ["Sentir"]


def test_spells_and_leaning_as_a_book_gives_them():
    post = f"{BUSHI}Affinity/Deficiency: Fire/Water\nSpells: (Air 1) Tempest of Air, Blessed Wind, (Fire) Never Alone"
    spells = ["tempest_of_air", "blessed_wind", "never_alone"]
    assert part(post, "affinity", "deficiency", "spells") == ["fire", "water", spells]


def test_a_name_in_kanji_leaves_a_file_in_utf_8():
    assert (
        only_sheet(json.dumps(MANAGER | {"name": "沮画废惶沮画废惶沮画废"}, ensure_ascii=False, indent=1))["name"][0]
        == "沮"
    )


def test_accents_kept_apart_from_their_letters():
    assert only_sheet(unicodedata.normalize("NFD", json.dumps(CARNET, ensure_ascii=False))) == only_sheet(CARNET)


def test_what_cannot_be_read_is_quoted_and_no_fault():
    post = f"{BUSHI}École : Dojo du Héron\nHonneur : immense\nPeur : 400\nAvantages : Voix\nDésavantages : Faiblesse"
    found = warned(post)
    assert (found["school"]["names"], found["perks"]["names"]) == (["Dojo du Héron"], ["Voix"])
    assert (found["needs_trait"]["text"], unread(post)) == ("Faiblesse", ["Honneur : immense", "Peur : 400"])


def test_a_rosters_columns():
    roster = (
        "Nom;Agilité;Vide;École;Honneur;Avantages;Sorts;Peur;Réduction;Main gauche;Armes\n"
        "Ren;3;2;Bushi Mirumoto 3;4,5;Grand, Chance (2);-;non;5 (2 contre le jade);wakizashi;Katana"
    )
    assert part(roster, "rank", "school", "honor", "abilities", "off_hand", "weapons") == [
        *(3, "mirumoto_bushi", 4.5, ["large", {"luck": 2}, {"jade_reduction": 2}]),
        *("wakizashi", ["katana", "wakizashi"]),
    ]


@pytest.mark.parametrize("noted", ["Initiative : 7g4+10", "Initiative : 7g4", "Attaque : Katana 8g4\nDommages : 6g2"])
def test_a_noted_figure_may_count_the_techniques_or_not(noted):
    post = POST.replace("Initiative : 7g4+10", noted)
    assert (summary(post)["initiative"], *part(post, "initiative", "modifiers")) == ("7k4+10", None, None)


def test_a_fixed_total_already_holds_the_techniques():
    post = f"{BUSHI}École : Bushi Hida 2\nRéduction : 12"
    assert (summary(post)["reduction"], only_sheet(post)["reduction"]) == (12, 9)


def test_a_modifier_is_dropped_only_if_it_stands_for_an_ability():
    def names(reason):
        modifier = MANAGER["modifiers"][0] | {"reason": reason}
        found = warned(MANAGER | {"modifiers": [modifier], "advans": MANAGER["advans"][:3]})
        return [code for code in ("counted_once", "maybe_twice") if code in found]

    assert [names(reason) for reason in ("Hida R1", "School", "")] == [["counted_once"]] * 3
    assert names("Hida's heirloom") == ["maybe_twice"]
    charm = FOUNDRY | {"items": [*FOUNDRY["items"], item("advantage", "Charm", [adding("initiative.totalMod", 1)])]}
    assert (summary(charm)["initiative"], "maybe_twice" in warned(charm)) == ("7k4+4", True)
