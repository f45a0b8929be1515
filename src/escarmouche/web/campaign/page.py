"""A campaign's own page: its party, its fights, its house rules and its chronicle."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.changes import changes_of
from escarmouche.campaign.house_rules import change_house_rules
from escarmouche.campaign.overview import delete_campaign
from escarmouche.campaign.programme import programme
from escarmouche.campaign.proposals import proposals
from escarmouche.campaign.rest import in_need_of_rest
from escarmouche.engine.schema import MAX_NAME_LENGTH, Name
from escarmouche.library.campaigns import new_campaign, rename_campaign
from escarmouche.library.characters import living_party
from escarmouche.library.house_rules import settle_readings, usual_setting
from escarmouche.reader.fighters import RulesName
from escarmouche.reader.reading import read
from escarmouche.service.preparing import SYSTEMS
from escarmouche.web.access import campaign_of, gm_route, json_of, site_of
from escarmouche.web.prepare.encounters import option_fields
from escarmouche.web.prepare.sheet_forms import figures, labelling_faults
from escarmouche.web.rendering import language_of, page, printable_page, translator

_DONE = {"refresh": True, "close": True}
_CHANGES_SHOWN = 3


class _New(Struct):
    name: Name
    rules: RulesName


class _Renaming(Struct):
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = ""


async def blank_form(request: Request) -> Response:
    return page(request, "campaign/new.html", systems=list(SYSTEMS))


@labelling_faults
async def create(request: Request) -> Response:
    wanted = read(await json_of(request), _New)
    campaign = new_campaign(site_of(request).store, SYSTEMS[wanted.rules], wanted.name)
    return JSONResponse({"go": f"/campaigns/{campaign.id}"})


def _show(request: Request) -> Response:
    site, campaign = site_of(request), campaign_of(request)
    campaigns, setting = site.tables.campaigns, usual_setting(site.store, campaign)
    fights = campaigns.fights(campaign.id)
    return page(
        request,
        "campaign/page.html",
        campaign=campaign,
        party=[(one.id, figures(one.rules, setting, one.sheet)) for one in campaigns.party(campaign.id)],
        can_rest=bool(in_need_of_rest(site.store, campaign)),
        changes=[one for one in changes_of(site.store, campaign) if one.rows][::-1][:_CHANGES_SHOWN],
        proposals=proposals(site.store, campaign),
        fights=fights[::-1],
        titles={one.id: one.title for one in fights},
        unsettled=campaigns.unsettled(campaign.id),
        programme=programme(site.store, campaign),
    )


async def show(request: Request) -> Response:
    return await run_in_threadpool(_show, request)


async def settings_form(request: Request) -> Response:
    campaign = campaign_of(request)
    options = option_fields(campaign.rules, usual_setting(site_of(request).store, campaign).options)
    return page(request, "campaign/settings.html", campaign=campaign, options=options)


@labelling_faults
async def change_settings(request: Request) -> Response:
    form, campaign, store = await json_of(request), campaign_of(request), site_of(request).store
    setting: Any = read({"options": form.pop("options", {})}, campaign.rules.setting)
    options, before = setting.options, {one.sheet.name for one in living_party(store, campaign)}
    with store.writing():
        rename_campaign(store, campaign, read(form, _Renaming).name)
        change_house_rules(store, campaign, options)
        settle_readings(store, campaign, options)
    after, t = {one.sheet.name for one in living_party(store, campaign)}, translator(request)
    fates = {"now_fatal": before - after, "no_longer_fatal": after - before}
    notice = " ".join(t(f"campaign.notice.{key}", names=sorted(names)) for key, names in fates.items() if names)
    return JSONResponse({**_DONE, "notice": notice} if notice else _DONE)


async def delete(request: Request) -> Response:
    delete_campaign(site_of(request).store, campaign_of(request))
    return JSONResponse({"go": "/"})


async def chronicle(request: Request) -> Response:
    id, campaigns = campaign_of(request).id, site_of(request).tables.campaigns
    return printable_page(await run_in_threadpool(campaigns.chronicle, id, language_of(request)))


_ONE = "/campaigns/{campaign}"

routes = [
    gm_route("/campaigns/new", blank_form),
    gm_route("/campaigns/new", create, "POST"),
    gm_route(_ONE, show),
    gm_route(_ONE + "/settings", settings_form),
    gm_route(_ONE + "/settings", change_settings, "POST"),
    gm_route(_ONE + "/delete", delete, "POST"),
    gm_route(_ONE + "/chronicle", chronicle),
]
