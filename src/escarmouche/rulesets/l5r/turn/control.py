"""The roll for control of a grapple, before each turn of either fighter (G3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.boosts import offer_boosts, record
from escarmouche.rulesets.l5r.rolls.opposed import opposed_request


def struggle(fight: L5rFight, fighter: L5rFighter) -> bool:
    """Its turn has come up. Plan the roll unless it has been made, and return whether there is one."""
    hold = fighter.grappling
    if hold is None or hold.contested == fight.round:
        return False
    fighter.grappling = replace(hold, contested=fight.round)
    (RollControl(hold.other, fighter.id) if hold.control else RollControl(fighter.id, hold.other)).plan(fight)
    return True


class RollControl(Chance, frozen=True, tag="roll_control"):
    """`who` tries to wrest control from the `holder`."""

    who: str
    holder: str

    for_everyone = True

    def plan(self, fight: L5rFight) -> None:
        fight.then(offer_boosts((self.who, self.holder), "contest"), self)

    def stands(self, fight: L5rFight) -> bool:
        hold = fight.fighters[self.who].grappling
        return hold is not None and hold.other == self.holder

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        pair = fight.fighters[self.who], fight.fighters[self.holder]
        return tuple(
            opposed_request(fight, one, other, "strength", "jiujutsu", "grapple") for one, other in (pair, pair[::-1])
        )

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> int:
        return (totals[0] > totals[1]) - (totals[0] < totals[1])

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            record(fight, "l5r.fact.struggles", roll)
        lead = self.effect((), [roll.total for roll in rolls])
        if lead > 0:
            for fighter in (fight.fighters[self.who], fight.fighters[self.holder]):
                assert fighter.grappling
                fighter.grappling = replace(fighter.grappling, control=fighter.id == self.who)
            fight.tell("l5r.fact.takes_control", self.who)
        elif lead == 0 and fight.setting.options.contest_tie == "reroll":
            fight.tell("l5r.fact.contest_tied", self.who, self.holder)
            self.plan(fight)
        else:
            fight.tell("l5r.fact.keeps_control", self.holder)
