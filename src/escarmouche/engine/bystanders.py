"""Trying an action many times in a crowd, without copying each time those whom it leaves as they are.

Bystanders stay in the fight, so every rule reads them as usual. All the copies share them, which is sound only
while nothing changes them. So a rule that tries to is stopped, and the work starts again with that fighter copied too.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import defstruct
from msgspec.structs import asdict, replace

from escarmouche.engine.state import Fight, Fighter

T = TypeVar("T")
_MOST_TRIES = 4
_SMALLEST_CROWD = 10
"""Fewer fighters are as quickly copied."""


class _Disturbed(Exception):
    def __init__(self, who: str) -> None:
        self.who = who


def among_bystanders(fight: Fight[Any], involved: Iterable[str], work: Callable[[Fight[Any]], T]) -> T:
    """What `work(fight)` gives, and sooner if it changes few but the `involved`. Its result must hold no fight."""
    copied = [who for who in dict.fromkeys(involved) if who in fight.fighters]
    for _ in range(_MOST_TRIES if len(fight.fighters) >= _SMALLEST_CROWD else 0):
        try:
            return work(_with_bystanders(fight, tuple(copied)))
        except _Disturbed as disturbed:
            copied.append(disturbed.who)
    return work(fight)


def changeable(fight: Fight[Any]) -> list[Fighter]:
    """The fighters that may differ from one copy of this fight to another."""
    return [fight.fighters[who] for who in getattr(fight, "involved", fight.fighters)]


def _with_bystanders(fight: Fight[Any], involved: tuple[str, ...]) -> Fight[Any]:
    fighters = {who: one if who in involved else _as_bystander(one) for who, one in fight.fighters.items()}
    return cast(Fight[Any], _crowd_kind(type(fight))(**asdict(fight) | {"fighters": fighters, "involved": involved}))


def _as_bystander(fighter: Fighter) -> object:
    return _bystander_kind(type(fighter))(**asdict(fighter))


@cache
def _bystander_kind(kind: type[Fighter]) -> type:
    def refuse_change(self: Fighter, name: str, value: object) -> None:
        if getattr(self, name) != value:
            raise _Disturbed(self.id)

    return defstruct("Bystander", [], bases=(kind,), namespace={"__setattr__": refuse_change})


@cache
def _crowd_kind(kind: type[Fight[Any]]) -> type:
    def copy(self: Any) -> Fight[Any]:
        everyone = self.fighters
        twin: Fight[Any] = kind.copy(replace(self, fighters={who: everyone[who] for who in self.involved}))
        twin.fighters = everyone | twin.fighters
        return twin

    return defstruct("Crowd", [("involved", tuple[str, ...])], bases=(kind,), namespace={"copy": copy}, kw_only=True)
