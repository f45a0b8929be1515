"""The uses of a Void Point other than on a roll (V2, V3)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.answers import head_step, not_asked
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import fighter_field
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.engine.schema import FighterId
from escarmouche.engine.steps import Ask, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.l5r.combat.blows import land
from escarmouche.rulesets.l5r.initiative import reorder, scores
from escarmouche.rulesets.l5r.model.state import Blow, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import may_have, stats_of
from escarmouche.rulesets.l5r.rolls.boosts import spend_void, void_refusal
from escarmouche.rulesets.l5r.rolls.defenses import VOID_WORTH, void_lines, void_worth
from escarmouche.rulesets.l5r.turn.turns import TurnCommand

_USUAL_POINT = (Modifier("l5r.part.void_point", "V2", VOID_WORTH),)


class OfferVoid(Ask, frozen=True, tag="offer_void"):
    who: str
    source: str
    wounds: Tally
    blow: Blow | None = None

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].status not in ("fled", "due")

    def questions(self, fight: L5rFight) -> list[Question]:
        fighter = fight.fighters[self.who]
        return [_void_question(self.who, fighter.name, self.wounds.total, worth_for(fight, fighter))]

    def takes(self, command: Command) -> bool:
        return isinstance(command, SpendVoid) and command.use == "wounds" and command.who == self.who

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return SpendVoid(who=who, use="wounds")

    def decline(self, fight: L5rFight, who: str) -> None:
        fight.agenda.pop()
        land(fight, fight.fighters[who], self.wounds, self.source, self.blow)


@lru_cache(maxsize=4096)
def _void_question(who: str, name: str, wounds: int, worth: int) -> Question:
    prompt = say("l5r.ask.void_wounds", who=name, amount=wounds, worth=worth)
    return Question(who, "void_wounds", prompt, optional=True, aside=True)


@lru_cache(maxsize=1024)
def _softened(wounds: Tally, lines: tuple[Modifier, ...]) -> Tally:
    for part in lines:
        wounds = tally([*wounds.parts, replace(part, flat=-min(part.flat, wounds.total))])
    return wounds


def worth_for(fight: L5rFight, fighter: L5rFighter) -> int:
    return void_worth(stats_of(fight, fighter)) if may_have(fighter, "void_worth") else VOID_WORTH


class SpendVoid(TurnCommand, frozen=True, kw_only=True, tag="void"):
    """Only `act` is part of a turn."""

    use: Literal["wounds", "act", "armor_tn", "initiative", "swap"]
    target: FighterId | None = None

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.use == "wounds":
            return None if fight.agenda else not_asked()
        if self.use == "swap":
            if self.target is None:
                return say("common.refusal.needs_target")
            ally = fight.fighters[self.target]
            return unless_other(fighter, ally) or unless_fighting(ally)
        return None

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.use == "act" and fighter.level != "down":
            return say("l5r.refusal.not_down", who=fighter.name)
        if self.use not in ("wounds", "act") and fight.round_begun:
            return say("l5r.refusal.round_start_only")
        if self.use == "swap" and self.target and fight.fighters[self.target].side != fighter.side:
            return say("common.refusal.not_ally", who=fighter.name, target=fight.fighters[self.target].name)
        return void_refusal(fighter, on_wounds=self.use == "wounds")

    def out_of_turn(self, fight: L5rFight) -> Message | None:
        return super().out_of_turn(fight) if self.use == "act" else None

    def consent_of(self) -> str | None:
        return self.target if self.use == "swap" else None

    def perform(self, fight: L5rFight) -> None:
        fighter = fight.fighters[self.who]
        hit: OfferVoid | None = fight.agenda.pop() if self.use == "wounds" else None
        worth = worth_for(fight, fighter)
        spend_void(fight, fighter)
        if worth != VOID_WORTH and self.use in ("armor_tn", "initiative"):
            fight.tell(f"l5r.fact.void_{self.use}_worth", self.who, worth=worth)
        else:
            fight.tell(f"l5r.fact.void_{self.use}", self.who, self.consent_of())
        if self.use == "act":
            super().perform(fight)
        elif hit:
            lines = _USUAL_POINT if worth == VOID_WORTH else void_lines(stats_of(fight, fighter), "V2")
            land(fight, fighter, _softened(hit.wounds, lines), hit.source, hit.blow)
        elif self.use == "armor_tn":
            fighter.void_armor = True
        else:
            before = scores(fight)
            if self.use == "swap" and self.target:
                ally = fight.fighters[self.target]
                fighter.score, ally.score = ally.score, fighter.score
            else:
                fighter.score = (fighter.score or 0) + worth
            reorder(fight, before)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        fight.strained |= fight.active == fighter.id

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        step = head_step(fight)
        uses: list[Any] = ["wounds"] if isinstance(step, OfferVoid) and step.who == fighter.id else []
        uses += ["act"] * (fighter.level == "down")
        uses += ["armor_tn", "initiative"] * bool(fighter.sheet.full_void_points or fighter.void_points)
        menu = say("l5r.menu.void")
        for use in uses:
            label = say(f"l5r.do.void_{use}", worth=worth_for(fight, fighter))
            yield Offer(cls(who=fighter.id, use=use), label, rule="l5r.rule.void", menu=menu)
        allies = [
            ally for ally in known if ally.side == fighter.side and ally.status == "fighting" and ally is not fighter
        ]
        if allies and "initiative" in uses:
            command = cls(who=fighter.id, use="swap", target=allies[0].id)
            yield Offer(
                command, say("l5r.do.void_swap"), (fighter_field("target", allies),), "l5r.rule.void", menu=menu
            )
