"""What a fight leaves on its characters, and what a rest gives back."""

import pytest

from escarmouche.campaign.changes import changes_of
from escarmouche.library.characters import characters
from escarmouche.reader.encounter import plain_data
from tests.web.campaigns import carry, end, enrol, fight, prepare, rest, state
from tests.web.preparing import done, entry_paths, library, order, started


def preview(site, session):
    return site.tables.table(session.id).carry_over.preview()


def unsettled(site):
    return [one.id for one in site.tables.campaigns.unsettled("l5r")]


def take_back(gm, session):
    return gm.post(f"/fights/{session.id}/carry-over/take-back")


@pytest.mark.parametrize(
    ("system", "wear"), [("l5r", {"wounds": 9, "void_points": 1}), ("shido", {"damage": 9, "spent": 3})]
)
def test_it_is_shown_applied_once_and_taken_back(gm, site, system, wear):
    enrol(gm, system)
    tomorrow = prepare(gm, system)
    session = fight(gm, site, system)
    assert gm.post(f"/fights/{session.id}/carry-over").json()["code"] == "not_over"
    end(session, haruto=wear, wolf=wear)
    assert [(row.name, row.before, row.after) for row in preview(site, session).rows] == [("Haruto", {}, wear)]
    assert state(site) == {}
    assert "data-unsettled" in gm.get(tomorrow).text

    assert carry(gm, session)["notice"].endswith("Haruto.")
    assert "data-unsettled" not in gm.get(tomorrow).text
    hero = started(gm, site, tomorrow).state.fighters["haruto"]
    assert {key: getattr(hero, key) for key in wear} == wear

    done(take_back(gm, session))
    assert state(site) == {}
    assert [row.advised for row in preview(site, session).rows] == [True]
    carry(gm, session)
    rest(gm, system)
    rested = state(site)
    carry(gm, session)
    assert state(site) == rested != wear


def test_a_stock_foe_is_not_the_saved_one_of_that_name(gm, site):
    enrol(gm)
    enrol(gm, name="Rōnin", player=False)
    session = fight(gm, site, foes=["ronin"])
    assert [one.name for one in session.state.fighters.values()] == ["Haruto", "Rōnin"]
    carry(gm, end(session, ronin={"wounds": 500}))
    assert state(site, "Rōnin") == {}


def test_a_saved_foe_takes_its_wounds_only_if_ticked(gm, site):
    enrol(gm)
    enrol(gm, name="Kage", player=False)
    session = end(fight(gm, site, foes=[library(site)["Kage"].id]), kage={"wounds": 7})
    assert {row.name: row.advised for row in preview(site, session).rows} == {"Haruto": True, "Kage": False}
    carry(gm, session, fighters=["kage"])
    assert state(site, "Kage") == {"wounds": 7}


@pytest.mark.parametrize("where", ["library", "prepared", "fight"])
def test_a_renamed_character_gets_no_twin(gm, site, where):
    enrol(gm)
    id, here, renamed = library(site)["Haruto"].id, prepare(gm), {"name": "Kakita Haruto", "player": True}
    if where == "prepared":
        done(gm.post(entry_paths(site, here)[0], json=renamed))
    session = started(gm, site, here)
    who = next(iter(session.state.fighters))
    if where == "library":
        done(gm.post(f"/library/characters/{id}", json=renamed))
    elif where == "fight":
        order(session, do="set", target=who, name="Kakita Haruto")
    carry(gm, end(session, **{who: {"wounds": 4}}))
    assert [(one.id, one.sheet.wounds) for one in characters(site.store)] == [(id, 4)]


def test_a_fighter_says_where_it_differs_and_can_pass_that_on(gm, site):
    enrol(gm)
    session = fight(gm, site)
    assert "keep-changes" not in gm.get(f"/fights/{session.id}/fighter?who=haruto").text
    assert "follows the sheet" not in gm.get(f"/fights/{session.id}/fighter?who=wolf").text
    order(session, do="set", target="haruto", name="Ren", traits={"agility": 4}, wounds=3)
    page = gm.get(f"/fights/{session.id}/fighter?who=haruto").text
    assert "follows the sheet of Haruto" in page and "3 → <ins>4</ins>" in page
    done(gm.post(f"/fights/{session.id}/keep-changes", json={"who": "haruto"}))
    assert (library(site)["Ren"].sheet.traits, state(site, "Ren")) == ({"agility": 4}, {})


@pytest.mark.parametrize("where", ["prepared", "fight"])
def test_a_new_players_character_starts_the_next_fight_as_it_ended_this_one(gm, site, where):
    enrol(gm)
    here, emi = prepare(gm), {"name": "Emi", "player": True}
    if where == "prepared":
        done(gm.post(f"{here}/add/new", json=emi))
    session = started(gm, site, here)
    if where == "fight":
        done(gm.post(f"/fights/{session.id}/add/new", json=emi))
    carry(gm, end(session, emi={"wounds": 6}))
    assert fight(gm, site).state.fighters["emi"].wounds == 6
    assert len(site.tables.campaigns.players("l5r")) == 2


def test_a_guest_joins_the_party_and_leaves_it_if_that_is_taken_back(gm, site):
    enrol(gm)
    session = fight(gm, site)
    order(session, do="add", fighter={"name": "Emi", "player": True, "side": "Heroes"})
    carry(gm, end(session, emi={"wounds": 6}))
    assert state(site, "Emi") == {"wounds": 6}
    done(take_back(gm, session))
    assert list(library(site)) == ["Haruto"]


def test_an_old_fight_overwrites_newer_wounds_only_if_told(gm, site):
    enrol(gm)
    old, new = fight(gm, site), fight(gm, site)
    carry(gm, end(new, haruto={"wounds": 12}))
    end(old, haruto={"wounds": 3})
    assert [(row.outdated, row.advised) for row in preview(site, old).rows] == [(True, False)]
    carry(gm, old)
    assert state(site) == {"wounds": 12}
    done(take_back(gm, old))
    carry(gm, old, fighters=["haruto"])
    assert state(site) == {"wounds": 3}


def test_a_fight_that_changes_afterwards_is_carried_over_again(gm, site):
    enrol(gm)
    session = end(fight(gm, site), haruto={"wounds": 12})
    carry(gm, session)
    table = site.tables.table(session.id)
    table.undo()
    assert unsettled(site) == []
    table.submit([{"who": "gm", "do": "heal", "target": "haruto", "amount": 5}, {"who": "gm", "do": "finish"}])
    assert (unsettled(site), preview(site, session).stale) == ([session.id], True)
    for _ in range(2):
        carry(gm, session, again=True)
    assert (unsettled(site), state(site)) == ([], {"wounds": 7})


def test_a_character_renamed_between_two_changes_is_named_once(gm, site):
    enrol(gm)
    session = end(fight(gm, site), haruto={"wounds": 30})
    carry(gm, session)
    rest(gm)
    character = library(site)["Haruto"]
    done(gm.post(f"/library/characters/{character.id}", json=plain_data(character.sheet) | {"name": "Doji"}))
    rest(gm)
    refusal = take_back(gm, session).text
    assert "Doji" in refusal
    assert "Haruto" not in refusal


def test_changes_are_taken_back_in_order_and_spare_what_was_set_by_hand(gm, site):
    enrol(gm)
    enrol(gm, name="Emi")
    session = end(fight(gm, site), haruto={"wounds": 12}, emi={"wounds": 12})
    carry(gm, session)
    rest(gm)
    assert take_back(gm, session).json()["code"] == "changed_since"
    last = changes_of(site.store)[-1].id
    for _ in range(2):
        done(gm.post("/campaigns/l5r/take-back", json={"change": last}))
    assert state(site) == {"wounds": 12}
    done(gm.post(f"/library/characters/{library(site)['Emi'].id}", json={"name": "Emi", "wounds": 2}))
    assert "except for Emi" in done(take_back(gm, session))["notice"]
    assert (state(site), state(site, "Emi")) == ({}, {"wounds": 2})


def test_the_dead_stay_dead_and_out_of_the_next_fight(gm, site):
    enrol(gm)
    enrol(gm, name="Emi")
    session = end(fight(gm, site), haruto={"wounds": 100}, emi={"wounds": 1})
    assert {row.name: row.dead for row in preview(site, session).rows} == {"Emi": False, "Haruto": True}
    carry(gm, session)
    rest(gm, nights=100)
    assert (state(site), state(site, "Emi")) == ({"wounds": 100}, {})
    assert list(fight(gm, site).state.fighters) == ["emi", "wolf"]


def test_an_example_changes_nobody_unless_ticked(gm, site):
    id = done(gm.post("/examples/l5r-bridge/play"))["go"].rpartition("/")[2]
    site.tables.table(id).submit([{"who": "gm", "do": "finish"}])
    done(gm.post(f"/fights/{id}/carry-over"))
    assert (library(site), site.tables.campaigns.fights("l5r")) == ({}, [])


def test_slots_and_daily_uses_carry_over_and_uses_per_fight_do_not(gm, site):
    sheet = {"name": "Yori", "rank": 2, "traits": {}, "weapons": ["tetsubo"], "spells": ["rejuvenating_vapors"]}
    enrol(gm, **sheet, abilities=["great_destiny", "hida_bushi_4"])
    here = prepare(gm)
    session = started(gm, site, here)
    for who in ("yori", "wolf"):
        order(session, do="set", target=who, stance="attack", prompts=False)
    yori = {"who": "yori", "force": True}
    order(session, **yori, do="attack", target="wolf", use=["hida_bushi_4"], tn_bonus=100)
    order(session, do="set", target="yori", modifiers=[{"to": "spell", "add": 50}])
    order(session, **yori, do="cast", spell="rejuvenating_vapors", faster=1)
    order(session, do="damage", target="yori", amount=60)
    assert "slots left: Water 1" in gm.get(f"/fights/{end(session).id}").text
    carry(gm, session)

    def next_fight():
        fighter = started(gm, site, here).state.fighters["yori"]
        return fighter.wounds, fighter.slots_spent, {(use.ability, use.received) for use in fighter.uses}

    assert next_fight() == (38, ("water",), {("great_destiny", False), ("rejuvenating_vapors", True)})
    rest(gm)
    assert next_fight() == (32, (), set())


def test_each_night_heals_twice_stamina_and_rank_and_a_second_click_is_no_second_rest(gm, site):
    enrol(gm, rank=2, traits={"stamina": 3}, wounds=30, void_points=0, conditions=["fatigued", "mounted"])
    enrol(gm, name="Kage", player=False, wounds=5)
    shown = done(gm.post("/campaigns/l5r/rest/preview", json={"amounts": {"nights": "3"}}))
    assert "6 wounds" in shown[library(site)["Haruto"].id]
    done(gm.post("/campaigns/l5r/rest", json=rest(gm, nights=3)))
    assert (state(site), state(site, "Kage")) == ({"wounds": 30 - 3 * (2 * 3 + 2)}, {"wounds": 5})
    assert library(site)["Haruto"].sheet.conditions == ("mounted",)
    done(gm.post("/campaigns/l5r/take-back", json={"change": changes_of(site.store)[0].id}))
    assert state(site) == {"wounds": 30, "void_points": 0}
    assert library(site)["Haruto"].sheet.conditions == ("fatigued", "mounted")
    assert gm.post("/campaigns/l5r/rest", json={"receipt": "r", "amounts": {"nights": 0}}).status_code == 422


@pytest.mark.parametrize(
    ("amounts", "left"),
    [({"health": 5, "reserve": 1}, {"damage": 10, "spent": 2}), ({"reserve": 0}, {"spent": 3}), ({"health": 99}, {})],
)
def test_in_shido_the_gm_says_how_much_comes_back(gm, site, amounts, left):
    enrol(gm, "shido", damage=15, spent=3)
    rest(gm, "shido", **amounts)
    assert state(site) == left


def changed_afterwards(gm, site):
    """Emi joined the party by a carry-over. She was then found to have 9 wounds, not 6."""
    enrol(gm)
    session = fight(gm, site)
    order(session, do="add", fighter={"name": "Emi", "player": True, "side": "Heroes"})
    carry(gm, end(session, emi={"wounds": 6}))
    table = site.tables.table(session.id)
    table.undo()
    table.submit([{"who": "gm", "do": "set", "target": "emi", "wounds": 9}, {"who": "gm", "do": "finish"}])
    return session


def test_carrying_over_again_keeps_a_newcomer_itself(gm, site):
    session = changed_afterwards(gm, site)
    id = library(site)["Emi"].id
    assert carry(gm, session) == {}
    assert "Emi" in carry(gm, session, again=True, finish=True)["notice"]
    assert (library(site)["Emi"].id, state(site, "Emi"), unsettled(site)) == (id, {"wounds": 9}, [])
    assert characters(site.store, kind="deleted") == []


def test_carrying_over_again_in_a_reopened_fight_takes_nothing_back(gm, site):
    session = changed_afterwards(gm, site)
    site.tables.table(session.id).undo()
    site.tables.table(session.id).submit([{"who": "gm", "do": "set", "target": "emi", "wounds": 8}])
    assert gm.post(f"/fights/{session.id}/carry-over", json={"again": True}).json()["code"] == "not_over"
    assert state(site, "Emi") == {"wounds": 6}


def test_a_change_that_can_no_longer_be_carried_over_can_be_left(gm, site):
    session = changed_afterwards(gm, site)
    rest(gm)
    assert gm.post(f"/fights/{session.id}/carry-over", json={"again": True}).json()["code"] == "changed_since"
    assert "Leave the sheets as they are" in gm.get(f"/fights/{session.id}").text
    carry(gm, session, leave=True, finish=True)
    assert (state(site, "Emi"), unsettled(site)) == ({"wounds": 1}, [])


def test_one_who_died_weakened_stays_dead_with_its_full_traits(gm, site):
    enrol(gm, traits={"stamina": 3, "willpower": 3})
    session = end(fight(gm, site), haruto={"traits": {"stamina": 2}, "wounds": 40})
    assert [row.dead for row in preview(site, session).rows] == [True]
    carry(gm, session)
    assert (state(site), unsettled(site)) == ({"wounds": 3 * 19 + 1}, [])
    assert not preview(site, session).stale
    assert "Haruto" not in gm.get(prepare(gm)).text


def test_a_house_rule_that_makes_wounds_fatal_or_not_says_whose(gm, site):
    enrol(gm, wounds=45)

    def notice(multiplier):
        return done(gm.post("/campaigns/l5r/settings", json={"options": {"wound_multiplier": multiplier}})).get(
            "notice"
        )

    assert "Haruto are no longer fatal" in notice(4)
    assert notice(3) is None
    assert "Haruto are fatal" in notice(2)


def test_a_fight_left_unfinished_is_pointed_out_before_a_rest_and_the_next_fight(gm, site):
    enrol(gm, wounds=3)
    session = fight(gm, site)
    pages = (prepare(gm), "/campaigns/l5r/rest")
    assert all("is not over" in gm.get(page).text for page in pages)
    carry(gm, end(session))
    assert not any("data-unsettled" in gm.get(page).text for page in pages)


def test_a_newcomer_who_is_undone_and_typed_again_is_the_same_character(gm, site):
    enrol(gm)
    session, emi = fight(gm, site), {"name": "Emi", "player": True}
    table = site.tables.table(session.id)
    done(gm.post(f"/fights/{session.id}/add/new", json=emi))
    table.undo()
    done(gm.post(f"/fights/{session.id}/add/new", json=emi | {"rank": 2}))
    followed = table.sheets.followed("emi")
    assert followed.character.id == library(site)["Emi"].id
    assert [(one.before, one.after) for one in followed.differences] == [(1, 2)]


def test_an_absent_character_who_is_typed_in_comes_with_its_wounds(gm, site):
    here = prepare(gm)
    enrol(gm, wounds=5)
    done(gm.post(f"{here}/add/new", json={"name": "Haruto", "player": True}))
    sheet = started(gm, site, here).state.fighters["haruto"].sheet
    assert (sheet.saved_id, sheet.wounds) == (library(site)["Haruto"].id, 5)


def test_a_prepared_fight_says_that_its_wounds_are_not_the_sheets(gm, site):
    enrol(gm, wounds=5)
    here = prepare(gm)
    assert "data-saved-state" not in gm.get(here).text
    done(gm.post(entry_paths(site, here)[0], json={"name": "Haruto", "player": True}))
    assert "5 wounds" in gm.get(here).text.partition("data-saved-state")[2]


@pytest.mark.parametrize(("system", "wear"), [("l5r", {"wounds": 35}), ("shido", {"damage": 20})])
def test_one_who_is_knocked_out_is_shown_so_until_it_rests(gm, site, system, wear):
    enrol(gm, system, **wear)
    pages = (f"/campaigns/{system}", prepare(gm, system))
    assert all("data-out" in gm.get(page).text for page in pages)
    rest(gm, system)
    assert not any("data-out" in gm.get(page).text for page in pages)


def test_what_a_deleted_fight_left_stays_and_can_be_taken_back(gm, site):
    enrol(gm)
    carry(gm, session := end(fight(gm, site), haruto={"wounds": 9}))
    done(gm.post(f"/fights/{session.id}/delete"))
    assert "from a fight since deleted" in gm.get("/campaigns/l5r").text and state(site) == {"wounds": 9}
    done(gm.post("/campaigns/l5r/take-back", json={"change": changes_of(site.store)[0].id}))
    assert state(site) == {}
