"""What follows a command with nobody being asked: tactics, plans, standing orders, and the end of a spent turn."""

import msgspec

from escarmouche.engine import loop
from escarmouche.engine.commands import Command, Decline
from escarmouche.engine.state import GM
from escarmouche.engine.steps import Question
from escarmouche.table.gesture import Gesture, stored_command
from escarmouche.table.plans import by_tactics, carry_out, planned

ROUND_LIMIT = 100
"""Tactics hand the fight back after so many rounds, since some fights cannot be won."""
COMMAND_LIMIT = 40_000
"""Or after so many commands: a round of very fast fighters has thousands, and their table waits meanwhile."""


def follow_up(gesture: Gesture, *, everyone: bool = False) -> None:
    """Play on until a person must choose. With `everyone`, tactics play all the fighters."""
    arrivals = (one.sheet.arrives or 0 for one in gesture.fight.fighters.values() if one.status == "due")
    last_round = max([gesture.fight.round, *arrivals]) + ROUND_LIMIT - 1
    while gesture.fight.round <= last_round and len(gesture.commands) < COMMAND_LIMIT:
        answers = (_automatic_answer(gesture, question, everyone) for question in gesture.questions)
        command = next(filter(None, answers), None)
        if command is None:
            return
        carry_out(gesture, command)


def _automatic_answer(gesture: Gesture, question: Question, everyone: bool) -> Command | None:
    who, fight, rules = question.who, gesture.fight, gesture.rules
    if question.quiet or (who == GM and everyone):
        return Decline(who=who)
    if who == GM:
        return None
    sheet = fight.fighters[who].sheet
    if everyone and sheet.hidden and question.kind == "turn":  # No GM is there to reveal it, and none would strike it.
        return stored_command(rules, {"who": GM, "do": "set", "target": who, "hidden": False})
    if everyone or (sheet.auto and question.kind != "roll"):
        return by_tactics(rules, fight, question)
    if who in gesture.desk.plans and (command := planned(gesture, question)):
        return command
    if orders := gesture.desk.standing.get(who):
        command = rules.standing_answer(fight, question, msgspec.convert(orders, rules.standing_orders))
        if command and not loop.why_not(fight, command):
            return command
    if question.aside and not sheet.is_prompted:
        return Decline(who=who)
    if question.kind == "turn" and gesture.desk.auto_end and rules.turn_is_spent(fight):
        return rules.closing(fight)
    return None
