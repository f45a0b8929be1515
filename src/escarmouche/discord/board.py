"""The board: everyone's state and the order of play, as one viewer may know them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from escarmouche.discord import limits
from escarmouche.discord.screens import Button, Screen
from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN, length
from escarmouche.service import Card, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import Narrator

_NAME = 24
_TITLE = 100
_NEXT_TURNS = 6
_LATEST = 12


def pinned_board(view: View, t: Translator) -> Screen:
    """One message, however crowded the fight: it says less, and a button gives the whole."""
    cards = list(map(view.card, view.names))
    whole = _in_full(view, cards, t)
    lines = whole if length("\n".join(whole)) <= limits.MESSAGE else _in_brief(view, cards, t)
    buttons = [
        Button(t("discord.button.play"), "play", "primary"),
        Button(t("discord.button.board"), "board"),
        Button(t("discord.button.sheet"), "sheet"),
    ]
    return Screen(lines, [buttons])


def whole_board(view: View, t: Translator) -> Screen:
    narrator = Narrator(t.tag, view.names, t.escape)
    latest = [narrator.line(fact) for fact in islice(view.latest_facts(), _LATEST)][::-1]
    lines = _in_full(view, list(map(view.card, view.names)), t)
    return Screen([*lines, "", MARKDOWN.bold(t("discord.board.latest")), *latest], to_read=True)


def card_line(card: Card, t: Translator, name: str = "") -> str:
    parts = [telling.standing(card, t)]
    if card.looks.at and card.status == "fighting":
        parts.append(t("discord.board.at", x=card.looks.at[0], y=card.looks.at[1]))
    if card.hidden:
        parts.append(t("discord.board.hidden"))
    return MARKDOWN.bold(t.escape(name or card.name) or "?") + t("common.colon") + ", ".join(parts)


def wear_of(card: Card, t: Translator) -> str:
    """Its health and its points, without what lasts only for the fight."""
    return telling.standing(card._replace(looks=replace(card.looks, tags=())), t)


def title_line(view: View, t: Translator) -> str:
    return MARKDOWN.heading(t.escape(limits.shortened(view.title or t("common.untitled"), _TITLE)))


def _in_full(view: View, cards: Sequence[Card], t: Translator) -> list[str]:
    lines = [title_line(view, t), telling.outcome(view, t), *telling.order_of_play(view, t)]
    for side in view.sides:
        lines += ["", t.escape(side), *MARKDOWN.bullets([card_line(card, t) for card in cards if card.side == side])]
    return lines


def _in_brief(view: View, cards: Sequence[Card], t: Translator) -> list[str]:
    """The players keep their lines. The others are named by their state or, failing that, counted."""
    names = {who: limits.shortened(name, _NAME) for who, name in view.names.items()}
    lines = [title_line(view, t), telling.outcome(view, t), *_next_turns(view, names, t), ""]
    lines += MARKDOWN.bullets([card_line(card, t, names[card.id]) for card in cards if card.player])
    alike: dict[tuple[str, str], list[str]] = {}
    for card in cards:
        if not card.player:
            alike.setdefault((card.side, telling.state_of(card, t)), []).append(names[card.id])
    starts = [f"- {t.escape(limits.shortened(side, _NAME))}, {state}{t('common.colon')}" for side, state in alike]
    named = [start + t("common.verbatim", text=some) for start, some in zip(starts, alike.values(), strict=True)]
    if length("\n".join([*lines, *named])) <= limits.MESSAGE:
        return [*lines, *named]
    return [*lines, *(start + str(len(some)) for start, some in zip(starts, alike.values(), strict=True))]


def _next_turns(view: View, names: Mapping[str, str], t: Translator) -> Iterator[str]:
    turns = [" + ".join(names[who] for who in (turn.who, turn.partner) if who) for turn in view.upcoming]
    if view.interlude:
        yield from telling.order_of_play(view, t)
    elif turns:
        yield t("exports.order", names=turns[:_NEXT_TURNS]).removesuffix(".") + (
            "…" if len(turns) > _NEXT_TURNS else "."
        )
