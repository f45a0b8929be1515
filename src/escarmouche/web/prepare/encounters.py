"""A prepared fight: its setting, its fighters, and what is made from it."""

from itertools import chain
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec import inspect as types
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Placement
from escarmouche.exports.aids import rules_aid
from escarmouche.exports.cards import fighter_cards, known_to_players
from escarmouche.library.characters import characters, save_character
from escarmouche.library.house_rules import open_readings, remember_options, settle_readings
from escarmouche.library.prepared import (
    USUAL_GAP,
    Entry,
    Prepared,
    by_side,
    encounter_of,
    load_prepared,
    new_prepared,
    save_prepared,
)
from escarmouche.messages import Refused, say
from escarmouche.reader.encounter import Encounter, encounter_data, plain_data
from escarmouche.reader.reading import read, type_of
from escarmouche.reader.writing import dump_yaml
from escarmouche.service.preparing import delete_prepared
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.prepare.picker import on_side, picked, picker_dialog, read_choice
from escarmouche.web.prepare.sheet_forms import (
    figures,
    labelling_faults,
    read_edit,
    read_form,
    rules_named,
    sheet_dialog,
)
from escarmouche.web.rendering import download, language_of, page, printable_page, speak_as, translator


class _Heading(Struct):
    title: Annotated[str, Meta(max_length=200)] = ""
    map: bool = False
    gap: Annotated[float, Meta(ge=0, le=500)] = USUAL_GAP


class _Switches(Struct):
    player: bool | None = None
    real_dice: bool | None = None


def prepared_of(request: Request) -> Prepared:
    """The one named by `{encounter}`. Read the body first: another request may change it meanwhile."""
    prepared = load_prepared(site_of(request).store, request.path_params["encounter"])
    if prepared is None:
        raise HTTPException(404)
    speak_as(request, prepared.rules)
    return prepared


def prepared_encounter(request: Request) -> Encounter:
    """The prepared fight named by `{encounter}`, as it would start now. `Refused` if it has nobody."""
    return encounter_of(prepared_of(request))


def saved(request: Request, prepared: Prepared, **reply: Any) -> Response:
    save_prepared(site_of(request).store, prepared)
    return JSONResponse({"refresh": True, "close": True, **reply})


def _entry_of(request: Request) -> tuple[Prepared, Entry]:
    prepared = prepared_of(request)
    entry = next((entry for entry in prepared.entries if entry.key == request.path_params["key"]), None)
    if entry is None:
        raise Refused(say("prepare.refusal.fighter_gone"))
    return prepared, entry


def _option_fields(rules: Ruleset, options: Struct) -> list[dict[str, Any]]:
    return [
        {
            "name": field.name,
            "value": getattr(options, field.name),
            "is_flag": isinstance(field.type, types.BoolType),
            "choices": sorted(getattr(field.type, "values", ()), key=lambda value: (value != field.default, value)),
            "default": field.default,
        }
        for field in type_of(rules.options).fields
    ]


async def create(request: Request) -> Response:
    store, rules = site_of(request).store, rules_named((await json_of(request)).get("rules"))
    return JSONResponse({"go": f"/encounters/{save_prepared(store, new_prepared(store, rules))}"})


async def show(request: Request) -> Response:
    prepared = prepared_of(request)
    rules, setting, sheets = prepared.rules, prepared.setting, prepared.sheets()
    form, readings = rules.forms.setting, open_readings(site_of(request).store, rules)
    asked = {reading.option for reading in readings}
    sides = [
        (side, [(entry, figures(rules, setting, prepared.sheet(entry))) for entry in entries])
        for side, entries in by_side(prepared)
    ]
    return page(
        request,
        "prepare/encounter.html",
        prepared=prepared,
        setting=setting,
        sides=sides,
        form=form,
        ground=plain_data(setting),
        readings=readings,
        options=[one for one in _option_fields(rules, setting.options) if one["name"] not in asked],
        warnings=[*form.warnings(setting, sheets), *chain(*map(prepared.rules.forms.sheet.warnings, sheets))],
        has_secrets=not all(map(known_to_players, sheets)),
        usual_gap=USUAL_GAP,
    )


def _with_changes(prepared: Prepared, changes: dict[str, Any]) -> Prepared:
    """What the changes do not name stays as it is, and a blank puts a key back to its default."""
    on_map = {} if prepared.gap is None else {"map": True, "gap": prepared.gap}
    setting = plain_data(prepared.setting)
    data = {"title": prepared.title, **on_map, **setting, **changes}
    if isinstance(changes.get("options"), dict):
        data["options"] = _filled(setting["options"] | changes["options"])
    data = _filled(data)
    heading = read({key: data.pop(key) for key in _Heading.__struct_fields__ if key in data}, _Heading)
    gap = heading.gap if heading.map and prepared.rules.forms.setting.has_map else None
    return replace(prepared, title=heading.title, gap=gap, setting_data=plain_data(read(data, prepared.rules.setting)))


def _filled(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value not in ("", None)}


@labelling_faults
async def set_up(request: Request) -> Response:
    changes, store, before = await json_of(request), site_of(request).store, prepared_of(request)
    prepared = _with_changes(before, changes)
    old, new = before.setting.options, prepared.setting.options
    with store.writing():
        changed = (name for name in new.__struct_fields__ if getattr(new, name) != getattr(old, name))
        remember_options(store, prepared.rules, new, changed)
        return saved(request, prepared, close=False)


async def settle(request: Request) -> Response:
    prepared = prepared_of(request)
    settle_readings(site_of(request).store, prepared.rules, prepared.setting.options)
    return JSONResponse({"reload": True})


@labelling_faults
async def start(request: Request) -> Response:
    """The fight's own page sends the setting that it has `shown`, and with it the answers to the open readings."""
    shown, site, prepared = (await json_of(request)).get("shown"), site_of(request), prepared_of(request)
    encounter = encounter_of(prepared)
    if len(by_side(prepared)) < 2 and not encounter.script:
        raise Refused(say("prepare.refusal.one_side"))
    if isinstance(shown, dict):
        seen = _with_changes(prepared, shown)
        if (seen.setting, seen.gap) != (prepared.setting, prepared.gap):
            raise Refused(say("prepare.refusal.rules_changed"))
        settle_readings(site.store, prepared.rules, prepared.setting.options, tacitly=True)
    return JSONResponse({"go": f"/fights/{await run_in_threadpool(site.tables.start, encounter)}"})


async def duplicate(request: Request) -> Response:
    prepared, t = prepared_of(request), translator(request)
    title = t("prepare.encounter.copy_title", title=(prepared.title or t("common.untitled"))[:180])
    twin = replace(prepared, id=Prepared(prepared.system).id, title=title)
    return JSONResponse({"go": f"/encounters/{save_prepared(site_of(request).store, twin)}"})


async def delete(request: Request) -> Response:
    delete_prepared(site_of(request).store, request.path_params["encounter"])
    return JSONResponse({"go": "/"})


async def drop_script(request: Request) -> Response:
    return saved(request, replace(prepared_of(request), play={}))


async def as_yaml(request: Request) -> Response:
    encounter = prepared_encounter(request)
    return download(dump_yaml(encounter_data(encounter)), encounter.title or "escarmouche", "yaml")


async def cards(request: Request) -> Response:
    encounter = prepared_encounter(request)
    sheets = [sheet for sheet in encounter.fighters if "all" in request.query_params or known_to_players(sheet)]
    return printable_page(fighter_cards(encounter.rules, encounter.setting, sheets, language_of(request)))


async def aid(request: Request) -> Response:
    prepared = prepared_of(request)
    return printable_page(rules_aid(prepared.rules, prepared.setting.options, language_of(request)))


async def picker(request: Request) -> Response:
    prepared = prepared_of(request)
    import_path = f"/import?encounter={prepared.id}"
    return picker_dialog(request, prepared.rules, prepared.setting, prepared.sheets(), import_path)


@labelling_faults
async def add_picked(request: Request) -> Response:
    choice, prepared = await read_choice(request), prepared_of(request)
    for pick in picked(request, prepared.rules, choice, prepared.sheets()):
        prepared.add(*pick)
    return saved(request, prepared)


async def blank_form(request: Request) -> Response:
    prepared = prepared_of(request)
    draft = {"player": "player" in request.query_params, "side": request.query_params.get("side", "")[:100]}
    sides = [side for side, _ in by_side(prepared)]
    return sheet_dialog(request, prepared.rules, None, "joining", setting=prepared.setting, sides=sides, draft=draft)


@labelling_faults
async def add_typed(request: Request) -> Response:
    form, prepared = await json_of(request), prepared_of(request)
    sheet = read_form(prepared.rules, form)
    sheet = on_side(request, sheet, sheet.side, prepared.sheets())
    prepared.rewrite(prepared.add(sheet), sheet)  # An id that was typed is refused if taken, not dropped.
    return saved(request, prepared)


async def edit_form(request: Request) -> Response:
    prepared, entry = _entry_of(request)
    sides = [side for side, _ in by_side(prepared)]
    return sheet_dialog(
        request, prepared.rules, prepared.sheet(entry), "joining", setting=prepared.setting, sides=sides
    )


@labelling_faults
async def edit(request: Request) -> Response:
    form, (prepared, entry) = await json_of(request), _entry_of(request)
    sheet = read_edit(prepared.rules, form, prepared.sheet(entry))
    others = [prepared.sheet(other) for other in prepared.entries if other is not entry]
    prepared.rewrite(entry, on_side(request, sheet, sheet.side, others) if sheet.side else sheet)
    return saved(request, prepared)


async def switch(request: Request) -> Response:
    switches, (prepared, entry) = read(await json_of(request), _Switches), _entry_of(request)
    changes = {key: value for key, value in plain_data(switches).items() if value is not None}
    prepared.rewrite(entry, replace(prepared.sheet(entry), **changes))
    return saved(request, prepared)


async def duplicate_fighter(request: Request) -> Response:
    prepared, entry = _entry_of(request)
    prepared.add(prepared.sheet(entry).without("id", "at"))
    prepared.entries.insert(prepared.entries.index(entry) + 1, prepared.entries.pop())
    return saved(request, prepared)


async def remove_fighter(request: Request) -> Response:
    prepared, entry = _entry_of(request)
    prepared.entries.remove(entry)
    return saved(request, prepared)


@labelling_faults
async def keep_fighter(request: Request) -> Response:
    store, (prepared, entry) = site_of(request).store, _entry_of(request)
    character = prepared.sheet(entry).without(Placement)
    with store.writing():
        entry.library, entry.base = save_character(store, prepared.rules, character), plain_data(character)
        return saved(request, prepared, notice=translator(request)("prepare.notice.kept", names=[character.name]))


@labelling_faults
async def keep_changes(request: Request) -> Response:
    store, (prepared, entry) = site_of(request).store, _entry_of(request)
    rules, changes = prepared.rules, prepared.own_changes(entry)
    with store.writing():
        for id, _, before in characters(store, rules, entry.library) if changes else ():
            character = read(plain_data(replace(before, **changes)), rules.sheet)
            save_character(store, rules, character, id)
            entry.base = plain_data(character)
        notice = translator(request)("prepare.notice.kept", names=[prepared.sheet(entry).name])
        return saved(request, prepared, notice=notice)


_ONE = "/encounters/{encounter}"
_FIGHTER = _ONE + "/fighters/{key}"

routes = [
    gm_route("/encounters", create, "POST"),
    gm_route(_ONE, show),
    gm_route(_ONE, set_up, "POST"),
    gm_route(_ONE + "/readings", settle, "POST"),
    gm_route(_ONE + "/start", start, "POST"),
    gm_route(_ONE + "/duplicate", duplicate, "POST"),
    gm_route(_ONE + "/delete", delete, "POST"),
    gm_route(_ONE + "/drop-script", drop_script, "POST"),
    gm_route(_ONE + "/yaml", as_yaml),
    gm_route(_ONE + "/cards", cards),
    gm_route(_ONE + "/aid", aid),
    gm_route(_ONE + "/add", picker),
    gm_route(_ONE + "/add", add_picked, "POST"),
    gm_route(_ONE + "/add/new", blank_form),
    gm_route(_ONE + "/add/new", add_typed, "POST"),
    gm_route(_FIGHTER, edit_form),
    gm_route(_FIGHTER, edit, "POST"),
    gm_route(_FIGHTER + "/switch", switch, "POST"),
    gm_route(_FIGHTER + "/duplicate", duplicate_fighter, "POST"),
    gm_route(_FIGHTER + "/remove", remove_fighter, "POST"),
    gm_route(_FIGHTER + "/keep", keep_fighter, "POST"),
    gm_route(_FIGHTER + "/keep-changes", keep_changes, "POST"),
]
