"""Filling in a blank form: each plain field in turn, then one list of all that can be added to it."""

from copy import deepcopy
from typing import Any

from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import BlankForm
from escarmouche.engine.fields import Choice, Field
from escarmouche.text.commands import field_label

_ASKED_IN_TURN = ("text", "number", "count", "amount", "choice")


def written_out(screen: Screen, form: BlankForm) -> dict[str, Any]:
    """The command as plain data, which has yet to be read."""
    data = deepcopy(form.command)
    _fill(screen, form, data, [field for field in form.fields if not field.heading])
    optional = [field for field in form.fields if field.heading]
    if optional and (heading := optional[0].heading):
        go_on = [Entry(screen.t("play.go"), False), Entry(screen.t(heading) + "…", True)]
        if screen.prompter.choose(screen.t(form.label), go_on):
            _fill(screen, form, data, optional)
    return data


def _fill(screen: Screen, form: BlankForm, data: dict[str, Any], fields: list[Field]) -> None:
    listed = [field for field in fields if not _is_asked_in_turn(field)]
    for field in fields:
        if field not in listed:
            ask = _ticked if field.kind == "many" else _chosen if field.choices else _typed
            _put(data, field, ask(screen, form, field))
    picked = _extras(screen, listed) if listed else {}
    for field in listed:
        amounts = {value: amount for (name, value), amount in picked.items() if name == field.name and amount}
        _put(data, field, _in_shape(field, amounts))


def _is_asked_in_turn(field: Field) -> bool:
    if field.kind == "many":
        return field.required
    return field.kind in _ASKED_IN_TURN and not (field.rare and field.kind == "number")


def _ticked(screen: Screen, form: BlankForm, field: Field) -> list[Any]:
    """Each pick switches one choice on or off."""
    t, picked = screen.t, set(form.value(field) or ())
    while True:
        on = [choice for choice in field.choices if choice.value in picked]
        done = [Entry[Any](t("play.done"), None, ", ".join(t(choice.label) for choice in on))] if on else []
        entries = [Entry[Any](t(one.label), one.value, t.term("common.bool", one in on)) for one in field.choices]
        value = screen.prompter.choose(_label(screen, field), [*done, *entries])
        if value is None:
            return [choice.value for choice in on]
        picked ^= {value}


def _chosen(screen: Screen, form: BlankForm, field: Field) -> Any:
    entries = [Entry(screen.t(choice.label), choice.value) for choice in field.choices]
    usual = next((place for place, entry in enumerate(entries) if entry.value == form.value(field)), 0)
    return screen.prompter.choose(_label(screen, field), entries, usual)


def _typed(screen: Screen, form: BlankForm, field: Field) -> str:
    """A form may have a fuller prompt of its own in the catalogue."""
    t = screen.t
    prompt = t.template(f"play.form.{form.command['do']}.{field.name}") or _label(screen, field)
    if field.required and (usual := form.value(field)) is not None:
        return screen.prompter.text(f"{prompt} [{usual}]") or str(usual)
    if field.required and not field.example:
        return screen.typed(prompt)
    text = screen.prompter.text(f"{prompt} ({t(field.example)})" if field.example else prompt)
    return text or (t(field.example) if field.required and field.example else "")


def _extras(screen: Screen, fields: list[Field]) -> dict[tuple[str, object], str]:
    """By field and choice, the amount as typed. What takes no amount is switched on, and off again."""
    t, picked = screen.t, dict[tuple[str, object], str]()
    listed: list[tuple[str, Field, Choice | None]] = []
    for field in fields:
        listed += [(t(one.label), field, one) for one in field.choices] or [(_label(screen, field), field, None)]
    keys = [(field.name, choice.value if choice else None) for _, field, choice in listed]
    while True:
        entries = [
            Entry[int | None](label, place, t.escape(picked.get(keys[place], "")))
            for place, (label, _, _) in enumerate(listed)
        ]
        place = screen.prompter.choose(t("play.form.extras"), [Entry[int | None](t("play.done"), None), *entries])
        if place is None:
            return picked
        (_, field, choice), key = listed[place], keys[place]
        if choice and field.kind in ("modifiers", "bonuses"):
            picked[key] = screen.prompter.text(t("play.form.dice" if choice.takes_dice else "play.form.number"))
        elif field.kind == "number":
            picked[key] = screen.prompter.text(_label(screen, field))
        else:
            picked[key] = "" if picked.get(key) else t("common.bool.true")


def _in_shape(field: Field, amounts: dict[object, str]) -> Any:
    match field.kind:
        case "modifiers":
            return [{"to": value, "add": amount} for value, amount in amounts.items()]
        case "bonuses":
            return amounts
        case "number":
            return amounts.get(None)
        case "many":
            return list(amounts)
    return bool(amounts)


def _put(data: dict[str, Any], field: Field, value: Any) -> None:
    """What is left blank is left out."""
    *parents, key = field.name.split(".")
    for parent in parents:
        data = data.setdefault(parent, {})
    data.pop(key, None)
    if value:
        data[key] = value


def _label(screen: Screen, field: Field) -> str:
    return field_label(screen.t, screen.view.rules.name, field)
