"""Opening the table to other machines."""

from typing import Any

import segno
from markupsafe import Markup
from msgspec import Struct
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.reader.reading import read
from escarmouche.web.access import gm_route, json_of, site_of


class Sharing(Struct, kw_only=True):
    lan: bool


def sharing_of(request: Request) -> dict[str, Any]:
    """What parts/sharing.html needs. `origin` is where the players' links point."""
    site = site_of(request)
    origins, chosen = site.player_origins(), request.query_params.get("origin")
    origin = chosen if chosen in origins else origins[0] if origins else f"http://127.0.0.1:{site.port}"
    return {"origins": origins, "origin": origin, "lan": site.lan}


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link, error="l").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


async def share(request: Request) -> Response:
    site = site_of(request)
    site.lan = read(await json_of(request), Sharing).lan
    return JSONResponse({"restarting": True}, background=BackgroundTask(site.listen_again))


routes = [gm_route("/share", share, "POST")]
