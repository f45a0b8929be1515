"""What an order would come to before it is given: its rolls, its odds, and the moves that a drag takes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.commands import Command
from escarmouche.engine.loop import named_fighters, why_not
from escarmouche.engine.outcomes import preview
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import EscarmoucheError, Refused, Unreadable
from escarmouche.play.orders import check_sender, vetted
from escarmouche.play.seats import Viewer
from escarmouche.play.session import Session
from escarmouche.reader.encounter import plain_data, read_command
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_notation
from escarmouche.visibility.sight import Sight
from escarmouche.web.access import fight_route, json_in, site_of
from escarmouche.web.fight.hints import healing_rolls, reached_by_spell
from escarmouche.web.fight.moves import moves_for
from escarmouche.web.rendering import PageTranslator, fragment, language_of

_MOST_CHOICES = 24
_PREVIEWED = ("attack", "cast", "skill", "act", "react", "break_free")
_worker = ThreadPoolExecutor(1, "odds")
"""Odds are worked out beside the server's own thread, which stays free for commands."""


def _read(session: Session, viewer: Viewer, data: object) -> Command:
    check_sender(session, viewer, data)
    return vetted(session, read_command(session.rules, data), viewer)


def _tried(session: Session, viewer: Viewer, data: object) -> Command:
    """The command as its sender could play it. The GM can always force it, so the GM gets its numbers anyway."""
    command = _read(session, viewer, data)
    if command.do not in _PREVIEWED:
        raise Unreadable
    return replace(command, force=True) if viewer.is_gm else command


def rolls(request: Request, session: Session, viewer: Viewer) -> Response:
    t, fight = PageTranslator(language_of(request)), session.state
    sight = Sight(fight, viewer)
    requests, refusal = [], ""
    try:
        command = _tried(session, viewer, json_in(request).get("command"))
        refusal = t(reason) if (reason := why_not(fight, replace(command, force=False))) else ""
        previewed = preview(session.rules, fight, command)
        healing = healing_rolls(session.rules, fight, command)
        requests = [
            ("web.fight.healing" if place in healing else f"common.roll.{one.kind}", sight.request(one))
            for place, one in enumerate(previewed)
            # A combo's attack is rolled by one partner, whichever of them gives the order.
            if (one.who == command.who or one.kind == command.do) and one.who in sight.open
        ]
    except Unreadable as error:
        refusal = " ".join(t(fault.message) for fault in error.faults)
    except Refused as error:
        refusal = t(error.message)
    return JSONResponse({"html": fragment(t.language, "fight/preview.html", requests=requests, refusal=refusal)})


async def odds(request: Request, session: Session, viewer: Viewer) -> Response:
    t, listed = PageTranslator(language_of(request)), json_in(request).get("commands")
    wanted = listed[:_MOST_CHOICES] if isinstance(listed, list) else []
    fight, revision, choices = await site_of(request).in_turn(
        session.id, lambda now: (now.state, now.head.revision, [_choice(now, viewer, data, t) for data in wanted])
    )
    found: list[dict[str, str] | None] = []
    for command, _ in choices:
        if session.head.revision != revision or await request.is_disconnected():
            break  # Nobody wants these any more.
        loop = asyncio.get_running_loop()
        found.append(await loop.run_in_executor(_worker, _odds, session.rules, fight, command, t) if command else None)
    return JSONResponse({"odds": found, "pools": [pool for _, pool in choices]})


def _choice(session: Session, viewer: Viewer, data: object, t: Translator) -> tuple[Command | None, str | None]:
    """The command, if this viewer may have its odds, and the pool to show beside it."""
    try:
        command = _tried(session, viewer, data)
    except EscarmoucheError:
        return None, None
    shown = not why_not(session.state, command) and may_see_odds(session, viewer, command)
    return command if shown else None, _reaction_pool(session, viewer, command, t)


def _reaction_pool(session: Session, viewer: Viewer, command: Command, t: Translator) -> str | None:
    """A reaction is a bare button, with no form to show its roll. That roll is the viewer's own, odds or no odds."""
    if command.do != "react" or command.who not in Sight(session.state, viewer).open:
        return None
    own = [one for one in preview(session.rules, session.state, command) if one.who == command.who]
    return pool_notation(t, own[0].pool) if own else None


def moves(request: Request, session: Session, viewer: Viewer) -> Response:
    command = _read(session, viewer, json_in(request).get("command"))
    found = moves_for(session.rules, session.state, command) if command.who in session.state.fighters else [command]
    return JSONResponse({"commands": [plain_data(one) for one in found]})


def may_see_odds(session: Session, viewer: Viewer, command: Command) -> bool:
    """Odds betray the numbers of everyone who is rolled against, or rolls."""
    sight = Sight(session.state, viewer)
    involved = {*named_fighters(command), *(one.who for one in preview(session.rules, session.state, command))}
    involved |= reached_by_spell(session.rules, session.state, command)
    return involved <= (sight.known if session.desk.player_odds else sight.open)


def _odds(rules: Ruleset, fight: Fight[Any], command: Command, t: Translator) -> dict[str, str] | None:
    from escarmouche.analysis.odds import action_odds, odds_message, shown_chance

    found = action_odds(rules, fight, command)
    if found is None or (found.kind == "roll" and 0 in healing_rolls(rules, fight, command)):
        return None  # A spell that has only its healing left to roll cannot fail.
    return {
        "short": t(f"web.odds.{found.kind}", chance=shown_chance(found.hit), damage=round(found.mean_damage, 1)),
        "long": t(odds_message(found)),
    }


routes = [
    fight_route("/fights/{fight}/rolls", rolls, "POST"),
    fight_route("/fights/{fight}/odds", odds, "POST"),
    fight_route("/fights/{fight}/moves", moves, "POST"),
]
