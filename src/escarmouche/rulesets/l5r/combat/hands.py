"""Drawing, dropping and picking up weapons (A2, K5, M5)."""

from collections.abc import Iterator, Sequence

from escarmouche.engine.commands import Offer
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.combat.holding import let_go, take_in_hand, take_off_ground
from escarmouche.rulesets.l5r.model.equipment import Weapon, WeaponName
from escarmouche.rulesets.l5r.model.state import CLOSE, Cost, Dropped, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.restrictions import cost_of
from escarmouche.rulesets.l5r.rolls.weapons import needs_both_hands, weapon_message
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed


def draw_cost(stats: Stats, weapon: Weapon) -> Cost:
    return cost_of(stats, "draw", _usual_draw_cost(weapon), False, weapon)


def _usual_draw_cost(weapon: Weapon) -> Cost:
    return "free" if weapon.size == "small" else "simple"


def _called(weapons: Sequence[Weapon], name: str) -> Weapon | None:
    matches = [weapon for weapon in weapons if weapon.is_called(name)]
    return min(matches, key=lambda weapon: weapon.name != name, default=None)


def _not_carried(fighter: L5rFighter, name: str) -> Message:
    if not fighter.carried:
        return say("l5r.refusal.no_weapon", who=fighter.name)
    carried = list(map(weapon_message, fighter.carried))
    return say("l5r.refusal.unknown_weapon", who=fighter.name, weapon=name, weapons=carried)


class Draw(TurnCommand, frozen=True, kw_only=True, tag="draw"):
    weapon: WeaponName
    off_hand: bool = False

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        weapon = _called(fighter.carried, self.weapon)
        if weapon is None:
            return _not_carried(fighter, self.weapon)
        there = fighter.off_hand if self.off_hand else fighter.held
        return say("l5r.refusal.already_in_hand", weapon=weapon.name) if weapon == there else None

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        weapon = self._weapon(fighter)
        for one in (weapon, fighter.held) if self.off_hand else ():
            if one and needs_both_hands(stats_of(fight, fighter), one):
                return say("l5r.refusal.both_hands", weapon=one.name)
        return unless_allowed(fight, fighter, _usual_draw_cost(weapon), "draw", weapon=weapon)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        weapon = self._weapon(fighter)
        cost = draw_cost(stats_of(fight, fighter), weapon)
        charge(fight, fighter, _usual_draw_cost(weapon), "draw", weapon=weapon)
        take_in_hand(fight, fighter, weapon, off_hand=self.off_hand)
        fight.tell("l5r.fact.draws", fighter.id, weapon=weapon.name, cost=cost)

    def _weapon(self, fighter: L5rFighter) -> Weapon:
        weapon = _called(fighter.carried, self.weapon)
        assert weapon
        return weapon

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        for weapon in dict.fromkeys(fighter.carried):
            if weapon != fighter.held and not weapon.attack:
                label = say("l5r.do.draw", weapon=weapon.name, cost=draw_cost(stats_of(fight, fighter), weapon))
                yield Offer(cls(who=fighter.id, weapon=weapon.name), label)
        stats, spare = stats_of(fight, fighter), list(fighter.carried)
        if fighter.held and fighter.held in spare and not needs_both_hands(stats, fighter.held):
            spare.remove(fighter.held)
            for weapon in dict.fromkeys(spare):
                if weapon != fighter.off_hand and not weapon.attack and not needs_both_hands(stats, weapon):
                    label = say("l5r.do.draw_off_hand", weapon=weapon.name, cost=draw_cost(stats, weapon))
                    yield Offer(
                        cls(who=fighter.id, weapon=weapon.name, off_hand=True),
                        label,
                        (),
                        "l5r.rule.two_weapons",
                        place="rare",
                    )


class Drop(TurnCommand, frozen=True, kw_only=True, tag="drop"):
    """With no `weapon`, the one in hand."""

    weapon: WeaponName | None = None
    off_hand: bool = False

    def _weapon(self, fighter: L5rFighter) -> Weapon | None:
        if self.off_hand:
            return fighter.off_hand
        return fighter.held if self.weapon is None else _called(fighter.carried, self.weapon)

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self._weapon(fighter):
            return None
        return _not_carried(fighter, self.weapon) if self.weapon else say("l5r.refusal.no_weapon", who=fighter.name)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        return unless_allowed(fight, fighter, "free", "drop")

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        weapon = self._weapon(fighter)
        assert weapon
        charge(fight, fighter, "free", "drop")
        let_go(fight, fighter, weapon, off_hand=self.off_hand)
        fight.tell("l5r.fact.drops", fighter.id, weapon=weapon.name)

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if fighter.held:
            yield Offer(cls(who=fighter.id), say("l5r.do.drop", weapon=fighter.held.name), place="rare")
        if fighter.off_hand:
            yield Offer(
                cls(who=fighter.id, off_hand=True), say("l5r.do.drop", weapon=fighter.off_hand.name), place="rare"
            )


class PickUp(TurnCommand, frozen=True, kw_only=True, tag="pick_up"):
    """With no `weapon`, its own, or failing that whatever lies near."""

    weapon: WeaponName | None = None

    def _dropped(self, fight: L5rFight, fighter: L5rFighter) -> Dropped | None:
        lying = [
            dropped
            for dropped in reversed(fight.ground)
            if (self.weapon is None or dropped.weapon.is_called(self.weapon))
            and (
                not dropped.weapon.attack or dropped.weapon in fighter.sheet.held_attacks
            )  # Its pools are its owner's.
            and (dropped.owner == fighter.id or not fight.fighters[dropped.owner].unseen)
        ]
        return min(lying, key=lambda one: (not _at_hand(fighter, one), one.owner != fighter.id), default=None)

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        return None if self._dropped(fight, fighter) else say("l5r.refusal.nothing_to_pick_up")

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        dropped = self._dropped(fight, fighter)
        assert dropped
        too_far = None if _at_hand(fighter, dropped) else say("l5r.refusal.weapon_too_far", weapon=dropped.weapon.name)
        return unless_allowed(fight, fighter, _pick_up_cost(dropped), "pick_up") or too_far

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        dropped = self._dropped(fight, fighter)
        assert dropped
        charge(fight, fighter, _pick_up_cost(dropped), "pick_up")
        take_off_ground(fight, dropped)
        fighter.carried += (dropped.weapon,)
        take_in_hand(fight, fighter, dropped.weapon)
        fight.tell("l5r.fact.picks_up", fighter.id, weapon=dropped.weapon.name, cost=_pick_up_cost(dropped))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        for name in dict.fromkeys(dropped.weapon.name for dropped in fight.ground):
            command = cls(who=fighter.id, weapon=name)
            if dropped := command._dropped(fight, fighter):
                yield Offer(command, say("l5r.do.pick_up", weapon=name, cost=_pick_up_cost(dropped)), place="usual")


def _pick_up_cost(dropped: Dropped) -> Cost:
    return "complex" if dropped.far else "simple"


def _at_hand(fighter: L5rFighter, dropped: Dropped) -> bool:
    return within(fighter.at, dropped.at, CLOSE)
