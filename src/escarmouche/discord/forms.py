"""Offers and blank forms as one kind of thing, and the command that their values come to."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from escarmouche.discord.limits import digest
from escarmouche.engine.commands import BlankForm, Offer
from escarmouche.engine.fields import Field
from escarmouche.messages import Message, Refused, Unreadable, say
from escarmouche.reader.encounter import plain_data
from escarmouche.service import Table, View
from escarmouche.text.catalogue import Translator

AMOUNTS = ("modifiers", "bonuses")
"""The kinds of field whose value is kept as a mapping from each choice that was ticked to the amount typed for it."""


class Form(NamedTuple):
    """`fields` and `start`, the values that they start on, are by their dotted key in the command's `data`.

    A point is kept as it was typed, or as `{"towards": fighter}`.
    """

    label: Message
    data: dict[str, Any]
    fields: dict[str, Field]
    start: dict[str, Any]
    offer: Offer | None = None
    verb: Message | None = None

    @property
    def key(self) -> str:
        """The same for as long as the same thing is offered, wherever its fields start."""
        varied = {key.partition(".")[0] for key in self.fields}
        return digest(self.label, list(self.fields), {key: one for key, one in self.data.items() if key not in varied})


def offered(view: View, offer: Offer) -> Form:
    fields = {offer.key(field): field for field in offer.fields if view.viewer.is_gm or not field.ruled}
    start = {key: _kept(field, plain_data(offer.value(field))) for key, field in fields.items()}
    return Form(offer.label, plain_data(offer.command), fields, start, offer)


def blank(form: BlankForm) -> Form:
    fields = {field.name: field for field in form.fields}
    start = {field.name: _kept(field, plain_data(form.value(field))) for field in form.fields}
    return Form(form.label, form.command, fields, start, verb=form.verb)


def _kept(field: Field, value: Any) -> Any:
    if field.kind == "modifiers":
        return {one["to"]: one["add"] for one in value or ()}
    if field.kind == "many":
        return value if isinstance(value, list) else [] if value is None else [value]
    if field.kind == "choice" and value is None and field.choices:
        return field.choices[0].value
    return (value or {}) if field.kind == "bonuses" else value


def filled(form: Form, values: Mapping[str, Any], table: Table, view: View, t: Translator) -> dict[str, Any]:
    """The command as plain data, which has yet to be read. What is left blank is left out."""
    data = deepcopy(form.data)
    for key, field in form.fields.items():
        value = values.get(key)
        if field.kind in AMOUNTS:
            value = {choice: amount for choice, amount in (value or {}).items() if amount}
            value = [{"to": to, "add": add} for to, add in value.items()] if field.kind == "modifiers" else value
        elif field.kind == "point":
            value = _point(form, key, values, table, view)
        elif field.required and field.example and not value:
            value = t(field.example)
        *parents, name = key.split(".")
        holder = data
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder.pop(name, None)
        if value not in (None, "", [], {}):
            holder[name] = value
    return data


def _point(form: Form, key: str, values: Mapping[str, Any], table: Table, view: View) -> Any:
    value = values.get(key)
    if isinstance(value, str):
        lengths = re.split(r"\s*;\s*|,\s+|\s+", value.strip())
        if len(lengths) != 2:
            raise Unreadable(say("play.move.two_numbers"))
        return lengths
    if not isinstance(value, dict):
        return value
    goal = view.card(value["towards"]).looks.at if value["towards"] in view.names else None
    steps = table.steps_towards(form.offer, goal) if form.offer and goal else []
    moves = [plain_data(step.command) for step in steps]
    if not moves:
        raise Refused(say("table.reason.out_of_sight"))
    others = [name for name in form.fields if name != key]
    chosen = (
        move
        for move, step in zip(moves, steps, strict=True)
        if all(getattr(step.command, form.fields[name].name) == values.get(name) for name in others)
    )
    return next(chosen, moves[0])[key]
