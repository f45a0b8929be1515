"""A form: a list for each choice, a pop-up for what is typed, and what the command then comes to."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import dist
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.discord import limits
from escarmouche.discord.board import wear_of
from escarmouche.discord.desk import Desk
from escarmouche.discord.forms import AMOUNTS, Form, filled
from escarmouche.discord.screens import Act, Box, Button, Option, Place, Popup, Screen, Select, go_to, in_runs, one_page
from escarmouche.discord.sources import form_at, menu_at
from escarmouche.engine.fields import Choice, Field
from escarmouche.exports.markup import MARKDOWN
from escarmouche.messages import EscarmoucheError, Message, say
from escarmouche.service import wording
from escarmouche.text.commands import command_text, field_label

_TYPED = ("text", "number", "amount", "point")
_HIGHEST_COUNT = 10
_MOST_FORECASTS = 12
"""In one list. The others have their odds once they are picked."""
_FIELD_LABEL = 45
_BUTTON_LABEL = 45
"""For a button that lists fields. A longer one is cut by a phone's screen."""
_SHOWN_TEXT = 300
_PAGE = ""
"""The name, among a place's pages, of the form's own."""


class _List(NamedTuple):
    label: str
    draw: Callable[[], Select]


def form_screen(desk: Desk, place: Place) -> Screen:
    form = form_at(desk.view, place)
    return _Layout(desk, replace(place, values=form.start | place.values), form).screen()


class _Layout:
    def __init__(self, desk: Desk, place: Place, form: Form) -> None:
        self.desk, self.place, self.form, self.values = desk, place, form, place.values
        self.view, self.plain = desk.view, desk.plain
        self.fields = sorted(form.fields.items(), key=lambda item: item[1].rare)
        self.menu = menu_at(self.view, place) if place.scope == "question" else None
        # What is queued is judged when its turn comes.
        self.is_judged = place.scope not in ("queue", "standing")

    def screen(self) -> Screen:
        plain, place = self.plain, self.place
        lists = list(in_runs(list(self._lists()), limits.ROWS - 1))
        boxes = list(in_runs(list(self._boxes()), limits.BOXES))
        pages = max(len(lists), len(boxes), 1)
        page = min(place.pages.get(_PAGE, 0), pages - 1)
        verdict, buttons = self._verdict()
        if page < len(boxes):
            popup = Popup(plain(self.form.label), tuple(boxes[page]), Act("write"))
            buttons.append(Button(self._listing("discord.button.write", [one.label for one in boxes[page]]), popup))
        if pages > 1:
            turned = (page + 1) % pages
            held = [one.label for run in lists[turned : turned + 1] for one in run]
            held += [one.label for run in boxes[turned : turned + 1] for one in run]
            buttons.append(Button(self._listing("discord.button.more", held), Act("page", [_PAGE, turned])))
        buttons.append(self._back())
        rows = [one.draw() for one in lists[page]] if page < len(lists) else []
        return Screen([*self._heading(), *verdict, *self._about()], [*rows, buttons], place)

    def _listing(self, key: str, fields: Sequence[str]) -> str:
        """The first few of the fields, each whole."""
        labels = (
            self.plain(key, fields=fields[:count]) + "…" * (count < len(fields)) for count in range(len(fields), 0, -1)
        )
        *longer, shortest = labels
        return next((label for label in longer if len(label) <= _BUTTON_LABEL), shortest)

    def _heading(self) -> Iterator[str]:
        t, view, menu = self.desk.t, self.view, self.menu
        if menu and menu.requested:
            yield MARKDOWN.bold(t(menu.asked.question.prompt))
            yield command_text(t, view.rules.name, menu.requested, view.names, without=self._changed())
        else:
            who = self.place.who or (menu.asked.question.who if menu else "")
            names = [view.names[one] for one in (who, *self.place.companions) if one in view.names]
            named = [t.escape(limits.shortened(", ".join(names), _SHOWN_TEXT))] if names else []
            yield MARKDOWN.bold(" · ".join([*named, t(self.form.label)]))
        for key, field in self.fields:
            is_said = menu and menu.requested and key not in self._changed()
            if not is_said and (shown := self._shown(field, self.values.get(key))):
                text = limits.shortened(self._label(field) + self.plain("common.colon") + shown, _SHOWN_TEXT)
                yield f"- {t.escape(text)}"

    def _changed(self) -> set[str]:
        return {key for key, _ in self.fields if self.values.get(key) != self.form.data.get(key)}

    def _shown(self, field: Field, value: Any) -> str:
        plain = self.plain
        labels = {choice.value: plain(choice.label) for choice in field.choices}
        if field.kind in AMOUNTS:
            return ", ".join(f"{labels.get(choice, choice)} {amount or '?'}" for choice, amount in value.items())
        if field.kind == "many":
            return ", ".join(labels.get(one, "?") for one in value)
        if field.kind == "flag":
            return plain("common.bool.true") if value else ""
        if field.kind == "point" and isinstance(value, dict):
            return plain("discord.form.towards", name=self.view.names.get(value["towards"], "?"))
        if field.kind == "choice":
            return labels.get(value, "") if value not in (None, False) else ""
        return self._as_typed(value) if value or field.required else ""

    def _as_typed(self, value: Any) -> str:
        if isinstance(value, list):
            return " ; ".join(map(self._as_typed, value))
        return "" if value is None or isinstance(value, dict) else f"{value:g}" if type(value) is float else str(value)

    def _verdict(self) -> tuple[list[str], list[Button]]:
        """What stands against the command or comes of it, and the buttons that send it."""
        desk, t, plain, form = self.desk, self.desk.t, self.plain, self.form
        if self.place.scope == "standing":
            return [t("discord.form.standing")], []
        is_ruling = bool(self.menu and self.menu.requested)
        verb: Message | str = "web.fight.allow" if is_ruling else form.verb or form.label
        send = Button(plain("web.post.queue" if self.place.scope == "queue" else verb), Act("send"), "success")
        others = [Button(plain("web.fight.refuse"), Act("reply", False), "danger")] if is_ruling else []
        try:
            command = desk.table.read(self._data(self.values))
            if not self.is_judged:
                return [], [send]
            forecast = desk.table.forecast(command)
        except EscarmoucheError as error:
            return _warnings(t.error(error)), [send._replace(disabled=True), *others]
        warnings = [forecast.refusal, form.offer and form.offer.confirm]
        if not forecast.refusal and not command.by_gm:
            warnings.append(desk.table.loss_by([command]))
        if forecast.refusal and not is_ruling:
            can_force = desk.is_gm and not desk.table.refusal(replace(command, force=True))
            forced = Button(plain("common.arg.force"), Act("send", True), "danger")
            send = forced if can_force else send._replace(disabled=True)
        lines = [*_warnings([t(one) for one in warnings if one]), *wording.in_full(forecast, self.view, t)]
        return lines, [send, *others]

    def _about(self) -> Iterator[str]:
        t, offer = self.desk.t, self.form.offer
        if offer and (offer.about or offer.rule):
            yield f"-# {t(offer.about or offer.rule)}"
        for key, field in self.fields:
            picked = self.values[key] if field.kind == "many" else [self.values[key]]
            yield from (f"-# {t(one.about)}" for one in field.choices if one.about and one.value in picked)

    def _back(self) -> Button:
        place = self.place
        if self.menu and self.menu.requested:
            return Button(self.plain("discord.button.questions"), go_to("questions"))
        scope = "fighter" if place.scope == "standing" else place.scope
        back = go_to(scope, question=place.question, who=place.who, companions=place.companions)
        return Button(self.plain("discord.button.back"), back)

    def _lists(self) -> Iterator[_List]:
        """The flags of a form share two lists: the usual ones, and the rare."""
        for key, field in self.fields:
            label = self._label(field)
            if field.kind == "flag":
                flags = {name: one for name, one in self.fields if one.kind == "flag" and one.rare == field.rare}
                if key == next(iter(flags)):
                    label = ", ".join(map(self._label, flags.values()))
                    yield _List(label, partial(self._flags, label, flags))
            elif field.kind == "count":
                counts = [Choice(count, say("common.verbatim", text=count)) for count in range(_HIGHEST_COUNT + 1)]
                yield _List(label, partial(self._one_of, key, field, counts))
            elif field.kind == "choice" and len(field.choices) > 1:
                yield _List(label, partial(self._one_of, key, field, field.choices))
            elif field.kind in ("many", *AMOUNTS) and field.choices:
                yield _List(label, partial(self._several_of, key, field))
            elif field.kind == "point" and (goals := self._goals()):
                yield _List(label, partial(self._one_of, key, field, goals))

    def _one_of(self, key: str, field: Field, choices: Sequence[Choice]) -> Select:
        def kept(choice: Choice) -> Any:
            return {"towards": choice.value} if field.kind == "point" else choice.value

        value = self.values[key]
        at = next((index for index, choice in enumerate(choices) if kept(choice) == value), -1)
        shown, turns = one_page(list(enumerate(choices)), self.place, key, self.plain, max(at, 0))
        start = limits.shortened(self._label(field), _FIELD_LABEL, keep_end=False) + self.plain("common.colon")
        options = [
            Option(
                start + self.plain(choice.label),
                Act("set", [key, kept(choice)]),
                self._note(field, choice, {key: kept(choice)}, len(shown) <= _MOST_FORECASTS),
                index == at,
            )
            for index, choice in shown
        ]
        return Select(self._label(field), [*options, *turns])

    def _several_of(self, key: str, field: Field) -> Select:
        shown, turns = one_page(field.choices, self.place, key, self.plain)
        options = [
            Option(
                self.plain(choice.label),
                Act("tick", [key, choice.value]),
                self._note(field, choice, {key: [choice.value]}, len(shown) <= _MOST_FORECASTS)
                if field.own
                else self._health(field, choice),
                choice.value in self.values[key],
            )
            for choice in shown
        ]
        return Select(self._label(field), [*options, *turns], Act("untick", [key, [one.value for one in shown]]))

    def _flags(self, label: str, flags: dict[str, Field]) -> Select:
        options = [
            Option(self._label(field), Act("set", [key, True]), self._brief({key: True}), bool(self.values[key]))
            for key, field in flags.items()
        ]
        return Select(label, options, Act("lower", list(flags)))

    def _goals(self) -> list[Choice]:
        """Those that a move can head for: foes, then friends, the nearest first."""
        mover = self.view.card(self.form.data["who"])
        others = (self.view.card(who) for who in self.view.names if who != mover.id)
        placed = [
            (card.side == mover.side, round(dist(mover.looks.at, card.looks.at), 1), card.name, card.id)
            for card in others
            if mover.looks.at and card.looks.at and card.status == "fighting"
        ]
        return [Choice(who, say("play.move.towards", name=name, metres=far)) for _, far, name, who in sorted(placed)]

    def _note(self, field: Field, choice: Choice, change: dict[str, Any], with_odds: bool) -> str:
        parts = [self._brief(change) if with_odds else self.plain(choice.refusal) if choice.refusal else ""]
        return " · ".join(filter(None, [*parts, self._health(field, choice)])) or (
            self.plain(choice.about) if choice.about else ""
        )

    def _health(self, field: Field, choice: Choice) -> str:
        """A healer must see who needs it most."""
        is_fighter = field.aims and choice.value in self.view.names
        return wear_of(self.view.card(str(choice.value)), self.plain) if is_fighter else ""

    def _brief(self, change: dict[str, Any]) -> str:
        if not self.is_judged or self.form.offer is None:
            return ""
        try:
            return wording.in_brief(self.desk.table.forecast(self._data(self.values | change)), self.plain)
        except EscarmoucheError:
            return ""  # It is said once, above the lists.

    def _boxes(self) -> Iterator[Box]:
        plain = self.plain
        for key, field in self.fields:
            value = self.values[key]
            if field.kind in AMOUNTS:
                for choice in (one for one in field.choices if one.value in value):
                    hint = plain("play.form.dice" if choice.takes_dice else "play.form.number")
                    yield Box(f"{key}/{choice.value}", plain(choice.label), self._as_typed(value[choice.value]), hint)
            elif field.kind in _TYPED:
                hint = "x ; y" if field.kind == "point" else self._as_typed(field.usual)
                hint = plain(field.example) if field.example else hint
                yield Box(key, self._label(field), self._as_typed(value), hint, field.size == "wide")

    def _data(self, values: dict[str, Any]) -> dict[str, Any]:
        return filled(self.form, values, self.desk.table, self.view, self.plain)

    def _label(self, field: Field) -> str:
        return field_label(self.plain, self.view.rules.name, field)


def _warnings(lines: Sequence[str]) -> list[str]:
    return [f"⚠ {line}" for line in lines]
