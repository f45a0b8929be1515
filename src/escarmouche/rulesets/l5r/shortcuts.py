"""What a table may do without asking: end a spent turn, and follow a player's standing orders."""

from typing import Literal

from msgspec import Struct

from escarmouche.engine.answers import Decline, head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.schema import Points
from escarmouche.engine.steps import Question
from escarmouche.rulesets.l5r.actions.movement import metres_left
from escarmouche.rulesets.l5r.combat.void import OfferVoid, SpendVoid
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.rolls.boosts import has_void
from escarmouche.rulesets.l5r.turn.commands import End
from escarmouche.rulesets.l5r.turn.turns import unless_affordable, unless_allowed


def closing(fight: L5rFight) -> Command | None:
    return End(who=fight.active) if fight.active else None


def turn_is_spent(fight: L5rFight) -> bool:
    """Whether the turn under way has nothing useful left. A Free move is useful only on a map."""
    if fight.active is None or fight.agenda:
        return False
    fighter = fight.fighters[fight.active]
    if fighter.level == "down" and has_void(fighter):
        return False
    may_act = not unless_affordable(fight, fighter, "simple", "move")
    may_break_free = not unless_affordable(fight, fighter, "complex", "break_free")
    may_step = fighter.at and not unless_allowed(fight, fighter, "free", "move") and metres_left(fight, fighter)
    may_wrestle = fighter.grappling and fighter.grappling.control and fight.simple_left > 1
    return not (may_wrestle or may_act or may_break_free or may_step)


class StandingOrders(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`void_above`: spend Void on a hit of more wounds than this, and on no other."""

    void_above: Points | None = None
    boosts: Literal["ask", "never"] = "ask"


def standing_answer(fight: L5rFight, question: Question, orders: StandingOrders) -> Command | None:
    step = head_step(fight)
    if isinstance(step, OfferVoid) and orders.void_above is not None:
        worth_it = step.wounds.total > orders.void_above
        return SpendVoid(who=question.who, use="wounds") if worth_it else Decline(who=question.who)
    if question.kind == "boost" and orders.boosts == "never":
        return Decline(who=question.who)
    return None
