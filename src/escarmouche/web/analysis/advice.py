"""The advice dialog: what is open to a fighter, ranked, and on request played out."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.analysis.advice import USUAL_PLAYOUTS, Advice, advise, played_out
from escarmouche.engine.commands import head_step
from escarmouche.engine.loop import questions
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import say
from escarmouche.play.seats import NotAllowed, Viewer
from escarmouche.play.session import Session
from escarmouche.rulesets.registry import RULESETS
from escarmouche.visibility.sight import Sight
from escarmouche.visibility.views import View
from escarmouche.web.access import fight_route, site_of
from escarmouche.web.jobs import latest
from escarmouche.web.rendering import language_of, page

_worker = ThreadPoolExecutor(1, "advice")
_played: dict[tuple[str, int, str], list[Advice]] = {}
"""The last play-out, by fight, revision and fighter, until the dialog has fetched it."""


def _advised(request: Request, session: Session, viewer: Viewer) -> str:
    who, sight = request.query_params.get("who", ""), Sight(session.state, viewer)
    if not viewer.plays(who):
        raise NotAllowed(say("table.refusal.not_yours" if viewer.fighters else "table.refusal.read_only"))
    if who not in sight.known:
        raise HTTPException(404)
    if not View(session, viewer).may_have_advice:
        raise NotAllowed(say("charts.advice.not_allowed"))
    return who


def _advice(rules: Ruleset, fight: Fight[Any], who: str, known: set[str]) -> list[Advice]:
    unknown = set(fight.fighters) - known
    if fight.over or _is_engaged(rules, fight, who, unknown):
        return []
    return advise(rules, _without(rules, fight, unknown) if unknown else fight, who, known=known)


def _is_engaged(rules: Ruleset, fight: Fight[Any], who: str, unknown: set[str]) -> bool:
    """Whether one of the unknown is striking this fighter, or striking with it: any odds would be that one's."""
    if any(who in (pair := {turn.who, turn.partner}) and pair & unknown for turn in rules.upcoming(fight)):
        return True
    reacts = any(question.kind == "react" for question in questions(rules, fight))
    return reacts and any(msgspec.json.encode(one) in msgspec.json.encode(head_step(fight)) for one in unknown)


def _without(rules: Ruleset, fight: Fight[Any], unknown: set[str]) -> Fight[Any]:
    """A copy that they have left, and where nobody is guarded by them."""
    left = fight.copy()
    for who in unknown:
        left.fighters[who].status = "fled"
    settled = left.copy()
    rules.settle(settled)
    # Settling may draw the order up again, and the advice is for the choice at hand.
    return settled if settled.agenda == left.agenda else left


async def _advice_now(session: Session, viewer: Viewer, who: str) -> list[Advice]:
    known = Sight(session.state, viewer).known
    return await asyncio.get_running_loop().run_in_executor(_worker, _advice, session.rules, session.state, who, known)


async def advice_dialog(request: Request, session: Session, viewer: Viewer) -> Response:
    who = _advised(request, session, viewer)
    asked = next((one.id for one in session.asking() if one.question.who == who and not one.request), None)
    context = {"who": who, "name": session.state.fighters[who].name, "question": asked, "base": f"/fights/{session.id}"}
    played = _played.get((session.id, session.head.revision, who)) if viewer.is_gm else None
    advice = played or await _advice_now(session, viewer, who)
    fights = USUAL_PLAYOUTS if viewer.is_gm else None
    return page(request, "analysis/advice.html", advice=advice, played=bool(played), fights=fights, **context)


async def play_out(request: Request, session: Session, viewer: Viewer) -> Response:
    who, fight, revision = _advised(request, session, viewer), session.state, session.head.revision

    async def unwanted() -> bool:
        return site_of(request).hub.closing or session.head.revision != revision or await request.is_disconnected()

    job = partial(_playing_out, session.rules.name, fight, await _advice_now(session, viewer, who))
    async with aclosing(latest(job, language_of(request), unwanted)) as results:
        async for advice in results:
            _played.clear()
            _played[session.id, revision, who] = advice
    return JSONResponse({"refresh": True})


def _playing_out(rules: str, fight: Fight[Any], advice: list[Advice]) -> list[list[Advice]]:
    return [played_out(RULESETS[rules], fight, advice)]


routes = [
    fight_route("/fights/{fight}/advice", advice_dialog),
    fight_route("/fights/{fight}/advice", play_out, "POST", gm_only=True),
]
