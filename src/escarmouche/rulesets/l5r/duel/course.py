"""A duel's course: whether it is still on, the passage from one stage to the next, and its end (I1, I5)."""

from msgspec.structs import replace

from escarmouche.engine.steps import Consequence, Step
from escarmouche.rulesets.common.fighters import is_decided
from escarmouche.rulesets.l5r.model.duel import Duel, Stage
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.status.uses import lose_spare_void
from escarmouche.rulesets.l5r.status.wounds import update_wound_level
from escarmouche.rulesets.l5r.turn.commands import ChooseStances
from escarmouche.rulesets.l5r.turn.turns import end_turn, lapse


def duel_of(fight: L5rFight) -> Duel:
    assert fight.duel
    return fight.duel


def duellists(fight: L5rFight) -> list[L5rFighter]:
    return [fight.fighters[who] for who in duel_of(fight).fighters]


def opponent(fight: L5rFight, who: str) -> L5rFighter:
    return fight.fighters[duel_of(fight).other(who)]


def is_on(fight: L5rFight) -> bool:
    """Nobody has won, and both are still there to go on."""
    undecided = not fight.over and duel_of(fight).winner is None
    return undecided and all(one.status == "fighting" for one in duellists(fight))


class DuelStep(Step, frozen=True):
    def stands(self, fight: L5rFight) -> bool:
        return is_on(fight)


def begin_stage(fight: L5rFight, stage: Stage) -> None:
    """Each is a round for V1."""
    fight.duel = replace(duel_of(fight), stage=stage)
    for fighter in duellists(fight):
        fighter.void_spent, fighter.void_count = False, 0
        if stage != "assessment":  # The duel gives its own Centre bonus from here on, and two do not stack.
            fighter.center_ready = False


def close(fight: L5rFight) -> None:
    duel = duel_of(fight)
    if duel.winner:
        fight.tell("l5r.fact.duel_won", duel.winner, duel.other(duel.winner))
    else:
        fight.tell("l5r.fact.duel_undecided", *duel.fighters)
    fight.duel = replace(duel, stage="over")


class EndDuel(Consequence, frozen=True, tag="end_duel"):
    """`void` is what each had spent in the fight's own round, which now goes on."""

    void: tuple[tuple[bool, int], ...]

    def run(self, fight: L5rFight) -> None:
        close(fight)
        winner = duel_of(fight).winner
        for fighter, spent in zip(duellists(fight), self.void, strict=True):
            fighter.void_spent, fighter.void_count = spent
            fighter.stance, fighter.evasion, fighter.boosts = "attack", None, ()
            fighter.centering = fighter.centered = fighter.center_ready = False
            _lose_turn(fight, fighter)
            fighter.yielded |= winner not in (None, fighter.id) and fighter.status == "fighting"
            update_wound_level(fight, fighter)
        # Onlookers who waited to choose a stance are not asked, if the duel has ended the fight.
        if any(isinstance(step, ChooseStances) for step in fight.agenda) and is_decided(fight):
            lose_spare_void(fight)


def _lose_turn(fight: L5rFight, fighter: L5rFighter) -> None:
    if fight.active == fighter.id:
        end_turn(fight, fighter)
        return
    lapse(fight, fighter)
    fighter.last_turn = fight.round
    fight.to_act = tuple(who for who in fight.to_act if who != fighter.id)
    fight.delaying = tuple(who for who in fight.delaying if who != fighter.id)
    if fight.resumed == fighter.id:
        fight.resumed = None
