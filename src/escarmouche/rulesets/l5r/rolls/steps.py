"""What the steps that roll against a TN have in common."""

from collections.abc import Hashable, Sequence

from escarmouche.engine.facts import RollRequest, meets
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.l5r.model.state import L5rFight


class AgainstTn(Chance, frozen=True):
    """One fighter's roll, of which only success or failure matters."""

    who: str

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].status == "fighting"

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        return meets(requests[0], totals[0])
