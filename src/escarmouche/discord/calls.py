"""The call: the message at the foot of the channel that pings whoever must choose."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from escarmouche.discord import limits
from escarmouche.discord.screens import Button, Row, Screen, in_runs
from escarmouche.engine.commands import Offer
from escarmouche.engine.sheets import GM
from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN
from escarmouche.reader.encounter import plain_data
from escarmouche.service import Asked, View
from escarmouche.text.catalogue import Translator

_MOST_ANSWERS = 2 * limits.BUTTONS - 1


class Call(NamedTuple):
    """It is posted again, and pings again, only when one of its `reasons` is new."""

    screen: Screen
    users: list[int]
    reasons: list[str]


def awaited(view: View) -> list[Asked]:
    """The open questions, less those of fighters who are themselves waiting on a consent or a ruling."""
    waiting = {asked.request.who for asked in view.asking if asked.request}
    return [asked for asked in view.asking if asked.request or asked.question.who not in waiting]


def call_for(
    view: View, t: Translator, gm: int, whose: Mapping[str, int], posts: int, seat_of: Callable[[str], View]
) -> Call | None:
    """`view` is the channel's. `whose` gives each fighter's user, and `posts` counts the times that there was news.

    The GM's turn is known only from that view, so that no ping tells of a foe's question or of someone hidden.
    """
    if view.over:
        return None
    questions, button = awaited(view), Button(t("discord.button.play"), "play", "primary")
    if not questions:
        return Call(Screen([f"<@{gm}> {t('exports.post.gm_next')}"], [[button]]), [gm], [f"{view.id} {posts}"])
    users = []
    for who in (asked.question.who for asked in questions):
        if who in whose:
            users.append(whose[who])
        elif who == GM or not view.card(who).player:
            users.append(gm)
    users = list(dict.fromkeys(users))[: limits.MENTIONS]
    texts = dict.fromkeys(MARKDOWN.bold(telling.question_text(asked.question, t)) for asked in questions)
    lines = [" ".join(f"<@{user}>" for user in users)] * bool(users) + list(texts)
    rows: list[Row] = [[button]]
    if len(questions) == 1 and (who := questions[0].question.who) in whose:
        answers = _answer_buttons(seat_of(who), questions[0], t)
        if answers:
            rows = list(in_runs([*answers, Button(t("discord.button.details"), "play")], limits.BUTTONS))
    return Call(Screen(lines, rows), users, [f"{view.id} {asked.id}" for asked in questions])


def answer_key(question: str, offer: Offer) -> str:
    return limits.digest(question, plain_data(offer.command))


def _answer_buttons(own: View, asked: Asked, t: Translator) -> list[Button]:
    """A reaction takes one tap. What has a form is chosen in private."""
    if asked.request or asked.question.kind in ("turn", "roll"):
        return []
    offers = [offer for offer in own.offers_now(asked.question.who) if not offer.refusal]
    if len(offers) > _MOST_ANSWERS or any(one.confirm or (one.fields and one.place != "row") for one in offers):
        return []
    plain = Translator(t.tag)
    return [
        Button(
            plain(offer.label),
            f"answer:{own.id}:{limits.digest(asked.id)}:{answer_key(asked.id, offer)}",
            "secondary" if offer.place == "closing" else "primary",
        )
        for offer in offers
    ]
