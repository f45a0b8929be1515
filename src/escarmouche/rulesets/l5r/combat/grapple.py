"""Grappling: seizing a fighter, and what the one in control may do (G1, G4)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal, get_args

from msgspec import field
from msgspec.structs import astuple

from escarmouche.abilities.entries import Ticks
from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Offer
from escarmouche.engine.fields import target_field
from escarmouche.engine.schema import AmountText, Bonus, FieldFaults, FighterId
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.combat.attack import Attack, RollToHit
from escarmouche.rulesets.l5r.combat.blows import announce_hit
from escarmouche.rulesets.l5r.model.equipment import UNARMED
from escarmouche.rulesets.l5r.model.state import Blow, Cost, Hold, L5rFight, L5rFighter, distance
from escarmouche.rulesets.l5r.powers.ticks import tick_fields, ticks_of
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.restrictions import allowing
from escarmouche.rulesets.l5r.rolls.weapons import styled
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.turn.commands import boost_flags
from escarmouche.rulesets.l5r.turn.stances import acting_stats
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed

Way = Literal["hit", "throw", "break"]
_BARE_HANDS = styled(UNARMED, "grapple")


class Grapple(TurnCommand, frozen=True, kw_only=True, tag="grapple"):
    """With no `way`, it seizes its target. A boost goes on its one roll, which it may name as an attack does."""

    target: FighterId | None = None
    way: Way | None = field(default=None, name="with")
    center: bool | Literal["attack", "damage"] = False
    void: bool | Literal["attack", "damage"] = False
    use: Ticks = ()
    bonus: AmountText | None = None
    tn_bonus: Bonus = 0

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "tn_bonus")

    @property
    def has_odds(self) -> bool:  # type: ignore[override]
        return self._roll is not None

    @property
    def _roll(self) -> Literal["attack", "damage"] | None:
        return "attack" if self.way is None else "damage" if self.way == "hit" else None

    @property
    def _price(self) -> tuple[Cost, str, bool]:
        """Its cost, its kind of action, and whether it is offensive."""
        return ("simple", "grapple", False) if self.way == "break" else ("complex", "grapple", True)

    def faults(self) -> FieldFaults:
        if self.way is None and self.target is None:
            yield "target", say("l5r.fault.grapple_what")
        for name in ("center", "void"):
            if getattr(self, name) not in (False, self._roll, self._roll is not None):
                yield name, say("l5r.fault.no_such_roll")
        for name in ("use", "bonus", "tn_bonus") if self.way else ():
            if getattr(self, name):
                yield name, say("l5r.fault.no_such_roll")

    def _attack(self, fighter: L5rFighter) -> Attack:
        """The unarmed attack that it is made of."""
        target = fighter.grappling.other if self.way and fighter.grappling else self.target
        assert target
        return Attack(
            who=self.who,
            force=self.force,
            target=target,
            weapon=UNARMED.name,
            center=self._roll if self.center else None,
            void=self._roll if self.void else None,
            use=self.use,
            bonus=self.bonus,
            tn_bonus=self.tn_bonus,
        )

    def reaches(self, fight: L5rFight) -> tuple[str, ...]:
        hold = fight.fighters[self.who].grappling
        return (hold.other,) if self.way and hold else ()

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.way:
            if fighter.grappling is None or self.target not in (None, fighter.grappling.other):
                return say("l5r.refusal.not_grappling", who=fight.fighters[self.target or self.who].name)
            return None
        attack = self._attack(fighter)
        target = fight.fighters[attack.target]
        return attack.impossible(fight) or _unless_free(fighter) or _unless_free(target)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.way and fighter.grappling and not fighter.grappling.control:
            return say("l5r.refusal.no_control", who=fighter.name)
        if (refusal := unless_allowed(fight, fighter, *self._price)) or self._roll is None:
            return refusal
        attack = self._attack(fighter)
        own = ticking(fight, fighter, acting_stats(fight, fighter), ticks_of(fighter, self.use))
        theirs = facing(fight, fighter, own, fight.fighters[attack.target])
        return attack.unless_may_strike(fight, fighter, own, theirs, UNARMED if self.way else _BARE_HANDS)

    def ruling(self, fight: L5rFight) -> Offer | None:
        asked = self.use and self._attack(fight.fighters[self.who]).ruling(fight)
        return Offer(self, say("l5r.do.grapple")) if asked else None

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, *self._price)
        attack = self._attack(fighter)
        other = fight.fighters[attack.target]
        if self.way:
            fight.tell(f"l5r.fact.grapple_{self.way}", fighter.id, other.id)
        if self.way == "hit":
            margin = fight.setting.options.feint_margin
            RollToHit(attack, UNARMED, fighter.sheet.rank, margin).hit(fight, attack, 0, special=True)
        elif self.way:
            remove_condition(fight, fighter, "grappled")
            if self.way == "throw":
                add_condition(fight, other, "prone")
        elif "entangled" in other.conditions:
            _seize(fight, fighter, other)
        else:
            fight.tell("l5r.fact.lunges", fighter.id, other.id)
            place = len(fight.agenda)
            attack.strike(fight, fighter, _BARE_HANDS)
            fight.agenda[place] = RollToSeize(*astuple(fight.agenda[place]))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if hold := fighter.grappling:
            other = hold.other if any(one.id == hold.other for one in known) else None
            no_void = not allowing(stats_of(fight, fighter), "void_on_damage", UNARMED)
            boosts = tuple(flag for flag in boost_flags(fighter) if not (no_void and flag.name == "void"))
            for way in get_args(Way):
                yield Offer(
                    cls(who=fighter.id, target=other, way=way),
                    say(f"l5r.do.grapple_{way}"),
                    boosts if way == "hit" else (),
                    "l5r.rule.control",
                    place="main" if way == "hit" else "usual",
                    queueable=True,
                )
            return
        free = [one for one in known if one is not fighter and not _unless_free(one)]
        if foes := [one for one in free if one.side != fighter.side]:
            nearest = min(foes, key=lambda foe: distance(fighter.at, foe.at) or 0)
            aim = target_field(foes, [one for one in free if one.side == fighter.side])
            fields = (aim, *tick_fields(fighter, "attack"), *boost_flags(fighter))
            command = cls(who=fighter.id, target=nearest.id)
            yield Offer(command, say("l5r.do.grapple"), fields, "l5r.rule.grapple", place="rare", queueable=True)


def _unless_free(fighter: L5rFighter) -> Message | None:
    return say("l5r.refusal.in_grapple", who=fighter.name) if fighter.grappling else unless_fighting(fighter)


def _seize(fight: L5rFight, fighter: L5rFighter, target: L5rFighter) -> None:
    fight.tell("l5r.fact.seizes", fighter.id, target.id)
    for one, other in ((fighter, target), (target, fighter)):
        one.grappling = Hold(other.id, control=one is fighter)
        add_condition(fight, one, "grappled")


class RollToSeize(RollToHit, frozen=True, tag="roll_to_seize"):
    def hit(self, fight: L5rFight, attack: Attack, feint: int, special: bool) -> None:
        fighter, target = fight.fighters[attack.who], fight.fighters[attack.target]
        # A guard who has stepped in may be no one to seize.
        too_big = "huge" in target.sheet.all_tags and not attack.force
        if not (_unless_free(fighter) or _unless_free(target) or too_big):
            _seize(fight, fighter, target)
        announce_hit(fight, fighter, target, 0, Blow(self.weapon, self.ticks))
