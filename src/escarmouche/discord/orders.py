"""Giving orders to the table, each once only, and saying in private what came of them."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from escarmouche.discord import limits
from escarmouche.discord.desk import Desk
from escarmouche.discord.forms import Form, filled
from escarmouche.discord.panels import home, screen_at
from escarmouche.discord.screens import Place, Screen
from escarmouche.discord.sources import form_at, menu_at
from escarmouche.engine.answers import Accept
from escarmouche.service import Menu, View
from escarmouche.service.news import common_view
from escarmouche.text.narration import Narrator

_ROOM_FOR_NEWS = limits.MESSAGE // 2


def played(desk: Desk, order: Callable[[], object], then: Place | None = None) -> Screen:
    """The next menu, under what this person alone may know of the outcome: the channel is told the rest."""
    table, start, waiting = desk.table, desk.view.entries, _requesters(desk.view)
    order()
    view = table.view()
    private = _untold(desk, view, start)
    desk.look_again()
    screen = screen_at(desk, then) if then else home(desk)
    said = desk.t("discord.panel.requested" if _requesters(view) - waiting else "discord.panel.done")
    return screen.under(limits.fitted([f"✓ {said}", *private], _ROOM_FOR_NEWS))


def opened(desk: Desk) -> Screen:
    """The present menu, under what this person alone may know of the last thing played, which may be another's."""
    screen = home(desk)
    if desk.campaign.fight is None:
        return screen
    view = desk.view
    last = next((at for at in reversed(range(view.entries)) if view.facts_between(at, at + 1)), 0)
    private = _untold(desk, view, last)
    return screen.under(limits.fitted(private, _ROOM_FOR_NEWS // 2)) if private else screen


def _requesters(view: View) -> set[str]:
    """A player's fighters whose order waits for a consent or a ruling."""
    own = () if view.viewer.is_gm else list(filter(view.viewer.plays, view.names))
    return {one.request.who for one in view.asking if one.request and one.request.who in own}


def _untold(desk: Desk, view: View, start: int) -> list[str]:
    narrator = Narrator(desk.t.tag, view.names, desk.t.escape)
    told = set(map(narrator.line, common_view(desk.tables, view.id).facts_between(start, view.entries)))
    return [f"> {line}" for line in map(narrator.line, view.facts_between(start, view.entries)) if line not in told]


def send_form(desk: Desk, place: Place, receipt: str, *, force: bool = False) -> Screen:
    view, table, form = desk.view, desk.table, form_at(desk.view, place)
    data = filled(form, place.values, table, view, desk.plain) | ({"force": True} if force else {})
    if place.scope == "queue":
        return played(desk, lambda: table.queue([data], receipt=receipt), Place(view.id, "queue", who=place.who))
    if place.scope != "question":
        return played(desk, lambda: table.submit([data], receipt=receipt))
    menu = menu_at(view, place)
    question = menu.asked.id
    if menu.requested:
        yes, changes = Accept(who=menu.asked.question.who), {key: data.get(key) for key in form.fields}
        return played(desk, lambda: table.submit([yes], receipt=receipt, question=question, changes=changes))
    if theirs := _for_companions(menu, place, form, data):
        return played(desk, lambda: table.queue([data, *theirs], receipt=receipt, together=True))
    is_shared = form.offer is not None and form.offer.place == "row"
    commands = [data | {"who": member} for member in menu.members] if menu.members and is_shared else [data]
    return played(desk, lambda: table.submit(commands, receipt=receipt, question=question))


def take_offer(desk: Desk, place: Place, receipt: str) -> Screen:
    """At once, unless there is something to be warned of: then its form is shown, which says what."""
    form = form_at(desk.view, place)
    data = filled(form, place.values, desk.table, desk.view, desk.plain)
    if (form.offer and form.offer.confirm) or desk.table.refusal(data) or desk.table.loss_by([data]):
        return screen_at(desk, replace(place, pages={}))
    return send_form(desk, place, receipt)


def _for_companions(menu: Menu, place: Place, form: Form, data: Mapping[str, Any]) -> list[dict[str, Any]]:
    if form.offer is None or form.offer.shared == "no":
        return []
    commands = []
    for companion in (one for one in menu.companions if one.id in place.companions):
        own = [key for key, one in form.fields.items() if one.own and not (companion.alike and one.kind == "many")]
        prelude = companion.prelude if form.offer.shared == "after_row" else []
        shared = {key: value for key, value in data.items() if key not in own}
        commands += [command | {"who": companion.id} for command in (*prelude, shared)]
    return commands
