"""What an order would come to before it is given: its rolls, odds and losses, and the moves that a drag takes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.analysis.odds import odds_message, shown_chance
from escarmouche.messages import EscarmoucheError, Refused, Unreadable
from escarmouche.reader.encounter import plain_data
from escarmouche.service import Forecast, Table
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_notation
from escarmouche.web.access import fight_route, in_turn, json_in, slow_fight_route
from escarmouche.web.rendering import PageTranslator, fragment, language_of

_MOST_CHOICES = 24
_worker = ThreadPoolExecutor(1, "odds")
"""Odds are worked out beside the fight's own thread, which stays free for commands."""


def _forecast(table: Table, data: object) -> Forecast:
    forecast = table.forecast(data)
    if not forecast.has_odds:
        raise Unreadable
    return forecast


def rolls(request: Request, table: Table) -> Response:
    t = PageTranslator(language_of(request))
    requests, refusal = [], ""
    try:
        forecast = _forecast(table, json_in(request).get("command"))
        refusal = t(forecast.rule_against) if forecast.rule_against else ""
        requests = forecast.own_rolls
    except Unreadable as error:
        refusal = " ".join(t(fault.message) for fault in error.faults)
    except Refused as error:
        refusal = t(error.message)
    return JSONResponse({"html": fragment(t.tag, "fight/preview.html", requests=requests, refusal=refusal)})


def _forecasts(table: Table, commands: list[object]) -> tuple[int | None, list[Forecast | None]]:
    found: list[Forecast | None] = []
    for data in commands:
        try:
            found.append(_forecast(table, data))
        except EscarmoucheError:
            found.append(None)
    return table.revision, found


async def odds(request: Request, table: Table) -> Response:
    t, listed = PageTranslator(language_of(request)), json_in(request).get("commands")
    wanted = listed[:_MOST_CHOICES] if isinstance(listed, list) else []
    revision, forecasts = await in_turn(request, table.id, lambda now: _forecasts(now, wanted))
    loop, found = asyncio.get_running_loop(), []
    for forecast in forecasts:
        if table.revision != revision or await request.is_disconnected():
            break  # Nobody wants these any more.
        found.append(await loop.run_in_executor(_worker, _in_words, forecast, t))
    return JSONResponse({"odds": [words for words, _ in found], "pools": [pool for _, pool in found]})


def _in_words(forecast: Forecast | None, t: Translator) -> tuple[dict[str, str] | None, str | None]:
    """Its odds, and the fighter's own pool, which is no secret even where the odds are."""
    if forecast is None:
        return None, None
    pool = next((pool_notation(t, request.pool) for request in forecast.own_rolls), None)
    if (found := forecast.odds()) is None:
        return None, pool
    short = t(f"web.odds.{found.in_short}", chance=shown_chance(found.hit), damage=round(found.mean_damage, 1))
    return {"short": short, "long": t(odds_message(found))}, pool


def moves(request: Request, table: Table) -> Response:
    return JSONResponse({"commands": list(map(plain_data, table.moves(json_in(request).get("command"))))})


def loss(request: Request, table: Table) -> Response:
    listed = json_in(request).get("commands")
    question = table.loss_by(listed[:_MOST_CHOICES] if isinstance(listed, list) else [])
    return JSONResponse({"question": question and Translator(language_of(request))(question)})


routes = [
    fight_route("/fights/{fight}/loss", loss, "POST"),
    fight_route("/fights/{fight}/rolls", rolls, "POST"),
    slow_fight_route("/fights/{fight}/odds", odds, "POST"),
    fight_route("/fights/{fight}/moves", moves, "POST"),
]
