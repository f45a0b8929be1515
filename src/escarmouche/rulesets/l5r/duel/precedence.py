"""What comes before a duel that has just been opened, and what waits for its end (I1, R1, C3)."""

from collections.abc import Collection

from msgspec.structs import replace

from escarmouche.engine.steps import Step
from escarmouche.rulesets.l5r.duel.course import duel_of, duellists
from escarmouche.rulesets.l5r.initiative import RollInitiative
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost
from escarmouche.rulesets.l5r.turn.commands import ChooseStances
from escarmouche.rulesets.l5r.turn.fear import face_fear
from escarmouche.rulesets.l5r.turn.stances import RollEvasion

Arrival = ChooseStances | RollEvasion | OfferBoost | RollInitiative


def plan_duel(fight: L5rFight, begin: Step) -> None:
    """It comes after all that is under way. But onlookers who have a stance to choose do so once it is over."""
    others = fight.fighters.keys() - duel_of(fight).fighters
    steps = [_only(step, others) if isinstance(step, ChooseStances) else step for step in fight.agenda]
    choosing = any(isinstance(step, ChooseStances) and step.stands(fight) for step in steps)
    if not choosing or not all(isinstance(step, Arrival) for step in steps):
        fight.agenda[:] = [begin, *steps]
        return
    first = set(duel_of(fight).fighters)
    groups = {one.group for one in duellists(fight) if one.group and one.sheet.shared_initiative}
    rolling = first | {one.id for one in fight.fighters.values() if one.group in groups}
    fight.agenda[:] = [
        *(_only(step, others) for step in steps),
        begin,
        *(_only(step, rolling if isinstance(step, RollInitiative) else first) for step in steps),
    ]


def _only(step: Arrival, who: Collection[str]) -> Arrival:
    if isinstance(step, OfferBoost):
        return replace(step, asked=tuple(one for one in step.asked if one in who))
    return replace(step, who=tuple(one for one in step.who if one in who))


def face_fear_before(fight: L5rFight, begin: Step) -> bool:
    """Fear comes straight after Initiative, so those who have yet to roll theirs are passed over for now."""
    most = max(one.sheet.fear for one in fight.fighters.values())
    waiting = {who: replace(one, fear_faced=most) for who, one in fight.fighters.items() if one.score is None}
    floor = len(fight.agenda)
    # The two share one agenda and one log.
    if not face_fear(replace(fight, fighters=fight.fighters | waiting)):
        return False
    fight.agenda.insert(floor, begin)
    return True
