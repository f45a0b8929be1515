"""What many fights add up to. Only whole numbers are summed, so the order of the sums changes nothing."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import Any

from msgspec import Struct, field

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Foes
from escarmouche.engine.state import Fight
from escarmouche.engine.temper import IN_SIMULATIONS, foes_in, party_of
from escarmouche.messages import Message, say

FALLEN = ("out", "dead")
_GONE = ("fled", "yielded")
_Z = 1.959964
_OUTLOOKS = ((0.97, "walkover"), (0.85, "easy"), (0.6, "favoured"), (0.4, "even"), (0.1, "dangerous"), (0, "deadly"))
_RARE = 0.02
_OFTEN = 0.2


class Estimate(Struct, frozen=True):
    """A share of the fights, and its 95% interval (Wilson's, which holds near 0 and 1 too)."""

    share: float
    low: float
    high: float


class SideResult(Struct, frozen=True, kw_only=True):
    """`falls` and `deaths`: the share of fights in which at least one of its fighters does."""

    wins: Estimate
    falls: float
    deaths: float
    example: int | None
    """The seed of a fight that it wins."""


class FighterResult(Struct, frozen=True, kw_only=True):
    """As each fight ends. One that `drops` is out of the fight or dead. `harm` is its mean wounds or damage."""

    name: str
    side: str
    drops: float
    dies: float
    harm: float
    gives_up: float = 0
    """It flees or yields."""


class Simulation(Struct, frozen=True, kw_only=True):
    """`fights` have been played, of those `wanted`. The verdict is for the `party`: the players' side, or the first."""

    fights: int
    wanted: int
    seed: int
    attacks: int
    seconds: float
    sides: dict[str, SideResult]
    draws: float
    draw_example: int | None
    fighters: dict[str, FighterResult]
    rounds: dict[int, int]
    """How many fights ended in each round."""
    party: str
    unmodelled: tuple[Message, ...]
    foes: Foes | None = None
    """How the foes were played. None if they all have tactics of their own."""
    own_ways: tuple[str, ...] = ()
    """The names of those who do, on any side."""
    otherwise: "Simulation | None" = None
    """The same fights with the other kind of foes."""

    @property
    def assumption(self) -> Message:
        own = say("temper.forecast.own", names=list(self.own_ways[:8])) if self.own_ways else ""
        return say(f"temper.forecast.{self.foes or 'each_its_own'}", own=own)

    @property
    def by_foes(self) -> "dict[Foes, Simulation]":
        """The careless first."""
        return dict(sorted((one.foes, one) for one in (self, self.otherwise) if one and one.foes))

    @property
    def mean_rounds(self) -> float:
        return sum(last * count for last, count in self.rounds.items()) / self.fights

    @property
    def usual_rounds(self) -> int:
        """The round by which nine fights in ten are over."""
        ended = zip(self.rounds, accumulate(self.rounds.values()), strict=True)
        return next(last for last, count in ended if count >= 0.9 * self.fights)

    @property
    def verdict(self) -> Message:
        party = self.sides[self.party]
        share = party.wins.share
        word = "stalemate" if self.draws >= 0.5 else next(word for least, word in _OUTLOOKS if share >= least)
        if word in ("walkover", "easy") and party.deaths >= _OFTEN:
            word = "costly"
        elif word == "walkover" and party.deaths >= _RARE:
            word = "easy"
        outlook = say(f"analysis.verdict.{word}", side=self.party, share=share, draws=self.draws)
        price = "deaths" if party.deaths >= _RARE else "falls" if party.falls >= _RARE else "safe"
        return say(f"analysis.verdict.{price}", outlook=outlook, falls=party.falls, deaths=party.deaths)


class Counts(Struct):
    """`sums` is keyed by a word and, for most, a side, a fighter or a round. `examples` has a seed for each winner."""

    sums: Counter[Any] = field(default_factory=Counter)
    examples: dict[str | None, int] = {}
    unused: set[str] | None = None
    """The techniques and abilities that no fight has used so far."""

    def note(self, rules: Ruleset, start: Fight[Any], end: Fight[Any], seed: int, attacks: int) -> None:
        sums = self.sums
        sums["attacks"] += attacks
        losses = set()
        for who, fighter in end.fighters.items():
            sums["harm", who] += rules.harm(fighter)
            if fighter.status in FALLEN:
                sums[fighter.status, who] += 1
                if start.fighters[who].status not in FALLEN:
                    losses |= {("falls", fighter.side), (f"{fighter.status} on", fighter.side)}
            elif fighter.status in _GONE:
                sums["gone", who] += 1
        sums.update(("fights", ("wins", end.winner), ("round", end.round), *losses))
        self.examples.setdefault(end.winner, seed)
        if self.unused is None or self.unused:
            self._still_unused(set(rules.coach.unused(end)))

    def _still_unused(self, unused: set[str] | None) -> None:
        if unused is not None:
            self.unused = unused if self.unused is None else self.unused & unused

    def add(self, later: "Counts") -> None:
        self.sums.update(later.sums)
        self.examples = later.examples | self.examples
        self._still_unused(later.unused)

    def result(self, start: Fight[Any], wanted: int, seed: int, seconds: float, notes: Sequence[Message]) -> Simulation:
        sums, fights, everyone = self.sums, self.sums["fights"], start.fighters.values()
        sides = {
            side: SideResult(
                wins=estimate(sums["wins", side], fights),
                falls=sums["falls", side] / fights,
                deaths=sums["dead on", side] / fights,
                example=self.examples.get(side),
            )
            for side in dict.fromkeys(fighter.side for fighter in everyone)
        }
        fighters = {
            one.id: FighterResult(
                name=one.name,
                side=one.side,
                drops=(sums["out", one.id] + sums["dead", one.id]) / fights,
                dies=sums["dead", one.id] / fights,
                harm=sums["harm", one.id] / fights,
                gives_up=sums["gone", one.id] / fights,
            )
            for one in everyone
            if one.status != "fled"
        }
        foes = [one for one in foes_in(start) if one.status in ("fighting", "due")]
        return Simulation(
            fights=fights,
            wanted=wanted,
            seed=seed,
            attacks=sums["attacks"],
            seconds=seconds,
            sides=sides,
            draws=sums["wins", None] / fights,
            draw_example=self.examples.get(None),
            fighters=fighters,
            rounds=dict(sorted((key[1], count) for key, count in sums.items() if key[0] == "round")),
            party=party_of(start),
            foes=(start.setting.foes or IN_SIMULATIONS) if any(not one.sheet.tactics for one in foes) else None,
            own_ways=tuple(dict.fromkeys(one.sheet.name for one in everyone if one.sheet.tactics)),
            unmodelled=(
                *notes,
                *[say("analysis.unmodelled.unused", names=sorted(self.unused or ()))] * bool(self.unused),
            ),
        )


def sizes_of(results: Sequence[Simulation]) -> Message:
    """How many fights stand behind the lines of a comparison."""
    fewest, most = (pick(one.fights for one in results) for pick in (min, max))
    if fewest == most:
        return say("analysis.report.each", fights=most, seed=str(results[0].seed))
    return say("temper.forecast.until_clear", fewest=fewest, most=most, seed=str(results[0].seed))


def estimate(count: int, total: int) -> Estimate:
    share, pull = count / total, _Z**2 / total
    middle = (share + pull / 2) / (1 + pull)
    margin = _Z * sqrt((share * (1 - share) + pull / 4) / total) / (1 + pull)
    return Estimate(share, max(middle - margin, 0.0) if count else 0.0, min(middle + margin, 1.0) if share < 1 else 1.0)
