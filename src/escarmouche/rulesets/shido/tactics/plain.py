"""A sensible novice: it strikes the weakest foe, dodges or endures, and does otherwise only when that is far better."""

from collections.abc import Sequence
from typing import Any

from escarmouche.engine.commands import Command, Decline, head_step
from escarmouche.engine.steps import Question
from escarmouche.rulesets.common.roster import foes_in_sight
from escarmouche.rulesets.shido.actions import End
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.state import ShidoFight
from escarmouche.rulesets.shido.tactics.estimates import Effort, figure_of

_OBVIOUS = 3
"""The lead, on the die, that even a novice notices."""


def plain(fight: ShidoFight, question: Question) -> Command:
    who = question.who
    if question.kind not in ("turn", "react"):
        return question.default or Decline(who=who)
    me = fight.fighters[who]
    mine = figure_of(fight, me)
    if question.kind == "react":
        free = [one for one in mine.reactions(head_step(fight).blow.no_dodge) if not one.technique]
        habit = max((one for one in free if one.reaction != "counter"), key=_bonus)
        return reaction_command(who, _unless_outdone(habit, free))
    foes = foes_in_sight(fight, me)
    if not foes:
        return End(who=who)
    effort = _unless_outdone(mine.attacks[0], mine.attacks)
    return Attack(who=who, target=min(foes, key=lambda foe: foe.health).id, technique=effort.named)


def reaction_command(who: str, effort: Effort) -> React:
    reaction: Any = effort.reaction
    return React(who=who, reaction=reaction, technique=(effort.technique and effort.technique.name) or False)


def _unless_outdone(habit: Effort, efforts: Sequence[Effort]) -> Effort:
    best = max(efforts, key=_bonus)
    return best if best.bonus >= habit.bonus + _OBVIOUS else habit


def _bonus(effort: Effort) -> int:
    return effort.bonus
