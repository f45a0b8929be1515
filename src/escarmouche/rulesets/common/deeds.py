"""What a fighter does when its turn comes, as far as both games share it."""

from typing import Any

from escarmouche.engine.commands import Command
from escarmouche.messages import Message
from escarmouche.rulesets.common.refusals import unless_fighting


class Deed(Command, frozen=True, kw_only=True):
    """Each rule set says whose turn it is and what a deed takes of it. A deed says the rest, of its own fighter."""

    def senseless(self, fight: Any, fighter: Any) -> Message | None:
        """What even the GM cannot force."""
        return None

    def objection(self, fight: Any, fighter: Any) -> Message | None:
        """What forbids it, though it is this fighter's turn."""
        return None

    def act(self, fight: Any, fighter: Any) -> None:
        raise NotImplementedError

    def impossible(self, fight: Any) -> Message | None:
        fighter = fight.fighters[self.who]
        return unless_fighting(fighter) or self.senseless(fight, fighter)
