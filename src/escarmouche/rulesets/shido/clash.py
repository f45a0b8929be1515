"""Both rolls of an attack, who wins, and the damage (C3 to C8, B3)."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec import Struct

from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.shido.abilities import CACHE_SIZE, shared_stats, stats_of
from escarmouche.rulesets.shido.health import hurt
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.rolls import Context, pool_of, trait
from escarmouche.rulesets.shido.sheet import ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight
from escarmouche.rulesets.shido.turn_order import prune

CRITICAL, FUMBLE = 20, 1


class Striker(Struct, frozen=True, omit_defaults=True):
    who: str
    technique: Technique | None = None


class Blow(Struct, frozen=True, omit_defaults=True):
    """An attack that has been declared and paid for. The first striker rolls."""

    strikers: tuple[Striker, ...]
    target: str
    combo_bonus: int = 0
    gm_bonus: int = 0
    no_dodge: bool = False

    @property
    def who(self) -> str:
        return self.strikers[0].who

    def stands(self, fight: ShidoFight) -> bool:
        fighters = fight.fighters
        if fighters[self.target].status != "fighting":
            return False
        first, last = self.strikers[0], self.strikers[-1]  # There are one or two.
        return fighters[first.who].status == fighters[last.who].status == "fighting"


def attack_pool(fight: ShidoFight, blow: Blow) -> Pool:
    shares: tuple[Context, ...] = ()
    for striker in blow.strikers:
        one = fight.fighters[striker.who]
        shares += (_share(one.sheet, one.worn, one.effects, striker.technique),)
    return pool_of(shares, blow.combo_bonus, blow.gm_bonus)


@lru_cache(maxsize=CACHE_SIZE)
def _share(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], technique: Technique | None
) -> Context:
    return Context(shared_stats(sheet, worn, effects), technique)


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


class RollClash(Chance, frozen=True, tag="roll_clash"):
    blow: Blow
    reaction: str
    technique: Technique | None = None

    def stands(self, fight: ShidoFight) -> bool:
        return self.blow.stands(fight)

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        blow = self.blow
        partner = blow.strikers[-1].who if len(blow.strikers) > 1 else None
        attack = RollRequest(blow.who, "attack", attack_pool(fight, blow), None, blow.target, partner=partner)
        if self.reaction == "none":
            return (attack,)
        defence = Context(stats_of(fight.fighters[blow.target]), self.technique, self.reaction)
        return attack, RollRequest(blow.target, "defense", pool_of((defence,)))

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        """The attack's total, and how the defence compares with it. A counter's own total may be dealt back."""
        attack, defence = totals[0], totals[-1]
        return attack, defence if self.reaction == "counter" else (defence > attack) - (defence < attack)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        blow, options = self.blow, fight.setting.options
        attack, *defence = rolls
        attacker, target = fight.fighters[attack.request.who], fight.fighters[blow.target]
        if not fight.silent:
            self._tell_rolls(fight, attack, defence)
        if passes(options, attack.throw.sum, attack.total, defence[0].total if defence else None):
            fight.tell("shido.fact.passes", blow.target)
            endurance = trait(target, "endurance", self.reaction)
            hurt(
                fight,
                target,
                damage_dealt(attack.total, endurance, options.critical if attack.throw.sum == CRITICAL else None),
                attacker.id,
            )
        else:
            fight.tell("shido.fact.fails", blow.target)
            if self.reaction == "counter" and options.counter_damage:
                fight.tell("shido.fact.strikes_back", blow.target)
                hurt(fight, attacker, damage_dealt(defence[0].total, trait(attacker, "endurance")), blow.target)
        if target.status == "out" or attacker.status == "out":  # O5: its actions are lost, even if it is healed next.
            prune(fight)

    def _tell_rolls(self, fight: ShidoFight, attack: Roll, defence: Sequence[Roll]) -> None:
        blow, options = self.blow, fight.setting.options
        critical, fumble = attack.throw.sum == CRITICAL, attack.throw.sum == FUMBLE
        key = "critical_roll" if critical else "fumbled_roll" if fumble else "attack_roll"
        fight.facts.append(Fact(f"shido.fact.{key}", blow.who, roll=attack, partner=attack.request.partner))
        if defence:
            fight.facts.append(
                Fact("shido.fact.defence_roll", blow.target, None, {"reaction": self.reaction}, defence[0])
            )
        if defence and attack.total == defence[0].total and not (critical or fumble):
            tie = f"shido.fact.tie_to_{options.tie}"  # It tells each side's total to the other.
            fight.facts.append(Fact(tie, blow.who, args={"total": attack.total}, partner=blow.target))
