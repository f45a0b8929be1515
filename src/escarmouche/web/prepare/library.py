"""The library: saved characters, stock foes, and their way out as files."""

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.overview import overviews
from escarmouche.exports.rosters import roster_template, roster_xlsx
from escarmouche.library.abilities import abilities
from escarmouche.library.characters import (
    SavedCharacter,
    character_with,
    characters,
    delete_character,
    free_name,
    save_character,
)
from escarmouche.library.held import granted_to, held_by
from escarmouche.library.house_rules import usual_setting
from escarmouche.library.stock import stock_foes
from escarmouche.messages import Unreadable
from escarmouche.reader.reading import read
from escarmouche.reader.writing import library_yaml
from escarmouche.web.access import campaign_of, gm_route, json_of, site_of
from escarmouche.web.prepare.abilities import ability_list
from escarmouche.web.prepare.sheet_forms import (
    faults_data,
    figures,
    labelling_faults,
    read_edit,
    read_form,
    sheet_dialog,
)
from escarmouche.web.rendering import download, fragment, language_of, page, speak_as, translator

_DONE = {"refresh": True, "close": True}


def character_of(request: Request) -> SavedCharacter:
    character = character_with(site_of(request).store, request.path_params["id"])
    speak_as(request, character.rules)
    return character


async def show(request: Request) -> Response:
    """One campaign at a time: the one asked for, or else the last used."""
    store, campaign = site_of(request).store, campaign_of(request)
    rules, setting = campaign.rules, usual_setting(store, campaign)
    own = sorted(characters(store, campaign), key=lambda one: not one.sheet.player)
    return page(
        request,
        "prepare/library.html",
        system=rules.name,
        campaign=campaign,
        overviews=sorted(overviews(store), key=lambda one: (one.campaign.rules.name, one.campaign.name)),
        saved=[(one.id, figures(rules, setting, one.sheet)) for one in own],
        deleted=characters(store, campaign, kind="deleted"),
        **ability_list(request, campaign),
        stock=[(key, figures(rules, setting, sheet)) for key, sheet in stock_foes(rules, language_of(request)).items()],
    )


async def blank_form(request: Request) -> Response:
    """Or one filled in from a stock foe."""
    store, campaign = site_of(request).store, campaign_of(request)
    setting = usual_setting(store, campaign)
    if (key := request.query_params.get("stock")) is None:
        return sheet_dialog(request, campaign, None, "library", setting=setting, draft={"player": True})
    if (foe := stock_foes(campaign.rules, language_of(request)).get(key)) is None:
        raise HTTPException(404)
    own = replace(foe, name=free_name(store, campaign, foe.name))
    return sheet_dialog(request, campaign, own, "library", setting=setting, is_saved=False)


@labelling_faults
async def create(request: Request) -> Response:
    campaign = campaign_of(request)
    sheet = read_form(campaign.rules, await json_of(request))
    save_character(site_of(request).store, campaign, sheet)
    return JSONResponse({**_DONE, "notice": translator(request)("prepare.notice.kept", names=[sheet.name])})


async def edit_form(request: Request) -> Response:
    _, campaign, sheet = character_of(request)
    return sheet_dialog(request, campaign, sheet, "library", setting=usual_setting(site_of(request).store, campaign))


@labelling_faults
async def edit(request: Request) -> Response:
    form, (id, campaign, stored) = await json_of(request), character_of(request)
    save_character(site_of(request).store, campaign, read_edit(campaign.rules, form, stored), id)
    return JSONResponse(_DONE)


async def duplicate(request: Request) -> Response:
    store, (_, campaign, sheet) = site_of(request).store, character_of(request)
    save_character(store, campaign, replace(sheet, name=free_name(store, campaign, sheet.name), id=None))
    return JSONResponse(_DONE)


async def delete(request: Request) -> Response:
    delete_character(site_of(request).store, request.path_params["id"])
    return JSONResponse(_DONE)


async def as_yaml(request: Request) -> Response:
    """One campaign's, or with none named, everything."""
    store, campaign = site_of(request).store, campaign_of(request) if request.query_params else None
    entries = [(one.rules, one.sheet) for one in characters(store, campaign)]
    own = [(one.campaign.rules, one.entry) for one in abilities(store, campaign)]
    return download(library_yaml(entries, own), translator(request)("web.nav.library"), "yaml")


async def as_roster(request: Request) -> Response:
    campaign, t = campaign_of(request), translator(request)
    rules, sheets = campaign.rules, [one.sheet for one in characters(site_of(request).store, campaign)]
    return download(roster_xlsx(rules, sheets, t.language), f"{t('web.nav.library')} {rules.name}", "xlsx")


async def template(request: Request) -> Response:
    rules, t = campaign_of(request).rules, translator(request)
    return download(roster_template(rules, t.language), f"{t('prepare.library.template_file')} {rules.name}", "xlsx")


async def preview(request: Request) -> Response:
    """What follows from a form as it stands, or what is wrong with it. A fighter needs no name for that."""
    rules, body = campaign_of(request).rules, await json_of(request)
    t = translator(request)
    setting = read(body.pop("setting", {}), rules.setting)
    try:
        sheet = read_form(rules, {"name": "?"} | body)
    except Unreadable as error:
        return JSONResponse({"faults": faults_data(t, error.faults)})
    html = fragment(t.tag, "prepare/derived.html", shown=figures(rules, setting, sheet))
    granted = fragment(t.tag, "prepare/granted.html", granted=granted_to(rules, sheet))
    said = {one.entry.key: " ".join(map(t, one.said)) for one in held_by(rules, sheet)}
    return JSONResponse({"faults": [], "html": html, "granted": granted, "said": said})


routes = [
    gm_route("/library", show),
    gm_route("/library/yaml", as_yaml),
    gm_route("/library/characters/{id}", edit_form),
    gm_route("/library/characters/{id}", edit, "POST"),
    gm_route("/library/characters/{id}/duplicate", duplicate, "POST"),
    gm_route("/library/characters/{id}/delete", delete, "POST"),
    gm_route("/library/{campaign}/new", blank_form),
    gm_route("/library/{campaign}/new", create, "POST"),
    gm_route("/library/{campaign}/preview", preview, "POST"),
    gm_route("/library/{campaign}/roster", as_roster),
    gm_route("/library/{campaign}/template", template),
]
