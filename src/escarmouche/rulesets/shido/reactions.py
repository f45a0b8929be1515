"""The defender's choice (C2, C3, E2)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from escarmouche.abilities.queries import refusal_of
from escarmouche.engine.answers import head_step, not_asked
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.schema import Name
from escarmouche.engine.steps import Ask, Question, Step
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.abilities import rule_against, shared_stats
from escarmouche.rulesets.shido.clash import Blow, Defence, RollClash, blow_stands
from escarmouche.rulesets.shido.descriptions import technique_label
from escarmouche.rulesets.shido.rolls import REACTION_TRAITS
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.sweeps import RollSweep
from escarmouche.rulesets.shido.techniques import (
    UNNAMED,
    pay,
    technique_named,
    unknown_technique,
    unless_affordable,
)

Reaction = Literal["counter", "technique", "dodge", "endure", "none"]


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
        one.who: RollClash(replace(sweep.blow, target=one.who), one.reaction, one.technique)
        for one in sweep.standing(fight)
    }
    for question in fight.agenda[-1].questions(fight) if asking else ():
        steps[question.who] = ChooseReaction(replace(sweep.blow, target=question.who))
    return {who: replace(fight, agenda=[*below[:-1], steps[who]]) for who in sweep.blow.targets if who in steps}


class React(Command, frozen=True, kw_only=True, tag="react"):
    reaction: Reaction = field(name="with")
    technique: Name | bool = False

    has_odds = True

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if not fight.agenda or fighter.status != "fighting":
            return not_asked()
        if self.technique and self.reaction != "technique":
            return say("shido.refusal.technique_unused")
        if self.technique and not technique_named(fighter, self.technique):
            return unknown_technique(fighter, self.technique)
        return None

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.reaction == "dodge" and fight.agenda[-1].blow.no_dodge:
            return say("shido.refusal.no_dodge")
        if rule := rule_against(shared_stats(fighter.sheet, fighter.worn, fighter.effects), self.reaction):
            return refusal_of(rule, who=fighter.name)
        return unless_affordable(fight, fighter, self.technique or True) if self.reaction == "technique" else None

    def perform(self, fight: ShidoFight) -> None:
        agenda, technique = fight.agenda, None
        if self.reaction == "technique":
            technique = pay(fight, fight.fighters[self.who], self.technique or True, parrying=True)
        asked = agenda[-1]
        if type(asked) is ChooseReaction:
            agenda[-1] = RollClash(asked.blow, self.reaction, technique)
        else:
            agenda[-1] = replace(asked, waiting=tuple(who for who in asked.waiting if who != self.who))
            defences = (*agenda[-2].defences, Defence(self.who, self.reaction, technique))
            agenda[-2] = replace(agenda[-2], defences=defences)

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        if blow_at(fight, fighter.id) is None:
            return
        reactions: list[Any] = [*REACTION_TRAITS, "none"]
        for reaction in reactions:
            rule = f"shido.rule.{reaction}"
            if reaction != "technique":
                yield Offer(cls(who=fighter.id, reaction=reaction), say(f"shido.reaction.{reaction}"), rule=rule)
                continue
            for technique in (*fighter.sheet.techniques, UNNAMED):
                command = cls(who=fighter.id, reaction=reaction, technique=technique.name or False)
                label = technique_label(fight.setting.options, fighter, technique)
                # Its name alone would promise all that it does as an action.
                label = label if technique.is_a_plain_blow else say("shido.do.parry", technique=label)
                yield Offer(command, label, rule=rule)
