"""Pasting a stat block, and opening a character file from the home page."""

import json

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.reading.helpers import as_bytes
from tests.reading.party import FILES
from tests.reading.test_pasted_sheets import text_of
from tests.tables import ambush

SAVE = "#dialog footer .primary"


def test_a_pasted_stat_block_asks_for_its_name(server, visit):
    page = visit(server.link)
    page.goto(f"{server.url}/library")
    page.click("#import")
    page.fill("[data-pasted]", f"{text_of('nameless.txt')}Charge : +2g0 au premier round")
    page.click("[data-read-pasted]")
    expect(page.locator("[data-warnings]")).to_contain_text("+2g0 au premier round")
    page.click(SAVE)
    name = page.get_by_label("Nom", exact=True)
    expect(name).to_be_focused()
    look(page, "import-name")
    name.fill("Sanglier")
    page.click(SAVE)
    expect(page.locator("#saved .named")).to_have_text(["Sanglier"])


def test_a_character_file_given_to_open_a_file_is_imported(server, visit):
    page = visit(server.link)
    chosen = {"name": "fiche.txt", "mimeType": "text/plain", "buffer": text_of("forum-bbcode.txt").encode()}
    page.set_input_files("[data-files]", chosen)
    page.get_by_role("button", name="Annuler").click()
    page.wait_for_url(f"{server.url}/")
    page.set_input_files("[data-files]", chosen)
    expect(page.locator(".reading")).to_contain_text("Cérémonie du thé")
    look(page, "import-opened")
    page.click("footer .primary")
    expect(page.locator("#saved .named")).to_have_text(["Mirumoto Kaédé"])


def test_characters_among_several_files_given_to_the_home_page_are_shown(server, visit):
    page = visit(server.link)
    sheet = {"name": "fiche.txt", "mimeType": "text/plain", "buffer": text_of("forum-bbcode.txt").encode()}
    broken = {"name": "abîmé.json", "mimeType": "text/plain", "buffer": b'{"name": '}
    page.set_input_files("[data-files]", [broken, sheet])
    expect(page.get_by_text("abîmé.json")).to_be_visible()
    page.get_by_role("link", name="attendent").click()
    expect(page.locator(".reading")).to_have_count(1)

    page.goto(server.url)
    fight = {"name": "duel.json", "mimeType": "text/plain", "buffer": json.dumps(ambush()).encode()}
    page.set_input_files("[data-files]", [sheet, fight])
    page.wait_for_url("**/import/opened")
    expect(page.locator(".reading")).to_contain_text("Cérémonie du thé")


def test_the_page_lists_the_school_abilities_and_spells_that_it_understood(server, visit):
    page = visit(server.link)
    page.goto(f"{server.url}/library")
    page.click("#import")
    files = [{"name": name, "mimeType": "text/plain", "buffer": as_bytes(content)} for name, content in FILES.items()]
    page.set_input_files("#dialog [type=file]", files)
    understood = page.locator("#dialog")
    for words in ("École de bushi Kakita, rang 3", "Chance (2)", "Frappe de jade", "Véloce (2)", "Toujours prêt"):
        expect(understood).to_contain_text(words)
    look(page, "import-powers")
    page.click(SAVE)
    expect(page.locator("#saved .named")).to_have_count(len(FILES))
