"""Choosing who joins a fight, prepared or under way: saved characters and stock foes."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS, Name, Rounds
from escarmouche.engine.sheets import CharacterState, Placement, Sheet
from escarmouche.library.characters import characters
from escarmouche.library.prepared import likely_side
from escarmouche.library.stock import stock_foes
from escarmouche.messages import Unreadable, say
from escarmouche.reader.reading import read
from escarmouche.service import Campaign
from escarmouche.web.access import json_of, site_of
from escarmouche.web.prepare.sheet_forms import figures
from escarmouche.web.rendering import language_of, page, translator


class Pick(NamedTuple):
    """One from the library has that character's id, and its sheet as `base`."""

    sheet: Sheet
    library: str | None = None
    base: Sheet | None = None


_Count = Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)]


class Choice(Struct):
    """`counts` has the count of single picks, under `of-KEY`. `count` is for the foes that have none of their own."""

    picks: Annotated[tuple[Name, ...], Meta(max_length=MAX_FIGHTERS)] = ()
    count: _Count = 1
    counts: dict[Name, _Count] = {}
    side: Name | None = None
    arrives: Rounds | None = None
    hidden: bool = False


def picker_dialog(
    request: Request, campaign: Campaign, setting: Any, present: Sequence[Sheet], import_path: str | None = None
) -> Response:
    """It posts to the address that it came from, and has its blank form under `/new`."""
    picks = {key: pick for key, pick in _on_offer(request, campaign).items() if not _is_there(pick, present)}
    offered = [(key, pick, figures(campaign.rules, setting, pick.sheet)) for key, pick in picks.items()]
    return page(
        request,
        "prepare/picker.html",
        saved=[(key, shown) for key, pick, shown in offered if pick.library],
        stock=[(key, shown) for key, pick, shown in offered if not pick.library],
        sides=list(dict.fromkeys(sheet.side for sheet in present if sheet.side)),
        side=request.query_params.get("side", ""),
        import_path=import_path,
    )


async def read_choice(request: Request) -> Choice:
    return read(await json_of(request), Choice)


def picked(request: Request, campaign: Campaign, choice: Choice, present: Sequence[Sheet]) -> list[Pick]:
    offered = _on_offer(request, campaign)
    if not choice.picks or not set(choice.picks) <= set(offered):
        raise Unreadable(say("prepare.fault.pick_gone" if choice.picks else "prepare.fault.no_pick"))
    picks: list[Pick] = []
    for key in (key for key in choice.picks if not _is_there(offered[key], present)):
        sheet = _placed(campaign.rules, offered[key].sheet, choice, choice.counts.get(f"of-{key}"))
        sheet = on_side(request, sheet, choice.side, [*present, *(pick.sheet for pick in picks)])
        picks.append(offered[key]._replace(sheet=sheet))
    return picks


def _is_there(pick: Pick, present: Sequence[Sheet]) -> bool:
    """A player's character is in a fight once."""
    return pick.sheet.player and any(sheet.saved_id == pick.library for sheet in present)


def _placed(rules: Ruleset, saved: Sheet, choice: Choice, count: int | None) -> Sheet:
    """A player's character comes as it is, at once and in sight."""
    sheet = saved.without(Placement)
    if not saved.player:
        sheet = replace(sheet, arrives=choice.arrives, hidden=choice.hidden)
    is_group = (saved.count or 1) > 1
    count = count or (saved.count if is_group or saved.player else choice.count) or 1
    if count == 1:
        return sheet
    flags = {key: getattr(saved, key) if is_group else True for key in rules.forms.sheet.group_flags}
    return replace(sheet if is_group else sheet.without(CharacterState), count=count, **flags)


def on_side(request: Request, sheet: Sheet, side: str | None, present: Sequence[Sheet]) -> Sheet:
    """On that side, spelled as the fight already spells it. With none, on the likeliest."""
    t = translator(request)
    side = side or likely_side(sheet, present, (t("prepare.side.foes"), t("prepare.side.heroes")))
    return replace(sheet, side=next((one.side for one in present if fold(one.side or "") == fold(side)), side))


def _on_offer(request: Request, campaign: Campaign) -> dict[str, Pick]:
    saved = {one.id: Pick(one.sheet, one.id, one.sheet) for one in characters(site_of(request).store, campaign)}
    return saved | {key: Pick(sheet) for key, sheet in stock_foes(campaign.rules, language_of(request)).items()}
