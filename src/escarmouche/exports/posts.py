"""Play by post: the latest news of a fight in the players' version, ready to paste."""

from collections.abc import Iterator
from typing import Literal

from escarmouche.exports import telling
from escarmouche.exports.markup import BBCODE, MARKDOWN, Markup
from escarmouche.table.seats import ONLOOKER, Viewer
from escarmouche.table.session import Asked, Session
from escarmouche.table.views import View
from escarmouche.text.catalogue import Translator

DISCORD_LENGTH = 1990
_CONTINUED = "… "


def post_messages(session: Session, language: str, style: Literal["discord", "bbcode"], since: int) -> list[str]:
    """`since` is the number of entries that earlier posts have told. A forum gets a single message."""
    markup = MARKDOWN if style == "discord" else BBCODE
    lines = list(_lines(session, Translator(language, markup.escape), markup, since))
    return _cut(lines) if style == "discord" else ["\n".join(lines)]


def _lines(session: Session, t: Translator, markup: Markup, since: int) -> Iterator[str]:
    view = View(session, ONLOOKER)
    yield markup.bold(telling.title_of(view, t))
    for heading, lines in telling.chapters(view, t, view.facts(since)):
        yield from ("", markup.bold(heading), *lines) if heading and lines else lines
    yield from ("", markup.bold(telling.outcome(view, t)))
    cards = map(view.card, view.names)
    yield from markup.bullets([t.escape(card.name) + t("common.colon") + telling.standing(card, t) for card in cards])
    if view.over:
        return
    yield from ("", *telling.order_of_play(view, t))
    # The partners of a combo are asked one and the same thing.
    for asked in {telling.question_text(asked.question, t): asked for asked in view.asking}.values():
        yield " ".join([markup.bold(telling.question_text(asked.question, t)), *_choices(session, view, asked, t)])
    if not view.asking:
        yield markup.bold(t("exports.post.gm_next"))


def _choices(session: Session, view: View, asked: Asked, t: Translator) -> Iterator[str]:
    """What a player may answer, as that player's own seat would list it."""
    who = asked.question.who
    if asked.request or asked.question.request or who not in view.names or not view.card(who).player:
        return
    offers = View(session, Viewer("post", (who,))).offers(who)
    if labels := dict.fromkeys(t(offer.label) for offer in offers if not offer.refusal):
        yield t("exports.post.choices") + t("common.colon") + " · ".join(labels)


def _cut(lines: list[str]) -> list[str]:
    messages = [""]
    for line in (piece for whole in lines for piece in _pieces(whole)):
        if _length(messages[-1]) + _length(line) + 1 > DISCORD_LENGTH:
            messages.append("")
        messages[-1] += line + "\n"
    return [text for message in messages if (text := message.strip())]


def _pieces(line: str) -> Iterator[str]:
    """A line that no message could hold is cut at a space if there is one, and never inside an escape."""
    while _length(line) >= DISCORD_LENGTH:
        room = DISCORD_LENGTH // 2 - 1
        space = line.rfind(" ", room // 2, room)
        piece = line[:space] if space > 0 else line[:room]
        if (len(piece) - len(piece.rstrip("\\"))) % 2:
            piece = piece[:-1]
        yield piece
        line = _CONTINUED + line[len(piece) :].lstrip()
    yield line


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way of counting."""
    return len(text.encode("utf-16-le")) // 2
