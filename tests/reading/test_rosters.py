import datetime
import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from escarmouche.exports.rosters import roster_csv, roster_template, roster_xlsx
from escarmouche.reader.encounter import plain_data, read_sheet
from tests.reading.helpers import L5R, SHIDO, codes, faults, imported, only_sheet, summary, unread, warned

ROWS = [
    ["Nom", "Rang", "Agilité", "Endurance", "Lances", "Arme", "Armure"],
    ["Rônin éreinté", 2, 3, 4, 2, "Yari, tantō", "Armure d’ashigaru"],
]
RONIN = {
    "name": "Rônin éreinté",
    "rank": 2,
    "traits": {"agility": 3, "stamina": 4},
    "skills": {"spears": 2},
    "weapons": ["yari", "tanto"],
    "armor": "ashigaru",
}


def table(rows, separator=";"):
    return "\n".join(separator.join(f'"{c}"' if separator in str(c) else str(c) for c in row) for row in rows)


def workbook(rows, change=lambda tab: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(table(ROWS, separator) for separator in ";,\t|"),
        table(ROWS, "\t").encode("utf-16"),
        table(ROWS).replace("ō", "o").encode("cp1252"),
        table([["Les PNJ, acte 2"], [], ["", ""], *ROWS, [""] * 7]),
        table([row[::-1] for row in ROWS]),
        table([["NAME", "rank", "AGILITY", "Stamina", "Spears", "Weapons", "Armour"], ROWS[1]]),
        table(ROWS).replace(";2;", ";2,0;").replace(" ", "\u00a0"),
        table([*ROWS, ["Total", 2, 3]]),
        "sep=;\n" + table(ROWS),
        workbook([["Titre"], [], *ROWS]),
        workbook([[None, *map(str, row)] for row in ROWS]),
    ],
    ids=range(14),
)
def test_however_it_was_saved(content):
    assert only_sheet(content) == RONIN


def test_the_rules_are_told_from_the_headers():
    assert imported("Nom,Force,Agilité,Endurance,PV\nA,1,2,3,").rules is SHIDO
    assert imported("Nom,Force,Agilité,Endurance,Vide\nA,1,2,3,").rules is L5R
    assert codes(imported, "Nom,Force,Agilité,Endurance\nA,1,2,3") == ["which_rules"]
    assert imported("Nom,Force,Agilité,Endurance\nA,1,2,3", rules=SHIDO).rules is SHIDO


def test_blank_health_takes_the_default_and_says_so():
    assert warned("Nom,Agilité,Endurance,PV,Réserve\nA,2,3,,4") == {"default_health": {"name": "A", "value": 35}}


def test_a_column_for_each_weapon():
    assert only_sheet("Nom;Rang;Arme 1;Arme 2\nA;1;Yari;Daishō")["weapons"] == ["yari", "katana", "wakizashi"]


def test_a_creature_and_rings():
    sheet = only_sheet("Nom;Terre;Initiative;ND;Arme;Attaque;Dégâts\nOgre;4;4g3;20;Massue;5g4;6g2")
    assert sheet["attacks"] == [{"name": "Massue", "attack": "5k4", "damage": "6k2"}]
    assert (sheet["traits"], sheet["armor_tn"]) == ({"stamina": 4, "willpower": 4}, 20)


def test_a_creature_with_several_attacks_and_wound_levels():
    row = ["Ours", 5, "Patte 6g3, Morsure 5g3", "6g2, 4g3", "20 : +5, 50 : Mort"]
    sheet = only_sheet(table([["Nom", "Terre", "Attaque", "Dommages", "Blessures"], row]))
    assert [tuple(one.values()) for one in sheet["attacks"]] == [("Patte", "6k3", "6k2"), ("Morsure", "5k3", "4k3")]
    assert (sheet["wound_levels"], "wounds" in sheet) == (
        [{"up_to": 19, "penalty": 0}, {"up_to": 49, "penalty": 5}],
        False,
    )


def test_what_is_left_out_of_the_maximum():
    sheet = only_sheet("Nom;Agilité;PV;Réserve\nA;2;20/35;4 / 10")
    assert [sheet[key] for key in ("health", "damage", "reserve", "spent")] == [35, 15, 10, 6]


def test_a_markdown_table_loses_its_stars():
    assert only_sheet("| **Nom** | Rang | Vide |\n|---|---|---|\n| **Suzu** | 2 | *3* |") == {
        "name": "Suzu",
        "rank": 2,
        "void": 3,
    }


DOWN = [["Nom", "Suzu", "Benkei"], ["Force", 2, 6], ["Agilité", 5, 1], ["PV", 24, "30/48"], ["Âge", 17, ""]]


@pytest.mark.parametrize(
    "content",
    [
        *(table(DOWN, mark) for mark in ";,\t|"),
        workbook([["Mes PNJ"], *DOWN]),
        workbook([[None, "Suzu", "Benkei"], *DOWN[1:]]),
    ],
    ids=range(6),
)
def test_labels_down_the_first_column(content):
    sheets = imported(content).sheets
    assert [(one.name, one.traits["strength"], one.health, one.damage) for one in sheets] == [
        ("Suzu", 2, 24, 0),
        ("Benkei", 6, 48, 18),
    ]
    assert unread(content) == ["Âge : 17"]


def test_a_workbook_laid_out_like_a_sheet():
    rows = [["Nom", "Suzu", None, "Rang", 2], ["Terre", 3, None, "Feu", 4], ["Vide", 1], ["Armes", "Yari"]]
    totals = summary(workbook(rows))
    assert (totals["name"], totals["rank"], totals["rings"]["fire"], totals["weapons"][0]["name"]) == (
        "Suzu",
        2,
        4,
        "yari",
    )


def test_what_a_roster_does_not_use_is_quoted():
    content = "Renforts : 4 archers\nNom;Rang;Gloire;Armes\nA;2;5,5;Katana (+1 jade)"
    assert warned(content)["column_ignored"]["values"] == ["5,5"]
    assert warned(content)["row_skipped"]["text"] == "Renforts : 4 archers"
    assert unread(content) == ["Katana (+1 jade)"]


def test_the_last_column_is_in_the_language_of_the_others():
    spell = {"name": "Tison", "ring": "fire", "damage": "2k2"}
    sheet = read_sheet(L5R, {"name": "A", "affinity": "fire", "hidden": True, "spells": [spell]})
    written = roster_csv(L5R, [sheet], "fr")
    assert "{caché: oui, sorts: [{nom: Tison, anneau: feu, dégâts: 2g2}], affinité: feu}" in written.decode()
    assert only_sheet(written) == plain_data(sheet)


def test_totals_that_the_rules_give_anyway_make_no_stat_block():
    assert only_sheet("Nom;Réflexes;Initiative;ND\nA;3;4g3;20") == {"name": "A", "traits": {"reflexes": 3}}
    assert (summary("Nom;Réflexes;ND\nA;3;24")["armor_tn"], summary("Nom;Réflexes;ND\nA;3;24")["void"]) == (24, 2)
    assert "total_differs" in warned("Nom;Réflexes;ND\nA;3;24")


def test_nothing_is_dropped_in_silence():
    assert set(warned("Nom;Rang;Gloire\nLes chefs\nA;2;5")) == {"column_ignored", "row_skipped"}
    assert warned("Nom;Rang;Force;Lances\nA;n/a;3;-")["usual_values"]["keys"] == ["rank"]


@pytest.mark.parametrize(
    ("content", "code", "line", "field"),
    [
        ("Nom;Rang\nA;#DIV/0!", "error", 2, "B (Rang)"),
        ("Nom;Rang\nA;=B1+1", "formula", 2, "B (Rang)"),
        ("Nom;Vide;Force\nA;2;2\nB;2;forte", "not_a_number", 3, "C (Force)"),
        ("Nom;Vide;Kenjutsu\nA;2;2,5", "not_whole", 2, "C (Kenjutsu)"),
        ("Nom;Arme;Vide\nA;katanna;2", "did_you_mean", 2, "B (Arme)"),
        ("Nom;Vide;Kenjustu\nA;2;2", "did_you_mean", 1, "C (Kenjustu)"),
        ("Nom;Constitution;Endurance;Vide\nA;2;3;2", "repeated", 1, "C (Endurance)"),
        ("Nom,Rang\nA,2,5", "no_header", 2, "C"),
        ('Nom;Rang;Notes\nA;2;"chef\nB;3;', "quote", 2, ""),
        (workbook([["Nom", "Rang"], ["A", "=1+1"]]), "formula", 2, "B (Rang)"),
        (workbook([["Nom", "Rang"], ["A", "#REF!"]]), "error", 2, "B (Rang)"),
        (workbook([["Nom", "Rang"], ["A", datetime.date(2020, 3, 2)]]), "date", 2, "B (Rang)"),
        (workbook(ROWS, lambda tab: tab.cell(1048576, 26, "x")), "too_far", 1048576, ""),
        (workbook([["a", "b"]]), "no_header", None, ""),
        (workbook(ROWS)[:900], "damaged_workbook", None, ""),
    ],
    ids=range(15),
)
def test_a_doubt_names_the_row_the_column_and_the_cause(content, code, line, field):
    assert [(fault.message.code, fault.line, fault.field) for fault in faults(imported, content)] == [
        (code, line, field)
    ]


def test_a_formula_counts_once_it_has_been_computed():
    def with_result(result):
        content = io.BytesIO()
        with xlsxwriter.Workbook(content) as book:
            tab = book.add_worksheet()
            tab.write_row(0, 0, ["Nom", "Blessures"])
            tab.write(1, 0, "A")
            tab.write_formula(1, 1, "=1+2", None, result)
        return content.getvalue()

    assert only_sheet(with_result(3))["wounds"] == 3
    assert codes(imported, with_result(0)) == ["formula"]


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = [["Nom", "Camp", "Rang"], ["A", "Bandits", 1], ["B", None, 1]]
    assert [sheet.side for sheet in imported(workbook(rows, lambda tab: tab.merge_cells("B2:B3"))).sheets] == [
        "Bandits"
    ] * 2


def test_a_workbook_that_unpacks_too_large():
    content = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 31 * 1024 * 1024)
    assert codes(imported, content.getvalue()) == ["unpacked_too_large"]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2", "@SUM(A1)", "#N/A", "'quoted", "Total", "Nom"])
def test_text_never_becomes_a_formula(name):
    sheet = read_sheet(L5R, {"name": name, "notes": name})
    exported = roster_xlsx(L5R, [sheet], "fr")
    assert {cell.data_type for row in openpyxl.load_workbook(io.BytesIO(exported)).active for cell in row} <= {"s", "n"}
    assert roster_csv(L5R, [sheet], "fr").split(b"\r\n")[1][1:2] not in b"=+-@"
    assert only_sheet(exported) == only_sheet(roster_csv(L5R, [sheet], "en")) == plain_data(sheet)


def test_a_sheet_too_long_for_one_cell():
    modifiers = [{"name": "long name " * 9, "to": "attack", "add": 1}] * 100
    sheet = read_sheet(L5R, {"name": "A", "spells": [{"name": "S", "ring": "air", "modifiers": modifiers}] * 6})
    assert only_sheet(roster_xlsx(L5R, [sheet], "en")) == plain_data(sheet)


@pytest.mark.parametrize("rules", [L5R, SHIDO], ids=lambda rules: rules.name)
@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_template_reads_as_it_is(rules, language):
    result = imported(roster_template(rules, language))
    assert (result.rules, len(result.sheets), result.warnings) == (rules, 1, [])


def test_abbreviated_headers():
    sheet = only_sheet("Name,Rank,STA,WIL,REF,PER,Void\nRin,2,3,4,5,1,2")
    assert sheet["traits"] == {"stamina": 3, "willpower": 4, "reflexes": 5, "perception": 1}


def test_an_abbreviation_gives_way_to_the_whole_word():
    assert only_sheet("Nom;Réf.;Réflexes\nRin;12;3")["traits"] == {"reflexes": 3}


def test_a_creatures_single_figure_of_wounds_is_reported():
    roster = "Nom;Terre;Attaque;Dégâts;Blessures\nOgre;5;6g3;8g2;80"
    assert (only_sheet(roster)["wounds"], warned(roster)["wounds_or_death"]["wounds"]) == (80, "80")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_small_roster_thick_with_accents(encoding):
    roster = "Nom;Agilité;Maîtrise;Réserve;Équipement\nAya;3;2;9;épée\nRen;3;2;9;épée\nDédé;3;2;9;épée\n"
    assert [sheet.name for sheet in imported(roster.encode(encoding)).sheets] == ["Aya", "Ren", "Dédé"]
