import re
from contextlib import closing

from playwright.sync_api import expect

from escarmouche.library.prepared import prepared_from, save_prepared
from escarmouche.reader.encounter import read_encounter
from escarmouche.storage.store import Store
from tests.browser.looking import look

SLOW = 120_000
ARMED = {"skills": {"kenjutsu": 3}, "weapons": ["katana"]}
REN = {"name": "Ren", "side": "Clan", "player": True, "traits": {"agility": 3}, "initiative": "1k1+500", **ARMED}
BANDITS = {"name": "Bandit", "side": "Brigands", "count": 2, "weapons": ["yari"]}
AMBUSH = {
    "rules": "l5r",
    "fighters": [REN, BANDITS],
    "script": [{"who": who, "do": "stance", "stance": "attack"} for who in ("ren", "bandit-1", "bandit-2")],
}
CHANCE = re.compile(r"\d\s%")


def at_rens_turn(server, visit):
    fight = server.open_fight(AMBUSH)
    page = visit(f"{server.link}&fight={fight['id']}")
    if (decline := page.locator("[data-key=n]")).count():
        decline.click()
    expect(page.locator(".question.turn")).to_be_visible()
    return fight, page


def test_odds_follow_the_attack_form_and_a_player_sees_none_until_allowed(server, visit):
    fight, page = at_rens_turn(server, visit)
    odds = page.locator(".question > form [data-odds]")
    expect(odds).to_contain_text(re.compile(r"^9\d\s% de chances de toucher"))  # 6k3 against Armor TN 15.
    page.select_option(".question > form [name=increased_damage]", "2")
    expect(odds).to_contain_text("52 % de chances de toucher")  # 6k3 reaches 25 in 51.6%.

    phone = visit(f"{server.url}/join#token={fight['seats']['ren']}", phone=True)
    expect(phone.locator(".question > form [data-rolls]")).to_contain_text("6g3")
    expect(phone.locator(".question > form [data-odds]:not(.stale)")).to_be_empty()
    expect(phone.locator(".question")).not_to_contain_text(CHANCE)
    expect(phone.get_by_role("button", name="Conseil")).to_have_count(0)
    server.api.post(f"/fights/{fight['id']}/settings", json={"player_odds": True})
    expect(phone.locator(".question > form [data-odds]")).to_contain_text(CHANCE)
    phone.get_by_role("button", name="Conseil").click()
    expect(phone.locator(".advice li").first).to_have_css("display", "grid")
    look(phone, "advice-phone")


def test_each_shido_reaction_shows_its_own_odds(server, visit):
    fighters = [
        {"name": "Aiko", "side": "Dojo", "traits": {"agility": 6, "strength": 4}},
        {"name": "Docker", "side": "Quais", "traits": {"agility": 4, "strength": 1, "endurance": 7}},
    ]
    fight = server.open_fight({"rules": "shido", "fighters": fighters})
    server.command(fight["id"], who="aiko", do="attack", target="docker")
    hints = visit(f"{server.link}&fight={fight['id']}").locator(".answers button:not(.barred) [data-hint]")
    expect(hints).to_contain_text([CHANCE] * 3)
    assert len(set(hints.all_inner_texts()[:3])) == 3


def test_the_dice_page_follows_what_is_typed(server, visit):
    page = visit(server.link)
    page.goto(f"{server.url}/dice")
    look(page, "dice")
    page.get_by_role("textbox", name="Jet D").fill("6g3")
    asked = page.locator("tr.series-3 .asked")
    expect(asked).to_have_text("51,6 %")
    page.check("[name=emphasis3]")
    expect(asked).to_have_text("57,3 %")
    page.get_by_role("textbox", name="Jet E").fill("7z")
    expect(page.locator("#dice4-fault")).to_contain_text("7z")
    page.emulate_media(color_scheme="dark")
    page.reload()
    expect(asked).to_have_text("57,3 %")
    look(page, "dice-dark")


def test_advice_is_played_out_and_then_played(server, visit):
    _, page = at_rens_turn(server, visit)
    page.get_by_role("button", name="Conseil").click()
    page.get_by_role("button", name="Simuler les meilleurs choix").click()
    expect(page.locator(".advice .win")).to_have_count(3, timeout=SLOW)
    look(page, "advice")
    page.locator(".advice li button").first.click()
    expect(page.locator(".log")).to_contain_text("Ren attaque Bandit")


def test_a_simulation_sharpens_stops_and_is_read(server, visit):
    fight = server.open_fight(AMBUSH)
    page = visit(server.link, locale="en-GB", dark=True)
    page.goto(f"{server.url}/fights/{fight['id']}/simulate?fights=200000&seed=1")
    expect(page.locator(".verdict")).to_contain_text("Clan", timeout=SLOW)
    expect(page.locator("#count")).not_to_have_text(page.inner_text("#count"), timeout=SLOW)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Run again")).to_be_focused()
    look(page, "simulation")
    page.get_by_role("link", name="a win").last.click()
    expect(page.locator(".verdict")).to_contain_text("Victory for Brigands")
    expect(page.locator(".replay")).to_contain_text("attacks Ren")
    look(page, "simulation-replay")


def test_a_prepared_fight_is_balanced_and_varied_without_any_syntax(server, visit):
    with closing(Store(server.data)) as store:
        prepared = save_prepared(store, prepared_from(read_encounter({**AMBUSH, "script": []})))
    page = visit(server.link)
    page.goto(f"{server.url}/encounters/{prepared}/simulate")
    page.get_by_role("link", name="Combien ?").click()
    expect(page.locator(".trials .best")).to_be_visible(timeout=SLOW)
    look(page, "simulation-fair")
    page.select_option("[name=key]:visible", label="Armure")
    expect(page.locator("#compare [value=heavy]")).to_be_checked()
    page.uncheck("#compare [value=riding]")
    page.get_by_role("button", name="Comparer").click()
    expect(page.locator(".trials tbody tr")).to_have_count(4, timeout=SLOW)
    look(page, "simulation-compare")


def test_coming_back_from_a_simulated_fight_shows_the_same_simulation(server, visit):
    with closing(Store(server.data)) as store:
        prepared = save_prepared(store, prepared_from(read_encounter({**AMBUSH, "script": []})))
    page, runs = visit(server.link, locale="en-GB"), []
    page.on("request", lambda request: "/simulate/run" in request.url and runs.append(request.url))
    page.goto(f"{server.url}/encounters/{prepared}/simulate?fights=200")
    expect(page.locator("#run")).to_have_attribute("data-state", "done", timeout=SLOW)
    # Not its HTML: a chart that was redrawn as fights came in has its attributes in another order.
    result = page.inner_text("#outcome").split()
    for back in (page.go_back, page.locator(".trail a").last.click):
        page.get_by_role("link", name="a win").first.click()
        expect(page.locator(".replay")).to_be_visible()
        back()
        expect(page.locator("#run")).to_have_attribute("data-state", "done")
        assert (page.inner_text("#outcome").split(), len(runs)) == (result, 1)
    page.reload()
    expect(page.locator("#run")).to_have_attribute("data-state", "done", timeout=SLOW)
    assert len(runs) == 2


def test_a_player_opens_the_dice_page_and_comes_back(server, visit):
    phone = visit(f"{server.url}/join#token={server.open_fight(AMBUSH)['seats']['ren']}", phone=True)
    seat = phone.url
    phone.goto(f"{server.url}/dice?seat={seat.rpartition('/')[2]}")
    phone.get_by_role("textbox", name="Jet D").fill("6g3")
    expect(phone.locator("tr.series-3 .asked")).to_have_text("51,6 %")
    phone.reload()
    look(phone, "dice-phone")
    phone.get_by_role("link", name="Retour au combat").click()
    expect(phone).to_have_url(seat)


def test_the_foes_conduct_and_morale_go_from_the_forms_to_the_forecast_and_the_table(server, visit):
    gm = visit(server.link)
    gm.locator('[data-post="/examples/l5r-bridge/prepare"]').click()
    gm.get_by_role("button", name="Modifier Bandit").click()
    gm.locator("[data-fold=morale] summary").click()
    gm.get_by_label("Abandonne au niveau").select_option(label="Blessé")
    gm.get_by_label("ou si la moitié de son camp tombe").check()
    look(gm, "morale-form")
    gm.locator(".sheet-form footer .primary").click()
    expect(gm.locator("#dialog")).to_be_hidden()
    gm.get_by_label("rusés", exact=True).check()
    expect(gm.locator("#saving")).to_have_text("Enregistré")
    look(gm, "foes-setting")

    prepared = gm.url
    gm.goto(f"{prepared}/simulate?fights=50&seed=1")
    expect(gm.locator("#foes")).to_contain_text("suppose des adversaires rusés")
    expect(gm.locator(".tempers tbody tr")).to_contain_text(["insouciants", "rusés ce combat"])
    expect(gm.locator(".fates")).to_contain_text("fuit ou se rend")
    look(gm, "foes-forecast")

    gm.goto(prepared)
    gm.locator("#start").click()
    gm.locator("#menu summary").click()
    gm.get_by_role("button", name="Conduite des adversaires").click()
    expect(gm.locator("#dialog select")).to_have_value('"cunning"')
    gm.locator("#dialog select").select_option(label="insouciants")
    look(gm, "foes-dialog")
    gm.get_by_role("button", name="Appliquer").click()
    expect(gm.get_by_role("log")).to_contain_text("désormais insouciants")
