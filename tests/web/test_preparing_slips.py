"""What a second tab, an example or a hasty tick must not undo while a fight is prepared."""

import html
import json
import re

import pytest

from escarmouche.library.characters import characters
from escarmouche.library.house_rules import remembered_options
from escarmouche.reader.encounter import plain_data, read_encounter
from escarmouche.rulesets.registry import RULESETS
from tests.serving import bearer
from tests.web.preparing import done, duel, entry_paths, new_fight, started


def encounter(gm, here):
    return read_encounter(gm.get(f"{here}/yaml").content)


def opened(gm, path):
    """What the form would post, untouched."""
    before = json.loads(html.unescape(re.search(r'data-values="([^"]*)"', gm.get(path).text)[1]))["before"]
    return {**json.loads(before), "before": before}


def test_a_change_of_setting_leaves_the_rest_and_a_blank_is_the_default(gm):
    here = duel(gm)
    for change in (
        {"title": "Gué"},
        {"options": {"reduction": False}},
        {"map": True},
        {"gap": 4},
        {"terrain_penalty": 5},
    ):
        done(gm.post(here, json=change))
    done(gm.post(here, json={"options": {"wound_multiplier": 3}, "terrain_penalty": ""}))
    found = encounter(gm, here)
    options = found.setting.options
    assert (found.title, options.reduction, options.wound_multiplier) == ("Gué", False, 3)
    assert (found.setting.terrain_penalty, found.fighters[1].at) == (0, (4, 0))


def test_adapting_an_example_remembers_only_the_rule_that_was_changed(gm, site):
    done(gm.post(new_fight(gm), json={"options": {"full_defense": "half", "wound_multiplier": 3}}))
    adapted = done(gm.post("/examples/l5r-bridge/prepare"))["go"]
    done(gm.post(adapted, json={"options": {"odd_die": "plus_two"}}))
    done(gm.post(f"{adapted}/start", json={"shown": {}}))
    wanted = {"full_defense": "half", "wound_multiplier": 3, "odd_die": "plus_two"}
    assert remembered_options(site.store, site.tables.campaigns.get("l5r")) == wanted


def test_a_new_fight_does_not_take_over_one_whose_ground_is_chosen(gm):
    first = new_fight(gm)
    assert new_fight(gm) == first
    done(gm.post(first, json={"terrain": "difficult"}))
    assert new_fight(gm) != first


@pytest.mark.parametrize("place", ["fight", "library"])
def test_two_forms_on_one_sheet_keep_each_others_changes(gm, site, place):
    here = duel(gm)
    path = entry_paths(site, here)[0]
    if place == "library":
        path = f"/library/characters/{characters(site.store)[0].id}"
    form = opened(gm, path)
    done(gm.post(path, json=form | {"traits": {"agility": 4}, "weapons": ["yari"], "skills": {}, "rank": 2}))
    done(gm.post(path, json=form | {"traits": {"strength": 3}, "armor": "heavy", "rank": 3}))
    both = plain_data(encounter(gm, here).fighters[0])
    assert both.items() >= {"traits": {"agility": 4, "strength": 3}, "weapons": ["yari"], "armor": "heavy"}.items()
    assert (both["rank"], both.get("skills", {})) == (3, {})

    reply = gm.post(path, json=form | {"weapons": ["bo"]})
    assert [(fault["field"], fault["code"]) for fault in reply.json()["faults"]] == [("weapons", "changed_meanwhile")]
    assert gm.post(path, json=form | {"before": "["}).status_code == 422
    assert plain_data(encounter(gm, here).fighters[0]) == both


@pytest.mark.parametrize("system", RULESETS)
def test_the_pickers_count_and_round_spare_players_and_a_saved_group(gm, site, system):
    for sheet in ({"name": "Ren", "player": True}, {"name": "Pack", "count": 3}):
        done(gm.post(f"/library/{system}/new", json={**sheet, "traits": {"agility": 3}}))
    pack, ren = (one.id for one in characters(site.store))

    def added(**choice):
        here = new_fight(gm, system)
        done(gm.post(f"{here}/add", json={"picks": [ren, pack, "wolf"], **choice}))
        return [(one.count or 1, one.arrives, one.hidden) for one in encounter(gm, here).fighters]

    assert added(count=4, arrives=3, hidden=True) == [(1, None, False), (3, 3, True), (4, 3, True)]
    assert [count for count, *_ in added()] == [1, 3, 1]
    assert [count for count, *_ in added(count=4, counts={f"of-{pack}": 5, "of-wolf": 1})] == [1, 5, 1]


def test_cards_leave_out_the_foes_that_players_do_not_know_of(gm):
    here = duel(gm)
    assert "cards?all" not in gm.get(here).text
    done(gm.post(f"{here}/add", json={"picks": ["ninja"], "hidden": True}))
    done(gm.post(f"{here}/add", json={"picks": ["ogre"], "arrives": 2}))
    done(gm.post(f"{here}/add/new", json={"name": "Emiko", "player": True, "arrives": 2}))
    assert f"{here}/cards?all" in gm.get(here).text
    names = ["Emiko", "Bandit", "Ninja", "Ogre"]
    assert [name for name in names if name in gm.get(f"{here}/cards").text] == names[:2]
    assert [name for name in names if name in gm.get(f"{here}/cards?all").text] == names


def test_a_terrain_penalty_that_touches_nobody_is_pointed_out(gm):
    here = duel(gm)

    def warns(path="", **body):
        done(gm.post(here + path, json=body))
        return "applies to nobody" in gm.get(here).text

    assert not warns(terrain="moderate")
    assert warns(terrain_penalty=5)
    assert not warns(terrain="difficult")
    assert warns(terrain="normal")
    assert not warns("/add/new", name="Wader", terrain="difficult")


def test_the_readings_are_asked_once_for_each_system(gm, site):
    def asks(here):
        return 'id="readings"' in gm.get(here).text

    done(gm.post("/examples/l5r-bridge/play"))
    here = duel(gm)
    assert asks(here)
    done(gm.post(here, json={"options": {"full_defense": "half"}}))
    done(gm.post(f"{here}/readings"))
    later = duel(gm)
    assert [asks(here), asks(later), asks(new_fight(gm, "shido"))] == [False, False, True]
    assert started(gm, site, later).state.setting.options.full_defense == "half"


def test_a_seat_may_open_the_dice_page_and_a_stranger_may_not(gm, stranger):
    fighters = [{"name": "A", "player": True}, {"name": "B"}]
    token = done(gm.post("/api/fights", json={"rules": "l5r", "fighters": fighters}))["seats"]["a"]
    for path in ("/dice", "/dice/odds"):
        assert stranger.get(path).status_code == 401
        assert stranger.get(path, headers=bearer(token)).status_code == 200
