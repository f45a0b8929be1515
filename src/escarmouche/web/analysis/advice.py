"""The advice dialog: what is open to a fighter, ranked, and on request played out."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.analysis.advice import USUAL_PLAYOUTS, Advice
from escarmouche.service import Advised, Position, Table
from escarmouche.web.access import in_turn, site_of, slow_fight_route
from escarmouche.web.jobs import latest
from escarmouche.web.rendering import language_of, page

_worker = ThreadPoolExecutor(1, "advice")
_played: dict[tuple[str, int | None, str], Advised] = {}
"""The last play-out, by fight, revision and fighter, until the dialog has fetched it."""


def _advice(table: Table, who: str) -> Advised:
    view = table.view()
    if table.viewer.plays(who) and who not in view.names:
        raise HTTPException(404)
    if view.over and table.viewer.plays(who):  # The dialog may be open when the fight ends.
        return Advised(who, view.names[who], None, [])
    return table.advice(who)


async def _advised(request: Request, table: Table) -> Advised:
    who = request.query_params.get("who", "")
    return await asyncio.get_running_loop().run_in_executor(_worker, _advice, table, who)


async def advice_dialog(request: Request, table: Table) -> Response:
    is_gm = table.viewer.is_gm
    played = _played.get((table.id, table.revision, request.query_params.get("who", ""))) if is_gm else None
    who, name, question, advice = played or await _advised(request, table)
    context: dict[str, Any] = {"who": who, "name": name, "question": question, "advice": advice, "played": bool(played)}
    fights = USUAL_PLAYOUTS if is_gm else None
    return page(request, "analysis/advice.html", base=f"/fights/{table.id}", fights=fights, **context)


async def play_out(request: Request, table: Table) -> Response:
    position, revision = await in_turn(request, table.id, lambda now: (now.position().as_at_the_table(), now.revision))
    advised = await _advised(request, table)

    async def unwanted() -> bool:
        return site_of(request).hub.closing or table.revision != revision or await request.is_disconnected()

    job = partial(_playing_out, position, advised.choices)
    async with aclosing(latest(job, language_of(request), unwanted)) as results:
        async for choices in results:
            _played.clear()
            _played[table.id, revision, advised.who] = advised._replace(choices=choices)
    return JSONResponse({"refresh": True})


def _playing_out(position: Position, advice: list[Advice]) -> list[list[Advice]]:
    return [position.played_out(advice)]


routes = [
    slow_fight_route("/fights/{fight}/advice", advice_dialog),
    slow_fight_route("/fights/{fight}/advice", play_out, "POST", gm_only=True),
]
