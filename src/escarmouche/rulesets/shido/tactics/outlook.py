"""What an effect, a cure or a lost action is worth over the next few rounds. The unit is a point of health."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from escarmouche.rulesets.shido.effects import is_same, renewed
from escarmouche.rulesets.shido.lost_actions import is_bound
from escarmouche.rulesets.shido.rolls import trait
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.tactics.estimates import FALL, Profile, profile_of, shielding, usual_harm
from escarmouche.rulesets.shido.turn_order import actions_by_agility, bonus_actions_of, lineup_of

HORIZON = 3
"""Rounds. Few fighters last longer under attack."""
_CAUTION = 0.8
"""What harm prevented is worth, beside harm dealt: only the second ends a fight."""
_PATIENCE = 15
"""After so many rounds it is worth nothing, or healers and binders would never have done."""
_IN_DANGER = 1.5


class Outlook:
    """The fight as `me` sees it, with only these foes and these allies, itself among them."""

    def __init__(
        self, fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], allies: Sequence[ShidoFighter]
    ) -> None:
        self.fight, self._side = fight, me.side
        self._lineup = lineup_of(fight)
        self._earned = actions_by_agility(self._lineup, fight.setting.options)
        self._left = Counter(slot.who for slot in fight.slots[1:])
        self._camps = {True: [one for one in allies if one.status == "fighting"], False: foes}
        self._worst = {
            own: profile_of(fight, max(camp, key=lambda one: profile_of(fight, one).attacks[-1].bonus + one.health))
            for own, camp in self._camps.items()
        }
        self.caution = _CAUTION if fight.round <= _PATIENCE else 0.0

    def blow(self, fighter: ShidoFighter, **changed: Any) -> float:
        """What one of its actions deals, as it is or as it would be."""
        return usual_harm(self._profile(fighter, changed), self._worst[fighter.side != self._side])

    def taken(self, fighter: ShidoFighter, **changed: Any) -> float:
        """What one attack takes from it."""
        return usual_harm(self._worst[fighter.side != self._side], self._profile(fighter, changed))

    def pace(self, fighter: ShidoFighter) -> int:
        return (self._earned[fighter.id] or 1) + bonus_actions_of(self.fight, fighter)

    def actions(self, fighter: ShidoFighter, rounds: int) -> int:
        """Those that it has in so many rounds, counting what is left of this one."""
        return self._left[fighter.id] + self.pace(fighter) * (rounds - 1)

    def cure(self, fighter: ShidoFighter, amount: float) -> float:
        healed = min(max(amount, 0), fighter.damage)
        if fighter.status == "out":
            return self.caution * (healed + FALL + self.blow(fighter)) if healed else 0
        return self.caution * healed * (_IN_DANGER if fighter.health <= 2 * self.taken(fighter) else 1)

    def effect(self, bearer: ShidoFighter, effect: Effect) -> float:
        """What it is worth to the side of `me`."""
        rounds = min(effect.rounds or HORIZON, HORIZON)
        same = [one for one in bearer.effects if is_same(one, effect) and one.stacks >= effect.stacks]
        running = max((one.rounds or HORIZON for one in same), default=0)
        if running >= rounds:
            return 0
        with_it = renewed(bearer.effects, effect)
        bare = replace(bearer, effects=with_it[:-1])
        dealt = self._more_dealt(bare, with_it, rounds)
        spared = self._less_taken(bare, with_it, rounds)
        own = bearer.side == self._side
        worth = dealt + self.caution * spared if own else -self.caution * dealt - spared
        return worth * (rounds - running) / rounds * (1 if own else min(bearer.health / (2 * FALL), 1))

    def _more_dealt(self, bare: ShidoFighter, effects: tuple[Effect, ...], rounds: int) -> float:
        actions, before = 1 if effects[-1].lasts else self.actions(bare, rounds), self.blow(bare)
        laden = replace(bare, effects=effects)
        if is_bound(self.fight, laden):
            return 0 if is_bound(self.fight, bare) else -actions * before
        quickened = bonus_actions_of(self.fight, laden) - bonus_actions_of(self.fight, bare)
        if shift := trait(self.fight, laden, "agility").total - trait(self.fight, bare, "agility").total:
            lineup = tuple((one[0], one[1] + shift * (one[0] == bare.id), one[2], one[3]) for one in self._lineup)
            quickened += actions_by_agility(lineup, self.fight.setting.options)[bare.id] - self._earned[bare.id]
        return (actions + quickened * rounds * (not effects[-1].lasts)) * self.blow(
            bare, effects=effects
        ) - actions * before

    def _less_taken(self, bare: ShidoFighter, effects: tuple[Effect, ...], rounds: int) -> float:
        effect, own = effects[-1], bare.side == self._side
        # Blows gather on the wounded.
        share = min((1 + 2 * bare.damage / bare.sheet.full_health) / len(self._camps[own]), 1)
        attacks = 1 if effect.lasts else share * sum(self.actions(one, rounds) for one in self._camps[not own])
        coming = attacks * self.taken(bare, effects=effects)
        burnt = effect.damage * rounds
        return (
            attacks * self.taken(bare)
            - coming
            + min(effect.absorbs, max(coming - shielding(bare.effects), 0))
            + min(effect.heal * rounds, bare.damage + coming)
            - min(burnt, bare.health)
        )

    def _profile(self, fighter: ShidoFighter, changed: dict[str, Any]) -> Profile:
        return profile_of(self.fight, replace(fighter, **changed) if changed else fighter)
