"""What is in a fighter's two hands, and what lies on the ground (H1)."""

from msgspec.structs import replace

from escarmouche.engine.steps import Consequence
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import Dropped, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.weapons import needs_both_hands
from escarmouche.rulesets.l5r.status.effects import tidy


def let_go(fight: L5rFight, fighter: L5rFighter, weapon: Weapon, *, far: bool = False, off_hand: bool = False) -> None:
    """Of two like weapons, one in each hand, `off_hand` says which."""
    carried = list(fighter.carried)
    carried.remove(weapon)
    fighter.carried = tuple(carried)
    if fighter.off_hand == weapon and (off_hand or fighter.held != weapon):
        fighter.off_hand = None
    elif fighter.held == weapon:
        fighter.held = next((other for other in carried if other.attack), None)
    fight.ground += (Dropped(weapon=weapon, owner=fighter.id, at=fighter.at, far=far),)
    if fight.lasting:
        tidy(fight)


def take_off_ground(fight: L5rFight, dropped: Dropped) -> None:
    ground = list(fight.ground)
    ground.remove(dropped)
    fight.ground = tuple(ground)


def take_in_hand(fight: L5rFight, fighter: L5rFighter, weapon: Weapon, *, off_hand: bool = False) -> None:
    """What was in that hand is put away, and so is the other weapon for one that needs both."""
    only_one = fighter.carried.count(weapon) < 2
    if off_hand:
        fighter.held = None if fighter.held == weapon and only_one else fighter.held
        fighter.off_hand = weapon
    else:
        both = fighter.off_hand and needs_both_hands(stats_of(fight, fighter), weapon)
        fighter.off_hand = None if both or (fighter.off_hand == weapon and only_one) else fighter.off_hand
        fighter.held = weapon
    if fight.lasting:
        tidy(fight)


def in_hand(fighter: L5rFighter, used: Weapon) -> Weapon | None:
    """The weapon itself, from the way in which it was used, if it is still held."""
    weapon = fighter.off_hand if "off_hand" in used.style else fighter.held
    return weapon if weapon and weapon.name == used.name else None


class LeaveAtFeet(Consequence, frozen=True, tag="leave_at_feet"):
    """H3: where a thrown weapon ends up."""

    who: str
    target: str
    weapon: Weapon
    off_hand: bool = False

    def stands(self, fight: L5rFight) -> bool:
        return self.weapon in fight.fighters[self.who].carried

    def run(self, fight: L5rFight) -> None:
        let_go(fight, fight.fighters[self.who], self.weapon, off_hand=self.off_hand)
        if fight.ground and fight.ground[-1].weapon == self.weapon:  # A conjured one has vanished.
            fight.ground = (*fight.ground[:-1], replace(fight.ground[-1], at=fight.fighters[self.target].at))
        fight.tell("l5r.fact.thrown", self.who, weapon=self.weapon.name)
