"""A command that a fighter gives on its own turn."""

from typing import Any

from escarmouche.engine.commands import Command
from escarmouche.engine.state import Fighter
from escarmouche.messages import Message, say


class Action(Command, frozen=True, kw_only=True):
    """Only someone still fighting can give it, and `impossible` and `forbidden` need not ask whose turn it is."""

    is_action = True

    def act(self, fight: Any, fighter: Any) -> None:
        """What it does, once `perform` has taken its place in the order."""
        raise NotImplementedError


def unless_fighting(fighter: Fighter) -> Message | None:
    if fighter.status == "fighting":
        return None
    return say("common.refusal.not_fighting", who=fighter.name, status=fighter.status)
