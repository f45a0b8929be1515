"""Bringing characters in. Reading a file keeps nothing: the page holds what was understood until the GM saves it."""

import secrets
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.files.characters import Imported, import_characters
from escarmouche.files.fighters import RulesName
from escarmouche.files.reading import read
from escarmouche.messages import Unreadable, say
from escarmouche.rulesets.registry import RULESETS
from escarmouche.table.library import free_name, ids_by_name, save_character
from escarmouche.table.prepared import Prepared, load_prepared, save_prepared
from escarmouche.web.access import FILE_BODY, body_of, gm_route, json_of, site_of
from escarmouche.web.picker import on_side
from escarmouche.web.rendering import page, translator
from escarmouche.web.sheet_forms import carried_sheet, figures, for_forms, rules_named

_CAN_SAY_PLAYER = (".yaml", ".yml", ".csv", ".tsv", ".xlsx")
_LONGEST_FILE_NAME = 200


class _Reviewed(Struct):
    """`keep` is what becomes of it in the library: added, put in its namesake's place, or nothing."""

    rules: RulesName
    sheet: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "replace", "no", "skip"]
    player: bool = False


class _Review(Struct):
    entries: dict[str, _Reviewed] = {}


def _destination(request: Request) -> Prepared | None:
    """The prepared fight that they are for, if not the library alone."""
    if (id := request.query_params.get("encounter")) is None:
        return None
    if (prepared := load_prepared(site_of(request).store, id)) is None:
        raise HTTPException(404)
    return prepared


async def dialog(request: Request) -> Response:
    prepared = _destination(request)
    system = prepared.system if prepared else rules_named(request.query_params.get("rules", "l5r")).name
    query = f"encounter={prepared.id}" if prepared else f"rules={system}"
    return page(request, "prepare/import.html", system=system, query=query)


def _imported(content: bytes, source: str, rules: Ruleset, *, insist: bool) -> Imported:
    """A sheet that would suit both systems is for these `rules`. With `insist`, one for the other is refused."""
    try:
        return import_characters(content, source=source, rules=rules if insist else None)
    except Unreadable as error:
        if insist or all(fault.message.code != "which_rules" for fault in error.faults):
            raise
        return import_characters(content, source=source, rules=rules)


def _looks_like_a_player(imported: Imported, source: str) -> bool:
    """A sheet that comes alone, in a format that cannot say whose it is, is most often a player's."""
    sheet = imported.sheets[0]
    alone = len(imported.entries) == 1 and not (sheet.side or sheet.count or getattr(sheet, "is_stat_block", False))
    return alone and not source.lower().endswith(_CAN_SAY_PLAYER)


async def understand(request: Request) -> Response:
    content, prepared = await body_of(request, FILE_BODY), _destination(request)
    store, source = site_of(request).store, request.query_params.get("name", "")[-_LONGEST_FILE_NAME:]
    at_hand = prepared.rules if prepared else rules_named(request.query_params.get("rules", "l5r"))
    try:
        imported = await run_in_threadpool(_imported, content, source, at_hand, insist=bool(prepared))
    except Unreadable as error:
        faults = [fault._replace(source="") for fault in error.faults]
        return page(request, "prepare/understood.html", source=source, faults=faults)
    taken = {rules: ids_by_name(store, rules) for rules in RULESETS.values()}
    entries = [
        (figures(rules, prepared.setting if prepared else rules.setting(), sheet), fold(sheet.name) in taken[rules])
        for rules, sheet in imported.entries
        if not prepared or rules is at_hand
    ]
    others = [sheet.name for rules, sheet in imported.entries if prepared and rules is not at_hand]
    warnings = [*imported.warnings, *([say("prepare.import.other_rules", names=others)] if others else [])]
    return page(
        request,
        "prepare/understood.html",
        source=source,
        faults=[],
        entries=entries,
        warnings=list(map(for_forms, warnings)),
        for_fight=bool(prepared),
        as_player=_looks_like_a_player(imported, source),
        token=secrets.token_hex(4),
    )


async def save(request: Request) -> Response:
    """All of them or none."""
    review, prepared = read(await json_of(request, FILE_BODY), _Review), _destination(request)
    store, t = site_of(request).store, translator(request)
    wanted = [entry for entry in review.entries.values() if entry.keep != "skip" and (prepared or entry.keep != "no")]
    if not wanted:
        raise Unreadable(say("prepare.fault.nothing_to_import"))
    names, present = [], prepared.sheets() if prepared else []
    with store.writing():
        for entry in wanted:
            rules = prepared.rules if prepared else RULESETS[entry.rules]
            sheet, id = replace(carried_sheet(rules, entry.sheet), player=entry.player), None
            if entry.keep == "add":
                sheet = replace(sheet, name=free_name(store, rules, sheet.name))
            if entry.keep != "no":
                id = save_character(store, rules, sheet, ids_by_name(store, rules).get(fold(sheet.name)))
            if prepared:
                present.append(on_side(request, sheet, sheet.side, present))
                prepared.add(present[-1], id, sheet if id else None)
            names.append(sheet.name)
        if prepared:
            save_prepared(store, prepared)
    reply = {"refresh": True, "close": True, "notice": t("prepare.notice.imported", count=len(names), names=names[:12])}
    return JSONResponse(reply if prepared else {**reply, "show": f"/library?rules={wanted[0].rules}"})


routes = [gm_route("/import", dialog), gm_route("/import", save, "POST"), gm_route("/import/read", understand, "POST")]
