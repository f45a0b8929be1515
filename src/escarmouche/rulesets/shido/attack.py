"""Declaring an attack: alone or as a combo, on one or on several, to hurt or to outmanoeuvre (C1, B3, E2, M2)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from escarmouche.abilities.entries import Ticks
from escarmouche.abilities.queries import refusal_of
from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Offer
from escarmouche.engine.facts import Fact
from escarmouche.engine.schema import Bonus, FieldFaults, FighterId, FighterIds, Name, Text
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.shido.attack_offers import RULED_FIELDS, attack_offers
from escarmouche.rulesets.shido.blows import Blow, Defence, Manoeuvre, Striker, attacking
from escarmouche.rulesets.shido.events import announce_blow
from escarmouche.rulesets.shido.powers.terms import forbidden_tick, impossible_tick, pay_for_ticks, ticked, ticks_of
from escarmouche.rulesets.shido.reactions import ChooseReaction, ChooseReactions
from escarmouche.rulesets.shido.rolls import rule_barring
from escarmouche.rulesets.shido.rounds import TurnAction
from escarmouche.rulesets.shido.sheet import HELPS
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.sweeps import RollSweep
from escarmouche.rulesets.shido.techniques import (
    cost_of,
    pay,
    technique_named,
    unknown_technique,
    unless_affordable,
    unless_few_enough,
)


def _striker(fight: ShidoFight, fighter: ShidoFighter, technique: str | bool) -> Striker:
    prepared, fighter.prepared = fighter.prepared, 0
    return Striker(fighter.id, pay(fight, fighter, technique) if technique else None, prepared)


def _unless_an_attack(fighter: ShidoFighter, name: str | bool) -> Message | None:
    """E1."""
    if (technique := technique_named(fighter, name)) is None:
        return unknown_technique(fighter, name)
    return say("shido.refusal.not_an_attack", name=technique.name) if technique.targets in HELPS else None


class Attack(TurnAction, frozen=True, kw_only=True, tag="attack"):
    target: FighterId | FighterIds | None = None
    technique: Name | bool = False
    partner_technique: Name | bool = False
    shove: bool = False
    disarm: bool = False
    throw: bool = False
    use: Ticks = ()
    text: Text = ""
    bonus: Bonus = 0
    no_dodge: bool = False

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "no_dodge")
    has_odds = True

    def faults(self) -> FieldFaults:
        if self.target is None and isinstance(self.technique, bool):
            yield "target", say("files.missing_key", key="target")

    def _partner(self, fight: ShidoFight) -> ShidoFighter | None:
        slot = fight.slots[0] if fight.slots else None
        if slot is None or slot.partner is None or self.who not in (slot.who, slot.partner):
            return None
        return fight.fighters[slot.partner if slot.who == self.who else slot.who]

    def reaches(self, fight: ShidoFight) -> tuple[str, ...]:
        """Its targets, each once."""
        if self.target is not None:
            return (self.target,) if isinstance(self.target, str) else tuple(dict.fromkeys(self.target))
        fighter = fight.fighters[self.who]
        technique = technique_named(fighter, self.technique)
        everyone = technique and technique.targets == "foes" and technique.count is None
        return tuple(foe.id for foe in foes_in_sight(fight, fighter)) if everyone else ()

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighters, slots = fight.fighters, fight.slots
        partner = self._partner(fight) if slots and slots[0].partner else None
        fighter, targets = fighters[self.who], (self.target,) if type(self.target) is str else self.reaches(fight)
        if partner:
            if partner.id in targets:
                return unless_other(partner, partner)
            if self.partner_technique and (refusal := _unless_an_attack(partner, self.partner_technique)):
                return refusal
        elif self.partner_technique:
            return say("shido.refusal.no_combo")
        for who in targets:
            if (target := fighters[who]) is fighter or target.status != "fighting":
                return unless_other(fighter, target) or unless_fighting(target)
        if self.technique and (refusal := _unless_an_attack(fighter, self.technique)):
            return refusal
        if not targets:
            return say("common.refusal.needs_target")
        if partner and len(targets) > 1:
            return say("shido.refusal.combo_one_target")
        if self.use and (refusal := impossible_tick(fighter, self.use, self.do)):
            return refusal
        return self._unless_a_manoeuvre(fight, targets) if self.shove or self.disarm or self.throw else None

    def _unless_a_manoeuvre(self, fight: ShidoFight, targets: Sequence[str]) -> Message | None:
        if self.shove + self.disarm + self.throw > 1:
            return say("shido.refusal.one_manoeuvre")
        if self.technique or self.partner_technique:
            return say("shido.refusal.manoeuvre_with_technique")
        for target in (fight.fighters[who] for who in targets):
            if self.disarm and target.weapon is None:
                return say("shido.refusal.nothing_to_disarm", who=target.name)
        return None

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter, refusal = fight.fighters[self.who], None
        if type(self.target) is tuple:
            refusal = unless_few_enough(technique_named(fighter, self.technique), len(self.reaches(fight)))
        if self.technique:
            refusal = refusal or unless_affordable(fight, fighter, self.technique)
        if self.partner_technique and (partner := self._partner(fight)):
            refusal = refusal or unless_affordable(fight, partner, self.partner_technique)
        return refusal or (self._against_abilities(fight, fighter) if fight.gifted else None)

    def sketch(self, fight: ShidoFight) -> Blow:
        """The blow as it would be declared, with its giver first and nothing paid."""
        me, targets = fight.fighters[self.who], self.reaches(fight)
        strikers = [Striker(me.id, technique_named(me, self.technique), me.prepared, ticks_of(me, self.use))]
        if partner := self._partner(fight):
            strikers.append(Striker(partner.id, technique_named(partner, self.partner_technique), partner.prepared))
        no_dodge = self.no_dodge or any(one.technique and one.technique.no_dodge for one in strikers)
        bonus = fight.slots[0].bonus if partner else 0
        return Blow(tuple(strikers), targets[0], bonus, self.bonus, no_dodge, self._manoeuvre, targets)

    @property
    def _manoeuvre(self) -> Manoeuvre:
        return "shove" if self.shove else "disarm" if self.disarm else "throw" if self.throw else ""

    def _against_abilities(self, fight: ShidoFight, fighter: ShidoFighter) -> Message | None:
        blow = self.sketch(fight)
        mine = blow.strikers[0]
        cost = cost_of(fight, fighter, mine.technique) if mine.technique and self.use else 0
        by_target = None  # It comes last: it may be a secret, and must then hide no other refusal.
        for target in blow.targets:
            for striker in blow.strikers:
                if rule := rule_barring(attacking(fight, blow, striker, target), self.do):
                    by_target = refusal_of(rule, who=fight.fighters[striker.who].name)
                    if not rule.about_other:
                        return by_target
            if self.use:
                scope = attacking(fight, blow, mine, target, whole=True).scope
                if refusal := forbidden_tick(fight, fighter, self.use, scope, cost):
                    return refusal
        return by_target

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        slot, target = fight.acting, self.target
        targets = (target,) if type(target) is str else self.reaches(fight)
        manoeuvre = self._manoeuvre if self.shove or self.disarm or self.throw else ""
        if not fight.silent:
            self._tell(fight, targets, manoeuvre)
        if slot and slot.partner:
            mine_first, fighters = slot.who == self.who, fight.fighters
            first = _striker(fight, fighters[slot.who], self.technique if mine_first else self.partner_technique)
            second = _striker(fight, fighters[slot.partner], self.partner_technique if mine_first else self.technique)
            strikers: tuple[Striker, ...] = (first, second)
        else:
            strikers = (_striker(fight, fighter, self.technique),)
        if self.use:
            strikers = self._with_ticks(fighter, strikers)
        no_dodge = self.no_dodge
        for striker in strikers:
            if striker.technique and striker.technique.no_dodge:
                no_dodge = True
        several = targets if len(targets) > 1 else ()
        blow = Blow(strikers, targets[0], slot.bonus if slot else 0, self.bonus, no_dodge, manoeuvre, several)
        if several:
            fight.then(ChooseReactions(blow, several), RollSweep(blow))
        else:
            fight.agenda.append(ChooseReaction(blow))
        if fight.gifted:
            for target in reversed(targets):
                announce_blow(fight, ["attacked"], blow, Defence(target, ""))
            announce_blow(fight, ["attacks"], blow, Defence(targets[0], ""))
            pay_for_ticks(fight, fighter, self.use, targets)

    def _with_ticks(self, fighter: ShidoFighter, strikers: tuple[Striker, ...]) -> tuple[Striker, ...]:
        ticks = ticks_of(fighter, self.use)
        return tuple(replace(one, ticks=ticks) if one.who == self.who else one for one in strikers)

    def _tell(self, fight: ShidoFight, targets: tuple[str, ...], manoeuvre: Manoeuvre) -> None:
        slot = fight.acting
        if self.text:
            fight.tell("shido.fact.describes", self.who, text=self.text)
        if slot and slot.partner:
            fight.facts.append(Fact("shido.fact.combo_attacks", slot.who, targets[0], partner=slot.partner))
        elif len(targets) > 1:
            fight.facts.append(Fact("shido.fact.attacks_several", self.who, targets=targets))
        elif not manoeuvre:
            fight.tell("shido.fact.attacks", self.who, targets[0])
        if manoeuvre:
            fight.tell(f"shido.fact.tries_{manoeuvre}", self.who, targets[0])

    def ruling(self, fight: ShidoFight) -> Offer | None:
        judged = self.text or any(one.activation.ruling for one in ticked(fight.fighters[self.who], self.use))
        return Offer(self, say("shido.do.attack"), RULED_FIELDS) if judged else None

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        blank = cls(who=fighter.id)
        return attack_offers(fight, blank, blank._partner(fight), known)
