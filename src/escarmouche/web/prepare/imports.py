"""Bringing characters in. Reading a file keeps nothing: the page holds what was understood until the GM saves it."""

import hashlib
import secrets
from collections.abc import Sequence
from itertools import compress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from escarmouche.abilities.entries import Entry
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import Name
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.characters import Imported
from escarmouche.importers.common.draft import NO_NAME
from escarmouche.library.abilities import SavedAbility, abilities, import_ability, is_namesake
from escarmouche.library.characters import Arrival, ids_by_name, save_characters
from escarmouche.library.held import described
from escarmouche.library.prepared import Prepared, load_prepared, save_prepared
from escarmouche.messages import Unreadable, say
from escarmouche.reader.entries import read_entry
from escarmouche.reader.fighters import RulesName
from escarmouche.reader.reading import read
from escarmouche.service.preparing import FIRST_SYSTEM, SYSTEMS, looks_like_a_player, read_characters
from escarmouche.web.access import FILE_BODY, body_of, gm_route, json_of, site_of
from escarmouche.web.prepare.picker import on_side
from escarmouche.web.prepare.sheet_forms import carried_sheet, figures, for_forms, json_text, rules_named
from escarmouche.web.rendering import page, speak_as, translator

_LONGEST_FILE_NAME = 200
_MOST_OPENED = 20
_OPENED = "/import/opened"


class _Reviewed(Struct):
    """`keep` is what becomes of it in the library: added, put in its namesake's place, or nothing.

    `name` is the one typed for a sheet that gave none of its own.
    """

    rules: RulesName
    sheet: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "replace", "no", "skip"]
    player: bool = False
    name: Name | None = None


class _ReviewedAbility(Struct):
    rules: RulesName
    entry: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "replace", "skip"]


class _Review(Struct):
    entries: dict[str, _Reviewed] = {}
    abilities: dict[str, _ReviewedAbility] = {}


def _destination(request: Request) -> Prepared | None:
    """The prepared fight that they are for, if not the library alone."""
    if (id := request.query_params.get("encounter")) is None:
        return None
    if (prepared := load_prepared(site_of(request).store, id)) is None:
        raise HTTPException(404)
    speak_as(request, prepared.rules)
    return prepared


async def dialog(request: Request) -> Response:
    prepared = _destination(request)
    system = prepared.system if prepared else rules_named(request.query_params.get("rules", FIRST_SYSTEM.name)).name
    query = f"encounter={prepared.id}" if prepared else f"rules={system}"
    return page(request, "prepare/import.html", system=system, query=query)


async def understand(request: Request) -> Response:
    content, prepared = await body_of(request, FILE_BODY), _destination(request)
    source = request.query_params.get("name", "")[-_LONGEST_FILE_NAME:]
    at_hand = prepared.rules if prepared else rules_named(request.query_params.get("rules", FIRST_SYSTEM.name))
    try:
        store = site_of(request).store
        imported = await run_in_threadpool(read_characters, content, source, at_hand, store, insist=bool(prepared))
    except Unreadable as error:
        faults = [fault._replace(source="") for fault in error.faults]
        return page(request, "prepare/understood.html", source=source, faults=faults)
    reading = await _reading(request, imported, source, prepared)
    return page(request, "prepare/understood.html", faults=[], for_fight=bool(prepared), opened=False, **reading)


async def _reading(request: Request, imported: Imported, source: str, prepared: Prepared | None) -> dict[str, Any]:
    """What the page shows of one file."""
    taken = {rules: ids_by_name(site_of(request).store, rules) for rules in SYSTEMS.values()}

    def entry(at: int, rules: Ruleset, sheet: Sheet) -> tuple[Any, bool, str | None]:
        suggested = None if at not in imported.unnamed else "" if sheet.name == NO_NAME else sheet.name
        setting = prepared.setting if prepared else rules.setting()
        return figures(rules, setting, sheet), fold(sheet.name) in taken[rules], suggested

    own = [(at, *one) for at, one in enumerate(imported.entries) if not prepared or one[0] is prepared.rules]
    others = [sheet.name for rules, sheet in imported.entries if prepared and rules is not prepared.rules]
    warnings = [*imported.warnings, *([say("prepare.import.other_rules", names=others)] if others else [])]
    saved = abilities(site_of(request).store)
    return {
        "source": source,
        "entries": await run_in_threadpool(lambda: [entry(*one) for one in own]),
        "warnings": [for_forms(warning) for warning in warnings if warning.code not in ("name_needed", "no_name")],
        "abilities": [
            (rules.name, described(rules, entry), any(_clashes(one, rules, entry) for one in saved))
            for rules, entry in imported.abilities
        ],
        "as_player": looks_like_a_player(imported, source),
        "token": secrets.token_hex(4),
    }


def _clashes(saved: SavedAbility, rules: Ruleset, entry: Entry) -> bool:
    return saved.rules is rules and is_namesake(saved.entry, entry) and saved.entry != entry


def _opened(request: Request) -> dict[bytes, tuple[str, Imported]]:
    """The character files given to the home page, by their content, until they are saved or turned down."""
    state = request.app.state
    state.opened = opened = getattr(state, "opened", {})
    return opened


def open_characters(request: Request, content: bytes, source: str) -> str:
    """Reads a file of characters, and gives the address of the page that shows it. It is slow."""
    opened = _opened(request)
    imported = read_characters(content, source, FIRST_SYSTEM, site_of(request).store, insist=False)
    opened[hashlib.sha256(content).digest()] = source, imported
    for oldest in list(opened)[:-_MOST_OPENED]:
        opened.pop(oldest, None)
    return _OPENED


def waiting_characters(request: Request) -> str | None:
    """The address of that page, if it has anything to show."""
    return _OPENED if _opened(request) else None


async def show_opened(request: Request) -> Response:
    readings = [await _reading(request, imported, source, None) for source, imported in list(_opened(request).values())]
    return page(request, "prepare/opened.html", readings=readings) if readings else RedirectResponse("/library", 303)


async def save_opened(request: Request) -> Response:
    rules, _ = await _save(request, None)
    _opened(request).clear()
    return JSONResponse({"go": f"/library?rules={rules}"})


async def forget_opened(request: Request) -> Response:
    _opened(request).clear()
    return JSONResponse({"go": "/"})


async def save(request: Request) -> Response:
    for_fight = _destination(request)
    rules, names = await _save(request, for_fight.rules if for_fight else None)
    notice = translator(request)("prepare.notice.imported", count=len(names), names=names[:12])
    reply = {"refresh": True, "close": True, "notice": notice}
    return JSONResponse(reply if for_fight else {**reply, "show": f"/library?rules={rules}"})


async def _save(request: Request, fight_rules: Ruleset | None) -> tuple[str, list[str]]:
    """All of them or none. Gives the rules of the first, and their names."""
    review = read(await json_of(request, FILE_BODY), _Review)
    wanted = [one for one in review.entries.values() if one.keep != "skip" and (fight_rules or one.keep != "no")]
    own = [(SYSTEMS[one.rules], one) for one in review.abilities.values() if one.keep != "skip"]
    written = [(rules, read_entry(rules, json_text(one.entry)), one.keep == "replace") for rules, one in own]
    if not wanted and not written:
        raise Unreadable(say("prepare.fault.nothing_to_import"))
    arrivals = await run_in_threadpool(lambda: [_arrival(one, fight_rules) for one in wanted])
    kept = [one.keep != "no" for one in wanted]
    store, prepared = site_of(request).store, _destination(request) if fight_rules else None
    with store.writing():
        saved = iter(save_characters(store, compress(arrivals, kept)))
        characters = [next(saved) if is_kept else None for is_kept in kept]
        sheets = [
            (own.sheet, own.id) if own else (one.sheet, None) for one, own in zip(arrivals, characters, strict=True)
        ]
        if prepared:
            _join(request, prepared, sheets)
        names = [import_ability(store, rules, entry, replaces=replaces).shown for rules, entry, replaces in written]
    return (arrivals[0].rules if arrivals else written[0][0]).name, [*(sheet.name for sheet, _ in sheets), *names]


def _arrival(entry: _Reviewed, fight_rules: Ruleset | None) -> Arrival:
    rules = fight_rules or SYSTEMS[entry.rules]
    sheet = carried_sheet(rules, entry.sheet)
    if (name := entry.name or sheet.name) == NO_NAME:
        raise Unreadable(say("imports.page.name_missing"))
    # The GM agreed to replace the namesake that was shown, and no other.
    replaces = entry.keep == "replace" and fold(name) == fold(sheet.name)
    return Arrival(rules, replace(sheet, name=name, player=entry.player), replaces)


def _join(request: Request, prepared: Prepared, sheets: Sequence[tuple[Sheet, str | None]]) -> None:
    """Each with its id in the library, if it has one."""
    # One fighter of each kind on each side tells a newcomer's side as well as all of them would.
    present = {(one.side, one.player): one for one in prepared.sheets()}
    for sheet, id in sheets:
        placed = on_side(request, sheet, sheet.side, list(present.values()))
        present.setdefault((placed.side, placed.player), placed)
        prepared.add(placed, id, sheet if id else None)
    save_prepared(site_of(request).store, prepared)


routes = [
    gm_route("/import", dialog),
    gm_route("/import", save, "POST"),
    gm_route("/import/read", understand, "POST"),
    gm_route(_OPENED, show_opened),
    gm_route(_OPENED, save_opened, "POST"),
    gm_route(f"{_OPENED}/forget", forget_opened, "POST"),
]
