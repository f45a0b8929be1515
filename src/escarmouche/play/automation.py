"""What follows a command with nobody being asked: tactics, plans, standing orders, and the end of a spent turn."""

from functools import partial

import msgspec

from escarmouche.engine import loop
from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import Command
from escarmouche.engine.sheets import GM
from escarmouche.engine.steps import Question
from escarmouche.engine.temper import opener
from escarmouche.play.plans import by_tactics, carry_out, drop_void_plans, planned
from escarmouche.play.transaction import Transaction
from escarmouche.storage.records import stored_command

ROUND_LIMIT = 100
"""Tactics hand the fight back after so many rounds, since some fights cannot be won."""
COMMAND_LIMIT = 40_000
"""Or after so many commands: a round of very fast fighters has thousands, and their table waits meanwhile."""


def follow_up(transaction: Transaction, *, everyone: bool = False) -> None:
    """Play on until a person must choose. With `everyone`, tactics play all the fighters."""
    arrivals = (one.sheet.arrives or 0 for one in transaction.fight.fighters.values() if one.status == "due")
    last_round = max([transaction.fight.round, *arrivals]) + ROUND_LIMIT - 1
    while transaction.fight.round <= last_round and len(transaction.commands) < COMMAND_LIMIT:
        answers = (_automatic_answer(transaction, question, everyone) for question in transaction.questions)
        command = _opener(transaction, everyone) or next(filter(None, answers), None)
        if command is None:
            return
        carry_out(transaction, command)
        drop_void_plans(transaction.table_state, transaction.fight)


def waits_on_auto(transaction: Transaction) -> bool:
    """Whether a fighter left to tactics has something to do now."""
    asked = (transaction.fight.fighters[one.who] for one in transaction.questions if one.who != GM)
    return any(one.sheet.auto for one in asked) or _opener(transaction, False) is not None


def _opener(transaction: Transaction, everyone: bool) -> Command | None:
    fight, rules = transaction.fight, transaction.rules
    played = partial(by_tactics, rules)
    return opener(rules, fight, lambda who: played if everyone or fight.fighters[who].sheet.auto else None)


def _automatic_answer(transaction: Transaction, question: Question, everyone: bool) -> Command | None:
    who, fight, rules = question.who, transaction.fight, transaction.rules
    if question.quiet or (who == GM and everyone):
        return Decline(who=who)
    if who == GM:
        return None
    sheet = fight.fighters[who].sheet
    if everyone and sheet.hidden and question.kind == "turn":  # No GM is there to reveal it, and none would strike it.
        return stored_command(rules, {"who": GM, "do": "set", "target": who, "hidden": False})
    if everyone or (sheet.auto and question.kind != "roll"):
        return by_tactics(rules, fight, question)
    if who in transaction.table_state.plans and (command := planned(transaction, question)):
        return command
    if orders := transaction.table_state.standing.get(who):
        command = rules.standing_answer(fight, question, msgspec.convert(orders, rules.standing_orders))
        if command and not loop.why_not(fight, command):
            return command
    if question.aside and not sheet.is_prompted:
        return Decline(who=who)
    if question.kind == "turn" and transaction.table_state.auto_end and rules.turn_is_spent(fight):
        return rules.closing(fight)
    return None
