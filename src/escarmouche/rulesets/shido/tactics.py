"""How a sensible novice fights."""

from typing import Any

from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.engine.steps import Question
from escarmouche.rulesets.shido.actions import End
from escarmouche.rulesets.shido.attack import REACTION_TRAITS, Attack, React
from escarmouche.rulesets.shido.state import ShidoFight
from escarmouche.rulesets.shido.traits import trait


def plain(fight: ShidoFight, question: Question) -> Command:
    if question.default:
        return question.default
    me = fight.fighters[question.who]
    if question.kind == "react":
        free: list[Any] = sorted(("endure", "dodge", "counter"), key=lambda one: -trait(me, REACTION_TRAITS[one]).total)
        return next(react for one in free if not why_not(fight, react := React(who=me.id, reaction=one)))
    foes = fight.foes_of(me)
    return Attack(who=me.id, target=min(foes, key=lambda foe: foe.health).id) if foes else End(who=me.id)
