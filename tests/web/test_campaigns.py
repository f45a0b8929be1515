"""Campaigns: what each one keeps to itself, the links that follow its table, and its chronicle."""

import re

import pytest

from escarmouche.library.abilities import abilities
from escarmouche.library.audit import set_aside_unreadable
from escarmouche.library.characters import characters
from escarmouche.library.prepared import load_prepared
from tests.serving import bearer
from tests.web.campaigns import carry, end, enrol, fight, new_campaign, player, prepare, seen_by
from tests.web.preparing import MARKUP, done, form_values, library, order, started


def prepared_at(site, here):
    return load_prepared(site.store, here.rpartition("/")[2])


def test_two_groups_share_no_list(gm, site):
    crab = new_campaign(gm, "Le Mur")
    enrol(gm)
    enrol(gm, crab, rank=3)
    enrol(gm, crab, name="Hida")
    ability = {"view": "text", "text": "name: Peau de roc\nreminder: Dur."}
    done(gm.post(f"/library/{crab}/abilities/new", json=ability))
    first, second = prepare(gm), prepare(gm, crab)
    done(gm.post(second, json={"options": {"wound_multiplier": 5}}))

    def party(here):
        return [(one.name, one.rank) for one in prepared_at(site, here).sheets() if one.player]

    assert (party(first), party(second)) == ([("Haruto", 1)], [("Haruto", 3), ("Hida", 1)])
    assert [prepared_at(site, prepare(gm, id)).setting.options.wound_multiplier for id in ("l5r", crab)] == [2, 5]
    assert [one.campaign.id for one in abilities(site.store)] == [crab]
    for path in ("/library?campaign={}", "/library/{}/abilities/search?key=abilities", "/library/yaml?campaign={}"):
        assert ["Peau de roc" in gm.get(path.format(id)).text for id in ("l5r", crab)] == [False, True]
    assert "Hida" not in gm.get(f"{first}/add").text
    assert "Hida" not in gm.get(f"/fights/{started(gm, site, first).id}/add").text


def test_a_fight_needs_nothing_set_up_and_a_blank_one_is_not_listed(gm, site):
    enrol(gm)
    first, again = (done(gm.post("/encounters", json={"rules": "l5r"}))["go"] for _ in range(2))
    assert (first, [one.name for one in prepared_at(site, first).sheets()]) == (again, ["Haruto"])
    assert first not in gm.get("/").text
    done(gm.post(f"{first}/add", json={"picks": [library(site)["Haruto"].id, "wolf"]}))
    assert [one.name for one in prepared_at(site, first).sheets()] == ["Haruto", "Wolf"]
    assert first in gm.get("/").text


def test_a_newcomer_is_offered_to_the_fights_already_prepared(gm, site):
    enrol(gm, side="Grues")
    here = prepare(gm)
    enrol(gm, name="Emi", side="Lions")
    assert "missing here: Emi" in gm.get(here).text
    for _ in range(2):
        done(gm.post(f"{here}/party"))
    assert [(one.name, one.side) for one in prepared_at(site, here).sheets() if one.player] == [
        ("Haruto", "Grues"),
        ("Emi", "Grues"),
    ]


def test_a_one_off_leaves_the_campaign_alone(gm, site, stranger):
    enrol(gm)
    here = prepare(gm, one_off=True)
    done(gm.post(f"{here}/add/new", json={"name": "Invité", "player": True}))
    session = started(gm, site, here)
    assert (list(session.state.fighters), list(library(site))) == (["wolf", "invite"], ["Haruto"])
    assert [seat.viewer.fighters for seat in site.tables.table(session.id).seats.all()] == [("invite",)]
    assert "No fight is under way" in seen_by(stranger, player(site)).text
    assert seen_by(stranger, player(site), f"/api/fights/{session.id}").status_code == 403

    done(gm.post(f"/fights/{session.id}/campaign", json={"campaign": "l5r"}))
    assert "bring-table" in gm.get(f"/fights/{session.id}").text
    done(gm.post(f"/fights/{session.id}/bring-table"))
    assert f"/fights/{session.id}" in seen_by(stranger, player(site)).text
    assert gm.post(f"/fights/{session.id}/campaign", json={"campaign": "shido"}).json()["code"] == "other_game"


def test_house_rules_reach_the_prepared_fights_that_had_none_of_their_own(gm, site):
    own = prepare(gm)
    done(gm.post(own, json={"options": {"wound_multiplier": 4}}))
    usual = prepare(gm, title="Demain")
    done(gm.post(usual, json={"options": {"wound_multiplier": 3}}))
    form = form_values(gm.get("/campaigns/l5r/settings").text)
    form["options"]["wound_multiplier"] = 5
    done(gm.post("/campaigns/l5r/settings", json=form | {"name": "L'hiver"}))
    assert [prepared_at(site, one).setting.options.wound_multiplier for one in (own, usual)] == [4, 5]
    assert site.tables.campaigns.get("l5r").name == "L'hiver"
    assert gm.post("/campaigns/new", json={"name": "l'hiver", "rules": "shido"}).json()["code"] == "name_taken"


def test_one_link_follows_the_table_from_fight_to_fight(gm, site, stranger):
    enrol(gm)
    enrol(gm, name="Emi")
    own, wall = player(site), site.tables.campaigns.add_player("l5r", [])

    def at(one):
        return re.findall(r'data-fight="/fights/(\w+)"', seen_by(stranger, one).text)

    def command(session, who):
        body = {"id": who, "command": {"who": who, "do": "stance", "stance": "attack"}}
        return stranger.post(f"/api/fights/{session.id}/commands", json=body, headers=bearer(own.token)).status_code

    assert at(own) == at(wall) == []
    first = fight(gm, site)
    assert at(own) == at(wall) == [first.id]
    assert [seat.token for seat in site.tables.table(first.id).seats.all()].count(own.token) == 1
    assert (command(first, "haruto"), command(first, "emi")) == (200, 403)

    second = fight(gm, site)
    assert at(own) == at(wall) == [second.id]
    assert (command(first, "haruto"), command(second, "haruto")) == (403, 200)
    end(second)
    assert at(own) == []
    assert seen_by(stranger, own, f"/fights/{second.id}/screen").status_code == 403
    assert "event: gone" in seen_by(stranger, own, f"/fights/{second.id}/events").text
    second.undo()
    assert at(own) == [second.id]
    done(gm.post(f"/fights/{second.id}/delete"))
    assert at(own) == []


def test_a_character_that_the_gm_takes_over_is_not_its_players(gm, site, stranger):
    enrol(gm)
    session = fight(gm, site)
    order(session, do="set", target="haruto", player=False, hidden=True)
    assert list(seen_by(stranger, player(site), f"/api/fights/{session.id}").json()["fighters"]) == ["wolf"]


def test_between_fights_a_player_sees_its_sheet_and_the_stories_and_no_secret(gm, site, stranger):
    enrol(gm, notes="Maudit", wounds=7)
    enrol(gm, name="Emi")
    enrol(gm, name="Le traître", player=False)
    prepare(gm, title="La trahison")
    fight(gm, site, title="Répétition")
    session = fight(gm, site)
    order(session, do="add", fighter={"name": "Ninja", "hidden": True})
    end(session)
    own = player(site)
    page = seen_by(stranger, own).text
    (story,) = re.findall(r'href="(/fights/[^"]*)"', page)
    assert all(word in page for word in ("Haruto", "7 wounds", "Agility", "Au gué"))
    page += seen_by(stranger, own, story).text
    assert "Wolf" in page
    assert [word for word in ("Maudit", "traître", "trahison", "Répétition", "Ninja") if word in page] == []


def test_a_link_can_be_revoked_or_given_another_character(gm, site, stranger):
    enrol(gm)
    enrol(gm, name="Emi")
    own, other, session = player(site), player(site, "Emi"), fight(gm, site)
    done(gm.post(f"/fights/{session.id}/revoke", json={"seat": other.id}))
    assert seen_by(stranger, other).status_code == 401
    assert [one.id for one in site.tables.campaigns.players("l5r")] == [own.id]
    done(gm.post("/campaigns/l5r/players", json={"seat": own.id, "characters": [library(site)["Emi"].id]}))
    assert site.tables.table(session.id, own.viewer).view().viewer.fighters == ("emi",)
    for body in (
        {"seat": own.id},
        {"characters": []},
        {"characters": ["nobody"]},
        {"seat": "x", "characters": [library(site)["Emi"].id]},
    ):
        assert gm.post("/campaigns/l5r/players", json=body).status_code == 409
    done(gm.post("/campaigns/l5r/revoke", json={"seat": own.id}))
    assert seen_by(stranger, own, f"/api/fights/{session.id}").status_code == 401


def test_a_character_moves_to_another_campaign_and_leaves_its_link_behind(gm, site, stranger):
    enrol(gm, wounds=3)
    crab, own, id = new_campaign(gm, "Le Mur"), player(site), library(site)["Haruto"].id
    assert gm.post(f"/library/characters/{id}/move", json={"campaign": "shido"}).json()["code"] == "other_game"
    done(gm.post(f"/library/characters/{id}/move", json={"campaign": crab}))
    assert [(one.id, one.sheet.wounds) for one in site.tables.campaigns.party(crab)] == [(id, 3)]
    assert "Haruto" not in seen_by(stranger, own).text
    assert seen_by(stranger, own, f"/api/fights/{fight(gm, site, crab).id}").status_code == 403


def test_only_an_empty_campaign_is_deleted(gm, site, stranger):
    crab = new_campaign(gm, "Le Mur")
    enrol(gm, crab)
    own, here = player(site), prepare(gm, crab)
    assert gm.post(f"/campaigns/{crab}/delete").json()["code"] == "not_empty"
    done(gm.post(f"/library/characters/{library(site)['Haruto'].id}/delete"))
    done(gm.post(f"/campaigns/{crab}/delete"))
    assert (gm.get(f"/campaigns/{crab}").status_code, seen_by(stranger, own).status_code) == (404, 401)
    assert gm.get(here).status_code == 200
    assert [one.campaign.id for one in characters(site.store, kind="deleted")] == ["l5r"]


def test_what_a_damaged_campaign_held_goes_to_the_first(gm, site):
    crab = new_campaign(gm, "Le Mur")
    enrol(gm, crab)
    session = fight(gm, site, crab)
    with site.store.writing() as db:
        db.execute("UPDATE shelf SET data = '{' WHERE id = ?", (crab,))
    set_aside_unreadable(site.store)
    assert [one.sheet.name for one in site.tables.campaigns.party("l5r")] == ["Haruto"]
    assert [one.id for one in site.tables.campaigns.fights("l5r")] == [session.id]
    assert len(site.store.notices) == 1


def test_the_chronicle_has_the_fights_in_order_and_each_characters_totals(gm, site):
    enrol(gm)
    for title, amount in (("Le gué", 5), ("La porte", 7)):
        session = fight(gm, site, title=title)
        order(session, do="add", fighter={"name": "Ninja", "hidden": True, "side": "Foes"})
        order(session, do="damage", target=next(iter(session.state.fighters)), amount=amount)
        order(session, do="finish", winner="Heroes" if amount == 5 else "Foes")
        carry(gm, session)
        character = characters(site.store)[0]
        done(gm.post(f"/library/characters/{character.id}", json={"name": "Kakita", "player": True}))
    page = gm.get("/campaigns/l5r/chronicle").text
    assert re.findall(r"<b>(.*?)</b>", page) == ["Le gué", "La porte"]
    assert re.findall(r"<td>(\d+)</td>", page) == ["2", "1", "0", "0", "0", "0", "12"]
    assert 'aria-label="Kakita, fight by fight: 5, 7"' in page
    assert "Against Wolf." in page and "Ninja" not in page


def test_the_home_page_lists_the_latest_fights_and_all_on_request(gm, site):
    enrol(gm)
    here = prepare(gm)
    ids = [end(started(gm, site, here)).id for _ in range(14)]
    assert [sum(id in gm.get(path).text for id in ids) for path in ("/", "/?all", "/campaigns/l5r")] == [12, 14, 14]


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("system", ["l5r", "shido"])
def test_names_stay_text_on_every_page(gm, site, stranger, system, language):
    id = new_campaign(gm, MARKUP, system)
    enrol(gm, id, name=MARKUP)
    character, own = library(site)[MARKUP], player(site, MARKUP)
    here = prepare(gm, id, title=MARKUP)
    session = started(gm, site, here)
    who = next(iter(session.state.fighters))
    order(session, do="damage", target=who, amount=3)
    carry(gm, end(session))
    saved = f"/library/characters/{character.id}"
    done(gm.post(saved, json={"name": MARKUP, "player": True, "traits": {"agility": 4}, "notes": MARKUP}))
    sheet = {"rules": system, "name": f"{MARKUP}2", "traits": {"agility": 5}}
    done(stranger.post(f"/seat/{own.id}/sheets/{character.id}", json=sheet, headers=bearer(own.token)))
    paths = [f"/campaigns/{id}{end}" for end in ("", "/settings", "/players", "/chronicle")]
    paths += [f"{saved}/{end}" for end in ("versions", "move", "proposal")]
    paths += [f"/fights/{session.id}{end}" for end in ("", "/players", "/dialog/settings")]
    gm.cookies["lang"] = stranger.cookies["lang"] = language
    for page in (*map(gm.get, (*paths, "/", here, f"/library?campaign={id}")), seen_by(stranger, own)):
        assert page.status_code == 200 and "&lt;u&gt;" in page.text and "<u>" not in page.text, page.url


def test_a_deleted_character_keeps_its_place_in_a_prepared_fight_and_gets_no_twin(gm, site):
    enrol(gm)
    id, here = library(site)["Haruto"].id, prepare(gm)
    done(gm.post(f"/library/characters/{id}/delete"))
    done(gm.post(here, json={"title": "Plus tard"}))
    assert "deleted character" in gm.get(here).text
    carry(gm, end(started(gm, site, here), haruto={"wounds": 4}))
    assert library(site) == {}
    done(gm.post(f"/library/characters/{id}/restore"))
    page = gm.get(here).text
    assert "follows its sheet" in page and 'id="absent"' not in page


def test_a_moved_character_is_still_itself_when_its_prepared_fight_follows_it(gm, site):
    enrol(gm)
    id, here, crab = library(site)["Haruto"].id, prepare(gm), new_campaign(gm, "Le Mur")
    done(gm.post(f"/library/characters/{id}/move", json={"campaign": crab}))
    assert "from “Le Mur”" in gm.get(here).text
    done(gm.post(f"{here}/campaign", json={"campaign": crab}))
    assert [one.sheet.saved_id for one in started(gm, site, here).state.fighters.values()] == [id, None]


def test_a_prepared_fight_given_to_another_group_takes_its_party_and_its_rules(gm, site):
    crab = new_campaign(gm, "Le Mur")
    enrol(gm)
    enrol(gm, crab, name="Yori")
    done(gm.post(f"/campaigns/{crab}/settings", json={"name": "Le Mur", "options": {"wound_multiplier": 4}}))
    here = prepare(gm)
    done(gm.post(f"{here}/campaign", json={"campaign": crab}))
    state = started(gm, site, here).state
    assert (sorted(state.fighters), state.setting.options.wound_multiplier) == (["wolf", "yori"], 4)
    assert len({one.side for one in state.fighters.values()}) == 2


def test_a_rehearsal_does_not_change_the_partys_house_rules(gm, site):
    enrol(gm)
    done(gm.post(prepare(gm, one_off=True), json={"options": {"wound_multiplier": 4}}))
    assert fight(gm, site).state.setting.options.wound_multiplier == 2


def test_a_link_plays_its_namesake_in_a_fight_that_knows_no_saved_character(gm, site):
    enrol(gm)
    enrol(gm, name="Wolf")
    here = prepare(gm, one_off=True)
    done(gm.post(f"{here}/add/new", json={"name": "Haruto", "player": True}))
    session = started(gm, site, here)
    assert [player(site, name).viewer_in(session.state).fighters for name in ("Haruto", "Wolf")] == [("haruto",), ()]
