"""Every page on a phone, with all unfolded: nothing is too small for a finger. `look` checks the other tests' too."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look, too_small_to_touch
from tests.browser.playing import at_the_table, on_a_map
from tests.tables import ambush
from tests.web.campaigns import enrol

EXAMPLES = Path(__file__).parents[2] / "examples"


def measure(page):
    page.evaluate("document.querySelectorAll('details').forEach(one => (one.removeAttribute('name'), one.open = true))")
    assert too_small_to_touch(page) == [], page.url


def measure_dialogs(page):
    paths = page.locator("[data-dialog]").evaluate_all("all => all.map(button => button.dataset.dialog)")
    kinds = {path.partition("?")[0]: path for path in paths}
    assert len(kinds) > 3
    for path in kinds.values():
        page.locator(f'[data-dialog="{path}"]').first.dispatch_event("click")
        expect(page.locator("#dialog")).to_be_visible()
        measure(page)
        page.keyboard.press("Escape")
        expect(page.locator("#dialog")).to_be_hidden()


@pytest.mark.parametrize("example", ["l5r-shrine", "shido-boss"])
def test_a_players_pages(server, visit, example):
    fight = server.api.post("/api/fights", content=(EXAMPLES / f"{example}.yaml").read_bytes()).json()
    phone = visit(f"{server.url}/join#token={next(iter(fight['seats'].values()))}", phone=True)
    measure(phone)
    phone.get_by_role("link", name="Probabilités").tap()
    phone.wait_for_url("**/dice*")
    measure(phone)


def test_the_gms_fight_and_its_dialogs(server, visit):
    gm, _ = at_the_table(server, visit, on_a_map(ambush()), phone=True)
    measure(gm)
    measure_dialogs(gm)


def test_the_gms_other_pages(server, visit):
    gm = visit(server.link, phone=True)
    for path in gm.locator(".bar nav a").evaluate_all("links => links.map(link => link.href)"):
        gm.goto(path)
        measure(gm)
    gm.goto(server.url + server.api.post("/examples/l5r-shrine/prepare").json()["go"])
    measure(gm)


def test_a_campaign_and_its_players_page_between_fights(server, visit):
    enrol(server.api)
    gm = visit(server.link, phone=True)
    gm.goto(f"{server.url}/campaigns/l5r")
    measure(gm)
    measure_dialogs(gm)
    gm.locator('[data-dialog$="/players"]').tap()
    phone = visit(gm.locator(".seats a").first.get_attribute("href"), phone=True)
    expect(phone.locator("#between")).to_be_visible()
    measure(phone)
    look(phone, "phone-between-fights")
