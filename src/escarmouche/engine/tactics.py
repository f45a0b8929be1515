"""A tactic says what it would like to do, best first. Only what the rules allow comes out of it."""

from collections.abc import Callable, Iterable
from typing import Any

from escarmouche.engine.answers import Decline, not_asked
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not, why_not_now
from escarmouche.engine.ruleset import Tactic
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Question
from escarmouche.messages import Refused

Wishes = Callable[[Any, Question], Iterable[Command]]
Habit = Callable[[Any, Question], Command | None]


def legal(wishes: Wishes, habit: Habit | None = None) -> Tactic:
    """The wishes must end with something that cannot be refused, such as passing.

    A `habit` is tried before them: it answers the commonest questions without the cost of a generator.
    """

    def tactic(fight: Fight[Any], question: Question) -> Command:
        usual = habit(fight, question) if habit else None
        if usual is not None and why_not_now(fight, usual) is None:
            return usual
        refusal = None
        for command in wishes(fight, question):
            if question.kind == "round_start" and type(command) is Decline:
                return command  # No step waits on this question, so a no is never played.
            if (refusal := why_not(fight, command)) is None:
                return command
        raise Refused(refusal or not_asked())

    return tactic
