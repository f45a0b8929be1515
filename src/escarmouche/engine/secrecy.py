"""How a kind of fact declares whose secret each of its parts is. Whatever is not declared is the GM's alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Role = Literal["who", "target", "partner", "source"]


class Secret(NamedTuple):
    """What a part of a fact reveals, and of which of the fighters that the fact names.

    `side` is for the name of a side, which is known once one of its fighters is. `targets` is for an event that
    shows only through its targets, one of whom must be in sight.
    """

    reveals: Literal["nothing", "health", "numbers", "sheet", "side", "targets", "gm"]
    of: tuple[Role, ...] = ("who",)


PUBLIC = Secret("nothing")
HEALTH = Secret("health")
NUMBERS = Secret("numbers")
SHEET = Secret("sheet")
GM_ONLY = Secret("gm")


class Veil(NamedTuple):
    """The sentence told in place of a fact, and the arguments that it keeps. It has no roll and no targets."""

    key: str
    args: tuple[str, ...] = ()


@dataclass(frozen=True)
class Secrecy:
    """One kind of fact.

    A viewer who may not know its `event` is told nothing. One who may not know an argument or the roll gets
    `instead`, if there is one. A secret `breakdown` is left out of a sentence that is otherwise whole.
    """

    args: Mapping[str, Secret] = field(default_factory=dict)
    roll: Secret = GM_ONLY
    breakdown: Secret = GM_ONLY
    event: Secret = PUBLIC
    instead: Veil | None = None


def declared(prefix: str, **kinds: Secrecy) -> dict[str, Secrecy]:
    """The declarations by their facts' keys. A veil's key takes the same prefix."""

    def with_prefix(kind: Secrecy) -> Secrecy:
        veil = kind.instead
        return replace(kind, instead=Veil(f"{prefix}.{veil.key}", veil.args)) if veil else kind

    return {f"{prefix}.{name}": with_prefix(kind) for name, kind in kinds.items()}


SEEN = Secrecy()
"""A fact with nothing to hide."""
UNTOLD = Secrecy(event=GM_ONLY)
