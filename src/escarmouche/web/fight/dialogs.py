"""The GM's dialogs over a fight."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from escarmouche.engine.schema import choices_of
from escarmouche.play.seats import Viewer
from escarmouche.play.session import Session
from escarmouche.visibility.views import View
from escarmouche.web.access import FightHandler, fight_route
from escarmouche.web.fight.forms import form_for
from escarmouche.web.fight.screen import helpers
from escarmouche.web.rendering import language_of, page


def fighter_dialog(request: Request, session: Session, viewer: Viewer) -> Response:
    view, who = View(session, viewer), request.query_params.get("who", "")
    if who not in view.names:
        raise HTTPException(404)
    return page(
        request,
        "fight/dialogs/fighter.html",
        card=view.card(who),
        values=view.fighter_report(who),
        group=[other for other in view.names if view.group_of(other) == view.group_of(who)],
        gm_forms=[form_for(view, offer, f"gm {who}") for offer in view.gm_offers(who)],
        forced=[form_for(view, offer, "forced") for offer in view.offers(who) if offer.forceable],
        sheet_choices=choices_of(view.rules.sheet),
        effect_terms=view.rules.effect_terms,
        **helpers(view, language_of(request)),
    )


def _dialog(name: str) -> FightHandler:
    def handler(request: Request, session: Session, viewer: Viewer) -> Response:
        view = View(session, viewer)
        return page(request, f"fight/dialogs/{name}.html", desk=session.desk, **helpers(view, language_of(request)))

    return handler


routes = [
    fight_route("/fights/{fight}/fighter", fighter_dialog, gm_only=True),
    *(
        fight_route(f"/fights/{{fight}}/dialog/{name}", _dialog(name), gm_only=True)
        for name in ("order", "roll", "finish", "settings", "exports")
    ),
]
