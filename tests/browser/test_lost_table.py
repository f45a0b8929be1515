"""What a page says when the network drops, and when it is back."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look, look_now
from tests.browser.playing import at_the_table, click, report
from tests.tables import ambush


@pytest.mark.parametrize("arrived", [True, False])
def test_once_the_table_is_back_the_page_says_whether_the_action_was_played(server, visit, arrived):
    gm, links = at_the_table(server, visit, ambush())
    ren = visit(links["ren"], phone=True)

    def lose(route):
        if arrived:
            route.fetch(headers=route.request.all_headers() | {"origin": server.url})
        route.abort()

    ren.route("**/orders*", lose)
    ren.route("**/receipt*", lambda route: route.abort())
    with ren.expect_request("**/receipt*"):
        ren.get_by_role("button", name="Fin du tour").tap()
    expect(ren.locator("#toast")).to_contain_text("La table ne répond pas")
    ren.unroute_all()
    expect(ren.locator("#toast")).to_contain_text("a bien été jouée" if arrived else "n'a pas été jouée")
    if not arrived:
        assert report(server, gm)["turn"] == "ren"
        look(ren, "phone-not-played")
        click(ren, "Renvoyer")
    expect(ren.locator("#toast")).to_be_hidden()
    assert report(server, gm)["turn"] == "aiko"


def test_any_other_request_stops_saying_that_the_table_is_away(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    server.stop()
    page.get_by_role("button", name="Joueurs").click()
    expect(page.locator("#toast")).to_contain_text("La table ne répond pas")
    server.start()
    expect(page.locator("#toast")).to_contain_text("La table répond de nouveau")


@pytest.mark.parametrize("lost", ["**/*.js", "**/map.js", "**/idiomorph*"])
def test_a_page_whose_scripts_did_not_load_says_so(server, visit, lost):
    _, links = at_the_table(server, visit, ambush())
    ren = visit(links["ren"], phone=True)
    expect(ren.locator("#unloaded")).to_have_count(0)
    ren.route(lost, lambda route: route.abort())
    ren.route("**/events*", lambda route: None)
    ren.route("**/screen?*", lambda route: None)
    ren.reload()
    expect(ren.locator("#unloaded")).to_be_visible()
    look_now(ren, "phone-unloaded")
    ren.unroute(lost)
    ren.get_by_role("link", name="Recharger").click()
    expect(ren.locator("#unloaded")).to_have_count(0)
    expect(ren.locator("h1")).to_have_text("À vous !")


def test_no_button_shows_before_its_script_can_answer(server, visit):
    page, held = visit(server.link), []
    clock = page.context.new_cdp_session(page)  # The page shows anyway after a while: hold that time still.
    clock.send("Animation.enable")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.route("**/page.js", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/page.js"):
        page.reload(wait_until="commit")
    button = page.locator('button.primary[data-post="/encounters"]').first
    expect(button).to_be_attached()
    expect(page.locator("#unloaded")).to_have_css("position", "fixed")
    expect(button).to_be_hidden()
    held[0].continue_()
    button.click()
    expect(page.locator("#add-player")).to_be_visible()


def test_a_button_shows_that_its_dialog_is_coming_and_a_second_tap_asks_nothing(server, visit):
    page, asked = visit(server.link), []
    button = page.locator("[data-dialog]").first
    path = button.get_attribute("data-dialog")
    page.on("request", lambda request: request.url.endswith(path) and asked.append(request))
    assert button.evaluate("(one) => (one.click(), one.click(), one.ariaBusy)") == "true"
    expect(page.locator("#dialog")).to_be_visible()
    expect(button).not_to_have_attribute("aria-busy", "true")
    assert len(asked) == 1
