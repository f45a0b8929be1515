"""Refusals that both games give in the same words."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from escarmouche.engine.names import fold
from escarmouche.engine.state import Fighter
from escarmouche.messages import Message, say


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def by_name(things: Iterable[N], name: str) -> N | None:
    wanted = fold(name)
    for thing in things:
        if fold(thing.name) == wanted:
            return thing
    return None


def not_your_turn(fighter: Fighter) -> Message:
    # It does not say whose turn it is: that may be a hidden fighter's.
    return say("common.refusal.not_your_turn", who=fighter.name)


def unless_other(fighter: Fighter, other: Fighter) -> Message | None:
    return say("common.refusal.self_target", who=fighter.name) if fighter is other else None


def unless_present(target: Fighter) -> Message | None:
    if target.status in ("fled", "due"):
        return say("common.refusal.not_fighting", who=target.name, status=target.status)
    return None
