"""Actions that the GM puts a price or a TN on: a skill roll, breaking free, anything else (A2, D2)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from escarmouche.abilities.entries import Ticks
from escarmouche.engine.commands import Offer
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.names import fold
from escarmouche.engine.schema import Points, Text, term
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Skill
from escarmouche.rulesets.l5r.model.sheet import RINGS, TRAITS
from escarmouche.rulesets.l5r.model.state import Cost, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.ticks import forbidden_tick, impossible_tick, pay_for_ticks, tick_fields, ticks_of
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, boost_refusal, declare, offer_center, record
from escarmouche.rulesets.l5r.rolls.contexts import base_tn
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.raises import Raises, raise_part, raise_refusal
from escarmouche.rulesets.l5r.rolls.steps import AgainstTn
from escarmouche.rulesets.l5r.status.conditions import remove_condition
from escarmouche.rulesets.l5r.status.effects import escapes
from escarmouche.rulesets.l5r.turn.commands import boost_flags
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed

USUAL_TN = 15
BREAK_FREE_TN = 20


class UseSkill(TurnCommand, frozen=True, kw_only=True, tag="skill"):
    skill: Skill
    trait: Annotated[str, term("trait", TRAITS + RINGS)]
    tn: Points = USUAL_TN
    raises: Raises = 0
    offensive: bool = False
    center: bool = False
    void: bool = False
    use: Ticks = ()

    has_odds = True

    def context(self, fight: L5rFight, ticks: tuple[str, ...]) -> Context:
        fighter = fight.fighters[self.who]
        stats = ticking(fight, fighter, stats_of(fight, fighter), ticks)
        tn = (base_tn("D1", self.tn), raise_part("l5r.arg.raises", "D7", self.raises))
        return Context(stats, "skill", skill=self.skill, trait=self.trait, offensive=self.offensive, tn=tn)

    def impossible(self, fight: L5rFight) -> Message | None:
        return impossible_tick(fight.fighters[self.who], self.use, "skill")

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        context = replace(self.context(fight, ticks_of(fighter, self.use)), boosts=("void",) * self.void)
        return (
            unless_allowed(fight, fighter, "complex", "skill", self.offensive)
            or raise_refusal(context, self.raises)
            or (forbidden_tick(fight, fighter, self.use, context) if self.use else None)
            or boost_refusal(fighter, self.center, self.void)
        )

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "complex", "skill", self.offensive)
        first = pay_for_ticks(fight, fighter, self.use)
        fight.then(RollSkill(self.who, self, ticks_of(fighter, self.use)))
        declare(fighter, self.center, self.void)
        offer_center(fight, fighter, "skill")
        fight.then(*first)

    def ruling(self, fight: L5rFight) -> Offer:
        return Offer(self, say("l5r.do.skill"), (Field("tn", "number", ruled=True), Field("offensive", "flag")))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        fields = (
            term_field("trait", "l5r.trait", TRAITS),
            Field("skill", "text", terms="l5r.skill"),
            Field("tn", "number", ruled=True),
            Field("raises", "count"),
            Field("offensive", "flag"),
            *tick_fields(fighter, "skill"),
            *boost_flags(fighter),
        )
        yield Offer(
            cls(who=fighter.id, skill="athletics", trait="agility"),
            say("l5r.do.skill"),
            fields,
            place="rare",
            queueable=True,
        )


class RollSkill(AgainstTn, frozen=True, tag="roll_skill"):
    use: UseSkill
    ticks: tuple[str, ...] = ()

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return (roll_request(fight.fighters[self.who], self.use.context(fight, self.ticks)),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        key = "l5r.fact.skill_succeeds" if rolls[0].succeeds else "l5r.fact.skill_fails"
        # The pool's first part holds the name of a skill that no catalogue knows.
        record(fight, key, rolls[0], skill=rolls[0].request.pool.parts[0].name or self.use.skill)
        if not rolls[0].succeeds:
            announce(fight, "fails", fight.fighters[self.who], ticks=self.ticks)


class BreakFree(TurnCommand, frozen=True, kw_only=True, tag="break_free"):
    tn: Points = BREAK_FREE_TN

    gm_arguments: ClassVar[tuple[str, ...]] = ("tn",)
    has_odds = True

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if "entangled" in fighter.conditions or escapes(fighter, "break_free"):
            return None
        return say("l5r.refusal.lacks_condition", who=fighter.name, condition="entangled")

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        return unless_allowed(fight, fighter, "complex", "break_free")

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "complex", "break_free")
        roll = (
            RollBreakFree(self.who, self.tn) if "entangled" in fighter.conditions else escapes(fighter, "break_free")[0]
        )
        fight.then(OfferBoost((self.who,), "recovery", void_for=(self.who,)), roll)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if "entangled" in fighter.conditions:
            yield Offer(
                cls(who=fighter.id),
                say("l5r.do.break_free"),
                (Field("tn", "number", ruled=True),),
                "l5r.rule.entangled",
                place="usual",
            )
        elif held := escapes(fighter, "break_free"):
            yield Offer(cls(who=fighter.id), say("l5r.do.break_free_of", name=held[0].name), place="usual")


class RollBreakFree(AgainstTn, frozen=True, tag="roll_break_free"):
    tn: int

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        fighter = fight.fighters[self.who]
        context = Context(stats_of(fight, fighter), "recovery", trait="strength", tn=(base_tn("entangled", self.tn),))
        return (roll_request(fighter, context),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        (roll,) = rolls
        record(fight, "l5r.fact.recovers" if roll.succeeds else "l5r.fact.lingers", roll, condition="entangled")
        if roll.succeeds:
            remove_condition(fight, fight.fighters[self.who], "entangled")


class Act(TurnCommand, frozen=True, kw_only=True, tag="act"):
    """Anything described in words. Two Free Actions are of the same kind if they have the same words."""

    text: Text = ""
    action: Cost = "simple"
    offensive: bool = False

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        return unless_allowed(fight, fighter, self.action, f"act {fold(self.text)}", self.offensive)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, self.action, f"act {fold(self.text)}", self.offensive)
        fight.tell("l5r.fact.acts", fighter.id, text=self.text or "…", cost=self.action)

    def ruling(self, fight: L5rFight) -> Offer:
        return Offer(self, say("l5r.do.act"), _ACT_FIELDS)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        yield Offer(
            cls(who=fighter.id),
            say("l5r.do.act"),
            (*_ACT_FIELDS, Field("text", "text", size="wide")),
            "l5r.rule.actions",
            queueable=True,
        )


_ACT_FIELDS = (term_field("action", "l5r.cost", ("free", "simple", "complex"), chips=True), Field("offensive", "flag"))
