"""The report: a view as plain data, for `run --json`, the JSON API and the Python API."""

from typing import Any

from msgspec.structs import replace

from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import Offer
from escarmouche.engine.facts import Roll
from escarmouche.engine.fields import Field
from escarmouche.messages import Message, say
from escarmouche.play.session import Asked, RefusedLine
from escarmouche.reader.encounter import plain_data
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.views import View


def report(
    view: View, t: Translator, refused: RefusedLine | None = None, last_rolls: int | None = None
) -> dict[str, Any]:
    upcoming = [turn.who for turn in view.upcoming]
    return {
        "round": view.round,
        "turn": upcoming[0] if upcoming else None,
        "upcoming": upcoming,
        "waiting": view.waiting,
        "winner": view.winner,
        "over": view.over,
        "asking": [_question(asked, t) for asked in view.asking],
        "fighters": {who: view.fighter_report(who) for who in view.names},
        "rolls": [_roll(roll) for roll in view.rolls(last_rolls)],
        **view.fight_report(),
        "refused": refused and {"line": refused.line, **refusal_data(refused.message, t)},
    }


def may_do(view: View, t: Translator) -> list[dict[str, Any]]:
    """What is open to a seat's fighters or, for the GM, to the first fighter asked and to those who have delayed."""
    if view.viewer.is_gm:
        actors = [*[asked.question.who for asked in view.asking if not asked.request][:1], *view.waiting[:12]]
    else:
        actors = list(view.viewer.fighters)
    notices = view.notices()
    offers = [_with_text(offer, notices.get(who)) for who in actors for offer in view.offers(who) if not offer.refusal]
    for asked in view.asking:
        if asked.request and view.viewer.plays(who := asked.question.who):
            offers += [Offer(reply, say(f"common.do.{reply.do}")) for reply in (Accept(who=who), Decline(who=who))]
    return [offer_data(offer, t) for offer in offers]


def offer_data(offer: Offer, t: Translator) -> dict[str, Any]:
    """`command` can be sent as it is. `arguments` are those that may be changed in it."""
    return {
        "command": plain_data(offer.command),
        "label": t(offer.label),
        "arguments": {offer.key(field): _argument(field) for field in offer.fields if not field.refusal},
    }


def refusal_data(message: Message, t: Translator) -> dict[str, str]:
    return {"code": message.code, "message": t(message)}


def _with_text(offer: Offer, notice: Message | None) -> Offer:
    """A stunt that was turned down is offered again in the player's own words."""
    again = notice.args.get("again") if notice else None
    if not again or again["do"] != offer.command.do or "text" not in again:
        return offer
    return replace(offer, command=replace(offer.command, text=again["text"]))


def _argument(field: Field) -> dict[str, Any]:
    choices = [choice.value for choice in field.choices if not choice.refusal]
    return {"kind": field.kind, **({"choices": choices} if field.choices else {})}


def _question(asked: Asked, t: Translator) -> dict[str, Any]:
    question = asked.question
    data: dict[str, Any] = {
        "question": asked.id,
        "who": question.who,
        "kind": question.kind,
        "text": t(question.prompt),
    }
    if question.request:
        data["dice"] = str(question.request.pool.dice)
    if asked.request:
        data["command"] = asked.request.command
    return data


def _roll(roll: Roll) -> dict[str, Any]:
    request = roll.request
    tn = request.tn.total if request.tn else None
    return {"who": request.who, "kind": request.kind, "dice": str(request.pool.dice), "total": roll.total, "tn": tn}
