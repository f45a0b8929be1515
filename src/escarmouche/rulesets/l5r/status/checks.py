"""Checks: a roll that someone is called on to make, against a TN or against another fighter (C1, C2)."""

from collections.abc import Hashable, Sequence
from typing import Self

from msgspec.structs import replace

from escarmouche.engine.facts import Roll, RollRequest, meets
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import offer_boosts, record
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.opposed import opposed_request
from escarmouche.rulesets.l5r.rolls.pools import size_of

ABLE = ("fighting", "yielded")
"""The statuses of those who can make a check."""


class Check(Chance, frozen=True, kw_only=True):
    """Those in `who` roll at once. A subclass says what `befall`s those who fail. `against` is what they resist.

    Against an `opponent`, that one rolls first, and its total is then `to_beat`.
    """

    who: tuple[str, ...]
    trait: str
    skill: str = ""
    tn: int = 0
    kind: str = "check"
    against: str = ""
    opponent: str | None = None
    opponent_trait: str | None = None
    opponent_skill: str = ""
    to_beat: int | None = None

    def befall(self, fight: L5rFight, fighter: L5rFighter, margin: int) -> None:
        """`margin` is how far short it fell."""
        raise NotImplementedError

    def has_rolled(self, fighter: L5rFighter) -> None:
        """Whether it passed or failed."""

    def plan(self, fight: L5rFight) -> None:
        """Put it on the agenda, with the offer of a boost before it."""
        rollers = tuple(one.id for one in self.rollers(fight))
        fight.then(offer_boosts(rollers, "contest" if self.opponent else self.kind), self)

    def rollers(self, fight: L5rFight) -> list[L5rFighter]:
        who = (self.opponent,) if self.opponent and self.to_beat is None else self.who
        return [one for one in map(fight.fighters.__getitem__, who) if one.status in ABLE]

    def stands(self, fight: L5rFight) -> bool:
        return bool(self.who and self.rollers(fight))

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(self._request(fight, fighter) for fighter in self.rollers(fight))

    def context(self, stats: Stats) -> Context:
        tn = (base_tn("C1", self.tn),)
        return Context(stats, self.kind, skill=self.skill, trait=self.trait, tn=tn, against=self.against)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        if self.opponent is None:
            return tuple(map(meets, requests, totals))
        beaten = self.to_beat
        return tuple(totals) if beaten is None else tuple((total > beaten) - (total < beaten) for total in totals)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        if self.opponent and self.to_beat is None:
            record(fight, "l5r.fact.opposes", rolls[0])
            for step in reversed(replace(self, to_beat=rolls[0].total).answers()):
                step.plan(fight)
            return
        failures = []
        for roll in rolls:
            who, tn = roll.request.who, roll.request.tn
            margin = (tn.total if tn else self.to_beat or 0) - roll.total
            if not margin and self.opponent and fight.setting.options.contest_tie == "reroll":
                record(fight, "l5r.fact.opposes", roll)
                fight.tell("l5r.fact.contest_tied", self.opponent, who)
                replace(self, who=(who,), to_beat=None).plan(fight)
                continue
            told = "fear" if self.kind == "fear" else "check"
            record(fight, f"l5r.fact.fails_{told}" if margin > 0 else f"l5r.fact.passes_{told}", roll)
            self.has_rolled(fight.fighters[who])
            failures += [(fight.fighters[who], margin)] * (margin > 0)
        agenda, floor = fight.agenda, len(fight.agenda)
        for fighter, margin in failures:
            planned = len(agenda)
            self.befall(fight, fighter, margin)
            agenda[floor:] = agenda[planned:] + agenda[floor:planned]  # What befalls the first comes first.

    def answers(self) -> list[Self]:
        """The steps in which the others answer the opponent's roll."""
        return [self]

    def _request(self, fight: L5rFight, fighter: L5rFighter) -> RollRequest:
        if self.opponent is None:
            return roll_request(fighter, self.context(stats_of(fight, fighter)))
        if self.to_beat is None:
            trait, skill = (
                (self.opponent_trait, self.opponent_skill) if self.opponent_trait else (self.trait, self.skill)
            )
            # It rolls once, so what it has against only some of them is left out.
            others = map(fight.fighters.__getitem__, self.who)
            requests = (opposed_request(fight, fighter, one, trait, skill, their_trait=self.trait) for one in others)
            return min(requests, key=lambda request: size_of(request.pool))
        opponent, theirs = fight.fighters[self.opponent], self.opponent_trait or ""
        return opposed_request(fight, fighter, opponent, self.trait, self.skill, self.against, their_trait=theirs)
