"""The style sheets, scripts and pictures of the pages."""

from pathlib import PurePath

from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".LICENSE": "text/plain; charset=utf-8",
}


class _TypedFiles(StaticFiles):
    """Starlette asks the system for types. Some Windows registries call a script text, and browsers then refuse it."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = TYPES.get(PurePath(path).suffix, "application/octet-stream")
        return response


routes: list[BaseRoute] = [Mount("/static", _TypedFiles(packages=[("escarmouche.web", "static")]))]
