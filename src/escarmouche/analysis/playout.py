"""One fight played to its end by tactics, with totals drawn from the exact tables."""

import dataclasses
import gc
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Dice, Throw
from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.loop import perform, resolve, run_to_chance, why_not
from escarmouche.engine.ruleset import Ruleset, Tactic
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Chance
from escarmouche.engine.temper import opener, tactic_for

DEFAULT_TACTIC = "sharp"
STALEMATE_ROUNDS = 100
"""A fight is a draw when it has gone on so long, counted from its last arrival."""
Luck = Callable[[Fight[Any], RollRequest], float]
"""How well a roll falls, from 0 up to 1."""


def starting_point(fight: Fight[Any]) -> Fight[Any]:
    """A copy that tactics can play. Only a GM can reveal the hidden, who would never be struck: it shows them all."""
    start = fight.copy()
    start.typed = ()
    hidden = {fighter.sheet for fighter in start.fighters.values() if fighter.sheet.hidden}
    shown = {sheet: replace(sheet, hidden=False) for sheet in hidden}
    for fighter in start.fighters.values():
        fighter.sheet = shown.get(fighter.sheet, fighter.sheet)
    return start


def head_start(rules: Ruleset, start: Fight[Any]) -> Fight[Any]:
    """The fight at its first roll. Tactics leave nothing to chance, so every playing of it gets there the same way."""
    fight = start.copy()
    fight.silent = True
    _choose(rules, fight, _tactics(rules, fight), _last_round(fight), [])
    return fight


def play(
    rules: Ruleset, start: Fight[Any], seed: int, opening: Sequence[Command] = (), *, told: bool = False
) -> tuple[Fight[Any], int]:
    """The fight at its end, and the number of attacks made in it. It has all its facts only if it is to be `told`.

    The `opening` commands are given first, each as soon as it is allowed.
    """
    return next(play_each(rules, start, [seed], opening, told=told))


def play_each(
    rules: Ruleset, start: Fight[Any], seeds: Iterable[int], opening: Sequence[Command] = (), *, told: bool = False
) -> Iterator[tuple[Fight[Any], int]]:
    return play_with(rules, start, map(_seeded, seeds), opening, told=told)


def play_with(
    rules: Ruleset, start: Fight[Any], lucks: Iterable[Luck], opening: Sequence[Command] = (), *, told: bool = False
) -> Iterator[tuple[Fight[Any], int]]:
    tactics, last_round, unasked = _tactics(rules, start), _last_round(start), _unasked(rules)
    for luck in lucks:
        fight, attacks, planned = start.copy(), 0, list(reversed(opening))
        fight.silent = not told
        while step := _choose(rules if planned else unasked, fight, tactics, last_round, planned):
            rolls, reviewed = [], False
            for request in step.requests(fight):
                pool = request.pool
                cumulative, throws = _draws(pool.dice)
                total = bisect(cumulative, luck(fight, request))
                rolls.append(Roll(request, throws[total], total + pool.flat))
                reviewed = reviewed or request.reviewed
            attacks += rolls[0].request.kind == "attack"
            if reviewed:
                resolve(fight, rolls)
            else:
                fight.agenda.pop().resolve(fight, rolls)
        yield fight, attacks


@contextmanager
def collector_off() -> Iterator[None]:
    """Fights make no cycles, and the collector would keep walking all that tactics remember."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _seeded(seed: int) -> Luck:
    random = Random(seed).random
    return lambda fight, request: random()


@cache
def _unasked(rules: Ruleset) -> Ruleset:
    return dataclasses.replace(rules, proceed=rules.coach.proceed)


def _choose(
    rules: Ruleset, fight: Fight[Any], tactics: Mapping[str, Tactic], last_round: int, planned: list[Command]
) -> Chance | None:
    """Let the tactics answer, in place, until dice are needed. None once the fight is over, or a stalemate."""
    while not (step := run_to_chance(rules, fight)):
        if fight.over or fight.round > last_round:
            return None
        if planned:
            if not why_not(fight, planned[-1]):
                perform(rules, fight, planned.pop())
                continue
            if not fight.agenda:
                planned.clear()
        if fight.agenda:  # A step may put its question to many at once.
            asking = fight.agenda[-1]
            for question in asking.questions(fight):
                if type(fight.agenda[-1]) is not type(asking):  # An answer has set something off, which comes first.
                    break
                who = question.who
                perform(rules, fight, Decline(who=who) if question.quiet else tactics[who](fight, question))
        elif first := opener(rules, fight, tactics.get):
            perform(rules, fight, first)
        else:  # A turn is taken by one of those that it is offered to.
            question = rules.turn_questions(fight)[0]
            perform(rules, fight, tactics[question.who](fight, question))
    return step


def _tactics(rules: Ruleset, fight: Fight[Any]) -> dict[str, Tactic]:
    chosen = {who: tactic_for(rules, fight, who, DEFAULT_TACTIC) for who in fight.fighters}
    return chosen | {GM: rules.tactics[DEFAULT_TACTIC]}


def _last_round(fight: Fight[Any]) -> int:
    return max([fight.round, *[fighter.sheet.arrives or 1 for fighter in fight.fighters.values()]]) + STALEMATE_ROUNDS


@lru_cache(maxsize=1024)
def _draws(dice: Dice) -> tuple[list[float], list[Throw]]:
    cumulative = distribution(dice).cumulative
    return cumulative, [Throw(total) for total in range(len(cumulative))]
