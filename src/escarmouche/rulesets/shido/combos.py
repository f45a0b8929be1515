"""Declaring a combo (B1, B2)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import Field, fighter_field
from escarmouche.engine.schema import Bonus, FighterId
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.shido.lost_actions import is_bound, is_thrown
from escarmouche.rulesets.shido.state import Combo, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.turn_order import with_combo


def unless_free_to_pair(fight: ShidoFight, fighter: ShidoFighter) -> Message | None:
    if fighter.status != "fighting":
        return unless_fighting(fighter)
    who = fighter.id
    for slot in fight.slots:  # A combo comes before any other action of either partner.
        if slot.who == who or slot.partner == who:
            return say("shido.refusal.in_combo", who=fighter.name) if slot.partner else None
    return say("shido.refusal.no_action", who=fighter.name)


class DeclareCombo(Command, frozen=True, kw_only=True, tag="combo"):
    partner: FighterId
    bonus: Bonus | None = None

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus",)

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter, partner = fight.fighters[self.who], fight.fighters[self.partner]
        return (
            unless_other(fighter, partner) or unless_free_to_pair(fight, fighter) or unless_free_to_pair(fight, partner)
        )

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter, partner = fight.fighters[self.who], fight.fighters[self.partner]
        if fighter.side != partner.side:
            return say("common.refusal.not_ally", who=fighter.name, target=partner.name)
        for one in (fighter, partner):
            if one.last_action == fight.round:
                return say("shido.refusal.has_acted", who=one.name)
            if (one.thrown and is_thrown(fight, one)) or ((one.effects or fight.gifted) and is_bound(fight, one)):
                return say("shido.refusal.action_lost", who=one.name)
        if fight.round_begun and fight.setting.options.combo_declared == "round_start":
            return say("shido.refusal.round_begun")
        return None

    def perform(self, fight: ShidoFight) -> None:
        combo = Combo(self.who, self.partner, self._bonus(fight))
        pair, kept = (self.who, self.partner), []
        for old in fight.combos:  # An earlier combo of either has lost its other partner.
            if old.first not in pair and old.second not in pair:
                kept.append(old)
        fight.combos, fight.slots = (*kept, combo), with_combo(fight.slots, combo)
        if not fight.silent:
            fight.tell("shido.fact.combo", self.who, self.partner, bonus=combo.bonus)

    def _bonus(self, fight: ShidoFight) -> int:
        return fight.setting.options.combo_bonus if self.bonus is None else self.bonus

    def consent_of(self) -> str:
        return self.partner

    def ruling(self, fight: ShidoFight) -> Offer:
        return Offer(replace(self, bonus=self._bonus(fight)), say("shido.do.combo"), (Field("bonus", "number"),))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        allies = [
            ally for ally in known if ally.side == fighter.side and ally.status == "fighting" and ally is not fighter
        ]
        if allies:
            fields = (fighter_field("partner", allies), Field("bonus", "number"))
            yield Offer(
                cls(who=fighter.id, partner=allies[0].id),
                say("shido.do.combo"),
                fields,
                "shido.rule.combo",
                place="usual",
            )
