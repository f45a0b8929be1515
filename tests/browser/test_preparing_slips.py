"""Nothing typed while preparing is lost, and the page says truly what is saved."""

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.web.preparing import done, duel, new_fight

SAVE = "#dialog footer .primary"
TITLE = "input[name=title]"


@pytest.fixture
def here(server):
    return duel(server.api)


@pytest.fixture
def page(server, visit, here):
    page = visit(server.link)
    page.goto(server.url + here)
    return page


def stored(server, here):
    return yaml.safe_load(server.api.get(f"{here}/yaml").text)


def options_in_play(server, page):
    page.wait_for_url("**/fights/*")
    replay = server.api.get(f"{page.url}/export/replay").text
    return yaml.safe_load(replay).get("options", {})


def test_a_title_left_in_its_field_outlives_a_reload_a_back_and_a_close(server, page, here):
    page.fill(TITLE, "Le")
    expect(page.locator("#saving")).to_have_text("Enregistré")
    assert stored(server, here)["title"] == "Le"

    page.clock.install()
    page.clock.pause_at(4_000_000_000)  # So that only leaving the page can save.
    page.locator(TITLE).press_sequentially(" gué")
    expect(page.locator("#saving")).to_have_text("Enregistrement…")
    page.reload()
    expect(page.locator(TITLE)).to_have_value("Le gué")

    watcher = page.context.new_page()
    for title, leave in (("Le pont", page.go_back), ("Le col", page.close)):
        page.goto(server.url + here)
        page.fill(TITLE, title)
        leave()
        watcher.goto(server.url + here)
        expect(watcher.locator(TITLE)).to_have_value(title)


def test_after_a_failed_save_the_fight_starts_with_the_rules_shown_or_not_at_all(server, page, here):
    page.route(f"**{here}", lambda route: route.abort())
    page.uncheck('[name="options.reduction"]')
    expect(page.locator("#saving")).to_have_text("Non enregistré")
    with page.expect_event("requestfailed"):
        page.click("#start")
    expect(page.locator("#start")).not_to_have_attribute("aria-busy", "true")
    assert 'id="going"' not in server.api.get("/").text
    look(page, "prepared-not-saved")
    page.unroute(f"**{here}")

    page.fill("[name=terrain_penalty]", "-4")
    page.click("#start")
    expect(page.locator("[name=terrain_penalty]")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#start")).not_to_have_attribute("aria-busy", "true")
    assert 'id="going"' not in server.api.get("/").text
    page.fill("[name=terrain_penalty]", "5")
    expect(page.locator("[data-warning]")).to_contain_text("ne touche personne")
    look(page, "prepared-idle-penalty")
    page.click("#start")
    assert options_in_play(server, page)["reduction"] is False


def test_a_stale_tab_undoes_nothing_and_starts_no_fight_on_unseen_rules(server, page, here):
    done(server.api.post(here, json={"title": "Ailleurs", "options": {"reduction": False}}))
    page.uncheck('[name="options.masteries"]')
    expect(page.locator(TITLE)).to_have_value("Ailleurs")
    expect(page.locator('[name="options.reduction"]')).not_to_be_checked()

    done(server.api.post(here, json={"options": {"raise_cap": "void"}}))
    page.click("#start")
    expect(page.locator("#toast")).to_contain_text("autre onglet")
    expect(page.locator('[name="options.raise_cap"][value=void]')).to_be_checked()
    expect(page.locator("#start")).not_to_have_attribute("aria-busy", "true")
    page.click("#start")
    assert (
        options_in_play(server, page).items() >= {"reduction": False, "masteries": False, "raise_cap": "void"}.items()
    )


def test_a_stale_sheet_keeps_what_another_tab_changed(server, page, here):
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        tab.get_by_role("button", name="Modifier Bandit").click()
    for tab, trait in ((page, "agility"), (other, "strength")):
        tab.fill(f'[name="traits.{trait}"]', "6")
        tab.click(SAVE)
        expect(tab.locator("#dialog")).to_be_hidden()
    assert stored(server, here)["fighters"][1]["traits"].items() >= {"agility": 6, "strength": 6}.items()


def test_every_way_out_of_a_typed_sheet_asks_first(page):
    dialog, confirm = page.locator("#dialog"), page.locator("#confirm")
    page.click("#add-player")
    page.click("#dialog > .close")
    expect(dialog).to_be_hidden()

    page.click("#add-player")
    page.fill(".sheet-form [name=name]", "Emi")
    escape = lambda: page.keyboard.press("Escape")  # noqa: E731
    for leave in (page.locator("#dialog > .close").click, escape, escape, escape, lambda: page.mouse.click(5, 300)):
        leave()
        expect(confirm).to_be_visible()
        escape()
        expect(confirm).to_be_hidden()
        expect(dialog).to_be_visible()
    expect(page.locator(".sheet-form [name=name]")).to_have_value("Emi")
    page.click(".sheet-form footer [data-close]")
    confirm.locator("[value=yes]").click()
    expect(dialog).to_be_hidden()


def test_void_points_stop_at_the_ring_and_an_attack_can_be_held(server, page, here):
    page.get_by_role("button", name="Modifier Ren").click()
    page.click("[data-fold=state] > summary")
    page.fill("[name=void_points]", "3")
    page.click(SAVE)
    expect(page.locator("[name=void_points]:out-of-range")).to_be_focused()
    page.fill("[name=void]", "3")
    page.click("[data-fold=creature] > summary")
    page.click("[data-add-row=attacks]")
    for key, value in {"name": "Pique", "attack": "5g3", "damage": "4g2"}.items():
        page.fill(f'[name^="attacks."][name$=".{key}"]', value)
    page.get_by_label("Arme tenue").check()
    look(page, "sheet-held")
    page.click(SAVE)
    expect(page.locator("#dialog")).to_be_hidden()
    ren = stored(server, here)["fighters"][0]
    assert (ren["void_points"], ren["attacks"][0]["held"]) == (3, True)


def test_the_picker_shows_the_count_that_each_pick_will_have(server, page, here):
    for sheet in ({"name": "Emi", "player": True}, {"name": "Meute", "count": 3}):
        done(server.api.post("/library/l5r/new", json=sheet))
    page.click("#add")
    last = page.locator(".picker .pick").last
    place = last.bounding_box()
    for name in ("Emi", "Meute", "Archer", "Ogre"):
        page.locator(f'.pick[data-name="{name}"] > input').check()
    assert last.bounding_box() == place
    page.fill(".picker [name=count]", "4")
    page.fill(".picker [name=arrives]", "3")
    page.get_by_role("spinbutton", name="Ogre").fill("1")
    expect(page.get_by_role("spinbutton", name="Archer")).to_have_attribute("placeholder", "4")
    look(page, "picker-counts")
    page.click(SAVE)
    expect(page.locator("#dialog")).to_be_hidden()
    added = {one["name"]: (one.get("count"), one.get("arrives")) for one in stored(server, here)["fighters"][2:]}
    assert added == {"Emi": (None, None), "Meute": (3, 3), "Archer": (4, 3), "Ogre": (None, 3)}


def test_the_readings_are_answered_once_by_their_button_or_by_starting(server, page):
    look(page, "readings-l5r")
    page.get_by_text("20 + 12 + 3 = 35").click()
    page.click("#start")
    assert options_in_play(server, page)["full_defense"] == "half"
    page.goto(server.url + new_fight(server.api))
    expect(page.locator('#setting [name="options.full_defense"][value=half]')).to_be_checked()

    page.goto(server.url + new_fight(server.api, "shido"))
    page.get_by_text("17 − 4 = 13").click()
    look(page, "readings-shido")
    page.click("#settle")
    expect(page.locator("#readings")).to_have_count(0)
    expect(page.locator('#setting [name="options.counter_damage"]')).to_be_checked()
