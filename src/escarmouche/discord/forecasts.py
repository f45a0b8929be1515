"""What a command would roll, and its odds, in words."""

from escarmouche.analysis.odds import odds_message, shown_chance
from escarmouche.service import Forecast, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_notation, request_text


def in_brief(forecast: Forecast, t: Translator) -> str:
    """`7k4, 64% to hit`, or why it is refused. A fighter's own pool is no secret, even where the odds are."""
    if forecast.refusal:
        return t(forecast.refusal)
    if not forecast.command.has_odds:
        return ""
    words = [pool_notation(t, request.pool) for request in forecast.own_rolls[:1]]
    if odds := forecast.odds():
        words.append(t(f"play.odds.{odds.in_short}", chance=shown_chance(odds.hit), amount=round(odds.mean_damage, 1)))
    return ", ".join(words)


def in_full(forecast: Forecast, view: View, t: Translator) -> list[str]:
    """Each roll with its parts, then the odds."""
    if not forecast.command.has_odds or (forecast.refusal and not view.viewer.is_gm):
        return []
    rolls = [
        t("play.odds.roll_of", who=view.names[request.who], kind=request.purpose) + request_text(t, request)
        for request in forecast.rolls
    ]
    odds = forecast.odds()
    return [*([t(odds_message(odds))] if odds else []), *rolls]
