"""What a command would roll, and its odds, as a menu shows them."""

from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import Command
from escarmouche.messages import Message
from escarmouche.service import wording


def in_brief(screen: Screen, command: Command) -> str:
    return wording.in_brief(screen.table.forecast(command), screen.t)


def in_full(screen: Screen, command: Command, rule: str = "", about: Message | None = None) -> str:
    """What it is `about`, its odds and each roll with its parts. Failing any, the rule."""
    t, forecast = screen.t, screen.table.forecast(command)
    if forecast.refusal:
        return t(forecast.refusal)
    if lines := wording.in_full(forecast, screen.view, t):
        return "\n".join([*([t(about)] if about else []), *lines])
    return t(about or rule) if about or rule else ""
