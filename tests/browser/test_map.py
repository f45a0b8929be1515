"""The map, under a mouse and under a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, drag, middle, on_a_map, press, report, token
from tests.tables import ambush


def place_of(server, page, who):
    return report(server, page)["fighters"][who].get("at")


@pytest.mark.parametrize("seat", [False, True])
def test_a_drag_that_takes_two_moves_makes_both_as_one_undo(server, visit, seat):
    gm, links = at_the_table(server, visit, on_a_map(ambush()))
    page = visit(links["ren"], phone=True) if seat else gm
    page.locator("#map").scroll_into_view_if_needed()
    expect(page.locator(".map")).to_contain_text("Reste 6 m")
    answer(page, lambda: drag(page, "ren", -5, -2))
    assert place_of(server, gm, "ren") == pytest.approx([-5, -2], abs=0.15)
    expect(gm.locator(".line", has_text="(Action Gratuite)")).to_contain_text("2 m")
    expect(gm.locator(".line", has_text="(Action Simple)")).to_contain_text("3,4 m")
    press(gm, "z")
    assert place_of(server, gm, "ren") == [0, 0]


def test_a_drag_beyond_the_ring_moves_nothing(server, visit):
    page, _ = at_the_table(server, visit, on_a_map(ambush()))
    drag(page, "ren", 7)
    expect(page.locator("#toast")).to_contain_text("allez moins loin")
    assert place_of(server, page, "ren") == [0, 0]


def test_on_a_phone_each_token_takes_a_finger(server, visit):
    _, links = at_the_table(server, visit, on_a_map(ambush()))
    ren = visit(links["ren"], phone=True)
    ren.locator("#map").scroll_into_view_if_needed()
    for who in ("bandit-3", "bandit-2", "bandit-1"):
        box = token(ren, who).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        x, y = middle(token(ren, who))
        ren.touchscreen.tap(x + 9, y - 9)
        expect(ren.locator('.question > form [name="target"]:checked')).to_have_value(f'"{who}"')
    look(ren, "phone-map")


def test_a_token_aims_the_attack_past_a_form_with_no_target_and_an_ally_shows(server, visit):
    page, _ = at_the_table(server, visit, on_a_map(ambush()))
    page.get_by_text("Se déplacer…").click()
    for who, name in (("bandit-2", "Bandit 2"), ("aiko", "Aiko")):
        token(page, who).click()
        expect(page.get_by_role("radio", name=name, checked=True)).to_be_visible()


def test_putting_the_map_away_asks_first(server, visit):
    page, _ = at_the_table(server, visit, on_a_map(ambush()))
    for reply in ("Non", "Oui"):
        assert place_of(server, page, "aiko") == [0, 3]
        page.get_by_text("Menu").click()
        page.get_by_role("button", name="Ranger le plan").click()
        expect(page.locator("#confirm")).to_contain_text("positions seront effacées")
        page.locator("#confirm").get_by_role("button", name=reply).click()
    expect(page.locator("#map")).to_have_count(0)
    click(page, "Annuler")
    assert place_of(server, page, "aiko") == [0, 3]
