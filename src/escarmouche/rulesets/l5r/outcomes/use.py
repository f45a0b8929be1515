"""Using an ability: in a turn, at a round's start, or in answer to its question (U1, U2, U4)."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import field
from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, Values
from escarmouche.abilities.language import Outcome
from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.names import fold
from escarmouche.engine.schema import FighterId, FighterIds, Name
from escarmouche.engine.steps import Ask, Consequence, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import bound, is_eligible
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.powers import names_of
from escarmouche.rulesets.l5r.model.state import Cause, Cost, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.outcomes import rerolls
from escarmouche.rulesets.l5r.outcomes.applying import plan, tell_if_wasted
from escarmouche.rulesets.l5r.outcomes.interruptions import unless_may_attack, unless_may_intercept
from escarmouche.rulesets.l5r.outcomes.use_offers import answer_offer, is_offensive, is_running, may_stop, turn_offers
from escarmouche.rulesets.l5r.powers.aiming import (
    forbidden_aim,
    further_targets,
    impossible_aim,
    targets_of,
)
from escarmouche.rulesets.l5r.powers.terms import (
    Activated,
    RollToActivate,
    activated,
    activation_tn,
    pay,
    unless_can_pay,
    unless_chosen,
    unmet_terms,
)
from escarmouche.rulesets.l5r.powers.wording import about
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.events import Happening
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.l5r.status.effects import end_where
from escarmouche.rulesets.l5r.status.uses import owned_by
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed


def event_scope(fight: L5rFight, event: Happening, other: str | None) -> Scope:
    me = fight.fighters[event.who]
    own = ticking(fight, me, stats_of(fight, me), event.ticks)
    kind: str = "move" if event.name == "moves" else event.name
    values: dict[str, float] = {"amount": event.metres or event.amount}
    weapon = event.weapon
    if event.name == "rolled" and (roll := rerolls.fallen(fight, event.who)):
        weapon = getattr(rerolls.rolled_for(fight), "weapon", None)
        by_spell = roll.request.kind == "damage" and (weapon is None or "spell" in weapon.tags)
        kind = "spell_damage" if by_spell else roll.request.kind
        values = {"amount": roll.total, "kept": roll.request.pool.dice.kept}
    context = Context(own, kind, weapon=weapon, spell=event.spell, cost=event.cost)
    return whole_scope(fight, me, None if other is None else fight.fighters[other], values, context)


class AskAbility(Ask, frozen=True, tag="ask_ability"):
    event: Happening
    ability: str

    def stands(self, fight: L5rFight) -> bool:
        return (
            fight.fighters[self.event.who].status == "fighting" and self.acceptance(fight, self.event.who) is not None
        )

    def questions(self, fight: L5rFight) -> list[Question]:
        event, me = self.event, fight.fighters[self.event.who]
        name = owned_by(me)[self.ability].entry.shown
        roll = rerolls.fallen(fight, me.id) if event.name == "rolled" else None
        if roll:
            key = "ability_on_failure" if not roll.succeeds else "ability_on_roll"
            prompt = say(f"l5r.ask.{key}", who=me.name, ability=name, roll=roll.request.kind, total=roll.total)
        else:
            prompt = say("l5r.ask.ability", who=me.name, ability=name, when=say(f"l5r.moment.{event.name}"))
        # Nobody is troubled over a roll that has succeeded already.
        quiet = bool(roll and roll.request.tn and roll.succeeds)
        return [Question(me.id, "ability", prompt, optional=True, aside=True, quiet=quiet)]

    def takes(self, command: Command) -> bool:
        if not isinstance(command, UseAbility) or command.who != self.event.who or command.stop:
            return False
        return fold(command.ability) in (self.ability, *map(fold, names_of(self.ability)))

    def acceptance(self, fight: L5rFight, who: str) -> Command | None:
        return next(self.answers(fight), None)

    def answers(self, fight: L5rFight) -> Iterator["UseAbility"]:
        """Those that the rules allow. It must be at the head of the agenda."""
        me = fight.fighters[self.event.who]
        owned = owned_by(me).get(self.ability)
        if owned is None or (ask := owned.entry.ask) is None:
            return
        seen = [one for one in fight.fighting() if not one.unseen and is_eligible(ask, me, one)]
        for target in [(one.id,) for one in seen] if ask.target not in (None, "self") else [()]:
            for way in ask.ways or (None,):
                command = UseAbility(who=me.id, ability=self.ability, target=target, choice=way.name if way else None)
                if not command.impossible(fight) and not command.forbidden(fight):
                    yield command


class UseAbility(TurnCommand, frozen=True, kw_only=True, tag="use"):
    ability: Name
    target: FighterId | FighterIds = ()
    choice: Name | None = field(default=None, name="with")
    stop: bool = False

    has_odds = True

    @property
    def named(self) -> tuple[str, ...]:
        return (self.target,) if isinstance(self.target, str) else tuple(dict.fromkeys(self.target))

    def _activated(self, fight: L5rFight) -> Activated | Message:
        return activated(fight.fighters[self.who], self.ability, "ask" if fight.agenda else "use", self.choice)

    def _one(self, fight: L5rFight) -> Activated:
        one = self._activated(fight)
        assert isinstance(one, Activated)
        return one

    def _in_turn(self, fight: L5rFight) -> bool:
        return not fight.agenda and (self.stop or not self._one(fight).activation.round_start)

    def impossible(self, fight: L5rFight) -> Message | None:
        one, me = self._activated(fight), fight.fighters[self.who]
        if not isinstance(one, Activated):
            return one
        if self.stop:
            running = is_running(fight, me, one.entry.key)
            return None if running else say("l5r.refusal.not_running", ability=one.entry.shown)
        if refusal := unless_chosen(one, self.choice):
            return refusal
        for outcome in one.activation.then:
            if outcome.do == "raise_dice" and (refusal := rerolls.can_raise_dice(fight, self.who)):
                return refusal
        return impossible_aim(fight, me, one.activation, self.named, harms=is_offensive(one.activation))

    def out_of_turn(self, fight: L5rFight) -> Message | None:
        return None if self.impossible(fight) or not self._in_turn(fight) else super().out_of_turn(fight)

    def forbidden(self, fight: L5rFight) -> Message | None:
        me, one = fight.fighters[self.who], self._one(fight)
        if self._in_turn(fight):
            if refusal := unless_allowed(fight, me, *self._action(one)):
                return refusal
        elif not fight.agenda and fight.round_begun:
            return say("l5r.refusal.at_round_start", ability=one.entry.shown)
        return None if self.stop else self._unmet(fight, me, one) or unless_can_pay(me, one.way.price or 0)

    def _action(self, one: Activated) -> tuple[Cost, str, bool]:
        if self.stop:
            return "free", f"use {one.entry.key} stop", False
        return one.way.action or "free", f"use {one.entry.key}", is_offensive(one.activation)

    def _scope(self, fight: L5rFight, me: L5rFighter, target: str | None) -> Scope:
        if fight.agenda:
            event: Happening = head_step(fight).event
            return event_scope(fight, event, target or event.other)
        return whole_scope(fight, me, fight.fighters[target] if target else None)

    def _unmet(self, fight: L5rFight, me: L5rFighter, one: Activated) -> Message | None:
        activation, name = one.activation, one.entry.shown
        scope = self._scope(fight, me, None).given(one.values)
        if refusal := forbidden_aim(fight, me, activation, self.named, name, scope):
            return refusal
        if further_targets(activation, self.named, scope):
            return say("l5r.refusal.too_many_targets", ability=name)
        doings = {outcome.do for outcome in activation.then}
        for who in self.named or (None,):
            if refusal := unmet_terms(fight, me, one, self._scope(fight, me, who), who):
                return refusal
            if who and "attack" in doings and (refusal := unless_may_attack(fight, me, fight.fighters[who])):
                return refusal
        return unless_may_intercept(fight, me) if "intercept" in doings else None

    def reaches(self, fight: L5rFight) -> tuple[str, ...]:
        if fight.agenda:  # The action that it breaks into may bear on anyone.
            return tuple(one.id for one in fight.fighting() if not one.unseen)
        one = self._activated(fight)
        return (
            targets_of(fight, fight.fighters[self.who], one.activation, self.named)
            if isinstance(one, Activated)
            else ()
        )

    def ruling(self, fight: L5rFight) -> Offer | None:
        one = self._activated(fight)
        if isinstance(one, Activated) and one.activation.ruling:
            return Offer(self, one.entry.title, about=about(one.owned))
        return None

    def perform(self, fight: L5rFight) -> None:
        if self._in_turn(fight):
            super().perform(fight)
            return
        me, one = fight.fighters[self.who], self._one(fight)
        values, others = self._scope(fight, me, None).values, ()
        if fight.agenda:
            asked: AskAbility = fight.agenda[-1]
            others = () if asked.event.other is None else (asked.event.other,)  # type: ignore[assignment]
            if not any(outcome.do == "raise_dice" for outcome in one.activation.then):  # That one can be had again.
                fight.agenda.pop()
        self._activate(fight, me, one, values, others)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        one = activated(fighter, self.ability, "use", self.choice)
        assert isinstance(one, Activated)
        charge(fight, fighter, *self._action(one))
        if self.stop:
            for bearer in fight.fighters.values():
                end_where(fight, bearer, partial(may_stop, fighter, one.entry.key, bearer))
        else:
            self._activate(fight, fighter, one, {}, ())

    def _activate(self, fight: L5rFight, me: L5rFighter, one: Activated, values: Values, others: Sequence[str]) -> None:
        activation = one.activation
        targets = targets_of(fight, me, activation, self.named) if activation.target else tuple(others)
        pay(fight, me, one, next(iter(targets), None))
        cause = replace(one.cause(me.id), values=bound({**values, **one.values, "targets": len(targets)}))
        fight.then(TakeEffect(cause, activation.outcomes, targets))
        if (tn := activation_tn(fight, me, one)) is not None:
            fight.then(RollToUse(me.id, one.entry.shown, one.way, tn))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        step = head_step(fight)
        if isinstance(step, AskAbility) and step.event.who == fighter.id and (first := next(step.answers(fight), None)):
            yield answer_offer(fighter, owned_by(fighter)[step.ability], known, first)
        for offer in turn_offers(fight, fighter, known, cls(who=fighter.id, ability="-")):
            # While a question is open they can only be queued, and one of them could be taken for its answer.
            yield replace(offer, refusal=say("l5r.refusal.in_turn_only"), untimely=True) if fight.agenda else offer


class TakeEffect(Consequence, frozen=True, tag="take_effect"):
    """It ends the one of its group that was running, itself included."""

    cause: Cause
    outcomes: tuple[Outcome, ...]
    targets: tuple[str, ...]

    def run(self, fight: L5rFight) -> None:
        cause, me = self.cause, fight.fighters[self.cause.who]
        if cause.group:
            end_where(fight, me, lambda effect: effect.cause and effect.cause.group == cause.group)
        tell_if_wasted(fight, cause, self.outcomes, self.targets, openly=False)
        plan(fight, cause, self.outcomes, self.targets)


class RollToUse(RollToActivate, frozen=True, tag="roll_to_use"):
    def fail(self, fight: L5rFight) -> None:
        fight.agenda.pop()
