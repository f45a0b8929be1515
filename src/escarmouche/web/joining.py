"""Following a link: its token becomes a cookie, so that no address needs to hold it again."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from escarmouche.web.access import json_of, site_of
from escarmouche.web.rendering import page

_COOKIE_SECONDS = 400 * 24 * 3600


async def join_page(request: Request) -> Response:
    return page(request, "join.html")


async def join(request: Request) -> Response:
    site, body = site_of(request), await json_of(request)
    token = str(body.get("token", ""))
    viewer = site.tables.viewer_with(token)
    if viewer is None:
        raise HTTPException(401, "no_token")
    fight = str(body.get("fight", ""))
    gm_page = f"/fights/{fight}" if re.fullmatch("[0-9a-f]+", fight) else "/"
    response = JSONResponse({"go": gm_page if viewer.is_gm else f"/seat/{viewer.id}"})
    secure = request.headers.get("origin", "").startswith("https:")
    name = site.gm_cookie if viewer.is_gm else f"seat-{viewer.id}"
    response.set_cookie(name, token, _COOKIE_SECONDS, httponly=True, secure=secure, samesite="lax")
    return response


routes = [Route("/join", join_page), Route("/join", join, methods=["POST"])]
