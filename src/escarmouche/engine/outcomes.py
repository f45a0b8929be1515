"""Every way in which an action can turn out, with its chance, found by running the real steps on copies."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

from msgspec.structs import astuple

from escarmouche.dice.distributions import distribution
from escarmouche.dice.rolling import Throw
from escarmouche.engine.answers import Decline, head_step
from escarmouche.engine.bystanders import changeable
from escarmouche.engine.commands import Command, GmCommand
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.loop import perform, resolve, run_to_chance, why_not
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Ask, Chance
from escarmouche.messages import Refused

Pause = Callable[[Any], object]
"""Says whether to stop at the open question rather than decline it."""
_NEGLIGIBLE = 1e-16
_MOST_WAYS = 40_000


class TooManyWays(Exception):
    """Abilities that keep rolling dice at each other would take minutes to weigh."""


class Outcome(NamedTuple):
    """A private copy of the fight, with the facts of one of the ways that lead to it."""

    chance: float
    fight: Fight[Any]


class Branch(NamedTuple):
    """Rolls that stand for all those with the same effect."""

    effect: Hashable
    chance: float
    rolls: tuple[Roll, ...]


def begun(rules: Ruleset, fight: Fight[Any], command: Command) -> Fight[Any]:
    """A copy in which the command has been given, and no die rolled yet."""
    if refusal := why_not(fight, command):
        raise Refused(refusal)
    after = fight.copy()
    perform(rules, after, command)
    return after


def own_share(rules: Ruleset, fight: Fight[Any], who: str) -> Fight[Any]:
    """For one of an attack's several targets, the fight as if it were the only one."""
    share: Fight[Any] = rules.coach.for_each_target(fight).get(who, fight)
    return share


def preview(rules: Ruleset, fight: Fight[Any], command: Command) -> list[RollRequest]:
    """The rolls that a command would call for if each just succeeded, optional questions declined.

    A long spell has those of its last action too. Where the target must choose a reaction, there is the attack roll
    alone. It is empty for a command that is refused.
    """
    if isinstance(command, GmCommand) or why_not(fight, command):
        return []
    after, requests = begun(rules, own_share(rules, fight, command.who), command), list[RollRequest]()
    next_roll(rules, after)
    after = next((share.copy() for share in rules.coach.for_each_target(after).values()), after)
    while step := next_roll(rules, after) or (
        next_roll(rules, after) if rules.coach.complete(after, command) else None
    ):
        asked = step.requests(after)
        requests += asked
        if len(asked) > 1:
            return requests
        (request,) = asked
        dice = request.pool.dice
        least = max(request.tn.total - request.pool.flat if request.tn else 0, dice.kept)
        resolve(after, [_roll(request, least)])
    if not requests and (replies := rules.coach.replies(after)):
        return [request for request in preview(rules, after, replies[0]) if request.who != replies[0].who]
    return requests


def outcomes(rules: Ruleset, fight: Fight[Any], pause: Pause | None = None) -> list[Outcome]:
    """Play out, in place and on copies, the action that a `begun` fight holds. Optional questions are declined."""
    done: list[Outcome] = []
    wave, weighed = [Outcome(1.0, fight)], 0
    while wave:
        # Ways that are about to meet are merged first: a Feint's many bonuses lead to few totals.
        merged: dict[Hashable, dict[Hashable, list[Any]]] = {}
        for chance, state in wave:
            step = next_roll(rules, state, pause)
            if step is None:
                done.append(Outcome(chance, state))
            if step is None or chance < _NEGLIGIBLE:  # A tie may be rolled again without end.
                continue
            ways = merged.setdefault(_gist(state, step), {})
            for effect, weight, rolls in branches(step, step.requests(state)):
                ways.setdefault(effect, [0.0, state, rolls])[0] += chance * weight
        if (weighed := weighed + sum(map(len, merged.values()))) > _MOST_WAYS:
            raise TooManyWays
        wave = [
            Outcome(chance, _after(state, rolls)) for ways in merged.values() for chance, state, rolls in ways.values()
        ]
    return done


def chance_of_enough(rules: Ruleset, fight: Fight[Any], enough: Callable[[Any], bool]) -> float:
    """The chance of something that a higher total never undoes, such as a fall. It tries few of the totals."""
    step = next_roll(rules, fight)
    if step is None:
        return float(enough(fight))
    ways = branches(step, step.requests(fight))

    def chance_after(way: Branch) -> float:
        return chance_of_enough(rules, _after(fight, way.rolls), enough)

    if len(ways) <= 2:
        return sum(way.chance * chance_after(way) for way in ways)
    return sum(way.chance for way in ways[bisect_left(ways, 0.5, key=chance_after) :])


def chance_to_meet(request: RollRequest) -> float:
    """That one roll reaches its TN."""
    pool = request.pool
    return distribution(pool.dice).at_least(request.tn.total - pool.flat) if request.tn else 1.0


def next_roll(rules: Ruleset, fight: Fight[Any], pause: Pause | None = None) -> Chance | None:
    """Run the action, in place, to its next roll. None once it is over, or waits on a choice that must be made."""
    while not (step := run_to_chance(_within_action(rules), fight)):
        ask = head_step(fight)
        if fight.finished or not isinstance(ask, Ask) or (pause and pause(fight)):
            return None
        question = ask.questions(fight)[0]
        if not question.optional:
            return None
        perform(rules, fight, Decline(who=question.who))
    return None if step.for_everyone else step


@lru_cache(maxsize=256)
def branches(step: Chance, requests: tuple[RollRequest, ...]) -> list[Branch]:
    """One for each distinct effect, from the lowest totals up."""
    *firsts, last = requests
    lasts = distribution(last.pool.dice)
    found: dict[Hashable, list[Any]] = {}
    for throws in product(*(distribution(request.pool.dice).items() for request in firsts)):
        chance = prod(chance for _, chance in throws)
        rolls = [_roll(request, total) for request, (total, _) in zip(firsts, throws, strict=True)]
        totals = [roll.total for roll in rolls]

        def effect_of(total: int, totals: Sequence[int] = totals) -> Hashable:
            return step.effect(requests, (*totals, total + last.pool.flat))

        for effect, low, high in _runs(lasts.sums, effect_of):
            if weight := lasts.between(low, high):
                found.setdefault(effect, [0.0, (*rolls, _roll(last, low))])[0] += chance * weight
    return [Branch(effect, chance, rolls) for effect, (chance, rolls) in found.items()]


def _runs(sums: range, effect_of: Callable[[int], Hashable]) -> Iterator[tuple[Hashable, int, int]]:
    """Each stretch of sums that have one effect, with its two ends."""
    low = sums.start
    while low < sums.stop:
        effect, end = effect_of(low), low + 1
        if end < sums.stop and effect_of(end) == effect:
            end = bisect_left(range(sums.stop), True, end, key=lambda total, same=effect: effect_of(total) != same)  # type: ignore[misc]
        yield effect, low, end - 1
        low = end


def _roll(request: RollRequest, total: int) -> Roll:
    return Roll(request, Throw(total), total + request.pool.flat)


def _after(fight: Fight[Any], rolls: Sequence[Roll]) -> Fight[Any]:
    after = fight.copy()
    after.facts = fight.facts.copy()
    resolve(after, rolls)
    return after


def _gist(fight: Fight[Any], step: Chance) -> Hashable:
    own = tuple(value for value in astuple(fight) if not isinstance(value, list | dict))
    return own, tuple(map(astuple, changeable(fight))), tuple(fight.agenda[:-1]), step.gist()


@cache
def _within_action(rules: Ruleset) -> Ruleset:
    """The same rules, but that nothing follows an empty agenda."""
    return replace(rules, proceed=lambda fight: False)
