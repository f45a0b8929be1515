"""Where a player's link leads: the fight that the table is at or, between fights, its sheet and the past stories."""

from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from escarmouche.campaign.proposals import proposals, propose
from escarmouche.campaign.updates import goes_by, only_that_of, reimport
from escarmouche.library.house_rules import usual_setting
from escarmouche.service import Campaign, Viewer
from escarmouche.service.preparing import read_characters
from escarmouche.web.access import FILE_BODY, body_of, in_turn, site_of, viewer_of
from escarmouche.web.fight.orders import fight_page
from escarmouche.web.prepare.imports import LONGEST_FILE_NAME
from escarmouche.web.prepare.readings import worth_showing
from escarmouche.web.prepare.sheet_forms import figures
from escarmouche.web.rendering import page, speak_as, translator

_MOST_WARNINGS = 30


def _seat_of(request: Request) -> Viewer:
    viewer = viewer_of(request)
    if viewer.is_gm or viewer.id != request.path_params["seat"]:
        raise HTTPException(403, "other_fight")
    return viewer


def _player_of(request: Request) -> tuple[Viewer, Campaign]:
    viewer = _seat_of(request)
    if not viewer.campaign:
        raise HTTPException(403, "other_fight")
    campaign = site_of(request).tables.campaigns.get(viewer.campaign)
    speak_as(request, campaign.rules)
    return viewer, campaign


async def seat_page(request: Request) -> Response:
    if fight := _seat_of(request).fight or _player_of(request)[1].fight:
        return await in_turn(request, fight, partial(fight_page, request))
    return await between_fights(request)


def _between_fights(request: Request) -> Response:
    site, (viewer, campaign) = site_of(request), _player_of(request)
    campaigns, setting = site.tables.campaigns, usual_setting(site.store, campaign)
    campaigns.note_poll(viewer)
    return page(
        request,
        "campaign/between.html",
        campaign=campaign,
        seat=viewer.id,
        is_player=bool(viewer.characters),
        sheets=[(one, figures(campaign.rules, setting, one.character.sheet)) for one in campaigns.sheets_of(viewer)],
        sent={one.character.id: one for one in proposals(site.store, campaign)},
        fights=campaigns.past_fights(viewer)[::-1],
    )


async def between_fights(request: Request) -> Response:
    return await run_in_threadpool(_between_fights, request)


async def send_sheet(request: Request) -> Response:
    site, (viewer, campaign), t = site_of(request), _player_of(request), translator(request)
    own = {one.character.id: one.character for one in site.tables.campaigns.sheets_of(viewer)}
    if (character := own.get(request.path_params["id"])) is None:
        raise HTTPException(403, "other_fight")
    content, source = await body_of(request, FILE_BODY), request.query_params.get("name", "")[-LONGEST_FILE_NAME:]
    # With no library: an error would tell the player what the GM's holds.
    imported = await run_in_threadpool(read_characters, content, source, campaign.rules, None, insist=True)
    sheet = only_that_of(character, imported).sheets[0]
    again = reimport(site.store, character, sheet)
    news = (one for one in imported.warnings if not (again and again.is_old(one)))
    warnings = [t(one) for one in worth_showing(news)[:_MOST_WARNINGS]]
    if not goes_by(site.store, character, sheet.name):
        warnings.insert(0, t("campaign.proposal.other_name", name=sheet.name, own=character.sheet.name))
    propose(site.store, character, sheet, warnings)
    return JSONResponse({"notice": t("campaign.notice.sent")})


routes = [
    Route("/seat/{seat}", seat_page),
    Route("/seat/{seat}/sheets", between_fights),
    Route("/seat/{seat}/sheets/{id}", send_sheet, methods=["POST"]),
]
