"""What odds, advice and simulation need to know of a game, beyond its rules."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact
from escarmouche.engine.steps import Question
from escarmouche.messages import Message

Mark = Literal["hit", "knocks_down", "disarms"]


class Candidate(Struct, frozen=True):
    """Something that a fighter could do now. `worth` only compares it with the others open at the same moment.

    The last command is the deed. Those before it prepare it, as a stance or a step does. A `cost` is what it gives up.
    One that pays off later, as a combo does, has a `sequel`: the fight as it would then be, and the deed to judge.
    """

    commands: tuple[Command, ...]
    label: Message
    worth: float
    cost: Message | None = None
    sequel: tuple[Any, Command] | None = None
    chance: float | None = None
    """For an attack, the chance to hit that its worth rests on."""
    withdraws: bool = False
    """It is a way out, so no blow is reckoned in return."""


@dataclass(frozen=True, kw_only=True)
class Coach:
    """Functions take the rule set's own kind of fight. A collection of ids holds those who may be named."""

    mark: Callable[[Fact, str], Mark | None]
    """What a fact says of the action of the fighter with this id."""
    replies: Callable[[Any], Sequence[Command]]
    """The answers worth weighing, when an action waits on its target's choice."""
    for_each_target: Callable[[Any], Mapping[str, Any]] = lambda fight: {}
    """An attack on several with one roll, still to be made: by target, the fight as if it were the only one."""
    follow_up: Callable[[Any], Command | None]
    """The further attack that the open question offers on the same target, if it does."""
    complete: Callable[[Any, Command], int] = lambda fight, command: 0
    """Carry to its end, in place, what this command has left under way: a long spell. Return the actions that takes."""
    candidates: Callable[[Any, Any, Collection[str]], list[Candidate]]
    for_rehearsal: Callable[[Any, Any], Any] = lambda fight, fighter: fight
    """The fight as a fighter may know it, in which to try its choices. None where they are not to be tried."""
    threat: Callable[[Any, Any, Collection[str]], tuple[Any, Command] | None]
    """The attack that a fighter has most to fear, forced out of turn, and the fight to try it in."""
    proceed: Callable[[Any], bool]
    """The rules' own, but that it ends a turn with no action left, as any tactic would."""
    openers: Callable[[Any], Iterable[Question]] = lambda fight: ()
    """In the first round, a `round_start` question for each fighter that could act before the turn on offer."""
    unused: Callable[[Any], Iterable[str]] = lambda fight: ()
    """Of a fight that the simulator has played: the techniques and abilities that nobody used, by id or by name."""
    unmodelled: Callable[[Any], list[Message]]
    """What this fight holds, or its players might do, that tactics make no use of."""
