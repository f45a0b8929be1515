"""The JSON API, as openapi.json describes it."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from escarmouche.files.encounter import read_command, read_encounter
from escarmouche.files.reading import read
from escarmouche.table.orders import submit
from escarmouche.table.report import may_do, report
from escarmouche.table.scripts import open_encounter
from escarmouche.table.seats import GM_VIEWER, Viewer, seats_of
from escarmouche.table.session import Session
from escarmouche.table.views import View
from escarmouche.web.access import FILE_BODY, body_of, fight_route, gm_route, json_of, library_for, site_of
from escarmouche.web.rendering import translator

LAST_ROLLS = 50
Key = Annotated[str, Meta(min_length=1, max_length=200)]


class Order(Struct, kw_only=True):
    id: Key
    command: Any
    question: Key | None = None


def _report(request: Request, session: Session, viewer: Viewer) -> dict[str, Any]:
    view, t = View(session, viewer), translator(request)
    return {"id": session.id, **report(view, t, last_rolls=LAST_ROLLS), "may": may_do(view, t)}


async def open_fight(request: Request) -> Response:
    site = site_of(request)
    encounter = read_encounter(await body_of(request, FILE_BODY), library=library_for(request, GM_VIEWER))
    session = site.welcome(open_encounter(encounter, site.seed, store=site.store))
    seats = {who: seat.token for seat in seats_of(session) for who in seat.viewer.fighters}
    view, t = View(session), translator(request)
    body = {"id": session.id, "seats": seats, **report(view, t, session.refused, LAST_ROLLS), "may": may_do(view, t)}
    return JSONResponse(body, 201, {"Location": f"/api/fights/{session.id}"})


async def get_fight(request: Request, session: Session, viewer: Viewer) -> Response:
    return JSONResponse(_report(request, session, viewer))


async def post_command(request: Request, session: Session, viewer: Viewer) -> Response:
    body = await json_of(request)
    order = read(body, Order)
    command = read_command(session.rules, body["command"], library=library_for(request, viewer))
    submit(session, [command], viewer, receipt=order.id, question=order.question, on_trust=True)
    return JSONResponse(_report(request, session, viewer))


async def description(request: Request) -> Response:
    return FileResponse(Path(__file__).parent.parent / "openapi.json")


routes = [
    gm_route("/api/fights", open_fight, "POST"),
    fight_route("/api/fights/{fight}", get_fight),
    fight_route("/api/fights/{fight}/commands", post_command, "POST"),
    Route("/openapi.json", description),
]
