"""Opposed Strength after a Knockdown or a Disarm (D8, M4, M5), and weapons that break."""

from collections.abc import Iterator, Sequence

from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.sheets import GM
from escarmouche.engine.steps import Ask, Chance, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.gm import OnFighter
from escarmouche.rulesets.l5r.combat.holding import let_go, take_off_ground
from escarmouche.rulesets.l5r.model.sheet import USUAL_TRAIT
from escarmouche.rulesets.l5r.model.state import Dropped, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, record
from escarmouche.rulesets.l5r.rolls.opposed import opposed_request
from escarmouche.rulesets.l5r.status.conditions import add_condition


class RollContest(Chance, frozen=True, tag="roll_contest"):
    """`stake` is `knockdown`, `disarm` or `throw_far`. `steel`: the attacker's weapon could break a wooden one."""

    who: str
    target: str
    stake: str
    steel: bool
    ticks: tuple[str, ...] = ()

    def stands(self, fight: L5rFight) -> bool:
        target = fight.fighters[self.target]
        standing = fight.fighters[self.who].status == "fighting" and target.status in ("fighting", "yielded")
        return standing and (self.stake == "knockdown" or target.held is not None)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        attacker, target = fight.fighters[self.who], fight.fighters[self.target]
        stake = "knockdown" if self.stake == "knockdown" else "disarm"
        pushing = opposed_request(fight, attacker, target, ticks=self.ticks)
        return pushing, opposed_request(fight, target, attacker, against=stake)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> int:
        """1 if the attacker is ahead, −1 if the target is, 0 for a tie."""
        return (totals[0] > totals[1]) - (totals[0] < totals[1])

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            sheet = fight.fighters[roll.request.who].sheet
            if sheet.is_stat_block and "strength" not in sheet.traits:
                fight.facts.append(Fact("l5r.fact.no_strength", roll.request.who, args={"strength": USUAL_TRAIT}))
            record(fight, "l5r.fact.contest", roll)
        lead = self.effect((), [roll.total for roll in rolls])
        if lead > 0:
            self._win(fight, fight.fighters[self.target])
        elif lead == 0 and fight.setting.options.contest_tie == "reroll":
            fight.tell("l5r.fact.contest_tied", self.who, self.target)
            both = (self.who, self.target)
            fight.then(OfferBoost(both, "contest", void_for=both), self)
        else:
            fight.tell("l5r.fact.holds_firm", self.target)

    def _win(self, fight: L5rFight, target: L5rFighter) -> None:
        weapon = target.held
        if self.stake == "knockdown":
            add_condition(fight, target, "prone")
        elif weapon:
            let_go(fight, target, weapon, far=self.stake == "throw_far")
            key = "l5r.fact.thrown_far" if self.stake == "throw_far" else "l5r.fact.disarmed"
            fight.tell(key, target.id, weapon=weapon.name)
            if self.steel and weapon.breakable:
                fight.then(AskBreak(target.id))


def last_lost(fight: L5rFight, who: str) -> Dropped | None:
    return next((dropped for dropped in reversed(fight.ground) if dropped.owner == who), None)


class AskBreak(Ask, frozen=True, tag="ask_break"):
    target: str

    def stands(self, fight: L5rFight) -> bool:
        return last_lost(fight, self.target) is not None

    def questions(self, fight: L5rFight) -> list[Question]:
        dropped = last_lost(fight, self.target)
        assert dropped
        prompt = say("l5r.ask.break", who=fight.fighters[self.target].name, weapon=dropped.weapon.name)
        return [Question(GM, "break", prompt, optional=True)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, Break) and command.target == self.target

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return Break(who=GM, target=self.target)


class Break(OnFighter, frozen=True, kw_only=True, tag="break"):
    def impossible(self, fight: L5rFight) -> Message | None:
        if last_lost(fight, self.target):
            return None
        return say("l5r.refusal.nothing_to_break", who=fight.fighters[self.target].name)

    def perform(self, fight: L5rFight) -> None:
        if head_step(fight) == AskBreak(self.target):
            fight.agenda.pop()
        dropped = last_lost(fight, self.target)
        assert dropped
        take_off_ground(fight, dropped)
        fight.tell("l5r.fact.broken", self.target, weapon=dropped.weapon.name)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if dropped := last_lost(fight, fighter.id):
            yield Offer(cls(who=GM, target=fighter.id), say("l5r.do.break", weapon=dropped.weapon.name))
