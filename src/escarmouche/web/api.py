"""The JSON API, as openapi.json describes it."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from escarmouche.reader.encounter import read_encounter
from escarmouche.reader.reading import read
from escarmouche.service import RefusedLine, Table, may_do, report
from escarmouche.web.access import FILE_BODY, body_of, fight_route, gm_route, json_in, site_of
from escarmouche.web.rendering import translator

LAST_ROLLS = 50
Key = Annotated[str, Meta(min_length=1, max_length=200)]


class Order(Struct, kw_only=True):
    id: Key
    command: Any
    question: Key | None = None


def _report(request: Request, table: Table, refused: RefusedLine | None = None) -> dict[str, Any]:
    view, t = table.view(), translator(request)
    return {"id": table.id, **report(view, t, refused, LAST_ROLLS), "may": may_do(view, t)}


async def open_fight(request: Request) -> Response:
    return await run_in_threadpool(_open_fight, request, await body_of(request, FILE_BODY))


def _open_fight(request: Request, content: bytes) -> Response:
    tables = site_of(request).tables
    table = tables.table(tables.start(read_encounter(content, library=tables.library), for_program=True))
    seats = {who: seat.token for seat in table.seats.all() for who in seat.viewer.fighters}
    body = {"id": table.id, "seats": seats, **_report(request, table, table.refused_line)}
    return JSONResponse(body, 201, {"Location": f"/api/fights/{table.id}"})


def get_fight(request: Request, table: Table) -> Response:
    return JSONResponse(_report(request, table))


def post_command(request: Request, table: Table) -> Response:
    body = json_in(request)
    table.check_sender(body.get("command"))
    order = read(body, Order)
    table.submit([body["command"]], receipt=order.id, question=order.question, on_trust=True)
    return JSONResponse(_report(request, table))


async def description(request: Request) -> Response:
    return FileResponse(Path(__file__).parent / "openapi.json")


routes = [
    gm_route("/api/fights", open_fight, "POST"),
    fight_route("/api/fights/{fight}", get_fight),
    fight_route("/api/fights/{fight}/commands", post_command, "POST"),
    Route("/openapi.json", description),
]
