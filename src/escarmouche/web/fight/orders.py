"""A fight's page, and the orders given from it. Each order is answered with the screen as it now stands."""

from typing import Annotated, Any

from markupsafe import Markup
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from escarmouche.engine.schema import MAX_FIGHTERS, FighterId, FighterIds
from escarmouche.reader.reading import read
from escarmouche.service import Table
from escarmouche.web.access import fight_route, json_in
from escarmouche.web.api import Key
from escarmouche.web.fight.live import current_screen
from escarmouche.web.fight.screen import layout_for, screen
from escarmouche.web.rendering import language_of, page


class Orders(Struct, kw_only=True):
    """With `when`, the commands wait for their fighters' turns: `later` each by itself, `together` as one order."""

    id: Key
    commands: Annotated[list[Any], Meta(min_length=1, max_length=2 * MAX_FIGHTERS)]
    question: Key | None = None
    changes: Any = None
    when: Annotated[str, Meta(max_length=10)] | None = None


class ForFighter(Struct, kw_only=True):
    who: FighterId
    orders: Any = None


class ForQuestion(Struct, kw_only=True):
    """Tactics also play the turns of the `companions`, as they come."""

    question: Key
    companions: FighterIds = ()


class Settings(Struct, kw_only=True):
    title: Annotated[str, Meta(max_length=200)] = ""
    auto_end: bool = False
    player_odds: bool = False


def fight_page(request: Request, table: Table) -> Response:
    view, viewer = table.view(), table.viewer
    html = Markup(screen(table, language_of(request)))
    context: dict[str, Any] = {"fight": table.id, "title": view.title, "layout": layout_for(viewer)}
    return page(request, "fight/page.html", screen=html, seat=None if viewer.is_gm else viewer.id, **context)


def give_orders(request: Request, table: Table) -> Response:
    body = json_in(request)
    for data in body["commands"] if isinstance(body.get("commands"), list) else [body.get("commands")]:
        table.check_sender(data)
    given = read(body, Orders)
    commands = body["commands"] if isinstance(body.get("commands"), list) else given.commands
    if given.when:
        table.queue(commands, receipt=given.id, together=given.when == "together")
    else:
        changes = body["changes"] if isinstance(body.get("changes"), dict) else None
        table.submit(commands, receipt=given.id, question=given.question, changes=changes)
    return current_screen(request, table)


def drop_plan(request: Request, table: Table) -> Response:
    table.empty_queue(read(json_in(request), ForFighter).who)
    return current_screen(request, table)


def leave_standing_orders(request: Request, table: Table) -> Response:
    table.check_sender(body := json_in(request))
    given = read(body, ForFighter)
    table.set_standing_answers(given.who, given.orders or {})
    return current_screen(request, table)


def hand_to_tactics(request: Request, table: Table) -> Response:
    given = read(json_in(request), ForQuestion)
    table.hand_to_tactics(given.question, given.companions)
    return current_screen(request, table)


def change_settings(request: Request, table: Table) -> Response:
    settings = read(json_in(request), Settings)
    table.change_settings(title=settings.title, auto_end=settings.auto_end, player_odds=settings.player_odds)
    return current_screen(request, table)


routes = [
    fight_route("/fights/{fight}", fight_page, gm_only=True),
    fight_route("/fights/{fight}/orders", give_orders, "POST"),
    fight_route("/fights/{fight}/drop-plan", drop_plan, "POST"),
    fight_route("/fights/{fight}/standing", leave_standing_orders, "POST"),
    fight_route("/fights/{fight}/tactics", hand_to_tactics, "POST", gm_only=True),
    fight_route("/fights/{fight}/settings", change_settings, "POST", gm_only=True),
]
