"""The JSON API, as openapi.json describes it."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from escarmouche.play.orders import check_sender, submit
from escarmouche.play.scripts import open_for_program
from escarmouche.play.seats import GM_VIEWER, Viewer, seats_of
from escarmouche.play.session import RefusedLine, Session
from escarmouche.reader.encounter import read_command, read_encounter
from escarmouche.reader.reading import read
from escarmouche.visibility.report import may_do, report
from escarmouche.visibility.views import View
from escarmouche.web.access import FILE_BODY, body_of, fight_route, gm_route, json_in, library_for, site_of
from escarmouche.web.rendering import translator

LAST_ROLLS = 50
Key = Annotated[str, Meta(min_length=1, max_length=200)]


class Order(Struct, kw_only=True):
    id: Key
    command: Any
    question: Key | None = None


def _report(request: Request, session: Session, viewer: Viewer, refused: RefusedLine | None = None) -> dict[str, Any]:
    view, t = View(session, viewer), translator(request)
    return {"id": session.id, **report(view, t, refused, LAST_ROLLS), "may": may_do(view, t)}


async def open_fight(request: Request) -> Response:
    return await run_in_threadpool(_open_fight, request, await body_of(request, FILE_BODY))


def _open_fight(request: Request, content: bytes) -> Response:
    site = site_of(request)
    encounter = read_encounter(content, library=library_for(request, GM_VIEWER))
    session = site.welcome(open_for_program(encounter, site.seed, store=site.store))
    seats = {who: seat.token for seat in seats_of(session) for who in seat.viewer.fighters}
    body = {"id": session.id, "seats": seats, **_report(request, session, GM_VIEWER, session.refused)}
    return JSONResponse(body, 201, {"Location": f"/api/fights/{session.id}"})


def get_fight(request: Request, session: Session, viewer: Viewer) -> Response:
    return JSONResponse(_report(request, session, viewer))


def post_command(request: Request, session: Session, viewer: Viewer) -> Response:
    body = json_in(request)
    check_sender(session, viewer, body.get("command"))
    order = read(body, Order)
    command = read_command(session.rules, body["command"], library=library_for(request, viewer))
    submit(session, [command], viewer, receipt=order.id, question=order.question, on_trust=True)
    return JSONResponse(_report(request, session, viewer))


async def description(request: Request) -> Response:
    return FileResponse(Path(__file__).parent / "openapi.json")


routes = [
    gm_route("/api/fights", open_fight, "POST"),
    fight_route("/api/fights/{fight}", get_fight),
    fight_route("/api/fights/{fight}/commands", post_command, "POST"),
    Route("/openapi.json", description),
]
