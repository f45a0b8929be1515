import asyncio
import inspect

import discord.gateway
import discord.http
import pytest


@pytest.fixture(autouse=True)
def _never_the_real_discord(monkeypatch):
    """Whatever a test has not pointed at a mock of its own has no address at all."""
    monkeypatch.setattr(discord.http.Route, "BASE", "nowhere:/api/v10")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    asyncio.run(
        pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters})
    )
    return True
