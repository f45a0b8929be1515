"""Stopping the table from its page, and opening it again from a second launch."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from escarmouche.reader.reading import read
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.rendering import fragment, language_of, printable_page

_SECONDS_FOR_THE_LAST_PAGE = 5


class Launch(Struct, kw_only=True):
    """The flags of a second launch. A seed may be too long for a number in JSON."""

    lan: bool = False
    public_url: str | None = None
    language: str | None = None
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,4000}$")] | None = None


def _is_closing(request: Request) -> bool:
    return hasattr(request.app.state, "closing")


async def quit_table(request: Request) -> Response:
    """The table stops once the browser has its last page, or soon after if it never asks for it."""
    request.app.state.closing = True
    asyncio.get_running_loop().call_later(_SECONDS_FOR_THE_LAST_PAGE, site_of(request).quit)
    return JSONResponse({"go": "/closed"})


async def closed(request: Request) -> Response:
    if not _is_closing(request):  # The tab was left open, and the table has been started again.
        return RedirectResponse("/")
    # A page that stands alone, since nothing will be there to serve a style sheet.
    response = printable_page(fragment(language_of(request), "closed.html", theme=request.cookies.get("theme")))
    response.background = BackgroundTask(site_of(request).quit)
    return response


async def reopen(request: Request) -> Response:
    site, launch = site_of(request), read(await json_of(request), Launch)
    if _is_closing(request):
        return JSONResponse({}, 409)
    site.public_url = launch.public_url or site.public_url
    site.language = launch.language or site.language
    if launch.seed:
        site.tables.seed = int(launch.seed)
    widening = BackgroundTask(site.listen_again) if launch.lan and not site.lan else None
    site.lan |= launch.lan
    return JSONResponse({"origins": site.player_origins()}, background=widening)


routes = [gm_route("/quit", quit_table, "POST"), gm_route("/closed", closed), gm_route("/reopen", reopen, "POST")]
