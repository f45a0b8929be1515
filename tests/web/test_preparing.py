"""The home page and prepared fights."""

import html
import json
import re

import pytest

from escarmouche.exports.bundle import fight_file
from escarmouche.importers.encounters import load_encounter
from escarmouche.library.prepared import prepared_fights
from escarmouche.library.stock import stock_foes
from escarmouche.play.orders import play_to_the_end
from escarmouche.reader.encounter import encounter_data, read_encounter
from escarmouche.reader.examples import examples
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.journal import list_fights
from escarmouche.web import home
from escarmouche.web.fight import fighters
from escarmouche.web.prepare import encounters, imports, library
from tests.serving import bearer
from tests.web.preparing import MARKUP, done, duel, entry_paths, new_fight, started
from tests.web.sessions import session_of


@pytest.mark.parametrize("example", examples(), ids=lambda path: path.stem)
def test_an_example_is_played_in_one_click_or_adapted_whole(gm, site, example):
    assert f"/examples/{example.stem}/play" in gm.get("/").text
    fight = done(gm.post(f"/examples/{example.stem}/play"))["go"]
    assert [f"/fights/{one.id}" for one in list_fights(site.store)] == [fight]
    prepared = done(gm.post(f"/examples/{example.stem}/prepare"))["go"]
    assert gm.get(prepared).status_code == 200
    assert encounter_data(read_encounter(gm.get(f"{prepared}/yaml").content)) == encounter_data(load_encounter(example))


def test_a_fight_is_archived_brought_back_and_deleted(gm, site):
    session = started(gm, site, duel(gm))
    for archived in (True, False):
        done(gm.post(f"/fights/{session.id}/archive", json={"archived": archived}))
        assert ('id="archived"' in gm.get("/").text) == archived
    done(gm.post(f"/fights/{session.id}/delete"))
    assert list_fights(site.store) == []


def test_a_fight_file_opens_as_a_fight(gm, site):
    session = started(gm, site, duel(gm))
    twin = session_of(site, done(gm.post("/open", content=fight_file(session)))["go"].rpartition("/")[2])
    assert twin.id != session.id
    assert list(twin.state.fighters) == list(session.state.fighters)


@pytest.mark.parametrize("route", ["/open", "/import/read"])
def test_an_upload_reads_no_file(gm, site, tmp_path, route):
    (tmp_path / "own.yaml").write_text("rules: l5r\nname: Unseen\n")
    reply = gm.post(route, content=f"rules: l5r\nfighters:\n  - from: {tmp_path / 'own.yaml'}\n")
    assert "files cannot be named here" in reply.text
    assert "Unseen" not in reply.text
    assert prepared_fights(site.store) == []


def test_four_bandits_arriving_in_round_three_is_one_step(gm, site):
    here = new_fight(gm)
    done(gm.post(f"{here}/add/new", json={"name": "Ren", "player": True}))
    done(gm.post(f"{here}/add", json={"picks": ["bandit"], "count": "4", "arrives": "3", "hidden": True}))
    ren, *bandits = started(gm, site, here).state.fighters.values()
    assert ren.side == "Heroes"
    seen = [(one.side, one.status, one.sheet.arrives, one.sheet.hidden, one.sheet.shared_initiative) for one in bandits]
    assert seen == [("Foes", "due", 3, True, True)] * 4


def test_a_side_is_one_side_however_it_is_typed(gm, site):
    here = new_fight(gm)
    for side in ("Héros", "heros"):
        done(gm.post(f"{here}/add", json={"picks": ["ronin"], "side": side}))
    assert gm.post(f"{here}/start").json()["code"] == "one_side"
    assert gm.post(f"{new_fight(gm)}/start").json()["code"] == "nobody"


def test_fighters_are_edited_switched_duplicated_and_removed(gm, site):
    here = duel(gm)
    ren, bandit = entry_paths(site, here)
    done(gm.post(ren, json={"name": "Ren", "id": "r", "side": "Heroes", "rank": "2"}))
    done(gm.post(f"{ren}/switch", json={"real_dice": True}))
    done(gm.post(f"{ren}/duplicate"))
    assert gm.post(bandit, json={"name": "Bandit", "id": "R"}).json()["faults"][0]["field"] == "id"
    done(gm.post(f"{bandit}/remove"))
    assert gm.post(f"{bandit}/remove").json()["code"] == "fighter_gone"
    sheets = read_encounter(gm.get(f"{here}/yaml").content).fighters
    assert [(sheet.id, sheet.rank, sheet.real_dice) for sheet in sheets] == [("r", 2, True), (None, 2, True)]


def test_a_map_lines_the_sides_up(gm, site):
    here = duel(gm)
    done(gm.post(f"{here}/add", json={"picks": ["wolf"]}))
    done(gm.post(here, json={"map": True, "gap": "12"}))
    assert [one.at for one in started(gm, site, here).state.fighters.values()] == [(0, 0), (12, -0.75), (12, 0.75)]
    done(gm.post(here, json={"map": False, "gap": "12"}))
    assert not any(one.at for one in started(gm, site, here).state.fighters.values())


def test_house_rules_are_remembered_for_their_system(gm, site):
    older = duel(gm)
    done(gm.post(duel(gm), json={"options": {"full_defense": "half", "wound_multiplier": "3"}}))
    done(gm.post(older, json={"title": "Only renamed"}))
    options = started(gm, site, duel(gm)).state.setting.options
    assert (options.full_defense, options.wound_multiplier) == ("half", 3)
    assert gm.get(new_fight(gm, "shido")).status_code == 200


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_house_rule_is_in_the_form_in_order(gm, rules):
    named = re.findall(r'name="options\.(\w+)"', gm.get(new_fight(gm, rules.name)).text)
    assert tuple(dict.fromkeys(named)) == rules.options.__struct_fields__


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_stock_foes_can_all_fight(gm, site, rules, language):
    keys = list(stock_foes(rules, language))
    here = new_fight(gm, rules.name)
    for side, picks in (("A", keys[::2]), ("B", keys[1::2])):
        done(gm.post(f"{here}/add?lang={language}", json={"picks": picks, "side": side}))
    session = started(gm, site, here)
    play_to_the_end(session)
    assert len(session.state.fighters) >= 12
    assert any(map(rules.harm, session.state.fighters.values()))


@pytest.mark.parametrize(
    ("path", "body", "told"),
    [
        ("", {"options": {"wound_multiplier": 9}}, "Wounds per level: unknown value"),
        ("", {"title": "x" * 201}, "Title: the text is over"),
        ("", {"map": True, "gap": "far"}, "Gap (m): “far” is not a number"),
        ("/add", {"picks": []}, "Tick at least one"),
        ("/add", {"picks": ["dragon"]}, "no longer exists"),
        ("/add", {"picks": ["bandit"], "count": 0}, "Count: 0 is out of range"),
        ("/add", {"picks": ["bandit"], "count": 500}, "500 fighters at most"),
        ("/add/new", {}, "Name: a value is needed"),
        ("/add/new", {"name": "A", "weapons": {"r1": 3}, "armor": {"r": []}}, "Weapons: unknown weapon"),
        ("/add/new", {"name": "A", "skills": 3, "other_skills": {"r1": {"name": "Go", "rank": 1}}}, "Skills: keys"),
        ("/add/new", {"name": "A", "from": "a/file.yaml"}, "files cannot be named here"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(gm, site, path, body, told):
    here = duel(gm)
    before = prepared_fights(site.store)
    reply = gm.post(here + path, json=body)
    assert reply.status_code in (409, 422)
    assert told in reply.json()["message"]
    assert prepared_fights(site.store) == before


def test_names_with_markup_stay_text(gm, site):
    here = duel(gm)
    done(gm.post(here, json={"title": MARKUP}))
    sheet = {"name": MARKUP, "side": MARKUP, "notes": MARKUP, "weapons": [{"name": f"katana {MARKUP}"}]}
    done(gm.post(f"{here}/add/new", json=sheet))
    own = entry_paths(site, here)[-1]
    done(gm.post(f"{own}/keep"))
    session = started(gm, site, here)
    fight, who = f"/fights/{session.id}", list(session.state.fighters)[-1]
    paths = [
        "/",
        here,
        own,
        f"{here}/add",
        f"{here}/cards",
        "/library",
        f"{fight}/add",
        f"{fight}/fighters/{who}/sheet",
    ]
    pages = [gm.get(path).text for path in paths]
    pages.append(gm.post("/library/l5r/preview", json=sheet).json()["html"])
    pages.append(gm.post("/import/read", params={"name": MARKUP}, json={"rules": "l5r", **sheet}).text)
    assert [("&lt;u" in page, "<u>" in page) for page in pages] == [(True, False)] * len(pages)


def test_all_of_it_is_for_the_gm_alone(gm, stranger):
    fight = done(
        gm.post("/api/fights", json={"rules": "l5r", "fighters": [{"name": "A", "player": True}, {"name": "B"}]})
    )
    for route in (route for module in (home, encounters, library, imports, fighters) for route in module.routes):
        path, method = re.sub(r"\{\w+\}", fight["id"], route.path), min(route.methods)
        assert stranger.request(method, path).status_code == 401, route.path
        assert stranger.request(method, path, headers=bearer(fight["seats"]["a"])).status_code == 403, route.path


@pytest.mark.parametrize(("system", "level"), [("l5r", "hurt"), ("shido", "failing")])
def test_how_foes_fight_and_their_morale_are_set_in_forms(gm, site, system, level):
    here = new_fight(gm, system)
    done(gm.post(f"{here}/add/new", json={"name": "Ren", "player": True, "traits": {"agility": 3}}))
    foe = {"name": "Loup", "traits": {"agility": 3}, "morale": {"leader": True, "half": False, "level": level}}
    done(gm.post(f"{here}/add/new", json=foe))
    assert "Nobody is marked" in gm.get(here).text
    assert re.search(r'name="foes" value="careless" checked', gm.get(here).text)
    assert gm.post(f"{here}/start", json={"shown": {"foes": "careless"}}).status_code == 200
    done(gm.post(here, json={"foes": "cunning"}))
    session = started(gm, site, here)
    assert session.state.fighters["loup"].sheet.morale.level == level
    assert '"sharp" selected' in gm.get(f"/fights/{session.id}/fighter?who=loup").text
    assert 'name="foes"' in gm.get(f"/fights/{session.id}/dialog/group?form=temper.title").text

    path = f"/fights/{session.id}/fighters/loup/sheet"
    before = json.loads(html.unescape(re.search(r'data-values="([^"]*)"', gm.get(path).text)[1]))["before"]
    fearless = {"morale": {"leader": False, "half": False, "then": "flee"}, "before": before}
    done(gm.post(path, json=json.loads(before) | fearless))
    assert session.state.fighters["loup"].sheet.morale is None


def test_the_roster_shows_who_leads_and_who_may_give_up(gm):
    here = new_fight(gm)
    done(gm.post(f"{here}/add/new", json={"name": "Bandit"}))
    assert not re.search("data-(leader|morale)", gm.get(here).text)
    done(gm.post(f"{here}/add/new", json={"name": "Oni", "leader": True}))
    done(gm.post(f"{here}/add/new", json={"name": "Goblin", "morale": {"leader": True, "then": "yield"}}))
    assert re.findall("data-(?:leader|morale)>(.*?)<", gm.get(here).text) == ["Leader", "may yield"]


def test_the_stock_foes_of_the_shadowlands_are_tainted():
    tainted = {key for key, sheet in stock_foes(RULESETS["l5r"], "en").items() if "tainted" in sheet.all_tags}
    assert tainted >= {"goblin", "undead", "ogre", "oni", "greater_oni"}
    assert not tainted & {"wolf", "bandit"}
