"""The attack command and its steps: to hit, damage, opposed Strength, a second attack."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, Literal

from escarmouche.engine.commands import Choice, Command, Field, Offer, target_field, term_field
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value, meets
from escarmouche.engine.schema import AmountText, Bonus, FighterId, Metres
from escarmouche.engine.steps import Ask, Chance, Consequence, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.l5r import strikes
from escarmouche.rulesets.l5r.boosts import OfferBoost, boost_refusal, declare, has_void, offer_center, record
from escarmouche.rulesets.l5r.contests import RollContest
from escarmouche.rulesets.l5r.defenses import armor_tn
from escarmouche.rulesets.l5r.equipment import UNARMED, Weapon, WeaponName
from escarmouche.rulesets.l5r.form import form_of
from escarmouche.rulesets.l5r.raises import Raises, raise_refusal
from escarmouche.rulesets.l5r.stances import acting_stance
from escarmouche.rulesets.l5r.state import SLACK, L5rFight, L5rFighter, distance
from escarmouche.rulesets.l5r.turns import TurnCommand, charge, unless_affordable
from escarmouche.rulesets.l5r.void import Hit

BoostedRoll = Literal["attack", "damage", "contest"]
_BOOSTED_ROLLS = ("attack", "damage", "contest")
_manoeuvres = lru_cache(maxsize=1024)(strikes.Manoeuvres)


def ready_weapons(fighter: L5rFighter) -> tuple[Weapon, ...]:
    """What it can strike with now, the usual one first."""
    sheet, held = fighter.sheet, fighter.held
    attacks = sheet.stat_attacks
    if sheet.held_attacks:
        attacks = tuple(one for one in attacks if one in fighter.carried or one not in sheet.held_attacks)
    natural = attacks or (UNARMED,)
    return (held, *natural) if held and held not in attacks else natural


def weapon_message(weapon: Weapon) -> Message:
    return say("l5r.named_weapon", weapon=weapon.name)


def absent(target: L5rFighter) -> Message | None:
    if target.status in ("fled", "due"):
        return say("common.refusal.not_fighting", who=target.name, status=target.status)
    return None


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

    def weapon_used(self, fighter: L5rFighter) -> Weapon | None:
        if self.weapon is None:
            return ready_weapons(fighter)[0]
        weapons = (*ready_weapons(fighter), UNARMED, *fighter.carried, *fighter.sheet.held_attacks)
        exact = (weapon for weapon in weapons if weapon.name == self.weapon)
        return next(exact, None) or next((weapon for weapon in weapons if weapon.is_called(self.weapon)), None)

    def manoeuvres(self, fight: L5rFight) -> strikes.Manoeuvres:
        return _manoeuvres(
            self.increased_damage,
            strikes.FEINT_RAISES * self.feint,
            strikes.knockdown_raises(form_of(fight, fight.fighters[self.target])) if self.knockdown else 0,
            strikes.DISARM_RAISES * self.disarm,
            self.throw_far,
            strikes.EXTRA_ATTACK_RAISES * self.extra_attack,
        )

    def metres(self, fight: L5rFight) -> float | None:
        on_map = distance(fight.fighters[self.who].at, fight.fighters[self.target].at)
        return self.distance if on_map is None else on_map

    def senseless(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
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
        return unless_other(fighter, target) or absent(target)

    def forbidden(self, fight: L5rFight) -> Message | None:
        if fight.agenda:  # The second attack is part of the action already paid for.
            return self._strike_objection(fight, fight.fighters[self.who])
        return super().forbidden(fight)

    def objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        refusal = unless_affordable(fight, fighter, fighter.sheet.attack_action, "attack", offensive=True)
        return refusal or self._strike_objection(fight, fighter)

    def _strike_objection(self, fight: L5rFight, fighter: L5rFighter) -> Message | None:
        weapon = self.weapon_used(fighter)
        assert weapon
        if self.weapon is not None and weapon not in (*ready_weapons(fighter), UNARMED):
            return say("l5r.refusal.not_in_hand", weapon=weapon.name)
        if weapon.ranged and acting_stance(fight, fighter) == "full_attack":
            return say("l5r.refusal.full_attack_ranged")
        if weapon.size == "large" and "prone" in fighter.conditions:
            return say("l5r.refusal.prone_large_weapon")
        metres = self.metres(fight) if weapon.ranged or fighter.at else None
        if metres is not None and metres > (reach := strikes.longest_reach(fighter.sheet, weapon)) + SLACK:
            return say("l5r.refusal.out_of_reach", target=fight.fighters[self.target].name, metres=metres, reach=reach)
        if self.extra_attack and (fight.attacked or fight.agenda):
            return say("l5r.refusal.extra_attack_first")
        if self.void == "damage" and not strikes.takes_void(weapon):
            return say("l5r.refusal.void_damage_katana")
        if raises := self.manoeuvres(fight).raises:
            form = form_of(fight, fighter)
            free = strikes.free_raises(form, weapon, self.knockdown)
            allowed = strikes.is_skilled(form, weapon) or raises == self.manoeuvres(fight).extra_attack
            if refusal := raise_refusal(form, raises, free=free, skilled=allowed):
                return refusal
        return boost_refusal(fighter, self.center, self.void)

    def perform(self, fight: L5rFight) -> None:
        if fight.agenda:
            fight.agenda.pop()
            self._strike(fight, fight.fighters[self.who])
        else:
            super().perform(fight)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, fighter.sheet.attack_action, "attack", offensive=True)
        fight.attacked |= fight.active == fighter.id
        self._strike(fight, fighter)

    def _strike(self, fight: L5rFight, fighter: L5rFighter) -> None:
        weapon = self.weapon_used(fighter)
        assert weapon
        fight.then(RollToHit(self, weapon, fighter.sheet.rank, fight.setting.options.feint_margin))
        self.prepare(fight, fighter, "attack")

    def prepare(self, fight: L5rFight, fighter: L5rFighter, roll: str) -> None:
        """Put on the roll just planned what was declared for it."""
        declare(fighter, self.center == roll, self.void == roll)
        if self.center is None:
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
            *([Field("weapon", "choice", choices)] if len(choices) > 1 else []),
            Field("increased_damage", "count"),
            *(Field(name, "flag") for name in ("feint", "knockdown", "disarm", "extra_attack", "pull")),
            Field("throw_far", "count"),
            *([term_field("center", "common.roll", _BOOSTED_ROLLS, optional=True)] if fighter.center_ready else []),
            *([term_field("void", "common.roll", _BOOSTED_ROLLS, optional=True)] if has_void(fighter) else []),
            *([Field("distance", "number")] if fighter.at is None and ready_weapons(fighter)[0].ranged else []),
            Field("bonus", "amount"),
            Field("tn_bonus", "number"),
        ]
        nearest = min(foes, key=lambda foe: distance(fighter.at, foe.at) or 0)
        yield Offer(cls(who=fighter.id, target=nearest.id), say("l5r.do.attack"), tuple(fields), "l5r.rule.attacking")


def _still_facing(fight: L5rFight, attack: Attack) -> bool:
    return fight.fighters[attack.who].status == "fighting" and fight.fighters[attack.target].status not in (
        "fled",
        "due",
    )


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
        form = form_of(fight, attacker)
        band = strikes.range_band(attacker.sheet, weapon, attack.metres(fight)) if weapon.ranged else 0
        pool = strikes.attack_pool(form, weapon, "mounted" in target.conditions, band, attack.bonus, attacker.boosts)
        defence = armor_tn(fight, target, weapon.ranged, strikes.armor_factor(attacker.sheet, weapon))
        tn = strikes.attack_tn(form, weapon, defence.total, attack.manoeuvres(fight), attack.tn_bonus)
        return (RollRequest(attack.who, "attack", pool, tn, attack.target),)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> int | None:
        """None for a miss, or else what the Feint adds."""
        tn = requests[0].tn
        if tn is None or not meets(requests[0], totals[0]):
            return None
        return strikes.feint_bonus(totals[0], tn, self.feint_margin, self.rank) if self.attack.feint else 0

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        attack, (roll,) = self.attack, rolls
        feint = self.effect((roll.request,), (roll.total,))
        record(fight, "l5r.fact.misses" if feint is None else "l5r.fact.hits", roll, attack.target)
        if feint is None:
            return
        if attack.feint and roll.request.tn:  # These numbers are the target's as much as the attacker's.
            over = strikes.feint_threshold(roll.request.tn, self.feint_margin)
            args: dict[str, Value] = {"total": roll.total, "over": over, "rank": self.rank, "bonus": feint}
            fight.facts.append(Fact("l5r.fact.feint", attack.who, args=args, partner=attack.target))
        if attack.extra_attack:
            fight.then(SecondAttack(attack.who, attack.target))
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
        attacker = fight.fighters[attack.who]
        form = form_of(fight, attacker)
        pool = strikes.damage_pool(
            form, self.weapon, attack.increased_damage, self.feint, attack.disarm, attack.pull, attacker.boosts
        )
        return (RollRequest(attack.who, "damage", pool, None, attack.target),)

    def gist(self) -> "RollDamage":
        return RollDamage(self.attack, self.weapon)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        attack, (roll,) = self.attack, rolls
        record(fight, "l5r.fact.pulled_damage" if attack.pull else "l5r.fact.damage", roll, attack.target)
        ignored = strikes.reduction_ignored(form_of(fight, fight.fighters[attack.who]), self.weapon)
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
        able = attacker.status == "fighting" and {"stunned", "entangled"}.isdisjoint(attacker.conditions)
        return able and bool(fight.foes_of(attacker))

    def questions(self, fight: L5rFight) -> list[Question]:
        prompt = say("l5r.ask.second_attack", who=fight.fighters[self.who].name)
        return [Question(self.who, "second_attack", prompt, optional=True)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, Attack) and command.who == self.who

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return Attack(who=who, target=self.target)
