"""Putting a few choices to the test: each opens the same short run of fights, with the same luck.

An estimate cannot see all that follows from a choice, and these few fights cannot tell two close ones apart.
So the estimate's order stands, unless the fights clearly say otherwise.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import dist
from random import Random
from typing import Any

from escarmouche.analysis.playout import Luck, collector_off, play_with, starting_point
from escarmouche.engine.coach import Candidate
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight

# These were fitted with benchmarks/advice.py.
_MOST_FIGHTERS = 6
"""Among more, the fights are long, and one choice weighs too little in them to be worth the wait."""
_HEAT = 16
"""The fights that each choice plays before the weakest are dropped."""
_MOST_HEATS = 16
_TURNS = 3500
"""No heat begins once so many are played. Work is counted, not timed, so that every machine gives the same advice."""
_HEAD_START, _EACH_PLACE = 1.0, 0.15
"""The margin that a choice must gain on the estimate's first, and more for each place further down."""
_THRIFT = 0.04
"""And in each fight, if it spends something that the first would keep: there are other fights to come."""
_CLEAR = 1.4
"""Standard errors: a choice so far behind the leader is dropped."""


def rehearsed(rules: Ruleset, fight: Fight[Any], who: str, choices: Sequence[Candidate]) -> list[int]:
    """The places of the choices, the best first. They are given in the estimate's order."""
    running, present = list(range(len(choices))), len(_present(fight))
    known = rules.coach.for_rehearsal(fight, fight.fighters[who])
    if len(choices) < 2 or known is None or present > _MOST_FIGHTERS:
        return running
    start = starting_point(known)
    margin_of = _margin(rules, start, start.fighters[who].side)
    margins: list[list[float]] = [[] for _ in choices]
    dropped: list[int] = []
    turns = 0

    def score(place: int) -> float:
        price = _THRIFT * len(margins[place]) if choices[place].cost and not choices[0].cost else 0
        return sum(margins[place]) - price - (_HEAD_START + _EACH_PLACE * (place - 1) if place else 0)

    def is_clearly_behind(place: int, leader: int) -> bool:
        return place != leader and score(leader) - score(place) >= _CLEAR * dist(margins[leader], margins[place])

    with collector_off():
        for heat in range(_MOST_HEATS):
            luck = _SharedLuck(heat)
            for place in running:
                for end, attacks in play_with(rules, start, luck.for_each_fight(), choices[place].commands):
                    margins[place].append(margin_of(end))
                    turns += max((end.round - start.round + 1) * present, attacks)
                    if turns > 2 * _TURNS and not heat:  # Such fights drag on.
                        return running
            running.sort(key=score, reverse=True)
            behind = [place for place in running if is_clearly_behind(place, running[0])]
            running, dropped = [place for place in running if place not in behind], behind + dropped
            if len(running) == 1 or turns >= _TURNS:
                break
    return running + dropped


def _margin(rules: Ruleset, start: Fight[Any], side: str) -> Callable[[Fight[Any]], float]:
    """The share of its strength that the side keeps, less its foes'. It tells more than a bare win, and so sooner."""
    full = {one.id: rules.numbers(start, one).gauges[0].maximum for one in start.fighters.values()}

    def strength(fight: Fight[Any], ours: bool) -> tuple[int, int]:
        left = [full[one.id] - rules.harm(one) for one in _present(fight) if (one.side == side) == ours]
        return max(sum(left), len(left)), len(left)

    before = {ours: strength(start, ours) for ours in (True, False)}

    def kept(end: Fight[Any], ours: bool) -> float:
        health, heads = (min(now / (was or 1), 1) for now, was in zip(strength(end, ours), before[ours], strict=True))
        return (2 * health + heads) / 3

    return lambda end: kept(end, True) - kept(end, False)


def _present(fight: Fight[Any]) -> list[Any]:
    return [one for one in fight.fighters.values() if one.status in ("fighting", "due")]


class _SharedLuck:
    """A fighter's same roll in the same round falls alike whatever was chosen, and evenly high and low over a heat."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._spreads: dict[Hashable, list[float]] = {}

    def for_each_fight(self) -> Iterator[Luck]:
        return map(self._in_fight, range(_HEAT))

    def _in_fight(self, number: int) -> Luck:
        made: Counter[Hashable] = Counter()

        def luck(fight: Fight[Any], request: RollRequest) -> float:
            roll = fight.round, request.who, request.kind
            made[roll] += 1
            return self._spread((roll, made[roll]))[number]

        return luck

    def _spread(self, key: Hashable) -> list[float]:
        if key not in self._spreads:
            steps = self._random.sample(range(_HEAT), _HEAT)
            self._spreads[key] = [(step + self._random.random()) / _HEAT for step in steps]
        return self._spreads[key]
