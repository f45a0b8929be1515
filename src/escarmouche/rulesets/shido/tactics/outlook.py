"""What an effect, a cure or a lost action is worth over the next few rounds. The unit is a point of health."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.rulesets.shido.abilities import rule_against
from escarmouche.rulesets.shido.effects import is_same, renewed
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE
from escarmouche.rulesets.shido.tactics.estimates import FALL, Profile, profile_of, shielding, usual_harm
from escarmouche.rulesets.shido.turn_order import (
    Lineup,
    actions_by_agility,
    bonus_actions_of,
    bonus_actions_with,
    lineup_of,
)

HORIZON = 3
"""Rounds. Few fighters last longer under attack."""
_CAUTION = 0.8
"""What harm prevented is worth, beside harm dealt: only the second ends a fight."""
_PATIENCE = 15
"""After so many rounds it is worth nothing, or healers and binders would never have done."""
_IN_DANGER = 1.5


class _Form(NamedTuple):
    """What a fighter does and suffers against one foe."""

    blow: float
    taken: float
    bound: bool
    agility: int
    bonus_actions: int


@lru_cache(maxsize=CACHE_SIZE)
def _form(own: Profile, foe: Profile) -> _Form:
    bound, agility = bool(rule_against(own.stats, "action")), own.trait("agility").total
    return _Form(usual_harm(own, foe), usual_harm(foe, own), bound, agility, bonus_actions_with(own.stats))


@lru_cache(maxsize=CACHE_SIZE)
def _laying(effects: tuple[Effect, ...], effect: Effect) -> tuple[int, tuple[Effect, ...], tuple[Effect, ...]]:
    """The rounds for which it is running already, the effects that it leaves in place, and those with it."""
    same = [one for one in effects if is_same(one, effect) and one.stacks >= effect.stacks]
    with_it = renewed(effects, effect)
    return max((one.rounds or HORIZON for one in same), default=0), with_it[:-1], with_it


@lru_cache(maxsize=CACHE_SIZE)
def _actions_shifted(lineup: Lineup, who: str, shift: int, options: Options) -> int:
    """Those that it would have, with so much more Agility."""
    shifted = tuple((one[0], one[1] + shift * (one[0] == who), one[2], one[3]) for one in lineup)
    return actions_by_agility(shifted, options)[who]


class _Camp:
    """Those of one side who are fighting: the profile of the `worst` to meet, and the actions of them all."""

    def __init__(
        self, fight: ShidoFight, members: Sequence[ShidoFighter], left: list[str], earned: Counter[str]
    ) -> None:
        self.size, self.left, self.pace, most = len(members), 0, 0, -inf
        for one in members:
            profile = profile_of(fight, one)
            if (danger := profile.attacks[-1].bonus + one.health) > most:
                self.worst, most = profile, danger
            self.left += left.count(one.id)
            self.pace += (earned[one.id] or 1) + bonus_actions_of(fight, one)


class Outlook:
    """The fight as `me` sees it, with only these foes and these allies, itself among them."""

    def __init__(
        self, fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], allies: Sequence[ShidoFighter]
    ) -> None:
        self.fight, self._side = fight, me.side
        self._lineup = lineup_of(fight)
        self._earned = actions_by_agility(self._lineup, fight.setting.options)
        self._left = [slot.who for slot in fight.slots[1:]]
        standing = [one for one in allies if one.status == "fighting"]
        # By whether it is the side of `me`.
        self._camps = [_Camp(fight, members, self._left, self._earned) for members in (foes, standing)]
        self.caution = _CAUTION if fight.round <= _PATIENCE else 0.0

    def blow(self, fighter: ShidoFighter, **changed: Any) -> float:
        """What one of its actions deals, as it is or as it would be."""
        return usual_harm(self._profile(fighter, changed), self._camps[fighter.side != self._side].worst)

    def taken(self, fighter: ShidoFighter, **changed: Any) -> float:
        """What one attack takes from it."""
        return usual_harm(self._camps[fighter.side != self._side].worst, self._profile(fighter, changed))

    def pace(self, fighter: ShidoFighter) -> int:
        return (self._earned[fighter.id] or 1) + bonus_actions_of(self.fight, fighter)

    def actions(self, fighter: ShidoFighter, rounds: int) -> int:
        """Those that it has in so many rounds, counting what is left of this one."""
        return self._left.count(fighter.id) + self.pace(fighter) * (rounds - 1)

    def cure(self, fighter: ShidoFighter, amount: float) -> float:
        healed = min(max(amount, 0), fighter.damage)
        if fighter.status == "out":
            return self.caution * (healed + FALL + self.blow(fighter)) if healed else 0
        return self.caution * healed * (_IN_DANGER if fighter.health <= 2 * self.taken(fighter) else 1)

    def effect(self, bearer: ShidoFighter, effect: Effect) -> float:
        """What it is worth to the side of `me`."""
        rounds = min(effect.rounds or HORIZON, HORIZON)
        running, without, with_it = _laying(bearer.effects, effect)
        if running >= rounds:
            return 0
        fight, own = self.fight, bearer.side == self._side
        worst, bare = self._camps[not own].worst, replace(bearer, effects=without)
        before = _form(profile_of(fight, bare), worst)
        after = _form(profile_of(fight, replace(bearer, effects=with_it)), worst)
        dealt = 0 if before is after else self._more_dealt(bare, effect, rounds, before, after)
        spared = self._less_taken(bare, effect, rounds, before, after)
        worth = dealt + self.caution * spared if own else -self.caution * dealt - spared
        return worth * (rounds - running) / rounds * (1 if own else min(bearer.health / (2 * FALL), 1))

    def _more_dealt(self, bare: ShidoFighter, effect: Effect, rounds: int, before: _Form, after: _Form) -> float:
        actions = 1 if effect.lasts else self.actions(bare, rounds)
        if after.bound:
            return 0 if before.bound else -actions * before.blow
        quickened = after.bonus_actions - before.bonus_actions
        if shift := after.agility - before.agility:
            quickened += (
                _actions_shifted(self._lineup, bare.id, shift, self.fight.setting.options) - self._earned[bare.id]
            )
        return (actions + quickened * rounds * (not effect.lasts)) * after.blow - actions * before.blow

    def _less_taken(self, bare: ShidoFighter, effect: Effect, rounds: int, before: _Form, after: _Form) -> float:
        own = bare.side == self._side
        # Blows gather on the wounded.
        share, foes = (
            min((1 + 2 * bare.damage / bare.sheet.full_health) / self._camps[own].size, 1),
            self._camps[not own],
        )
        attacks = 1 if effect.lasts else share * (foes.left + foes.pace * (rounds - 1))
        coming = attacks * after.taken
        spared = attacks * before.taken - coming
        if effect.absorbs:
            spared += min(effect.absorbs, max(coming - shielding(bare.effects), 0))
        if effect.heal:
            spared += min(effect.heal * rounds, bare.damage + coming)
        return spared - min(effect.damage * rounds, bare.health) if effect.damage else spared

    def _profile(self, fighter: ShidoFighter, changed: dict[str, Any]) -> Profile:
        return profile_of(self.fight, replace(fighter, **changed) if changed else fighter)
