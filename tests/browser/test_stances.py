"""Choosing a stance, and its colour on the board."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import at_the_table, click, press, report
from tests.tables import ambush


def test_enter_gives_a_lone_newcomer_the_usual_stance(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    server.command(report(server, page)["id"], who="gm", do="add", fighter={"name": "Goro", "side": "bandits"})
    expect(page.locator("#opening h2")).to_have_text("Choix de la Posture")
    look(page, "gm-newcomer-stance")
    press(page, "Enter")
    expect(page.locator("#opening")).to_have_count(0)
    assert report(server, page)["fighters"]["goro"]["stance"] == "attack"
    press(page, "z")
    expect(page.locator('#opening [data-key="Enter"]')).to_contain_text("Attaque")


def test_a_stance_that_lays_a_fighter_open_stands_out(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    server.command(report(server, page)["id"], who="gm", do="add", fighter={"name": "Goro", "side": "bandits"})
    click(page, "Assaut", page.locator("#opening"))
    exposed, plain = page.locator(".tag.exposed").first, page.locator(".tag.plain").first
    expect(exposed).to_have_text("Assaut")
    expect(exposed).not_to_have_css("box-shadow", "none")
    expect(plain).to_have_css("box-shadow", "none")
