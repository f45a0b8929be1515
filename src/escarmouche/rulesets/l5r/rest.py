"""A night's rest (N2)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from escarmouche.engine.commands import BlankForm, GmCommand
from escarmouche.engine.fields import Field
from escarmouche.engine.resting import Resting
from escarmouche.engine.schema import FieldFaults, FighterIds
from escarmouche.engine.sheets import GM
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.blank_forms import group_field
from escarmouche.rulesets.l5r.display.board import current_sheet
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.scopes import stat
from escarmouche.rulesets.l5r.status.conditions import remove_condition
from escarmouche.rulesets.l5r.status.effects import end_where
from escarmouche.rulesets.l5r.status.uses import full_void
from escarmouche.rulesets.l5r.status.wounds import heal
from escarmouche.rulesets.l5r.turn.rounds import open_fight

Nights = Annotated[int, Meta(ge=1, le=1000)]


class Rest(GmCommand, frozen=True, kw_only=True, tag="rest"):
    """With no `fighters`, everyone rests."""

    fighters: FighterIds | None = None
    nights: Nights = 1

    def faults(self) -> FieldFaults:
        if self.fighters == ():
            yield "fighters", say("l5r.fault.nobody_picked")

    def impossible(self, fight: L5rFight) -> Message | None:
        if self.fighters and not self._living(fight):
            return say("common.refusal.not_fighting", who=fight.fighters[self.fighters[0]].name, status="dead")
        return None

    def _living(self, fight: L5rFight) -> list[L5rFighter]:
        named = map(fight.fighters.__getitem__, dict.fromkeys(self.fighters or fight.fighters))
        return [fighter for fighter in named if fighter.level != "dead"]

    def perform(self, fight: L5rFight) -> None:
        for fighter in self._living(fight):
            _rest(fight, fighter, self.nights)

    @classmethod
    def group_forms(cls, fight: L5rFight) -> Iterator[BlankForm]:
        if living := [one for one in fight.fighters.values() if one.level != "dead" and one.status != "due"]:
            who, picked = group_field(living)
            fields = (who, Field("nights", "number", least=1, required=True))
            command = {"who": GM, "do": "rest", "fighters": picked, "nights": 1}
            yield BlankForm(command, say("l5r.form.rest"), fields, say("l5r.verb.rest"), rule="l5r.rule.rest")


def _rest(fight: L5rFight, fighter: L5rFighter, nights: int) -> None:
    """It heals by the Stamina that it has without its effects, but before they end: losing one could kill it."""
    stats = stats_of(fight, replace(fighter, effects=()))
    stamina, rank = stat(stats, "resting_stamina", stats.ranks["stamina"]), fighter.sheet.rank
    fight.tell("l5r.fact.rests", fighter.id, nights=nights)
    if fighter.wounds:
        fight.tell("l5r.fact.mends", fighter.id, stamina=stamina, rank=rank, amount=2 * stamina + rank)
        heal(fight, fighter, nights * (2 * stamina + rank))
    fighter.sustained, fighter.soak = (), 0
    end_where(fight, fighter, lambda effect: True)
    remove_condition(fight, fighter, "fatigued")
    fighter.void_points, fighter.slots_spent, fighter.uses = full_void(fighter), (), ()


class Stay(Struct, frozen=True):
    nights: Nights = 1


def _off_the_field(setting: Setting, sheet: L5rSheet) -> tuple[L5rFight, L5rFighter]:
    fight = open_fight(setting, [sheet])
    return fight, next(iter(fight.fighters.values()))


def _rested(setting: Setting, sheet: L5rSheet, stay: Stay) -> L5rSheet:
    fight, fighter = _off_the_field(setting, sheet)
    _rest(fight, fighter, stay.nights)
    kept = tuple(condition for condition in sheet.conditions if condition in fighter.conditions)
    return replace(current_sheet(fight, fighter), conditions=kept)


RESTING = Resting(
    amounts=Stay,
    rested=_rested,
    is_dead=lambda setting, sheet: bool(sheet.wounds) and _off_the_field(setting, sheet)[1].level == "dead",
    also_restores=("conditions",),
)
