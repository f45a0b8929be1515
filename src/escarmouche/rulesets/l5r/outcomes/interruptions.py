"""Outcomes that cut into someone's action: an attack out of turn, stepping in for a ward, foiling a spell."""

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.answers import not_asked
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.actions.movement import step_towards, stride
from escarmouche.rulesets.l5r.combat.attack import Attack
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.restrictions import forbidding, is_helpless


def unless_may_attack(fight: L5rFight, me: L5rFighter, target: L5rFighter) -> Message | None:
    """For a plain attack that takes no action."""
    attack, own = Attack(who=me.id, target=target.id), stats_of(fight, me)
    if refusal := unless_fighting(me) or attack.impossible(fight) or unless_fighting(target):
        return refusal
    if is_helpless(own):
        return say("l5r.refusal.helpless", who=me.name)
    return attack.unless_may_strike(fight, me, own, facing(fight, me, own, target), attack.wielded(fight, me))


def unless_may_intercept(fight: L5rFight, guard: L5rFighter) -> Message | None:
    ward = _ward_of(fight, guard)
    if ward is None or not any(hasattr(step, "redirected") for step in fight.agenda):
        return not_asked()
    step = 0 if forbidding(stats_of(fight, guard), "move", "free") else stride(fight, guard, "free")
    return None if within(guard.at, ward.at, CLOSE + step) else say("l5r.refusal.ward_too_far", target=ward.name)


def intercept(fight: L5rFight, guard: L5rFighter) -> None:
    ward = _ward_of(fight, guard)
    if ward is None or unless_may_intercept(fight, guard):
        return
    if guard.at and ward.at and not within(guard.at, ward.at, CLOSE):
        guard.at = step_towards(guard.at, ward.at, stride(fight, guard, "free"))
    index = max(index for index, step in enumerate(fight.agenda) if hasattr(step, "redirected"))
    fight.agenda[index] = fight.agenda[index].redirected(ward.id, guard.id)
    fight.tell("l5r.fact.steps_in", guard.id, ward.id)


def foil(fight: L5rFight, caster: L5rFighter) -> None:
    """The spell that it is starting fails with no roll."""
    for step in reversed(fight.agenda):
        if hasattr(step, "foiled") and step.who == caster.id:
            fight.agenda[:] = [
                one
                for one in fight.agenda
                if one is not step
                and not (isinstance(one, OfferBoost) and (one.asked, one.roll) == ((caster.id,), "spell"))
            ]
            step.foiled(fight)
            return


def _ward_of(fight: L5rFight, guard: L5rFighter) -> L5rFighter | None:
    return next((fight.fighters[ward] for who, ward in fight.guards if who == guard.id), None)
