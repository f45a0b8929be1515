"""Using an ability in a turn, and taking one when it is asked (U3). The command is that of a help."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, number
from escarmouche.abilities.uses import Use
from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import fighter_field
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import is_eligible
from escarmouche.rulesets.shido.descriptions import about_ability
from escarmouche.rulesets.shido.effects import end_effects
from escarmouche.rulesets.shido.events import Happening, event_scope
from escarmouche.rulesets.shido.powers.outcomes import plan, tell_if_wasted
from escarmouche.rulesets.shido.powers.terms import Activated, ability_label, pay_for, unless_can_pay, unmet_terms
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.vocabulary import VOCABULARY


class Using(NamedTuple):
    """`asked` is the event whose question it answers, if it does."""

    fight: ShidoFight
    me: ShidoFighter
    one: Activated
    named: tuple[str, ...] = ()
    asked: Happening | None = None

    @property
    def takes_action(self) -> bool:
        return self.asked is None and self.one.way.action in ("simple", "complex")

    @property
    def targets(self) -> tuple[str, ...]:
        """With none named: the other party of its event, or else its owner if it may be."""
        activation = self.one.activation
        if self.named:
            return self.named
        if activation.target is None:
            return (self.asked.other,) if self.asked and self.asked.other else ()
        return (self.me.id,) if is_eligible(activation, self.me, self.me) else ()

    @property
    def _event(self) -> Happening:
        return self.asked or Happening("turn_begins", self.me.id)

    @property
    def _free_use(self) -> Use:
        return Use(f"{self.one.entry.key} free", "turn")

    def scope(self, target: str | None) -> Scope:
        return event_scope(self.fight, self._event, target or self._event.other).given(self.one.values)

    def can_aim_at(self, other: ShidoFighter) -> bool:
        heals = any((outcome.do, outcome.who) == ("heal", "other") for outcome in self.one.activation.then)
        return other.status == "fighting" or (other.status == "out" and heals)

    def impossible(self) -> Message | None:
        if self.one.activation.target and not self.targets:
            return say("common.refusal.needs_target")
        named = map(self.fight.fighters.__getitem__, self.named)
        return next((unless_fighting(other) for other in named if not self.can_aim_at(other)), None)

    def forbidden(self) -> Message | None:
        fight, me, one, named, asked = self
        for other in map(fight.fighters.__getitem__, named):
            if not is_eligible(one.activation, me, other):
                return say("shido.refusal.wrong_target", name=one.entry.shown, target=other.name)
        if len(named) > (most := self.most_targets()):
            return say("shido.refusal.too_many_targets", most=most, given=len(named))
        refusals = (unmet_terms(fight, me, one, self.scope(who)) for who in self.targets or (None,))
        refusal = next(filter(None, refusals), None) or unless_can_pay(me, one.price)
        if not refusal and not asked and not self.takes_action and self._free_use in me.uses:
            return say("shido.refusal.used_this_action", name=one.entry.shown)
        return refusal

    def most_targets(self) -> int:
        return max(int(number(self.one.activation.targets, VOCABULARY, self.scope(None))), 1)

    def activate(self) -> None:
        """It ends what its owner had running of the same group."""
        fight, me, one, _, asked = self
        targets, group = self.targets, one.activation.group
        pay_for(fight, me, one)
        if not asked and not self.takes_action:
            me.uses += (self._free_use,)
        if group:
            keys = [e.key for e in me.sheet.own_abilities if any(way.group == group for _, way in e.activations())]
            end_effects(fight, me, [effect for effect in me.effects if effect.ability in keys])
        cause = one.cause(self._event, targets=len(targets))
        tell_if_wasted(fight, cause, one.activation.outcomes, targets)
        plan(fight, cause, one.activation.outcomes, targets)

    def able(self, known: Sequence[ShidoFighter]) -> list[ShidoFighter]:
        """Those whom it can be aimed at, the likeliest first."""
        activation = self.one.activation
        found = [one for one in known if self.can_aim_at(one) and is_eligible(activation, self.me, one)]
        harms = any(outcome.do in ("wound", "lay") and outcome.who == "other" for outcome in activation.then)
        faced = self._event.other
        found.sort(key=lambda one: (one.id != faced, (one.side == self.me.side) == harms, -one.damage))
        return [] if activation.target in (None, "self") else found

    def offer(self, command: Command, known: Sequence[ShidoFighter]) -> Offer:
        """`command` is the one that stands for it. With no target named, it starts on the likeliest."""
        fields = []
        if able := self.able(known):
            many, target = self.most_targets() > 1, next(iter(self.named), able[0].id)
            command = replace(command, target=(target,) if many else target)
            fields.append(fighter_field("target", able, many=many))
        return Offer(
            command,
            ability_label(self.fight, self.me, self.one),
            tuple(fields),
            place="main" if self.asked and fields else "usual",
            menu=None if self.asked else say("shido.key.own_abilities"),
            about=about_ability(self.one.entry),
            queueable=not self.asked,
        )

    def variants(self, known: Sequence[ShidoFighter]) -> Iterator["Using"]:
        """On each single target, those that the rules allow."""
        singles: list[tuple[str, ...]] = [(one.id,) for one in self.able(known)]
        for named in singles or [()]:
            if not (aimed := self._replace(named=named)).impossible() and not aimed.forbidden():
                yield aimed
