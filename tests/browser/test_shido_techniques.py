"""Shīdo's techniques, on a player's phone and on the sheet form."""

from pathlib import Path

import yaml
from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import answer, at_the_table, click, report

BOSS = Path(__file__).parents[2] / "examples" / "shido-boss.yaml"


def unfolded(page, label):
    fold = page.locator(".question details.unfolds:not(.more)", has=page.locator("summary", has_text=label)).first
    fold.locator("summary").first.click()
    return fold


def test_players_use_their_techniques_from_their_phones(server, visit):
    encounter = yaml.safe_load(BOSS.read_text(encoding="utf-8"))
    encounter["fighters"][1]["damage"] = 45
    encounter["dice"] = {"aiko": {"attack": [19]}, "roi": {"attack": [12], "defense": [2]}, "yuna": {"heal": [10]}}
    encounter["dice"]["escarbille-1"] = {"defense": [1]}
    gm, links = at_the_table(server, visit, encounter)
    aiko, yuna = visit(links["aiko"], phone=True), visit(links["yuna"], phone=True)
    expect(aiko.locator(".strip")).to_contain_text("action bonus")
    look(aiko, "shido-phone-turn")

    sweep = unfolded(aiko, "Tourbillon")
    expect(sweep).to_contain_text("Contre 3 adversaires au plus")
    sweep.locator("label.chip", has_text="Escarbille 2").click()
    expect(sweep.locator("[data-rolls]")).to_contain_text("d20+4")
    look(aiko, "shido-phone-sweep")
    click(aiko, "Tourbillon", sweep)
    expect(gm.locator(".question.react")).to_have_count(2)
    expect(gm.locator(".question.react [data-hint]").first).not_to_be_empty()
    look(gm, "shido-reactions")
    click(gm, "Esquive", gm.locator(".question.react", has_text="Escarbille 1"))
    click(gm, "Encaissement")
    fighters = report(server, gm)["fighters"]
    assert [fighters[who]["health"] for who in ("roi", "escarbille-1", "escarbille-2")] == [71, 0, 10]

    gm.locator(".question label.chip", has_text="Yuna").first.click()
    gm.locator(".question label.chip", has_text="Marque de braise").click()
    expect(gm.locator(".of-choice").get_by_text("3 dégâts par tour").first).to_be_visible()
    look(gm, "shido-boss-turn")
    click(gm, "Attaquer")
    click(yuna, "Ne pas réagir")
    expect(yuna.locator(".me")).to_contain_text("Marque de braise")
    assert "Manteau de suie" not in yuna.content()

    cure = yuna.locator(".question.turn > form", has_text="Eau vive")  # Her turn opens on it.
    expect(cure.locator("input:checked + span")).to_contain_text("Daichi")
    look(yuna, "shido-phone-cure")
    click(yuna, "Eau vive", cure)
    assert report(server, gm)["fighters"]["daichi"]["health"] == 16


def test_a_preparation_is_ruled_on_by_the_gm(server, visit):
    gm, links = at_the_table(server, visit, yaml.safe_load(BOSS.read_text(encoding="utf-8")))
    aiko = visit(links["aiko"], phone=True)
    fold = unfolded(aiko, "Mise en place")
    fold.locator("[name=text]").fill("grimpe sur la statue")
    click(aiko, "Mise en place", fold)
    ruling = gm.locator(".question.ruling")
    expect(ruling.locator("[name=bonus]")).to_have_value("3")
    ruling.locator("[name=bonus]").fill("4")
    look(gm, "shido-ruling")
    answer(gm, ruling.locator(".primary").click)
    expect(aiko.locator(".me")).to_contain_text("Mise en place +4")


def test_a_technique_starts_from_a_pattern_and_is_changed(server, visit):
    page = visit(server.link)
    page.locator('button.primary[data-post="/encounters"][data-values*="shido"]').click()
    page.locator("#add-player").click()
    form = page.locator(".sheet-form")
    form.locator("[name=name]").fill("Mika")
    for pattern in ("Entrave", "Grand soin"):
        form.locator("[data-pattern]").first.select_option(label=pattern)
    form.locator('[name^="techniques."][name$=".name"]').first.fill("Ronces")
    form.locator('[name$=".effect.damage"]').first.fill("2")
    look(page, "shido-technique-form")
    form.locator("footer .primary").click()
    expect(page.locator("#fighters .side")).to_have_count(1)
    page.locator("#add").click()
    page.locator(".picker [value=golem]").check()
    page.locator(".picker footer .primary").click()
    expect(page.locator("#fighters .side")).to_have_count(2)
    page.locator("#start").click()
    page.locator(".question label.chip", has_text="Ronces").click()
    expect(
        page.locator(".of-choice").get_by_text("un effet de 2 tours (perd ses actions, 2 dégâts par tour)").first
    ).to_be_visible()
    expect(unfolded(page, "Grand soin")).to_contain_text("rend d20 + Maîtrise PV")
