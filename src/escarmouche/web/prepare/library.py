"""The library: saved characters, stock foes, and their way out as files."""

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.exports.rosters import roster_template, roster_xlsx
from escarmouche.library.abilities import abilities
from escarmouche.library.carry_over import rest
from escarmouche.library.characters import SavedCharacter, characters, free_name, save_character
from escarmouche.library.held import granted_to, held_by
from escarmouche.library.prepared import delete_character
from escarmouche.library.stock import stock_foes
from escarmouche.messages import Refused, Unreadable, say
from escarmouche.reader.reading import read
from escarmouche.reader.writing import library_yaml
from escarmouche.service.preparing import SYSTEMS
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.prepare.abilities import ability_list
from escarmouche.web.prepare.sheet_forms import (
    faults_data,
    figures,
    labelling_faults,
    read_edit,
    read_form,
    rules_named,
    sheet_dialog,
)
from escarmouche.web.rendering import download, fragment, language_of, page, speak_as, translator

_DONE = {"refresh": True, "close": True}


def _character_of(request: Request) -> SavedCharacter:
    found = characters(site_of(request).store, id=request.path_params["id"])
    if not found:
        raise Refused(say("prepare.refusal.fighter_gone"))
    return found[0]


async def show(request: Request) -> Response:
    """One system at a time: the one asked for, or else the one that has most characters."""
    everyone = characters(site_of(request).store)
    counts = {name: sum(one.rules is rules for one in everyone) for name, rules in SYSTEMS.items()}
    rules = rules_named(request.query_params.get("rules") or max(counts, key=counts.__getitem__))
    speak_as(request, rules)
    setting, stock = rules.setting(), stock_foes(rules, language_of(request))
    own = sorted((one for one in everyone if one.rules is rules), key=lambda one: not one.sheet.player)
    return page(
        request,
        "prepare/library.html",
        system=rules.name,
        counts=counts,
        saved=[(one.id, figures(rules, setting, one.sheet)) for one in own],
        **ability_list(request, rules),
        stock=[(key, figures(rules, setting, sheet)) for key, sheet in stock.items()],
    )


async def blank_form(request: Request) -> Response:
    """Or one filled in from a stock foe."""
    rules = rules_named(request.path_params["rules"])
    if (key := request.query_params.get("stock")) is None:
        return sheet_dialog(request, rules, None, "library", draft={"player": True})
    if (foe := stock_foes(rules, language_of(request)).get(key)) is None:
        raise HTTPException(404)
    own = replace(foe, name=free_name(site_of(request).store, rules, foe.name))
    return sheet_dialog(request, rules, own, "library", is_saved=False)


@labelling_faults
async def create(request: Request) -> Response:
    rules = rules_named(request.path_params["rules"])
    sheet = read_form(rules, await json_of(request))
    save_character(site_of(request).store, rules, sheet)
    return JSONResponse({**_DONE, "notice": translator(request)("prepare.notice.kept", names=[sheet.name])})


async def edit_form(request: Request) -> Response:
    _, rules, sheet = _character_of(request)
    return sheet_dialog(request, rules, sheet, "library")


@labelling_faults
async def edit(request: Request) -> Response:
    form, (id, rules, stored) = await json_of(request), _character_of(request)
    save_character(site_of(request).store, rules, read_edit(rules, form, stored), id)
    return JSONResponse(_DONE)


async def duplicate(request: Request) -> Response:
    store, (_, rules, sheet) = site_of(request).store, _character_of(request)
    save_character(store, rules, replace(sheet, name=free_name(store, rules, sheet.name), id=None))
    return JSONResponse(_DONE)


async def delete(request: Request) -> Response:
    delete_character(site_of(request).store, request.path_params["id"])
    return JSONResponse(_DONE)


async def rest_one(request: Request) -> Response:
    rest(site_of(request).store, [_character_of(request)])
    return JSONResponse(_DONE)


async def rest_all(request: Request) -> Response:
    store = site_of(request).store
    rest(store, characters(store, rules_named(request.path_params["rules"])))
    return JSONResponse({**_DONE, "notice": translator(request)("prepare.notice.rested")})


async def as_yaml(request: Request) -> Response:
    entries = [(rules, sheet) for _, rules, sheet in characters(site_of(request).store)]
    own = [(rules, entry) for _, rules, entry in abilities(site_of(request).store)]
    return download(library_yaml(entries, own), translator(request)("web.nav.library"), "yaml")


async def as_roster(request: Request) -> Response:
    rules, t = rules_named(request.path_params["rules"]), translator(request)
    sheets = [one.sheet for one in characters(site_of(request).store, rules)]
    return download(roster_xlsx(rules, sheets, t.language), f"{t('web.nav.library')} {rules.name}", "xlsx")


async def template(request: Request) -> Response:
    rules, t = rules_named(request.path_params["rules"]), translator(request)
    return download(roster_template(rules, t.language), f"{t('prepare.library.template_file')} {rules.name}", "xlsx")


async def preview(request: Request) -> Response:
    """What follows from a form as it stands, or what is wrong with it. A fighter needs no name for that."""
    rules, body = rules_named(request.path_params["rules"]), await json_of(request)
    speak_as(request, rules)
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
    gm_route("/library/characters/{id}/rest", rest_one, "POST"),
    gm_route("/library/{rules}/new", blank_form),
    gm_route("/library/{rules}/new", create, "POST"),
    gm_route("/library/{rules}/preview", preview, "POST"),
    gm_route("/library/{rules}/rest", rest_all, "POST"),
    gm_route("/library/{rules}/roster", as_roster),
    gm_route("/library/{rules}/template", template),
]
