"""The defender's choice (C2, C3, E2)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from escarmouche.abilities.entries import Ticks
from escarmouche.abilities.queries import refusal_of
from escarmouche.engine.answers import head_step, not_asked
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.loop import why_not
from escarmouche.engine.schema import Name
from escarmouche.engine.steps import Ask, Question, Step
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import is_tick_of
from escarmouche.rulesets.shido.abilities import rule_against, stats_of
from escarmouche.rulesets.shido.blows import Blow, Defence, blow_stands, defending
from escarmouche.rulesets.shido.clash import RollClash
from escarmouche.rulesets.shido.descriptions import technique_label
from escarmouche.rulesets.shido.powers.terms import (
    ability_label,
    forbidden_tick,
    impossible_tick,
    pay_for_ticks,
    ticked,
    ticks_of,
    ways_of,
)
from escarmouche.rulesets.shido.rolls import REACTION_TRAITS, rule_barring
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.sweeps import RollSweep
from escarmouche.rulesets.shido.techniques import (
    UNNAMED,
    cost_of,
    pay,
    technique_named,
    unknown_technique,
    unless_affordable,
)

Reaction = Literal["counter", "technique", "dodge", "endure", "none"]
_MOST_FOR_A_TICK = 4


@lru_cache(maxsize=1024)
def _reaction_question(who: str, name: str, attacker: str | None, partner: str | None) -> Question:
    if attacker is None:
        return Question(who, "react", say("shido.ask.react_blind", who=name))
    key = "shido.ask.lone_attack" if partner is None else "shido.ask.combo_attack"
    return Question(who, "react", say("shido.ask.react", who=name, attack=say(key, attacker=attacker, partner=partner)))


def _question(fight: ShidoFight, blow: Blow, who: str) -> Question:
    fighters = fight.fighters
    attacker, partner = fighters[blow.strikers[0].who], fighters[blow.strikers[-1].who]
    first = None if attacker.unseen else attacker.name
    second = None if partner is attacker or partner.unseen else partner.name
    return _reaction_question(who, fighters[who].name, first, second)


class ChooseReaction(Ask, frozen=True, tag="choose_reaction"):
    blow: Blow

    stands = blow_stands

    def questions(self, fight: ShidoFight) -> list[Question]:
        return [_question(fight, self.blow, self.blow.target)]

    def takes(self, command: Command) -> bool:
        return type(command) is React and command.who == self.blow.target


class ChooseReactions(Ask, frozen=True, tag="choose_reactions"):
    """E2: those still `waiting` answer in any order. The `RollSweep` that keeps their answers lies just under it."""

    blow: Blow
    waiting: tuple[str, ...]

    def stands(self, fight: ShidoFight) -> bool:
        return fight.fighters[self.blow.who].status == "fighting" and bool(self.questions(fight))

    def questions(self, fight: ShidoFight) -> list[Question]:
        return [_question(fight, self.blow, who) for who in self.waiting if fight.fighters[who].status == "fighting"]

    def takes(self, command: Command) -> bool:
        return type(command) is React and command.who in self.waiting


def blow_at(fight: ShidoFight, who: str) -> Blow | None:
    """The one that this fighter has to react to now."""
    step = head_step(fight)
    if isinstance(step, ChooseReaction | ChooseReactions) and step.takes(React(who=who, reaction="none")):
        return step.blow
    return None


def for_each_target(fight: ShidoFight) -> dict[str, ShidoFight]:
    """An attack on several that is still to be rolled, as one attack on each. Copy one before playing it."""
    asking = type(head_step(fight)) is ChooseReactions
    below = fight.agenda[: len(fight.agenda) - asking]
    if not below or type(sweep := below[-1]) is not RollSweep:
        return {}
    steps: dict[str, Step] = {
        one.who: RollClash(replace(sweep.blow, target=one.who), one.reaction, one.technique, one.ticks)
        for one in sweep.standing(fight)
    }
    for question in fight.agenda[-1].questions(fight) if asking else ():
        steps[question.who] = ChooseReaction(replace(sweep.blow, target=question.who))
    return {who: replace(fight, agenda=[*below[:-1], steps[who]]) for who in sweep.blow.targets if who in steps}


class React(Command, frozen=True, kw_only=True, tag="react"):
    reaction: Reaction = field(name="with")
    technique: Name | bool = False
    use: Ticks = ()

    has_odds = True

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if not fight.agenda or fighter.status != "fighting":
            return not_asked()
        if self.technique and self.reaction != "technique":
            return say("shido.refusal.technique_unused")
        if self.technique and not technique_named(fighter, self.technique):
            return unknown_technique(fighter, self.technique)
        return impossible_tick(fighter, self.use, self.do) if self.use else None

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.reaction == "dodge" and fight.agenda[-1].blow.no_dodge:
            return say("shido.refusal.no_dodge")
        if fight.gifted:
            if refusal := self._against_abilities(fight, fighter):
                return refusal
        elif fighter.effects and (rule := rule_against(stats_of(fight, fighter), self.reaction)):
            return refusal_of(rule, who=fighter.name)
        return unless_affordable(fight, fighter, self.technique or True) if self.reaction == "technique" else None

    def defence(self, fighter: ShidoFighter) -> Defence:
        technique = technique_named(fighter, self.technique or True) if self.reaction == "technique" else None
        return Defence(self.who, self.reaction, technique, ticks_of(fighter, self.use))

    def _against_abilities(self, fight: ShidoFight, fighter: ShidoFighter) -> Message | None:
        """The attacker's are its secret, and are not named."""
        blow, defence = fight.agenda[-1].blow, self.defence(fighter)
        for striker in blow.strikers:
            if rule := rule_barring(defending(fight, blow, defence, striker), self.reaction):
                barred = say("shido.refusal.no_dodge" if self.reaction == "dodge" else "shido.refusal.reaction_barred")
                return barred if rule.about_other else refusal_of(rule, who=fighter.name)
        if not self.use:
            return None
        cost = cost_of(fight, fighter, defence.technique) if defence.technique else 0
        return forbidden_tick(fight, fighter, self.use, defending(fight, blow, defence, whole=True).scope, cost)

    def ruling(self, fight: ShidoFight) -> Offer | None:
        judged = any(one.activation.ruling for one in ticked(fight.fighters[self.who], self.use))
        return Offer(self, say(f"shido.reaction.{self.reaction}")) if judged else None

    def perform(self, fight: ShidoFight) -> None:
        agenda, technique = fight.agenda, None
        if self.reaction == "technique":
            technique = pay(fight, fight.fighters[self.who], self.technique or True, parrying=True)
        asked, ticks = agenda[-1], ticks_of(fight.fighters[self.who], self.use) if self.use else ()
        if type(asked) is ChooseReaction:
            agenda[-1] = RollClash(asked.blow, self.reaction, technique, ticks)
        else:
            agenda[-1] = replace(asked, waiting=tuple(who for who in asked.waiting if who != self.who))
            defences = (*agenda[-2].defences, Defence(self.who, self.reaction, technique, ticks))
            agenda[-2] = replace(agenda[-2], defences=defences)
        if ticks:
            pay_for_ticks(fight, fight.fighters[self.who], ticks, [asked.blow.who])

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        if blow_at(fight, fighter.id) is None:
            return
        plain = list(cls._plain_offers(fight, fighter))
        yield from plain
        ticks = [one for one in ways_of(fighter, "tick") if is_tick_of(one.activation, "react")]
        for chosen in [[one] for one in ticks] + [ticks] * (len({one.entry.key for one in ticks}) == len(ticks) > 1):
            labels = [ability_label(fight, fighter, one) for one in chosen]
            with_them = (
                replace(
                    offer,
                    command=replace(offer.command, use=tuple(one.tick for one in chosen)),
                    label=say("shido.do.ticked", deed=offer.label, abilities=labels),
                )
                for offer in plain[:-1]
            )
            # Only those that are allowed, or the list would be mostly grey.
            yield from islice((offer for offer in with_them if not why_not(fight, offer.command)), _MOST_FOR_A_TICK)

    @classmethod
    def _plain_offers(cls, fight: ShidoFight, fighter: ShidoFighter) -> Iterator[Offer]:
        reactions: list[Any] = [*REACTION_TRAITS, "none"]
        for reaction in reactions:
            rule = f"shido.rule.{reaction}"
            if reaction != "technique":
                yield Offer(cls(who=fighter.id, reaction=reaction), say(f"shido.reaction.{reaction}"), rule=rule)
                continue
            for technique in (*fighter.sheet.techniques, UNNAMED):
                command = cls(who=fighter.id, reaction=reaction, technique=technique.name or False)
                label = technique_label(fight, fighter, technique)
                # Its name alone would promise all that it does as an action.
                label = label if technique.is_a_plain_blow else say("shido.do.parry", technique=label)
                yield Offer(command, label, rule=rule)
