"""Declaring an attack, alone or as a combo (C1, B3)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Offer
from escarmouche.engine.facts import Fact
from escarmouche.engine.fields import Field, target_field
from escarmouche.engine.schema import Bonus, FighterId, Name, Text
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.shido.clash import Blow, Striker
from escarmouche.rulesets.shido.reactions import ChooseReaction
from escarmouche.rulesets.shido.rounds import TurnAction, slot_of
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import (
    pay,
    technique_field,
    unless_affordable,
    unless_known,
)

_RULED_FIELDS = (Field("bonus", "number", rare=True), Field("no_dodge", "flag", rare=True))


def _striker(fight: ShidoFight, who: str, technique: str | bool) -> Striker:
    return Striker(who, pay(fight, fight.fighters[who], technique) if technique else None)


class Attack(TurnAction, frozen=True, kw_only=True, tag="attack"):
    target: FighterId
    technique: Name | bool = False
    partner_technique: Name | bool = False
    text: Text = ""
    bonus: Bonus = 0
    no_dodge: bool = False

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "no_dodge")
    has_odds = True

    def _partner(self, fight: ShidoFight) -> ShidoFighter | None:
        slot = slot_of(fight, self.who)
        if slot is None or slot.partner is None:
            return None
        return fight.fighters[slot.partner if slot.who == self.who else slot.who]

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        target, partner = fight.fighters[self.target], self._partner(fight)
        if partner:
            if refusal := unless_other(partner, target) or unless_known(partner, self.partner_technique):
                return refusal
        elif self.partner_technique:
            return say("shido.refusal.no_combo")
        return unless_other(fighter, target) or unless_fighting(target) or unless_known(fighter, self.technique)

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        partner = self._partner(fight) if self.partner_technique else None
        refusal = unless_affordable(fight, partner, self.partner_technique) if partner else None
        return unless_affordable(fight, fighter, self.technique) or refusal

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        slot = fight.acting
        if self.text:
            fight.tell("shido.fact.describes", self.who, text=self.text)
        if slot and slot.partner:
            fight.facts.append(Fact("shido.fact.combo_attacks", slot.who, self.target, partner=slot.partner))
            mine_first = slot.who == self.who
            first = _striker(fight, slot.who, self.technique if mine_first else self.partner_technique)
            second = _striker(fight, slot.partner, self.partner_technique if mine_first else self.technique)
            strikers: tuple[Striker, ...] = (first, second)
        else:
            fight.tell("shido.fact.attacks", self.who, self.target)
            strikers = (_striker(fight, self.who, self.technique),)
        no_dodge = self.no_dodge
        for striker in strikers:
            no_dodge = no_dodge or (striker.technique is not None and striker.technique.no_dodge)
        fight.then(ChooseReaction(Blow(strikers, self.target, slot.bonus if slot else 0, self.bonus, no_dodge)))

    def ruling(self, fight: ShidoFight) -> Offer | None:
        return Offer(self, say("shido.do.attack"), _RULED_FIELDS) if self.text else None

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        foes = [foe for foe in known if foe.side != fighter.side and foe.status == "fighting"]
        if not foes:
            return
        command = cls(who=fighter.id, target=foes[0].id)
        partner = command._partner(fight)
        allies = [one for one in known if one.side == fighter.side and one.status == "fighting" and one is not fighter]
        fields = (
            target_field(foes, allies),
            technique_field(fight, "technique", fighter),
            *([technique_field(fight, "partner_technique", partner)] if partner and partner in known else []),
            Field("text", "text", size="wide", example=say("shido.form.stunt")),
            *_RULED_FIELDS,
        )
        yield Offer(
            command,
            say("shido.do.attack"),
            fields,
            "shido.rule.attacking",
            place="main",
            form_label=say("shido.form.attack"),
            aimed_label="common.form.attack_on",
            queueable=True,
            shared="after_row",
        )
