"""What a command would roll, and its odds, in words."""

from escarmouche.analysis.odds import odds_message, shown_chance
from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import Command
from escarmouche.messages import Message
from escarmouche.text.rolls import against_text, pool_notation, request_text


def in_brief(screen: Screen, command: Command) -> str:
    """`7k4 against TN 25, 64%`, or why it is refused."""
    t, forecast = screen.t, screen.table.forecast(command)
    if forecast.refusal:
        return t(forecast.refusal)
    odds = forecast.odds() if forecast.has_odds else None
    if odds is None:
        return ""
    own = next(iter(forecast.own_rolls), None)
    roll = [pool_notation(t, own.pool)] if own else []
    roll += [against_text(t, own, explained=False).strip()] if own and own.tn else []
    figures = t(f"play.odds.{odds.in_short}", chance=shown_chance(odds.hit), amount=round(odds.mean_damage, 1))
    if (whole := odds.completed) and whole.mean_damage:
        later = t("play.odds.completed", amount=round(whole.mean_damage, 1))
        figures = f"{figures}, {later}" if odds.hit < 1 else later
    return ", ".join(filter(None, (" ".join(roll), figures)))


def in_full(screen: Screen, command: Command, rule: str = "", about: Message | None = None) -> str:
    """What it is `about`, each roll with its parts, then the odds. Failing any, the rule."""
    t, forecast = screen.t, screen.table.forecast(command)
    if forecast.refusal:
        return t(forecast.refusal)
    odds = forecast.odds() if forecast.has_odds else None
    if odds is None:
        return t(about or rule) if about or rule else ""
    rolls = [
        t("play.odds.roll_of", who=screen.view.names[request.who], kind=request.purpose) + request_text(t, request)
        for request in forecast.rolls
    ]
    return "\n".join([*([t(about)] if about else []), *rolls, t(odds_message(odds))])
