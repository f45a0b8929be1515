"""The GM's call for a check: a Trait, a Ring, a skill or Fear, rolled by any fighters at once (C1 to C4)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import BlankForm, GmCommand, Place
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.fields import Choice, Field, fighter_field, term_field
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.schema import (
    AmountText,
    FieldFaults,
    FighterId,
    FighterIds,
    Name,
    Points,
    PositiveRank,
    Rounds,
    term,
)
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import TypedDice
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.actions.skills import USUAL_TN
from escarmouche.rulesets.l5r.blank_forms import effect_fields, group_field
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Skill
from escarmouche.rulesets.l5r.model.sheet import RINGS, TRAITS, Conditions, Modifiers, unless_layable
from escarmouche.rulesets.l5r.model.state import PRESENT, Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.boosts import has_void, offer_boosts, record
from escarmouche.rulesets.l5r.rolls.pools import dice_part, pool
from escarmouche.rulesets.l5r.status.checks import ABLE, Check
from escarmouche.rulesets.l5r.status.conditions import add_condition
from escarmouche.rulesets.l5r.status.effects import lay_effect
from escarmouche.rulesets.l5r.status.fear import FEAR
from escarmouche.rulesets.l5r.status.wounds import wound
from escarmouche.rulesets.l5r.turn.fear import against_fear, is_fearless, succumb

Rolled = Annotated[str, term("trait", TRAITS + RINGS)]
_UNNAMED = "failed_check"


class CallCheck(GmCommand, frozen=True, kw_only=True, tag="check"):
    fighters: FighterIds
    trait: Rolled | None = None
    skill: Skill | None = None
    tn: Points | None = None
    opponent: FighterId | None = field(default=None, name="against")
    against_trait: Rolled | None = None
    fear: PositiveRank | None = None
    damage: AmountText | None = None
    name: Name | None = None
    rounds: Rounds | None = None
    modifiers: Modifiers = ()
    conditions: Conditions = ()

    def faults(self) -> FieldFaults:
        if not self.fighters:
            yield "fighters", say("l5r.fault.nobody_picked")
        if self.modifiers and self.name is None:
            yield "name", say("l5r.fault.effect_name")
        if self.fear:
            if self.trait or self.skill or self.tn is not None or self.opponent or self.against_trait:
                yield "fear", say("l5r.fault.fear_alone")
            return
        if self.trait is None:
            yield "trait", say("l5r.fault.check_trait")
        if (self.tn is None) == (self.opponent is None):
            yield "tn", say("l5r.fault.tn_or_against")
        if self.against_trait and self.opponent is None:
            yield "against_trait", say("l5r.fault.against_whom")

    def impossible(self, fight: L5rFight) -> Message | None:
        if fight.finished:
            return say("common.refusal.fight_over")
        if self.opponent and fight.fighters[self.opponent].status not in ABLE:
            return unless_fighting(fight.fighters[self.opponent])
        if not self._called(fight):
            first = fight.fighters[self.fighters[0]]
            return say("common.refusal.self_target", who=first.name) if first.status in ABLE else unless_fighting(first)
        return unless_layable(self.conditions)

    def _called(self, fight: L5rFight) -> list[L5rFighter]:
        """Those of its fighters who are in a state to roll."""
        named = (fight.fighters[who] for who in dict.fromkeys(self.fighters) if who != self.opponent)
        return [fighter for fighter in named if fighter.status in ABLE]

    def perform(self, fight: L5rFight) -> None:
        called = self._called(fight)
        self._announce(fight, tuple(one.id for one in called))
        immune = [one for one in called if self.fear and is_fearless(one)]
        for fighter in immune:
            fight.tell("l5r.fact.fearless", fighter.id)
        _set_aside(fight)
        CalledCheck(
            who=tuple(one.id for one in called if one not in immune),
            trait=self.trait or "willpower",
            skill=self.skill or "",
            tn=self.tn or 0,
            kind=FEAR if self.fear else "check",
            opponent=self.opponent,
            opponent_trait=self.against_trait,
            call=self,
        ).plan(fight)

    def _announce(self, fight: L5rFight, who: tuple[str, ...]) -> None:
        given = {"fear": self.fear, "trait": self.trait, "skill": self.skill, "tn": self.tn}
        args: dict[str, Value] = {name: one for name, one in given.items() if one is not None}
        key = "fear" if self.fear else ("opposed_" if self.opponent else "") + ("skill" if self.skill else "check")
        fight.facts.append(Fact(f"l5r.fact.calls_{key}", args=args, targets=who))

    @classmethod
    def group_forms(cls, fight: L5rFight) -> Iterator[BlankForm]:
        able = [fighter for fighter in fight.fighters.values() if fighter.status in ABLE]
        if fight.finished or not able:
            return
        who, picked = group_field(able)
        command = {"who": GM, "do": "check", "fighters": picked}
        trait = Field("trait", "choice", _ROLLED)
        rolled = (who, trait, Field("skill", "text", terms="l5r.skill", label=say("l5r.form.any_skill")))
        tn = Field("tn", "number", least=0, required=True)
        rank = Field("fear", "number", label=say("l5r.form.fear_rank"), least=1, required=True)
        other = next((one for one in able if one.id not in picked), able[0])
        against = replace(fighter_field("against", able), chips=False, label=say("l5r.arg.against"))
        theirs = Field("against_trait", "choice", (Choice(None, say("l5r.form.same_roll")), *_ROLLED))
        forms: dict[str, tuple[dict[str, Value], tuple[Field, ...]]] = {
            "check": ({"trait": "stamina", "tn": USUAL_TN}, (*rolled, tn, *_stakes())),
            "fear": ({"fear": 1}, (who, rank)),
            "opposed": ({"trait": "strength", "against": other.id}, (*rolled, against, theirs, *_stakes())),
        }
        for name, (usual, fields) in forms.items():
            place: Place = "main" if name == "check" else "more"
            label, verb = say(f"l5r.form.{name}"), say("l5r.verb.check")
            yield BlankForm(command | usual, label, fields, verb, place, rule=f"l5r.rule.{name}")


_ROLLED = (*term_field("", "l5r.trait", TRAITS).choices, *term_field("", "l5r.ring", RINGS).choices)


def _stakes() -> Iterator[Field]:
    """What befalls those who fail."""
    modifiers, conditions = effect_fields()
    fields = (
        Field("damage", "amount", label=say("l5r.key.wounds"), example=say("l5r.form.amount")),
        conditions,
        Field("name", "text", label=say("l5r.form.effect_name")),
        Field("rounds", "number", label=say("common.key.rounds"), least=1),
        replace(modifiers, size="small"),
    )
    return (replace(one, heading=say("l5r.form.on_failure")) for one in fields)


class CalledCheck(Check, frozen=True, kw_only=True, tag="called_check"):
    call: CallCheck

    def plan(self, fight: L5rFight) -> None:
        """Everyone, the opponent included, declares its boost before the first roll."""
        if fight.over:
            _roll_unasked(fight, self)
        elif self.opponent is None:
            super().plan(fight)
        elif self.to_beat is None:
            fight.then(offer_boosts((self.opponent, *self.who), "contest"), self)
        else:
            fight.then(self)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        """After the victory, nobody can be asked whether to roll again."""
        requests = super().requests(fight)
        return tuple(replace(one, reviewed=False) for one in requests) if fight.over else requests

    def context(self, stats: Stats) -> Context:
        context = super().context(stats)
        return against_fear(context, self.call.fear) if self.call.fear else context

    def befall(self, fight: L5rFight, fighter: L5rFighter, margin: int) -> None:
        call = self.call
        if call.fear:
            succumb(fight, fighter, call.fear, margin, called=True)
        if call.name or call.rounds:
            name = call.name or _UNNAMED
            effect = Effect(name=name, rounds=call.rounds, modifiers=call.modifiers, conditions=call.conditions)
            lay_effect(fight, fighter, effect)
        else:
            for condition in call.conditions:
                add_condition(fight, fighter, condition)
        if call.damage is not None:
            fight.then(Harm(fighter.id, call.damage))


class Harm(Consequence, frozen=True, tag="harm"):
    who: str
    amount: str

    def run(self, fight: L5rFight) -> None:
        rolled, _, flat = parse_amount(self.amount)
        if rolled <= 0:
            _hurt(fight, self.who, flat)
        elif fight.over:
            _roll_unasked(fight, RollHarm(self.who, self.amount))
        else:
            fight.then(RollHarm(self.who, self.amount))


class RollHarm(Chance, frozen=True, tag="roll_harm"):
    """Each one's wounds are rolled apart. They are the GM's dice, so nothing of the fighter's bears on them."""

    who: str
    amount: str

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].status in PRESENT

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        dice = pool([dice_part("common.gm", "C1", self.amount)], odd_die=fight.setting.options.odd_die)
        return (RollRequest(self.who, "damage", dice),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        record(fight, "l5r.fact.damage", rolls[0])
        _hurt(fight, self.who, rolls[0].total)


def _hurt(fight: L5rFight, who: str, amount: int) -> None:
    wounds = max(amount, 0)
    wound(fight, fight.fighters[who], tally([Modifier("common.gm", "C1", wounds, rank=wounds)]))


def _roll_unasked(fight: L5rFight, step: Chance) -> None:
    """After the victory no fighter can answer anything, so the referee rolls for all."""
    fight.then(step)
    fight.typed = tuple(TypedDice(request.who, request.pool.dice, None) for request in step.requests(fight))


def _set_aside(fight: L5rFight) -> None:
    """A check may come in the middle of another roll, whose boosts and real dice are not meant for it."""
    boosts = tuple((one.id, one.boosts) for one in fight.fighters.values() if one.boosts)
    if boosts or fight.typed:
        fight.then(PutBack(boosts, fight.typed))
        fight.typed = ()
        for fighter in fight.fighters.values():
            fighter.boosts = ()


class PutBack(Consequence, frozen=True, tag="put_back"):
    boosts: tuple[tuple[str, tuple[str, ...]], ...]
    typed: tuple[TypedDice, ...]

    def run(self, fight: L5rFight) -> None:
        fight.typed = self.typed
        for who, boosts in self.boosts:
            fighter = fight.fighters[who]
            at_hand = {"center": fighter.center_ready, "void": has_void(fighter)}
            fighter.boosts = tuple(boost for boost in boosts if at_hand[boost])
