"""What ticking, using and setting off an ability come to in any game."""

from typing import Any

from escarmouche.abilities.entries import Activation, Entry
from escarmouche.abilities.evaluation import Values
from escarmouche.abilities.language import listed
from escarmouche.engine.events import MAX_CHAIN
from escarmouche.engine.state import Fighter

Bound = tuple[tuple[str, int | float | tuple[str, ...]], ...]
"""An ability's values, as they are stored."""


def bound(values: Values) -> Bound:
    return tuple(sorted(values.items()))


def is_eligible(activation: Activation, me: Fighter, other: Fighter) -> bool:
    match activation.target:
        case None | "self":
            return other is me
        case "ally" | "other_ally":
            return other.side == me.side and (other is not me or activation.target == "ally")
        case "foe":
            return other.side != me.side
    return other is not me or activation.target == "anyone"


def is_tick_of(activation: Activation, command: str) -> bool:
    return command in (listed(activation.rolls) or ("attack",))


def takes_a_use(entry: Entry, activation: Activation) -> bool:
    """Beside a tick or a question, a `use` only gets it ready."""
    return activation is not entry.use or not (entry.tick or entry.ask)


def may_answer(fight: Any, who: str) -> bool:
    """Count one more event that this fighter's abilities answer, in `fight.set_off`. The log tells of the limit."""
    answered: int = fight.set_off.count(who)
    if answered == MAX_CHAIN:
        fight.tell("common.fact.chain_stopped", limit=MAX_CHAIN)
    if answered <= MAX_CHAIN:
        fight.set_off += (who,)
    return answered < MAX_CHAIN
