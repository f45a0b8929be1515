"""A mock of Discord's API and gateway on loopback, for what simcord leaves out: logging in, and rate limits."""

import asyncio
import json
import threading
from contextlib import contextmanager

import discord
import yarl
from aiohttp import web

from escarmouche.discord import bot

TOKEN = ".".join(["made-up-for-tests", "abcdef", "x" * 30])
USER = {"id": "7", "username": "Herald", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": "7", "name": "Herald", "description": "", "icon": None, "bot_public": True, "bot_require_code_grant": False,
    "owner": USER, "verify_key": "", "flags": 0,
}  # fmt: skip


def reply(body, status=200):
    """discord.py takes no charset after the type, and obeys only a 429 that came through Discord's proxy."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", "Via": "1"}
    )


class Mock:
    """`down` is the start of the paths that fail. Each of `waits` is given once, as a rate limit on a message."""

    def __init__(self):
        self.down, self.waits, self.posted, self.intents = None, [], [], None

    async def answer(self, request):
        path = request.path
        if self.down and path.startswith(self.down):
            return reply({}, 503)
        if path == "/gateway":
            return await self.gateway(request)
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if request.method == "POST":
            if self.waits:
                return reply({"retry_after": self.waits.pop(), "global": False}, 429)
            self.posted.append(content := (await request.json())["content"])
            return reply(
                {"id": str(len(self.posted)), "channel_id": "1", "type": 0, "content": content, "author": USER}
            )
        if request.method == "PATCH":
            return reply({"id": path.rpartition("/")[2], "channel_id": "1", "type": 0, "content": "", "author": USER})
        return reply({"/api/users/@me": USER, "/api/oauth2/applications/@me": APPLICATION}.get(path, []))

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if (frame := message.json())["op"] == 2:
                self.intents = frame["d"]["intents"]
                ready = {"user": USER, "guilds": [], "session_id": "1", "resume_gateway_url": str(request.url)}
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready | {"application": APPLICATION}})
        return socket


@contextmanager
def mock_discord(monkeypatch):
    mock, loop = Mock(), asyncio.new_event_loop()
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", mock.answer)
    runner = web.AppRunner(app, access_log=None)
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    asyncio.run_coroutine_threadsafe(runner.setup(), loop).result()
    asyncio.run_coroutine_threadsafe(web.TCPSite(runner, "127.0.0.1", 0).start(), loop).result()
    port = runner.addresses[0][1]
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/gateway"))
    monkeypatch.setattr(bot, "FIRST_RETRY", 0.05)
    try:
        yield mock
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
