"""The attack command and its steps: to hit, damage, opposed Strength, a second attack."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from escarmouche.abilities.entries import Ticks
from escarmouche.abilities.queries import ignoring
from escarmouche.abilities.rulebook import Element
from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.fields import Field
from escarmouche.engine.modifiers import Modifier
from escarmouche.engine.schema import AmountText, Bonus, FighterId, Metres
from escarmouche.engine.steps import Ask, Chance, Consequence, Question, Step
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other, unless_present
from escarmouche.rulesets.l5r.combat.attack_form import attack_fields
from escarmouche.rulesets.l5r.combat.blows import announce_hit, remember_attack, warn_guards
from escarmouche.rulesets.l5r.combat.contests import RollContest
from escarmouche.rulesets.l5r.combat.damage import Hit
from escarmouche.rulesets.l5r.combat.holding import LeaveAtFeet, in_hand
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import UNARMED, Weapon, WeaponName
from escarmouche.rulesets.l5r.model.state import COSTS, SLACK, Blow, L5rFight, L5rFighter, distance
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.powers.ticks import (
    forbidden_tick,
    has_action,
    impossible_tick,
    needs_ruling,
    pay_for_ticks,
    ticks_of,
)
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, stats_of, ticking
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, boost_refusal, declare, offer_center, record
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import defense_of
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.pools import dice_part
from escarmouche.rulesets.l5r.rolls.raises import (
    RAISE,
    Raises,
    declared_in,
    earmarked_raises,
    feint_bonus,
    feint_threshold,
    manoeuvre_cost,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, is_helpless, refusal_by, rule_against
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.rolls.situations import MOMENTS
from escarmouche.rulesets.l5r.rolls.weapons import (
    longest_reach,
    longest_throw,
    range_band,
    ready_weapons,
    styled,
    takes_void,
    weapon_message,
)
from escarmouche.rulesets.l5r.status.effects import Tidy
from escarmouche.rulesets.l5r.status.uses import has_use, spend_use
from escarmouche.rulesets.l5r.turn.stances import acting_stats
from escarmouche.rulesets.l5r.turn.turns import OutOfTurn, TurnCommand, charge, unless_affordable

BoostedRoll = Literal["attack", "damage", "contest"]
PLAIN_HIT = -1
_NO_RAISES: dict[str, Any] = {
    **dict.fromkeys(("increased_damage", "throw_far", "raises"), 0),
    **dict.fromkeys(("feint", "knockdown", "disarm", "extra_attack"), False),
}
_manoeuvres = lru_cache(maxsize=1024)(Manoeuvres)


class Attack(TurnCommand, frozen=True, kw_only=True, tag="attack"):
    target: FighterId
    weapon: WeaponName | None = None
    increased_damage: Raises = 0
    feint: bool = False
    knockdown: bool = False
    disarm: bool = False
    throw_far: Raises = 0
    extra_attack: bool = False
    pull: bool = False
    center: BoostedRoll | None = None
    void: BoostedRoll | None = None
    distance: Metres | None = None
    bonus: AmountText | None = None
    tn_bonus: Bonus = 0
    raises: Raises = 0
    thrown: bool = False
    off_hand: bool = False
    use: Ticks = ()

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "tn_bonus")
    has_odds = True

    def weapon_used(self, fighter: L5rFighter) -> Weapon | None:
        if self.off_hand:
            return fighter.off_hand
        if self.weapon is None:
            return fighter.held if fighter.held and not fighter.held.attack else ready_weapons(fighter)[0]
        weapons = (*ready_weapons(fighter), UNARMED, *fighter.carried, *fighter.sheet.held_attacks)
        exact = (weapon for weapon in weapons if weapon.name == self.weapon)
        return next(exact, None) or next((weapon for weapon in weapons if weapon.is_called(self.weapon)), None)

    def wielded(self, fight: L5rFight, fighter: L5rFighter) -> Weapon:
        """Its weapon, in the way that it is used."""
        weapon = fighter.held
        if weapon is None or weapon.attack or self.weapon or self.off_hand:
            weapon = self.weapon_used(fighter)
            assert weapon
        if fighter.off_hand:
            named = self.weapon is not None and weapon == fighter.off_hand != fighter.held
            if self.off_hand or named or getattr(head_step(fight), "off_hand", False):
                weapon = styled(fighter.off_hand, "off_hand")
        if weapon.kind == "lance" and "mounted" in fighter.conditions and MOMENTS["just_moved"](fight, fighter):
            weapon = styled(weapon, "charge")
        return styled(weapon, "thrown") if self.thrown and not weapon.ranged else weapon

    def manoeuvres(self, own: Stats, weapon: Weapon, target: Stats) -> Manoeuvres:
        return _manoeuvres(
            self.increased_damage,
            manoeuvre_cost(own, weapon, "feint") if self.feint else 0,
            manoeuvre_cost(own, weapon, "knockdown", target) if self.knockdown else 0,
            manoeuvre_cost(own, weapon, "disarm") if self.disarm else 0,
            self.throw_far,
            manoeuvre_cost(own, weapon, "extra_attack") if self.extra_attack else 0,
            self.raises,
        )

    def metres(self, fight: L5rFight) -> float | None:
        on_map = distance(fight.fighters[self.who].at, fight.fighters[self.target].at)
        return self.distance if on_map is None else on_map

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        target = fight.fighters[self.target]
        if self.off_hand and fighter.off_hand is None:
            return say("l5r.refusal.empty_off_hand", who=fighter.name)
        if self.use and (refusal := impossible_tick(fighter, self.use, "attack")):
            return refusal
        if self.weapon is not None and self.weapon_used(fighter) is None:
            ready = list(map(weapon_message, ready_weapons(fighter)))
            return say("l5r.refusal.unknown_weapon", who=fighter.name, weapon=self.weapon, weapons=ready)
        if self.knockdown and self.disarm:
            return say("l5r.refusal.knockdown_with_disarm")
        if self.disarm and target.held is None:
            return say("l5r.refusal.nothing_to_disarm", target=target.name)
        if self.throw_far and not self.disarm:
            return say("l5r.refusal.throw_needs_disarm")
        return unless_other(fighter, target) or unless_present(target)

    def out_of_turn(self, fight: L5rFight) -> Message | None:
        return None if fight.agenda or fight.active == self.who else TurnCommand.out_of_turn(self, fight)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        weapon, own = self.wielded(fight, fighter), acting_stats(fight, fighter)
        kind = "attack"
        if self.use:
            own, kind = ticking(fight, fighter, own, ticks_of(fighter, self.use)), self._kind(fight, fighter)
        theirs = facing(fight, fighter, own, fight.fighters[self.target])
        if not fight.agenda:  # A second attack is part of the action already paid for.
            cost, minded = weapon.action or fighter.sheet.attack_action, theirs if own.rules.reads_other else None
            if refusal := unless_affordable(fight, fighter, cost, kind, True, weapon, own, minded):
                return refusal
        elif isinstance(step := fight.agenda[-1], OutOfTurn):
            return step.forbids(fight, self)
        elif self._surcharge(fight, fighter) > fight.simple_left:
            return say("l5r.refusal.no_action_left")
        return self.unless_may_strike(fight, fighter, own, theirs, weapon)

    def _surcharge(self, fight: L5rFight, fighter: L5rFighter) -> int:
        """In Simple Actions. A Complex tick on a second attack makes the whole action Complex."""
        follows = self.use and fight.active == self.who and MOMENTS["following_up"](fight, fighter)
        return COSTS["complex"] - fight.last_cost if follows and has_action(fighter, self.use, "complex") else 0

    def _kind(self, fight: L5rFight, fighter: L5rFighter) -> str:
        """An attack that a tick makes Free is limited by that tick's own terms, and not to one a round."""
        return f"attack {fight.simple_left}" if self.use and has_action(fighter, self.use, "free") else "attack"

    def unless_may_strike(
        self, fight: L5rFight, fighter: L5rFighter, own: Stats, theirs: Stats, weapon: Weapon
    ) -> Message | None:
        """All but what the attack costs."""
        target = fight.fighters[self.target]
        if self.weapon is not None and self.weapon_used(fighter) not in (
            *ready_weapons(fighter),
            UNARMED,
            fighter.off_hand,
        ):
            return say("l5r.refusal.not_in_hand", weapon=weapon.name)
        if self.thrown and "thrown" in weapon.style and not longest_throw(in_hand(fighter, weapon) or UNARMED):
            return say("l5r.refusal.not_for_throwing", weapon=weapon.name)
        manoeuvres = self.manoeuvres(own, weapon, theirs)
        rule, too_many = _restrictions(own, weapon, theirs if own.minds(theirs) else None, manoeuvres)
        if rule:
            return refusal_by(rule, fighter)
        metres = self.metres(fight) if weapon.range is not None or fighter.at else None
        if metres is not None and metres > (reach := longest_reach(fighter.sheet, weapon)) + SLACK:
            return say("l5r.refusal.out_of_reach", target=target.name, metres=metres, reach=reach)
        if self.extra_attack and (fight.attacked or fight.agenda):
            return say("l5r.refusal.extra_attack_first")
        if self.void == "damage" and not takes_void(weapon):
            allowed = allowing(own, "void_on_damage", weapon)
            if not allowed or not has_use(fight, fighter, allowed.label.entry):
                return say("l5r.refusal.void_damage_katana")
        if self.use:
            context = attack_context(
                own, weapon, None, NO_DEFENSE, range_band(fighter.sheet, weapon, metres), manoeuvres
            )
            declared = replace(context, boosts=("void",) * bool(self.void) + ("center",) * bool(self.center))
            too_many = too_many or forbidden_tick(fight, fighter, self.use, declared, target, self.metres(fight))
        return too_many or (boost_refusal(fighter, self.center, self.void) if self.center or self.void else None)

    def perform(self, fight: L5rFight) -> None:
        if not fight.agenda:
            super().perform(fight)
        elif isinstance(step := fight.agenda[-1], OutOfTurn):
            step.answer(fight, self)
        else:
            fighter = fight.fighters[self.who]
            weapon = self.wielded(fight, fighter)
            fight.simple_left = max(fight.simple_left - self._surcharge(fight, fighter), 0)
            fight.agenda.pop()
            self.strike(fight, fighter, weapon)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        weapon, own, kind = self.wielded(fight, fighter), stats_of(fight, fighter), "attack"
        if self.use:
            own, kind = ticking(fight, fighter, own, ticks_of(fighter, self.use)), self._kind(fight, fighter)
        theirs = facing(fight, fighter, own, fight.fighters[self.target]) if own.rules.reads_other else None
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
        lenient = special and allowing(ticking(fight, fighter, stats_of(fight, fighter), ticks), "plain_hit", weapon)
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

    def ruling(self, fight: L5rFight) -> Offer | None:
        fields = tuple(Field(name, "count") for name in ("throw_far", "raises") if getattr(self, name))
        ruled = self.throw_far or needs_ruling(fight.fighters[self.who], self.use)
        return Offer(self, say("l5r.do.attack"), fields) if ruled else None

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        foes = [foe for foe in known if foe.side != fighter.side and foe.status == "fighting"]
        if not foes:
            return
        nearest = min(foes, key=lambda foe: distance(fighter.at, foe.at) or 0)
        yield Offer(
            cls(who=fighter.id, target=nearest.id),
            say("l5r.do.attack"),
            tuple(attack_fields(fighter, foes, known)),
            "l5r.rule.attacking",
            place="main",
            form_label=say("l5r.form.attack"),
            aimed_label="common.form.attack_on",
            queueable=True,
            shared="after_row",
        )


@lru_cache(maxsize=CACHE_SIZE)
def _restrictions(
    own: Stats, weapon: Weapon, target: Stats | None, manoeuvres: Manoeuvres
) -> tuple[Element | None, Message | None]:
    """The rule that forbids such an attack, and why its raises are refused."""
    context = attack_context(own, weapon, target, manoeuvres=manoeuvres)
    return rule_against(context, "attack"), raise_refusal(context)


def _still_facing(fight: L5rFight, attack: Attack) -> bool:
    attacker, target = fight.fighters[attack.who], fight.fighters[attack.target]
    return attacker.status == "fighting" and target.status not in ("fled", "due")


def _sides(fight: L5rFight, attack: Attack, ticks: tuple[str, ...]) -> tuple[L5rFighter, Stats, Stats]:
    attacker = fight.fighters[attack.who]
    own = ticking(fight, attacker, stats_of(fight, attacker), ticks) if ticks else stats_of(fight, attacker)
    return attacker, own, facing(fight, attacker, own, fight.fighters[attack.target])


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

    def stands(self, fight: L5rFight) -> bool:
        return _still_facing(fight, self.attack)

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
        if special:
            _, own, theirs = _sides(fight, attack, self.ticks)
            if ignoring(scope_of(Context(own, "damage", theirs, weapon=weapon)), "damage_roll"):
                announce_hit(fight, attacker, fight.fighters[attack.target], 0, Blow(weapon, self.ticks))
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

    def stands(self, fight: L5rFight) -> bool:
        return _still_facing(fight, self.attack)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        attack, weapon = self.attack, self.weapon
        attacker, own, theirs = _sides(fight, attack, self.ticks)
        context = damage_context(
            own, weapon, theirs if own.minds(theirs) else None, attack.manoeuvres(own, weapon, theirs)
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
