"""The dice page: several rolls compared as they are typed."""

import asyncio
import re
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from escarmouche.analysis.odds import shown_chance
from escarmouche.messages import Unreadable
from escarmouche.service.preparing import expression_pool
from escarmouche.web.access import viewer_of
from escarmouche.web.analysis import dice_chart
from escarmouche.web.rendering import PageTranslator, fragment, language_of, page

ROWS = 6
_EXPLOSIONS = {"10": 10, "9": 9, "0": 0}
_LONGEST = 200
_TN = re.compile(r"-?[0-9]{1,6}")


class Row(NamedTuple):
    text: str
    emphasis: bool
    explode: int
    low: bool


def _asked(request: Request, t: PageTranslator) -> tuple[list[Row], str]:
    """The rows of the form, and its TN. A first visit gets an example."""
    query = dict(request.query_params)
    if "dice0" not in query:
        query = {"dice0": t.dice("7k4"), "dice1": t.dice("6k3+2"), "dice2": "d20+5", "tn": "25"}
    rows = [
        Row(
            query.get(f"dice{row}", "").strip()[:_LONGEST],
            f"emphasis{row}" in query,
            _EXPLOSIONS.get(query.get(f"explode{row}", ""), 10),
            f"low{row}" in query,
        )
        for row in range(ROWS)
    ]
    return rows, query.get("tn", "").strip()[:_LONGEST]


def _compared(rows: list[Row], tn_text: str, t: PageTranslator) -> dict[str, Any]:
    """The charts and the table, and what is wrong with each field. One bad row does not hide the others."""
    pools, faults = {}, {}
    for index, row in enumerate(rows):
        try:
            if row.text:
                pools[index] = expression_pool(row.text, explode=row.explode, emphasis=row.emphasis, low=row.low)
        except Unreadable as error:
            faults[f"dice{index}"] = " ".join(t.error(error))
    tn = int(tn_text) if _TN.fullmatch(tn_text) else None
    if tn_text and tn is None:
        faults["tn"] = t("charts.dice.bad_tn")
    chart = dice_chart.dice_chart(pools, tn) if pools else None
    html = fragment(t.tag, "analysis/dice_odds.html", chart=chart, size=dice_chart, tn=tn, shown=shown_chance)
    return {"html": html, "faults": faults, "plain": [index for index, pool in pools.items() if pool.dice.plain]}


async def dice_page(request: Request) -> Response:
    """For the GM and for any seat: it knows nothing of a fight."""
    viewer, t = viewer_of(request), PageTranslator(language_of(request))
    rows, tn = _asked(request, t)
    compared = await asyncio.to_thread(_compared, rows, tn, t)
    return page(request, "analysis/dice.html", rows=rows, tn=tn, seat=None if viewer.is_gm else viewer.id, **compared)


async def dice_odds(request: Request) -> Response:
    viewer_of(request)
    t = PageTranslator(language_of(request))
    return JSONResponse(await asyncio.to_thread(_compared, *_asked(request, t), t))


routes = [Route("/dice", dice_page), Route("/dice/odds", dice_odds)]
