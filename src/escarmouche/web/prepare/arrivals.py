"""Saving what the GM has reviewed of an import, into the library and into a prepared fight."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from escarmouche.campaign.updates import add_imported, apply_update, last_imported, recognised, start_afresh
from escarmouche.engine.names import fold
from escarmouche.engine.schema import Name
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.common.draft import NO_NAME
from escarmouche.library.abilities import import_ability
from escarmouche.library.characters import character_with, with_own
from escarmouche.library.prepared import Prepared, load_prepared, save_prepared, strays
from escarmouche.messages import Unreadable, say
from escarmouche.reader.encounter import plain_data
from escarmouche.reader.entries import read_entry
from escarmouche.reader.fighters import RulesName
from escarmouche.reader.reading import read
from escarmouche.service import Campaign
from escarmouche.service.preparing import (
    Store,
)
from escarmouche.web.access import FILE_BODY, json_of, site_of
from escarmouche.web.prepare.picker import on_side
from escarmouche.web.prepare.sheet_forms import carried_sheet, json_text


class _Reviewed(Struct):
    """`keep` is what becomes of it in the library: added, made the update of a `character`, put in that one's place, or
    nothing. `name` is the one typed for a sheet that gave none of its own. `unknown` says that the page knew no
    character of that name.
    """

    rules: RulesName
    sheet: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "update", "replace", "no", "skip"]
    campaign: Name | None = None
    character: Name | None = None
    answers: dict[str, Literal["kept", "file"]] = {}
    player: bool = False
    name: Name | None = None
    unknown: bool = False


class _ReviewedAbility(Struct):
    rules: RulesName
    entry: Annotated[str, Meta(max_length=FILE_BODY)]
    keep: Literal["add", "replace", "skip"]
    campaign: Name | None = None


class _Review(Struct):
    entries: dict[str, _Reviewed] = {}
    abilities: dict[str, _ReviewedAbility] = {}


async def save_reviewed(request: Request, for_fight: Prepared | None = None) -> tuple[Campaign, list[str]]:
    """All of them or none. Gives the campaign of the first, and their names."""
    review, store = read(await json_of(request, FILE_BODY), _Review), site_of(request).store
    campaign_with = cache(site_of(request).tables.campaigns.get)
    of_fight = campaign_with(for_fight.campaign) if for_fight else None
    wanted = [one for one in review.entries.values() if one.keep != "skip" and (of_fight or one.keep != "no")]
    own = [(campaign_with(one.campaign or one.rules), one) for one in review.abilities.values() if one.keep != "skip"]
    written = [(into, read_entry(into.rules, json_text(one.entry)), one.keep == "replace") for into, one in own]
    if not wanted and not written:
        raise Unreadable(say("prepare.fault.nothing_to_import"))
    places = [of_fight or campaign_with(one.campaign or one.rules) for one in wanted]
    sheets = await run_in_threadpool(lambda: list(map(_arrival, wanted, places)))
    arrivals = list(zip(wanted, places, sheets, strict=True))
    with store.writing():
        known = cache(lambda id: recognised(store, campaign_with(id)))
        for one, into, sheet in arrivals:
            saved = known(into.id).get(fold(sheet.name)) if one.keep == "add" and one.unknown else None
            if saved and plain_data(last_imported(store, saved)) == plain_data(sheet):
                one.keep, one.character = "update", saved.id  # Another tab, or an earlier tap, has just saved it.
        added = iter(add_imported(store, [(into, sheet) for one, into, sheet in arrivals if one.keep == "add"]))
        kept = [
            next(added)[::2] if one.keep == "add" else _taken(store, one, into, sheet) for one, into, sheet in arrivals
        ]
        if for_fight and (prepared := load_prepared(store, for_fight.id)):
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
    gone = strays(site_of(request).store, prepared)
    unsaved = (one for one in prepared.entries if not one.library or one.key in gone)
    guests = {fold(one.sheet["name"]): one for one in unsaved if one.sheet.get("player")}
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
