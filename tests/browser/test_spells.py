"""Aiming, carrying on and improvising spells."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, fight_id, on_a_map, press, report, token
from tests.tables import ambush

SPELLS = [
    {"name": "Braise", "ring": "fire", "damage": "2k2"},
    {"name": "Baume", "ring": "water", "heal": "3k2"},
    {"name": "Brasier", "ring": "fire", "mastery": 2, "damage": "4k4"},
    {"name": "Sangsue", "ring": "air", "damage": "1k1", "heal": "2k1"},
]


def with_a_caster():
    encounter = on_a_map(ambush(dice={"ren": {"spell": [30], "damage": [9]}}))
    encounter["fighters"][0] |= {"spells": SPELLS, "rank": 2}
    return encounter


def unfold(page, name):
    fold = page.locator(".question details.unfolds:not(.more)", has=page.locator("summary", has_text=name))
    fold.locator("summary").click()
    return fold


def wounds(server, page):
    return [report(server, page)["fighters"][f"bandit-{n}"]["wounds"] for n in (1, 2, 3)]


def test_a_click_on_a_token_and_the_keys_aim_the_open_spell(server, visit):
    page, _ = at_the_table(server, visit, with_a_caster())
    spell = unfold(page, "Braise")
    token(page, "bandit-3").click()
    expect(spell.get_by_role("checkbox", name="Bandit 3")).to_be_checked()
    expect(page.locator(".token.aimed")).to_have_attribute("data-token", "bandit-3")
    look(page, "gm-spell-aimed")
    page.keyboard.press("4")
    press(page, "Enter")
    assert wounds(server, page) == [0, 9, 0]


@pytest.mark.parametrize("phone", [True, False])
def test_a_target_replaces_the_last_unless_several_are_asked_for(server, visit, phone):
    gm, links = at_the_table(server, visit, with_a_caster())
    page = visit(links["ren"], phone=True) if phone else gm
    spell = unfold(page, "Braise")
    for name in ("Aiko", "Bandit 1", "Bandit 2", "Bandit 2"):
        spell.get_by_role("checkbox", name=name).click()
    expect(spell.locator('[name="target[]"]:checked')).to_have_value('"bandit-2"')
    spell.get_by_label("Plusieurs cibles").check()
    spell.get_by_role("checkbox", name="Bandit 3").click()
    look(page, f"{'phone' if phone else 'gm'}-spell-targets")
    if phone:  # On a short screen, the button that casts is still under the thumb.
        page.set_viewport_size({"width": 390, "height": 400})
        spell.evaluate("fold => fold.scrollIntoView()")
        expect(spell.locator(".go > button")).to_be_in_viewport(ratio=1)
    click(page, "Braise", spell.locator(".go"))
    assert wounds(server, gm) == [0, 9, 9]


def test_a_long_casting_is_carried_on_by_the_main_button_and_not_lost_by_a_tap(server, visit):
    gm, links = at_the_table(server, visit, with_a_caster())
    fight = report(server, gm)["id"]
    server.command(fight, who="ren", do="cast", spell="Brasier", target="bandit-2")
    while (state := report(server, gm))["round"] == 1:
        server.command(fight, who=state["turn"], do="end")
    ren = visit(links["ren"], phone=True)
    expect(ren.locator(".question .primary:visible")).to_contain_text(["Poursuivre « Brasier »"])
    expect(ren.locator(".question .primary:visible")).to_have_count(1)
    expect(ren.locator(".question > form [data-rolls]")).to_contain_text("4g4")
    expect(gm.locator(".question > form [data-odds]")).to_contain_text("dommages")
    expect(ren.locator(".question > form [data-odds]:not(.stale)")).to_be_empty()
    look(ren, "phone-long-casting")
    ren.get_by_role("button", name="Fin du tour").tap()
    expect(ren.locator("#confirm")).to_contain_text("« Brasier » sera perdu")
    ren.get_by_role("button", name="Non", exact=True).tap()
    gm.keyboard.press("e")
    answer(gm, gm.get_by_role("button", name="Oui").click)
    expect(gm.locator(".log")).to_contain_text("abandonne « Brasier »")
    press(gm, "z")
    press(gm, "Enter")
    assert wounds(server, gm) == [0, 9, 0]


def test_an_improvised_spell_harms_a_foe_heals_its_caster_and_shows_its_rolls(server, visit):
    page, _ = at_the_table(server, visit, with_a_caster())
    page.get_by_text("Autres actions…").click()
    spell = unfold(page, "Improviser")
    target = spell.locator('[name="target"]')
    spell.locator('[name="spell.heal"]').fill("2g2")
    expect(target).to_have_value('"ren"')
    spell.locator('[name="spell.damage"]').fill("3g2")
    spell.locator('[name="spell.heal"]').fill("")
    expect(target).to_have_value('"bandit-1"')
    expect(spell.locator("[data-rolls]")).to_contain_text("dommages 3g2")
    expect(spell.locator("[data-odds]")).to_contain_text("%")
    token(page, "bandit-3").click()
    spell.locator('[name="spell.damage"]').fill("3g3")
    expect(spell.locator("[data-rolls]")).to_contain_text("dommages 3g3")
    look(page, "gm-improvised-spell")
    click(page, "Incanter", spell)
    assert wounds(server, page) == [0, 0, 9]


def test_healing_is_previewed_as_healing(server, visit):
    page, _ = at_the_table(server, visit, with_a_caster())
    rolls = unfold(page, "Baume").locator("[data-rolls]")
    expect(rolls).to_contain_text("soins 3g2")
    expect(rolls).not_to_contain_text("dommages")
    rolls = unfold(page, "Sangsue").locator("[data-rolls]")
    expect(rolls).to_contain_text("soins 2g1")
    expect(rolls).to_contain_text("dommages 1g1")


def test_a_reason_that_bars_every_spell_is_given_once(server, visit):
    page, _ = at_the_table(server, visit, with_a_caster())
    server.command(fight_id(page), who="ren", do="cast", spell="Braise", target="bandit-1")
    expect(page.locator(".listed summary.barred")).to_have_count(len(SPELLS))
    expect(page.locator(".listed > p")).to_contain_text("Action Complexe")
    expect(page.locator(".listed summary small")).to_have_count(0)
