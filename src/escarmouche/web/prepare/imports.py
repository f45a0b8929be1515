"""Bringing characters in. Reading a file keeps nothing: the page holds what was understood until the GM saves it."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.updates import only_that_of
from escarmouche.library.characters import SavedCharacter, character_with
from escarmouche.library.prepared import Prepared, load_prepared
from escarmouche.messages import Unreadable
from escarmouche.service import Campaign
from escarmouche.service.preparing import (
    StoreLibrary,
    read_characters,
)
from escarmouche.web.access import FILE_BODY, body_of, campaign_of, gm_route, site_of
from escarmouche.web.prepare.arrivals import save_reviewed
from escarmouche.web.prepare.readings import reading_of
from escarmouche.web.rendering import page, speak_as, translator

LONGEST_FILE_NAME = 200


def _destination(request: Request) -> Prepared | None:
    """The prepared fight that they are for, if not the library alone."""
    if (id := request.query_params.get("encounter")) is None:
        return None
    if (prepared := load_prepared(site_of(request).store, id)) is None:
        raise HTTPException(404)
    speak_as(request, prepared.rules)
    return prepared


def _at_hand(request: Request, prepared: Prepared | None) -> Campaign:
    return site_of(request).tables.campaigns.get(prepared.campaign) if prepared else campaign_of(request)


def _updated(request: Request) -> SavedCharacter | None:
    """The character that the GM has said the file is, whatever name it gives."""
    id = request.query_params.get("character")
    return character_with(site_of(request).store, id, campaign_of(request)) if id else None


async def dialog(request: Request) -> Response:
    prepared, updated = _destination(request), _updated(request)
    campaign = _at_hand(request, prepared)
    query = f"encounter={prepared.id}" if prepared else f"campaign={campaign.id}"
    query += f"&character={updated.id}" if updated else ""
    return page(request, "prepare/import.html", system=campaign.rules.name, query=query, updated=updated)


async def understand(request: Request) -> Response:
    content, prepared, updated = await body_of(request, FILE_BODY), _destination(request), _updated(request)
    source, campaign = request.query_params.get("name", "")[-LONGEST_FILE_NAME:], _at_hand(request, prepared)
    try:
        library, insist = StoreLibrary(site_of(request).store, campaign.id), bool(prepared or updated)
        imported = await run_in_threadpool(read_characters, content, source, campaign.rules, library, insist=insist)
        if updated:
            imported = only_that_of(updated, imported)
    except Unreadable as error:
        faults = [fault._replace(source="") for fault in error.faults]
        return page(request, "prepare/understood.html", source=source, faults=faults)
    reading = await run_in_threadpool(reading_of, request, imported, source, prepared, campaign, updated)
    return page(request, "prepare/understood.html", faults=[], for_fight=bool(prepared), opened=False, **reading)


async def save(request: Request) -> Response:
    for_fight = _destination(request)
    campaign, names = await save_reviewed(request, for_fight)
    notice = translator(request)("prepare.notice.imported", count=len(names), names=names[:12])
    reply = {"refresh": True, "close": True, "notice": notice}
    is_at_hand = for_fight or (request.query_params and campaign_of(request).id == campaign.id)
    return JSONResponse(reply if is_at_hand else {**reply, "show": f"/library?campaign={campaign.id}"})


routes = [
    gm_route("/import", dialog),
    gm_route("/import", save, "POST"),
    gm_route("/import/read", understand, "POST"),
]
