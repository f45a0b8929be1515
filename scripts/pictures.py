"""Takes the pictures of the README and the guides, from a real table: `python -m scripts.pictures`."""

import json
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from escarmouche.importers.encounters import load_encounter
from escarmouche.reader.encounter import plain_data
from tests.browser.conftest import LAPTOP, PHONE, confined
from tests.browser.playing import press
from tests.refusing_proxy import refusing_proxy
from tests.serving import Server

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SEED = "11"


def visit(browser: Browser, link: str, language: str, screen: dict) -> Page:
    page = browser.new_context(viewport=screen, locale=language).new_page()
    page.goto(link)
    page.wait_for_url(lambda url: "/join" not in url)
    return page


def save(page: Page, name: str) -> None:
    page.wait_for_timeout(2500)  # The odds come after the page.
    page.screenshot(path=PICTURES / f"{name}.png")


def play_a_campaign(server: Server) -> str:
    """The oni example's party, after two fights. Gives the campaign's id."""

    def post(path: str, **body: object) -> str:
        return server.api.post(path, json=body).raise_for_status().json().get("go", "")

    campaign = post("/campaigns/new", name="La cour d'hiver", rules="l5r").rpartition("/")[2]
    for sheet in load_encounter(PICTURES.parent.parent / "examples" / "l5r-oni.yaml").fighters:
        if sheet.player:
            entry = {"rules": "l5r", "campaign": campaign, "keep": "add", "player": True}
            post("/import", entries={"one": entry | {"sheet": json.dumps(plain_data(sheet))}})
    for title, wounds in (("Le gué de Kaia", 9), ("La porte du nord", 14), ("Le donjon", 0)):
        prepared = post("/encounters", campaign=campaign)
        post(prepared, title=title)
        post(f"{prepared}/add", picks=["bandit"], count=4)
        if wounds:
            fight = post(f"{prepared}/start")
            id = fight.rpartition("/")[2]
            target = list(server.api.get(f"/api{fight}").json()["fighters"])[wounds % 2]
            server.command(id, who="gm", do="damage", target=target, amount=wounds)
            server.command(id, who="gm", do="finish")
            post(f"{fight}/carry-over")
            post(f"{prepared}/delete")
    return campaign


def take(browser: Browser, server: Server, language: str) -> None:
    gm = visit(browser, server.link, language, LAPTOP)
    press(gm, "Enter")
    while not gm.get_by_text("Round 2").count() or not gm.locator('.question.turn:has(h2:has-text("Sora"))').count():
        press(gm, "t")
    gm.locator("input[name=feint]").check()
    save(gm, f"{language}-table")

    gm.locator('[data-dialog$="/players"]').click()
    save(visit(browser, gm.locator(".seats a").last.get_attribute("href"), language, PHONE), f"{language}-phone")

    gm.goto(server.url)
    gm.locator('[data-post="/examples/l5r-shrine/prepare"]').click()
    gm.wait_for_url("**/encounters/*")
    gm.locator("#settle").click()
    gm.locator("#settle").wait_for(state="detached")
    save(gm, f"{language}-prepare")

    gm.goto(f"{server.url}/campaigns/{play_a_campaign(server)}")
    save(gm, f"{language}-campaign")


with refusing_proxy() as port, sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=confined(port))
    for code in ("en", "fr"):
        with tempfile.TemporaryDirectory() as folder:
            table = Server(folder, "examples/l5r-bridge.yaml", "--seed", SEED)
            try:
                take(chromium, table, code)
            finally:
                table.stop()
