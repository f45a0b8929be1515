"""Both rolls of an attack, who wins, and the damage (C3 to C8, B3, E3, M3 to M5)."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.shido.abilities import CACHE_SIZE, shared_stats
from escarmouche.rulesets.shido.effects import effect_of, lay_afresh, shoved_by
from escarmouche.rulesets.shido.health import hurt, past_shields
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.rolls import Context, pool_of, trait
from escarmouche.rulesets.shido.sheet import ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.turn_order import prune

CRITICAL, FUMBLE = 20, 1
Manoeuvre = Literal["", "shove", "disarm", "throw"]
MANOEUVRES: tuple[Manoeuvre, ...] = ("shove", "disarm", "throw")


class Striker(Struct, frozen=True, omit_defaults=True):
    who: str
    technique: Technique | None = None
    prepared: int = 0


class Blow(Struct, frozen=True, omit_defaults=True):
    """An attack that has been declared and paid for. The first striker rolls.

    One with several `targets` has the first of them for its `target`, or else the one that it is being settled for.
    """

    strikers: tuple[Striker, ...]
    target: str
    combo_bonus: int = 0
    gm_bonus: int = 0
    no_dodge: bool = False
    manoeuvre: Manoeuvre = ""
    targets: tuple[str, ...] = ()

    @property
    def who(self) -> str:
        return self.strikers[0].who


class Defence(Struct, frozen=True, omit_defaults=True):
    who: str
    reaction: str
    technique: Technique | None = None


def blow_stands(step: Any, fight: ShidoFight) -> bool:
    """C2: the `stands` of a step that holds a `blow` with one target."""
    fighters, strikers = fight.fighters, step.blow.strikers  # There are one or two.
    target, first, last = fighters[step.blow.target], fighters[strikers[0].who], fighters[strikers[-1].who]
    return target.status == first.status == last.status == "fighting"


def attack_pool(fight: ShidoFight, blow: Blow) -> Pool:
    shares: tuple[Context, ...] = ()
    for striker in blow.strikers:
        one = fight.fighters[striker.who]
        shares += (_share(one.sheet, one.worn, one.effects, striker.technique, "", striker.prepared),)
    return pool_of(shares, blow.combo_bonus, blow.gm_bonus)


def defence_request(fighter: ShidoFighter, reaction: str, technique: Technique | None) -> RollRequest:
    share = _share(fighter.sheet, fighter.worn, fighter.effects, technique, reaction, 0)
    return RollRequest(fighter.id, "defense", pool_of((share,)))


@lru_cache(maxsize=CACHE_SIZE)
def _share(
    sheet: ShidoSheet,
    worn: tuple[int, ...],
    effects: tuple[Effect, ...],
    technique: Technique | None,
    reaction: str,
    prepared: int,
) -> Context:
    return Context(shared_stats(sheet, worn, effects), technique, reaction, prepared)


def attacker_wins(options: Options, attack: int, defence: int) -> bool:
    """C4."""
    return attack > defence or (attack == defence and options.tie == "attacker")


def passes(options: Options, face: int, attack: int, defence: int | None) -> bool:
    """C4, C6 and C7. `face` is the attacker's die, and there is no `defence` without a reaction."""
    return face != FUMBLE and (
        defence is None
        or (face == CRITICAL and options.critical_always_hits)
        or attacker_wins(options, attack, defence)
    )


@lru_cache(maxsize=CACHE_SIZE)
def damage_dealt(total: int, endurance: Tally, doubled: str | None = None) -> Tally:
    """C5 and C6. `doubled` is what a critical doubles: the `total`, or the `damage`."""
    stopped = Modifier("shido.trait.endurance", "C5", -endurance.total)
    bonus = {None: 0, "total": total, "damage": max(total - endurance.total, 0)}[doubled]
    critical = Modifier("shido.part.critical", "C6", bonus)
    blow = Modifier("shido.part.blow", "C5", total, rank=total)
    parts = [blow, critical, stopped] if doubled == "total" else [blow, stopped, critical]
    return tally(parts, at_least=0, rule="C5")


def halved(damage: Tally) -> Tally:
    """M5."""
    return tally([*damage.parts, Modifier("shido.part.throw", "M5", damage.total // 2 - damage.total)])


class RollClash(Chance, frozen=True, tag="roll_clash"):
    blow: Blow
    reaction: str
    technique: Technique | None = None

    stands = blow_stands

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        blow = self.blow
        first, last = blow.strikers[0], blow.strikers[-1]
        partner = None if last is first else last.who
        attack = RollRequest(first.who, "attack", attack_pool(fight, blow), None, blow.target, partner=partner)
        if self.reaction == "none":
            return (attack,)
        return attack, defence_request(fight.fighters[blow.target], self.reaction, self.technique)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        """The attack's total, and how the defence compares with it. A counter's own total may be dealt back."""
        attack, defence = totals[0], totals[-1]
        return attack, defence if self.reaction == "counter" else (defence > attack) - (defence < attack)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        if not fight.silent:
            tell_attack(fight, rolls[0])
        settle_blow(fight, self.blow, self.reaction, rolls[0], None if self.reaction == "none" else rolls[1])


def settle_blow(fight: ShidoFight, blow: Blow, reaction: str, attack: Roll, defence: Roll | None) -> None:
    """C4 to C8, for the blow's `target`."""
    options, told = fight.setting.options, not fight.silent
    attacker, target = fight.fighters[attack.request.who], fight.fighters[blow.target]
    if told and defence:
        _tell_defence(fight, blow, reaction, attack, defence)
    if passes(options, attack.throw.sum, attack.total, defence.total if defence else None):
        if told:
            fight.tell("shido.fact.passes_against" if blow.targets else "shido.fact.passes", target.id)
        _land(fight, blow, target, reaction, attack)
    else:
        if told:
            fight.tell("shido.fact.fails_against" if blow.targets else "shido.fact.fails", target.id)
        if defence and reaction == "counter" and options.counter_damage and attacker.status == "fighting":
            fight.tell("shido.fact.strikes_back", target.id)
            damage = damage_dealt(defence.total, trait(attacker, "endurance"))
            hurt(fight, attacker, past_shields(fight, attacker, damage), target.id)
    if target.status == "out" or attacker.status == "out":  # O5: its actions are lost, even if it is healed next.
        prune(fight)


def _land(fight: ShidoFight, blow: Blow, target: ShidoFighter, reaction: str, attack: Roll) -> None:
    """A combo hurts if either partner's share does, and lays the effects of both."""
    manoeuvre, hurts, lays = blow.manoeuvre, False, False
    for striker in blow.strikers:
        technique = striker.technique
        hurts = hurts or technique is None or technique.damage
        lays = lays or (technique is not None and technique.effect is not None)
    if hurts and manoeuvre not in ("shove", "disarm"):
        doubled = fight.setting.options.critical if attack.throw.sum == CRITICAL else None
        damage = damage_dealt(attack.total, trait(target, "endurance", reaction), doubled)
        damage = halved(damage) if manoeuvre else damage
        hurt(fight, target, past_shields(fight, target, damage) if target.effects else damage, attack.request.who)
    for striker in blow.strikers if lays else ():
        if striker.technique and (effect := striker.technique.effect):
            lay_afresh(fight, target, effect_of(striker.technique.name, effect, striker.who), openly=True)
    if manoeuvre and target.status == "fighting":
        _outmanoeuvre(fight, blow, target)


def _outmanoeuvre(fight: ShidoFight, blow: Blow, target: ShidoFighter) -> None:
    """M3 to M5."""
    if blow.manoeuvre == "shove":
        lay_afresh(fight, target, shoved_by(blow.who), openly=True)
    elif blow.manoeuvre == "throw":
        target.thrown = fight.round
        fight.tell("shido.fact.thrown", target.id)
    elif (weapon := target.weapon) is not None:
        target.worn, target.disarmed = tuple(index for index in target.worn if index != weapon), True
        fight.tell("shido.fact.disarmed", target.id, name=target.sheet.equipment[weapon].name)


def tell_attack(fight: ShidoFight, attack: Roll) -> None:
    key = {CRITICAL: "critical_roll", FUMBLE: "fumbled_roll"}.get(attack.throw.sum, "attack_roll")
    fight.facts.append(Fact(f"shido.fact.{key}", attack.request.who, roll=attack, partner=attack.request.partner))


def _tell_defence(fight: ShidoFight, blow: Blow, reaction: str, attack: Roll, defence: Roll) -> None:
    fight.facts.append(Fact("shido.fact.defence_roll", blow.target, None, {"reaction": reaction}, defence))
    if attack.total == defence.total and attack.throw.sum not in (CRITICAL, FUMBLE):
        tie = f"shido.fact.tie_to_{fight.setting.options.tie}"  # It tells each side's total to the other.
        fight.facts.append(Fact(tie, blow.who, args={"total": attack.total}, partner=blow.target))
