"""The GM's command that opens a duel (I1)."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import BlankForm, GmCommand
from escarmouche.engine.fields import fighter_field, term_field
from escarmouche.engine.schema import FighterIds
from escarmouche.engine.sheets import GM
from escarmouche.engine.steps import Consequence
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.duel.course import EndDuel, begin_stage, close, duel_of, duellists, is_on
from escarmouche.rulesets.l5r.duel.precedence import face_fear_before, plan_duel
from escarmouche.rulesets.l5r.duel.stages import AskConcede, BeginFocus, RollAssessment, offer_boost
from escarmouche.rulesets.l5r.model.duel import Duel, Terms
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.restrictions import rule_against_stance


class OpenDuel(GmCommand, frozen=True, kw_only=True, tag="duel"):
    fighters: FighterIds
    to: Terms = "first_blood"

    def impossible(self, fight: L5rFight) -> Message | None:
        if fight.over:
            return say("common.refusal.fight_over")
        if fight.duel and fight.duel.stage != "over":
            return say("l5r.refusal.duel_under_way")
        if len(self.fighters) != 2 or self.fighters[0] == self.fighters[1]:
            return say("l5r.refusal.two_duellists")
        first, second = map(fight.fighters.__getitem__, self.fighters)
        return unless_fighting(first) or unless_fighting(second)

    def forbidden(self, fight: L5rFight) -> Message | None:
        for fighter in map(fight.fighters.__getitem__, self.fighters):
            # The rules in force are asked, since a technique may let one ignore being dazed.
            rule = rule_against_stance(stats_of(fight, fighter), "center")
            if rule and "dazed" in rule.tags:
                return say("l5r.refusal.dazed_duellist", who=fighter.name)
        return None

    def perform(self, fight: L5rFight) -> None:
        first, second = self.fighters
        fight.duel = Duel(fighters=(first, second), to=self.to)
        for fighter in duellists(fight):
            if fighter.sheet.hidden:  # Its opponent could not strike one of whom it knows nothing.
                fighter.sheet = replace(fighter.sheet, hidden=False)
                fight.tell("common.fact.revealed", fighter.id)
        fight.tell("l5r.fact.duel_opens", first, second, to=self.to)
        plan_duel(fight, BeginDuel())

    @classmethod
    def group_forms(cls, fight: L5rFight) -> Iterator[BlankForm]:
        standing = fight.fighting()
        if len(standing) < 2 or fight.over or (fight.duel and fight.duel.stage != "over"):
            return
        who = replace(fighter_field("fighters", standing, many=True), label=say("l5r.duel.duellists"), required=True)
        terms = term_field("to", "l5r.duel.to", get_args(Terms), label=say("l5r.duel.terms"), chips=True)
        pair = [one.id for one in standing] if len(standing) == 2 else []
        command = {"who": GM, "do": "duel", "fighters": pair, "to": "first_blood"}
        yield BlankForm(command, say("l5r.do.duel"), (who, terms), say("l5r.duel.open"), rule="l5r.rule.duel")


class BeginDuel(Consequence, frozen=True, tag="begin_duel"):
    """An action or an Initiative roll under way is played out first."""

    def run(self, fight: L5rFight) -> None:
        if not is_on(fight):
            close(fight)
            return
        if fight.fearsome and face_fear_before(fight, self):
            return
        end = EndDuel(tuple((one.void_spent, one.void_count) for one in duellists(fight)))
        begin_stage(fight, "assessment")
        for fighter in duellists(fight):
            fighter.stance, fighter.evasion = "center", None
        concede = AskConcede(duel_of(fight).fighters)
        fight.then(offer_boost(fight, "assessment"), RollAssessment(), concede, BeginFocus(), end)
