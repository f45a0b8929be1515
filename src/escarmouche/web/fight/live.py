"""Keeping a page up to date: a stream of screens, or one on request where no stream gets through."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from escarmouche.messages import EscarmoucheError
from escarmouche.play.seats import Viewer
from escarmouche.play.session import Session
from escarmouche.web.access import fight_route, site_of, viewer_of
from escarmouche.web.fight.screen import screen
from escarmouche.web.rendering import language_of

HEARTBEAT_SECONDS = 10


def _envelope(html: str) -> bytes:
    # The time lets a page ignore a screen that was overtaken. A counter would betray what it may not see.
    return msgspec.json.encode({"screen": html, "at": time.time()})


def current_screen(request: Request, session: Session, viewer: Viewer) -> Response:
    html = screen(site_of(request), session, viewer, language_of(request))
    return Response(_envelope(html), media_type="application/json")


def poll(request: Request, session: Session, viewer: Viewer) -> Response:
    site_of(request).hub.polled(session.id, viewer.id)
    return current_screen(request, session, viewer)


def stream(request: Request, session: Session, viewer: Viewer) -> Response:
    # X-Accel-Buffering asks nginx to pass each event on at once.
    events = _events(request, session.id, viewer)
    return StreamingResponse(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def _events(request: Request, fight_id: str, viewer: Viewer) -> AsyncIterator[bytes]:
    """A screen is sent only if it differs from the last, so what a viewer may not see makes no event."""
    site, language, last = site_of(request), language_of(request), None
    beat = time.monotonic()

    def draw(session: Session) -> tuple[str, bytes]:
        html = screen(site, session, viewer_of(request), language)
        return html, _envelope(html)

    with site.hub.listening(fight_id, viewer.id) as woken:
        while not site.hub.closing:
            woken.clear()
            try:
                html, envelope = await site.in_turn(fight_id, draw)
            except (HTTPException, EscarmoucheError):  # The link was revoked, or the fight deleted.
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
