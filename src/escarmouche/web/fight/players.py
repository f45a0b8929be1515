"""Seats and their links, and sharing the table on the local network."""

from typing import Any

import segno
from markupsafe import Markup
from msgspec import Struct
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.schema import FighterIds, Name
from escarmouche.messages import Refused, say
from escarmouche.reader.reading import read
from escarmouche.service import Table
from escarmouche.web.access import fight_route, gm_route, json_in, json_of, site_of
from escarmouche.web.rendering import page
from escarmouche.web.site import join_link


class NewSeat(Struct, kw_only=True):
    """With no fighters it is a projector's, unless it was asked `for_player`."""

    fighters: FighterIds = ()
    for_player: bool = False


class OldSeat(Struct, kw_only=True):
    seat: Name


class Sharing(Struct, kw_only=True):
    lan: bool


def players_dialog(request: Request, table: Table) -> Response:
    site = site_of(request)
    origins = site.player_origins()
    chosen = request.query_params.get("origin")
    origin = chosen if chosen in origins else origins[0] if origins else f"http://127.0.0.1:{site.port}"
    connected = table.seats.connected()
    seats = [
        {"viewer": seat.viewer, "link": link, "code": _qr_code(link), "connected": seat.viewer.id in connected}
        for seat in table.seats.all()
        for link in [join_link(origin, seat.token)]
    ]
    context: dict[str, Any] = {"seats": seats, "origins": origins, "origin": origin, "lan": site.lan}
    return page(request, "fight/dialogs/players.html", view=table.view(), base=f"/fights/{table.id}", **context)


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="l").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def new_seat(request: Request, table: Table) -> Response:
    wanted = read(json_in(request), NewSeat)
    fighters = wanted.fighters
    if wanted.for_player and not fighters:
        raise Refused(say("web.players.nobody_ticked"))
    table.seats.add(fighters)
    return JSONResponse({"refresh": True})


def revoke(request: Request, table: Table) -> Response:
    table.seats.revoke(read(json_in(request), OldSeat).seat)
    return JSONResponse({"refresh": True})


def receipt(request: Request, table: Table) -> Response:
    """For a page that lost the table: whether the order that it sent under this id was played."""
    return JSONResponse({"played": table.was_played(request.query_params.get("id", ""))})


async def share(request: Request) -> Response:
    site = site_of(request)
    site.lan = read(await json_of(request), Sharing).lan
    return JSONResponse({"restarting": True}, background=BackgroundTask(site.listen_again))


routes = [
    fight_route("/fights/{fight}/players", players_dialog, gm_only=True),
    fight_route("/fights/{fight}/seats", new_seat, "POST", gm_only=True),
    fight_route("/fights/{fight}/revoke", revoke, "POST", gm_only=True),
    fight_route("/fights/{fight}/receipt", receipt),
    gm_route("/share", share, "POST"),
]
