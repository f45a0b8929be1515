"""Importing a character again, a player's own sheet, and earlier versions."""

import html
import json
import re

import pytest

from escarmouche.campaign.overview import overviews
from escarmouche.library.characters import characters
from escarmouche.library.history import history_of
from escarmouche.reader.encounter import plain_data
from tests.serving import bearer
from tests.web.campaigns import enrol, fight, new_campaign, player, prepare, seen_by, state
from tests.web.preparing import done, entry_paths, form_values, library, reviewed, started

RANK_1 = {"rules": "l5r", "name": "Haruto", "player": True, "traits": {"agility": 3}, "skills": {"kenjutsu": 2}}
RANK_1 |= {"weapons": ["katana", "tanto"]}
RANK_2 = RANK_1 | {"rank": 2, "traits": {"agility": 4}, "weapons": ["katana", "yumi"]}


def take(gm, sheet, query="campaign=l5r", **choices):
    return gm.post(f"/import?{query}", json=reviewed(gm, json.dumps(sheet), query, **choices))


def edit(gm, site, name="Haruto", **changes):
    character = library(site)[name]
    done(gm.post(f"/library/characters/{character.id}", json=plain_data(character.sheet) | changes))


def sheet(site, name="Haruto"):
    return plain_data(library(site)[name].sheet)


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def test_a_new_rank_updates_and_keeps_what_the_gm_added_and_the_wounds(gm, site):
    done(take(gm, RANK_1))
    id = library(site)["Haruto"].id
    gift = {"name": "Lame des ancêtres", "skill": "kenjutsu", "damage": "4k2"}
    edit(
        gm,
        site,
        wounds=9,
        notes="Doit 3 koku.",
        weapons=["katana", "tanto", gift],
        traits={"agility": 3, "strength": 3},
    )
    page = text_of(gm.post("/import/read?campaign=l5r", content=json.dumps(RANK_2)).text)
    changes, _, kept = page.partition("What changes")[2].partition("Your own changes")
    assert [line for line in ("Rank 1 → 2", "Agility 3 → 4", "+ yumi", "− tant") if line not in changes] == []
    assert all(line in kept for line in ("Strength 2 → 3", "Lame des ancêtres", "Doit 3 koku"))
    for _ in range(2):
        done(take(gm, RANK_2))
    now = sheet(site)
    assert [one.id for one in characters(site.store)] == [id]
    assert (now["rank"], now["traits"], now["wounds"]) == (2, {"agility": 4, "strength": 3}, 9)
    assert ([*now["weapons"][:2], now["weapons"][2]["name"]], now["notes"]) == (
        ["katana", "yumi", gift["name"]],
        "Doit 3 koku.",
    )
    assert "Nothing changes" in gm.post("/import/read?campaign=l5r", content=json.dumps(RANK_2)).text


@pytest.mark.parametrize(("answer", "agility"), [("kept", 5), ("file", 4)])
def test_it_asks_only_where_both_changed_the_same_thing(gm, site, answer, agility):
    done(take(gm, RANK_1))
    edit(gm, site, traits={"agility": 5}, rank=2, skills={"kenjutsu": 3})
    page = gm.post("/import/read?campaign=l5r", content=json.dumps(RANK_2)).text
    (question,) = set(re.findall(r"answers\.(\w+)", page))
    assert take(gm, RANK_2).json()["code"] == "unanswered"
    assert sheet(site)["weapons"] == ["katana", "tanto"]
    body = reviewed(gm, json.dumps(RANK_2))
    body["entries"]["e0"]["answers"] = {question: answer}
    done(gm.post("/import", json=body))
    assert (sheet(site)["traits"], sheet(site)["skills"]) == ({"agility": agility}, {"kenjutsu": 3})
    assert "answers." not in gm.post("/import/read?campaign=l5r", content=json.dumps(RANK_2)).text


def test_a_default_that_the_gm_spelled_out_is_no_clash(gm, site):
    done(take(gm, RANK_1))
    edit(gm, site, traits={"agility": 3, "reflexes": 2}, rank=1)
    done(take(gm, RANK_2 | {"traits": {"agility": 3, "reflexes": 3}}))
    assert sheet(site)["traits"] == {"agility": 3, "reflexes": 3}


def test_it_is_recognised_whoever_renamed_it(gm, site):
    done(take(gm, RANK_1))
    id = library(site)["Haruto"].id
    done(gm.post(f"/library/characters/{id}", json=sheet(site) | {"name": "Kakita Haruto"}))
    done(take(gm, RANK_2))
    assert sheet(site, "Kakita Haruto")["rank"] == 2
    done(gm.post(f"/library/characters/{id}", json=sheet(site, "Kakita Haruto") | {"name": "Haruto"}))
    done(take(gm, RANK_2 | {"name": "Doji Haruto", "rank": 3}, f"campaign=l5r&character={id}"))
    assert [(one.id, one.sheet.name, one.sheet.rank) for one in characters(site.store)] == [(id, "Doji Haruto", 3)]


@pytest.mark.parametrize(("is_player", "first"), [(True, "update"), (False, "add")])
def test_a_sheet_headed_by_a_saved_players_name_updates_it(gm, site, is_player, first):
    done(take(gm, RANK_1 | {"name": "Bayushi Kenji"}))
    edit(gm, site, "Bayushi Kenji", player=is_player)
    pasted = "[b]Bayushi Kenji[/b]\nRang : 3\nAir 3, Terre 2, Feu 3, Eau 2, Vide 2\n"
    page = gm.post("/import/read?campaign=l5r", content=pasted).text
    assert '.name" value="Bayushi Kenji"' in page  # The name is only a guess.
    assert re.search(r'\.keep".*?<option value="(\w+)"', page, re.DOTALL)[1] == first


def test_one_that_was_typed_in_keeps_whatever_the_file_does_not_speak_of(gm, site):
    enrol(gm, armor="light", weapons=["bo"], wounds=4)
    done(take(gm, RANK_2))
    now = sheet(site)
    assert (now["traits"], now["armor"], now["weapons"], now["wounds"]) == (
        {"agility": 4},
        "light",
        ["bo", "katana", "yumi"],
        4,
    )


def test_replacing_drops_the_gms_changes_and_not_the_wounds(gm, site):
    done(take(gm, RANK_1))
    edit(gm, site, armor="heavy", wounds=4)
    done(take(gm, RANK_2, Haruto="replace"))
    assert ("armor" in sheet(site), state(site)) == (False, {"wounds": 4})


def test_the_namesake_of_another_campaign_is_somebody_else(gm, site):
    done(take(gm, RANK_1))
    other = done(gm.post("/campaigns/new", json={"name": "Crabe", "rules": "l5r"}))["go"].rpartition("/")[2]
    done(take(gm, RANK_2, f"campaign={other}"))
    assert {one.campaign.id: one.sheet.rank for one in characters(site.store)} == {"l5r": 1, other: 2}


@pytest.mark.parametrize("keep", ["add", "no"])
def test_from_a_prepared_fight_it_is_not_doubled(gm, site, keep):
    here = prepare(gm)
    query = f"encounter={here.rpartition('/')[2]}"
    done(take(gm, RANK_1, query, Haruto=keep))
    done(take(gm, RANK_2, query, **({"Haruto": "no"} if keep == "no" else {})))
    fighters = started(gm, site, here).state.fighters
    assert (sorted(fighters), fighters["haruto"].sheet.rank) == (["haruto", "wolf"], 2)


def test_for_one_fight_only_it_changes_the_fighter_and_not_the_character(gm, site):
    done(take(gm, RANK_1))
    here = prepare(gm)
    done(take(gm, RANK_2, f"encounter={here.rpartition('/')[2]}", Haruto="no"))
    fighters, saved = started(gm, site, here).state.fighters, library(site)["Haruto"]
    assert (list(fighters), fighters["haruto"].sheet.saved_id) == (["haruto", "wolf"], saved.id)
    assert (fighters["haruto"].sheet.rank, saved.sheet.rank) == (2, 1)


def test_a_prepared_fight_keeps_its_one_trait_and_follows_the_others(gm, site):
    done(take(gm, RANK_1))
    here = prepare(gm)
    own = {"traits": {"agility": 3, "strength": 4}, "weapons": ["katana", "tanto", "bo"]}
    done(gm.post(entry_paths(site, here)[0], json=sheet(site) | own))
    done(take(gm, RANK_2))
    assert "Strength 2 → 4" in text_of(gm.get(here).text)
    fighter = started(gm, site, here).state.fighters["haruto"].sheet
    assert (fighter.traits, fighter.weapons) == ({"agility": 4, "strength": 4}, ("katana", "yumi", "bo"))


def test_an_earlier_version_comes_back_in_todays_state_and_so_does_the_later_one(gm, site):
    done(take(gm, RANK_1))
    done(take(gm, RANK_2))
    edit(gm, site, wounds=5)
    id = library(site)["Haruto"].id
    assert "Rank 2 → 1" in text_of(gm.get(f"/library/characters/{id}/versions").text)
    for rank in (1, 2):
        latest = history_of(site.store, id).versions[-1]
        done(gm.post(f"/library/characters/{id}/versions", json={"until": str(latest.until)}))
        assert (library(site)["Haruto"].sheet.rank, state(site)) == (rank, {"wounds": 5})
    assert gm.post(f"/library/characters/{id}/versions", json={"until": "0"}).json()["code"] == "version_gone"


def test_an_import_that_was_undone_can_be_made_again(gm, site):
    done(take(gm, RANK_1))
    done(take(gm, RANK_2))
    id = library(site)["Haruto"].id
    done(
        gm.post(f"/library/characters/{id}/versions", json={"until": str(history_of(site.store, id).versions[0].until)})
    )
    done(take(gm, RANK_2))
    assert sheet(site)["rank"] == 2


def test_a_deleted_character_comes_back_with_its_player(gm, site, stranger):
    enrol(gm, wounds=3)
    id, own = library(site)["Haruto"].id, player(site)
    done(gm.post(f"/library/characters/{id}/delete"))
    assert "Haruto" not in seen_by(stranger, own).text
    assert f"{id}/restore" in gm.get("/library?campaign=l5r").text
    enrol(gm)
    for _ in range(2):
        done(gm.post(f"/library/characters/{id}/restore"))
    assert (library(site)["Haruto 2"].id, state(site, "Haruto 2")) == (id, {"wounds": 3})
    assert "Haruto 2" in seen_by(stranger, own).text


def send(client, site, content, name="Haruto"):
    own = player(site)
    return client.post(f"/seat/{own.id}/sheets/{library(site)[name].id}", content=content, headers=bearer(own.token))


def sent_at(gm, path):
    return re.search(r'"sent":"([^"]+)"', html.unescape(gm.get(path).text))[1]


def test_a_players_sheet_waits_for_the_gm_and_says_only_who_the_character_is(gm, site, stranger):
    done(take(gm, RANK_1))
    edit(gm, site, wounds=9, notes="Sa sœur est maho-tsukai.")
    path = f"/library/characters/{library(site)['Haruto'].id}/proposal"
    done(send(stranger, site, json.dumps(RANK_2 | {"rank": 5})))
    stale = sent_at(gm, path)
    done(send(stranger, site, json.dumps(RANK_2 | {"wounds": 0, "notes": "Rien.", "show": "name", "side": "Moi"})))
    assert "waiting for the GM" in seen_by(stranger, player(site)).text
    assert path in gm.get("/campaigns/l5r").text
    assert gm.post(path, json={"sent": stale}).json()["code"] == "proposal_changed"
    before = sheet(site)
    assert "rank" not in before
    done(gm.post(path, json={"sent": sent_at(gm, path)}))
    assert sheet(site) == before | {key: RANK_2[key] for key in ("rank", "traits", "weapons")}
    assert gm.get(path).json()["code"] == "proposal_gone"
    assert fight(gm, site).state.fighters["haruto"].sheet.rank == 2


def test_a_players_sheet_can_be_turned_down_and_is_only_for_its_own_character(gm, site, stranger):
    enrol(gm)
    enrol(gm, name="Emi")
    enrol(gm, name="Le traître", player=False, rank=4)
    assert send(stranger, site, json.dumps(RANK_2), "Emi").status_code == 403
    for content in ("", "{", "rules: shido\nname: Kael\ntraits: {agility: 2}", "Name,Rank\nA,1\nB,2\n"):
        assert send(stranger, site, content).status_code == 422
    found, unknown = (send(stranger, site, f"rules: l5r\nfrom: {name}").text for name in ("Le traître", "Personne"))
    assert found.replace("Le traître", "Personne") == unknown
    done(send(stranger, site, "Name,Rank,Reflexes\nEmi,1,2\nHaruto,2,2\n"))
    done(gm.post(f"/library/characters/{library(site)['Haruto'].id}/proposal/turn-down"))
    assert "/proposal" not in gm.get("/campaigns/l5r").text
    assert library(site)["Haruto"].sheet.rank == 1


def test_a_file_after_a_players_sheet_leaves_the_gms_notes(gm, site, stranger):
    enrol(gm, notes="Sa sœur est maho-tsukai.", real_dice=True)
    path = f"/library/characters/{library(site)['Haruto'].id}/proposal"
    done(send(stranger, site, json.dumps(RANK_1)))
    done(gm.post(path, json={"sent": sent_at(gm, path)}))
    done(take(gm, RANK_2))
    assert [sheet(site)[key] for key in ("rank", "notes", "real_dice")] == [2, "Sa sœur est maho-tsukai.", True]


def test_a_players_sheet_waits_wherever_its_character_is(gm, site, stranger):
    enrol(gm)
    own, crab = f"/library/characters/{library(site)['Haruto'].id}", new_campaign(gm, "Le Mur")
    done(send(stranger, site, json.dumps(RANK_2)))
    done(gm.post(f"{own}/move", json={"campaign": crab}))
    assert f"{own}/proposal" in gm.get(f"/campaigns/{crab}").text
    assert {one.campaign.id for one in overviews(site.store) if one.proposals} == {crab}
    done(gm.post(f"{own}/delete"))
    assert not any(one.proposals for one in overviews(site.store))


def test_a_file_given_to_the_home_page_finds_its_character_in_any_campaign(gm, site):
    done(take(gm, RANK_1))
    enrol(gm, new_campaign(gm, "Le Mur"), name="Yori")
    page = done(gm.post("/open?name=haruto.json", content=json.dumps(RANK_2)))["go"]
    done(gm.post(page, json=form_values(gm.get(page).text)))
    found = {(one.campaign.name, one.sheet.name, one.sheet.rank) for one in characters(site.store)}
    assert found == {("", "Haruto", 2), ("Le Mur", "Yori", 1)}


def test_a_deleted_character_imported_anew_is_not_doubled_in_a_prepared_fight(gm, site):
    done(take(gm, RANK_1))
    here = prepare(gm)
    done(gm.post(f"/library/characters/{library(site)['Haruto'].id}/delete"))
    done(take(gm, RANK_2, f"encounter={here.rpartition('/')[2]}"))
    fighters = started(gm, site, here).state.fighters
    assert (sorted(fighters), fighters["haruto"].sheet.saved_id) == (["haruto", "wolf"], library(site)["Haruto"].id)


@pytest.mark.parametrize("where", ["campaign", "encounter"])
def test_one_file_saved_from_two_tabs_makes_one_character(gm, site, where):
    here = prepare(gm)
    query = "campaign=l5r" if where == "campaign" else f"encounter={here.rpartition('/')[2]}"
    for tab in [reviewed(gm, json.dumps(RANK_1), query) for _ in range(2)]:
        done(gm.post(f"/import?{query}", json=tab))
    assert list(library(site)) == ["Haruto"]
    assert len(entry_paths(site, here)) == (1 if where == "campaign" else 2)
    done(take(gm, RANK_1, Haruto="add"))
    assert list(library(site)) == ["Haruto", "Haruto 2"]


def test_a_new_rank_names_the_technique_that_it_brings(gm):
    done(take(gm, RANK_1 | {"school": "hida_bushi"}))
    page = gm.post("/import/read?campaign=l5r", content=json.dumps(RANK_2 | {"school": "hida_bushi"})).text
    assert text_of(re.search("<p data-gained>.*?</p>", page)[0]) == "Its school teaches it: The Mountain Does Not Move"


def test_a_label_is_not_said_twice(gm):
    french = {"accept-language": "fr"}
    done(take(gm, RANK_1 | {"school": "hida_bushi", "armor": "heavy"}))
    changed = json.dumps(RANK_2 | {"school": "kakita_bushi", "armor": "light"})
    said = text_of(gm.post("/import/read?campaign=l5r", content=changed, headers=french).text)
    assert "École de bushi Hida → École de bushi Kakita" in said
    assert "Rang 1 → 2" in said
    assert not re.search("École École|Armure Armure", said)


def test_a_sheet_in_another_name_is_pointed_out_to_its_player_and_to_the_gm(gm, site, stranger):
    done(take(gm, RANK_1))
    path = f"/library/characters/{library(site)['Haruto'].id}/proposal"
    for name, is_doubted in (("Ayane", True), ("HARUTO", False)):
        done(send(stranger, site, json.dumps(RANK_2 | {"name": name})))
        for page in (seen_by(stranger, player(site)), gm.get(path)):
            assert (f"bears the name {name}, not Haruto" in page.text) is is_doubted


def test_a_player_is_told_that_its_character_was_deleted(gm, site, stranger):
    done(take(gm, RANK_1))
    own = player(site)
    assert "no longer in this campaign" not in seen_by(stranger, own).text
    done(gm.post(f"/library/characters/{library(site)['Haruto'].id}/delete"))
    assert "no longer in this campaign" in seen_by(stranger, own).text


def test_revoking_a_link_asks_about_its_character_by_name(gm, site):
    done(take(gm, RANK_1))
    player(site)
    assert "The link of Haruto will stop working" in gm.get("/campaigns/l5r/players").text
