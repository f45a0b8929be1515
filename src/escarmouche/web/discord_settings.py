"""The page that sets up the Discord bot, and what the GM's other pages are told of its troubles."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.discord.token_file import VARIABLE
from escarmouche.web.access import gm_route, json_of, site_of
from escarmouche.web.rendering import fragment, language_of, page, translator
from escarmouche.web.site import Site


def _state(site: Site) -> dict[str, Any]:
    link, campaigns = site.discord, site.tables.campaigns
    ties, rows = {tie.campaign: tie for tie in link.ties.all()}, []
    for campaign in campaigns.all() if link.presence else ():
        tie, names = ties.get(campaign.id), {one.id: one.sheet.name for one in campaigns.party(campaign.id)}
        players = [
            (tie.names.get(user, ""), [names[id] for id in player.characters if id in names])
            for user, player in (link.ties.players(tie).items() if tie else ())
            if tie
        ]
        rows.append({"campaign": campaign, "tie": tie, "players": players, "code": link.ties.code_for(campaign.id)})
    return {"has_token": link.has_token, "presence": link.presence, "troubles": link.troubles.all(), "rows": rows}


async def settings_page(request: Request) -> Response:
    site = site_of(request)
    variable = VARIABLE if site.discord.token_is_from_environment else None
    return page(request, "discord/settings.html", variable=variable, **await run_in_threadpool(_state, site))


async def state(request: Request) -> Response:
    context = await run_in_threadpool(_state, site_of(request))
    return JSONResponse({"html": fragment(language_of(request), "discord/state.html", **context)})


async def trouble(request: Request) -> Response:
    link = site_of(request).discord
    return JSONResponse({"troubles": list(map(translator(request), link.troubles.all())), "in_use": link.has_token})


async def use_token(request: Request) -> Response:
    # It is not given to the reader, whose faults quote what they were given.
    await run_in_threadpool(site_of(request).discord.use_token, str((await json_of(request)).get("token", "")))
    return JSONResponse({"reload": True})


async def forget_token(request: Request) -> Response:
    await run_in_threadpool(site_of(request).discord.use_token, None)
    return JSONResponse({"reload": True})


async def untie(request: Request) -> Response:
    await run_in_threadpool(site_of(request).discord.ties.untie, request.path_params["campaign"])
    return JSONResponse({"reload": True})


routes = [
    gm_route("/discord", settings_page),
    gm_route("/discord/state", state),
    gm_route("/discord/trouble", trouble),
    gm_route("/discord/token", use_token, "POST"),
    gm_route("/discord/forget", forget_token, "POST"),
    gm_route("/discord/ties/{campaign}/untie", untie, "POST"),
]
