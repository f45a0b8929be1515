"""A sensible novice: in Attaque, at the most wounded foe in reach, with no raises, and Void kept for bad wounds.

It ticks and uses its abilities where they pay.
"""

from collections.abc import Iterator

from escarmouche.engine.answers import Accept, Decline, head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.steps import Question
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.l5r.combat.attack import Attack
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.weapons import ready_weapons
from escarmouche.rulesets.l5r.status.wounds import PENALTIES, wound_track
from escarmouche.rulesets.l5r.tactics.grappling import grapple_wishes
from escarmouche.rulesets.l5r.tactics.magic import rated_casts
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.powers import answer_wishes, free_attacks, ticked, use_wishes
from escarmouche.rulesets.l5r.tactics.profiles import as_seen_by, profile_of
from escarmouche.rulesets.l5r.tactics.routine import (
    band_from,
    chores,
    good_reach,
    nearest,
    steps_towards,
    within_a_step,
)
from escarmouche.rulesets.l5r.turn.commands import End, TakeStance


def plain(fight: L5rFight, question: Question) -> Iterator[Command]:
    who = question.who
    if question.kind == "turn":
        if not fight.active or fight.simple_left:
            yield from _turn(fight, fight.fighters[who])
        else:
            yield from free_attacks(fight, fight.fighters[who])
        yield End(who=who)
    if question.kind == "ability":
        yield from answer_wishes(fight, fight.fighters[who])
    if question.kind == "void_wounds" and _is_grave(fight, fight.fighters[who]):
        yield Accept(who=who)
    yield question.default or Decline(who=who)


def _is_grave(fight: L5rFight, me: L5rFighter) -> bool:
    """Whether the hit on offer would leave it Injured, or worse."""
    wounds = me.wounds + head_step(fight).wounds.total
    bearable = (band for band in wound_track(fight, me) if band.penalty < PENALTIES["injured"] and band.key != "out")
    return all(wounds > band.up_to for band in bearable)


def _turn(fight: L5rFight, me: L5rFighter) -> Iterator[Command]:
    if me.grappling:
        yield from grapple_wishes(fight, me)
        return
    if me.stance != "attack":
        yield TakeStance(who=me.id, stance="attack")
        if me.stance != "defense":
            yield TakeStance(who=me.id, stance="defense")
    yield from chores(fight, me)
    foes = foes_in_sight(fight, me)
    if not foes:
        return
    weapon = ready_weapons(me)[0]
    near = within_a_step(fight, me, weapon, foes)
    foe = max(near, key=lambda foe: foe.wounds) if near else nearest(me, foes)
    if me.sheet.has_choices or me.effects:
        blow = turn_harm(profile_of(fight, me), as_seen_by(fight, me, foe), band_from(me, foe, weapon)) if near else 0
        if me.sheet.known_spells:
            casts = sorted(rated_casts(fight, me, [foe], [], blow), key=lambda rated: -rated[0])
            yield from (cast for worth, cast in casts if worth > blow and not (cast.faster or cast.stronger))
        yield from use_wishes(fight, me, [foe], blow)
    yield ticked(fight, me, Attack(who=me.id, target=foe.id))
    yield from steps_towards(fight, me, foe.at, good_reach(me, weapon))
