"""A home-made technique, from its menus to a breakdown."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.browser.playing import any_answer

SAVE = "#dialog footer .primary"


def pick(page, label, option):
    """In the last menu of that name, which is the blank one. The form is then drawn again."""
    page.get_by_role("combobox", name=label, exact=True).last.select_option(label=option)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def test_a_technique_written_in_the_menus_is_a_line_of_its_fighters_breakdown(server, visit):
    page = visit(server.link)
    page.goto(f"{server.url}/library?rules=l5r")
    page.click("#new-ability")
    look(page, "ability-blank")
    page.get_by_role("textbox", name="Nom").fill("Voie du roc")
    press(page, "En permanence")
    pick(page, "Ce qui change", "ND d'Armure")
    page.get_by_role("textbox", name="Combien").fill("1")
    pick(page, "Trait, rang ou autre nombre", "Terre")
    page.get_by_role("textbox", name="Fois").fill("2")
    press(page, "Condition")
    pick(page, "Ce qui est testé", "Posture")
    pick(page, "Lequel", "en Posture d'Attaque")
    expect(page.locator("[data-derived]")).to_contain_text("ND d'Armure +1 + 2 × Terre en Posture d'Attaque.")
    look(page, "ability-menus")

    press(page, "Texte")
    text = page.locator("[name=text]")
    expect(text).to_have_value(
        "name: Voie du roc\nrules:\n  - to: armor_tn\n    add: 1 + 2 * earth\n    when: stance is attack\n"
    )
    text.fill(text.input_value().replace("1 + 2 * earth", "3 + 2 * terre"))
    press(page, "Menus")
    expect(page.get_by_role("textbox", name="Combien")).to_have_value("3")
    page.click(SAVE)
    expect(page.locator("#abilities .named")).to_have_text("Voie du roc")
    look(page, "ability-library")

    page.goto(server.url)
    page.locator('button.primary[data-post="/encounters"][data-values*="l5r"]').click()
    page.click("#add-player")
    page.fill(".sheet-form [name=name]", "Ren")
    page.select_option("[name=school]", "hida_bushi")
    expect(page.locator(".granted li")).to_have_count(1)
    page.fill("[data-entries=abilities] [data-search]", "voie du r")
    expect(page.locator(".found .pick").first).to_contain_text("Voie du roc")
    look(page, "sheet-search")
    page.keyboard.press("Enter")
    expect(page.locator(".totals dd").first).to_have_text("22")  # 15, then 3 and twice an Earth of 2.
    page.click(SAVE)
    page.click("#add")
    page.check(".picker [value=bandit]")
    page.click(SAVE)
    expect(page.locator("#fighters .side")).to_have_count(2)
    page.click("#start")
    page.wait_for_url("**/fights/*")
    any_answer(page)
    page.locator(".why", has_text="22").first.click()
    expect(page.locator("#why")).to_contain_text("Voie du roc")
    look(page, "ability-breakdown")
