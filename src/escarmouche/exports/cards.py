"""A printable card for each fighter."""

from collections.abc import Sequence
from typing import Any

from escarmouche.engine.handouts import Cell
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.exports.pages import page
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View


def known_to_players(sheet: Sheet) -> bool:
    """Whether the players know of it as the fight starts."""
    return sheet.player or not (sheet.hidden or (sheet.arrives or 1) > 1)


def sheets_in_play(view: View, *, hidden: bool = False) -> list[Sheet]:
    """Those that the viewer may read, one for each group. Foes whom the players have not seen come with `hidden`."""
    sheets: dict[str, Sheet] = {}
    for card in map(view.card, view.names):
        unseen = card.hidden or card.status == "due"
        if view.shows_sheet(card.id) and (hidden or card.player or not unseen):
            sheets.setdefault(view.group_of(card.id), view.sheet(card.id))
    return list(sheets.values())


def fighter_cards(rules: Ruleset, setting: Any, sheets: Sequence[Sheet], language: str) -> str:
    """Cards go into players' hands, so the GM's notes stay off them."""
    t = Translator(language)

    def text(cell: Cell) -> str:
        return "—" if cell is None else t.number(cell) if isinstance(cell, int) else t(cell)

    cards = [(sheet, rules.handouts.card(setting, sheet)) for sheet in sheets]
    return page("cards", t, t("exports.card.title"), cards=cards, text=text, rules=rules.name)
