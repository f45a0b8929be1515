"""The web application."""

from starlette.applications import Starlette
from starlette.middleware import Middleware

from escarmouche.web import api, backups, discord_settings, home, joining, quitting, sharing, static_files
from escarmouche.web.analysis import advice, dice, simulation
from escarmouche.web.campaign import between, characters, page, seat
from escarmouche.web.campaign import players as campaign_players
from escarmouche.web.errors import HANDLERS
from escarmouche.web.fight import dialogs, exports, fighters, live, odds, orders, players
from escarmouche.web.guard import Guard
from escarmouche.web.prepare import abilities, encounters, imports, library, lineup
from escarmouche.web.site import Site

ROUTES = [
    *joining.routes,
    *home.routes,
    *encounters.routes,
    *lineup.routes,
    *page.routes,
    *between.routes,
    *campaign_players.routes,
    *characters.routes,
    *seat.routes,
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
    *sharing.routes,
    *backups.routes,
    *discord_settings.routes,
    *quitting.routes,
]


def create_app(site: Site) -> Starlette:
    routes = [*ROUTES, *static_files.routes]
    app = Starlette(routes=routes, middleware=[Middleware(Guard, site=site)], exception_handlers=HANDLERS)
    app.state.site = site
    return app
