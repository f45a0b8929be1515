"""Actions that the GM puts a price or a TN on: a skill roll, breaking free, anything else (A2, D2)."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated, ClassVar

from escarmouche.engine.commands import Field, Offer, term_field
from escarmouche.engine.facts import Roll, RollRequest, meets
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.names import fold
from escarmouche.engine.schema import Points, Text, term
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.boosts import OfferBoost, boost_refusal, declare, offer_center, record
from escarmouche.rulesets.l5r.conditions import RECOVERY_TN, remove_condition
from escarmouche.rulesets.l5r.equipment import Skill
from escarmouche.rulesets.l5r.form import form_of
from escarmouche.rulesets.l5r.raises import Raises, raise_part, raise_refusal
from escarmouche.rulesets.l5r.sheet import RINGS, TRAITS
from escarmouche.rulesets.l5r.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.turn_commands import boost_flags
from escarmouche.rulesets.l5r.turns import Cost, TurnCommand, charge, unless_affordable

USUAL_TN = 15


class AgainstTn(Chance, frozen=True):
    """One fighter's roll, of which only success or failure matters."""

    who: str

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].status == "fighting"

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        return meets(requests[0], totals[0])


class UseSkill(TurnCommand, frozen=True, kw_only=True, tag="skill"):
    skill: Skill
    trait: Annotated[str, term("trait", TRAITS + RINGS)]
    tn: Points = USUAL_TN
    raises: Raises = 0
    offensive: bool = False
    center: bool = False
    void: bool = False

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        form = form_of(fight, fighter)
        return (
            unless_affordable(fight, fighter, "complex", "skill", self.offensive)
            or raise_refusal(form, self.raises, skilled=form.skill(self.skill) > 0)
            or boost_refusal(fighter, self.center, self.void)
        )

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "complex", "skill", self.offensive)
        fight.then(RollSkill(self.who, self))
        declare(fighter, self.center, self.void)
        offer_center(fight, fighter, "skill")

    def ruling(self, fight: L5rFight) -> Offer:
        return Offer(self, say("l5r.do.skill"), (Field("tn", "number"), Field("offensive", "flag")))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        fields = (
            term_field("trait", "l5r.trait", TRAITS),
            Field("skill", "text"),
            Field("tn", "number"),
            Field("raises", "count"),
            Field("offensive", "flag"),
            *boost_flags(fighter),
        )
        yield Offer(cls(who=fighter.id, skill="athletics", trait="agility"), say("l5r.do.skill"), fields)


class RollSkill(AgainstTn, frozen=True, tag="roll_skill"):
    use: UseSkill

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        use, fighter = self.use, fight.fighters[self.who]
        form = form_of(fight, fighter)
        parts = [
            *form.skill_parts(use.skill, use.trait),
            *form.dazed_parts(),
            *form.footing_parts(use.trait),
            *form.bonuses("skill", skill=use.skill),
        ]
        tn = [
            Modifier("l5r.part.base", "D1", use.tn, rank=use.tn),
            raise_part("l5r.arg.raises", "D7", use.raises),
            form.wound_part(),
            *(form.defensive_parts() if use.offensive else []),
            *form.fatigue_parts(),
            *form.armor_drawback_parts(use.skill, use.trait),
        ]
        pool = form.pool(parts, fighter.boosts, explode=10 if form.skill(use.skill) else 0)
        return (RollRequest(self.who, "skill", pool, tally(tn)),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        key = "l5r.fact.skill_succeeds" if rolls[0].succeeds else "l5r.fact.skill_fails"
        # The pool's first part holds the name of a skill that no catalogue knows.
        record(fight, key, rolls[0], skill=rolls[0].request.pool.parts[0].name or self.use.skill)


class BreakFree(TurnCommand, frozen=True, kw_only=True, tag="break_free"):
    tn: Points = RECOVERY_TN

    gm_arguments: ClassVar[tuple[str, ...]] = ("tn",)

    def senseless(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        if "entangled" in fighter.conditions:
            return None
        return say("l5r.refusal.lacks_condition", who=fighter.name, condition="entangled")

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        return unless_affordable(fight, fighter, "complex", "break_free")

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "complex", "break_free")
        fight.then(OfferBoost((self.who,), "recovery", void_for=(self.who,)), RollBreakFree(self.who, self.tn))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if "entangled" in fighter.conditions:
            yield Offer(cls(who=fighter.id), say("l5r.do.break_free"), (Field("tn", "number"),), "l5r.rule.entangled")


class RollBreakFree(AgainstTn, frozen=True, tag="roll_break_free"):
    tn: int

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        fighter = fight.fighters[self.who]
        form = form_of(fight, fighter)
        pool = form.pool([form.trait_part("strength"), *form.footing_parts("strength")], fighter.boosts)
        base = Modifier("l5r.part.base", "entangled", self.tn, rank=self.tn)
        return (RollRequest(self.who, "recovery", pool, tally([base, form.wound_part(), *form.fatigue_parts()])),)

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

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        return unless_affordable(fight, fighter, self.action, f"act {fold(self.text)}", self.offensive)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, self.action, f"act {fold(self.text)}", self.offensive)
        fight.tell("l5r.fact.acts", fighter.id, text=self.text or "…", cost=self.action)

    def ruling(self, fight: L5rFight) -> Offer:
        return Offer(self, say("l5r.do.act"), _ACT_FIELDS)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        yield Offer(cls(who=fighter.id), say("l5r.do.act"), (*_ACT_FIELDS, Field("text", "text")), "l5r.rule.actions")


_ACT_FIELDS = (term_field("action", "l5r.cost", ("free", "simple", "complex")), Field("offensive", "flag"))
