"""Typing real dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, fight_id, press, report
from tests.tables import ambush


def rolling_an_attack(server, visit):
    """Ren has 5k3+2 to roll."""
    encounter = ambush()
    encounter["fighters"][0]["modifiers"] = [{"to": "attack", "add": "2"}]
    gm, links = at_the_table(server, visit, encounter)
    server.command(fight_id(gm), who="gm", do="set", target="ren", real_dice=True)
    press(gm, "Enter")
    expect(gm.get_by_label("les 5 dés")).to_be_focused()
    return gm, links


def attack_totals(server, page):
    return [roll["total"] for roll in report(server, page)["rolls"] if roll["kind"] == "attack"]


def test_faces_sums_and_totals_are_read_in_either_box_and_z_undoes_from_there(server, visit):
    page, _ = rolling_an_attack(server, visit)
    for box, typed, total in (
        ("les 5 dés", "8 6 4 2 1", 20),
        ("les 5 dés", "10+7 6 4 2 1", 29),
        ("les 5 dés", "8.6.5.2.1", 21),
        ("les 5 dés", "22", 24),
        ("total final", "8 7 4 2 1", 21),
        ("total final", "22", 22),
    ):
        page.get_by_label(box).fill(typed)
        press(page, "Enter")
        assert attack_totals(server, page) == [total]
        expect(page.locator("[data-focus]")).to_be_focused()
        press(page, "z")
        assert attack_totals(server, page) == []


def test_too_few_faces_are_not_run_together(server, visit):
    page, _ = rolling_an_attack(server, visit)
    page.keyboard.type("8 6 4 2\n")
    expect(page.locator("#toast")).to_contain_text("4")
    expect(page.get_by_label("les 5 dés")).to_have_value("8 6 4 2")
    assert attack_totals(server, page) == []


@pytest.mark.parametrize("phone", [False, True])
def test_an_unlikely_sum_is_asked_about(server, visit, phone):
    gm, links = rolling_an_attack(server, visit)
    page = visit(links["ren"], phone=True) if phone else gm
    page.get_by_label("les 5 dés").fill("864")
    page.keyboard.press("Enter")
    expect(page.locator("#confirm")).to_contain_text("864 moins d'une fois sur 10 000")
    look(page, f"{'phone' if phone else 'gm'}-unlikely-sum")
    assert page.locator("[name=dice]").evaluate("box => [box.selectionStart, box.selectionEnd]") == [0, 3]
    page.keyboard.press("Enter")  # One Enter too many means no.
    expect(page.get_by_label("les 5 dés")).to_be_focused()
    assert attack_totals(server, gm) == []
    page.keyboard.type("99\n")
    expect(page.locator("#confirm[open]")).to_contain_text("99")
    answer(page, page.locator("#confirm").get_by_role("button", name="Oui").click)
    assert attack_totals(server, gm) == [101]
    click(page, "Lancer à ma place")
