"""Standing Guard (M1)."""

from collections.abc import Iterator, Sequence

from escarmouche.engine.commands import Offer
from escarmouche.engine.fields import fighter_field
from escarmouche.engine.schema import FighterId
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other, unless_present
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.scopes import stat
from escarmouche.rulesets.l5r.status.conditions import end_guard
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed


def stand_guard(fight: L5rFight, guard: L5rFighter, ward: str, bonus: int | None = None) -> None:
    end_guard(fight, guard)
    fight.guards += ((guard.id, ward),)
    guard.ward_bonus, guard.guard_turns = bonus, stat(stats_of(fight, guard), "guard_turns", 0)
    fight.tell("l5r.fact.guards", guard.id, ward)


class Guard(TurnCommand, frozen=True, kw_only=True, tag="guard"):
    target: FighterId

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        ward = fight.fighters[self.target]
        return unless_other(fighter, ward) or unless_present(ward)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        ward = fight.fighters[self.target]
        too_far = None if within(fighter.at, ward.at, CLOSE) else say("l5r.refusal.ward_too_far", target=ward.name)
        return unless_allowed(fight, fighter, "simple", "guard") or too_far

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "simple", "guard")
        stand_guard(fight, fighter, self.target)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        wards = [
            ally for ally in known if ally.side == fighter.side and ally is not fighter and not unless_present(ally)
        ]
        if wards:
            command = cls(who=fighter.id, target=wards[0].id)
            yield Offer(command, say("l5r.do.guard"), (fighter_field("target", wards),), "l5r.rule.guard")
