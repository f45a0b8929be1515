"""Setting the bot up from its page, against a mock of Discord."""

import threading
from pathlib import Path

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from escarmouche.web.app import create_app
from escarmouche.web.server import listen
from escarmouche.web.site import Site
from tests.discord.mock import TOKEN, mock_discord
from tests.discord.server import prepare
from tests.tables import brawl

PICTURES = Path(__file__).parents[2] / "screenshots"


@pytest.fixture
def served(monkeypatch):
    """In this process, where the bot can be pointed at the mock."""
    monkeypatch.delenv("ESCARMOUCHE_DISCORD_TOKEN", raising=False)
    site = Site(Store(), seed=1)
    server = uvicorn.Server(uvicorn.Config(create_app(site), log_level="error", timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=([listen(site, 0)],))
    with mock_discord(monkeypatch) as mock, site.discord.running():
        thread.start()
        yield site, mock
        server.should_exit = server.force_exit = True
        thread.join()


@pytest.mark.parametrize(("language", "phone"), [("fr", False), ("en", True)])
def test_the_gm_sets_the_bot_up_and_is_told_of_its_trouble(served, visit, language, phone):
    (site, mock), t = served, Translator(language)
    fight = site.tables.campaigns.start(prepare(site.tables, brawl()))
    page = visit(site.gm_link(), locale=language, phone=phone)
    page.goto(f"http://127.0.0.1:{site.port}/discord")
    page.screenshot(path=PICTURES / f"discord-token-{language}.png", full_page=True)
    for text in ("1234567890", TOKEN):
        page.get_by_label(t("discord.page.token")).fill(text)
        page.get_by_role("button", name=t("discord.page.connect")).click()
        if text != TOKEN:
            expect(page.locator("#toast")).to_contain_text("70")
    expect(page.get_by_role("link", name=t("discord.page.invitation"))).to_be_visible()

    ties = site.discord.ties
    expect(page.get_by_text(code := ties.code_for("shido"))).to_be_visible()
    ties.tie(code, 1, "<b>dojo</b>", 2, "Mika", language)
    ties.give("shido", 3, "Sam", site.tables.campaigns.party("shido")[0].id)
    expect(page.get_by_text("#<b>dojo</b>")).to_be_visible()
    expect(page.get_by_text(t("discord.tie.given", member="Sam", character="Kael"))).to_be_visible()
    page.screenshot(path=PICTURES / f"discord-tied-{language}.png", full_page=True)
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.querySelector('main').scrollWidth <= innerWidth")

    mock.down = "/api"
    site.tables.table(fight).submit([{"who": "kael", "do": "end"}])
    page.goto(f"http://127.0.0.1:{site.port}/fights/{fight}")
    expect(page.locator("#discord-trouble")).to_contain_text(t("discord.trouble.unreachable")[:20])
    page.screenshot(path=PICTURES / f"discord-trouble-{language}.png")
    mock.down = None
    site.tables.table(fight).submit([{"who": "lyra", "do": "end"}])
    expect(page.locator("#discord-trouble")).to_be_hidden()
