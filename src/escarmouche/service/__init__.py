"""The table service: all that a front end may see and do. It is synchronous, and any thread may call it.

    tables = Tables(store)                                    # one for the program
    fight_id = tables.start(encounter)
    table = tables.table(fight_id, tables.viewer_with(token)) # one fight, for one viewer
    for menu in table.view().menus():                         # the questions that this viewer can answer
        offer = menu.offers[0]
        table.forecast(offer.command).odds()                  # None if this viewer may not have them
        table.submit([offer.command], receipt="click-1", question=menu.asked.id)

`Tables` starts, opens, lists and deletes fights, and tells subscribers of each change. Its `campaigns` have the
players, whose viewers follow the table from one fight to the next.
`Table` takes one viewer's orders, and gives its `view`, a `forecast` of a command, and `advice`. It also has `seats`,
`sheets` and `exports`, and for the GM its `carry_over` and a `position` to simulate. What is not the viewer's to do
raises `NotAllowed`.
`View` is a snapshot that holds no secret from its viewer. Get a new one after each change.

A command is a `Command`, or the same as plain data. A call waits while the fight is busy, so an event loop goes
through `Tables.in_turn`, which also keeps a fight's requests in order:

    view = await asyncio.wrap_future(tables.in_turn(fight_id, viewer, lambda table: table.view()))

`Forecast.odds`, `Table.advice` and simulations are slow, and hold up no order if called outside `in_turn`.
`scripted` gives a table that lives in memory, at the end of an encounter's script.
"""

from escarmouche.campaign.players import Player
from escarmouche.exports.bundle import is_fight_file
from escarmouche.library.campaigns import Campaign, UnknownCampaign
from escarmouche.play.automation import ROUND_LIMIT
from escarmouche.play.scripts import for_one_screen
from escarmouche.play.seats import NotAllowed, Seat
from escarmouche.play.session import Asked, RefusedLine
from escarmouche.play.viewers import GM_VIEWER, ONLOOKER, Viewer
from escarmouche.service.advice import Advised
from escarmouche.service.forecast import Forecast
from escarmouche.service.open_fight import SeatGone
from escarmouche.service.scripts import before_last_line, for_analysis, scripted
from escarmouche.service.simulation import Position, Replay, search_fair_count
from escarmouche.service.table import Table
from escarmouche.service.tables import Tables
from escarmouche.service.views import Companion, Menu, View
from escarmouche.storage.journal import Listing, UnknownFight
from escarmouche.visibility.report import may_do, offer_data, report
from escarmouche.visibility.views import Card

__all__ = [
    "GM_VIEWER",
    "ONLOOKER",
    "ROUND_LIMIT",
    "Advised",
    "Asked",
    "Campaign",
    "Card",
    "Companion",
    "Forecast",
    "Listing",
    "Menu",
    "NotAllowed",
    "Player",
    "Position",
    "RefusedLine",
    "Replay",
    "Seat",
    "SeatGone",
    "Table",
    "Tables",
    "UnknownCampaign",
    "UnknownFight",
    "View",
    "Viewer",
    "before_last_line",
    "for_analysis",
    "for_one_screen",
    "is_fight_file",
    "may_do",
    "offer_data",
    "report",
    "scripted",
    "search_fair_count",
]
