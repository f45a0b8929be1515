"""An attack as it is played: to hit, damage, opposed Strength, a second attack."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from escarmouche.abilities.queries import ignoring
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.modifiers import Modifier
from escarmouche.engine.steps import Ask, Chance, Consequence, Question, Step
from escarmouche.messages import say
from escarmouche.rulesets.l5r.combat.blows import announce_hit, remember_attack, warn_guards
from escarmouche.rulesets.l5r.combat.contests import RollContest
from escarmouche.rulesets.l5r.combat.damage import Hit
from escarmouche.rulesets.l5r.combat.declaring import DeclaredAttack
from escarmouche.rulesets.l5r.combat.holding import LeaveAtFeet, in_hand
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import Blow, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.powers.ticks import (
    pay_for_ticks,
    ticks_of,
)
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, may_have, stats_of, ticking
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, declare, offer_center, record
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import defense_of
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.facing import facing_in_blow
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.paring import in_a_blow
from escarmouche.rulesets.l5r.rolls.pools import dice_part
from escarmouche.rulesets.l5r.rolls.raises import (
    RAISE,
    declared_in,
    earmarked_raises,
    feint_bonus,
    feint_threshold,
)
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, is_helpless
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.rolls.weapons import (
    range_band,
    takes_void,
)
from escarmouche.rulesets.l5r.status.effects import Tidy
from escarmouche.rulesets.l5r.status.uses import spend_use
from escarmouche.rulesets.l5r.turn.turns import OutOfTurn, charge

PLAIN_HIT = -1
_NO_RAISES: dict[str, Any] = {
    **dict.fromkeys(("increased_damage", "throw_far", "raises"), 0),
    **dict.fromkeys(("feint", "knockdown", "disarm", "extra_attack"), False),
}


class Attack(DeclaredAttack, frozen=True, kw_only=True, tag="attack"):
    def perform(self, fight: L5rFight) -> None:
        if not fight.agenda:
            super().perform(fight)
        elif isinstance(step := fight.agenda[-1], OutOfTurn):
            step.answer(fight, self)
        else:
            fighter = fight.fighters[self.who]
            weapon = self.wielded(fight, fighter)
            fight.simple_left = max(fight.simple_left - self.surcharge(fight, fighter), 0)
            fight.agenda.pop()
            self.strike(fight, fighter, weapon)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        weapon, own, kind = self.wielded(fight, fighter), stats_of(fight, fighter), "attack"
        if self.use:
            own, kind = ticking(fight, fighter, own, ticks_of(fighter, self.use)), self.action_kind(fight, fighter)
        theirs = facing_in_blow(fight, fighter, own, fight.fighters[self.target]) if own.rules.reads_other else None
        charge(fight, fighter, weapon.action or fighter.sheet.attack_action, kind, True, weapon, own, theirs)
        self.strike(fight, fighter, weapon)
        fight.attacked |= fight.active == fighter.id

    def strike(self, fight: L5rFight, fighter: L5rFighter, weapon: Weapon, free_raises: int = 0) -> None:
        """Plan the attack, whatever action it is part of."""
        ticks: tuple[str, ...] = ()
        first: Sequence[Step] = ()
        if self.use:
            ticks, first = ticks_of(fighter, self.use), pay_for_ticks(fight, fighter, self.use, self.target)
        special = ticks or has_own_rules(fighter)
        lenient = None
        if ticks or (special and may_have(fighter, "plain_hit")):
            lenient = allowing(ticking(fight, fighter, stats_of(fight, fighter), ticks), "plain_hit", weapon)
        margin = fight.setting.options.feint_margin
        earmarked = 0
        if lenient and self.knockdown:
            _, own, theirs = _sides(fight, self, ticks)
            earmarked = earmarked_raises(
                attack_context(own, weapon, theirs, manoeuvres=self.manoeuvres(own, weapon, theirs))
            )
        fight.agenda.append(
            RollToHit(self, weapon, fighter.sheet.rank, margin, ticks, bool(lenient), free_raises, earmarked)
        )
        if self.center or self.void or fighter.boosts or fighter.center_ready:
            self.prepare(fight, fighter, "attack")
        if fight.guards or has_own_rules(fight.fighters[self.target]):
            fight.then(WarnTarget())
            warn_guards(fight, fighter, (self.target,), weapon)
        if special:
            announce(fight, "attacks", fighter, self.target, ticks=ticks, weapon=weapon)
            fight.then(*first)

    def prepare(self, fight: L5rFight, fighter: L5rFighter, roll: str) -> None:
        """Put on the roll just planned what was declared for it."""
        if self.center or self.void or fighter.boosts:
            declare(fighter, self.center == roll, self.void == roll)
        if self.center is None and fighter.center_ready:
            offer_center(fight, fighter, roll)


def _still_facing(step: "RollToHit | RollDamage", fight: L5rFight) -> bool:
    attacker, target = fight.fighters[step.attack.who], fight.fighters[step.attack.target]
    return attacker.status == "fighting" and target.status not in ("fled", "due")


def _sides(fight: L5rFight, attack: Attack, ticks: tuple[str, ...]) -> tuple[L5rFighter, Stats, Stats]:
    attacker = fight.fighters[attack.who]
    own = ticking(fight, attacker, stats_of(fight, attacker), ticks) if ticks else stats_of(fight, attacker)
    theirs = facing_in_blow(fight, attacker, own, fight.fighters[attack.target])
    if own.effects or theirs.effects or own.blow_watch or theirs.blow_watch:  # Others have few enough stats as it is.
        own, theirs = in_a_blow(own, theirs)
    return attacker, own, theirs


def deals_no_damage(own: Stats, weapon: Weapon, theirs: Stats) -> bool:
    if not (own.rules.ignoring or theirs.rules.ignoring):
        return False
    return ignoring(scope_of(Context(own, "damage", theirs, weapon=weapon)), "damage_roll") is not None


class WarnTarget(Consequence, frozen=True, tag="warn_target"):
    """It comes once no guard can step in any more."""

    def run(self, fight: L5rFight) -> None:
        step = next(step for step in reversed(fight.agenda) if isinstance(step, RollToHit))
        announce(fight, "attacked", fight.fighters[step.attack.target], step.who, weapon=step.weapon)


class RollToHit(Chance, frozen=True, tag="roll_to_hit"):
    """It holds the attacker's rank and the Feint option so that `effect` needs nothing but the roll.

    A `lenient` one that misses only through its raises is a plain hit, without the free raises `earmarked` for them.
    """

    attack: Attack
    weapon: Weapon
    rank: int
    feint_margin: str
    ticks: tuple[str, ...] = ()
    lenient: bool = False
    free_raises: int = 0
    earmarked: int = 0

    @property
    def who(self) -> str:
        return self.attack.who

    def redirected(self, target: str, instead: str) -> "RollToHit":
        return replace(self, attack=replace(self.attack, target=instead)) if self.attack.target == target else self

    stands = _still_facing

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        attack, weapon = self.attack, self.weapon
        attacker, own, theirs = _sides(fight, attack, self.ticks)
        band = range_band(attacker.sheet, weapon, attack.metres(fight)) if weapon.range is not None else 0
        defense = defense_of(fight, fight.fighters[attack.target])
        context = attack_context(own, weapon, theirs, defense, band, attack.manoeuvres(own, weapon, theirs))
        if attack.bonus or attack.tn_bonus or self.free_raises:
            bonus = dice_part("common.part.gm_bonus", "GM", attack.bonus or "0")
            cover = Modifier("l5r.arg.tn_bonus", "GM", attack.tn_bonus)
            context = replace(context, extra=(bonus,), tn=(cover,), free_raises=self.free_raises)
        return (roll_request(attacker, context, attack.target),)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> int | None:
        """None for a miss, PLAIN_HIT, or else what the Feint adds."""
        tn = requests[0].tn
        assert tn
        if totals[0] < tn.total:
            plain = self.lenient and totals[0] >= tn.total - declared_in(tn) + RAISE * self.earmarked
            return PLAIN_HIT if plain else None
        return feint_bonus(totals[0], tn, self.feint_margin, self.rank) if self.attack.feint else 0

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        attack, weapon, (roll,) = self.attack, self.weapon, rolls
        attacker, target = fight.fighters[attack.who], fight.fighters[attack.target]
        feint = self.effect((roll.request,), (roll.total,))
        record(fight, "l5r.fact.misses" if feint is None else "l5r.fact.hits", roll, attack.target)
        special = self.ticks or fight.guards or has_own_rules(attacker) or has_own_rules(target)
        if feint == PLAIN_HIT:
            fight.tell("l5r.fact.plain_hit", attack.who)
            attack, feint = replace(attack, **_NO_RAISES), 0
        if feint is not None and attack.extra_attack:
            off_hand = bool(special and allowing(stats_of(fight, attacker), "off_hand_second"))
            fight.then(*[Tidy()] * fight.lasting, SecondAttack(attack.who, attack.target, off_hand))
        if special:
            remember_attack(fight, attacker, target, weapon, roll)
            announce(fight, "after_attacked", target, attack.who, weapon=weapon)
        if weapon.style and "thrown" in weapon.style and (held := in_hand(attacker, weapon)):
            fight.then(LeaveAtFeet(attack.who, attack.target, held, "off_hand" in weapon.style))
        if feint is None:
            if special:
                announce(fight, "fails", attacker, attack.target, ticks=self.ticks, weapon=weapon)
            return
        if attack.feint and roll.request.tn:  # These numbers are the target's as much as the attacker's.
            over = feint_threshold(roll.request.tn, self.feint_margin)
            args: dict[str, Value] = {"total": roll.total, "over": over, "rank": self.rank, "bonus": feint}
            fight.facts.append(Fact("l5r.fact.feint", attack.who, args=args, partner=attack.target))
        self.hit(fight, attack, feint, bool(special))

    def hit(self, fight: L5rFight, attack: Attack, feint: int, special: bool) -> None:
        """`special`: some ability may have a say."""
        attacker, weapon = fight.fighters[attack.who], self.weapon
        if attack.knockdown or attack.disarm:
            fight.then(StartContest(attack, weapon, self.ticks))
        target = fight.fighters[attack.target]
        if special and (self.ticks or may_have(attacker, "damage_roll") or may_have(target, "other.damage_roll")):
            _, own, theirs = _sides(fight, attack, self.ticks)
            if deals_no_damage(own, weapon, theirs):
                announce_hit(fight, attacker, target, 0, Blow(weapon, self.ticks))
                return
        fight.agenda.append(RollDamage(attack, weapon, feint, self.ticks))
        if attack.center or attack.void or attacker.boosts or attacker.center_ready:
            attack.prepare(fight, attacker, "damage")
        if special:
            announce(fight, "before_damage", attacker, attack.target, ticks=self.ticks, weapon=weapon)


class RollDamage(Chance, frozen=True, tag="roll_damage"):
    attack: Attack
    weapon: Weapon
    feint: int = 0
    ticks: tuple[str, ...] = ()

    stands = _still_facing

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        attack, weapon = self.attack, self.weapon
        attacker, own, theirs = _sides(fight, attack, self.ticks)
        context = damage_context(
            own,
            weapon,
            theirs if own.rules.reads_other or theirs.rules.changes_other else None,
            attack.manoeuvres(own, weapon, theirs),
        )
        if attack.pull or self.feint:
            feint = Modifier("l5r.arg.feint", "M3", self.feint)
            context = replace(context, pull=attack.pull, extra=(*context.extra, feint))
        return (roll_request(attacker, context, attack.target),)

    def gist(self) -> "RollDamage":
        return replace(self, feint=0)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        attack, (roll,), blow = self.attack, rolls, Blow(self.weapon, self.ticks)
        attacker, target = fight.fighters[attack.who], fight.fighters[attack.target]
        special = self.ticks or has_own_rules(attacker) or has_own_rules(target)
        if special and "void" in attacker.boosts and not takes_void(self.weapon):
            allowed = allowing(stats_of(fight, attacker), "void_on_damage", self.weapon)
            spend_use(fight, attacker, allowed.label.entry if allowed else "")
        record(fight, "l5r.fact.pulled_damage" if attack.pull else "l5r.fact.damage", roll, attack.target)
        if special:
            announce_hit(fight, attacker, target, roll.total, blow)
        fight.agenda.append(Hit(attack.target, attack.who, roll.total, 0, blow))


class StartContest(Consequence, frozen=True, tag="start_contest"):
    attack: Attack
    weapon: Weapon
    ticks: tuple[str, ...] = ()

    def run(self, fight: L5rFight) -> None:
        attack = self.attack
        stake = "knockdown" if attack.knockdown else "throw_far" if attack.throw_far else "disarm"
        steel = not self.weapon.wooden and self.weapon.attack is None and self.weapon.kind != "unarmed"
        contest = RollContest(attack.who, attack.target, stake, steel, self.ticks)
        if contest.stands(fight):
            declare(fight.fighters[attack.who], attack.center == "contest", attack.void == "contest")
            fight.then(OfferBoost((attack.who, attack.target), "contest", void_for=(attack.target,)), contest)


class SecondAttack(Ask, frozen=True, tag="second_attack"):
    """An `off_hand` one is made with that hand, whatever its command says."""

    who: str
    target: str
    off_hand: bool = False

    follows_up: ClassVar[bool] = True

    def stands(self, fight: L5rFight) -> bool:
        attacker = fight.fighters[self.who]
        able = attacker.status == "fighting" and not is_helpless(stats_of(fight, attacker))
        return able and bool(fight.foes_of(attacker))

    def questions(self, fight: L5rFight) -> list[Question]:
        prompt = say("l5r.ask.second_attack", who=fight.fighters[self.who].name)
        return [Question(self.who, "second_attack", prompt, optional=True)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, Attack) and command.who == self.who

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return Attack(who=who, target=self.target)
