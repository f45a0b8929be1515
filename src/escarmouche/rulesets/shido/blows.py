"""An attack that has been declared, and its numbers: both rolls, who wins, and the damage (C3 to C8, B3, M5)."""

from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct

from escarmouche.abilities.queries import total as changed_by_rules
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.rulesets.shido.abilities import facing, shared_stats, whole_stats
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.rolls import Context, pool_of, trait
from escarmouche.rulesets.shido.sheet import ShidoSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight
from escarmouche.rulesets.shido.stats import CACHE_SIZE, scope_of, trait_in

CRITICAL, FUMBLE = 20, 1
Manoeuvre = Literal["", "shove", "disarm", "throw"]
MANOEUVRES: tuple[Manoeuvre, ...] = ("shove", "disarm", "throw")


class Striker(Struct, frozen=True, omit_defaults=True, gc=False):
    who: str
    technique: Technique | None = None
    prepared: int = 0
    ticks: tuple[str, ...] = ()


class Blow(Struct, frozen=True, omit_defaults=True, gc=False):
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

    @property
    def words(self) -> tuple[str, ...]:
        """What an ability can test of it."""
        means = "technique" if self.strikers[0].technique else "physical"
        if len(self.strikers) == 1:
            return means, self.manoeuvre
        return means, "technique" if self.strikers[1].technique else "physical", "combo", self.manoeuvre

    @property
    def hurts(self) -> bool:
        """E3, M3 and M4. A combo does if either partner's share does."""
        first, last = self.strikers[0].technique, self.strikers[-1].technique
        return self.manoeuvre in ("", "throw") and (not first or first.damage or not last or last.damage)


class Defence(Struct, frozen=True, omit_defaults=True, gc=False):
    who: str
    reaction: str
    technique: Technique | None = None
    ticks: tuple[str, ...] = ()


def blow_stands(step: Any, fight: ShidoFight) -> bool:
    """C2: the `stands` of a step that holds a `blow` with one target."""
    if fight.contested:
        return True
    fighters, strikers = fight.fighters, step.blow.strikers  # There are one or two.
    target, first, last = fighters[step.blow.target], fighters[strikers[0].who], fighters[strikers[-1].who]
    return target.status == first.status == last.status == "fighting"


def attacking(fight: ShidoFight, blow: Blow, striker: Striker, target: str, *, whole: bool = False) -> Context:
    """A striker's share, with all that the rules in force read. It must be `whole` for any other formula."""
    own = whole_stats(fight, fight.fighters[striker.who], striker.ticks)
    other = whole_stats(fight, fight.fighters[target])
    if not whole:
        own, other = facing(own, other)
    return Context(own, striker.technique, "", striker.prepared, "", "", other, blow.words)


def defending(
    fight: ShidoFight, blow: Blow, defence: Defence, striker: Striker | None = None, *, whole: bool = False
) -> Context:
    """The same for its target. In a combo it faces whoever rolls, unless another `striker` is given."""
    own, striker = whole_stats(fight, fight.fighters[defence.who], defence.ticks), striker or blow.strikers[0]
    other = whole_stats(fight, fight.fighters[striker.who], striker.ticks)
    if not whole:
        own, other = facing(own, other)
    return Context(own, defence.technique, defence.reaction, 0, "", "", other, blow.words)


def _opposite(defender: Context, striker: Striker, reaction: str) -> Context:
    """The share of the striker that it faces, once it has chosen how to react."""
    assert defender.other
    return Context(
        defender.other, striker.technique, reaction, striker.prepared, "", "", defender.roller, defender.attack
    )


def attack_request(fight: ShidoFight, blow: Blow) -> RollRequest:
    """Where an ability makes the roll depend on its target and there are several, the worst stands."""
    first, last = blow.strikers[0], blow.strikers[-1]
    partner = None if last is first else last.who
    if not fight.gifted:
        return RollRequest(first.who, "attack", attack_pool(fight, blow), None, blow.target, False, partner)
    requests = []
    for target in blow.targets or (blow.target,):
        shares = tuple([attacking(fight, blow, striker, target) for striker in blow.strikers])
        pool = pool_of(shares, blow.combo_bonus, blow.gm_bonus)
        requests.append(RollRequest(first.who, "attack", pool, None, target, partner=partner))
    return min(requests, key=attrgetter("pool.flat"))


def attack_pool(fight: ShidoFight, blow: Blow) -> Pool:
    if fight.gifted:
        return attack_request(fight, blow).pool
    shares: tuple[Any, ...] = ()
    for striker in blow.strikers:
        one = fight.fighters[striker.who]
        shares += (one.sheet, one.worn, one.effects, striker.technique, striker.prepared)
    return _attack_pool(blow.combo_bonus, blow.gm_bonus, shares)


@lru_cache(maxsize=CACHE_SIZE)
def _attack_pool(combo_bonus: int, gm_bonus: int, shares: tuple[Any, ...]) -> Pool:
    """The five values of each share lie end to end: a flat key is found twice as fast."""
    contexts = [
        Context(shared_stats(sheet, worn, effects, False), technique, "", prepared)
        for sheet, worn, effects, technique, prepared in filter(None, (shares[:5], shares[5:]))
    ]
    return pool_of(tuple(contexts), combo_bonus, gm_bonus)


def defence_request(fight: ShidoFight, blow: Blow, defence: Defence) -> RollRequest:
    if fight.gifted:
        return RollRequest(defence.who, "defense", pool_of((defending(fight, blow, defence),)), None, blow.who)
    one = fight.fighters[defence.who]
    return _defence_request(one.id, one.sheet, one.worn, one.effects, defence.reaction, defence.technique)


@lru_cache(maxsize=CACHE_SIZE)
def _defence_request(
    who: str,
    sheet: ShidoSheet,
    worn: tuple[int, ...],
    effects: tuple[Effect, ...],
    reaction: str,
    technique: Technique | None,
) -> RollRequest:
    share = Context(shared_stats(sheet, worn, effects, False), technique, reaction)
    return RollRequest(who, "defense", pool_of((share,)))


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


def blow_damage(fight: ShidoFight, blow: Blow, defence: Defence, face: int, total: int) -> Tally:
    """Of one that passes and hurts, before any effect absorbs it."""
    doubled = fight.setting.options.critical if face == CRITICAL else None
    if fight.gifted:
        takers = [defending(fight, blow, defence, striker) for striker in blow.strikers]
        dealers = [_opposite(taker, one, defence.reaction) for taker, one in zip(takers, blow.strikers, strict=True)]
        damage = _with_abilities(total, doubled, tuple(dealers), takers[0])
    else:
        endurance = trait(fight, fight.fighters[defence.who], "endurance", defence.reaction)
        damage = damage_dealt(total, endurance, doubled)
    if blow.manoeuvre:
        return _halved(damage)
    return damage


@lru_cache(maxsize=1024)
def _halved(damage: Tally) -> Tally:
    return tally([*damage.parts, Modifier("shido.part.throw", "M5", damage.total // 2 - damage.total)])


def counter_damage(fight: ShidoFight, blow: Blow, defence: Defence, total: int) -> Tally:
    """C8."""
    if not fight.gifted:
        return damage_dealt(total, trait(fight, fight.fighters[blow.who], "endurance"))
    dealer = defending(fight, blow, defence)
    return _with_abilities(total, None, (dealer,), _opposite(dealer, blow.strikers[0], ""))


@lru_cache(maxsize=CACHE_SIZE)
def _with_abilities(total: int, doubled: str | None, dealers: tuple[Context, ...], taker: Context) -> Tally:
    """C5's floor comes after what the dealer's rules do, and again after the taker's."""
    situation = taker.situation._replace(roll="", trait="")
    usual = damage_dealt(total, trait_in(taker.roller, "endurance", situation, taker.other), doubled)
    parts = tuple(part for part in usual.parts if part.key != "common.part.minimum")
    for dealer in dealers:
        scope = scope_of(dealer.roller, dealer.situation._replace(roll="", trait=""), dealer.other)
        parts = changed_by_rules(scope, "damage", parts, at_least=0 if dealer is dealers[-1] else None, rule="C5").parts
    taken = changed_by_rules(scope_of(taker.roller, situation, taker.other), "damage_taken", parts)
    return tally(taken.parts, at_least=0, rule="C5")
