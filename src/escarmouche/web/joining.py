"""Following a link: its token becomes a cookie, so that no address needs to hold it again."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from escarmouche.web.access import json_of, site_of, viewer_of
from escarmouche.web.rendering import page
from escarmouche.web.site import join_link

_COOKIE_SECONDS = 400 * 24 * 3600
_APPLE = re.compile("iPhone|iPad|Macintosh")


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


async def manifest(request: Request) -> Response:
    """What a phone keeps when the page is added to its home screen."""
    viewer = viewer_of(request)
    home = start = "/" if viewer.is_gm else f"/seat/{viewer.id}"
    # Apple's home-screen apps have cookies of their own, so theirs starts from the link. Others share the browser's
    # and get no token, since Chrome on Android sends this address to Google to have an app made.
    token = request.cookies.get(f"seat-{viewer.id}")
    if token and _APPLE.search(request.headers.get("user-agent", "")):
        start = join_link("", token)
    icons = [{"src": f"/static/seal-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"} for side in (192, 512)]
    looks = {"name": "Escarmouche", "icons": icons, "display": "standalone", "background_color": "#f3eee2"}
    return JSONResponse({"id": home, "start_url": start, "scope": "/", **looks}, media_type="application/manifest+json")


routes = [Route("/join", join_page), Route("/join", join, methods=["POST"]), Route("/manifest.webmanifest", manifest)]
