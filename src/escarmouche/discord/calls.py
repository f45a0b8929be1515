"""The call: the message at the foot of the channel that pings whoever must choose."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from escarmouche.discord import limits
from escarmouche.discord.screens import Button, Row, Screen, in_runs
from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import Command, Offer
from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN
from escarmouche.reader.encounter import plain_data
from escarmouche.service import Asked, Menu, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.commands import command_text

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


def closing_call(fight: str, t: Translator, gm: int) -> Call:
    """For a fight that is over, and whose wounds are not on the sheets yet."""
    button = Button(t("discord.button.after"), "play", "primary")
    return Call(Screen([f"<@{gm}> {t('discord.call.over')}"], [[button]]), [gm], [f"{fight} over"])


def call_for(
    view: View,
    questions: Sequence[Asked],
    t: Translator,
    gm: int,
    whose: Mapping[str, int],
    posts: int,
    seat_of: Callable[[str], View],
) -> Call:
    """`view` is the channel's, and `questions` are those that the players see between them.

    `whose` gives each fighter's user, and `posts` counts the times that there was news. The GM's turn is known only
    from what is not asked, so that no ping tells of a foe's question or of someone hidden.
    """
    public = {asked.id for asked in view.asking}
    questions = [one for one in questions if one.id in public or _is_players(view, one)]
    button = Button(t("discord.button.play"), "play", "primary")
    if not questions:
        return Call(Screen([f"<@{gm}> {t('exports.post.gm_next')}"], [[button]]), [gm], [f"{view.id} {posts}"])
    called = {one.id: whose.get(one.question.who, None if _is_players(view, one) else gm) for one in questions}
    users = list(dict.fromkeys(filter(None, called.values())))[: limits.MENTIONS]
    texts = (
        telling.question_text(one.question, t)
        if one.id in public
        else t("discord.call.chooses", who=view.names[one.question.who])
        for one in questions
    )
    lines = [" ".join(f"<@{user}>" for user in users)] * bool(users) + list(map(MARKDOWN.bold, dict.fromkeys(texts)))
    rows: list[Row] = [[button]]
    if len(questions) == 1 and (who := questions[0].question.who) in whose and view.shows_sheet(who):
        if questions[0].request:
            lines.append(command_text(t, view.rules.name, view.requested(questions[0]), view.names))
            rows = [_consent_buttons(view, questions[0], t)]
        elif answers := _answer_buttons(seat_of(who), questions[0], t):
            rows = list(in_runs([*answers, Button(t("discord.button.details"), "play")], limits.BUTTONS))
    return Call(Screen(lines, rows), users, [f"{view.id} {id} {user}" for id, user in called.items()])


def answers_to(menu: Menu) -> dict[str, Command]:
    """What the buttons of a call can send, by the end of their id."""
    who = menu.asked.question.who
    if menu.requested:
        return {"yes": Accept(who=who), "no": Decline(who=who)}
    return {_answer_key(menu.asked.id, offer): offer.command for offer in menu.offers}


def _is_players(view: View, asked: Asked) -> bool:
    return asked.question.who in view.names and view.card(asked.question.who).player


def _answer_key(question: str, offer: Offer) -> str:
    return limits.digest(question, plain_data(offer.command))


def _control(view: View, asked: Asked, answer: str) -> str:
    return f"answer:{view.id}:{limits.digest(asked.id)}:{answer}"


def _consent_buttons(view: View, asked: Asked, t: Translator) -> list[Button]:
    return [
        Button(t("web.fight.allow"), _control(view, asked, "yes"), "success"),
        Button(t("web.fight.refuse"), _control(view, asked, "no"), "danger"),
    ]


def _answer_buttons(own: View, asked: Asked, t: Translator) -> list[Button]:
    """A reaction takes one tap. What has a form is chosen in private."""
    if asked.question.kind in ("turn", "roll"):
        return []
    offers = [offer for offer in own.offers_now(asked.question.who) if not offer.refusal]
    if len(offers) > _MOST_ANSWERS or any(one.confirm or (one.fields and one.place != "row") for one in offers):
        return []
    plain = Translator(t.tag)
    return [
        Button(
            plain(offer.label),
            _control(own, asked, _answer_key(asked.id, offer)),
            "secondary" if offer.place == "closing" else "primary",
        )
        for offer in offers
    ]
