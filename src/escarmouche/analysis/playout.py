"""One fight played to its end by tactics, with totals drawn from the exact tables."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.rolling import Dice, Throw
from escarmouche.dice.tables import table
from escarmouche.engine.commands import Command, Decline
from escarmouche.engine.facts import Roll
from escarmouche.engine.loop import perform, questions, resolve, run_to_chance, why_not
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight

DEFAULT_TACTIC = "sharp"
STALEMATE_ROUNDS = 100
"""A fight is a draw when it has gone on so long, counted from its last arrival."""


def starting_point(fight: Fight[Any]) -> Fight[Any]:
    """A copy that tactics can play. Only a GM can reveal the hidden, who would never be struck: it shows them all."""
    start = fight.copy()
    start.typed = ()
    hidden = {fighter.sheet for fighter in start.fighters.values() if fighter.sheet.hidden}
    shown = {sheet: replace(sheet, hidden=False) for sheet in hidden}
    for fighter in start.fighters.values():
        fighter.sheet = shown.get(fighter.sheet, fighter.sheet)
    return start


def play(
    rules: Ruleset, start: Fight[Any], seed: int, opening: Sequence[Command] = (), *, told: bool = False
) -> tuple[Fight[Any], int]:
    """The fight at its end, and the number of attacks made in it. It keeps its facts only if it is to be `told`.

    The `opening` commands are given first, each as soon as it is allowed.
    """
    fight, random, attacks = start.copy(), Random(seed).random, 0
    fighters = fight.fighters.values()
    tactics = {fighter.id: rules.tactics[fighter.sheet.tactics or DEFAULT_TACTIC] for fighter in fighters}
    usual = rules.tactics[DEFAULT_TACTIC]
    last_round = max([fight.round, *(fighter.sheet.arrives or 0 for fighter in fighters)]) + STALEMATE_ROUNDS
    planned = list(reversed(opening))
    while True:
        if step := run_to_chance(rules, fight):
            rolls = []
            for request in step.requests(fight):
                pool = request.pool
                cumulative, throws = _draws(pool.dice)
                total = bisect(cumulative, random())
                rolls.append(Roll(request, throws[total], total + pool.flat))
            attacks += rolls[0].request.kind == "attack"
            resolve(fight, rolls)
            if not told:
                fight.facts.clear()
            continue
        if fight.over or fight.round > last_round:
            return fight, attacks
        if planned and not why_not(fight, planned[-1]):
            perform(rules, fight, planned.pop())
            continue
        if planned and not fight.agenda:
            planned.clear()
        asked = questions(rules, fight)
        # A step may put its question to many at once. A turn is taken by one of those that it is offered to.
        for question in asked if fight.agenda else asked[:1]:
            tactic = tactics.get(question.who, usual)
            perform(rules, fight, Decline(who=question.who) if question.quiet else tactic(fight, question))


@lru_cache(maxsize=1024)
def _draws(dice: Dice) -> tuple[list[float], list[Throw]]:
    cumulative = table(dice).cumulative
    return cumulative, [Throw(total) for total in range(len(cumulative))]
