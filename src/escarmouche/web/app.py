"""The web application."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from escarmouche.web import api, home, joining
from escarmouche.web.analysis import advice, dice, simulation
from escarmouche.web.errors import HANDLERS
from escarmouche.web.fight import dialogs, exports, fighters, live, odds, orders, players
from escarmouche.web.guard import Guard
from escarmouche.web.prepare import abilities, encounters, imports, library
from escarmouche.web.site import Site

ROUTES = [
    *joining.routes,
    *home.routes,
    *encounters.routes,
    *abilities.routes,
    *library.routes,
    *imports.routes,
    *fighters.routes,
    *api.routes,
    *orders.routes,
    *live.routes,
    *dialogs.routes,
    *odds.routes,
    *dice.routes,
    *advice.routes,
    *simulation.routes,
    *players.routes,
    *exports.routes,
]


def create_app(site: Site) -> Starlette:
    static = Mount("/static", StaticFiles(packages=[("escarmouche.web", "static")]))
    app = Starlette(routes=[*ROUTES, static], middleware=[Middleware(Guard, site=site)], exception_handlers=HANDLERS)
    app.state.site = site
    return app
