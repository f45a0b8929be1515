"""What a command would roll, and its odds, in words: for the front ends that have only text."""

from escarmouche.analysis.odds import odds_message, shown_chance
from escarmouche.engine.commands import Offer
from escarmouche.messages import Message
from escarmouche.service.forecast import Forecast
from escarmouche.service.views import View
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import against_text, pool_notation, request_text


def in_brief(forecast: Forecast, t: Translator) -> str:
    """`7k4 against TN 25, 64%`, or why it is refused. Its own pool is no secret, even where the odds are."""
    if forecast.refusal:
        return t(forecast.refusal)
    if not forecast.has_odds:
        return ""
    words = [
        pool_notation(t, own.pool) + (against_text(t, own, explained=False) if own.tn else "")
        for own in forecast.own_rolls[:1]
    ]
    if odds := forecast.odds():
        later = odds.completed.mean_damage if odds.completed else 0
        if odds.hit < 1 or not later:
            mean = round(odds.mean_damage, 1)
            words.append(t(f"play.odds.{odds.in_short}", chance=shown_chance(odds.hit), amount=mean))
        if later:
            words.append(t("play.odds.completed", amount=round(later, 1)))
    return ", ".join(words)


def in_full(forecast: Forecast, view: View, t: Translator) -> list[str]:
    """Each roll with its parts, then the odds."""
    if not forecast.has_odds or (forecast.refusal and not view.viewer.is_gm):
        return []
    rolls = [
        t("play.odds.roll_of", who=view.names[request.who], kind=request.purpose) + request_text(t, request)
        for request in forecast.rolls
    ]
    odds = forecast.odds()
    return [*([t(odds_message(odds))] if odds else []), *rolls]


def means_of(offer: Offer) -> list[Message]:
    """What it starts on that is not the plainest choice, such as a technique: taking it as it is will pay for that."""
    fields = (field for field in offer.fields if field.kind == "choice" and field.chips and not field.aims)
    return [choice.label for field in fields for choice in field.choices[1:] if choice.value == offer.value(field)]
