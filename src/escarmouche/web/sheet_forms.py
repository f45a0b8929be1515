"""A fighter's form: what it is drawn from, and how its values become a sheet.

A list's rows come as a mapping (`weapons.r3.name`), so that a fault finds its row whichever were removed.
"""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import msgspec
from msgspec import Struct
from msgspec.structs import fields
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import Name, Rank
from escarmouche.engine.state import Sheet
from escarmouche.files.encounter import plain_data, read_sheet
from escarmouche.files.reading import inside, read
from escarmouche.messages import Fault, Message, Unreadable, say
from escarmouche.rulesets.l5r import equipment
from escarmouche.rulesets.l5r import sheet as l5r
from escarmouche.rulesets.l5r.options import TERRAIN_DRAG
from escarmouche.rulesets.registry import RULESETS
from escarmouche.rulesets.shido import sheet as shido
from escarmouche.table.library import wear, without
from escarmouche.table.records import Data
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import key_label
from escarmouche.web.rendering import page, translator

P = ParamSpec("P")
_ROW = re.compile(r"r\w+")
_ROW_LISTS = (
    *("weapons", "emphases", "other_skills", "modifiers", "spells"),
    *("attacks", "wound_levels", "techniques", "equipment"),
)

CHOICES: dict[str, Data] = {
    "l5r": {
        "ring_traits": l5r.RING_TRAITS,
        "usual_trait": l5r.USUAL_TRAIT,
        "rings": l5r.RINGS,
        "stances": l5r.STANCES,
        "conditions": l5r.CONDITIONS,
        "modified": l5r.POOL_TARGETS + l5r.NUMBER_TARGETS,
        "skills": equipment.SKILLS,
        "weapons": equipment.WEAPONS,
        "armors": equipment.ARMORS,
        "arrows": equipment.ARROWS,
        "mount_water": l5r.L5rSheet(name="").mount_water,
        "reach": equipment.MELEE_REACH,
        "terrains": TERRAIN_DRAG,
    },
    "shido": {"traits": shido.TRAITS, "suggested": shido.SUGGESTED_BONUS},
}
_FIRST_DRAFTS: dict[str, Data] = {
    "l5r": {"rank": 1, "traits": dict.fromkeys(l5r.TRAITS, l5r.USUAL_TRAIT), "weapons": ["katana"]},
    "shido": {"traits": dict.fromkeys(shido.TRAITS, 3)},
}


class _OtherSkill(Struct):
    name: Name
    rank: Rank


class _OtherSkills(Struct):
    other_skills: list[_OtherSkill] = []


def rules_named(name: object) -> Ruleset:
    if not isinstance(name, str) or name not in RULESETS:
        raise HTTPException(404)
    return RULESETS[name]


def figures(rules: Ruleset, setting: Any, sheet: Sheet) -> Data:
    """What the templates show of a sheet."""
    return {"system": rules.name, "sheet": sheet, "summary": rules.summary(setting, sheet), "wear": wear(rules, sheet)}


def sheet_dialog(
    request: Request,
    rules: Ruleset,
    sheet: Sheet | None,
    place: str,
    *,
    setting: Any = None,
    sides: Iterable[str | None] = (),
    draft: Mapping[str, Any] | None = None,
) -> Response:
    """The form, which posts to the address that it came from. `place` is `library`, `joining` or `fighting`."""
    setting = setting or rules.setting()
    data = plain_data(sheet) if sheet else {**_FIRST_DRAFTS[rules.name], **(draft or {})}
    return page(
        request,
        "prepare/sheet.html",
        s=data,
        is_new=sheet is None,
        place=place,
        choices=CHOICES[rules.name],
        setting=plain_data(setting),
        sides=list(dict.fromkeys(filter(None, sides))),
        shown=figures(rules, setting, sheet or read_sheet(rules, {**data, "name": "?"})),
    )


def read_form(rules: Ruleset, form: Mapping[str, Any]) -> Sheet:
    """Each fault's field is the name of a control, or of a group of them."""
    places: dict[str, str] = {}
    data = {key: _with_lists(value, key, key, places) for key, value in form.items() if value != []}
    try:
        if rules.name == "l5r":
            _gather_l5r(data)
        sheet = read_sheet(rules, data)
    except Unreadable as error:
        raise Unreadable(*(_at_control(fault, places) for fault in error.faults)) from None
    # A form spells out its defaults, which a file would leave out.
    return without(sheet, *(field.name for field in fields(sheet) if getattr(sheet, field.name) == field.default))


def carried_sheet(rules: Ruleset, text: object) -> Sheet:
    """A sheet that a page was handed as JSON, and gives back as text so that its script tidies nothing away."""
    try:
        return read_sheet(rules, msgspec.json.decode(str(text)))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(say("web.error.not_json", cause=str(error)[:200])) from None


def for_forms(message: Message) -> Message:
    """A message that quotes a file's syntax is given in the words of the forms."""
    key = f"prepare.reworded.{message.key}"
    return Message(key, message.args) if Translator("en").template(key) else message


def told(t: Translator, faults: Iterable[Fault]) -> list[Data]:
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
            body = {"code": "unreadable", "message": "\n".join(lines), "faults": told(t, error.faults)}
            return JSONResponse(body, 422)

    return labelled


def _label(t: Translator, field: str) -> str:
    key, _, inner = field.partition(".")
    keys = [f"{system}.option.{inner}.label" for system in RULESETS] if key == "options" else [f"prepare.field.{key}"]
    return next(filter(None, map(t.template, keys)), None) or key_label(t, key)


def _with_lists(value: Any, path: str, control: str, places: dict[str, str]) -> Any:
    """Notes in `places` the control that each of the reader's paths stands for."""
    if path.rpartition(".")[2] not in _ROW_LISTS or not isinstance(value, dict) or path.count(".") > 1:
        return value
    if not all(map(_ROW.fullmatch, value)):
        return value
    rows = []
    for number, (row_key, row) in enumerate(value.items(), 1):
        row_path = f"{path}[{number}]"
        own = places[row_path] = f"{control}.{row_key}"
        if isinstance(row, dict):
            row = {key: _with_lists(item, f"{row_path}.{key}", f"{own}.{key}", places) for key, item in row.items()}
        rows.append(row)
    return rows


def _gather_l5r(data: Data) -> None:
    """Gear is a word of the catalogue, unless the form describes it. Skills outside the grid join the others."""
    if isinstance(data.get("weapons"), list):
        data["weapons"] = [(row.get("kind") or row) if isinstance(row, dict) else row for row in data["weapons"]]
    if isinstance(armor := data.get("armor"), dict) and list(armor) == ["type"]:
        data["armor"] = armor["type"]
    others = read({"other_skills": data.pop("other_skills", None)}, _OtherSkills).other_skills
    if others and isinstance(data.setdefault("skills", {}), dict):
        data["skills"] |= {skill.name: skill.rank for skill in others}


def _at_control(fault: Fault, places: Mapping[str, str]) -> Fault:
    field, message = fault.field, for_forms(fault.message)
    if message.key == "files.missing_key":
        field, message = inside(field, message.args["key"]), say("files.blank")
    start = max((path for path in places if field.startswith(path)), key=len, default=None)
    return Fault(message, field=places[start] + field.removeprefix(start) if start else field)
