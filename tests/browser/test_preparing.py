import pytest
import yaml
from playwright.sync_api import expect

from escarmouche.reader.encounter import plain_data, read_sheet
from escarmouche.rulesets.registry import RULESETS
from tests.browser.looking import look
from tests.browser.preparing import prepare_fight
from tests.full_sheets import FULL_SHEETS

ROSTER = "Nom;Réflexes;Agilité;Kenjutsu;Armes;Humeur\nÉmi;4;3;2;katana;gaie\n".encode("cp1252")
POST = "**Nom :** Ren\n**Réflexes :** 3\n**Agilité :** 3\n**Vide :** 2"
SAVE = "#dialog footer .primary"


def saved_characters(server):
    return yaml.safe_load(server.api.get("/library/yaml").text)["fighters"]


def test_files_and_a_paste_are_shown_then_imported_then_exported(server, visit):
    page = visit(server.link)
    look(page, "home-first-visit")
    page.goto(f"{server.url}/library")
    page.click("#import")
    files = {"groupe.csv": ROSTER, "abîmé.json": b'{"name": '}
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.set_input_files("[data-files]", chosen)
    expect(page.locator(".reading .failed")).to_be_visible()
    page.fill("[data-pasted]", POST)
    page.click("[data-read-pasted]")
    expect(page.locator(".reading select")).to_have_count(2)
    expect(page.locator(".reading").first).to_contain_text("Humeur")
    assert saved_characters(server) == []
    look(page, "import")

    page.click(SAVE)
    expect(page.locator("#saved .named")).to_have_text(["Ren", "Émi"])  # Players first.
    look(page, "library")
    page.click("#export summary")
    with page.expect_download() as download:
        page.click('a[href^="/library/yaml?"]')
    emi, ren = yaml.safe_load(download.value.path().read_text(encoding="utf-8"))["fighters"]
    assert (emi["traits"]["reflexes"], emi["weapons"], ren["name"]) == (4, ["katana"], "Ren")


def test_a_form_saved_untouched_loses_nothing(server, visit):
    page = visit(server.link, dark=True)
    for system, sheet in FULL_SHEETS.items():
        assert server.api.post(f"/library/{system}/new", json=sheet).status_code == 200
        page.goto(f"{server.url}/library?rules={system}")
        page.click("#saved .named")
        expect(page.locator(".sheet-form")).to_be_visible()
        look(page, f"sheet-{system}")
        page.click(SAVE)
        expect(page.locator("#dialog")).to_be_hidden()
    assert {sheet.pop("rules"): sheet for sheet in saved_characters(server)} == {
        system: plain_data(read_sheet(RULESETS[system], sheet)) for system, sheet in FULL_SHEETS.items()
    }


def test_values_follow_the_typing_and_faults_stand_at_their_field(server, visit):
    page = visit(server.link, locale="en-GB")
    page.click('.primary[data-values*="l5r"]')
    page.click("#add-player")
    page.fill(".sheet-form [name=name]", "Ren")
    page.fill('[name="traits.reflexes"]', "4")
    expect(page.locator(".totals dd").first).to_have_text("25")
    page.click("[data-fold=training] > summary")
    for _ in range(2):
        page.click("[data-add-row=modifiers]")
    page.locator("[data-field=modifiers] [data-remove-row]").first.click()
    page.fill('[name$=".add"]', "lots")
    expect(page.locator('[name$=".add"]')).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[data-field=modifiers] .fault")).to_contain_text("lots")
    page.fill('[name$=".add"]', "")
    page.click(SAVE)
    expect(page.locator("[data-field=modifiers] .fault")).to_contain_text("a value is needed")
    page.fill('[name$=".add"]', "1k0")
    page.click(SAVE)
    expect(page.locator("#fighters .figures")).to_contain_text("katana 3k2 / 5k2")
    look(page, "prepared-fight")
    page.click("#add")
    expect(page.locator(".picker")).to_be_visible()
    look(page, "picker")


@pytest.mark.parametrize(("rules", "foe"), [("l5r", "Bandit 2"), ("shido", "Voyou 2")])
def test_a_prepared_fight_starts_and_a_sheet_is_edited_in_it(server, visit, rules, foe):
    page = visit(server.link)
    prepare_fight(page, rules)
    fight = page.url.rpartition("/")[2]
    page.evaluate(
        "path => import('/static/js/overlays.js').then(m => m.openDialog(path))", f"{page.url}/fighters/ren/sheet"
    )
    page.fill(".sheet-form [name=name]", "Ren le Vif")
    page.click(SAVE)
    expect(page.locator("#dialog")).to_be_hidden()
    fighters = server.api.get(f"/api/fights/{fight}").json()["fighters"]
    assert [fighter["name"] for fighter in fighters.values()][::2] == ["Ren le Vif", foe]
