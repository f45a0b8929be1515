"""What two sides deal each other in a round, which is what advice weighs a choice against.

A side wins by dealing more for what it takes, so a choice's merit is the first divided by the second.
"""

from collections.abc import Mapping, Sequence

from escarmouche.rulesets.l5r.actions.movement import stride
from escarmouche.rulesets.l5r.initiative import current
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter, distance
from escarmouche.rulesets.l5r.rolls.contexts import spell_context
from escarmouche.rulesets.l5r.rolls.weapons import longest_reach
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.profiles import Profile, chance_of, profile_of
from escarmouche.rulesets.l5r.tactics.routine import band_from

_MOST_WEIGHED = 6
"""Of each side, the nearest. They stand for the rest."""
_FOCUS = 2
"""How keenly a fighter picks the target that it would hurt most: each draws blows as this power of the harm."""
_STILL_FAR = 0.3
"""The share of its harm that counts for one that needs a turn to come into reach."""
_PATIENCE = 0.85
"""What each turn that a foe must still run leaves of its urgency: there will be better chances to strike it."""
_LAST_FEW = 6
"""Wounds: any blow that lands would take so many."""
_USUAL_SPELL = 15
"""Wounds."""
_NEVER = 100
"""Turns, for one that cannot move."""
_LEAST = 1.0
"""Keeps a merit finite when nobody can strike its side."""


class Balance:
    """`friends` are those of its side who still stand, without `me`. Nobody else is looked at."""

    def __init__(
        self, fight: L5rFight, me: L5rFighter, friends: Sequence[L5rFighter], foes: Sequence[L5rFighter]
    ) -> None:
        self._fight, self._me = (fight := _unguarded(fight, me)), me
        self.friends, self.foes = _nearest(me, friends), _nearest(me, foes)
        self._crowd = len(foes) / (len(self.foes) or 1)
        self._profiles = {one.id: profile_of(fight, one) for one in (me, *self.friends, *self.foes)}
        self._soonest = min(map(self._wait, self.foes), default=0)
        self._usual_left = sum(map(self._wounds_left, self.foes)) / (len(self.foes) or 1)
        self._on_friends = [{one.id: self._harm(foe, one) for one in self.friends} for foe in self.foes]
        urgencies = [(foe, self.urgency(foe)) for foe in self.foes]
        blows = [_aimed([urgency * self._harm(one, foe) for foe, urgency in urgencies]) for one in self.friends]
        self.dealt = sum(blows) * len(friends) / (len(blows) or 1)
        """By its friends."""
        self._taken: dict[Stance, float] = {}

    def merit(self, gain: float, stance: Stance, price: float = 0) -> float:
        """Of a turn in this stance that gains so much, and gives up the `price` of a Void Point."""
        return (gain + self.dealt) / (self.taken(stance) + price)

    def taken(self, stance: Stance) -> float:
        """By its whole side, with `me` in this stance."""
        if stance not in self._taken:
            self._taken[stance] = self.taken_with({self._me.id: self._profiles[self._me.id].taking(stance)})
        return self._taken[stance]

    def taken_with(self, changed: Mapping[str, Profile]) -> float:
        """The same, with these profiles for `me` and for any of its friends."""
        fighters = self._fight.fighters
        blows = (
            _aimed([*(usual | {who: self._harm(foe, fighters[who], one) for who, one in changed.items()}).values()])
            for foe, usual in zip(self.foes, self._on_friends, strict=True)
        )
        return _LEAST + self._crowd * sum(blows)

    def urgency(self, foe: L5rFighter) -> float:
        """What harm to this foe counts for: about 1, more if it will soon fall, and less if it is far off."""
        finishing = self._usual_left / self._wounds_left(foe)
        return float(finishing * _PATIENCE ** max(self._wait(foe) - self._soonest, 0))

    def forestalled(self, foe: L5rFighter) -> float:
        """What going before this foe spares: as much of its turn as one's own turn takes from it."""
        share = self._harm(self._me, foe) / (self._profiles[foe.id].worth or 1)
        return share * _aimed([self._harm(foe, one) for one in (self._me, *self.friends)])

    def _wounds_left(self, foe: L5rFighter) -> int:
        return max(len(profile_of(self._fight, foe).health.curve) - foe.wounds, _LAST_FEW)

    def _wait(self, foe: L5rFighter) -> float:
        return min(_turns_away(self._fight, foe, one) for one in (self._me, *self.friends))

    def _harm(self, attacker: L5rFighter, target: L5rFighter, profile: Profile | None = None) -> float:
        theirs, struck = self._profiles[attacker.id], profile or self._profiles[target.id]
        band = max(band_from(attacker, target, theirs.weapon), 0)  # An archer steps out of point-blank range.
        harm = turn_harm(theirs, struck, band)
        if spells := attacker.sheet.known_spells:  # No stance keeps a spell off.
            chance = max(chance_of(spell_context(theirs.in_attack.stats, spell)) for spell in spells)
            harm = max(harm, chance * (struck.worth - struck.worth_at(struck.wounds + _USUAL_SPELL)))
        turns = _turns_away(self._fight, attacker, target)
        return harm * _STILL_FAR / max(turns, 1) if turns else harm


def _turns_away(fight: L5rFight, attacker: L5rFighter, target: L5rFighter) -> float:
    """Roughly how long it must run before it can strike. It is 0 if a Free step will do."""
    metres = distance(attacker.at, target.at)
    if metres is None or attacker.sheet.known_spells:
        return 0
    step = stride(fight, attacker, "free")
    gap = metres - step - longest_reach(attacker.sheet, profile_of(fight, attacker).weapon)
    run = step + stride(fight, attacker, "simple")
    return 0 if gap <= 0 else gap / run if run else _NEVER


def _unguarded(fight: L5rFight, me: L5rFighter) -> L5rFight:
    """Its Guard lapses as its turn begins."""
    if not fight.guards or fight.active or me.guard_turns or current(fight) != me.id:
        return fight
    later = fight.copy()
    later.guards = tuple(pair for pair in fight.guards if pair[0] != me.id)
    return later


def _nearest(me: L5rFighter, others: Sequence[L5rFighter]) -> list[L5rFighter]:
    return sorted(others, key=lambda one: distance(me.at, one.at) or 0)[:_MOST_WEIGHED]


def _aimed(harms: Sequence[float]) -> float:
    """What a fighter deals, given what it would deal to each of its foes."""
    weights = [max(harm, 0) ** _FOCUS for harm in harms]
    return sum(weight * harm for weight, harm in zip(weights, harms, strict=True)) / (sum(weights) or 1)
