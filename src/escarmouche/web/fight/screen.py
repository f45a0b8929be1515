"""The live part of a fight's page, for the GM, a player's phone, or a projector."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import msgspec
from markupsafe import Markup

from escarmouche.engine.facts import Fact
from escarmouche.service import Card, Table, View, Viewer
from escarmouche.text.catalogue import language_tag
from escarmouche.text.commands import command_text
from escarmouche.text.narration import ROUND_FACT, Narrator
from escarmouche.web.fight.battle_map import battle_map
from escarmouche.web.fight.forms import forms_for, move_on_map
from escarmouche.web.fight.panels import panels
from escarmouche.web.rendering import PageTranslator, fragment

_LOG_LINES = {"gm": 60, "phone": 30, "projector": 20}
_ROWS_IN_SIGHT = 11
_FRAGMENTS_KEPT = 4000
_fragments: dict[bytes, Markup] = {}


def layout_for(viewer: Viewer) -> str:
    return "gm" if viewer.is_gm else "phone" if viewer.fighters or viewer.characters else "projector"


def screen(table: Table, language: str) -> str:
    view = table.view()
    layout, language = layout_for(view.viewer), language_tag(language, view.rules.name)
    t, cards = PageTranslator(language), [view.card(who) for who in view.names]
    log = _log(view, language, _LOG_LINES[layout])
    context = helpers(view, language) | {
        "cards": cards,
        "panels": panels(view, t),
        "others_asked": list(map(t, view.awaited())),
        "map": battle_map(cards, small=layout == "phone"),
        "log": log,
        "log_is_cut": len(log) == _LOG_LINES[layout],
        "connected": len(table.seats.connected()) if view.viewer.is_gm else 0,
    }
    if view.viewer.is_gm:
        context |= {"campaign": table.campaign, "carried": table.carry_over.preview() if view.over else None}
    return fragment(language, f"fight/{layout}.html", **context)


def helpers(view: View, language: str) -> dict[str, Any]:
    """What the templates of a fight can call on. All of it reads the view, and nothing else."""
    return {
        "view": view,
        "base": f"/fights/{view.id}",
        "fighter_row": partial(_fighter_row, view, language),
        "out_of_turn": lambda who: forms_for(view, view.offers_out_of_turn(who), "out of turn"),
        "move_on_map": partial(move_on_map, view),
        "play_ahead": partial(_play_ahead, view, language),
        "whole_sheet": partial(_whole_sheet, view, language),
        "reminders": lambda who: view.reminders(who, PageTranslator(language)),
    }


def _fighter_row(view: View, language: str, card: Card, listed: bool = False) -> Markup:
    """In the GM's list of a crowded fight, the rank and file and the fallen take one line each."""
    current = bool(view.upcoming) and card.id in (view.upcoming[0].who, view.upcoming[0].partner)
    if view.scene and view.interlude:
        current = card.id in view.scene.fighters
    sheet = view.sheet(card.id) if view.viewer.is_gm else None
    crowded = view.viewer.is_gm and len(view.names) > _ROWS_IN_SIGHT
    context = {
        "card": card,
        "rules": view.rules.name,
        "current": current,
        "brief": listed and crowded and (card.status != "fighting" or bool(sheet and (sheet.count or 1) > 1)),
        "dialog": f"/fights/{view.id}/fighter" if sheet else None,
        "auto": bool(sheet and sheet.auto),
        "queued": _queued(view, language, card.id) if sheet and listed else [],
        "arrives": sheet.arrives if sheet and card.status == "due" else None,
    }
    return _remembered((language, context), lambda: fragment(language, "fight/fighter.html", **context))


def _whole_sheet(view: View, language: str, who: str) -> Markup:
    chapters = view.chapters(who)
    return _remembered((language, chapters), lambda: fragment(language, "fight/chapters.html", chapters=chapters))


def _queued(view: View, language: str, who: str) -> list[str]:
    return [command_text(PageTranslator(language), view.rules.name, command, view.names) for command in view.plan(who)]


def _play_ahead(view: View, language: str, who: str) -> Markup:
    rules, notice = view.rules, view.notices().get(who)
    context = {
        "who": who,
        "base": f"/fights/{view.id}",
        "rules": rules.name,
        "planned": _queued(view, language, who),
        "notice": notice and PageTranslator(language)(notice),
        "later": forms_for(view, view.offers_to_queue(who), "later"),
        "standing": view.standing_orders(who),
        "standing_fields": view.standing_fields(who),
    }
    return _remembered((language, context), lambda: fragment(language, "fight/by_post.html", **context))


def _log(view: View, language: str, lines: int) -> list[Markup]:
    def line(fact: Fact) -> Markup:
        def render() -> str:
            narrator = Narrator(language, view.names)
            narrator.t = PageTranslator(language)
            before, after = narrator.around_roll(fact)
            is_round = fact.key == ROUND_FACT
            return fragment(language, "fight/line.html", fact=fact, before=before, after=after, is_round=is_round)

        names = [view.names.get(who) for who in fact.named]
        return _remembered((language, fact, names), render)

    return [line(fact) for fact in islice(view.latest_facts(), lines)][::-1]


def _remembered(inputs: object, render: Callable[[], str]) -> Markup:
    """Most rows, lines and forms are the same from one command to the next, and from one viewer to another."""
    key = msgspec.msgpack.encode(inputs)
    # Another fight's thread may empty the cache at any moment, so it is read only once.
    if (html := _fragments.get(key)) is None:
        if len(_fragments) >= _FRAGMENTS_KEPT:
            _fragments.clear()
        html = _fragments[key] = Markup(render())
    return html
