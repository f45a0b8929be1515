"""Filling in an offer: its target, its manoeuvres and its other arguments, with the odds kept up to date."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from escarmouche.cli.terminal import forecast
from escarmouche.cli.terminal.moves import choose_move
from escarmouche.cli.terminal.prompts import Back, Entry
from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import Choice, Field
from escarmouche.exports.telling import state_of
from escarmouche.messages import say
from escarmouche.reader.encounter import plain_data
from escarmouche.text.commands import field_label

_MOST_FORECASTS = 12
_HIGHEST_COUNT = 10
_CLEAR = "-"


def filled_in(screen: Screen, offer: Offer) -> Command:
    """The command as the user wants it. A target is asked first, and a lone argument needs no form."""
    fields = offer.fields
    if not fields:
        return offer.command
    if any(field.kind == "point" for field in fields):
        return choose_move(screen, offer)
    form = Form(screen, offer)
    lone = len(fields) == 1 and fields[0].kind != "flag"
    if lone or fields[0].kind == "text" or (fields[0].kind == "choice" and len(fields[0].choices) > 1):
        form.edit(fields[0])
    return form.command if lone else form.confirmed()


class Form:
    def __init__(self, screen: Screen, offer: Offer) -> None:
        self.screen = screen
        self.offer = offer
        self.command = offer.command

    def confirmed(self) -> Command:
        screen, t = self.screen, self.screen.t
        while True:
            command = self.command
            go: Entry[Field | None] = Entry(
                t("play.go"),
                None,
                forecast.in_brief(screen, command),
                partial(forecast.in_full, screen, command, self.offer.rule, self.offer.about),
                greyed=bool(screen.table.refusal(command)),
            )
            field = screen.prompter.choose(t(self.offer.label), [go, *map(self._entry, self.offer.fields)])
            if field is None:
                return command
            with suppress(Back):
                self.edit(field)

    def edit(self, field: Field) -> None:
        if field.kind == "flag":
            self.command = self._with(field, not self._value(field))
        elif field.kind == "choice":
            self.command = self._chosen(field, field.choices)
        elif field.kind == "count":  # None comes last, so that each number is its own key.
            counts = [Choice(count, say("play.count", count=count)) for count in (*range(1, _HIGHEST_COUNT + 1), 0)]
            self.command = self._chosen(field, counts)
        elif field.kind == "many" and field.own:
            self._switch(field)
        elif field.kind == "many":
            self._tick(field)
        else:
            self.screen.until_understood(partial(self._type, field))

    def _entry(self, field: Field) -> Entry[Field | None]:
        screen, t = self.screen, self.screen.t
        untried = field.kind in ("flag", "count") and not self._value(field) and not screen.table.refusal(self.command)
        refusal = screen.table.refusal(self._with(field, True if field.kind == "flag" else 1)) if untried else None
        rule = t.template(f"{screen.view.rules.name}.rule.{field.name}") or ""
        label = self._label(field) + t("common.colon") + self._shown(field)
        return Entry(
            label, field, t(refusal) if refusal else "", lambda: t(refusal) if refusal else rule, bool(refusal)
        )

    def _chosen(self, field: Field, choices: Sequence[Choice]) -> Command:
        screen = self.screen
        variants = [self._with(field, choice.value) for choice in choices]
        entries = [
            Entry(
                self._choice_label(field, choice),
                variant,
                forecast.in_brief(screen, variant) if len(variants) <= _MOST_FORECASTS else "",
                partial(forecast.in_full, screen, variant, "", choice.about),
                greyed=bool(screen.table.refusal(variant)),
            )
            for choice, variant in zip(choices, variants, strict=True)
        ]
        current = variants.index(self.command) if self.command in variants else 0
        return screen.prompter.choose(self._label(field), entries, current)

    def _choice_label(self, field: Field, choice: Choice) -> str:
        view, t = self.screen.view, self.screen.t
        if field.aims and isinstance(choice.value, str):
            return f"{t(choice.label)} ({state_of(view.card(choice.value), t)})"
        return t(choice.label)

    def _tick(self, field: Field) -> None:
        """The first pick replaces what was there, since most spells have one target. Others add to it."""
        t, picked = self.screen.t, list[Any]()
        while True:
            done: list[Entry[Choice | None]] = [Entry(t("play.done"), None, self._shown(field))] if picked else []
            others = [Entry[Choice | None](t(one.label), one) for one in field.choices if one.value not in picked]
            usual = [index for index, one in enumerate(field.choices) if one.value in self._value(field)]
            default = usual[0] if usual and not picked else 0
            choice = self.screen.prompter.choose(self._label(field), [*done, *others], default)
            if choice is None:
                return
            picked.append(choice.value)
            self.command = self._with(field, picked)

    def _switch(self, field: Field) -> None:
        """Tick one more, or untick it. Each is shown with what the command then comes to."""
        screen, ticked = self.screen, self._value(field)
        entries = []
        for choice in field.choices:
            is_on = choice.value in ticked
            rivals = [
                one.value for one in field.choices if one is choice or (one.one_of and one.one_of == choice.one_of)
            ]
            variant = self._with(field, [one for one in ticked if one not in rivals] + [choice.value] * (not is_on))
            label, hint = f"[{'x' if is_on else ' '}] {screen.t(choice.label)}", choice.about
            brief, full = forecast.in_brief(screen, variant), partial(forecast.in_full, screen, variant, "", hint)
            entries.append(Entry(label, variant, brief, full, greyed=bool(screen.table.refusal(variant))))
        self.command = screen.prompter.choose(self._label(field), entries)

    def _type(self, field: Field) -> None:
        now = f" [{self._shown(field)}]" if self._value(field) else ""
        if text := self.screen.prompter.text(self._label(field) + now):
            self.command = self._with(field, None if text == _CLEAR else text)

    def _with(self, field: Field, value: object) -> Command:
        data = plain_data(self.command) | {self.offer.key(field): value}
        return self.screen.table.read({key: given for key, given in data.items() if given is not None})

    def _value(self, field: Field) -> Any:
        return getattr(self.command, field.name)

    def _label(self, field: Field) -> str:
        return field_label(self.screen.t, self.screen.view.rules.name, field)

    def _shown(self, field: Field) -> str:
        t, value = self.screen.t, self._value(field)
        if field.kind == "flag":
            return t.term("common.bool", bool(value))
        if field.choices:
            values = value if isinstance(value, tuple) else (replace(self.offer, command=self.command).value(field),)
            labels = [t(choice.label) for choice in field.choices if choice.value in values]
            return ", ".join(labels) or "—"
        if value in (None, ""):
            return "—"
        return t.dice(value) if field.kind == "amount" else t("common.verbatim", text=value)
