"""Yes and no, which answer a question in any game."""

from collections.abc import Iterator, Sequence
from typing import Any

from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.state import Fight, Fighter
from escarmouche.engine.steps import Ask
from escarmouche.messages import Message, say


def head_step(fight: Fight[Any]) -> Any:
    return fight.agenda[-1] if fight.agenda else None


def not_asked() -> Message:
    return say("common.refusal.not_asked")


class Accept(Command, frozen=True, kw_only=True, tag="accept"):
    """Yes. The loop puts in its place the command that it stands for."""

    def impossible(self, fight: Fight[Any]) -> Message | None:
        return not_asked()


class Decline(Command, frozen=True, kw_only=True, tag="decline"):
    def impossible(self, fight: Fight[Any]) -> Message | None:
        step = head_step(fight)
        if isinstance(step, Ask):
            for question in step.questions(fight):
                if question.optional and question.who == self.who:
                    return None
        return not_asked()

    def perform(self, fight: Fight[Any]) -> None:
        head_step(fight).decline(fight, self.who)

    @classmethod
    def offers(cls, fight: Fight[Any], fighter: Fighter, known: Sequence[Fighter]) -> Iterator[Offer]:
        if not (command := cls(who=fighter.id)).impossible(fight):
            weighed = weighed_as(fight, command).has_odds
            yield Offer(command, say("common.do.decline"), place="closing", weighed=weighed)


def weighed_as(fight: Fight[Any], command: Command) -> Command:
    """The command that says whether this one has odds, and whose they are: the no to a boost goes with its yes."""
    step = head_step(fight)
    if isinstance(command, Decline) and isinstance(step, Ask):
        asked = any((one.who, one.kind) == (command.who, "boost") for one in step.questions(fight))
        return (step.acceptance(fight, command.who) if asked else None) or command
    return command
