"""Names asked for on import, saving many at once, and a character file given to the home page."""

import html
import re

import pytest

from escarmouche.campaign.updates import add_imported
from escarmouche.library.campaigns import first_campaign
from escarmouche.library.characters import characters
from escarmouche.library.prepared import prepared_fights
from escarmouche.reader.encounter import read_sheet
from escarmouche.rulesets.registry import RULESETS
from tests.reading.test_pasted_sheets import text_of
from tests.reading.test_rosters import ROWS, table, workbook
from tests.web.preparing import done

L5R = RULESETS["l5r"]


def reviewed(page, **typed):
    found = re.findall(r'\.rules" value="(\w+)".*?\.sheet" value="([^"]*)"', page, re.S)
    entries = ({"rules": rules, "sheet": html.unescape(sheet), "keep": "add", **typed} for rules, sheet in found)
    return {"entries": {f"e{number}": entry for number, entry in enumerate(entries)}}


def names(site):
    return [one.sheet.name for one in characters(site.store)]


def test_a_sheet_with_no_name_is_not_saved_until_it_has_one(gm, site):
    page = gm.post("/import/read", content=text_of("nameless.txt")).text
    assert re.search(r'<input name="entries\.\w+\.name" value=""', page)
    assert "has no name" in gm.post("/import", json=reviewed(page)).json()["message"]
    assert names(site) == []
    done(gm.post("/import", json=reviewed(page, name="Sanglier")))
    assert names(site) == ["Sanglier"]


def test_a_typed_name_replaces_nobody_unseen(gm, site):
    done(gm.post("/library/l5r/new", json={"name": "Ren"}))
    page = gm.post("/import/read", content=text_of("ravine-ogre.txt")).text
    assert gm.post("/import", json=reviewed(page, name="Ren", keep="replace")).status_code == 409
    done(gm.post("/import", json=reviewed(page, name="Ren")))
    assert names(site) == ["Ren", "Ren 2"]


def test_the_page_quotes_what_was_not_read_and_spells_skills_properly(gm):
    page = gm.post("/import/read", content=text_of("forum-bbcode.txt")).text
    assert all(part in page for part in ("22 ans", "Tea Ceremony", "Lore: Theology"))


def test_namesakes_saved_together_are_numbered(site):
    thug, chief = (read_sheet(L5R, {"name": "Thug", "rank": rank}) for rank in (1, 3))
    add_imported(site.store, [(first_campaign(L5R), sheet) for sheet in (chief, thug, thug)])
    assert [(one.sheet.name, one.sheet.rank) for one in characters(site.store)] == [
        ("Thug", 3),
        ("Thug 2", 1),
        ("Thug 3", 1),
    ]


def test_saving_ten_times_as_many_reads_at_most_ten_times_as_many_rows(gm, site, monkeypatch):
    rows, read = site.store.rows, []

    def counted(*query):
        found = rows(*query)
        read.extend(found)
        return found

    def rows_read(name, count):
        roster = "Nom;Rang;Lances\n" + "".join(f"{name} {number};2;3\n" for number in range(count))
        form = reviewed(gm.post("/import/read", content=roster).text)
        read.clear()
        done(gm.post("/import", json=form))
        return len(read)

    monkeypatch.setattr(site.store, "rows", counted)
    few, many = rows_read("Garde", 10), rows_read("Archer", 100)
    assert len(names(site)) == 110
    assert many <= 10 * max(few, 10)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('{"schemaVersion": 2, "name": "Aya"}', "Aya"),
        ("rules: l5r\nname: Aya\n", "Aya"),
        ("fighters:\n- {rules: l5r, name: Aya}\n", "Aya"),
        (text_of("loup-des-cendres.txt"), "Loup des cendres"),
        (table(ROWS), ROWS[1][0]),
        (workbook(ROWS), ROWS[1][0]),
    ],
    ids=range(6),
)
def test_a_character_file_opened_from_the_home_page_is_shown_then_imported(gm, site, content, name):
    address = done(gm.post("/open", content=content))["go"]
    page = gm.get(address).text
    assert (names(site), prepared_fights(site.store)) == ([], [])
    assert done(gm.post(address, json=reviewed(page)))["go"] == "/library?campaign=l5r"
    assert names(site) == [name]
    assert gm.get(address).url.path == "/library"


def test_an_encounter_with_no_rules_is_still_told_so(gm):
    assert gm.post("/open", content="fighters:\n- name: Aya\n").text.count("“rules” is missing")
