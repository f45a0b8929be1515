"""Whom it pays to guard. Each foe is taken to strike whoever it would hurt most."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, distance, within
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.profiles import Profile, profile_of
from escarmouche.rulesets.l5r.tactics.routine import within_a_step

_MOST_WEIGHED = 4
"""Of the foes, the nearest. They stand for the rest."""
_WORTH_THE_TROUBLE = 1.1


def ward_for(
    fight: L5rFight,
    me: L5rFighter,
    foes: Sequence[L5rFighter],
    friends: Sequence[L5rFighter],
    stance: Stance,
    blow: float,
) -> L5rFighter | None:
    """The friend whose Guard, in this stance, does more for its side than the `blow` that it gives up."""
    others = [one for one in friends if one is not me]
    guards = tuple(pair for pair in fight.guards if pair[0] != me.id)
    if (fight.active and guards != fight.guards) or not any(within(me.at, one.at, CLOSE) for one in others):
        return None
    near = sorted(foes, key=lambda foe: distance(me.at, foe.at) or 0) if me.at else foes
    threats = [profile_of(fight, foe) for foe in near[:_MOST_WEIGHED] if not me.at or _reaches(fight, foe, friends)]
    if not threats:
        return None
    later = replace(fight, guards=guards)  # Its last Guard ends as its turn begins.
    profiles = {one.id: profile_of(later, one) for one in friends}
    profiles[me.id] = profiles[me.id].in_attack if blow else profiles[me.id]
    harms = {who: _harms(threats, one) for who, one in profiles.items()}
    ward = max(friends, key=lambda one: sum(harms[one.id]))
    if ward is me or not within(me.at, ward.at, CLOSE):
        return None
    later.guards += ((me.id, ward.id),)
    guarded = harms | {
        me.id: _harms(threats, profile_of(later, me).taking(stance)),
        ward.id: _harms(threats, profile_of(later, ward)),
    }
    taken, taken_then = (sum(map(max, *each.values())) for each in (harms, guarded))
    if taken <= _WORTH_THE_TROUBLE * taken_then:
        return None
    busy = dict(guards)
    striking = (profiles[one.id] for one in others if one.stance != "full_defense" and one.id not in busy)
    dealt = sum(max([turn_harm(one.striking, foe) for foe in threats]) for one in striking)
    return ward if not blow or dealt * taken > _WORTH_THE_TROUBLE * (dealt + blow) * taken_then else None


def _reaches(fight: L5rFight, foe: L5rFighter, friends: Sequence[L5rFighter]) -> bool:
    return bool(within_a_step(fight, foe, profile_of(fight, foe).weapon, friends))


def _harms(threats: Sequence[Profile], target: Profile) -> list[float]:
    return [turn_harm(foe.striking, target) for foe in threats]
