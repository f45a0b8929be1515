"""A fight held at one moment, for the GM to simulate. The simulator is imported when it is called."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

import msgspec

from escarmouche.engine.facts import Fact
from escarmouche.engine.state import Fight
from escarmouche.engine.temper import at_the_table, with_foes
from escarmouche.messages import Refused, say
from escarmouche.play.session import Session
from escarmouche.reader.encounter import Encounter
from escarmouche.rulesets.registry import RULESETS

if TYPE_CHECKING:
    from escarmouche.analysis.advice import Advice
    from escarmouche.analysis.fairness import Fairness
    from escarmouche.analysis.results import Simulation


class Ending(NamedTuple):
    """How a fighter comes out of a replay."""

    name: str
    status: str
    harm: int


class Replay(NamedTuple):
    """One simulated fight, blow by blow. One that is not `over` was stopped as a stalemate."""

    facts: list[Fact]
    fighters: dict[str, Ending]
    over: bool
    winner: str | None
    round: int

    @property
    def names(self) -> dict[str, str]:
        return {who: one.name for who, one in self.fighters.items()}


class Position:
    """It pickles, so another process can run it. `at` and `mark` find a live fight's position again."""

    def __init__(self, rules: str, fight: Fight[Any], at: int = 0, mark: int = 0) -> None:
        self.rules = rules
        self.at = at
        self.mark = mark
        self.round = fight.round
        self._fight = fight

    @classmethod
    def of(cls, encounter: Encounter) -> "Position":
        """Where its script ends. With no script, each simulated fight has its own stances and Initiative."""
        from escarmouche.analysis.variations import fight_to_simulate

        return cls(encounter.rules.name, fight_to_simulate(encounter))

    def simulate(self, fights: int, *, seed: int | None = None, jobs: int | None = None) -> "Simulation":
        """The last result of `forecasting`."""
        return deque(self.forecasting(fights, seed=seed, jobs=jobs), 1)[0]

    def simulating(
        self, fights: int, *, seed: int | None = None, jobs: int | None = None
    ) -> "Generator[Simulation, None, None]":
        """Results that sharpen, several times a second. `jobs` is every core unless given."""
        from escarmouche.analysis.simulation import simulating

        return simulating(RULESETS[self.rules], self._fight, fights, seed=seed, jobs=jobs)

    def forecasting(
        self, fights: int, *, seed: int | None = None, jobs: int | None = None
    ) -> "Generator[Simulation, None, None]":
        """The same, each with its result `otherwise`: with the other kind of foes."""
        from escarmouche.analysis.simulation import forecasting

        return forecasting(RULESETS[self.rules], self._fight, fights, seed=seed, jobs=jobs)

    def as_at_the_table(self) -> "Position":
        """With the foes that the table's automatic play would give it, where the encounter does not say."""
        fight = with_foes(self._fight, at_the_table(self._fight.setting).foes)
        return Position(self.rules, fight, self.at, self.mark)

    def replay(self, fight_seed: int) -> Replay:
        from escarmouche.analysis.simulation import replay

        rules = RULESETS[self.rules]
        end = replay(rules, self._fight, fight_seed)
        fighters = {who: Ending(one.name, one.status, rules.harm(one)) for who, one in end.fighters.items()}
        # A stalemate is stopped as a round begins, and that round is not played.
        return Replay(end.facts if end.over else end.facts[:-1], fighters, end.over, end.winner, end.round)

    def played_out(
        self, advice: "Sequence[Advice]", fights: int | None = None, *, seed: int = 0, jobs: int | None = None
    ) -> "list[Advice]":
        """The same advice, the best few with their chance of winning the fight, and ranked by it."""
        from escarmouche.analysis.advice import USUAL_PLAYOUTS, played_out

        return played_out(RULESETS[self.rules], self._fight, advice, fights or USUAL_PLAYOUTS, seed=seed, jobs=jobs)


def search_fair_count(
    encounter: Encounter, name: str, fights: int | None, *, seed: int, jobs: int | None = None
) -> "Iterator[Fairness]":
    """How many of this fighter make an even fight: the search so far, after each count tried."""
    from escarmouche.analysis.fairness import fair_counts
    from escarmouche.analysis.variations import fights_by_count

    return fair_counts(encounter.rules, fights_by_count(encounter, name), fights, seed=seed, jobs=jobs)


def position_in(session: Session, at: int | None, mark: int | None, *, even_over: bool) -> Position:
    now = session.head.position
    at = now if at is None else at
    # After an undo, other commands may have led to a position with the same number.
    found = crc32(msgspec.json.encode(session.records[at - 1])) if 1 <= at <= now else None
    if found is None or mark not in (None, found):
        raise Refused(say("charts.run.undone"))
    fight = session.state if at == now else session.journal.state(session.rules, at)
    if fight.over and not even_over:
        raise Refused(say("common.refusal.fight_over"))
    return Position(session.rules.name, fight, at, found)
