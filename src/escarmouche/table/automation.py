"""What follows a command with nobody being asked: tactics, plans, standing orders, and the end of a spent turn."""

import msgspec
from msgspec.structs import replace

from escarmouche.engine import loop
from escarmouche.engine.commands import Command, Decline
from escarmouche.engine.state import GM
from escarmouche.engine.steps import Question
from escarmouche.messages import Refused
from escarmouche.table.approvals import put_to_approval
from escarmouche.table.gesture import Gesture, resolved, stored_command
from escarmouche.table.records import Plan

ROUND_LIMIT = 100
"""Tactics hand the fight back after so many rounds, since some fights cannot be won."""
COMMAND_LIMIT = 40_000
"""Or after so many commands: a round of very fast fighters has thousands, and the table waits meanwhile."""


def follow_up(gesture: Gesture, *, everyone: bool = False) -> None:
    """Play on until a person must choose. With `everyone`, tactics play all the fighters."""
    arrivals = (one.sheet.arrives or 0 for one in gesture.fight.fighters.values() if one.status == "due")
    last_round = max([gesture.fight.round, *arrivals]) + ROUND_LIMIT - 1
    while gesture.fight.round <= last_round and len(gesture.commands) < COMMAND_LIMIT:
        answers = (_automatic_answer(gesture, question, everyone) for question in gesture.questions)
        command = next(filter(None, answers), None)
        if command is None:
            return
        gesture.do(command)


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
        return by_tactics(gesture, question)
    if who in gesture.desk.plans and (command := _planned(gesture, question, gesture.desk.plans[who])):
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


def by_tactics(gesture: Gesture, question: Question) -> Command:
    tactics = gesture.rules.tactics
    return tactics[gesture.fight.fighters[question.who].sheet.tactics or "plain"](gesture.fight, question)


def _planned(gesture: Gesture, question: Question, plan: Plan) -> Command | None:
    """The next step of a plan. Once it is played, the turn ends, unless a player still has something to do with it."""
    who, fight, desk = question.who, gesture.fight, gesture.desk
    closing = gesture.rules.closing(fight)
    under_way = closing is not None and closing.who == who
    if plan.by_tactics:
        if under_way and question.kind != "roll":
            command = by_tactics(gesture, question)
            if command == closing:
                del desk.plans[who]
            return command
        if not under_way:
            del desk.plans[who]
        return None
    if question.kind != "turn":
        return None
    if not plan.commands:
        del desk.plans[who]
        return closing if plan.batch or gesture.rules.turn_is_spent(fight) else None
    gesture.plans_used.setdefault(who, plan)
    del desk.plans[who]
    command = stored_command(gesture.rules, plan.commands[0])
    try:
        known = None if plan.by_gm else [one.id for one in fight.fighters.values() if not one.unseen or one.id == who]
        refused = loop.why_not(fight, resolved(fight, command, known)) is not None
    except Refused:
        refused = True
    if refused:
        desk.notices[who] = "table.notice.plan_dropped"
        return None
    if not plan.by_gm and put_to_approval(gesture, command, (who,)):
        return None
    desk.plans[who] = replace(plan, commands=plan.commands[1:])
    return command
