"""The GM's dialogs over a fight."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from escarmouche.engine.schema import choices_of
from escarmouche.service import Table
from escarmouche.web.access import FightHandler, fight_route, site_of
from escarmouche.web.fight.forms import blanks_for, forms_for
from escarmouche.web.fight.screen import helpers
from escarmouche.web.rendering import language_of, page


def fighter_dialog(request: Request, table: Table) -> Response:
    view, who = table.view(), request.query_params.get("who", "")
    if who not in view.names:
        raise HTTPException(404)
    return page(
        request,
        "fight/dialogs/fighter.html",
        card=view.card(who),
        tactic=table.sheets.tactic_of(who),
        followed=table.sheets.followed(who),
        group=[other for other in view.names if view.group_of(other) == view.group_of(who)],
        gm_forms=forms_for(view, view.gm_offers(who), f"gm {who}"),
        blank_forms=blanks_for(view.gm_forms(who), f"gm {who}"),
        forced=forms_for(view, [offer for offer in view.offers(who) if offer.forceable], "forced"),
        sheet_choices=choices_of(view.rules.sheet),
        **helpers(view, language_of(request)),
    )


def group_dialog(request: Request, table: Table) -> Response:
    view, wanted = table.view(), request.query_params.get("form")
    forms = blanks_for(view.group_forms(), "group")
    if not forms:
        raise HTTPException(404)
    chosen = next((form for form in forms if form.blank.label.key == wanted), forms[0])
    return page(request, "fight/dialogs/group.html", forms=forms, chosen=chosen, **helpers(view, language_of(request)))


def _dialog(name: str) -> FightHandler:
    def handler(request: Request, table: Table) -> Response:
        return page(request, f"fight/dialogs/{name}.html", **helpers(table.view(), language_of(request)))

    return handler


def settings_dialog(request: Request, table: Table) -> Response:
    view = table.view()
    campaigns = [one for one in site_of(request).tables.campaigns.all() if one.rules is view.rules]
    context = {"campaigns": campaigns, "campaign": table.campaign, **helpers(view, language_of(request))}
    return page(request, "fight/dialogs/settings.html", **context)


def exports_dialog(request: Request, table: Table) -> Response:
    view = table.view()
    has_unseen = any(card.hidden or card.status == "due" for card in map(view.card, view.names))
    return page(request, "fight/dialogs/exports.html", has_unseen=has_unseen, **helpers(view, language_of(request)))


routes = [
    fight_route("/fights/{fight}/dialog/exports", exports_dialog, gm_only=True),
    fight_route("/fights/{fight}/dialog/settings", settings_dialog, gm_only=True),
    fight_route("/fights/{fight}/dialog/group", group_dialog, gm_only=True),
    fight_route("/fights/{fight}/fighter", fighter_dialog, gm_only=True),
    *(
        fight_route(f"/fights/{{fight}}/dialog/{name}", _dialog(name), gm_only=True)
        for name in ("order", "roll", "finish")
    ),
]
