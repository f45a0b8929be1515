"""The live part of a fight's page, for the GM, a player's phone, or a projector."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from markupsafe import Markup, escape

from escarmouche.engine.commands import Offer
from escarmouche.engine.facts import Fact
from escarmouche.engine.memo import Memo
from escarmouche.service import Card, Table, View, Viewer
from escarmouche.text.catalogue import language_tag
from escarmouche.text.commands import command_text
from escarmouche.text.narration import ROUND_FACT, Narrator
from escarmouche.web.fight.battle_map import battle_map
from escarmouche.web.fight.forms import forms_for, forms_of, move_on_map
from escarmouche.web.fight.panels import panels
from escarmouche.web.rendering import PageTranslator, fragment, remembered

_LOG_LINES = {"gm": 60, "phone": 30, "projector": 20}
_ROWS_IN_SIGHT = 11
_SEAT = Markup("<seat>")
"""Stands for the seat's id in a drawing that several share. What users write is escaped, and so never holds it."""


def layout_for(viewer: Viewer) -> str:
    return "gm" if viewer.is_gm else "phone" if viewer.fighters or viewer.characters else "projector"


def screen(table: Table, language: str) -> str:
    view = table.view()
    if not view.viewer.is_gm:
        return seat_screen(view, language)
    campaign, connected = table.campaign, len(table.seats.connected())
    draw = partial(_drawn, view, language, campaign=campaign, connected=connected)
    if view.over:
        return draw(carried=table.carry_over.preview())
    # These two can change while the fight does not.
    return view.shared(("gm", language), lambda: Memo(1)).get((campaign, connected), draw)


def seat_screen(view: View, language: str) -> str:
    drawing = view.shared(("screen", language), lambda: _drawn(view, language, seat=_SEAT))
    return drawing.replace(_SEAT, escape(view.viewer.id))


def _drawn(view: View, language: str, **more: object) -> str:
    layout, language = layout_for(view.viewer), language_tag(language, view.rules.name)
    t, cards = PageTranslator(language), [view.card(who) for who in view.names]
    log = list(islice(view.latest_lines(_log_line, language), _LOG_LINES[layout]))[::-1]
    context = helpers(view, language) | {
        "cards": cards,
        "mine": [card for card in cards if card.id in view.viewer.fighters],
        "others": [card for card in cards if card.id not in view.viewer.fighters],
        "rows_by_side": partial(_rows_by_side, view, language),
        "preferences": remembered(_part, language, "parts/preferences.html", {}),
        "panels": panels(view, t),
        "others_asked": list(map(t, view.awaited(briefly=layout == "phone"))),
        "map": battle_map(cards, small=layout == "phone"),
        "log": _joined(log),
        "log_is_cut": len(log) == _LOG_LINES[layout],
    }
    return fragment(language, f"fight/{layout}.html", **context, **more)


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


def _joined(parts: Iterable[Markup]) -> Markup:
    return Markup("".join(parts))


def _rows_by_side(view: View, language: str, cards: Iterable[Card]) -> dict[str, Markup]:
    rows: dict[str, list[Markup]] = {}
    for card in cards:
        rows.setdefault(card.side, []).append(_fighter_row(view, language, card, listed=True))
    return {side: _joined(own) for side, own in rows.items()}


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
    return remembered(_part, language, "fight/fighter.html", context)


def _whole_sheet(view: View, language: str, who: str) -> Markup:
    return remembered(_part, language, "fight/chapters.html", {"chapters": view.chapters(who)})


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
        "standing": view.standing_orders(who),
        "standing_fields": view.standing_fields(who),
    }
    return remembered(_by_post, language, view.offers_to_queue(who), view.viewer.is_gm, context)


def _by_post(language: str, offers: list[Offer], for_gm: bool, context: dict[str, Any]) -> str:
    return fragment(language, "fight/by_post.html", later=forms_of(offers, "later", for_gm=for_gm), **context)


def _log_line(fact: Fact, names: dict[str, str], language: str) -> Markup:
    return remembered(_line, language, fact, {who: names[who] for who in fact.named if who in names})


def _line(language: str, fact: Fact, names: dict[str, str]) -> str:
    narrator = Narrator(language, names)
    narrator.t = PageTranslator(language)
    before, after = narrator.around_roll(fact)
    is_round = fact.key == ROUND_FACT
    return fragment(language, "fight/line.html", fact=fact, before=before, after=after, is_round=is_round)


def _part(language: str, template: str, context: dict[str, Any]) -> str:
    return fragment(language, template, **context)
