"""A fight's page, and the orders given from it. Each order is answered with the screen as it now stands."""

from typing import Annotated, Any

from markupsafe import Markup
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from escarmouche.engine.commands import Command
from escarmouche.engine.schema import MAX_FIGHTERS, FighterId, FighterIds
from escarmouche.play import orders
from escarmouche.play.seats import Viewer
from escarmouche.play.session import Session
from escarmouche.reader.encounter import read_command
from escarmouche.reader.reading import read
from escarmouche.web.access import fight_route, json_in, library_for, site_of, viewer_of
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


def fight_page(request: Request, session: Session, viewer: Viewer) -> Response:
    html = Markup(screen(site_of(request), session, viewer, language_of(request)))
    context: dict[str, Any] = {"fight": session.id, "title": session.head.title, "layout": layout_for(viewer)}
    return page(request, "fight/page.html", screen=html, seat=None if viewer.is_gm else viewer.id, **context)


async def seat_page(request: Request) -> Response:
    viewer = viewer_of(request)
    if viewer.fight is None or viewer.id != request.path_params["seat"]:
        raise HTTPException(403, "other_fight")
    return await site_of(request).in_turn(
        viewer.fight, lambda session: fight_page(request, session, viewer_of(request))
    )


def give_orders(request: Request, session: Session, viewer: Viewer) -> Response:
    body = json_in(request)
    for data in body["commands"] if isinstance(body.get("commands"), list) else [body.get("commands")]:
        orders.check_sender(session, viewer, data)
    given = read(body, Orders)
    listed = body["commands"] if isinstance(body.get("commands"), list) else given.commands
    commands: list[Command] = [read_command(session.rules, one, library=library_for(request, viewer)) for one in listed]
    if given.when:
        orders.plan(session, commands, viewer, receipt=given.id, together=given.when == "together" and viewer.is_gm)
    else:
        changes = body["changes"] if isinstance(body.get("changes"), dict) else None
        orders.submit(session, commands, viewer, receipt=given.id, question=given.question, changes=changes)
    return current_screen(request, session, viewer)


def drop_plan(request: Request, session: Session, viewer: Viewer) -> Response:
    orders.drop_plan(session, read(json_in(request), ForFighter).who, viewer)
    return current_screen(request, session, viewer)


def leave_standing_orders(request: Request, session: Session, viewer: Viewer) -> Response:
    orders.check_sender(session, viewer, body := json_in(request))
    given = read(body, ForFighter)
    orders.leave_standing_orders(session, given.who, given.orders or {}, viewer)
    return current_screen(request, session, viewer)


def hand_to_tactics(request: Request, session: Session, viewer: Viewer) -> Response:
    given = read(json_in(request), ForQuestion)
    orders.hand_to_tactics(session, given.question, given.companions)
    return current_screen(request, session, viewer)


def change_settings(request: Request, session: Session, viewer: Viewer) -> Response:
    settings = read(json_in(request), Settings)
    session.amend(title=settings.title, auto_end=settings.auto_end, player_odds=settings.player_odds)
    return current_screen(request, session, viewer)


routes = [
    fight_route("/fights/{fight}", fight_page, gm_only=True),
    Route("/seat/{seat}", seat_page),
    fight_route("/fights/{fight}/orders", give_orders, "POST"),
    fight_route("/fights/{fight}/drop-plan", drop_plan, "POST"),
    fight_route("/fights/{fight}/standing", leave_standing_orders, "POST"),
    fight_route("/fights/{fight}/tactics", hand_to_tactics, "POST", gm_only=True),
    fight_route("/fights/{fight}/settings", change_settings, "POST", gm_only=True),
]
