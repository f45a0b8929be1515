"""A sensible novice: it strikes the weakest foe, dodges or endures, and does otherwise only when that is far better."""

from collections.abc import Iterator, Sequence
from typing import Any

from escarmouche.engine.answers import Decline, head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.steps import Question
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.shido.actions import End
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.leading import OBVIOUS_LEAD
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.state import ShidoFight
from escarmouche.rulesets.shido.tactics.abilities import with_abilities
from escarmouche.rulesets.shido.tactics.estimates import Effort, best_harm, profile_of, target_of
from escarmouche.rulesets.shido.tactics.moves import best_move

_FAR_BETTER = 1.3


def plain(fight: ShidoFight, question: Question) -> Iterator[Command]:
    if fight.gifted:
        yield from with_abilities(fight, question, next(_habits(fight, question)), novice=True)
    yield from _habits(fight, question)


def _habits(fight: ShidoFight, question: Question) -> Iterator[Command]:
    who = question.who
    if question.kind == "react":
        reactions = profile_of(fight, fight.fighters[who]).reactions(head_step(fight).blow.no_dodge)
        free = [one for one in reactions if not one.technique]
        if habit := max((one for one in free if one.reaction != "counter"), key=_bonus, default=None):
            yield reaction_command(who, _unless_outdone(habit, free))
    elif question.kind == "turn" and (foes := foes_in_sight(fight, fight.fighters[who])):
        me = fight.fighters[who]
        mine, weakest = profile_of(fight, me), min(foes, key=lambda foe: foe.health)
        effort = _unless_outdone(mine.attacks[0], mine.attacks)
        if (mine.powers or me.disarmed) and not fight.slots[0].partner and (move := best_move(fight, me)):
            profile, health, urgency = target_of(fight, weakest)
            usual = urgency * best_harm(effort.bonus + me.prepared, effort.no_dodge, profile, health)
            if move.worth > _FAR_BETTER * usual or (move.command.do == "equip" and move.worth > 0):
                yield move.command
        yield Attack(who=who, target=weakest.id, technique=effort.named)
    yield last_resort(question)


def last_resort(question: Question) -> Command:
    """The answer that no rule can forbid."""
    if question.kind == "turn":
        return End(who=question.who)
    if question.kind == "react":
        return React(who=question.who, reaction="none")
    return question.default or Decline(who=question.who)


def reaction_command(who: str, effort: Effort) -> React:
    reaction: Any = effort.reaction
    return React(who=who, reaction=reaction, technique=(effort.technique and effort.technique.name) or False)


def _unless_outdone(habit: Effort, efforts: Sequence[Effort]) -> Effort:
    best = max(efforts, key=_bonus)
    return best if best.bonus >= habit.bonus + OBVIOUS_LEAD else habit


def _bonus(effort: Effort) -> int:
    return effort.bonus
