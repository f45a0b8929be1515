"""Who a request comes from, and the three kinds of route: open, the GM's, and one fight's."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutine
from typing import Any, TypeVar, cast

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from escarmouche.messages import Unreadable, say
from escarmouche.service import Campaign, Table, Viewer
from escarmouche.web.rendering import speak_as
from escarmouche.web.site import Site

SMALL_BODY = 256 * 1024
FILE_BODY = 5 * 1024 * 1024

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]
FightHandler = Callable[[Request, Table], Awaitable[Response] | Response]
SlowHandler = Callable[[Request, Table], Awaitable[Response]]


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def token_of(request: Request) -> str:
    """Programs send a bearer token. A page has a cookie; a seat's page names its own, and never gets the GM's."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        seat = request.path_params.get("seat") or request.query_params.get("seat")
        token = request.cookies.get(f"seat-{seat}" if seat else site_of(request).gm_cookie, "")
    return token.strip()


def viewer_of(request: Request) -> Viewer:
    viewer = site_of(request).tables.viewer_with(token_of(request))
    if viewer is None:
        raise HTTPException(401, "no_token", {"WWW-Authenticate": "Bearer"})
    return viewer


def campaign_of(request: Request) -> Campaign:
    """The one that the address names. A game's name, as in `?rules=`, is that of its first campaign."""
    query, campaigns = request.query_params, site_of(request).tables.campaigns
    id = request.path_params.get("campaign") or query.get("campaign") or query.get("rules")
    campaign = campaigns.get(id) if id else campaigns.all()[0]
    speak_as(request, campaign.rules)
    return campaign


def gm_route(path: str, handler: Handler, method: str = "GET") -> Route:
    async def endpoint(request: Request) -> Response:
        if not viewer_of(request).is_gm:
            raise HTTPException(403, "gm_only")
        return await handler(request)

    return Route(path, endpoint, methods=[method])


async def in_turn(request: Request, fight_id: str, work: Callable[[Table], T]) -> T:
    """Do the work in the fight's own thread, after all that was asked of it before. Other fights go on meanwhile."""

    def in_its_words(table: Table) -> T:
        speak_as(request, table.view().rules)
        return work(table)

    done = site_of(request).tables.in_turn(fight_id, viewer_of(request), in_its_words)
    return await asyncio.wrap_future(done)


def fight_route(path: str, handler: FightHandler, method: str = "GET", *, gm_only: bool = False) -> Route:
    """For the GM and the seats of the fight named by `{fight}`.

    The handler, a plain function or a coroutine, runs in a thread and has the fight to itself.
    """

    def respond(request: Request, table: Table) -> Response:
        response = handler(request, table)
        return cast(Response, asyncio.run(response) if iscoroutine(response) else response)

    async def endpoint(request: Request) -> Response:
        return await in_turn(request, await _admitted(request, gm_only), partial(respond, request))

    return Route(path, endpoint, methods=[method])


def slow_fight_route(path: str, handler: SlowHandler, method: str = "GET", *, gm_only: bool = False) -> Route:
    """The same for a handler that runs on the event loop, and waits for a worker while the fight's orders go on."""

    async def endpoint(request: Request) -> Response:
        table = await in_turn(request, await _admitted(request, gm_only), lambda table: table)
        return await handler(request, table)

    return Route(path, endpoint, methods=[method])


async def _admitted(request: Request, gm_only: bool) -> str:
    """The id of the fight, if the request may go on to it."""
    viewer, fight_id = viewer_of(request), str(request.path_params["fight"])
    may_be_its_own = viewer.fight == fight_id or viewer.campaign  # The service knows a campaign's fights.
    if not viewer.is_gm and (gm_only or not may_be_its_own):
        raise HTTPException(403, "gm_only" if may_be_its_own else "other_fight")
    if request.method == "POST":  # Read first: the fight may move on while a slow body arrives.
        await body_of(request)
    return fight_id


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
    """The body as a JSON object. Give it to `reader.reading.read` to check it against a type."""
    await body_of(request, limit)
    return json_in(request)


def json_in(request: Request) -> dict[str, Any]:
    """The same for a `fight_route`, whose body has already been received."""
    try:
        return msgspec.json.decode(request.state.body or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(say("web.error.not_json", cause=str(error)[:200])) from None
