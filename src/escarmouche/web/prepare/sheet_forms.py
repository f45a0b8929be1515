"""A fighter's form: what it is drawn from, and how its values become a sheet.

A list's rows come as a mapping (`list.r3.name`), so that a fault finds its row whichever were removed.
"""

import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import msgspec
from msgspec.structs import fields
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.forms import SheetForm
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import choices_of
from escarmouche.engine.sheets import Morale, Sheet
from escarmouche.library.characters import is_out, wear
from escarmouche.library.held import granted_to, held_by, with_held
from escarmouche.library.merging import merged
from escarmouche.messages import Fault, Message, Unreadable, say
from escarmouche.reader.encounter import plain_data, read_sheet
from escarmouche.reader.entries import OWN
from escarmouche.reader.reading import inside, read
from escarmouche.service import Campaign
from escarmouche.service.preparing import SYSTEMS
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import key_label
from escarmouche.web.form_parts import numbers_in, row_lists
from escarmouche.web.rendering import page, speak_as, translator

P = ParamSpec("P")
_ROW = re.compile(r"r\w+")


def rules_named(name: object) -> Ruleset:
    if not isinstance(name, str) or name not in SYSTEMS:
        raise HTTPException(404)
    return SYSTEMS[name]


def figures(rules: Ruleset, setting: Any, sheet: Sheet) -> dict[str, Any]:
    """What the templates show of a sheet."""
    form, summary = rules.forms.sheet, rules.summary(setting, sheet)
    shown: dict[str, Any] = {"summary": summary, "brief": form.brief(sheet, summary), "wear": wear(rules, sheet)}
    shown["dead"] = rules.resting.is_dead(setting, sheet)
    shown["out"] = bool(shown["wear"]) and is_out(rules, setting, sheet)
    return {"system": rules.name, "sheet": sheet, "form": form, **shown}


def sheet_dialog(
    request: Request,
    campaign: Campaign,
    sheet: Sheet | None,
    place: str,
    *,
    setting: Any = None,
    sides: Iterable[str | None] = (),
    draft: Mapping[str, Any] | None = None,
    is_saved: bool = True,
) -> Response:
    """The form, which posts to the address that it came from. `place` is `library`, `joining` or `fighting`.

    The form of a sheet that `is_saved` posts that sheet too, as `before`.
    """
    speak_as(request, rules := campaign.rules)
    setting, form = setting or rules.setting(), rules.forms.sheet
    data = plain_data(sheet) if sheet else {**form.first_draft, **(draft or {})}
    whole = sheet or read_sheet(rules, {**data, "name": "?"})
    return page(
        request,
        "prepare/sheet.html",
        s=form.to_form(data),
        before=data if sheet and is_saved else None,
        is_new=sheet is None,
        place=place,
        levels=rules.levels,
        ways_out=choices_of(Morale)["then"],
        library=campaign.id,
        setting=plain_data(setting),
        sides=list(dict.fromkeys(filter(None, sides))),
        shown=figures(rules, setting, whole),
        held=held_by(rules, whole),
        granted=granted_to(rules, whole),
    )


def read_form(rules: Ruleset, form: Mapping[str, Any], before: Sheet | None = None) -> Sheet:
    """Each fault's field is the name of a control, or of a group of them. `before` is what the form opened on."""
    places: dict[str, str] = {}
    declared = rules.forms.sheet
    lists = {*row_lists(declared.parts), OWN}
    data = {key: _with_lists(value, key, key, lists, places) for key, value in form.items() if value != []}
    if isinstance(morale := data.get("morale"), dict) and not any(one for key, one in morale.items() if key != "then"):
        del data["morale"]  # Its controls are always posted.
    try:
        extras = read({key: data.pop(key, None) for key in declared.extras.__struct_fields__}, declared.extras)
        sheet = read_sheet(rules, declared.from_form(with_held(data), extras))
    except Unreadable as error:
        raise Unreadable(*(_at_control(fault, places) for fault in error.faults)) from None
    if faults := list(_over_limits(declared, sheet, before)):
        raise Unreadable(*faults)
    return _without_defaults(sheet)


def _over_limits(declared: SheetForm, sheet: Sheet, before: Sheet | None) -> Iterator[Fault]:
    """A file or the GM's `set` may go over a form's limit, and what they gave can be saved again as it is."""
    numbers = {number.key: number for number in numbers_in(declared.parts)}
    for key, limit in ((key, number.at_most) for key, number in numbers.items() if number.at_most):
        value, most = getattr(sheet, key), getattr(sheet, limit)
        if before and (value, most) == (getattr(before, key), getattr(before, limit)):
            continue
        most = numbers[limit].hint if most is None else most
        if value is not None and value > most and declared.warnings(sheet):  # An ability may raise the limit.
            yield Fault(say("prepare.fault.at_most", most=most), field=key)


def read_edit(rules: Ruleset, form: Mapping[str, Any], stored: Sheet) -> Sheet:
    """The stored sheet with what was changed in the form, which may have been open while another changed it."""
    typed = read_form(rules, {key: value for key, value in form.items() if key != "before"}, stored)
    if "before" not in form:
        return typed
    opened, mine, theirs = map(plain_data, map(_without_defaults, (opened_sheet(rules, form["before"]), typed, stored)))
    return typed if opened == theirs else _without_defaults(read_sheet(rules, merged(opened, mine, theirs)))


def opened_sheet(rules: Ruleset, text: object) -> Sheet:
    """A form's `before`. It is not checked as a file is: its fault may be just what the form mends."""
    try:
        return msgspec.json.decode(str(text), type=rules.sheet)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(say("web.error.not_json", cause=str(error)[:200])) from None


def carried_sheet(rules: Ruleset, text: object) -> Sheet:
    """A sheet that a page was handed as JSON, and gives back as text so that its script tidies nothing away."""
    return read_sheet(rules, json_text(text))


def json_text(text: object) -> Any:
    try:
        return msgspec.json.decode(str(text))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(say("web.error.not_json", cause=str(error)[:200])) from None


def for_forms(message: Message) -> Message:
    """A message that quotes a file's syntax is given in the words of the forms."""
    key = f"prepare.reworded.{message.key}"
    return Message(key, message.args) if Translator("en").template(key) else message


def faults_data(t: Translator, faults: Iterable[Fault]) -> list[dict[str, Any]]:
    return [{"field": fault.field, "code": fault.message.code, "message": t(fault.message)} for fault in faults]


def labelling_faults(
    handler: Callable[Concatenate[Request, P], Awaitable[Response]],
) -> Callable[Concatenate[Request, P], Awaitable[Response]]:
    """For a form's handler: its errors name fields by their labels, where a file's give their keys."""

    @wraps(handler)
    async def labelled(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> Response:
        try:
            return await handler(request, *args, **kwargs)
        except Unreadable as error:
            t = translator(request)
            lines = [t.fault(fault._replace(field=_label(t, fault.field))) for fault in error.faults]
            body = {"code": "unreadable", "message": "\n".join(lines), "faults": faults_data(t, error.faults)}
            return JSONResponse(body, 422)

    return labelled


def _label(t: Translator, field: str) -> str:
    key, _, inner = field.partition(".")
    keys = [f"{system}.option.{inner}.label" for system in SYSTEMS] if key == "options" else [f"prepare.field.{key}"]
    return next(filter(None, map(t.template, keys)), None) or key_label(t, key)


def _without_defaults(sheet: Sheet) -> Sheet:
    """A form spells out its defaults, which a file would leave out."""
    return sheet.without(*(field.name for field in fields(sheet) if getattr(sheet, field.name) == field.default))


def _with_lists(value: Any, path: str, control: str, lists: Collection[str], places: dict[str, str]) -> Any:
    """Notes in `places` the control that each of the reader's paths stands for."""
    if path.rpartition(".")[2] not in lists or not isinstance(value, dict) or path.count(".") > 1:
        return value
    if not all(map(_ROW.fullmatch, value)):
        return value
    rows = []
    for number, (row_key, row) in enumerate(value.items(), 1):
        row_path = f"{path}[{number}]"
        own = places[row_path] = f"{control}.{row_key}"
        if isinstance(row, dict):
            row = {
                key: _with_lists(item, f"{row_path}.{key}", f"{own}.{key}", lists, places) for key, item in row.items()
            }
        rows.append(row)
    return rows


def _at_control(fault: Fault, places: Mapping[str, str]) -> Fault:
    field, message = fault.field, for_forms(fault.message)
    if message.key == "files.missing_key":
        field, message = inside(field, message.args["key"]), say("files.blank")
    start = max((path for path in places if field.startswith(path)), key=len, default=None)
    return Fault(message, field=places[start] + field.removeprefix(start) if start else field)
