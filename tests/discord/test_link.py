"""The token, the settings page, and the bot's own thread."""

import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from starlette.testclient import TestClient

from escarmouche.storage.store import Store
from escarmouche.web.app import create_app
from escarmouche.web.site import Site
from tests.discord.mock import TOKEN, mock_discord
from tests.discord.server import prepare
from tests.serving import bearer
from tests.tables import brawl


@pytest.fixture
def mock(monkeypatch):
    with mock_discord(monkeypatch) as mock:
        yield mock


@pytest.fixture
def site(tmp_path, mock):
    with closing(Store(tmp_path)) as store:
        site = Site(store, seed=1)
        with site.discord.running():
            yield site
    assert "discord" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def gm(site):
    with TestClient(create_app(site), base_url="http://127.0.0.1", headers=bearer(site.gm_token)) as client:
        yield client


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wrong(gm):
    return " ".join(gm.get("/discord/trouble").json()["troubles"])


def test_a_pasted_token_connects_and_is_never_seen_again(gm, site, mock, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    assert "Reset Token" in gm.get("/discord").text
    assert gm.get("/discord/trouble").json() == {"troubles": [], "in_use": False}
    assert gm.post("/discord/token", json={"token": f" Bot {TOKEN}\n"}).status_code == 200
    until(lambda: mock.intents)
    assert mock.intents == discord.Intents(guilds=True).value

    invitation = parse_qs(urlsplit(site.discord.presence.invitation).query)
    asked = {name for name, on in discord.Permissions(int(invitation["permissions"][0])) if on}
    assert asked == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "pin_messages",
        "read_message_history",
    }
    pages = [gm.get(f"{path}?lang={one}").text for path in ("/discord", "/discord/state") for one in ("fr", "en")]
    assert all(site.discord.ties.code_for("shido") in page and "client_id=7" in page for page in pages)
    assert TOKEN.encode() not in gm.get("/backups/file").raise_for_status().content
    assert TOKEN not in "".join([*pages, caplog.text])
    [holder] = [path for path in tmp_path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert holder.name == "discord-token"
    assert os.name == "nt" or holder.stat().st_mode & 0o777 == 0o600

    gm.post("/discord/forget")
    assert (holder.exists(), site.discord.presence) == (False, None)


@pytest.mark.parametrize("text", ["", "1234567890123456789", "f" * 64, f"{TOKEN}\nX-Other: 1", 5, None])
def test_what_is_no_token_is_refused_and_not_repeated(gm, site, text):
    refused = gm.post("/discord/token", json={"token": text})
    assert (refused.status_code, site.discord.has_token) == (422, False)
    assert "not a bot token" in refused.text
    assert not text or str(text)[:19] not in refused.text


def test_a_token_that_discord_refuses_is_said_to_be_and_can_be_replaced(gm, mock):
    gm.post("/discord/token", json={"token": TOKEN + "y"})
    until(lambda: "refuses the bot's token" in wrong(gm))
    gm.post("/discord/token", json={"token": TOKEN})
    until(lambda: mock.intents)
    assert wrong(gm) == ""


@pytest.mark.parametrize("down", ["/api", "/gateway"])
def test_the_bot_gets_in_once_discord_is_back_and_obeys_a_rate_limit(gm, site, mock, down, caplog):
    mock.down, ties = down, site.discord.ties
    ties.tie(ties.code_for("shido"), 1, "fight", 2, "gm", "en")
    gm.post("/discord/token", json={"token": TOKEN})
    until(lambda: "cannot be reached" in wrong(gm) and site.store.setting("discord.told.shido"))
    mock.waits = [0.05]
    table = site.tables.table(site.tables.campaigns.start(prepare(site.tables, brawl(title="Docks"))))
    mock.down = None
    until(lambda: len(mock.posted) >= 3 and not wrong(gm))
    assert mock.posted[0].startswith("## Docks")
    assert (
        mock.waits,
        [one for one in caplog.records if one.name.startswith("escar")],
    ) == ([], [])

    mock.waits = [3600]
    table.submit([{"who": "gm", "do": "roll", "dice": "d20"}])
    until(lambda: "is limiting" in wrong(gm))
    assert "#fight, with gm as GM" in gm.get("/discord").text
    gm.post("/discord/ties/shido/untie")
    assert ties.all() == []


def test_the_variable_takes_the_place_of_the_page(mock, monkeypatch):
    monkeypatch.setenv("ESCARMOUCHE_DISCORD_TOKEN", TOKEN)
    site = Site(Store())
    with site.discord.running(), TestClient(create_app(site), "http://127.0.0.1", headers=bearer(site.gm_token)) as gm:
        until(lambda: mock.intents)
        assert 'name="token"' not in gm.get("/discord").text
        assert "ESCARMOUCHE_DISCORD_TOKEN" in gm.post("/discord/forget").json()["message"]


def test_only_the_gm_reaches_the_settings(gm, site):
    site.tables.campaigns.start(prepare(site.tables, brawl()))
    player = bearer(site.tables.campaigns.players("shido")[0].token)
    for path in ("", "/state", "/trouble"):
        assert gm.get(f"/discord{path}", headers=player).status_code == 403
    for path in ("/token", "/forget", "/ties/shido/untie"):
        assert gm.post(f"/discord{path}", headers=player, json={"token": TOKEN}).status_code == 403


def test_without_a_token_nothing_of_discord_is_loaded():
    program = """
import sys
from escarmouche.storage.store import Store
from escarmouche.web.server import Site
with Site(Store()).discord.running():
    print(sorted({"discord", "aiohttp"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"
