"""The keys of L5R's powers in files: their French words, their exports, and what earlier files keep."""

import pytest
import yaml

from escarmouche.exports.rosters import roster_csv, roster_template, roster_xlsx
from escarmouche.importers.encounters import load_encounter
from escarmouche.reader.encounter import plain_data, read_command, read_sheet
from escarmouche.reader.writing import library_yaml
from escarmouche.rulesets.l5r.model.powers import compendium
from escarmouche.text.catalogue import LANGUAGES, Translator
from tests.reading.helpers import L5R, codes, encounter, faults, imported, only_sheet, summary
from tests.reading.party import FILES

FRENCH = """
nom: Aya
école: École de bushi Mirumoto
honneur: 4,5
peur: 1
mots-clés: [souillée, magistrate]
armes: [katana, wakizashi, {nom: Tanto, mots-clés: cristal}]
main non directrice: wakizashi
emplacements: {feu: 0, réserve: 1}
sorts: [Frappe de jade, {nom: Braise, anneau: feu}]
capacités:
  - Grand
  - {Frappe de l'Air: actif}
  - {faiblesse: agilité}
  - {élu des oracles: feu}
  - {prodige: [armes lourdes, équitation]}
  - {doute: "défense, lance"}
  - {poison: {nd: 20, dommages: 2, rounds: 3}}
capacités maison: [{nom: Souffle, rules: [{to: attack, add: rank}]}]
dépensé: {luck: 1}
attaques: [{nom: Crocs, attaque: 4g2, dommages: 2g2, action: simple, mots-clés: jade}]
"""
LANCER = "Nom : Ren\nAir 2, Terre 2, Feu 3, Eau 2\nCompétences : Lance 3\nArmes : "


def from_file(tmp_path, content, name="ren.txt", extra=""):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    (tmp_path / "fight.yaml").write_text(f"rules: l5r\nfighters: [{{from: {name}{extra}}}]", "utf-8")
    return load_encounter(tmp_path / "fight.yaml")


def test_french_words_are_stored_as_ids():
    sheet = only_sheet(FRENCH)
    assert sheet["abilities"] == [
        *("large", {"striking_as_air": "active"}, {"weakness": "agility"}, {"chosen_by_the_oracles": "fire"}),
        *({"prodigy": ["heavy_weapons", "équitation"]}, {"doubt": ["defense", "spears"]}),
        {"poison": {"tn": 20, "damage": 2, "rounds": 3}},
    ]
    assert [sheet[key] for key in ("school", "honor", "fear", "tags", "off_hand", "slots")] == [
        *("mirumoto_bushi", 4.5, 1, ["tainted", "magistrate"], "wakizashi", {"fire": 0, "spare": 1})
    ]
    assert (sheet["weapons"][2]["tags"], sheet["own_abilities"][0]["name"]) == (["crystal"], "Souffle")


@pytest.mark.parametrize(
    ("written", "meant"), [("Force de la Tere", "force de la terre"), ("{doute: kenjutsi}", "kenjutsu")]
)
def test_a_misspelling_gets_a_suggestion(written, meant):
    (fault,) = faults(encounter, f"règles: l5r\ncombattants: [{{nom: A, capacités: [{written}]}}]")
    assert meant in Translator("fr").fault(fault)


def test_powers_goes_with_from():
    assert codes(encounter, "rules: l5r\nfighters: [{name: A, pouvoirs: [huge]}]") == ["powers_without_from"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("write", [roster_csv, roster_xlsx])
def test_an_exported_roster_reads_back_the_same(write, language):
    sheets = [sheet for content in (FRENCH, *FILES.values()) for sheet in imported(content).sheets]
    plain = [id for id, entry in compendium().items() if entry.takes in (None, "number") and not entry.spell]
    lists = [plain[at : at + 4] for at in range(0, len(plain), 4)]
    sheets += [read_sheet(L5R, {"name": "A", "school": "hida_bushi", "abilities": ids}) for ids in lists]
    sheets.append(read_sheet(L5R, {"name": "B", "spells": [id for id, one in compendium().items() if one.spell]}))
    back = imported(write(L5R, sheets, language))
    assert (plain_data(back.sheets), back.warnings) == (plain_data(sheets), [])
    assert plain_data(imported(library_yaml((L5R, sheet) for sheet in sheets)).sheets) == plain_data(sheets)


def test_a_roster_names_them_in_columns():
    sheet = read_sheet(L5R, {"name": "A", "school": "hida_bushi", "honor": 3.5, "abilities": ["large", {"luck": 2}]})
    assert '"École de bushi Hida";"3,5";"Grand; Chance (2)"' in roster_csv(L5R, [sheet], "fr").decode()
    assert '"School","Honor","Abilities","Spells","Fear"' in roster_template(L5R, "en", as_csv=True).decode()


def test_from_asks_for_a_rosters_powers_and_not_for_our_own_files(tmp_path):
    (sheet,) = imported(FRENCH).sheets
    roster = roster_csv(L5R, [sheet], "fr")
    plain = from_file(tmp_path, roster, "pnj.csv")
    assert plain_data(plain.fighters[0]).keys() == {"name", "weapons", "spells", "attacks"}
    assert [warning.code for warning in plain.warnings] == ["powers_left_out"]
    assert plain_data(from_file(tmp_path, roster, "pnj.csv", ", powers: true").fighters) == [plain_data(sheet)]
    assert plain_data(from_file(tmp_path, FRENCH, "aya.yaml").fighters) == [plain_data(sheet)]


def test_a_post_that_is_yaml_too_is_still_a_post_for_from(tmp_path):
    (sheet,) = from_file(tmp_path, "Name: Jin\nRank: 2\nHonor: 5.5\nSchool: Hida Bushi\nWeapons: katana").fighters
    assert plain_data(sheet) == {"name": "Jin", "rank": 2, "weapons": ["katana"]}


def test_weapons_and_skills_written_before_the_catalogue_had_them():
    sheet = """
        name: Ren
        skills: {lance: 3, ninjitsu: 2, meditations: 1, ninjutsu: 3}
        weapons:
        - {name: Lance, skill: lance, damage: 2k2}
        - {name: Shuriken, skill: ninjutsu, damage: 1k1}
        - {name: Lance yari}
        attacks: [{name: Lance, attack: 5k3, damage: 4k2}, {name: Shuriken, attack: 4k2, damage: 1k1}]
    """.replace("\n        ", "\n")
    assert [" ".join(one.values()) for one in summary(sheet)["weapons"]] == [
        *("Lance 5k2 4k2", "Shuriken 5k2 3k1", "Lance yari 5k2 4k2", "Lance 5k3 4k2", "Shuriken 4k2 1k1")
    ]


def test_an_imported_lance_is_the_catalogues_only_with_powers_and_its_rating(tmp_path):
    own = [{"name": "Lance", "skill": "spears", "damage": "1k2"}]
    assert plain_data(from_file(tmp_path, f"{LANCER}Lance (1g2, Lances)").fighters[0])["weapons"] == own
    assert only_sheet(f"{LANCER}Lance (1g2, Lances), 5 shurikens")["weapons"] == ["lance", "shuriken"]
    assert only_sheet(f"{LANCER}Lance (2g2, Lances)")["weapons"] == [own[0] | {"damage": "2k2"}]
    assert "cavalry_lance" in [warning.code for warning in imported(f"{LANCER}Lance").warnings]


@pytest.mark.parametrize(
    ("french", "english"),
    [
        (
            "fait: lancer, sort: x, puissance: 1, durée: 1, sang: 2",
            "do: cast, spell: x, stronger: 1, longer: 1, blood: 2",
        ),
        ("fait: utiliser, capacité: x, avec: y, arrêter: oui", "do: use, ability: x, with: y, stop: true"),
        ("fait: attaque, cible: b, lancer l'arme: oui", "do: attack, target: b, thrown: true"),
        ("fait: empoigner, avec: projeter", "do: grapple, with: throw"),
        ("fait: concéder", "do: yield"),
        ("fait: duel, combattants: [a, b], jusqu'à: la mort", "do: duel, fighters: [a, b], to: death"),
        ("fait: duel, combattants: [a, b], jusqu'au: premier sang", "do: duel, fighters: [a, b]"),
        ("fait: test, combattants: [a], peur: 3", "do: check, fighters: [a], fear: 3"),
        ("fait: repos, nuits: 2", "do: rest, nights: 2"),
    ],
)
def test_the_commands_of_powers_can_be_written_in_french(french, english):
    who = "gm" if english.split(",")[0] in ("do: duel", "do: check", "do: rest") else "a"
    assert read_command(L5R, yaml.safe_load(f"{{qui: {who}, {french}}}")) == read_command(
        L5R, yaml.safe_load(f"{{who: {who}, {english}}}")
    )
