"""A prepared fight: its setting, and what is made from it."""

from itertools import chain
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec import inspect as types
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.fights import still_to_carry
from escarmouche.campaign.house_rules import under_rules
from escarmouche.campaign.overview import last_used
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS
from escarmouche.engine.sheets import Placement
from escarmouche.engine.temper import TACTICS, at_the_table, leaderless
from escarmouche.exports.aids import rules_aid
from escarmouche.exports.cards import fighter_cards, known_to_players
from escarmouche.library.characters import party
from escarmouche.library.house_rules import open_readings, remember_options, settle_readings, usual_setting
from escarmouche.library.prepared import (
    USUAL_GAP,
    Prepared,
    absent,
    by_side,
    encounter_of,
    load_prepared,
    new_prepared,
    save_prepared,
    strays,
)
from escarmouche.messages import Refused, say
from escarmouche.reader.encounter import Encounter, encounter_data, plain_data
from escarmouche.reader.reading import read, type_of
from escarmouche.reader.writing import dump_yaml
from escarmouche.service import Campaign
from escarmouche.service.preparing import delete_prepared
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.prepare.picker import on_side
from escarmouche.web.prepare.sheet_forms import (
    figures,
    labelling_faults,
    rules_named,
)
from escarmouche.web.rendering import download, language_of, page, printable_page, speak_as, translator


class _Heading(Struct):
    title: Annotated[str, Meta(max_length=200)] = ""
    map: bool = False
    gap: Annotated[float, Meta(ge=0, le=500)] = USUAL_GAP


def prepared_of(request: Request) -> Prepared:
    """The one named by `{encounter}`. Read the body first: another request may change it meanwhile."""
    prepared = load_prepared(site_of(request).store, request.path_params["encounter"])
    if prepared is None:
        raise HTTPException(404)
    speak_as(request, prepared.rules)
    return prepared


def campaign_for(request: Request, prepared: Prepared) -> Campaign:
    return site_of(request).tables.campaigns.get(prepared.campaign)


def prepared_encounter(request: Request) -> Encounter:
    """The prepared fight named by `{encounter}`, as it would start now. `Refused` if it has nobody."""
    return encounter_of(prepared_of(request))


def saved(request: Request, prepared: Prepared, **reply: Any) -> Response:
    save_prepared(site_of(request).store, replace(prepared, untouched=False))
    return JSONResponse({"refresh": True, "close": True, **reply})


def option_fields(rules: Ruleset, options: Struct) -> list[dict[str, Any]]:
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
    """In the `campaign` that is named, or in the last used of these `rules`."""
    site, body = site_of(request), await json_of(request)
    if "campaign" in body:
        campaign = site.tables.campaigns.get(str(body["campaign"]))
    else:
        campaign = last_used(site.store, rules_named(body.get("rules")))
    prepared = new_prepared(site.store, campaign, one_off=body.get("one_off") is True)
    _add_party(request, prepared)
    return JSONResponse({"go": f"/encounters/{save_prepared(site.store, replace(prepared, untouched=True))}"})


def _add_party(request: Request, prepared: Prepared) -> None:
    """Those who are absent join the first of them, whatever side each was saved with."""
    present = prepared.sheets()
    side = next((sheet.side for sheet in present if sheet.player), None)
    for id, _, sheet in absent(site_of(request).store, prepared)[: MAX_FIGHTERS - prepared.size]:
        placed = on_side(request, sheet.without(Placement), side, present)
        prepared.add(placed, id, sheet)
        side = placed.side


async def add_party(request: Request) -> Response:
    _add_party(request, prepared := prepared_of(request))
    return saved(request, prepared)


async def file_under(request: Request) -> Response:
    """With no `campaign` it becomes a one-off."""
    wanted, prepared = (await json_of(request)).get("campaign"), prepared_of(request)
    campaign = site_of(request).tables.campaigns.get(str(wanted or prepared.campaign))
    if campaign.rules is not prepared.rules:
        raise Refused(say("campaign.refusal.other_game"))
    if campaign.id != prepared.campaign and not prepared.one_off:
        prepared = _for_another_group(request, prepared, campaign)
    return saved(request, replace(prepared, campaign=campaign.id, one_off=not wanted), reload=True)


def _for_another_group(request: Request, prepared: Prepared, campaign: Campaign) -> Prepared:
    """With that campaign's house rules, and its party in place of the other. One changed for this fight stays."""
    store, former = site_of(request).store, campaign_for(request, prepared)
    members = {one.id for one in party(store, former)}
    staying = [entry for entry in prepared.entries if entry.library not in members or prepared.own_changes(entry)]
    moved = under_rules(prepared, usual_setting(store, former).options, usual_setting(store, campaign).options)
    moved = replace(moved, campaign=campaign.id, entries=staying)
    _add_party(request, moved)
    return moved


async def show(request: Request) -> Response:
    prepared = prepared_of(request)
    rules, setting, sheets = prepared.rules, prepared.setting, prepared.sheets()
    site, campaign = site_of(request), campaign_for(request, prepared)
    form, readings = rules.forms.setting, open_readings(site.store, campaign)
    asked = {reading.option for reading in readings}
    sides = [
        (side, [(entry, figures(rules, setting, prepared.sheet(entry))) for entry in entries])
        for side, entries in by_side(prepared)
    ]
    return page(
        request,
        "prepare/encounter.html",
        prepared=prepared,
        campaign=campaign,
        campaigns=[one for one in site.tables.campaigns.all() if one.rules is rules],
        saved_ones=[entry.key for entry in prepared.saved_ones().values()],
        absent=[one.sheet.name for one in absent(site.store, prepared)],
        strays=strays(site.store, prepared),
        unsettled=[] if prepared.one_off else still_to_carry(site.store, campaign),
        setting=setting,
        sides=sides,
        form=form,
        ground=plain_data(setting),
        readings=readings,
        options=[one for one in option_fields(rules, setting.options) if one["name"] not in asked],
        warnings=[
            *leaderless(sheets),
            *form.warnings(setting, sheets),
            *chain(*map(prepared.rules.forms.sheet.warnings, sheets)),
        ],
        has_secrets=not all(map(known_to_players, sheets)),
        sets_house_rules=_sets_house_rules(request, prepared),
        usual_gap=USUAL_GAP,
        kinds_of_foes=list(TACTICS),
        played_as=at_the_table(setting),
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


def _sets_house_rules(request: Request, prepared: Prepared) -> bool:
    """A one-off must not change the rules that a party plays by. With no party, they are only the GM's habits."""
    return not (prepared.one_off and party(site_of(request).store, campaign_for(request, prepared)))


def _filled(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value not in ("", None)}


@labelling_faults
async def set_up(request: Request) -> Response:
    changes, store, before = await json_of(request), site_of(request).store, prepared_of(request)
    prepared = _with_changes(before, changes)
    old, new, campaign = before.setting.options, prepared.setting.options, campaign_for(request, prepared)
    changed = {name for name in new.__struct_fields__ if getattr(new, name) != getattr(old, name)}
    if not _sets_house_rules(request, prepared):  # The questions that are asked only once are answered all the same.
        changed &= {reading.option for reading in open_readings(store, campaign)}
    with store.writing():
        remember_options(store, campaign, new, sorted(changed))
        return saved(request, prepared, close=False)


async def settle(request: Request) -> Response:
    prepared = prepared_of(request)
    settle_readings(site_of(request).store, campaign_for(request, prepared), prepared.setting.options)
    return JSONResponse({"reload": True})


@labelling_faults
async def start(request: Request) -> Response:
    """The fight's own page sends the setting that it has `shown`, and with it the answers to the open readings."""
    shown, site, prepared = (await json_of(request)).get("shown"), site_of(request), prepared_of(request)
    if isinstance(shown, dict):
        seen = _with_changes(prepared, shown)
        if (at_the_table(seen.setting), seen.gap) != (at_the_table(prepared.setting), prepared.gap):
            raise Refused(say("prepare.refusal.rules_changed"))
    fight_id = await run_in_threadpool(site.tables.campaigns.start, prepared.id)
    if isinstance(shown, dict):
        settle_readings(site.store, campaign_for(request, prepared), prepared.setting.options, tacitly=True)
    return JSONResponse({"go": f"/fights/{fight_id}"})


async def duplicate(request: Request) -> Response:
    prepared, t = prepared_of(request), translator(request)
    title = t("prepare.encounter.copy_title", title=(prepared.title or t("common.untitled"))[:180])
    twin = replace(prepared, id=Prepared(prepared.system).id, title=title, untouched=False)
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


_ONE = "/encounters/{encounter}"

routes = [
    gm_route("/encounters", create, "POST"),
    gm_route(_ONE, show),
    gm_route(_ONE, set_up, "POST"),
    gm_route(_ONE + "/readings", settle, "POST"),
    gm_route(_ONE + "/party", add_party, "POST"),
    gm_route(_ONE + "/campaign", file_under, "POST"),
    gm_route(_ONE + "/start", start, "POST"),
    gm_route(_ONE + "/duplicate", duplicate, "POST"),
    gm_route(_ONE + "/delete", delete, "POST"),
    gm_route(_ONE + "/drop-script", drop_script, "POST"),
    gm_route(_ONE + "/yaml", as_yaml),
    gm_route(_ONE + "/cards", cards),
    gm_route(_ONE + "/aid", aid),
]
