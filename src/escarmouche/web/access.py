"""Who a request comes from, and the three kinds of route: open, the GM's, and one fight's."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutine
from typing import Any, cast

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from escarmouche.messages import Unreadable, say
from escarmouche.play.seats import GM_VIEWER, Viewer, viewer_with
from escarmouche.play.session import Session
from escarmouche.reader.fighters import Library
from escarmouche.storage.saved_items import character_named
from escarmouche.web.site import Site

SMALL_BODY = 256 * 1024
FILE_BODY = 5 * 1024 * 1024
_ANALYSES = ("/odds", "/advice")
"""These only read a fight, then wait for a worker of their own. Its commands must not wait with them."""

Handler = Callable[[Request], Awaitable[Response]]
FightHandler = Callable[[Request, Session, Viewer], Awaitable[Response] | Response]


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def viewer_for(site: Site, token: str) -> Viewer | None:
    if secrets.compare_digest(token.encode(errors="replace"), site.gm_token.encode()):
        return GM_VIEWER
    return viewer_with(site.store, token) if token.isascii() else None


def viewer_of(request: Request) -> Viewer:
    """Programs send a bearer token. A page has a cookie; a seat's page names its own, and never gets the GM's."""
    site = site_of(request)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        seat = request.path_params.get("seat") or request.query_params.get("seat")
        token = request.cookies.get(f"seat-{seat}" if seat else site.gm_cookie, "")
    viewer = viewer_for(site, token.strip())
    if viewer is None:
        raise HTTPException(401, "no_token", {"WWW-Authenticate": "Bearer"})
    return viewer


def gm_route(path: str, handler: Handler, method: str = "GET") -> Route:
    async def endpoint(request: Request) -> Response:
        if not viewer_of(request).is_gm:
            raise HTTPException(403, "gm_only")
        return await handler(request)

    return Route(path, endpoint, methods=[method])


def fight_route(path: str, handler: FightHandler, method: str = "GET", *, gm_only: bool = False) -> Route:
    """For the GM and the seats of the fight named by `{fight}`. After a change, its open pages are brought up to date.

    The handler, a plain function or a coroutine, runs in a thread and has the fight to itself.
    """

    async def endpoint(request: Request) -> Response:
        viewer, fight_id, site = viewer_of(request), request.path_params["fight"], site_of(request)
        if not viewer.is_gm and (gm_only or viewer.fight != fight_id):
            raise HTTPException(403, "gm_only" if viewer.fight == fight_id else "other_fight")
        if method == "POST":  # Read first: the fight may move on while a slow body arrives.
            await body_of(request)
        if path.endswith(_ANALYSES):
            session = await site.in_turn(fight_id, lambda session: session)
            request.state.rules = session.rules.name
            return await cast(Awaitable[Response], handler(request, session, viewer_of(request)))

        def respond(session: Session) -> Response:
            # The viewer is looked up again, since a seat may have changed while the request waited for its turn.
            request.state.rules = session.rules.name  # Its pages speak in that game's words.
            response = handler(request, session, viewer_of(request))
            return cast(Response, asyncio.run(response) if iscoroutine(response) else response)

        return await site.in_turn(fight_id, respond)

    return Route(path, endpoint, methods=[method])


def library_for(request: Request, viewer: Viewer) -> Library | None:
    """Only the GM may name a saved character: an error would tell a player what the library holds."""
    return partial(character_named, site_of(request).store) if viewer.is_gm else None


async def body_of(request: Request, limit: int = SMALL_BODY) -> bytes:
    if not hasattr(request.state, "body"):
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            raise HTTPException(413, "too_large")
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise HTTPException(413, "too_large")
        except ClientDisconnect:
            raise HTTPException(400, "cut_short") from None
        request.state.body = bytes(body)
    return bytes(request.state.body)


async def json_of(request: Request, limit: int = SMALL_BODY) -> dict[str, Any]:
    """The body as a JSON object. Give it to `files.reading.read` to check it against a type."""
    await body_of(request, limit)
    return json_in(request)


def json_in(request: Request) -> dict[str, Any]:
    """The same for a `fight_route`, whose body has already been received."""
    try:
        return msgspec.json.decode(request.state.body or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(say("web.error.not_json", cause=str(error)[:200])) from None
