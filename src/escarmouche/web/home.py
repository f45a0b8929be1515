"""The home page: every fight, the examples, and opening a file."""

from datetime import datetime
from functools import cache, partial

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.exports.bundle import is_fight_file, open_fight_file
from escarmouche.importers.encounters import load_encounter
from escarmouche.library.prepared import prepared_fights, prepared_from, save_prepared
from escarmouche.play.scripts import open_at_table
from escarmouche.play.seats import Viewer
from escarmouche.play.session import Session
from escarmouche.reader.encounter import Encounter, is_encounter, read_encounter
from escarmouche.reader.examples import examples
from escarmouche.reader.reading import read
from escarmouche.reader.words import shown
from escarmouche.storage.journal import list_fights
from escarmouche.storage.saved_items import character_named
from escarmouche.web.access import FILE_BODY, body_of, fight_route, gm_route, json_of, site_of
from escarmouche.web.prepare.imports import open_characters
from escarmouche.web.rendering import page, translator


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


async def home(request: Request) -> Response:
    store, pattern = site_of(request).store, translator(request)("prepare.home.date")
    fights = list_fights(store)
    return page(
        request,
        "home.html",
        going=[fight for fight in fights if not fight.archived],
        archived=[fight for fight in fights if fight.archived],
        prepared=[(one, updated) for one, updated in prepared_fights(store) if one.title or one.entries],
        examples=_examples(),
        when=lambda moment: datetime.fromtimestamp(moment).strftime(pattern),
    )


async def play_example(request: Request) -> Response:
    site = site_of(request)
    session = site.welcome(open_at_table(_example(request), site.seed, store=site.store))
    return JSONResponse({"go": f"/fights/{session.id}"})


async def prepare_example(request: Request) -> Response:
    return JSONResponse(
        {"go": f"/encounters/{save_prepared(site_of(request).store, prepared_from(_example(request)))}"}
    )


async def open_file(request: Request) -> Response:
    site, content = site_of(request), await body_of(request, FILE_BODY)
    source = shown(request.query_params.get("name", ""))
    if is_fight_file(content):
        return JSONResponse({"go": f"/fights/{site.welcome(open_fight_file(site.store, content, source)).id}"})
    if not await run_in_threadpool(is_encounter, content, source):
        return JSONResponse({"go": await open_characters(request, content, source)})
    encounter = read_encounter(content, source=source, library=partial(character_named, site.store))
    return JSONResponse({"go": f"/encounters/{save_prepared(site.store, prepared_from(encounter))}"})


async def archive(request: Request, session: Session, viewer: Viewer) -> Response:
    session.amend(archived=read(await json_of(request), _Archiving).archived)
    return JSONResponse({"refresh": True})


async def delete(request: Request) -> Response:
    """It opens no session, so that a fight which can no longer be read can still be deleted."""
    site_of(request).delete(request.path_params["fight"])
    return JSONResponse({"refresh": True})


routes = [
    gm_route("/", home),
    gm_route("/open", open_file, "POST"),
    gm_route("/examples/{name}/play", play_example, "POST"),
    gm_route("/examples/{name}/prepare", prepare_example, "POST"),
    fight_route("/fights/{fight}/archive", archive, "POST", gm_only=True),
    gm_route("/fights/{fight}/delete", delete, "POST"),
]
