"""Bringing characters in. Reading a file keeps nothing: the page holds what was understood until the GM saves it."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from escarmouche.abilities.entries import Entry
from escarmouche.campaign.overview import last_used
from escarmouche.campaign.updates import add_imported, apply_update, only_that_of, recognised, start_afresh, update_by
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import Name
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.characters import Imported
from escarmouche.importers.common.draft import NO_NAME
from escarmouche.library.abilities import abilities, import_ability, is_namesake
from escarmouche.library.characters import SavedCharacter, character_with
from escarmouche.library.held import described
from escarmouche.library.prepared import Prepared, load_prepared, save_prepared, with_own
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader.entries import read_entry
from escarmouche.reader.fighters import RulesName
from escarmouche.reader.reading import read
from escarmouche.service import Campaign
from escarmouche.service.preparing import (
    FIRST_SYSTEM,
    SYSTEMS,
    Store,
    StoreLibrary,
    looks_like_a_player,
    read_characters,
)
from escarmouche.web.access import FILE_BODY, body_of, campaign_of, gm_route, json_of, site_of
from escarmouche.web.prepare.picker import on_side
from escarmouche.web.prepare.sheet_forms import carried_sheet, figures, for_forms, json_text
from escarmouche.web.rendering import page, speak_as, translator

LONGEST_FILE_NAME = 200
_MOST_OPENED = 20
_OPENED = "/import/opened"


class _Reviewed(Struct):
    """`keep` is what becomes of it in the library: added, made the update of a `character`, put in that one's place, or
    nothing. `name` is the one typed for a sheet that gave none of its own.
    """

    rules: RulesName
    sheet: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "update", "replace", "no", "skip"]
    campaign: Name | None = None
    character: Name | None = None
    answers: dict[str, Literal["kept", "file"]] = {}
    player: bool = False
    name: Name | None = None


class _ReviewedAbility(Struct):
    rules: RulesName
    entry: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "replace", "skip"]
    campaign: Name | None = None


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


def _at_hand(request: Request, prepared: Prepared | None) -> Campaign:
    return site_of(request).tables.campaigns.get(prepared.campaign) if prepared else campaign_of(request)


def _updated(request: Request) -> SavedCharacter | None:
    """The character that the GM has said the file is, whatever name it gives."""
    id = request.query_params.get("character")
    return character_with(site_of(request).store, id, campaign_of(request)) if id else None


async def dialog(request: Request) -> Response:
    prepared, updated = _destination(request), _updated(request)
    campaign = _at_hand(request, prepared)
    query = f"encounter={prepared.id}" if prepared else f"campaign={campaign.id}"
    query += f"&character={updated.id}" if updated else ""
    return page(request, "prepare/import.html", system=campaign.rules.name, query=query, updated=updated)


async def understand(request: Request) -> Response:
    content, prepared, updated = await body_of(request, FILE_BODY), _destination(request), _updated(request)
    source, campaign = request.query_params.get("name", "")[-LONGEST_FILE_NAME:], _at_hand(request, prepared)
    try:
        library, insist = StoreLibrary(site_of(request).store, campaign.id), bool(prepared or updated)
        imported = await run_in_threadpool(read_characters, content, source, campaign.rules, library, insist=insist)
        if updated:
            imported = only_that_of(updated, imported)
    except Unreadable as error:
        faults = [fault._replace(source="") for fault in error.faults]
        return page(request, "prepare/understood.html", source=source, faults=faults)
    reading = await run_in_threadpool(_reading, request, imported, source, prepared, campaign, updated)
    return page(request, "prepare/understood.html", faults=[], for_fight=bool(prepared), opened=False, **reading)


def _reading(
    request: Request,
    imported: Imported,
    source: str,
    prepared: Prepared | None = None,
    at_hand: Campaign | None = None,
    updated: SavedCharacter | None = None,
) -> dict[str, Any]:
    """What the page shows of one file. What is for another game goes to that game's last used campaign."""
    store = site_of(request).store
    into = {one: at_hand if at_hand and at_hand.rules is one else last_used(store, one) for one in SYSTEMS.values()}
    known = {rules: recognised(store, campaign) for rules, campaign in into.items()}
    present, claimed = prepared.saved_ones() if prepared else {}, set[str]()

    def entry(at: int, rules: Ruleset, sheet: Sheet) -> dict[str, Any]:
        suggested = None if at not in imported.unnamed else "" if sheet.name == NO_NAME else sheet.name
        saved = updated or known[rules].get(fold(sheet.name))
        update = update_by(store, saved, sheet) if saved and saved.id not in claimed else None
        claimed.update([saved.id] if saved else [])
        return {
            "shown": figures(rules, prepared.setting if prepared else rules.setting(), sheet),
            "campaign": into[rules],
            "suggested": suggested,
            "exists": bool(saved),
            "update": update,
            # A foe pasted into a fight, or one whose name is a guess, is seldom the saved one of that name.
            "is_likely": bool(
                saved and suggested is None and (not prepared or saved.sheet.player or saved.id in present)
            ),
        }

    own = [(at, *one) for at, one in enumerate(imported.entries) if not prepared or one[0] is prepared.rules]
    others = [sheet.name for rules, sheet in imported.entries if prepared and rules is not prepared.rules]
    warnings = [*imported.warnings, *([say("prepare.import.other_rules", names=others)] if others else [])]
    saved = {rules: abilities(store, campaign) for rules, campaign in into.items()}
    return {
        "source": source,
        "entries": [entry(*one) for one in own],
        "warnings": worth_showing(warnings),
        "abilities": [
            (into[rules], described(rules, entry), any(_clashes(one.entry, entry) for one in saved[rules]))
            for rules, entry in imported.abilities
        ],
        "as_player": looks_like_a_player(imported, source),
        "token": secrets.token_hex(4),
    }


def worth_showing(warnings: Iterable[Message]) -> list[Message]:
    return [for_forms(warning) for warning in warnings if warning.code not in ("name_needed", "no_name")]


def _clashes(saved: Entry, entry: Entry) -> bool:
    return is_namesake(saved, entry) and saved != entry


def _opened(request: Request) -> dict[bytes, tuple[str, Imported]]:
    """The character files given to the home page, by their content, until they are saved or turned down."""
    state = request.app.state
    state.opened = opened = getattr(state, "opened", {})
    return opened


def open_characters(request: Request, content: bytes, source: str) -> str:
    """Reads a file of characters, and gives the address of the page that shows it. It is slow."""
    opened = _opened(request)
    imported = read_characters(content, source, FIRST_SYSTEM, site_of(request).tables.library, insist=False)
    opened[hashlib.sha256(content).digest()] = source, imported
    for oldest in list(opened)[:-_MOST_OPENED]:
        opened.pop(oldest, None)
    return _OPENED


def waiting_characters(request: Request) -> str | None:
    """The address of that page, if it has anything to show."""
    return _OPENED if _opened(request) else None


async def show_opened(request: Request) -> Response:
    files = list(_opened(request).values())
    readings = [await run_in_threadpool(_reading, request, imported, source) for source, imported in files]
    return page(request, "prepare/opened.html", readings=readings) if readings else RedirectResponse("/library", 303)


async def save_opened(request: Request) -> Response:
    campaign, _ = await _save(request, None)
    _opened(request).clear()
    return JSONResponse({"go": f"/library?campaign={campaign.id}"})


async def forget_opened(request: Request) -> Response:
    _opened(request).clear()
    return JSONResponse({"go": "/"})


async def save(request: Request) -> Response:
    for_fight = _destination(request)
    campaign, names = await _save(request, _at_hand(request, for_fight) if for_fight else None)
    notice = translator(request)("prepare.notice.imported", count=len(names), names=names[:12])
    reply = {"refresh": True, "close": True, "notice": notice}
    is_at_hand = for_fight or (request.query_params and campaign_of(request).id == campaign.id)
    return JSONResponse(reply if is_at_hand else {**reply, "show": f"/library?campaign={campaign.id}"})


async def _save(request: Request, of_fight: Campaign | None) -> tuple[Campaign, list[str]]:
    """All of them or none. Gives the campaign of the first, and their names."""
    review, store = read(await json_of(request, FILE_BODY), _Review), site_of(request).store
    campaign_with = cache(site_of(request).tables.campaigns.get)
    wanted = [one for one in review.entries.values() if one.keep != "skip" and (of_fight or one.keep != "no")]
    own = [(campaign_with(one.campaign or one.rules), one) for one in review.abilities.values() if one.keep != "skip"]
    written = [(into, read_entry(into.rules, json_text(one.entry)), one.keep == "replace") for into, one in own]
    if not wanted and not written:
        raise Unreadable(say("prepare.fault.nothing_to_import"))
    places = [of_fight or campaign_with(one.campaign or one.rules) for one in wanted]
    sheets = await run_in_threadpool(lambda: list(map(_arrival, wanted, places)))
    arrivals = list(zip(wanted, places, sheets, strict=True))
    with store.writing():
        added = iter(add_imported(store, [(into, sheet) for one, into, sheet in arrivals if one.keep == "add"]))
        kept = [
            next(added)[::2] if one.keep == "add" else _taken(store, one, into, sheet) for one, into, sheet in arrivals
        ]
        if of_fight and (prepared := _destination(request)):
            _join(request, prepared, [(one, *saved) for one, saved in zip(wanted, kept, strict=True)])
        names = [import_ability(store, into, entry, replaces=replaces).shown for into, entry, replaces in written]
    return (places[0] if places else written[0][0]), [*(sheet.name for _, sheet in kept), *names]


def _arrival(entry: _Reviewed, campaign: Campaign) -> Sheet:
    sheet = carried_sheet(campaign.rules, entry.sheet)
    if (name := entry.name or sheet.name) == NO_NAME:
        raise Unreadable(say("imports.page.name_missing"))
    return replace(sheet, name=name, player=entry.player).without("saved_id")


def _taken(store: Store, entry: _Reviewed, campaign: Campaign, sheet: Sheet) -> tuple[str | None, Sheet]:
    """The id of the character that it updates or replaces, if any, and the sheet that results."""
    if entry.keep == "no":
        return None, sheet
    saved = character_with(store, entry.character or "", campaign)
    if entry.keep == "replace":
        return saved.id, start_afresh(store, saved, sheet)
    saved = saved._replace(sheet=replace(saved.sheet, player=entry.player))
    return saved.id, apply_update(store, saved, sheet, entry.answers)


def _join(request: Request, prepared: Prepared, sheets: Sequence[tuple[_Reviewed, str | None, Sheet]]) -> None:
    """Each with its id in the library, if it has one. Whoever is in the fight already is not doubled."""
    # One fighter of each kind on each side tells a newcomer's side as well as all of them would.
    present = {(one.side, one.player): one for one in prepared.sheets()}
    following = {entry.library for entry in prepared.entries if entry.sheet["name"] == entry.base.get("name")}
    following |= set(themselves := prepared.saved_ones())
    guests = {fold(one.sheet["name"]): one for one in prepared.entries if not one.library and one.sheet.get("player")}
    for reviewed, id, sheet in sheets:
        if id and id in following:
            continue
        if reviewed.keep == "no" and sheet.player and (entry := themselves.get(reviewed.character or "")):
            prepared.rewrite(entry, with_own(prepared.rules, prepared.sheet(entry), sheet))
            continue
        earlier = guests.pop(fold(sheet.name), None) if sheet.player else None
        placed = on_side(request, sheet, earlier.sheet.get("side") if earlier else sheet.side, list(present.values()))
        present.setdefault((placed.side, placed.player), placed)
        if earlier:
            prepared.entries.remove(earlier)
        prepared.add(placed, id, sheet if id else None)
    save_prepared(site_of(request).store, replace(prepared, untouched=False))


routes = [
    gm_route("/import", dialog),
    gm_route("/import", save, "POST"),
    gm_route("/import/read", understand, "POST"),
    gm_route(_OPENED, show_opened),
    gm_route(_OPENED, save_opened, "POST"),
    gm_route(f"{_OPENED}/forget", forget_opened, "POST"),
]
