"""What a game does to a character between two fights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from escarmouche.engine.sheets import Sheet


@dataclass(frozen=True, kw_only=True)
class Resting:
    """Functions take the setting, then a sheet."""

    amounts: type[Struct]
    """What the GM says of a rest, all in whole numbers. Each is labelled under `campaign.rest`."""
    rested: Callable[[Any, Any, Any], Sheet]
    """The sheet after a rest of these amounts."""
    is_dead: Callable[[Any, Any], bool] = lambda setting, sheet: False
    also_restores: Sequence[str] = ()
    """The keys that a rest may change, beside those of the `CharacterState`."""
