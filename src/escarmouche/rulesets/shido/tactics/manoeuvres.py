"""What a shove, a disarm, a throw or a preparation is worth against one foe. The unit is a point of its health.

A fight is a race: a foe that loses a tenth of its side's round gives the other side a tenth of a round more.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from escarmouche.engine.commands import Command
from escarmouche.engine.schema import MAX_POINTS
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import Manoeuvre
from escarmouche.rulesets.shido.effects import renewed, shoved_by
from escarmouche.rulesets.shido.helps import Prepare
from escarmouche.rulesets.shido.lost_actions import is_bound, is_thrown
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE
from escarmouche.rulesets.shido.tactics.estimates import (
    Profile,
    best_attack,
    best_harm,
    free_reactions,
    harm,
    least_chance,
    profile_of,
    rough,
    target_of,
    usual_harm,
)
from escarmouche.rulesets.shido.turn_order import actions_by_agility, bonus_actions_of

_DOUBT = 0.85
"""What an action that a foe loses is worth, beside harm dealt: only the second ends a fight."""
_LATER = 0.8
"""The same for harm that is put off: whoever was to deal it may fall first."""
_SURE_TO_FALL = 1.5
"""So many times its health, on average, and a foe is taken not to last until its action."""
_ACTIONS_UNARMED = 3
_MOST_IN_AN_OPENING = 6
"""Attacks on one that is shoved or disarmed."""
_HARM_A_POINT = 1.5
"""The most that a point on the die usually adds to an attack."""


@lru_cache(maxsize=CACHE_SIZE)
def leverage(mine: Profile, partner: Profile | None, bonus: int, foe: Profile, health: int) -> float:
    """A rough sieve: manoeuvres are worth weighing if the foes have fewer actions than this for each of its side's."""
    usual, physical = best_attack(mine, partner, bonus, foe, health)[0], _physical(mine, partner, bonus)
    chance, bare = least_chance(physical, False, foe), best_harm(physical, False, foe, health)
    most = MAX_POINTS if health == rough(MAX_POINTS) else health  # All the healthy look alike.
    softened = best_harm(physical, True, foe, health)
    if any(foe.stats.character.equipment[index].type == "weapon" for index in foe.stats.worn):
        others = [harm(physical, foe, one, health) for one in free_reactions(foe, False) if one.reaction != "counter"]
        softened = max(softened, min(others, default=0))
    if softened and chance * (softened - bare) * min(most / softened, _MOST_IN_AN_OPENING) > usual:
        return inf
    if partner is None and _may_prepare(mine, usual):
        return inf
    dealt, alone = _throw_harm(physical, foe, health), usual_harm(mine, foe)
    return _LATER * chance * _lasts(most, dealt, chance) * alone / (usual - dealt) if usual > dealt else inf


def _lasts(health: int, thrown: float, chance: float, coming: float = 0) -> float:
    """About the chance that it has an action to lose: that a whole blow and the harm `coming` would not fell it."""
    return min(max(_SURE_TO_FALL - (2 * thrown / (chance or 1) + coming) / health, 0), 1)


def manoeuvre_command(me: ShidoFighter, foe: ShidoFighter, kind: Manoeuvre) -> Attack:
    return Attack(who=me.id, target=foe.id, shove=kind == "shove", disarm=kind == "disarm", throw=kind == "throw")


def _may_prepare(mine: Profile, usual: float) -> bool:
    return _HARM_A_POINT * _LATER * mine.options.prepare_bonus > usual


def _physical(mine: Profile, partner: Profile | None, bonus: int) -> int:
    return mine.attacks[0].bonus + (partner.attacks[0].bonus if partner else 0) + bonus


def _throw_harm(attack: int, foe: Profile, health: int) -> float:
    """Half the damage is to all its health what the whole is to twice as much. It is rounded down."""
    return best_harm(attack, False, foe, 2 * health) / 2 - least_chance(attack, False, foe) / 4


class Race:
    """How fast each side wears the other down, as `me` sees it on its action."""

    def __init__(
        self, fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], allies: Sequence[ShidoFighter]
    ) -> None:
        self._fight, self._me, self._mine = fight, me, profile_of(fight, me)
        self._earned = actions_by_agility(fight.drawn_for, fight.setting.options)
        self._allies = {me.id: self._mine}
        for ally in allies:
            if ally.status == "fighting" and ally is not me:
                self._allies[ally.id] = profile_of(fight, ally)
        self._theirs = 0.0
        for foe in foes:
            self._theirs += self._pace(foe) * self._blow(foe)

    def manoeuvres(
        self, foe: ShidoFighter, partner: Profile | None, bonus: int, least: float = -inf
    ) -> dict[Manoeuvre, float]:
        """Those that it is open to, less some not worth the `least`. The `bonus` is the combo's and preparations'."""
        fight = self._fight
        profile, health, _ = target_of(fight, foe)
        attack = _physical(self._mine, partner, bonus)
        chance, dealt = least_chance(attack, False, profile), _throw_harm(attack, profile, health)
        before, a_round = self._allies_before(foe), self._a_round()
        lasts = _lasts(foe.health, dealt, chance, self._harm(before, profile))
        blow = 0 if is_bound(fight, foe) else self._blow(foe)
        action = blow and _DOUBT * lasts * self._harm(a_round, profile) * blow / self._theirs
        worths: dict[Manoeuvre, float] = {"throw": dealt if is_thrown(fight, foe) else dealt + chance * action}
        worths["shove"] = 0
        if least_chance(attack, True, profile) > chance:
            shoved = replace(foe, effects=renewed(foe.effects, shoved_by(self._me.id)))
            worths["shove"] = chance * self._softening(self._allies_before(None) + a_round, profile, shoved)
        if (before or chance * action > least) and (weapon := foe.weapon) is not None:
            unarmed = replace(foe, worn=tuple([index for index in foe.worn if index != weapon]))
            # It takes its weapon up again, or does without if that costs it less. Till then it counters worse.
            lost = action and action * min(_ACTIONS_UNARMED * (1 - self._blow(unarmed) / blow), 1)
            worths["disarm"] = chance * (lost + self._softening(before, profile, unarmed))
        return worths

    def preparation(self, foe: ShidoFighter, ally: ShidoFighter) -> float:
        """Of the next attack of this one, which may be `me`."""
        fight, theirs = self._fight, self._allies[ally.id]
        profile, health, _ = target_of(fight, foe)
        readied = best_attack(theirs, None, fight.setting.options.prepare_bonus, profile, health)[0]
        gain = readied - best_attack(theirs, None, ally.prepared, profile, health)[0]
        return 0 if is_bound(fight, ally) else _LATER * gain

    def better_than(self, usual: float, foe: ShidoFighter, partner: Profile | None, bonus: int) -> Command | None:
        """The best of all these, if it is worth more than the `usual` attack. A combo is not spent on preparing."""
        best: Command | None = None
        for manoeuvre, worth in self.manoeuvres(foe, partner, bonus, usual).items():
            if worth > usual:
                best, usual = manoeuvre_command(self._me, foe, manoeuvre), worth
        if partner is None and _may_prepare(self._mine, usual):
            for who in self._allies:
                if (worth := self.preparation(foe, self._fight.fighters[who])) > max(usual, 0):
                    best, usual = Prepare(who=self._me.id, target=None if who == self._me.id else who), worth
        return best

    def _pace(self, fighter: ShidoFighter) -> int:
        return self._earned.get(fighter.id, 1) + bonus_actions_of(self._fight, fighter)

    def _blow(self, foe: ShidoFighter) -> float:
        return usual_harm(profile_of(self._fight, foe), self._mine)

    def _a_round(self) -> list[str]:
        """Its side's actions, each by its owner's id."""
        actions = []
        for who in self._allies:
            actions += [who] * self._pace(self._fight.fighters[who])
        return actions

    def _allies_before(self, foe: ShidoFighter | None) -> list[str]:
        """Those that come after this one, and before the foe's next or the round's end."""
        actions = []
        for slot in self._fight.slots[1:]:
            if slot.who in self._allies:
                actions += [slot.who, slot.partner] if slot.partner in self._allies else [slot.who]
            elif foe and foe.id in (slot.who, slot.partner):
                break
        return actions

    def _harm(self, actions: list[str], target: Profile) -> float:
        total = 0.0
        for who in actions:
            total += usual_harm(self._allies[who], target)
        return total

    def _softening(self, actions: list[str], now: Profile, weakened: ShidoFighter) -> float:
        """What these actions would gain on it, as far as they are needed to fell it."""
        if not actions:
            return 0
        then = self._harm(actions, target_of(self._fight, weakened).profile)
        return _LATER * (then - self._harm(actions, now)) * min(weakened.health / then, 1) if then else 0
