"""How many of one fighter make an even fight."""

from collections.abc import Callable, Generator, Iterable
from math import hypot, sqrt
from typing import Any

from msgspec import Struct

from escarmouche.analysis.results import Simulation
from escarmouche.analysis.simulation import fresh_seed, simulate, simulating
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.engine.temper import party_of
from escarmouche.messages import Message, say

MOST_OF_ONE = 64
MOST_FIGHTS_A_COUNT = 600
_FEWEST_FIGHTS = 25
_EVEN_ENOUGH = 0.25
_CLEAR = 2.5
"""Standard errors. It is more than usual, since the question is put again after each batch of fights."""


class Fairness(Struct, frozen=True):
    """The simulation of each count tried so far, in rising order."""

    trials: dict[int, Simulation]

    @property
    def count(self) -> int:
        """The one that brings the party's wins nearest to its losses."""
        return min(self.trials, key=lambda count: _unevenness(self.trials[count]))

    @property
    def is_stalemate(self) -> bool:
        """Whatever the count."""
        return _unevenness(self.trials[self.count]) == 1

    @property
    def fights(self) -> int:
        return sum(one.fights for one in self.trials.values())

    def message(self, name: str) -> Message:
        best = self.trials[self.count]
        key = "fair" if _unevenness(best) <= _EVEN_ENOUGH else "no_fair"
        share = best.sides[best.party].wins.share
        return say(f"analysis.report.{key}", count=self.count, name=name, side=best.party, share=share)


class _Trial:
    """One count's fights, played only as far as they are needed."""

    def __init__(self, results: Iterable[Simulation]) -> None:
        self._results = iter(results)
        self.result = next(self._results)
        while self.result.fights < _FEWEST_FIGHTS and self.play_on():
            pass

    def play_on(self) -> bool:
        before, self.result = self.result, next(self._results, self.result)
        return self.result is not before

    @property
    def lead(self) -> float:
        """Of the party's wins over an even share."""
        return _score(self.result) - 0.5

    @property
    def error(self) -> float:
        # Two wins and two losses are added, so that a clean sweep of a few fights does not pass for certain.
        fights = self.result.fights + 4
        share = (_score(self.result) * self.result.fights + 2) / fights
        return sqrt(share * (1 - share) / fights)


def fair_counts(
    rules: Ruleset,
    fight_with: Callable[[int], Fight[Any]],
    fights: int | None = None,
    *,
    most: int = MOST_OF_ONE,
    seed: int | None = None,
    jobs: int | None = None,
) -> Generator[Fairness, None, None]:
    """A result after each count tried: doubling until the balance tips, then halving the gap.

    `fight_with` gives the fight with so many of the fighter, who may be on any side. Every count has the same seeds.
    With no number of `fights`, each is played only until the answer is clear.
    """
    seed = fresh_seed() if seed is None else seed
    trials: dict[int, _Trial] = {}

    def so_far() -> Fairness:
        return Fairness({count: trials[count].result for count in sorted(trials)})

    def begun(count: int) -> _Trial:
        if fights:
            return _Trial([simulate(rules, fight_with(count), fights, seed=seed, jobs=jobs)])
        return _Trial(simulating(rules, fight_with(count), MOST_FIGHTS_A_COUNT, seed=seed, jobs=1))

    few, many, count = 0, most + 1, 1
    helps = _party_size(fight_with(2)) > _party_size(fight_with(1))
    while few < count < many:
        trial = trials[count] = begun(count)
        # One that stays close to even is the answer, or next to it, whichever side it is on.
        while abs(trial.lead) < _CLEAR * trial.error > _EVEN_ENOUGH / 2 and trial.play_on():
            pass
        yield so_far()
        if (trial.lead > 0) == helps:
            many = count
        else:
            few = count
        count = min(2 * count, most) if many > most else (few + many) // 2
    if few in trials and many in trials and _tell_apart(trials[few], trials[many]):
        yield so_far()


def _tell_apart(one: _Trial, other: _Trial) -> bool:
    """Play on until it is clear which is nearer to even. Gives whether that took any more fights."""
    played = False
    while abs(abs(one.lead) - abs(other.lead)) < _CLEAR * hypot(one.error, other.error):
        if not any(trial.play_on() for trial in sorted((one, other), key=lambda trial: -trial.error)):
            break
        played = True
    return played


def _score(result: Simulation) -> float:
    return result.sides[result.party].wins.share + result.draws / 2


def _unevenness(result: Simulation) -> float:
    """A fight that mostly never ends is no fair one."""
    return 1 if result.draws > 0.5 else abs(_score(result) - 0.5)


def _party_size(fight: Fight[Any]) -> int:
    party = party_of(fight)
    return sum(fighter.side == party for fighter in fight.fighters.values())
