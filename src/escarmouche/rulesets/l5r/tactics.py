"""How a sensible novice fights."""

from collections.abc import Iterator

from escarmouche.engine.commands import Accept, Command, Decline
from escarmouche.engine.loop import why_not
from escarmouche.engine.steps import Question
from escarmouche.rulesets.l5r.attack import Attack
from escarmouche.rulesets.l5r.hands import PickUp
from escarmouche.rulesets.l5r.movement import Move, Stand, metres_left, step_towards, stride
from escarmouche.rulesets.l5r.skills import BreakFree
from escarmouche.rulesets.l5r.state import L5rFight, distance, within
from escarmouche.rulesets.l5r.turn_commands import End, TakeStance


def plain(fight: L5rFight, question: Question) -> Command:
    return next(command for command in _wishes(fight, question) if not why_not(fight, command))


def _wishes(fight: L5rFight, question: Question) -> Iterator[Command]:
    who = question.who
    if question.default:
        yield question.default
    if question.kind == "void_wounds":
        yield Accept(who=who)
    if question.optional:
        yield Decline(who=who)
    me = fight.fighters[who]
    if me.stance != "attack":
        yield TakeStance(who=who, stance="attack")
    yield BreakFree(who=who)
    yield Stand(who=who)
    if not me.held:
        yield PickUp(who=who)
    if foes := fight.foes_of(me):
        foe = min(foes, key=lambda foe: (distance(me.at, foe.at) or 0, -foe.wounds))
        yield Attack(who=who, target=foe.id)
        if me.at and foe.at and not within(me.at, foe.at, 1.5) and (left := metres_left(fight, me)) > 0.1:
            for span in ("free", "simple"):
                yield Move(who=who, to=step_towards(me.at, foe.at, min(stride(fight, me, span), left)))
    yield End(who=who)
