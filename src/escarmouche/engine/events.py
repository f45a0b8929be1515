"""The moments of a fight at which an ability can set something off."""

from typing import Literal

from escarmouche.engine.steps import Step

EventName = Literal["hit", "wounded", "turn_begins", "round_ends"]
MAX_CHAIN = 8
"""How many times in a row abilities may set each other off."""


class Event(Step, frozen=True, tag="event"):
    """It happens to `who`, and is put on the agenda only if that fighter has a rule that waits for it.

    A `hit` is one that it lands on `other`. It is `wounded` for `amount`, by `other` if anyone is to blame.
    `chain` counts the abilities that have led to it.
    """

    name: EventName
    who: str
    other: str | None = None
    amount: int = 0
    chain: int = 0
