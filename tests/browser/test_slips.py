"""Taps, ticks and keys that must not cost more than was meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, fight_id, middle, press, report
from tests.tables import ambush, brawl

SPENDING = "#screen .stage button[data-command]:visible, #screen .go > button:visible"


def orders_sent(page):
    sent = []
    page.on("request", lambda request: "/orders" in request.url and sent.append(request.post_data_json))
    return sent


def stop_the_clock(page):
    """From here on the page's time passes only when told to, however slow the machine."""
    page.clock.install()
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-link", "stream")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def test_a_second_tap_after_the_last_opening_stance_spends_nothing(server, visit):
    gm, links = at_the_table(server, visit, ambush(live=True))
    for who in ("aiko", "bandit-1", "bandit-2", "bandit-3"):
        server.command(fight_id(gm), who=who, do="stance", stance="attack")
    ren = visit(links["ren"], phone=True)
    stop_the_clock(ren)
    answer(ren, ren.locator("#opening").get_by_role("button", name="Attaque", exact=True).tap)
    sent, spots = orders_sent(ren), [middle(button) for button in ren.locator(SPENDING).all()]
    ren.clock.run_for(600)
    for spot in spots:
        ren.touchscreen.tap(*spot)
    ren.clock.run_for(400)
    answer(ren, ren.get_by_role("button", name="Fin du tour").tap)
    assert len(spots) > 5
    assert [order["commands"] for order in sent] == [[{"who": "ren", "do": "end"}]]


def test_a_button_that_comes_under_the_mouse_takes_no_click_at_once(server, visit):
    page, _ = at_the_table(server, visit, brawl())
    stop_the_clock(page)
    server.command(fight_id(page), who="kael", do="attack", target="guard")
    dodge = page.get_by_role("button", name="Esquive")
    box = dodge.bounding_box()
    spot = box["x"] + 20, box["y"] + 20
    press(page, "z")
    page.mouse.move(*spot)
    press(page, "y")
    sent, odds = orders_sent(page), []
    page.route("**/odds", lambda route: route.continue_() if odds else odds.append(route))
    page.mouse.click(*spot)
    with page.expect_request("**/odds"):
        page.clock.run_for(1000)
    assert sent == []
    expect(dodge).not_to_have_attribute("data-settling", "")
    odds[0].continue_()  # Odds that come late do not make it a new button again.
    expect(dodge).to_contain_text("%")
    answer(page, lambda: page.mouse.click(*spot))


def test_hiding_one_bandit_hides_that_one(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    page.locator(".roster").get_by_role("button", name="Bandit 2").click()
    answer(page, page.locator("#dialog").get_by_label("Caché").check)
    expect(page.locator("#screen .fighter.concealed")).to_have_attribute("data-fighter", "bandit-2")
    look(page, "gm-one-hidden")


def test_a_players_link_needs_a_fighter(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    page.get_by_role("button", name="Joueurs").click()
    page.get_by_text("Nouveau lien de joueur").click()
    page.get_by_role("button", name="Créer le lien").click()
    expect(page.locator("#toast")).to_contain_text("Cochez au moins un combattant")
    page.locator("#new-seat").get_by_label("Bandit 1").check()
    page.get_by_role("button", name="Créer le lien").click()
    expect(page.locator(".seats li > b")).to_have_text(["Ren", "Aiko", "Bandit 1"])


@pytest.mark.parametrize("by_mouse", [True, False])
def test_enter_and_e_work_after_a_list(server, visit, by_mouse):
    page, _ = at_the_table(server, visit, ambush(dice={"ren": {"attack": [5]}}))
    for key, then in (("Enter", "Aiko"), ("e", "Bandit 1")):
        raises = page.locator(".question > form select").first
        if by_mouse:
            raises.click()
            page.keyboard.press("Escape")
        raises.focus()
        raises.select_option("1")
        press(page, key)
        expect(page.locator(".question h2")).to_have_text(f"À {then} de jouer.")
    assert [roll["who"] for roll in report(server, page)["rolls"] if roll["kind"] == "attack"] == ["ren"]


def test_a_stance_takes_two_keys_and_ctrl_shift_z_redoes(server, visit):
    page, _ = at_the_table(server, visit, ambush())
    for _ in range(5):
        press(page, "e")
    while report(server, page)["asking"][0]["kind"] != "turn":
        press(page, "n")
    page.keyboard.press("s")
    look(page, "gm-stance-keys")
    for key, stance in (("2", "full_attack"), ("Control+z", "attack"), ("Control+Shift+Z", "full_attack")):
        press(page, key)
        assert report(server, page)["fighters"]["ren"]["stance"] == stance
    press(page, "Enter")
    expect(page.locator(".log")).to_contain_text("Ren attaque")


def test_a_player_sees_its_own_reaction_rolls_but_no_odds(server, visit):
    gm, links = at_the_table(server, visit, brawl())
    server.command(fight_id(gm), who="guard", do="attack", target="kael", force=True)
    kael = visit(links["kael"], phone=True)
    for name, pool in (("Esquive", "d20+5"), ("Contre", "d20+4")):
        expect(kael.get_by_role("button", name=name).locator("[data-hint]")).to_have_text(pool)
    expect(gm.get_by_role("button", name="Esquive").locator("[data-hint]")).to_contain_text("d20+5 · touché à")
    look(kael, "phone-reaction-pools")
    look(gm, "gm-reaction-pools")
    click(kael, "Esquive")
    kael.get_by_role("link", name="Probabilités").click()
    expect(kael.locator("h1")).to_have_text("Chances aux dés")
