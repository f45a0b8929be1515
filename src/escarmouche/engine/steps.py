"""The steps of an agenda. They are data, so a fight can be saved or copied between any two."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal

from msgspec import Struct

from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.messages import Message, say

QuestionKind = Literal[
    "turn",
    "roll",
    "consent",
    "ruling",
    "stance",
    "boost",
    "void_wounds",
    "second_attack",
    "break",
    "react",
    "ability",
    "panic",
    "concede",
    "strike",
    "round_start",
]
"""Reports name them, so each keeps its meaning."""


class Poll(Struct, frozen=True):
    """The words for a question that is put to many at once. `all_default` gives everyone the default answer."""

    title: Message
    all_default: Message


class Question(Struct, frozen=True):
    """Something that a fighter, or the GM, is being asked.

    An `optional` one can be declined. A table declines an `aside` for the GM's rank and file, and a `quiet` one
    for everybody.
    `default` is the answer that a script is taken to give.
    One with a `poll` is put to many at once, is answered from the row of offers, and a group gives one answer.
    """

    who: str
    kind: QuestionKind
    prompt: Message
    optional: bool = False
    aside: bool = False
    quiet: bool = False
    default: Command | None = None
    request: RollRequest | None = None
    poll: Poll | None = None


@lru_cache(maxsize=1024)
def turn_question(who: str, name: str) -> Question:
    return Question(who, "turn", say("common.ask.turn", who=name))


class Step(Struct, frozen=True, tag_field="step", omit_defaults=True, gc=False):
    """Each kind has a `tag`, which stored fights rely on."""

    needs: ClassVar[Literal["nothing", "dice", "choice", "abilities"]]
    """The loop reads this, as an `isinstance` that fails is slow on a struct."""

    def stands(self, fight: Any) -> bool:
        """Whether it still has a point when its moment comes. One that has none is dropped."""
        return True


class Consequence(Step, frozen=True):
    """Needs nothing from anyone."""

    needs = "nothing"

    def run(self, fight: Any) -> None:
        raise NotImplementedError


class Chance(Step, frozen=True):
    """Needs one roll each from one or several fighters, made at the same time."""

    needs = "dice"
    for_everyone: ClassVar[bool] = False
    """Whether it belongs to the round rather than to one action. Exact odds stop short of it."""

    def requests(self, fight: Any) -> tuple[RollRequest, ...]:
        raise NotImplementedError

    def resolve(self, fight: Any, rolls: Sequence[Roll]) -> None:
        raise NotImplementedError

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        """All that `resolve` makes of these totals. Exact odds play one roll for each distinct effect.

        The other totals being equal, those of the last roll that have the same effect must follow one another.
        """
        return tuple(totals)

    def gist(self) -> Hashable:
        """The step, less whatever bears only on its requests. With the same gist and effect, the same follows."""
        return self


class Ask(Step, frozen=True):
    """Needs a choice. The command that answers it takes it off the agenda."""

    needs = "choice"

    def questions(self, fight: Any) -> list[Question]:
        raise NotImplementedError

    def takes(self, command: Command) -> bool:
        """Whether this command is an answer to it, allowed or not."""
        raise NotImplementedError

    def acceptance(self, fight: Any, who: str) -> Command | None:
        """The command that a bare yes stands for, if the question is one of yes or no."""
        return None

    def offers(self, fight: Any, fighter: Any, known: Sequence[Any]) -> Iterator[Offer]:
        """Its answers in its own words. They stand in for the usual offers of the same commands."""
        yield from ()

    def decline(self, fight: Any, who: str) -> None:
        fight.agenda.pop()
