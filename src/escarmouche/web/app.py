"""The web application."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from escarmouche.web.errors import HANDLERS
from escarmouche.web.guard import Guard
from escarmouche.web.routes import (
    advice,
    api,
    dialogs,
    dice,
    encounters,
    fight,
    home,
    imports,
    joining,
    library,
    live,
    odds,
    players,
    roster,
    simulation,
    takeaway,
)
from escarmouche.web.site import Site

ROUTES = [
    *joining.routes,
    *home.routes,
    *encounters.routes,
    *library.routes,
    *imports.routes,
    *roster.routes,
    *api.routes,
    *fight.routes,
    *live.routes,
    *dialogs.routes,
    *odds.routes,
    *dice.routes,
    *advice.routes,
    *simulation.routes,
    *players.routes,
    *takeaway.routes,
]


def create_app(site: Site) -> Starlette:
    static = Mount("/static", StaticFiles(packages=[("escarmouche.web", "static")]))
    app = Starlette(routes=[*ROUTES, static], middleware=[Middleware(Guard, site=site)], exception_handlers=HANDLERS)
    app.state.site = site
    return app
