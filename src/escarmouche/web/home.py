"""The home page: every fight, the examples, and opening a file."""

from functools import cache

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.campaign.overview import last_used, overviews
from escarmouche.campaign.programme import programme
from escarmouche.importers.encounters import load_encounter
from escarmouche.library.prepared import prepared_from, save_prepared
from escarmouche.messages import Unreadable, say
from escarmouche.reader.encounter import Encounter, is_encounter, read_encounter
from escarmouche.reader.examples import examples
from escarmouche.reader.reading import read
from escarmouche.reader.words import shown
from escarmouche.service import Table, is_fight_file
from escarmouche.service.backup_checks import is_database
from escarmouche.service.preparing import SYSTEMS
from escarmouche.text.catalogue import language_tag
from escarmouche.web.access import FILE_BODY, body_of, fight_route, gm_route, json_in, site_of
from escarmouche.web.prepare import opened
from escarmouche.web.rendering import PageTranslator, language_of, page

_LATEST = 12


class _Archiving(Struct):
    archived: bool = True


@cache
def _examples() -> dict[str, Encounter]:
    """By system, and those that start at the beginning first."""
    loaded = [(path.stem, load_encounter(path)) for path in examples()]
    return dict(sorted(loaded, key=lambda pair: (pair[1].rules.name, bool(pair[1].script))))


def _example(request: Request) -> Encounter:
    if (name := request.path_params["name"]) not in _examples():
        raise HTTPException(404)
    return _examples()[name]


def _home(request: Request) -> Response:
    """Of the fights it shows the latest, unless it is asked for `all`."""
    site, language = site_of(request), language_of(request)
    fights, most = site.tables.fights(), None if "all" in request.query_params else _LATEST
    current, archived = ([one for one in fights if bool(one.archived) is flag] for flag in (False, True))
    known = overviews(site.store)
    return page(
        request,
        "home.html",
        systems=list(SYSTEMS),
        words_of=lambda system: PageTranslator(language_tag(language, system)),
        overviews=[one for one in known if one.is_in_use],
        campaigns={one.campaign.id: one.campaign for one in known},
        going=[one for one in current if not one.over],
        ended=[one for one in current if one.over],
        archived=archived,
        most=most,
        behind={one.campaign for one in fights if one.over and not one.settled},
        programme=programme(site.store, fights=fights),
        examples=_examples(),
        notices=site.store.notices,  # Reading the lists above may have added some.
        waiting=opened.waiting_characters(request),
    )


async def home(request: Request) -> Response:
    return await run_in_threadpool(_home, request)


async def play_example(request: Request) -> Response:
    fight_id = await run_in_threadpool(lambda: site_of(request).tables.start(_example(request)))
    return JSONResponse({"go": f"/fights/{fight_id}"})


async def prepare_example(request: Request) -> Response:
    return await run_in_threadpool(lambda: _prepare(request, _example(request)))


def _prepare(request: Request, encounter: Encounter) -> Response:
    store = site_of(request).store
    prepared = prepared_from(encounter, last_used(store, encounter.rules))
    return JSONResponse({"go": f"/encounters/{save_prepared(store, prepared)}"})


async def open_file(request: Request) -> Response:
    return await run_in_threadpool(_open_file, request, await body_of(request, FILE_BODY))


def _open_file(request: Request, content: bytes) -> Response:
    """Characters are `waiting`: nothing of them is kept until the GM has seen their page."""
    tables, source = site_of(request).tables, shown(request.query_params.get("name", ""))
    if is_database(content):
        raise Unreadable(say("backups.refused.opened", name=source))
    if is_fight_file(content):
        return JSONResponse({"go": f"/fights/{tables.open_file(content, source)}"})
    if not is_encounter(content, source):
        return JSONResponse({"go": opened.open_characters(request, content, source), "waiting": True})
    return _prepare(request, read_encounter(content, source=source, library=tables.library))


def archive(request: Request, table: Table) -> Response:
    table.change_settings(archived=read(json_in(request), _Archiving).archived)
    return JSONResponse({"refresh": True})


async def delete(request: Request) -> Response:
    """No `fight_route`: a fight which cannot be read must still be deleted."""
    await run_in_threadpool(site_of(request).tables.delete, request.path_params["fight"])
    return JSONResponse({"refresh": True})


routes = [
    gm_route("/", home),
    gm_route("/open", open_file, "POST"),
    gm_route("/examples/{name}/play", play_example, "POST"),
    gm_route("/examples/{name}/prepare", prepare_example, "POST"),
    fight_route("/fights/{fight}/archive", archive, "POST", gm_only=True),
    gm_route("/fights/{fight}/delete", delete, "POST"),
    *opened.routes,
]
