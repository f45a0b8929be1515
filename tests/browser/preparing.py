"""Building a fight through the forms, as a GM would."""

from playwright.sync_api import expect

HERO = "Ren"
_HEROES = {
    "l5r": {
        **{f"traits.{trait}": 9 for trait in ("reflexes", "stamina", "willpower", "agility", "strength")},
        "skills.kenjutsu": 9,
    },
    "shido": {"traits.strength": 40, "traits.agility": 4, "traits.endurance": 30},
}
_FOES = {"l5r": "bandit", "shido": "thug"}


def prepare_fight(page, rules):
    """From the home page: Ren, a player who cannot lose, against two stock foes. It ends on the fight's page."""
    page.locator(f'button.primary[data-post="/encounters"][data-values*="{rules}"]').click()
    page.locator("input[name=title]").fill("Au gué")
    page.locator("#add-player").click()
    page.locator(".sheet-form [name=name]").fill(HERO)
    for name, value in _HEROES[rules].items():
        page.locator(f'.sheet-form [name="{name}"]').fill(str(value))
    page.locator(".sheet-form footer .primary").click()
    expect(page.locator("#fighters .side")).to_have_count(1)

    page.locator("#add").click()
    page.locator(f".picker [value={_FOES[rules]}]").check()
    page.locator(".picker [name=count]").fill("2")
    page.locator(".picker footer .primary").click()
    expect(page.locator("#fighters .side")).to_have_count(2)

    page.locator("#start").click()
    page.wait_for_url("**/fights/*")
