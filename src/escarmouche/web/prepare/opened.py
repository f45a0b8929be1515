"""Files of characters that were given to the home page. They wait on a page of their own until the GM saves them."""

import hashlib

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from escarmouche.importers.characters import Imported
from escarmouche.service.preparing import (
    FIRST_SYSTEM,
    read_characters,
)
from escarmouche.web.access import gm_route, site_of
from escarmouche.web.prepare.arrivals import save_reviewed
from escarmouche.web.prepare.readings import reading_of
from escarmouche.web.rendering import page

_MOST_OPENED = 20
_OPENED = "/import/opened"


def _opened(request: Request) -> dict[bytes, tuple[str, Imported]]:
    """The character files given to the home page, by their content, until they are saved or turned down."""
    state = request.app.state
    state.opened = opened = getattr(state, "opened", {})
    return opened


def open_characters(request: Request, content: bytes, source: str) -> str:
    """Reads a file of characters, and gives the address of the page that shows it. It is slow."""
    opened = _opened(request)
    imported = read_characters(content, source, FIRST_SYSTEM, site_of(request).tables.library, insist=False)
    opened[hashlib.sha256(content).digest()] = source, imported
    for oldest in list(opened)[:-_MOST_OPENED]:
        opened.pop(oldest, None)
    return _OPENED


def waiting_characters(request: Request) -> str | None:
    """The address of that page, if it has anything to show."""
    return _OPENED if _opened(request) else None


async def show_opened(request: Request) -> Response:
    files = list(_opened(request).values())
    readings = [await run_in_threadpool(reading_of, request, imported, source) for source, imported in files]
    return page(request, "prepare/opened.html", readings=readings) if readings else RedirectResponse("/library", 303)


async def save_opened(request: Request) -> Response:
    campaign, _ = await save_reviewed(request)
    _opened(request).clear()
    return JSONResponse({"go": f"/library?campaign={campaign.id}"})


async def forget_opened(request: Request) -> Response:
    _opened(request).clear()
    return JSONResponse({"go": "/"})


routes = [
    gm_route(_OPENED, show_opened),
    gm_route(_OPENED, save_opened, "POST"),
    gm_route(f"{_OPENED}/forget", forget_opened, "POST"),
]
