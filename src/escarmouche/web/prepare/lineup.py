"""The fighters of a prepared fight."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from escarmouche.engine.schema import MAX_FIGHTERS
from escarmouche.engine.sheets import Placement
from escarmouche.library.characters import character_with, join_party, keep_own, save_character
from escarmouche.library.prepared import (
    Entry,
    Prepared,
    by_side,
)
from escarmouche.messages import Refused, say
from escarmouche.reader.encounter import plain_data
from escarmouche.reader.reading import read
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.prepare.encounters import campaign_for, prepared_of, saved
from escarmouche.web.prepare.picker import on_side, picked, picker_dialog, read_choice
from escarmouche.web.prepare.sheet_forms import (
    labelling_faults,
    read_edit,
    read_form,
    sheet_dialog,
)
from escarmouche.web.rendering import translator


class _Switches(Struct):
    player: bool | None = None
    real_dice: bool | None = None


class _Count(Struct):
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)]


def _entry_of(request: Request) -> tuple[Prepared, Entry]:
    prepared = prepared_of(request)
    entry = next((entry for entry in prepared.entries if entry.key == request.path_params["key"]), None)
    if entry is None:
        raise Refused(say("prepare.refusal.fighter_gone"))
    return prepared, entry


async def picker(request: Request) -> Response:
    prepared = prepared_of(request)
    import_path = f"/import?encounter={prepared.id}"
    return picker_dialog(
        request, campaign_for(request, prepared), prepared.setting, prepared.linked_sheets(), import_path
    )


@labelling_faults
async def add_picked(request: Request) -> Response:
    choice, prepared = await read_choice(request), prepared_of(request)
    for pick in picked(request, campaign_for(request, prepared), choice, prepared.linked_sheets()):
        prepared.add(*pick)
    return saved(request, prepared)


async def blank_form(request: Request) -> Response:
    prepared = prepared_of(request)
    draft = {"player": "player" in request.query_params, "side": request.query_params.get("side", "")[:100]}
    sides = [side for side, _ in by_side(prepared)]
    return sheet_dialog(
        request, campaign_for(request, prepared), None, "joining", setting=prepared.setting, sides=sides, draft=draft
    )


@labelling_faults
async def add_typed(request: Request) -> Response:
    form, prepared = await json_of(request), prepared_of(request)
    sheet = read_form(prepared.rules, form)
    sheet = on_side(request, sheet, sheet.side, prepared.sheets())
    prepared.rewrite(entry := prepared.add(sheet), sheet)  # An id that was typed is refused if taken, not dropped.
    store = site_of(request).store
    with store.writing():
        if not prepared.one_off:
            sheet, own = join_party(store, campaign_for(request, prepared), sheet, prepared.saved_ones())
            if own:
                entry.sheet, entry.library, entry.base = plain_data(sheet), own.id, plain_data(own.sheet)
        return saved(request, prepared)


async def edit_form(request: Request) -> Response:
    prepared, entry = _entry_of(request)
    sides = [side for side, _ in by_side(prepared)]
    return sheet_dialog(
        request,
        campaign_for(request, prepared),
        prepared.sheet(entry),
        "joining",
        setting=prepared.setting,
        sides=sides,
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


@labelling_faults
async def set_count(request: Request) -> Response:
    """From the simulator, which it leaves for the fight's own page."""
    count, (prepared, entry) = read(await json_of(request), _Count).count, _entry_of(request)
    prepared.rewrite(entry, replace(prepared.sheet(entry), count=count if count > 1 else None))
    return saved(request, prepared, go=f"/encounters/{prepared.id}")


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
        entry.library = save_character(store, campaign_for(request, prepared), character)
        entry.base = plain_data(character)
        return saved(request, prepared, notice=translator(request)("prepare.notice.kept", names=[character.name]))


@labelling_faults
async def keep_changes(request: Request) -> Response:
    store, (prepared, entry) = site_of(request).store, _entry_of(request)
    with store.writing():
        if entry.library and prepared.own_changes(entry):
            entry.base = plain_data(keep_own(store, character_with(store, entry.library), prepared.sheet(entry)))
        notice = translator(request)("prepare.notice.kept", names=[prepared.sheet(entry).name])
        return saved(request, prepared, notice=notice)


_ONE = "/encounters/{encounter}"
_FIGHTER = _ONE + "/fighters/{key}"

routes = [
    gm_route(_ONE + "/add", picker),
    gm_route(_ONE + "/add", add_picked, "POST"),
    gm_route(_ONE + "/add/new", blank_form),
    gm_route(_ONE + "/add/new", add_typed, "POST"),
    gm_route(_FIGHTER, edit_form),
    gm_route(_FIGHTER, edit, "POST"),
    gm_route(_FIGHTER + "/switch", switch, "POST"),
    gm_route(_FIGHTER + "/count", set_count, "POST"),
    gm_route(_FIGHTER + "/duplicate", duplicate_fighter, "POST"),
    gm_route(_FIGHTER + "/remove", remove_fighter, "POST"),
    gm_route(_FIGHTER + "/keep", keep_fighter, "POST"),
    gm_route(_FIGHTER + "/keep-changes", keep_changes, "POST"),
]
