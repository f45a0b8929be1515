"""Seats and their links, and sharing the table on the local network."""

from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.schema import FighterIds, Name
from escarmouche.messages import Refused, say
from escarmouche.reader.reading import read
from escarmouche.service import Table, Viewer
from escarmouche.web.access import fight_route, json_in, site_of
from escarmouche.web.rendering import page
from escarmouche.web.sharing import qr_code, sharing_of
from escarmouche.web.site import join_link


class NewSeat(Struct, kw_only=True):
    """With no fighters it is a projector's, unless it was asked `for_player`."""

    fighters: FighterIds = ()
    for_player: bool = False


class OldSeat(Struct, kw_only=True):
    seat: Name


def seat_card(
    sharing: dict[str, Any], token: str, viewer: Viewer, names: list[str], connected: set[str]
) -> dict[str, Any]:
    link = join_link(sharing["origin"], token)
    return {"viewer": viewer, "names": names, "link": link, "code": qr_code(link), "connected": viewer.id in connected}


def players_dialog(request: Request, table: Table) -> Response:
    sharing, connected = sharing_of(request), table.seats.connected()
    campaign, view = table.campaign, table.view()
    names = {one.id: one.sheet.name for one in site_of(request).tables.campaigns.party(campaign.id)} if campaign else {}

    def plays(viewer: Viewer) -> list[str]:
        if viewer.campaign:
            return [names[id] for id in viewer.characters if id in names]
        return [view.names.get(who, who) for who in viewer.fighters]

    seats = [seat_card(sharing, *seat, plays(seat.viewer), connected) for seat in table.seats.all()]
    context = {"view": view, "campaign": campaign, "base": f"/fights/{table.id}", "seats": seats, **sharing}
    return page(request, "fight/dialogs/players.html", **context)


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


routes = [
    fight_route("/fights/{fight}/players", players_dialog, gm_only=True),
    fight_route("/fights/{fight}/seats", new_seat, "POST", gm_only=True),
    fight_route("/fights/{fight}/revoke", revoke, "POST", gm_only=True),
    fight_route("/fights/{fight}/receipt", receipt),
]
