"""A duel, opened by the GM and played from two phones before a projector."""

import re

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import at_the_table, click, fight_id, report
from tests.rules.runner import encounter_of

DICE = {
    "blade": {"assessment": [[9, 14, 7, 4, 3, 1]], "focus": [[8, 7, 7, 6, 5, 3, 2, 2, 1]], "attack": [11]},
    "rival": {"assessment": [[6, 5, 3, 2]], "focus": [[9, 8, 4, 3, 2, 1]], "attack": [[13, 9, 8, 6, 2]]},
}


def projector_link(server, gm):
    base = f"/fights/{fight_id(gm)}"
    server.api.post(f"{base}/seats", json={})
    return re.findall(r"http://[^\"<\s]+/join#token=[\w-]+", server.api.get(f"{base}/players").text)[-1]


def test_two_phones_fight_a_duel(server, visit):
    fighters = {
        "blade": {"name": "Kakita Sayuri", "side": "Grue", "player": True},
        "rival": {"name": "Mirumoto Takeshi", "side": "Dragon", "player": True},
        "thug": {"name": "Témoin", "side": "Dragon"},
    }
    dice = DICE | {"rival": DICE["rival"] | {"damage": [[9, 6, 5, 4, 3, 2, 1]]}}
    encounter = encounter_of({"rules": "l5r", "fighters": fighters, "dice": dice, "with": {"title": "Les pruniers"}})
    gm, links = at_the_table(server, visit, encounter)
    blade, rival = visit(links["blade"], phone=True), visit(links["rival"], phone=True, dark=True)
    projector = visit(projector_link(server, gm))
    projector.set_viewport_size({"width": 1920, "height": 1080})

    gm.locator("#menu summary").click()
    gm.get_by_role("button", name="Duel iaijutsu").click()
    for name in ("Kakita Sayuri", "Mirumoto Takeshi"):
        gm.get_by_role("dialog").get_by_label(name).check()
    click(gm, "Ouvrir le duel")
    expect(blade.locator("#scene [aria-current]")).to_contain_text("Évaluation")
    click(blade, "Point de Vide")
    click(rival, "Non")

    expect(gm.locator("#scene .note")).to_contain_text("Vide 2, Réflexes 3, Iaijutsu 2")
    expect(blade.locator('#scene [data-part="blade"] .total')).to_have_text("30")
    expect(blade.locator('#scene [data-part="rival"] .total')).to_have_count(0)
    expect(blade.locator("#scene .note")).to_have_count(0)
    look(gm, "duel-gm-concede")
    look(rival, "duel-phone-concede")
    rival.get_by_role("button", name="S'incliner").click()
    expect(rival.locator("#confirm")).to_contain_text("va perdre le duel")
    rival.keyboard.press("Escape")
    for phone in (blade, rival):
        click(phone, "Poursuivre le duel")
    for phone in (blade, rival):
        click(phone, "Non")

    expect(blade.locator(".question h2")).to_contain_text("première Frappe, avec 1 Augmentation gratuite")
    expect(rival.locator(".question")).to_have_count(0)
    expect(projector.locator('#scene [data-part="blade"]').nth(1)).to_contain_text("Frappe d'abord")
    look(blade, "duel-phone-strike")
    expect(gm.locator("[data-odds]")).to_contain_text("%")
    look(gm, "duel-gm-strike")
    click(blade, "Frapper")

    rival.locator('select[name="center"]').select_option('"damage"')
    expect(rival.locator(".question [data-rolls]")).to_contain_text("7g3+2")
    look(rival, "duel-phone-reply")
    click(rival, "Frapper")
    click(blade, "Non")
    for page in (gm, blade, rival, projector):
        expect(page.locator("#scene .verdict")).to_have_text("Mirumoto Takeshi remporte le duel")
    assert report(server, gm)["duel"] == {"first": "blade", "winner": "rival"}
    expect(rival.locator("#scene-title")).to_be_in_viewport()
    look(rival, "duel-phone-won")
    look(projector, "duel-projector-won")
