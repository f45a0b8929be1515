"""The defender's choice (C2, C3)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import field

from escarmouche.abilities.queries import refusal_of
from escarmouche.engine.answers import head_step, not_asked
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.schema import Name
from escarmouche.engine.steps import Ask, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.abilities import rule_against, stats_of
from escarmouche.rulesets.shido.clash import Blow, RollClash
from escarmouche.rulesets.shido.rolls import REACTION_TRAITS
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import (
    UNNAMED,
    pay,
    technique_label,
    unless_affordable,
    unless_known,
)

Reaction = Literal["counter", "technique", "dodge", "endure", "none"]


@lru_cache(maxsize=1024)
def _reaction_question(who: str, name: str, attacker: str | None, partner: str | None) -> Question:
    if attacker is None:
        return Question(who, "react", say("shido.ask.react_blind", who=name))
    key = "shido.ask.lone_attack" if partner is None else "shido.ask.combo_attack"
    return Question(who, "react", say("shido.ask.react", who=name, attack=say(key, attacker=attacker, partner=partner)))


class ChooseReaction(Ask, frozen=True, tag="choose_reaction"):
    blow: Blow

    def stands(self, fight: ShidoFight) -> bool:
        return self.blow.stands(fight)

    def questions(self, fight: ShidoFight) -> list[Question]:
        blow, fighters = self.blow, fight.fighters
        attacker, partner, target = fighters[blow.who], fighters[blow.strikers[-1].who], fighters[blow.target]
        first = None if attacker.unseen else attacker.name
        second = None if partner is attacker or partner.unseen else partner.name
        return [_reaction_question(target.id, target.name, first, second)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, React) and command.who == self.blow.target


class React(Command, frozen=True, kw_only=True, tag="react"):
    reaction: Reaction = field(name="with")
    technique: Name | bool = False

    has_odds = True

    @property
    def technique_used(self) -> str | bool:
        return self.reaction == "technique" and (self.technique or True)

    def impossible(self, fight: ShidoFight) -> Message | None:
        if not fight.agenda:
            return not_asked()
        if self.technique and self.reaction != "technique":
            return say("shido.refusal.technique_unused")
        return unless_known(fight.fighters[self.who], self.technique) if self.technique else None

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.reaction == "dodge" and head_step(fight).blow.no_dodge:
            return say("shido.refusal.no_dodge")
        if rule := rule_against(stats_of(fighter), self.reaction):
            return refusal_of(rule, who=fighter.name)
        return unless_affordable(fight, fighter, self.technique_used) if self.reaction == "technique" else None

    def perform(self, fight: ShidoFight) -> None:
        blow = fight.agenda.pop().blow
        technique = pay(fight, fight.fighters[self.who], self.technique_used) if self.reaction == "technique" else None
        fight.then(RollClash(blow, self.reaction, technique))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        step = head_step(fight)
        if not isinstance(step, ChooseReaction) or step.blow.target != fighter.id:
            return
        reactions: list[Any] = [*REACTION_TRAITS, "none"]
        for reaction in reactions:
            rule = f"shido.rule.{reaction}"
            if reaction != "technique":
                yield Offer(cls(who=fighter.id, reaction=reaction), say(f"shido.reaction.{reaction}"), rule=rule)
                continue
            for technique in (*fighter.sheet.techniques, UNNAMED):
                command = cls(who=fighter.id, reaction=reaction, technique=technique.name or False)
                yield Offer(command, technique_label(fight, technique), rule=rule)
