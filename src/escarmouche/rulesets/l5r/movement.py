"""Moving (A3 to A5), getting up, mounting, and standing Guard (M1)."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import ClassVar, Literal

from escarmouche.engine.commands import Field, Offer, fighter_field, term_field
from escarmouche.engine.schema import FighterId, Metres, Point
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.l5r.attack import absent
from escarmouche.rulesets.l5r.conditions import add_condition, end_guard, remove_condition
from escarmouche.rulesets.l5r.form import form_of
from escarmouche.rulesets.l5r.options import TERRAIN_DRAG
from escarmouche.rulesets.l5r.stances import acting_stance
from escarmouche.rulesets.l5r.state import CLOSE, SLACK, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.turns import Cost, TurnCommand, charge, unless_affordable

METRES_PER_WATER = {"free": 1, "simple": 2, "round": 3}


def stride(fight: L5rFight, fighter: L5rFighter, span: str) -> int:
    """The metres of a `free` move, a `simple` one, or a whole `round`."""
    form = form_of(fight, fighter)
    water = fighter.sheet.mount_water if form.mounted else fighter.sheet.ranks["water"]
    water -= TERRAIN_DRAG[form.terrain] + 2 * ("blinded" in fighter.conditions)
    return max(water, 1) * METRES_PER_WATER[span]


def metres_left(fight: L5rFight, fighter: L5rFighter) -> float:
    return max(stride(fight, fighter, "round") - (fight.moved if fight.active == fighter.id else 0), 0)


class Move(TurnCommand, frozen=True, kw_only=True, tag="move"):
    """With no `action`, it is Free if that will do."""

    action: Literal["free", "simple"] | None = None
    to: Point | None = None
    distance: Metres | None = None

    def metres(self, fighter: L5rFighter) -> float:
        return dist(fighter.at, self.to) if fighter.at and self.to else self.distance or 0

    def cost(self, fight: L5rFight, fighter: L5rFighter) -> Cost:
        short = self.metres(fighter) <= stride(fight, fighter, "free") + SLACK
        return self.action or ("free" if short and "move" not in fight.free_used else "simple")

    def senseless(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        if fighter.at is None:
            return say("l5r.refusal.needs_distance") if self.distance is None or self.to else None
        return say("l5r.refusal.needs_destination") if self.to is None else None

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        cost, metres = self.cost(fight, fighter), self.metres(fighter)
        if refusal := unless_affordable(fight, fighter, cost, "move"):
            return refusal
        if "prone" in fighter.conditions:
            return say("l5r.refusal.prone_move")
        if metres > (limit := stride(fight, fighter, cost)) + SLACK:
            return say(f"l5r.refusal.{cost}_move_too_long", metres=metres, limit=limit)
        if metres > (left := metres_left(fight, fighter)) + SLACK:
            return say("l5r.refusal.moved_too_far", limit=stride(fight, fighter, "round"), left=left)
        if acting_stance(fight, fighter) == "full_attack" and not self._closes_in(fight, fighter):
            return say("l5r.refusal.full_attack_retreat")
        return None

    def _closes_in(self, fight: L5rFight, fighter: L5rFighter) -> bool:
        start, end = fighter.at, self.to
        # A hidden foe does not count: the answer would tell where it stands.
        places = [foe.at for foe in fight.foes_of(fighter) if foe.at and not foe.unseen]
        return not (start and end and places) or any(dist(end, at) < dist(start, at) for at in places)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        cost, metres = self.cost(fight, fighter), self.metres(fighter)
        charge(fight, fighter, cost, "move")
        if fight.active == fighter.id:
            fight.moved += metres
        fighter.at = self.to
        fight.tell("l5r.fact.moves", fighter.id, metres=round(metres, 1), cost=cost)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        action = term_field("action", "l5r.cost", ("free", "simple"))
        metres = min(stride(fight, fighter, "free"), metres_left(fight, fighter))
        if fighter.at is None:
            command, field = cls(who=fighter.id, distance=metres), Field("distance", "number")
        else:
            places = [foe.at for foe in known if foe.at and foe.side != fighter.side and foe.status == "fighting"]
            goal = min(places, key=lambda at: dist(at, fighter.at or at), default=fighter.at)
            command, field = cls(who=fighter.id, to=step_towards(fighter.at, goal, metres)), Field("to", "point")
        yield Offer(command, say("l5r.do.move"), (action, field), "l5r.rule.move")


def step_towards(start: Point, goal: Point, metres: float, gap: float = 1) -> Point:
    """Up to so many metres along the way, stopping `gap` short. It is rounded to the centimetre, never outwards."""
    whole = dist(start, goal)
    share = max(min(metres, whole - gap), 0) / whole if whole else 0
    x, y = (round(a + int((b - a) * share * 100) / 100, 6) for a, b in zip(start, goal, strict=True))
    return x, y


class ChangePosition(TurnCommand, frozen=True, kw_only=True):
    """An action that brings on or ends one condition."""

    cost: ClassVar[Cost]
    condition: ClassVar[str]
    ends_it: ClassVar[bool]

    def senseless(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        if (self.condition in fighter.conditions) == self.ends_it:
            return None
        key = "l5r.refusal.lacks_condition" if self.ends_it else "l5r.refusal.has_condition"
        return say(key, who=fighter.name, condition=self.condition)

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        return unless_affordable(fight, fighter, self.cost, self.do)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, self.cost, self.do)
        (remove_condition if self.ends_it else add_condition)(fight, fighter, self.condition)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        command = cls(who=fighter.id)
        if not command.senseless(fight, fighter):
            yield Offer(command, say(f"l5r.do.{command.do}"), rule=f"l5r.rule.{cls.condition}")


class Stand(ChangePosition, frozen=True, kw_only=True, tag="stand"):
    cost = "simple"
    condition = "prone"
    ends_it = True


class Dismount(ChangePosition, frozen=True, kw_only=True, tag="dismount"):
    cost = "simple"
    condition = "mounted"
    ends_it = True


class Mount(ChangePosition, frozen=True, kw_only=True, tag="mount"):
    cost = "complex"
    condition = "mounted"
    ends_it = False

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        return say("l5r.refusal.prone_mount") if "prone" in fighter.conditions else super().objection(fight, fighter)


class Guard(TurnCommand, frozen=True, kw_only=True, tag="guard"):
    target: FighterId

    def senseless(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        ward = fight.fighters[self.target]
        return unless_other(fighter, ward) or absent(ward)

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        ward = fight.fighters[self.target]
        too_far = None if within(fighter.at, ward.at, CLOSE) else say("l5r.refusal.ward_too_far", target=ward.name)
        return unless_affordable(fight, fighter, "simple", "guard") or too_far

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "simple", "guard")
        end_guard(fight, fighter)
        fight.guards += ((fighter.id, self.target),)
        fight.tell("l5r.fact.guards", fighter.id, self.target)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        wards = [ally for ally in known if ally.side == fighter.side and ally is not fighter and not absent(ally)]
        if wards:
            command = cls(who=fighter.id, target=wards[0].id)
            yield Offer(command, say("l5r.do.guard"), (fighter_field("target", wards),), "l5r.rule.guard")
