"""Commands that shape a turn without being actions: stance, delaying, ending, yielding and fleeing."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Command, Offer, Place
from escarmouche.engine.fields import Field
from escarmouche.engine.steps import Ask, Poll, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.initiative import current, leave_order, next_in_order, waiting
from escarmouche.rulesets.l5r.model.sheet import STANCES, Stance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.boosts import boost_refusal, declare, has_void, offer_center
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.status.wounds import update_wound_level
from escarmouche.rulesets.l5r.turn.stances import center_now, unless_may_take
from escarmouche.rulesets.l5r.turn.turns import (
    TurnCommand,
    begin_turn,
    change_stance,
    end_turn,
    unless_may,
    unless_on_turn,
)

_OPENING = Poll(say("l5r.form.opening"), say("l5r.form.all_attack"))


class ChooseStances(Ask, frozen=True, tag="choose_stances"):
    """R1: everyone at once, before Initiative."""

    who: tuple[str, ...]

    def stands(self, fight: L5rFight) -> bool:
        return any(fight.fighters[who].status == "fighting" for who in self.who)

    def questions(self, fight: L5rFight) -> list[Question]:
        return [
            Question(
                fighter.id,
                "stance",
                say("l5r.ask.stance", who=fighter.name),
                # A stance that a condition forbids gives way later (S6), so the default is never refused.
                default=TakeStance(who=fighter.id, stance="attack"),
                poll=_OPENING,
            )
            for fighter in map(fight.fighters.__getitem__, self.who)
            if fighter.status == "fighting"
        ]

    def takes(self, command: Command) -> bool:
        return isinstance(command, TakeStance) and command.who in self.who

    def without(self, who: str) -> "ChooseStances":
        return replace(self, who=tuple(other for other in self.who if other != who))


class TakeStance(Command, frozen=True, kw_only=True, tag="stance"):
    stance: Stance
    center: bool = False
    void: bool = False

    def impossible(self, fight: L5rFight) -> Message | None:
        if (self.center or self.void) and self.stance != "full_defense":
            return say("l5r.refusal.no_roll_to_boost")
        return unless_fighting(fight.fighters[self.who])

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        opening = bool(fight.agenda)
        if not opening:
            if refusal := unless_on_turn(fight, fighter):
                return refusal
            if fight.active:
                return say("l5r.refusal.stance_comes_first")
            if not fighter.last_turn:
                return say("l5r.refusal.stance_first_turn")
        if not (opening and self.stance == "attack") and (refusal := unless_may_take(fight, fighter, self.stance)):
            return refusal
        return boost_refusal(fighter, self.center, self.void)

    def perform(self, fight: L5rFight) -> None:
        fighter = fight.fighters[self.who]
        if fight.agenda:
            fight.agenda[-1] = fight.agenda[-1].without(self.who)
            fighter.stance = self.stance
            fight.tell("l5r.fact.stance", self.who, stance=self.stance)
            center_now(fight, fighter)
        elif fight.active is None and current(fight) == self.who:
            begin_turn(fight, fighter, self.stance)
            announce(fight, "turn_begins", fighter)
        else:
            change_stance(fight, fighter, self.stance)
        if fighter.evasion is None:
            declare(fighter, self.center, self.void)
            if self.stance == "full_defense":
                offer_center(fight, fighter, "full_defense")

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        for stance in STANCES:
            fields = boost_flags(fighter) if stance == "full_defense" else ()
            yield Offer(
                cls(who=fighter.id, stance=stance),
                say(f"l5r.stance.{stance}"),
                fields,
                f"l5r.rule.{stance}",
                place="row",
                menu=say("l5r.menu.stance"),
                row=say("l5r.key.stance"),
                held=stance == fighter.stance,
                form_label=say("l5r.form.boosted_stance") if fields else None,
                queueable=True,
                # These two take the whole turn. The others go with the order that follows them.
                shared="alone" if stance in ("full_defense", "center") else "no",
            )


def boost_flags(fighter: L5rFighter) -> tuple[Field, ...]:
    return tuple(
        Field(name, "flag", own=True)
        for name, has in (("center", fighter.center_ready), ("void", has_void(fighter)))
        if has
    )


class Delay(Command, frozen=True, kw_only=True, tag="delay"):
    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if refusal := unless_fighting(fighter) or unless_on_turn(fight, fighter):
            return refusal
        if fight.active:
            return say("l5r.refusal.turn_begun")
        if next_in_order(fight) is None and waiting(fight)[-1] == self.who:
            return say("l5r.refusal.last_delayer", who=fighter.name)
        return None

    def perform(self, fight: L5rFight) -> None:
        fighter = fight.fighters[self.who]
        leave_order(fight, fighter)
        if fighter.grappling:  # Its turn will come up again (G3).
            fighter.grappling = replace(fighter.grappling, contested=0)
        fight.delaying += (self.who,)
        fight.tell("l5r.fact.delays", self.who)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        yield Offer(
            cls(who=fighter.id),
            say("l5r.do.delay"),
            rule="l5r.rule.delay",
            place="usual",
            shared="alone",
            harmless=True,
        )


class Resume(Command, frozen=True, kw_only=True, tag="resume"):
    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.who not in fight.delaying:
            return say("l5r.refusal.not_delaying", who=fighter.name)
        return say("l5r.refusal.turn_under_way") if fight.active else unless_fighting(fighter)

    def perform(self, fight: L5rFight) -> None:
        fight.resumed = self.who
        fight.tell("l5r.fact.resumes", self.who)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if fighter.id in fight.delaying and current(fight) != fighter.id:
            yield Offer(cls(who=fighter.id), say("l5r.do.resume"), rule="l5r.rule.delay", place="main", resumes=True)


class Bare(TurnCommand, frozen=True, kw_only=True):
    """Takes no argument, and is offered on every turn."""

    place: ClassVar[Place] = "rare"

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        command = cls(who=fighter.id)
        yield Offer(
            command, say(f"l5r.do.{command.do}"), place=cls.place, queueable=cls.place == "closing", shared="after_row"
        )


class End(Bare, frozen=True, kw_only=True, tag="end"):
    place = "closing"

    def impossible(self, fight: L5rFight) -> Message | None:
        return self.out_of_turn(fight)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        end_turn(fight, fighter)


class Yield(Bare, frozen=True, kw_only=True, tag="yield"):
    def out_of_turn(self, fight: L5rFight) -> Message | None:
        return None if fight.agenda else super().out_of_turn(fight)

    def perform(self, fight: L5rFight) -> None:
        if fight.agenda:
            fight.agenda[-1].answer(fight, self)
        else:
            super().perform(fight)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        fighter.yielded = True
        update_wound_level(fight, fighter)


class Flee(Bare, frozen=True, kw_only=True, tag="flee"):
    def forbidden(self, fight: L5rFight) -> Message | None:
        return unless_may(fight, fight.fighters[self.who], "flee")

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        run_away(fight, fighter, "common.fact.fled")


def run_away(fight: L5rFight, fighter: L5rFighter, fact: str) -> None:
    fighter.status = "fled"
    fight.tell(fact, fighter.id)
    fight.guards = tuple(pair for pair in fight.guards if fighter.id not in pair)
    update_wound_level(fight, fighter)
