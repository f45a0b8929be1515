"""What a table may do without asking, and what it asks first: ending a turn, standing orders, a spell at stake."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from escarmouche.abilities.entries import Activation
from escarmouche.engine.answers import Accept, Decline, head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.loop import why_not
from escarmouche.engine.schema import SHORT_LIST, Name, Points
from escarmouche.engine.steps import Question
from escarmouche.rulesets.l5r.actions.movement import metres_left
from escarmouche.rulesets.l5r.combat.attack import Attack
from escarmouche.rulesets.l5r.combat.attack_form import allowed_way
from escarmouche.rulesets.l5r.combat.void import OfferVoid, SpendVoid
from escarmouche.rulesets.l5r.magic.spells import Cast
from escarmouche.rulesets.l5r.model.powers import is_called
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.outcomes.rerolls import fallen
from escarmouche.rulesets.l5r.outcomes.use import AskAbility
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules
from escarmouche.rulesets.l5r.rolls.boosts import has_void
from escarmouche.rulesets.l5r.status.uses import owned_by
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
    may_go_on = may_wrestle or may_act or may_break_free or may_step
    return not (may_go_on or _may_sustain(fight, fighter) or _may_strike(fight, fighter))


def _may_sustain(fight: L5rFight, fighter: L5rFighter) -> bool:
    due = (kept.spell for kept in fighter.sustained if kept.round != fight.round)
    return any(not why_not(fight, Cast(who=fighter.id, spell=spell)) for spell in due)


def _may_strike(fight: L5rFight, fighter: L5rFighter) -> bool:
    """With no action left: an ability may make an attack Free, by itself or once it is ticked."""
    foes = (foe for foe in fight.foes_of(fighter) if not foe.unseen) if has_own_rules(fighter) else ()
    return any(not why_not(fight, allowed_way(fight, Attack(who=fighter.id, target=foe.id))) for foe in foes)


Standing = Literal["ask", "ask_on_failure", "on_failure", "always", "never"]


class StandingOrders(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`void_above`: spend Void on a hit of more wounds than this, and on no other.

    `abilities` has an answer for each that is asked. With `on_failure`, only a roll that misses its TN counts.
    """

    void_above: Points | None = None
    boosts: Literal["ask", "never"] = "ask"
    abilities: Annotated[dict[Name, Standing], SHORT_LIST] = {}


def standing_fields(fighter: L5rFighter) -> list[Field]:
    asked = [
        term_field(f"abilities.{key}", "l5r.standing", _answers(fighter, ask), label=owned.entry.title, own=True)
        for key, owned in owned_by(fighter).items()
        if (ask := owned.entry.ask)
    ]
    return [Field("void_above", "number"), term_field("boosts", "l5r.boosts", ("ask", "never")), *asked]


def _answers(fighter: L5rFighter, ask: Activation) -> list[str]:
    """The first is what happens with no standing answer."""
    can_fail = ask.event == "rolled" and "damage" not in (ask.when or "")
    answers = get_args(Standing) if fighter.sheet.is_prompted else ("never", "on_failure", "always")
    return [answer for answer in answers if can_fail or not answer.endswith("on_failure")]


def standing_answer(fight: L5rFight, question: Question, orders: StandingOrders) -> Command | None:
    step = head_step(fight)
    if isinstance(step, OfferVoid) and orders.void_above is not None:
        worth_it = step.wounds.total > orders.void_above
        return SpendVoid(who=question.who, use="wounds") if worth_it else Decline(who=question.who)
    if question.kind == "boost" and orders.boosts == "never":
        return Decline(who=question.who)
    return _ability_answer(fight, step, orders) if isinstance(step, AskAbility) else None


def _ability_answer(fight: L5rFight, step: AskAbility, orders: StandingOrders) -> Command | None:
    who = step.event.who
    entry = owned_by(fight.fighters[who])[step.ability].entry
    answer = next((answer for name, answer in orders.abilities.items() if is_called(entry, name)), "ask")
    roll = fallen(fight, who) if step.event.name == "rolled" else None
    failed = bool(roll and roll.request.tn and not roll.succeeds)
    if answer == "never" or (answer.endswith("on_failure") and not failed):
        return Decline(who=who)
    return None if answer.startswith("ask") else Accept(who=who)
