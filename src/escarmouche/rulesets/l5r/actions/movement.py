"""Moving (A3 to A5), getting up and mounting."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist
from typing import ClassVar, Literal, cast

from escarmouche.abilities.queries import adjusted
from escarmouche.engine.commands import Offer, Place
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.schema import Metres, Point
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import Condition
from escarmouche.rulesets.l5r.model.state import SLACK, Cost, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.restrictions import forbidding
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed, unless_may

METRES_PER_WATER = {"free": 1, "simple": 2, "round": 3}


def stride(fight: L5rFight, fighter: L5rFighter, span: str) -> float:
    """The metres of a `free` move, a `simple` one, or a whole `round`."""
    return _stride(stats_of(fight, fighter), span)


@lru_cache(maxsize=CACHE_SIZE)
def _stride(stats: Stats, span: str) -> float:
    scope = scope_of(Context(stats, "move", cost=None if span == "round" else cast(Cost, span)))
    metres: float = adjusted(scope, "round_length" if span == "round" else "move_length", _by_water(stats, span))
    return max(metres, 0)


def _by_water(stats: Stats, span: str) -> int:
    pace = adjusted(scope_of(Context(stats, "move")), "pace", stats.ranks["water"])
    return max(int(pace), 1) * METRES_PER_WATER[span]


def metres_left(fight: L5rFight, fighter: L5rFighter) -> float:
    return max(stride(fight, fighter, "round") - (fight.moved if fight.active == fighter.id else 0), 0)


def _kind(cost: Cost) -> str:
    """A Simple move that an ability makes Free does not use up the Free one."""
    return "move" if cost == "free" else "move simple"


class Move(TurnCommand, frozen=True, kw_only=True, tag="move"):
    """With no `action`, it is Free if that will do."""

    action: Literal["free", "simple"] | None = None
    to: Point | None = None
    distance: Metres | None = None

    def metres(self, fighter: L5rFighter) -> float:
        return dist(fighter.at, self.to) if fighter.at and self.to else self.distance or 0

    def cost(self, fight: L5rFight, fighter: L5rFighter) -> Cost:
        if self.action:
            return self.action
        short = self.metres(fighter) <= stride(fight, fighter, "free") + SLACK
        return (
            "free"
            if short and "move" not in fight.free_used and not forbidding(stats_of(fight, fighter), "move", "free")
            else "simple"
        )

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if fighter.at is None:
            return say("l5r.refusal.needs_distance") if self.distance is None or self.to else None
        return say("l5r.refusal.needs_destination") if self.to is None else None

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        cost, metres = self.cost(fight, fighter), self.metres(fighter)
        if refusal := unless_allowed(fight, fighter, cost, _kind(cost)):
            return refusal
        if metres > (limit := stride(fight, fighter, cost)) + SLACK:
            return say(f"l5r.refusal.{cost}_move_too_long", metres=metres, limit=limit)
        if metres > (left := metres_left(fight, fighter)) + SLACK:
            limit = stride(fight, fighter, "round")
            key = "moved_too_far" if limit == _by_water(stats_of(fight, fighter), "round") else "moves_limited"
            return say(f"l5r.refusal.{key}", limit=limit, left=left)
        refusal = unless_may(fight, fighter, "retreat")
        return None if refusal is None or self._closes_in(fight, fighter) else refusal

    def _closes_in(self, fight: L5rFight, fighter: L5rFighter) -> bool:
        start, end = fighter.at, self.to
        # A hidden foe does not count: the answer would tell where it stands.
        places = [foe.at for foe in fight.foes_of(fighter) if foe.at and not foe.unseen]
        return not (start and end and places) or any(dist(end, at) < dist(start, at) for at in places)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        cost, metres = self.cost(fight, fighter), self.metres(fighter)
        charge(fight, fighter, cost, _kind(cost))
        stats = stats_of(fight, fighter)
        if fight.active == fighter.id:
            fight.moved += metres
            fight.overreached |= "overreached" in stats.watches and metres > _by_water(stats, cost) + SLACK
        if stats.events:
            announce(fight, "moves", fighter, cost=cost, metres=round(metres, 3))
        fighter.at = self.to
        fight.tell("l5r.fact.moves", fighter.id, metres=round(metres, 1), cost=cost)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        action = term_field("action", "l5r.cost", ("free", "simple"), chips=True)
        metres = min(stride(fight, fighter, "free"), metres_left(fight, fighter))
        if fighter.at is None:
            command, field = cls(who=fighter.id, distance=metres), Field("distance", "number")
        else:
            places = [foe.at for foe in known if foe.at and foe.side != fighter.side and foe.status == "fighting"]
            goal = min(places, key=lambda at: dist(at, fighter.at or at), default=fighter.at)
            command, field = cls(who=fighter.id, to=step_towards(fighter.at, goal, metres)), Field("to", "point")
        place: Place = "usual" if fighter.at else "more"
        yield Offer(command, say("l5r.do.move"), (action, field), "l5r.rule.move", place=place, queueable=True)


def step_towards(start: Point, goal: Point, metres: float, gap: float = 1) -> Point:
    """Up to so many metres along the way, stopping `gap` short. It is rounded to the centimetre, never outwards."""
    whole = dist(start, goal)
    share = max(min(metres, whole - gap), 0) / whole if whole else 0
    east, south = int((goal[0] - start[0]) * share * 100) / 100, int((goal[1] - start[1]) * share * 100) / 100
    return round(start[0] + east, 6), round(start[1] + south, 6)


class ChangePosition(TurnCommand, frozen=True, kw_only=True):
    """An action that brings on or ends one condition."""

    cost: ClassVar[Cost]
    condition: ClassVar[Condition]
    ends_it: ClassVar[bool]
    place: ClassVar[Place] = "rare"

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if (self.condition in fighter.conditions) == self.ends_it:
            return None
        key = "l5r.refusal.lacks_condition" if self.ends_it else "l5r.refusal.has_condition"
        return say(key, who=fighter.name, condition=self.condition)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        return unless_allowed(fight, fighter, self.cost, self.do)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, self.cost, self.do)
        (remove_condition if self.ends_it else add_condition)(fight, fighter, self.condition)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        command = cls(who=fighter.id)
        if not command.impossible(fight):
            yield Offer(command, say(f"l5r.do.{command.do}"), rule=f"l5r.rule.{cls.condition}", place=cls.place)


class Stand(ChangePosition, frozen=True, kw_only=True, tag="stand"):
    cost = "simple"
    condition = "prone"
    place = "usual"
    ends_it = True


class Dismount(ChangePosition, frozen=True, kw_only=True, tag="dismount"):
    cost = "simple"
    condition = "mounted"
    ends_it = True


class Mount(ChangePosition, frozen=True, kw_only=True, tag="mount"):
    cost = "complex"
    condition = "mounted"
    ends_it = False
