"""Who is in a fight under way: newcomers, and a fighter's whole sheet."""

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.sheets import Sheet
from escarmouche.service import Table
from escarmouche.web.access import fight_route, json_in, json_of
from escarmouche.web.prepare.picker import on_side, picked, picker_dialog, read_choice
from escarmouche.web.prepare.sheet_forms import labelling_faults, opened_sheet, read_form, sheet_dialog
from escarmouche.web.rendering import translator

_DONE = {"close": True}


def _form(request: Request, table: Table, sheet: Sheet | None) -> Response:
    view, place = table.view(), "fighting" if sheet else "joining"
    return sheet_dialog(request, table.sheets.library(), sheet, place, setting=view.setting, sides=view.sides)


def picker(request: Request, table: Table) -> Response:
    view = table.view()
    return picker_dialog(request, table.sheets.library(), view.setting, table.sheets.all())


@labelling_faults
async def add_picked(request: Request, table: Table) -> Response:
    picks = picked(request, table.sheets.library(), await read_choice(request), table.sheets.all())
    table.sheets.add(replace(pick.sheet, saved_id=pick.library) for pick in picks)
    return JSONResponse(_DONE)


def blank_form(request: Request, table: Table) -> Response:
    return _form(request, table, None)


@labelling_faults
async def add_typed(request: Request, table: Table) -> Response:
    sheet = read_form(table.view().rules, await json_of(request))
    table.sheets.add_new(on_side(request, sheet, sheet.side, table.sheets.all()))
    return JSONResponse(_DONE)


def sheet_form(request: Request, table: Table) -> Response:
    return _form(request, table, table.sheets.of(request.path_params["who"]))


@labelling_faults
async def set_sheet(request: Request, table: Table) -> Response:
    form, rules = await json_of(request), table.view().rules
    before = opened_sheet(rules, form.pop("before", ""))
    table.sheets.edit(request.path_params["who"], before, read_form(rules, form, before))
    return JSONResponse(_DONE)


def keep_changes(request: Request, table: Table) -> Response:
    table.sheets.keep_changes(str(json_in(request).get("who")))
    return JSONResponse({**_DONE, "notice": translator(request)("campaign.notice.sheet_updated")})


routes = [
    fight_route("/fights/{fight}/add", picker, gm_only=True),
    fight_route("/fights/{fight}/add", add_picked, "POST", gm_only=True),
    fight_route("/fights/{fight}/add/new", blank_form, gm_only=True),
    fight_route("/fights/{fight}/add/new", add_typed, "POST", gm_only=True),
    fight_route("/fights/{fight}/fighters/{who:path}/sheet", sheet_form, gm_only=True),
    fight_route("/fights/{fight}/fighters/{who:path}/sheet", set_sheet, "POST", gm_only=True),
    fight_route("/fights/{fight}/keep-changes", keep_changes, "POST", gm_only=True),
]
