"""Sheets, the library, and imports."""

import html
import json
import re

import pytest

from escarmouche.importers.characters import import_characters
from escarmouche.library.characters import characters
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import LANGUAGES, Translator, blanks, section
from tests.full_sheets import FULL_SHEETS
from tests.web.preparing import done, duel, entry_paths, library, new_fight, order, reviewed, started

ROSTER = "Name,Reflexes,Kenjutsu,Mood\nRen,4,3,calm\nEmi,3,1,merry\n"


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_key_of_a_sheet_has_its_control(gm, site, rules):
    keys = set(rules.sheet.__struct_fields__) - {"saved_id"}  # It is given by picking a saved character.
    assert set(FULL_SHEETS[rules.name]) == keys
    here = new_fight(gm, rules.name)
    done(gm.post(f"{here}/add", json={"picks": ["wolf"], "side": "A"}))
    done(gm.post(f"{here}/add", json={"picks": ["wolf"], "side": "B"}))
    fighting = f"/fights/{started(gm, site, here).id}/fighters/wolf/sheet"
    for path, fixed in ((f"/library/{rules.name}/new", set()), (f"{here}/add/new", set()), (fighting, {"id", "count"})):
        controls = set(re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)', gm.get(path).text))
        listed = {"abilities", "own_abilities", "spent"} - controls  # They have controls only for what a sheet holds.
        assert keys - controls - listed == fixed


def test_a_fault_names_its_own_row(gm):
    spell = {"name": "Brume", "ring": "air", "modifiers": {"r4": {"to": "attack"}}}
    form = {"weapons": {"r1": {"kind": "bo"}, "rn7": {"name": "Fléau", "skill": "staves"}}, "spells": {"r2": spell}}
    faults = done(gm.post("/library/l5r/preview", json=form))["faults"]
    assert [fault["field"] for fault in faults] == ["weapons.rn7.damage", "spells.r2.modifiers.r4.add"]


def test_derived_values_follow_the_house_rules(gm):
    form = {"traits": {"stamina": 3, "willpower": 3}, "setting": {"options": {"wound_multiplier": 5}}}
    assert "<b>120</b>" in done(gm.post("/library/l5r/preview", json=form))["html"]  # 15, then seven levels of 15.


def test_a_name_is_never_silently_taken_over(gm, site):
    for name in ("Rén", "Emi"):
        done(gm.post("/library/l5r/new", json={"name": name}))
    for path in ("/library/l5r/new", f"/library/characters/{library(site)['Emi'].id}"):
        assert gm.post(path, json={"name": "ren", "rank": 5}).json()["faults"][0]["code"] == "name_taken"
    done(gm.post(f"/library/characters/{library(site)['Emi'].id}/duplicate"))
    assert {name: one.sheet.rank for name, one in library(site).items()} == {"Emi": 1, "Emi 2": 1, "Rén": 1}


def test_an_import_is_shown_first_and_replaces_only_when_told(gm, site):
    done(gm.post("/library/l5r/new", json={"name": "Ren"}))
    page = gm.post("/import/read", content=ROSTER).text
    assert "Mood" in page
    assert page.count("already saved: Ren") == 1
    assert list(library(site)) == ["Ren"]
    done(gm.post("/import", json=reviewed(gm, ROSTER, Ren="add")))
    done(gm.post("/import", json=reviewed(gm, ROSTER.replace(",3,1", ",5,1"), Emi="replace", Ren="skip")))
    reflexes = {name: one.sheet.ranks["reflexes"] for name, one in library(site).items()}
    assert reflexes == {"Emi": 5, "Ren": 2, "Ren 2": 4}


def test_a_failed_import_changes_nothing(gm, site):
    assert "could not be read" in gm.post("/import/read", content=ROSTER + "Jin,many,1,\n").text
    body = reviewed(gm, ROSTER)
    for broken in ("{", '{"name": "Emi", "rank": 0}'):
        body["entries"]["e1"]["sheet"] = broken
        assert gm.post("/import", json=body).status_code == 422
    assert gm.post("/import/read", content=b" " * 6_000_000).status_code == 413
    assert library(site) == {}


def test_an_import_into_a_prepared_fight(gm, site):
    here = duel(gm)
    query = f"encounter={here.rpartition('/')[2]}"
    body = reviewed(gm, ROSTER, query, Ren="no")
    body["entries"]["e0"]["player"], body["entries"]["e1"]["player"] = False, True
    done(gm.post(f"/import?{query}", json=body))
    assert {name: one.sheet.ranks["reflexes"] for name, one in library(site).items()} == {"Emi": 3, "Ren": 2}
    assert [one.side for one in started(gm, site, here).state.fighters.values()] == ["Heroes", "Foes", "Foes", "Heroes"]


def test_the_library_comes_back_the_same_from_its_exports(gm, site):
    for system, sheet in FULL_SHEETS.items():
        done(gm.post(f"/library/{system}/new", json=sheet))
    saved = {one.rules.name: plain_data(one.sheet) for one in characters(site.store)}

    def read_back(path):
        return {rules.name: plain_data(sheet) for rules, sheet in import_characters(gm.get(path).content).entries}

    assert read_back("/library/yaml") == saved
    assert read_back("/library/l5r/roster") | read_back("/library/shido/roster") == saved
    assert list(read_back("/library/shido/template")) == ["shido"]


def test_a_prepared_fight_follows_the_library_but_keeps_its_own_changes(gm, site):
    here = duel(gm)
    own = entry_paths(site, here)[0]
    saved = f"/library/characters/{library(site)['Ren'].id}"
    done(
        gm.post(
            own, json={"name": "Ren", "side": "Heroes", "player": True, "skills": {"kenjutsu": 2}, "armor": "heavy"}
        )
    )
    done(gm.post(saved, json={"name": "Ren", "player": True, "skills": {"kenjutsu": 3}, "armor": "light"}))
    for then in (None, f"{saved}/delete"):
        if then:
            done(gm.post(then))
        sheet = started(gm, site, here).state.fighters["ren"].sheet
        assert (sheet.skills, sheet.armor, sheet.side) == ({"kenjutsu": 3}, "heavy", "Heroes")


def test_changes_made_for_one_fight_are_shown_and_can_be_kept_for_the_next(gm, site):
    here = duel(gm)
    own = entry_paths(site, here)[0]
    done(gm.post(f"{own}/switch", json={"real_dice": True}))
    assert "keep-changes" not in gm.get(here).text
    changed = {"name": "Ren", "player": True, "armor": "heavy", "spells": [{"id": "jade_strike"}], "wounds": 5}
    done(gm.post(own, json=changed))
    assert "keep-changes" in gm.get(here).text
    for _ in range(2):
        done(gm.post(f"{own}/keep-changes"))
    kept = library(site)["Ren"].sheet
    assert (kept.armor, kept.spells, kept.wounds) == ("heavy", ("jade_strike",), 0)
    assert "keep-changes" not in gm.get(here).text

    done(gm.post(f"{own}/duplicate"))
    twin = entry_paths(site, here)[1]
    done(gm.post(twin, json=changed | {"name": "Ren's twin", "armor": "light"}))
    done(gm.post(f"{twin}/keep-changes"))
    assert plain_data(library(site)["Ren"].sheet) == plain_data(kept)


def test_newcomers_join_a_fight_in_one_undo(gm, site):
    session = started(gm, site, duel(gm))
    reply = gm.post(f"/fights/{session.id}/add", json={"picks": ["archer", "wolf"], "count": 2, "arrives": 3})
    assert done(reply) == {"close": True}
    assert [(one.side, one.status) for one in session.state.fighters.values()][2:] == [("Foes", "due")] * 4
    session.undo()
    done(gm.post(f"/fights/{session.id}/add/new", json={"name": "Emi", "player": True}))
    assert [one.side for one in session.state.fighters.values()] == ["Heroes", "Foes", "Heroes"]


def test_a_sheet_in_play_sets_only_what_was_changed(gm, site):
    session = started(gm, site, duel(gm))
    path = f"/fights/{session.id}/fighters/ren/sheet"
    before = json.loads(html.unescape(re.search(r'data-values="([^"]*)"', gm.get(path).text)[1]))["before"]
    order(session, do="damage", target="ren", amount=4)
    form = {**json.loads(before), "before": before}
    entries = len(session.records)
    done(gm.post(path, json=form))
    assert len(session.records) == entries
    done(gm.post(path, json={**form, "rank": 2, "skills": {"spears": 1}}))
    assert session.records[-1].commands[0] == {
        **{"who": "gm", "do": "set", "target": "ren"},
        **{"rank": 2, "skills": {"kenjutsu": 0, "spears": 1}},
    }
    assert session.state.fighters["ren"].wounds == 4
    assert gm.get(path.replace("/ren/", "/nobody/")).json()["code"] == "unknown_fighter"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_reworded_message_stands_for_one_that_exists(language):
    reworded = {key: text for key, text in section(language, "prepare").items() if ".reworded." in key}
    assert reworded
    for key, text in reworded.items():
        assert blanks(text) == blanks(Translator(language).template(key.removeprefix("prepare.reworded.")))


def test_a_sheet_that_comes_alone_is_offered_as_a_players(gm):
    post = "**Name:** Ren\n**Reflexes:** 3\n**Void:** 2"
    assert '.player" checked' in gm.post("/import/read", content=post).text
    assert '.player" checked' not in gm.post("/import/read", content=ROSTER).text


def test_a_default_that_is_spelled_out_is_no_change_of_ones_own(gm, site):
    here = new_fight(gm)
    query = f"encounter={here.rpartition('/')[2]}"
    done(gm.post(f"/import?{query}", json=reviewed(gm, "rules: l5r\nname: Ren\narmor: none\n", query)))
    done(gm.post(entry_paths(site, here)[0], json={"name": "Ren", "side": "A", "armor": {"type": "none"}}))
    done(gm.post(f"/library/characters/{library(site)['Ren'].id}", json={"name": "Ren", "armor": "light"}))
    assert "armor: light" in gm.get(f"{here}/yaml").text
