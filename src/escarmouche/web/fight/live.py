"""Keeping a page up to date: a stream of screens, or one on request where no stream gets through."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from escarmouche.messages import EscarmoucheError, StorageError
from escarmouche.service import Table, Viewer
from escarmouche.web.access import fight_route, in_turn, site_of
from escarmouche.web.fight.screen import screen
from escarmouche.web.rendering import language_of

HEARTBEAT_SECONDS = 10
RETRY_SECONDS = 1


def _envelope(html: str) -> bytes:
    # The time lets a page ignore a screen that was overtaken. A counter would reveal what it may not see.
    return msgspec.json.encode({"screen": html, "at": time.time()})


def current_screen(request: Request, table: Table) -> Response:
    html = screen(table, language_of(request))
    return Response(_envelope(html), media_type="application/json")


def _must_be_followed(table: Table) -> None:
    """A page that is refused loads again, and so finds the campaign's next fight."""
    if table.is_left_behind:
        raise HTTPException(403, "other_fight")


def poll(request: Request, table: Table) -> Response:
    _must_be_followed(table)
    table.seats.note_poll()
    return current_screen(request, table)


def stream(request: Request, table: Table) -> Response:
    # X-Accel-Buffering asks nginx to pass each event on at once.
    events = _events(request, table.id, table.viewer)
    return StreamingResponse(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def _events(request: Request, fight_id: str, viewer: Viewer) -> AsyncIterator[bytes]:
    """A screen is sent only if it differs from the last, so what a viewer may not see makes no event."""
    site, language, last = site_of(request), language_of(request), None
    beat = time.monotonic()

    def draw(table: Table) -> tuple[str, bytes]:
        _must_be_followed(table)
        html = screen(table, language)
        return html, _envelope(html)

    with site.hub.listening(fight_id, viewer) as woken:
        while not site.hub.closing:
            woken.clear()
            try:
                html, envelope = await in_turn(request, fight_id, draw)
            except StorageError:  # Another program has the database for now. The fight is still there.
                yield b"event: beat\ndata: {}\n\n"
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except (HTTPException, EscarmoucheError):  # The link was revoked, or the fight deleted or left.
                yield b"event: gone\ndata: {}\n\n"
                return
            if html != last:
                last = html
                yield b"data: " + envelope + b"\n\n"
            if time.monotonic() >= beat + HEARTBEAT_SECONDS:
                beat = time.monotonic()
                yield b"event: beat\ndata: {}\n\n"
            with suppress(TimeoutError):
                async with asyncio.timeout(beat + HEARTBEAT_SECONDS - time.monotonic()):
                    await woken.wait()


routes = [fight_route("/fights/{fight}/screen", poll), fight_route("/fights/{fight}/events", stream)]
