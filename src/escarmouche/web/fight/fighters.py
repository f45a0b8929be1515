"""Who is in a fight under way: newcomers, a fighter's whole sheet, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.analysis.variations import own_summary
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.library.carry_over import carry_over
from escarmouche.messages import Refused, say
from escarmouche.play.orders import submit
from escarmouche.play.seats import Viewer
from escarmouche.play.session import Session
from escarmouche.reader.encounter import plain_data, read_command
from escarmouche.rulesets.common.gm import NOT_SETTABLE
from escarmouche.storage.records import Data
from escarmouche.web.access import fight_route, json_of
from escarmouche.web.prepare.picker import on_side, picked, picker_dialog, read_choice
from escarmouche.web.prepare.sheet_forms import labelling_faults, opened_sheet, read_form, sheet_dialog
from escarmouche.web.rendering import translator


def _present(session: Session) -> list[Sheet]:
    return [session.rules.current_sheet(session.state, fighter) for fighter in session.state.fighters.values()]


def _form(request: Request, session: Session, sheet: Sheet | None) -> Response:
    sides = [fighter.side for fighter in session.state.fighters.values()]
    place = "fighting" if sheet else "joining"
    return sheet_dialog(request, session.rules, sheet, place, setting=session.state.setting, sides=sides)


def _order(session: Session, do: str, arguments: Iterable[Data]) -> Response:
    if commands := [read_command(session.rules, {"who": GM, "do": do, **given}) for given in arguments]:
        submit(session, commands)
    return JSONResponse({"close": True})


def _changes(before: Sheet, after: Sheet, summary: Data) -> Data:
    """`summary` has the ranks that `after` implies."""
    old = asdict(before)
    changes = {key: new for key, new in asdict(after).items() if new != old[key] and key not in NOT_SETTABLE}
    for key, new in changes.items():
        if isinstance(new, dict):  # `set` merges these, so one that was rubbed out must be given its default.
            defaults = summary.get(key, {})
            ranks = {name: defaults.get(name, 0) for name in old[key]} | new
            changes[key] = {name: rank for name, rank in ranks.items() if rank != old[key].get(name)}
    return {key: plain_data(new) for key, new in changes.items() if new != {}}


async def picker(request: Request, session: Session, viewer: Viewer) -> Response:
    return picker_dialog(request, session.rules, session.state.setting, _present(session))


@labelling_faults
async def add_picked(request: Request, session: Session, viewer: Viewer) -> Response:
    picks = picked(request, session.rules, await read_choice(request), _present(session))
    return _order(session, "add", [{"fighter": pick.sheet} for pick in picks])


async def blank_form(request: Request, session: Session, viewer: Viewer) -> Response:
    return _form(request, session, None)


@labelling_faults
async def add_typed(request: Request, session: Session, viewer: Viewer) -> Response:
    sheet = read_form(session.rules, await json_of(request))
    return _order(session, "add", [{"fighter": on_side(request, sheet, sheet.side, _present(session))}])


async def sheet_form(request: Request, session: Session, viewer: Viewer) -> Response:
    if (fighter := session.state.fighters.get(who := request.path_params["who"])) is None:
        raise Refused(say("common.refusal.unknown_fighter", name=who))
    return _form(request, session, session.rules.current_sheet(session.state, fighter))


@labelling_faults
async def set_sheet(request: Request, session: Session, viewer: Viewer) -> Response:
    """Compared with the sheet that the form was opened on: a wound taken since then must stay."""
    form = await json_of(request)
    before = opened_sheet(session.rules, form.pop("before", ""))
    after = read_form(session.rules, form)
    changes = _changes(before, after, own_summary(session.rules, session.state.setting, after))
    return _order(session, "set", [{"target": request.path_params["who"], **changes}] if changes else [])


async def carry(request: Request, session: Session, viewer: Viewer) -> Response:
    names, t = carry_over(session), translator(request)
    return JSONResponse({"notice": t("prepare.notice.carried", names=names) if names else t("prepare.notice.nobody")})


routes = [
    fight_route("/fights/{fight}/add", picker, gm_only=True),
    fight_route("/fights/{fight}/add", add_picked, "POST", gm_only=True),
    fight_route("/fights/{fight}/add/new", blank_form, gm_only=True),
    fight_route("/fights/{fight}/add/new", add_typed, "POST", gm_only=True),
    fight_route("/fights/{fight}/fighters/{who:path}/sheet", sheet_form, gm_only=True),
    fight_route("/fights/{fight}/fighters/{who:path}/sheet", set_sheet, "POST", gm_only=True),
    fight_route("/fights/{fight}/carry-over", carry, "POST", gm_only=True),
]
