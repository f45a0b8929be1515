"""The attack command and its steps: to hit, damage, opposed Strength, a second attack."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, Literal

from msgspec.structs import replace

from escarmouche.abilities.rulebook import Element
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value, meets
from escarmouche.engine.fields import Choice, Field, target_field, term_field
from escarmouche.engine.modifiers import Modifier
from escarmouche.engine.schema import AmountText, Bonus, FighterId, Metres
from escarmouche.engine.steps import Ask, Chance, Consequence, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other, unless_present
from escarmouche.rulesets.l5r.combat.contests import RollContest
from escarmouche.rulesets.l5r.combat.damage import Hit
from escarmouche.rulesets.l5r.model.context import Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import UNARMED, Weapon, WeaponName
from escarmouche.rulesets.l5r.model.state import SLACK, L5rFight, L5rFighter, distance
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, boost_refusal, declare, has_void, offer_center, record
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context
from escarmouche.rulesets.l5r.rolls.defenses import defense_of, reduction_ignored
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.pools import dice_part
from escarmouche.rulesets.l5r.rolls.raises import (
    DISARM_RAISES,
    EXTRA_ATTACK_RAISES,
    FEINT_RAISES,
    Raises,
    feint_bonus,
    feint_threshold,
    knockdown_raises,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.restrictions import is_helpless, refusal_by, rule_against
from escarmouche.rulesets.l5r.rolls.weapons import longest_reach, range_band, ready_weapons, takes_void, weapon_message
from escarmouche.rulesets.l5r.status.events import announce
from escarmouche.rulesets.l5r.turn.stances import acting_stats
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_affordable

BoostedRoll = Literal["attack", "damage", "contest"]
_BOOSTED_ROLLS = ("attack", "damage", "contest")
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

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "tn_bonus")
    has_odds = True

    def weapon_used(self, fighter: L5rFighter) -> Weapon | None:
        if self.weapon is None:
            return fighter.held if fighter.held and not fighter.held.attack else ready_weapons(fighter)[0]
        weapons = (*ready_weapons(fighter), UNARMED, *fighter.carried, *fighter.sheet.held_attacks)
        exact = (weapon for weapon in weapons if weapon.name == self.weapon)
        return next(exact, None) or next((weapon for weapon in weapons if weapon.is_called(self.weapon)), None)

    def manoeuvres(self, fight: L5rFight) -> Manoeuvres:
        return _manoeuvres(
            self.increased_damage,
            FEINT_RAISES * self.feint,
            knockdown_raises(stats_of(fight, fight.fighters[self.target])) if self.knockdown else 0,
            DISARM_RAISES * self.disarm,
            self.throw_far,
            EXTRA_ATTACK_RAISES * self.extra_attack,
        )

    def metres(self, fight: L5rFight) -> float | None:
        on_map = distance(fight.fighters[self.who].at, fight.fighters[self.target].at)
        return self.distance if on_map is None else on_map

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        target = fight.fighters[self.target]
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
        return None if fight.agenda else super().out_of_turn(fight)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        weapon = self.weapon_used(fighter)
        assert weapon
        # A second attack is part of the action already paid for.
        cost, own = fighter.sheet.attack_action, acting_stats(fight, fighter)
        refusal = None if fight.agenda else unless_affordable(fight, fighter, cost, "attack", True, weapon, own)
        return refusal or self._unless_may_strike(fight, fighter, own, weapon)

    def _unless_may_strike(self, fight: L5rFight, fighter: L5rFighter, own: Stats, weapon: Weapon) -> Message | None:
        target = fight.fighters[self.target]
        if self.weapon is not None and weapon not in (*ready_weapons(fighter), UNARMED):
            return say("l5r.refusal.not_in_hand", weapon=weapon.name)
        theirs = stats_of(fight, target)
        rule, too_many = _restrictions(own, weapon, theirs if own.minds(theirs) else None, self.manoeuvres(fight))
        if rule:
            return refusal_by(rule, fighter)
        metres = self.metres(fight) if weapon.range is not None or fighter.at else None
        if metres is not None and metres > (reach := longest_reach(fighter.sheet, weapon)) + SLACK:
            return say("l5r.refusal.out_of_reach", target=target.name, metres=metres, reach=reach)
        if self.extra_attack and (fight.attacked or fight.agenda):
            return say("l5r.refusal.extra_attack_first")
        if self.void == "damage" and not takes_void(weapon):
            return say("l5r.refusal.void_damage_katana")
        return too_many or boost_refusal(fighter, self.center, self.void)

    def perform(self, fight: L5rFight) -> None:
        if fight.agenda:
            fight.agenda.pop()
            self._strike(fight, fight.fighters[self.who])
        else:
            super().perform(fight)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        weapon = self._strike(fight, fighter)
        charge(fight, fighter, fighter.sheet.attack_action, "attack", True, weapon)
        fight.attacked |= fight.active == fighter.id

    def _strike(self, fight: L5rFight, fighter: L5rFighter) -> Weapon:
        weapon = self.weapon_used(fighter)
        assert weapon
        fight.then(RollToHit(self, weapon, fighter.sheet.rank, fight.setting.options.feint_margin))
        self.prepare(fight, fighter, "attack")
        return weapon

    def prepare(self, fight: L5rFight, fighter: L5rFighter, roll: str) -> None:
        """Put on the roll just planned what was declared for it."""
        if self.center or self.void or fighter.boosts:
            declare(fighter, self.center == roll, self.void == roll)
        if self.center is None and fighter.center_ready:
            offer_center(fight, fighter, roll)

    def ruling(self, fight: L5rFight) -> Offer | None:
        return Offer(self, say("l5r.do.attack"), (Field("throw_far", "count"),)) if self.throw_far else None

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        foes = [foe for foe in known if foe.side != fighter.side and foe.status == "fighting"]
        if not foes:
            return
        weapons = dict.fromkeys((*ready_weapons(fighter), UNARMED))
        choices = tuple(Choice(weapon.name, weapon_message(weapon)) for weapon in weapons)
        others = [
            one
            for one in known
            if one.status in ("out", "yielded") or (one.side, one.status) == (fighter.side, "fighting")
        ]
        fields = [
            target_field(foes, [one for one in others if one is not fighter]),
            *(
                [Field("weapon", "choice", choices, chips=True, rare=len(choices) < 3, own=True)]
                if len(choices) > 1
                else []
            ),
            Field("increased_damage", "count"),
            *(Field(name, "flag") for name in ("feint", "knockdown", "disarm", "extra_attack")),
            Field("pull", "flag", rare=True),
            Field("throw_far", "count", rare=True),
            *([_boost_field("center")] if fighter.center_ready else []),
            *([_boost_field("void")] if has_void(fighter) else []),
            *(
                [Field("distance", "number", rare=True)]
                if fighter.at is None and ready_weapons(fighter)[0].ranged
                else []
            ),
            Field("bonus", "amount", rare=True),
            Field("tn_bonus", "number", rare=True),
        ]
        nearest = min(foes, key=lambda foe: distance(fighter.at, foe.at) or 0)
        yield Offer(
            cls(who=fighter.id, target=nearest.id),
            say("l5r.do.attack"),
            tuple(fields),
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


def _boost_field(name: str) -> Field:
    return term_field(name, "common.roll", _BOOSTED_ROLLS, optional=True, size="small", own=True)


class RollToHit(Chance, frozen=True, tag="roll_to_hit"):
    """It holds the attacker's rank and the Feint option so that `effect` needs nothing but the roll."""

    attack: Attack
    weapon: Weapon
    rank: int
    feint_margin: str

    def stands(self, fight: L5rFight) -> bool:
        return _still_facing(fight, self.attack)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        attack, weapon = self.attack, self.weapon
        attacker, target = fight.fighters[attack.who], fight.fighters[attack.target]
        band = range_band(attacker.sheet, weapon, attack.metres(fight)) if weapon.range is not None else 0
        own, theirs = stats_of(fight, attacker), stats_of(fight, target)
        context = attack_context(own, weapon, theirs, defense_of(fight, target), band, attack.manoeuvres(fight))
        if attack.bonus or attack.tn_bonus:
            bonus = dice_part("common.part.gm_bonus", "GM", attack.bonus or "0")
            context = replace(context, extra=(bonus,), tn=(Modifier("l5r.arg.tn_bonus", "GM", attack.tn_bonus),))
        return (roll_request(attacker, context, attack.target),)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> int | None:
        """None for a miss, or else what the Feint adds."""
        tn = requests[0].tn
        if tn is None or not meets(requests[0], totals[0]):
            return None
        return feint_bonus(totals[0], tn, self.feint_margin, self.rank) if self.attack.feint else 0

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        attack, (roll,) = self.attack, rolls
        feint = self.effect((roll.request,), (roll.total,))
        record(fight, "l5r.fact.misses" if feint is None else "l5r.fact.hits", roll, attack.target)
        if feint is None:
            return
        if attack.feint and roll.request.tn:  # These numbers are the target's as much as the attacker's.
            over = feint_threshold(roll.request.tn, self.feint_margin)
            args: dict[str, Value] = {"total": roll.total, "over": over, "rank": self.rank, "bonus": feint}
            fight.facts.append(Fact("l5r.fact.feint", attack.who, args=args, partner=attack.target))
        if attack.extra_attack:
            fight.then(SecondAttack(attack.who, attack.target))
        announce(fight, "hit", fight.fighters[attack.who], attack.target)
        if attack.knockdown or attack.disarm:
            fight.then(StartContest(attack, self.weapon))
        fight.then(RollDamage(attack, self.weapon, feint))
        attack.prepare(fight, fight.fighters[attack.who], "damage")


class RollDamage(Chance, frozen=True, tag="roll_damage"):
    attack: Attack
    weapon: Weapon
    feint: int = 0

    def stands(self, fight: L5rFight) -> bool:
        return _still_facing(fight, self.attack)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        attack = self.attack
        attacker, target = fight.fighters[attack.who], fight.fighters[attack.target]
        own, theirs = stats_of(fight, attacker), stats_of(fight, target)
        context = damage_context(own, self.weapon, theirs, attack.manoeuvres(fight))
        if attack.pull or self.feint:
            context = replace(context, pull=attack.pull, extra=(Modifier("l5r.arg.feint", "M3", self.feint),))
        return (roll_request(attacker, context, attack.target),)

    def gist(self) -> "RollDamage":
        return RollDamage(self.attack, self.weapon)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        attack, (roll,) = self.attack, rolls
        record(fight, "l5r.fact.pulled_damage" if attack.pull else "l5r.fact.damage", roll, attack.target)
        ignored = reduction_ignored(stats_of(fight, fight.fighters[attack.who]), self.weapon)
        fight.then(Hit(attack.target, attack.who, roll.total, ignored))


class StartContest(Consequence, frozen=True, tag="start_contest"):
    attack: Attack
    weapon: Weapon

    def run(self, fight: L5rFight) -> None:
        attack = self.attack
        stake = "knockdown" if attack.knockdown else "throw_far" if attack.throw_far else "disarm"
        steel = not self.weapon.wooden and self.weapon.attack is None and self.weapon != UNARMED
        contest = RollContest(attack.who, attack.target, stake, steel)
        if contest.stands(fight):
            declare(fight.fighters[attack.who], attack.center == "contest", attack.void == "contest")
            fight.then(OfferBoost((attack.who, attack.target), "contest", void_for=(attack.target,)), contest)


class SecondAttack(Ask, frozen=True, tag="second_attack"):
    who: str
    target: str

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
