"""The GM's own abilities: their list, their form, and the search that gives any ability to a sheet."""

import hashlib
import re
import secrets
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.abilities.entries import Entry
from escarmouche.abilities.formulas import quoted
from escarmouche.abilities.keys import THIS, reworded
from escarmouche.library.abilities import (
    SavedAbility,
    abilities,
    delete_ability,
    holders,
    import_ability,
    is_copy,
    save_ability,
    strays,
)
from escarmouche.library.draft_form import DraftForm
from escarmouche.library.drafts import COPIED, copy_of, data_of, draft_of, editable
from escarmouche.library.held import described, matching
from escarmouche.messages import Fault, Refused, Unreadable, say
from escarmouche.reader.documents import parse_document
from escarmouche.reader.entries import read_entry
from escarmouche.reader.writing import dump_yaml, library_yaml
from escarmouche.service import Campaign
from escarmouche.service.preparing import StoreLibrary
from escarmouche.web.access import campaign_of, gm_route, json_of, site_of
from escarmouche.web.form_parts import entries_part
from escarmouche.web.prepare.sheet_forms import faults_data, for_forms, json_text, labelling_faults
from escarmouche.web.rendering import download, fragment, page, speak_as, translator

_DONE = {"refresh": True, "close": True}
_MOST_FOUND = 12
_STILL_BLANK = ("missing_key", "one_purpose", "one_change", "needs_key", "event_and_then", "cut_short", "does_nothing")


def _saved(request: Request) -> SavedAbility:
    found = abilities(site_of(request).store, id=request.path_params["id"])
    if not found:
        raise Refused(say("prepare.refusal.ability_gone"))
    speak_as(request, found[0].campaign.rules)
    return found[0]


def ability_list(request: Request, campaign: Campaign) -> dict[str, Any]:
    """What the library's page shows: each with who holds it, then those that are only on sheets."""
    store = site_of(request).store
    saved, held = abilities(store, campaign), holders(store, campaign)

    def shown(entry: Entry) -> tuple[Any, list[str]]:
        return described(campaign.rules, entry), list(dict.fromkeys(name for name, one in held if is_copy(one, entry)))

    only_held = strays(held, (one.entry for one in saved))
    return {"own": [(one.id, *shown(one.entry)) for one in saved], "strays": list(map(shown, only_held))}


def _dialog(request: Request, campaign: Campaign, entry: Entry | None, **more: Any) -> Response:
    draft = (draft_of(campaign.rules, entry) if entry else {}) | more.pop("draft", {})
    said = described(campaign.rules, reworded(entry, THIS, quoted(entry.key))) if entry else None
    context: dict[str, Any] = {"holders": [], "version": "", "is_blank": entry is None} | more
    box = DraftForm(campaign.rules, draft).box()
    return page(
        request,
        "prepare/ability.html",
        system=campaign.rules.name,
        library=campaign.id,
        draft=draft,
        box=box,
        one=said,
        **context,
    )


async def blank_form(request: Request) -> Response:
    """Or a copy of the compendium's entry, or of the GM's own, that has this key."""
    campaign = campaign_of(request)
    if (key := request.query_params.get("copy")) is None:
        return _dialog(request, campaign, None)
    own = {one.entry.key: one.entry for one in abilities(site_of(request).store, campaign)}
    is_own = "own" in request.query_params
    if (entry := (own if is_own else campaign.rules.vocabulary.compendium()).get(key)) is None:
        raise HTTPException(404)
    return _dialog(request, campaign, copy_of(entry, translator(request)), draft={} if is_own else {COPIED: key})


async def edit_form(request: Request) -> Response:
    _, campaign, entry = _saved(request)
    names = dict.fromkeys(name for name, one in holders(site_of(request).store, campaign) if is_copy(one, entry))
    return _dialog(request, campaign, editable(entry), holders=list(names), version=_version(entry))


def _version(entry: Entry) -> str:
    return hashlib.sha256(msgspec.json.encode(entry)).hexdigest()[:16]


def _read(request: Request, campaign: Campaign, form: dict[str, Any], *, name: str | None = None) -> Entry:
    """From whichever view is open. A `name` stands in for one that is still to be typed."""
    library = StoreLibrary(site_of(request).store, campaign.id)
    if form.get("view") == "text":
        if not (text := str(form.get("text", ""))):
            raise Unreadable(say("files.blank"))
        return read_entry(campaign.rules, parse_document(text, ""), library=library)
    data = data_of(campaign.rules, json_text(form.get("draft", "{}")))
    return read_entry(campaign.rules, {"name": name} | data if name else data, library=library)


def _faults(request: Request, form: dict[str, Any], error: Unreadable) -> list[dict[str, Any]]:
    t = translator(request)
    if form.get("view") == "text":
        return [{"field": "text", "code": fault.message.code, "message": t.fault(fault)} for fault in error.faults]
    return faults_data(t, map(_in_form, error.faults))


def _in_form(fault: Fault) -> Fault:
    """At its place in the draft, and in the words of the menus."""
    field, message = re.sub(r"\[(\d+)\]", lambda row: f".{int(row[1]) - 1}", fault.field), fault.message
    if message.code == "missing_key":
        field = f"{field}.{message.args['key']}".lstrip(".")
    if message.code == "unexpected" and re.fullmatch(r"[dD]\d+", message.args["word"]):
        return Fault(say("prepare.abilities.sided_dice"), field=field)
    if message.code in _STILL_BLANK:
        return Fault(say("prepare.nothing_yet.blank" if message.code == "does_nothing" else "files.blank"), field=field)
    return Fault(for_forms(message), field=field)


async def preview(request: Request) -> Response:
    """The sentences that the form says as it stands, or what is wrong with it."""
    campaign, form, t = campaign_of(request), await json_of(request), translator(request)
    try:
        entry = await run_in_threadpool(_read, request, campaign, form, name=t("prepare.abilities.unnamed"))
    except Unreadable as error:
        return JSONResponse({"faults": _faults(request, form, error)})
    return JSONResponse(
        {"faults": [], "html": fragment(t.tag, "prepare/sentences.html", one=described(campaign.rules, entry))}
    )


async def draw(request: Request) -> Response:
    """The menus and the text, from whichever of the two is open."""
    campaign, form, t = campaign_of(request), await json_of(request), translator(request)
    if form.get("view") == "text":
        try:
            draft = draft_of(campaign.rules, editable(_read(request, campaign, form))) if form.get("text") else {}
        except Unreadable as error:
            return JSONResponse({"faults": _faults(request, form, error)})
    else:
        draft = json_text(form.get("draft", "{}"))
    data = data_of(campaign.rules, draft)
    html = fragment(t.tag, "prepare/ability_menus.html", box=DraftForm(campaign.rules, draft).box())
    return JSONResponse(
        {"faults": [], "html": html, "draft": draft, "text": dump_yaml(data, block=True) if data else ""}
    )


@labelling_faults
async def create(request: Request) -> Response:
    campaign = campaign_of(request)
    entry = _read(request, campaign, await json_of(request))
    save_ability(site_of(request).store, campaign, entry)
    return JSONResponse({**_DONE, "notice": translator(request)("prepare.notice.ability_kept", name=entry.shown)})


@labelling_faults
async def edit(request: Request) -> Response:
    form, (id, campaign, stored) = await json_of(request), _saved(request)
    entry = _read(request, campaign, form)
    if form.get("version", _version(stored)) != _version(stored) and entry != stored:
        raise Refused(say("prepare.refusal.ability_changed"))
    names, t = save_ability(site_of(request).store, campaign, entry, id), translator(request)
    return JSONResponse({**_DONE, "notice": t("prepare.notice.ability_passed_on", names=names) if names else None})


async def delete(request: Request) -> Response:
    delete_ability(site_of(request).store, request.path_params["id"])
    return JSONResponse(_DONE)


async def keep(request: Request) -> Response:
    """One that is only on sheets goes to the library."""
    campaign, form = campaign_of(request), await json_of(request)
    entry = import_ability(
        site_of(request).store, campaign, read_entry(campaign.rules, json_text(form.get("entry"))), replaces=False
    )
    return JSONResponse({**_DONE, "notice": translator(request)("prepare.notice.ability_kept", name=entry.shown)})


async def one_as_yaml(request: Request) -> Response:
    _, campaign, entry = _saved(request)
    return download(library_yaml([], [(campaign.rules, entry)]), entry.shown, "yaml")


async def as_yaml(request: Request) -> Response:
    campaign = campaign_of(request)
    own = [(campaign.rules, one.entry) for one in abilities(site_of(request).store, campaign)]
    return download(
        library_yaml([], own), f"{translator(request)('prepare.abilities.mine')} {campaign.rules.name}", "yaml"
    )


async def search(request: Request) -> Response:
    """For the list of a sheet's form that is named by `key`, or with none, to be copied."""
    campaign, key, text = (
        campaign_of(request),
        request.query_params.get("key", ""),
        request.query_params.get("text", "")[:100],
    )
    part = entries_part(campaign.rules.forms.sheet.parts, key)
    own = [one.entry for one in abilities(site_of(request).store, campaign)]
    found = matching(campaign.rules, own, text, part.admits if part else lambda entry: True)
    return page(
        request,
        "prepare/found.html",
        found=[described(campaign.rules, entry) for entry in found[:_MOST_FOUND]],
        more=max(len(found) - _MOST_FOUND, 0),
        key=key if part else None,
        text=text,
        library=campaign.id,
        token=secrets.token_hex(3),
    )


routes = [
    gm_route("/library/abilities/{id}", edit_form),
    gm_route("/library/abilities/{id}", edit, "POST"),
    gm_route("/library/abilities/{id}/delete", delete, "POST"),
    gm_route("/library/abilities/{id}/yaml", one_as_yaml),
    gm_route("/library/{campaign}/abilities/new", blank_form),
    gm_route("/library/{campaign}/abilities/new", create, "POST"),
    gm_route("/library/{campaign}/abilities/preview", preview, "POST"),
    gm_route("/library/{campaign}/abilities/draw", draw, "POST"),
    gm_route("/library/{campaign}/abilities/keep", keep, "POST"),
    gm_route("/library/{campaign}/abilities/search", search),
    gm_route("/library/{campaign}/abilities/yaml", as_yaml),
]
