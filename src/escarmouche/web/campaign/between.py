"""From one fight to the next: what carries over, rests, and where the table is."""

import secrets
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import fields
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.changes import changes_of, take_back
from escarmouche.campaign.fights import still_to_carry
from escarmouche.campaign.rest import after_rest, in_need_of_rest, rest
from escarmouche.engine.schema import MAX_FIGHTERS, Name
from escarmouche.engine.sheets import GM
from escarmouche.library.characters import wear
from escarmouche.messages import Refused, say
from escarmouche.reader.reading import read
from escarmouche.service import Campaign, Table
from escarmouche.web.access import campaign_of, fight_route, gm_route, in_turn, json_in, json_of, site_of
from escarmouche.web.prepare.sheet_forms import labelling_faults
from escarmouche.web.rendering import fragment, language_of, page, translator

_Ids = Annotated[tuple[str, ...], Meta(max_length=10 * MAX_FIGHTERS)]


class _Carrying(Struct):
    """With no `fighters`, the advised ones. With `finish`, the fight is archived too.

    If the fight has changed since its carry-over, that is done `again`, or the GM says to `leave` the sheets alone.
    """

    fighters: _Ids | None = None
    finish: bool = False
    again: bool = False
    leave: bool = False


class _Resting(Struct):
    receipt: Name
    characters: _Ids = ()


def carry(request: Request, table: Table) -> Response:
    wanted, t = read(json_in(request), _Carrying), translator(request)
    if not table.carry_over.preview().done:
        names = [] if wanted.again or wanted.leave else table.carry_over.apply(wanted.fighters)
    else:
        names = table.carry_over.apply_again() if wanted.again else []
    if wanted.finish and (view := table.view()).over and not view.archived:
        table.submit([{"who": GM, "do": "finish"}])
    if wanted.leave:
        table.carry_over.leave_as_applied()
    return JSONResponse({"notice": t("campaign.notice.carried", names=names)} if names else {})


def take_back_carry(request: Request, table: Table) -> Response:
    return _taken_back(request, table.carry_over.take_back())


def _taken_back(request: Request, left: list[str]) -> Response:
    notice = say("campaign.notice.left_alone", names=left) if left else say("campaign.notice.taken_back")
    return JSONResponse({"refresh": True, "notice": translator(request)(notice)})


def bring_table(request: Request, table: Table) -> Response:
    site_of(request).tables.campaigns.move_table(table.id)
    return JSONResponse({"refresh": True})


def file_under(request: Request, table: Table) -> Response:
    wanted = json_in(request).get("campaign")
    site_of(request).tables.campaigns.file_under(table.id, str(wanted) if wanted else None)
    return JSONResponse({})


def _outcomes(request: Request, campaign: Campaign, amounts: Struct) -> list[dict[str, Any]]:
    """For each who needs a rest, how it stands and how this one would leave it."""
    store = site_of(request).store
    after = {one.character.id: one.state for one in after_rest(store, campaign, amounts)}
    worn = [(one, wear(one.rules, one.sheet)) for one in in_need_of_rest(store, campaign)]
    worn.sort(key=lambda one: not one[0].sheet.player)
    return [{"character": one, "before": before, "after": after.get(one.id, before)} for one, before in worn]


async def rest_form(request: Request) -> Response:
    campaign = campaign_of(request)
    amounts = campaign.rules.resting.amounts
    context: dict[str, Any] = {"amounts": fields(amounts), "outcomes": _outcomes(request, campaign, amounts())}
    context["unsettled"] = still_to_carry(site_of(request).store, campaign)
    return page(request, "campaign/rest.html", campaign=campaign, receipt=secrets.token_hex(6), **context)


def _amounts(campaign: Campaign, form: dict[str, Any]) -> Struct:
    return read(form.pop("amounts", {}), campaign.rules.resting.amounts)


@labelling_faults
async def rest_preview(request: Request) -> Response:
    form, campaign = await json_of(request), campaign_of(request)
    outcomes = _outcomes(request, campaign, _amounts(campaign, form))
    return JSONResponse(
        {one["character"].id: fragment(language_of(request), "campaign/rested.html", one=one) for one in outcomes}
    )


@labelling_faults
async def take_rest(request: Request) -> Response:
    form, campaign = await json_of(request), campaign_of(request)
    amounts, wanted = _amounts(campaign, form), read(form, _Resting)
    change = rest(site_of(request).store, campaign, wanted.characters, amounts, wanted.receipt)
    if not change.rows:
        raise Refused(say("campaign.refusal.nobody_rests"))
    notice = translator(request)("campaign.notice.rested", names=[row.name for row in change.rows][:12])
    return JSONResponse({"refresh": True, "close": True, "notice": notice})


async def take_back_change(request: Request) -> Response:
    """A rest, or what a fight left, even one that has been deleted since."""
    id, store = str((await json_of(request)).get("change")), site_of(request).store
    for change in changes_of(store, campaign_of(request), id):
        if change.fight and any(one.id == change.fight for one in site_of(request).tables.fights()):
            return await in_turn(request, change.fight, partial(take_back_carry, request))
        return _taken_back(request, take_back(store, change))
    return JSONResponse({"refresh": True})


routes = [
    fight_route("/fights/{fight}/carry-over", carry, "POST", gm_only=True),
    fight_route("/fights/{fight}/carry-over/take-back", take_back_carry, "POST", gm_only=True),
    fight_route("/fights/{fight}/bring-table", bring_table, "POST", gm_only=True),
    fight_route("/fights/{fight}/campaign", file_under, "POST", gm_only=True),
    gm_route("/campaigns/{campaign}/rest", rest_form),
    gm_route("/campaigns/{campaign}/rest", take_rest, "POST"),
    gm_route("/campaigns/{campaign}/rest/preview", rest_preview, "POST"),
    gm_route("/campaigns/{campaign}/take-back", take_back_change, "POST"),
]
