"""Opening the table to other machines."""

from typing import Any

import segno
from markupsafe import Markup
from msgspec import Struct
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.messages import Unreadable, say
from escarmouche.reader.reading import read
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.public_address import is_this_machine, public_origin

_REDRAW = {"refresh": True, "again": True}
"""The dialog is drawn anew: a fight's page knows the first word, and a campaign's the second."""


class Sharing(Struct, kw_only=True):
    lan: bool


class PublicAddress(Struct, kw_only=True):
    address: str = ""


def sharing_of(request: Request) -> dict[str, Any]:
    """What parts/sharing.html needs. `origin` is where the players' links point."""
    site = site_of(request)
    origins, chosen = site.player_origins(), request.query_params.get("origin")
    origin = chosen if chosen in origins else origins[0] if origins else f"http://127.0.0.1:{site.port}"
    public = {"url": site.public_url, "fixed": site.public_url_is_fixed, "port": str(site.port)}
    return {"origins": origins, "origin": origin, "lan": site.lan, "public": public}


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="l").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


async def share(request: Request) -> Response:
    site = site_of(request)
    site.lan = read(await json_of(request), Sharing).lan
    return JSONResponse({"restarting": True}, background=BackgroundTask(site.listen_again))


async def set_public_address(request: Request) -> Response:
    origin = public_origin(read(await json_of(request), PublicAddress).address)
    if is_this_machine(origin):  # A tunnel prints this address too, just under the right one.
        raise Unreadable(say("devices.public.local", url=origin))
    site_of(request).remember_public_url(origin)
    return JSONResponse(_REDRAW)


async def remove_public_address(request: Request) -> Response:
    site_of(request).remember_public_url(None)
    return JSONResponse(_REDRAW)


routes = [
    gm_route("/share", share, "POST"),
    gm_route("/share/address", set_public_address, "POST"),
    gm_route("/share/address/remove", remove_public_address, "POST"),
]
