"""A campaign's links, as the GM hands them out."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.schema import MAX_FIGHTERS, Name
from escarmouche.messages import Refused, say
from escarmouche.reader.reading import read
from escarmouche.web.access import campaign_of, gm_route, json_of, site_of
from escarmouche.web.fight.players import OldSeat, seat_card
from escarmouche.web.rendering import page
from escarmouche.web.sharing import sharing_of


class _Seating(Struct):
    """With no `seat` it is a new one, and with no `characters` at all, a projector's."""

    seat: Name | None = None
    characters: Annotated[tuple[Name, ...], Meta(max_length=MAX_FIGHTERS)] | None = None


async def dialog(request: Request) -> Response:
    campaign, campaigns, sharing = campaign_of(request), site_of(request).tables.campaigns, sharing_of(request)
    names, connected = (
        {one.id: one.sheet.name for one in campaigns.party(campaign.id)},
        campaigns.connected(campaign.id),
    )
    seats = [
        seat_card(sharing, one.token, one.viewer, [names[id] for id in one.characters if id in names], connected)
        for one in campaigns.players(campaign.id)
    ]
    return page(request, "campaign/players.html", campaign=campaign, seats=seats, names=names, **sharing)


async def seat(request: Request) -> Response:
    wanted, id = read(await json_of(request), _Seating), campaign_of(request).id
    campaigns = site_of(request).tables.campaigns
    if wanted.characters == () or (wanted.seat and not wanted.characters):
        raise Refused(say("campaign.refusal.no_character"))
    if wanted.seat:
        campaigns.give_characters(id, wanted.seat, wanted.characters or ())
    else:
        campaigns.add_player(id, wanted.characters or ())
    return JSONResponse({"again": True})


async def revoke(request: Request) -> Response:
    site_of(request).tables.campaigns.revoke(campaign_of(request).id, read(await json_of(request), OldSeat).seat)
    return JSONResponse({"again": True})


routes = [
    gm_route("/campaigns/{campaign}/players", dialog),
    gm_route("/campaigns/{campaign}/players", seat, "POST"),
    gm_route("/campaigns/{campaign}/revoke", revoke, "POST"),
]
