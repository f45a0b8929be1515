"""Keeping a page up to date: a stream of screens, or one on request where no stream gets through."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from escarmouche.messages import EscarmoucheError, StorageError, say
from escarmouche.service import SeatGone, Table, View
from escarmouche.web.access import fight_route, site_of, token_of
from escarmouche.web.fight.screen import screen, seat_screen
from escarmouche.web.hub import Drawing, Hub, Watcher
from escarmouche.web.rendering import language_of

HEARTBEAT_SECONDS = 10
_BEAT = b"event: beat\ndata: {}\n\n"


def _envelope(html: str, at: float) -> bytes:
    # The time lets a page ignore a screen that was overtaken. A counter would reveal what it may not see.
    return msgspec.json.encode({"screen": html, "at": at})


def current_screen(request: Request, table: Table) -> Response:
    html = screen(table, language_of(request))
    return Response(_envelope(html, time.time()), media_type="application/json")


def _must_be_followed(table: Table) -> None:
    """A page that is refused loads again, and so finds the campaign's next fight."""
    if table.is_left_behind:
        raise HTTPException(403, "other_fight")


def poll(request: Request, table: Table) -> Response:
    _must_be_followed(table)
    table.seats.note_poll()
    return current_screen(request, table)


def stream(request: Request, table: Table) -> Response:
    events = _events(site_of(request).hub, table.id, Watcher(table.viewer, token_of(request), language_of(request)))
    # X-Accel-Buffering asks nginx to pass each event on at once.
    return StreamingResponse(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def _events(hub: Hub, fight_id: str, watcher: Watcher) -> AsyncIterator[bytes]:
    """A screen is sent only if it differs from the last, so what a viewer may not see makes no event."""
    last, beat = None, time.monotonic()
    with hub.watching(fight_id, watcher, _draw):
        while not hub.closing:
            try:
                drawing = watcher.take()
            except StorageError:  # The fight is still there, and the hub will try again.
                yield _BEAT
                continue
            except EscarmoucheError:  # The link was revoked, or the fight deleted or left.
                yield b"event: gone\ndata: {}\n\n"
                return
            if drawing and drawing.html != last:
                last = drawing.html
                yield b"data: " + _envelope(*drawing) + b"\n\n"
            if time.monotonic() >= beat + HEARTBEAT_SECONDS:
                beat = time.monotonic()
                yield _BEAT
            with suppress(TimeoutError):
                async with asyncio.timeout(beat + HEARTBEAT_SECONDS - time.monotonic()):
                    await watcher.woken.wait()


def _draw(watchers: Sequence[Watcher], table: Table) -> Iterator[Drawing | Exception]:
    views = table.followers({watcher.token for watcher in watchers})
    return (_draw_for(watcher, table, views.get(watcher.token)) for watcher in watchers)


def _draw_for(watcher: Watcher, gm_table: Table, view: View | None) -> Drawing | Exception:
    try:
        if watcher.viewer.is_gm:
            return Drawing(screen(gm_table, watcher.language), time.time())
        if view is None:
            return SeatGone(say("table.refusal.seat_gone"))
        return Drawing(seat_screen(view, watcher.language), time.time())
    except StorageError:
        raise
    except Exception as error:  # It ends this stream, and no other.
        return error


routes = [fight_route("/fights/{fight}/screen", poll), fight_route("/fights/{fight}/events", stream)]
