"""A turn: how it begins and ends, and the actions that it holds (R3, A1, and what limits them)."""

from typing import Literal

from escarmouche.messages import Message, say
from escarmouche.rulesets.common.deeds import Deed
from escarmouche.rulesets.common.refusals import not_your_turn
from escarmouche.rulesets.l5r.conditions import end_guard
from escarmouche.rulesets.l5r.order import current, leave_order, reorder, scores
from escarmouche.rulesets.l5r.stances import acting_stance, condition_against, take_stance
from escarmouche.rulesets.l5r.state import SIMPLE_ACTIONS_A_TURN, L5rFight, L5rFighter

Cost = Literal["free", "simple", "complex"]
_SIMPLE_ACTIONS = {"free": 0, "simple": 1, "complex": SIMPLE_ACTIONS_A_TURN}


class TurnCommand(Deed, frozen=True, kw_only=True):
    """Given on one's own turn, which it begins. Forced out of turn, it leaves the order and that turn untouched."""

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        return unless_on_turn(fight, fighter) or self.objection(fight, fighter)

    def perform(self, fight: L5rFight) -> None:
        fighter = fight.fighters[self.who]
        if fight.active is None and current(fight) == self.who:
            if fighter.conditions and (condition := condition_against(fighter, fighter.stance)):
                fight.tell("l5r.fact.stance_gives_way", self.who, condition=condition, stance=fighter.stance)
            begin_turn(fight, fighter, acting_stance(fight, fighter))
        self.act(fight, fighter)


def unless_on_turn(fight: L5rFight, fighter: L5rFighter) -> Message | None:
    if current(fight) == fighter.id:
        return None
    return say("l5r.refusal.resume_first", who=fighter.name) if fighter.id in fight.delaying else not_your_turn(fighter)


def begin_turn(fight: L5rFight, fighter: L5rFighter, stance: str) -> None:
    leave_order(fight, fighter)
    fight.active, fight.round_begun = fighter.id, True
    end_guard(fight, fighter)
    if stance != fighter.stance or (stance == "full_defense" and fighter.last_turn):
        change_stance(fight, fighter, stance)
    fighter.last_turn = fight.round


def change_stance(fight: L5rFight, fighter: L5rFighter, stance: str) -> None:
    before = scores(fight) if fighter.effects else None  # An effect may move Initiative in one stance only.
    take_stance(fight, fighter, stance)
    if before:
        reorder(fight, before)


def end_turn(fight: L5rFight, fighter: L5rFighter) -> None:
    fighter.centering = fighter.stance == "center"
    if fighter.casting and fighter.casting.round != fight.round:
        fight.tell("l5r.fact.casting_dropped", fighter.id, spell=fighter.casting.spell.name)
        fighter.casting = None
    fight.active = None
    fight.simple_left, fight.free_used, fight.moved = SIMPLE_ACTIONS_A_TURN, (), 0.0
    fight.offensive = fight.attacked = fight.strained = False


def unless_affordable(
    fight: L5rFight, fighter: L5rFighter, cost: Cost, kind: str, offensive: bool = False
) -> Message | None:
    """Whether the turn still holds this action. `kind` tells one Free Action from another."""
    if "stunned" in fighter.conditions:
        return say("l5r.refusal.stunned", who=fighter.name)
    if "entangled" in fighter.conditions and kind != "break_free":
        return say("l5r.refusal.entangled", who=fighter.name)
    stance = acting_stance(fight, fighter)
    if stance == "center":
        return say("l5r.refusal.center_no_action")
    if stance == "full_attack" and kind != "move" and (kind == "cast" or not offensive):
        return say("l5r.refusal.full_attack_only")
    if cost != "free" and stance == "full_defense":
        return say("l5r.refusal.free_actions_only")
    if cost != "free" and fighter.level == "down" and not fight.strained:
        return say("l5r.refusal.down", who=fighter.name)
    if offensive and fight.offensive and stance == "defense":
        return say("l5r.refusal.one_offensive_action")
    if cost == "free":
        return say("l5r.refusal.free_action_used") if kind in fight.free_used else None
    if _SIMPLE_ACTIONS[cost] > fight.simple_left:
        return say("l5r.refusal.only_simple_left" if fight.simple_left else "l5r.refusal.no_action_left")
    return None


def charge(fight: L5rFight, fighter: L5rFighter, cost: Cost, kind: str, offensive: bool = False) -> None:
    if fight.active != fighter.id:
        return
    if cost == "free":
        fight.free_used += (kind,)
    fight.simple_left = max(fight.simple_left - _SIMPLE_ACTIONS[cost], 0)
    fight.offensive |= offensive
