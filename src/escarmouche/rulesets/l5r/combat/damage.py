"""A hit on its way to becoming wounds: Reduction, then the offer of a Void Point (K3, V2)."""

from functools import lru_cache

from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.engine.steps import Consequence
from escarmouche.rulesets.l5r.combat.void import OfferVoid
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import has_void
from escarmouche.rulesets.l5r.rolls.defenses import reduction
from escarmouche.rulesets.l5r.status.wounds import wound


class Hit(Consequence, frozen=True, tag="hit"):
    who: str
    source: str
    damage: int
    reduction_ignored: int = 0

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].status not in ("fled", "due")

    def run(self, fight: L5rFight) -> None:
        target = fight.fighters[self.who]
        wounds = _after_reduction(self.damage, reduction(stats_of(fight, target)).total, self.reduction_ignored)
        if wounds.total and target.status == "fighting" and has_void(target):
            fight.then(OfferVoid(self.who, self.source, wounds))
        else:
            wound(fight, target, wounds, self.source)


@lru_cache(maxsize=CACHE_SIZE)
def _after_reduction(damage: int, stopped: int, ignored: int) -> Tally:
    dealt = max(damage, 0)
    parts = [Modifier("l5r.part.damage", "K2", dealt, rank=dealt), Modifier("l5r.part.reduction", "K3", -stopped)]
    pierced = Modifier("l5r.part.reduction_ignored", "K5", min(ignored, stopped))
    return tally([*parts, pierced], at_least=0, rule="K3")
