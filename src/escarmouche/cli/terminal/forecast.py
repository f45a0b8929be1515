"""What a command would roll, and its odds, in words."""

from escarmouche.analysis.odds import action_odds, odds_message, shown_chance
from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import Command
from escarmouche.engine.outcomes import preview
from escarmouche.text.rolls import against_text, pool_notation, request_text


def in_brief(screen: Screen, command: Command) -> str:
    """`7k4 against TN 25, 64%`, or why it is refused."""
    t, rules, fight = screen.t, screen.session.rules, screen.session.state
    if refusal := screen.refusal(command):
        return t(refusal)
    odds = action_odds(rules, fight, command)
    if odds is None:
        return ""
    own = next((request for request in preview(rules, fight, command) if request.who == command.who), None)
    roll = [pool_notation(t, own.pool)] if own else []
    roll += [against_text(t, own, explained=False).strip()] if own and own.tn else []
    figures = t(f"play.odds.{odds.kind}", chance=shown_chance(odds.hit), amount=round(odds.mean_damage, 1))
    return ", ".join(filter(None, (" ".join(roll), figures)))


def in_full(screen: Screen, command: Command, rule: str = "") -> str:
    """Each roll with its parts, then the odds. Failing any, the rule."""
    t, rules, fight = screen.t, screen.session.rules, screen.session.state
    if refusal := screen.refusal(command):
        return t(refusal)
    odds = action_odds(rules, fight, command)
    if odds is None:
        return t(rule) if rule else ""
    rolls = [
        t("play.odds.roll_of", who=screen.view.names[request.who], kind=request.kind) + request_text(t, request)
        for request in preview(rules, fight, command)
    ]
    return "\n".join([*rolls, t(odds_message(odds))])
