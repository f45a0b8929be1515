"""Browsers that lack a feature, imitated by taking it from Chromium; and scripts that go wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import at_the_table, click
from tests.refusing_proxy import REFUSAL
from tests.tables import ambush

LIKE_SAFARI_16 = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
delete Navigator.prototype.userActivation;
delete Navigator.prototype.vibrate;
delete Element.prototype.moveBefore;
"""


def as_in_safari_16(page):
    def without_popovers(route):
        reply = route.fetch(headers=route.request.all_headers())
        route.fulfill(response=reply, body=reply.text().replace(":popover-open", ":unknown"))

    page.add_init_script(LIKE_SAFARI_16)
    page.route("**/static/{js,css}/*", without_popovers)
    page.reload()
    page.evaluate("document.querySelectorAll('[popover]').forEach(box => box.removeAttribute('popover'))")


def test_with_no_popovers_taps_bubbles_and_toasts_still_work(server, visit):
    gm, links = at_the_table(server, visit, ambush())
    ren = visit(links["ren"], phone=True)
    for page in (gm, ren):
        as_in_safari_16(page)
    expect(ren.locator("#too-old")).to_be_hidden()
    ren.locator("[data-rolls] .why").first.tap()
    expect(ren.locator("#why")).to_be_in_viewport(ratio=1)
    look(ren, "phone-no-popovers")
    click(ren, "Attaquer")
    expect(ren.locator("#why")).to_be_hidden()
    expect(gm.locator(".log")).to_contain_text("Ren attaque")

    gm.get_by_role("button", name="Joueurs").click()
    gm.get_by_role("button", name="Lien", exact=True).first.click()
    expect(gm.locator("#toast")).to_be_in_viewport(ratio=0.99)
    gm.locator("[data-toast-close]").click()
    expect(gm.locator("#toast")).to_be_hidden()


def test_escape_closes_a_bubble_and_then_the_dialog_under_it(server, visit):
    gm, _ = at_the_table(server, visit, ambush())
    gm.locator(".fighter button.name").first.click()
    gm.locator("#dialog .why").first.click()
    expect(gm.locator("#why")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(gm.locator("#why")).to_be_hidden()
    expect(gm.locator("#dialog")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(gm.locator("#dialog")).to_be_hidden()


def test_a_browser_that_is_too_old_is_told_so(server, visit):
    page = visit(server.link, phone=True)
    for lack in ("delete AbortSignal.timeout", "CSS.supports = (what) => !what.includes(':has')"):
        old = page.context.new_page()
        old.add_init_script(lack)
        old.goto(server.url)
        expect(old.get_by_role("alert")).to_contain_text("trop ancien")
    look(old, "phone-too-old")


@pytest.mark.parametrize(
    ("fault", "button"),
    [
        ("Node.prototype.cloneNode = null", ".fighter .why"),
        ("crypto.getRandomValues = null", "[data-key=e]"),
    ],
    ids=["thrown", "in a promise"],
)
def test_a_script_error_is_shown_with_a_way_out(server, visit, errors, fault, button):
    gm, _ = at_the_table(server, visit, ambush())
    gm.evaluate(fault)
    gm.locator(button).first.click()
    warning = gm.locator("#script-error")
    expect(warning).to_contain_text("is not a function")
    look(gm, "gm-script-error")
    assert errors
    errors.clear()
    with gm.expect_navigation():
        warning.get_by_role("link", name="Recharger").click()
    click(gm, "Fin du tour")
    expect(warning).to_be_hidden()


def test_a_script_error_within_a_dialog_is_shown_there_and_outlasts_it(server, visit, errors):
    gm, _ = at_the_table(server, visit, ambush())
    gm.locator(".fighter button.name").first.click()
    gm.evaluate("Node.prototype.cloneNode = null")
    gm.locator("#dialog .why").first.click()
    expect(gm.locator("#dialog #script-error")).to_be_in_viewport()
    gm.locator("#dialog > .close").click()
    expect(gm.locator("body > #script-error")).to_be_in_viewport()
    errors.clear()


def test_the_browser_is_behind_the_refusing_proxy(server, visit):
    page = visit(server.link)
    page.goto(f"http://localhost:{server.port}/join")  # Without the proxy, this would be the table.
    expect(page.locator("body")).to_have_text(REFUSAL)
