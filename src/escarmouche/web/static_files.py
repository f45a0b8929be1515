"""The style sheets, scripts and pictures of the pages."""

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

routes: list[BaseRoute] = [Mount("/static", StaticFiles(packages=[("escarmouche.web", "static")]))]
