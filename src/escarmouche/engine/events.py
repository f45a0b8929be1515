"""The moments of a fight at which an ability can set something off."""

from typing import Any, Literal

from escarmouche.engine.facts import Roll
from escarmouche.engine.steps import Consequence, Step

EventName = Literal[
    "attacks",
    "attacked",
    "ward_targeted",
    "before_damage",
    "hit",
    "is_hit",
    "after_attacked",
    "wounds",
    "takes_out",
    "kills",
    "wounded",
    "healed",
    "rolled",
    "fails",
    "casts",
    "moves",
    "spends_void",
    "turn_begins",
    "round_ends",
]
"""docs/abilities.md says when each comes, who the other party is, and what its amount is."""
MAX_CHAIN = 20
"""How many events one fighter's abilities may answer in one action, or in one end of a round."""


class Event(Step, frozen=True, tag="event"):
    """It happens to `who`, and is put on the agenda only if that fighter has an ability that waits for it."""

    name: EventName
    who: str
    other: str | None = None
    amount: int = 0

    needs = "abilities"


class Rolled(Consequence, frozen=True, tag="rolled"):
    """Dice that an ability may still change. The step that called for them waits just beneath."""

    rolls: tuple[Roll, ...]

    def run(self, fight: Any) -> None:
        step = fight.agenda.pop()
        # The GM may have changed the fight while the question was open.
        rollers = [request.who for request in step.requests(fight)] if step.stands(fight) else []
        rolls = [roll for roll in self.rolls if roll.request.who in rollers]
        if len(rolls) < len(rollers):
            fight.then(step)
        elif rolls:
            step.resolve(fight, rolls)
