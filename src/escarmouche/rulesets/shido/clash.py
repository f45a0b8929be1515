"""Rolling an attack against one target, and all that comes of it (C4 to C8, E6, M3 to M5)."""

from collections.abc import Hashable, Sequence

from escarmouche.engine.events import EventName
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.shido.blows import (
    CRITICAL,
    FUMBLE,
    Blow,
    Defence,
    attack_request,
    blow_damage,
    blow_stands,
    counter_damage,
    defence_request,
    passes,
)
from escarmouche.rulesets.shido.effects import disarm, laid_by, lay_afresh, shoved_by, throw
from escarmouche.rulesets.shido.events import announce_blow
from escarmouche.rulesets.shido.health import hurt, past_shields
from escarmouche.rulesets.shido.sheet import Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.turn_order import prune


class RollClash(Chance, frozen=True, tag="roll_clash"):
    blow: Blow
    reaction: str
    technique: Technique | None = None
    ticks: tuple[str, ...] = ()

    stands = blow_stands

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        blow = self.blow
        if self.reaction == "none":
            return (attack_request(fight, blow),)
        defence = Defence(blow.target, self.reaction, self.technique, self.ticks)
        return attack_request(fight, blow), defence_request(fight, blow, defence)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        """The attack's total, and how the defence compares with it. A counter's own total may be dealt back."""
        attack, defence = totals[0], totals[-1]
        return attack, defence if self.reaction == "counter" else (defence > attack) - (defence < attack)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        if not fight.silent:
            tell_attack(fight, rolls[0])
        defence = Defence(self.blow.target, self.reaction, self.technique, self.ticks)
        settle_blow(fight, self.blow, defence, rolls[0], None if self.reaction == "none" else rolls[1])


def settle_blow(fight: ShidoFight, blow: Blow, defence: Defence, attack: Roll, parry: Roll | None) -> None:
    """For the blow's `target`, whose own roll is the `parry`."""
    options, told, fighters = fight.setting.options, not fight.silent, fight.fighters
    attacker, target = fighters[attack.request.who], fighters[blow.target]
    if told and parry:
        _tell_defence(fight, blow, defence.reaction, attack, parry)
    if passes(options, attack.throw.sum, attack.total, parry.total if parry else None):
        if told:
            fight.tell("shido.fact.passes_against" if blow.targets else "shido.fact.passes", target.id)
        dealt = _land(fight, blow, target, defence, attack)
        events: tuple[EventName, ...] = ("hit", "is_hit", "after_attacked")
    else:
        if told:
            fight.tell("shido.fact.fails_against" if blow.targets else "shido.fact.fails", target.id)
        if parry and defence.reaction == "counter" and options.counter_damage and attacker.status == "fighting":
            fight.tell("shido.fact.strikes_back", target.id)
            damage = counter_damage(fight, blow, defence, parry.total)
            hurt(fight, attacker, past_shields(fight, attacker, damage), target.id)
        dealt, events = 0, ("fails", "after_attacked")
    if fight.gifted:
        announce_blow(fight, events, blow, defence, dealt)
    # O5: one who is out has lost its actions, even if an ability or the GM heals it before the order moves on.
    if (told or fight.gifted) and "out" in (target.status, attacker.status):
        prune(fight)


def _land(fight: ShidoFight, blow: Blow, target: ShidoFighter, defence: Defence, attack: Roll) -> int:
    """Return the damage. A combo lays the effects of both partners."""
    dealt = 0
    if blow.hurts:
        damage = blow_damage(fight, blow, defence, attack.throw.sum, attack.total)
        damage = past_shields(fight, target, damage) if target.effects else damage
        hurt(fight, target, damage, attack.request.who)
        dealt = damage.total
    for striker in blow.strikers:
        if striker.technique and striker.technique.effect and (effect := laid_by(striker.technique, striker.who)):
            lay_afresh(fight, target, effect, openly=True)
    if blow.manoeuvre == "shove":
        lay_afresh(fight, target, shoved_by(blow.who), openly=True)
    elif blow.manoeuvre:
        (throw if blow.manoeuvre == "throw" else disarm)(fight, target)
    return dealt


def tell_attack(fight: ShidoFight, attack: Roll) -> None:
    key = {CRITICAL: "critical_roll", FUMBLE: "fumbled_roll"}.get(attack.throw.sum, "attack_roll")
    fight.facts.append(Fact(f"shido.fact.{key}", attack.request.who, roll=attack, partner=attack.request.partner))


def _tell_defence(fight: ShidoFight, blow: Blow, reaction: str, attack: Roll, defence: Roll) -> None:
    fight.facts.append(Fact("shido.fact.defence_roll", blow.target, None, {"reaction": reaction}, defence))
    if attack.total == defence.total and attack.throw.sum not in (CRITICAL, FUMBLE):
        tie = f"shido.fact.tie_to_{fight.setting.options.tie}"  # It tells each side's total to the other.
        fight.facts.append(Fact(tie, blow.who, args={"total": attack.total}, partner=blow.target))
