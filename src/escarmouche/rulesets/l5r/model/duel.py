"""Where an iaijutsu duel stands. These fields are stored: see docs/architecture.md before changing one."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Terms = Literal["first_blood", "death"]
Stage = Literal["called", "assessment", "focus", "strike", "over"]


class Duel(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One that is `called` waits for the end of whatever the fight was in the middle of.

    `edge` is who gained dice by the Assessment. `first` strikes first, with `free_raises`.
    """

    fighters: tuple[str, str]
    to: Terms = "first_blood"
    stage: Stage = "called"
    edge: str | None = None
    first: str | None = None
    free_raises: int = 0
    winner: str | None = None

    def other(self, who: str) -> str:
        return self.fighters[who == self.fighters[0]]

    def after_wound(self, source: str | None, target: str, fell: bool) -> "Duel":
        """I5. Where both strike at once, nobody wins."""
        is_open = self.stage == "strike" and self.first and not self.winner
        wins = is_open and {source, target} == set(self.fighters) and (fell or self.to == "first_blood")
        return replace(self, winner=source) if wins else self
