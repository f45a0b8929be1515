"""How many of one fighter make an even fight."""

from collections.abc import Callable, Generator
from typing import Any

from msgspec import Struct

from escarmouche.analysis.results import Simulation, party_of
from escarmouche.analysis.simulation import fresh_seed, simulate
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import Message, say

MOST_OF_ONE = 64
USUAL_FIGHTS_A_COUNT = 600
_EVEN_ENOUGH = 0.25


class Fairness(Struct, frozen=True):
    """The simulation of each count tried so far, in rising order."""

    trials: dict[int, Simulation]

    @property
    def count(self) -> int:
        """The one that brings the party's wins nearest to its losses."""
        return min(self.trials, key=lambda count: abs(_score(self.trials[count]) - 0.5))

    def message(self, name: str) -> Message:
        best = self.trials[self.count]
        key = "fair" if abs(_score(best) - 0.5) <= _EVEN_ENOUGH else "no_fair"
        share = best.sides[best.party].wins.share
        return say(f"analysis.report.{key}", count=self.count, name=name, side=best.party, share=share)


def fair_counts(
    rules: Ruleset,
    fight_with: Callable[[int], Fight[Any]],
    fights: int = USUAL_FIGHTS_A_COUNT,
    *,
    most: int = MOST_OF_ONE,
    seed: int | None = None,
    jobs: int | None = None,
) -> Generator[Fairness, None, None]:
    """A result after each count tried: doubling until the balance tips, then halving the gap.

    `fight_with` gives the fight with so many of the fighter, who may be on any side.
    """
    seed = fresh_seed() if seed is None else seed
    trials: dict[int, Simulation] = {}
    few, many, count = 0, most + 1, 1
    helps = _party_size(fight_with(2)) > _party_size(fight_with(1))
    while few < count < many:
        trials[count] = simulate(rules, fight_with(count), fights, seed=seed, jobs=jobs)
        yield Fairness(dict(sorted(trials.items())))
        if (_score(trials[count]) > 0.5) == helps:
            many = count
        else:
            few = count
        count = min(2 * count, most) if many > most else (few + many) // 2


def _score(result: Simulation) -> float:
    return result.sides[result.party].wins.share + result.draws / 2


def _party_size(fight: Fight[Any]) -> int:
    party = party_of(fight)
    return sum(fighter.side == party for fighter in fight.fighters.values())
