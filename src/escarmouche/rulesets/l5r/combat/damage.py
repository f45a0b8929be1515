"""A hit on its way to becoming wounds: Reduction, then the offer of a Void Point (K3, V2)."""

from collections.abc import Sequence

from escarmouche.engine.modifiers import Modifier
from escarmouche.engine.steps import Consequence
from escarmouche.rulesets.l5r.combat.blows import land
from escarmouche.rulesets.l5r.combat.void import OfferVoid
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import DISTRACTION, Blow, L5rFight
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.boosts import has_void, void_refusal
from escarmouche.rulesets.l5r.rolls.defenses import Stopping, reduction, stopping, wounds_from
from escarmouche.rulesets.l5r.rolls.facing import facing_in_blow


class Hit(Consequence, frozen=True, tag="hit"):
    """One that was stored with no `blow` has its `reduction_ignored` instead."""

    who: str
    source: str
    damage: int
    reduction_ignored: int = 0
    blow: Blow | None = None

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.who].status not in ("fled", "due")

    def run(self, fight: L5rFight) -> None:
        target, attacker, blow = fight.fighters[self.who], fight.fighters[self.source], self.blow
        if blow:
            own = stats_of(fight, attacker)
            own = ticking(fight, attacker, own, blow.ticks) if blow.ticks else own
            stop = stopping(facing_in_blow(fight, attacker, own, target), own, blow.weapon)
        else:
            stopped = reduction(stats_of(fight, target)).total
            stop = Stopping((Modifier("l5r.part.reduction", "K3", min(self.reduction_ignored - stopped, 0)),))
        wounds = wounds_from(self.damage, stop)
        may_soften = wounds.total and target.status == "fighting" and has_void(target)
        if may_soften and not (target.sheet.powers and void_refusal(target, on_wounds=True)):
            fight.then(OfferVoid(self.who, self.source, wounds, blow))
        else:
            land(fight, target, wounds, self.source, blow)


def spell_blow(tags: Sequence[str] = ("spell",), distraction: int = DISTRACTION) -> Blow:
    """Damage that is not an attack's. It is neither in melee nor from a weapon in hand."""
    return Blow(Weapon("", "", None, "medium", range=0, tags=tuple(tags)), attack=False, distraction=distraction)
