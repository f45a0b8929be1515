"""An attack, the defender's reaction, and the damage (C1 to C8, B3)."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal

from msgspec import Struct, field

from escarmouche.engine.commands import Choice, Command, Field, Offer, head_step, not_asked, target_field
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.engine.schema import Bonus, FighterId, Name, Text
from escarmouche.engine.steps import Ask, Chance, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import by_name, unless_fighting, unless_other
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.order import prune
from escarmouche.rulesets.shido.rounds import Action, slot_of
from escarmouche.rulesets.shido.sheet import Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.traits import CACHE_SIZE, d20_plus, hurt, trait

REACTION_TRAITS = {"dodge": "agility", "counter": "strength", "endure": "endurance", "technique": "mastery"}
Reaction = Literal["counter", "technique", "dodge", "endure", "none"]
UNNAMED = Technique(name="")
CRITICAL, FUMBLE = 20, 1


def technique_named(fighter: ShidoFighter, name: str | bool) -> Technique | None:
    if isinstance(name, bool):
        return UNNAMED if name else None
    return by_name(fighter.sheet.techniques, name)


def cost_of(fight: ShidoFight, technique: Technique) -> int:
    return fight.setting.options.technique_cost if technique.cost is None else technique.cost


def _unknown_technique(fighter: ShidoFighter, name: str | bool) -> Message | None:
    if isinstance(name, bool) or technique_named(fighter, name):
        return None
    known = [technique.name for technique in fighter.sheet.techniques] or say("common.none")
    return say("shido.refusal.unknown_technique", who=fighter.name, name=name, techniques=known)


def _short_of_reserve(fight: ShidoFight, fighter: ShidoFighter, name: str | bool) -> Message | None:
    technique = technique_named(fighter, name)
    if technique and cost_of(fight, technique) > fighter.reserve:
        return say(
            "shido.refusal.reserve_short", who=fighter.name, cost=cost_of(fight, technique), left=fighter.reserve
        )
    return None


def _pay(fight: ShidoFight, fighter: ShidoFighter, name: str | bool) -> Technique | None:
    if technique := technique_named(fighter, name):
        cost = cost_of(fight, technique)
        fighter.spent += min(cost, fighter.reserve)
        key = "unnamed_technique" if not technique.name else "technique" if technique.cost is not None else "uncosted"
        fight.tell(f"shido.fact.{key}", fighter.id, name=technique.name, cost=cost, left=fighter.reserve)
    return technique


def _technique_field(fight: ShidoFight, name: str, fighter: ShidoFighter) -> Field:
    techniques = [
        Choice(one.name or True, _technique_label(fight, one)) for one in (*fighter.sheet.techniques, UNNAMED)
    ]
    return Field(name, "choice", (Choice(False, say("shido.do.physical")), *techniques))


def _technique_label(fight: ShidoFight, technique: Technique) -> Message:
    key = "shido.do.technique" if technique.name else "shido.do.unnamed_technique"
    return say(key, name=technique.name, cost=cost_of(fight, technique))


class Striker(Struct, frozen=True, omit_defaults=True):
    who: str
    technique: Technique | None = None


def _striker(fight: ShidoFight, who: str, technique: str | bool) -> Striker:
    return Striker(who, _pay(fight, fight.fighters[who], technique) if technique else None)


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


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    target: FighterId
    technique: Name | bool = False
    partner_technique: Name | bool = False
    text: Text = ""
    bonus: Bonus = 0
    no_dodge: bool = False

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "no_dodge")

    def _partner(self, fight: ShidoFight) -> ShidoFighter | None:
        slot = slot_of(fight, self.who)
        if slot is None or slot.partner is None:
            return None
        return fight.fighters[slot.partner if slot.who == self.who else slot.who]

    def senseless(self, fight: ShidoFight, fighter: ShidoFighter) -> Message | None:
        target, partner = fight.fighters[self.target], self._partner(fight)
        if partner:
            if refusal := unless_other(partner, target) or _unknown_technique(partner, self.partner_technique):
                return refusal
        elif self.partner_technique:
            return say("shido.refusal.no_combo")
        return unless_other(fighter, target) or unless_fighting(target) or _unknown_technique(fighter, self.technique)

    def objection(self, fight: ShidoFight, fighter: ShidoFighter) -> Message | None:
        partner = self._partner(fight) if self.partner_technique else None
        refusal = _short_of_reserve(fight, partner, self.partner_technique) if partner else None
        return _short_of_reserve(fight, fighter, self.technique) or refusal

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        slot = fight.acting
        if self.text:
            fight.tell("shido.fact.describes", self.who, text=self.text)
        if slot and slot.partner:
            fight.facts.append(Fact("shido.fact.combo_attacks", slot.who, self.target, partner=slot.partner))
            mine_first = slot.who == self.who
            first = _striker(fight, slot.who, self.technique if mine_first else self.partner_technique)
            second = _striker(fight, slot.partner, self.partner_technique if mine_first else self.technique)
            strikers: tuple[Striker, ...] = (first, second)
        else:
            fight.tell("shido.fact.attacks", self.who, self.target)
            strikers = (_striker(fight, self.who, self.technique),)
        no_dodge = self.no_dodge
        for striker in strikers:
            no_dodge = no_dodge or (striker.technique is not None and striker.technique.no_dodge)
        fight.then(ChooseReaction(Blow(strikers, self.target, slot.bonus if slot else 0, self.bonus, no_dodge)))

    def ruling(self, fight: ShidoFight) -> Offer | None:
        return Offer(self, say("shido.do.attack"), _RULED_FIELDS) if self.text else None

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        foes = [foe for foe in known if foe.side != fighter.side and foe.status == "fighting"]
        if not foes:
            return
        command = cls(who=fighter.id, target=foes[0].id)
        partner = command._partner(fight)
        allies = [one for one in known if one.side == fighter.side and one.status == "fighting" and one is not fighter]
        fields = (
            target_field(foes, allies),
            _technique_field(fight, "technique", fighter),
            *([_technique_field(fight, "partner_technique", partner)] if partner else []),
            Field("text", "text"),
            *_RULED_FIELDS,
        )
        yield Offer(command, say("shido.do.attack"), fields, "shido.rule.attacking")


_RULED_FIELDS = (Field("bonus", "number"), Field("no_dodge", "flag"))


@lru_cache(maxsize=1024)
def _reaction_question(who: str, name: str, attacker: str | None) -> Question:
    key = "shido.ask.react_blind" if attacker is None else "shido.ask.react"
    return Question(who, "react", say(key, who=name, attacker=attacker))


class ChooseReaction(Ask, frozen=True, tag="choose_reaction"):
    blow: Blow

    def stands(self, fight: ShidoFight) -> bool:
        return self.blow.stands(fight)

    def questions(self, fight: ShidoFight) -> list[Question]:
        attacker, target = fight.fighters[self.blow.who], fight.fighters[self.blow.target]
        return [_reaction_question(target.id, target.name, None if attacker.unseen else attacker.name)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, React) and command.who == self.blow.target


class React(Command, frozen=True, kw_only=True, tag="react"):
    reaction: Reaction = field(name="with")
    technique: Name | bool = False

    @property
    def technique_used(self) -> str | bool:
        return self.reaction == "technique" and (self.technique or True)

    def impossible(self, fight: ShidoFight) -> Message | None:
        if not fight.agenda:
            return not_asked()
        if self.technique and self.reaction != "technique":
            return say("shido.refusal.technique_unused")
        return _unknown_technique(fight.fighters[self.who], self.technique)

    def forbidden(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.reaction == "dodge" and (head_step(fight).blow.no_dodge or any(e.no_dodge for e in fighter.effects)):
            return say("shido.refusal.no_dodge")
        return _short_of_reserve(fight, fighter, self.technique_used)

    def perform(self, fight: ShidoFight) -> None:
        blow = fight.agenda.pop().blow
        technique = _pay(fight, fight.fighters[self.who], self.technique_used) if self.reaction == "technique" else None
        fight.then(RollClash(blow, self.reaction, technique))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        step = head_step(fight)
        if not isinstance(step, ChooseReaction) or step.blow.target != fighter.id:
            return
        reactions: list[Any] = [*REACTION_TRAITS, "none"]
        for reaction in reactions:
            rule = f"shido.rule.{reaction}"
            if reaction != "technique":
                yield Offer(cls(who=fighter.id, reaction=reaction), say(f"shido.reaction.{reaction}"), rule=rule)
                continue
            for technique in (*fighter.sheet.techniques, UNNAMED):
                command = cls(who=fighter.id, reaction=reaction, technique=technique.name or False)
                yield Offer(command, _technique_label(fight, technique), rule=rule)


@lru_cache(maxsize=CACHE_SIZE)
def _roll_pool(efforts: tuple[tuple[Tally, Technique | None], ...], combo_bonus: int = 0, gm_bonus: int = 0) -> Pool:
    parts: list[Modifier] = []
    for characteristic, technique in efforts:
        parts += characteristic.parts
        if technique:
            parts.append(Modifier("shido.reaction.technique", "C1", technique.bonus, name=technique.name))
    return d20_plus(
        [*parts, Modifier("shido.part.combo", "B3", combo_bonus), Modifier("common.part.gm_bonus", "A2", gm_bonus)]
    )


def attack_pool(fight: ShidoFight, blow: Blow) -> Pool:
    efforts: tuple[tuple[Tally, Technique | None], ...] = ()
    for striker in blow.strikers:
        technique = striker.technique
        efforts += ((trait(fight.fighters[striker.who], "mastery" if technique else "strength"), technique),)
    return _roll_pool(efforts, blow.combo_bonus, blow.gm_bonus)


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
        attack = RollRequest(blow.who, "attack", attack_pool(fight, blow), None, blow.target)
        if self.reaction == "none":
            return (attack,)
        guard = trait(fight.fighters[blow.target], REACTION_TRAITS[self.reaction], self.reaction == "endure")
        return attack, RollRequest(blow.target, "defense", _roll_pool(((guard, self.technique),)))

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        """The attack's total, and how the defence compares with it. A counter's own total may be dealt back."""
        attack, defence = totals[0], totals[-1]
        return attack, defence if self.reaction == "counter" else (defence > attack) - (defence < attack)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        blow, options = self.blow, fight.setting.options
        attack, *defence = rolls
        attacker, target = fight.fighters[attack.request.who], fight.fighters[blow.target]
        critical, fumble = attack.throw.sum == CRITICAL, attack.throw.sum == FUMBLE
        key = "critical_roll" if critical else "fumbled_roll" if fumble else "attack_roll"
        partner = blow.strikers[-1].who if len(blow.strikers) > 1 else None
        fight.facts.append(Fact(f"shido.fact.{key}", attacker.id, roll=attack, partner=partner))
        if defence:
            fight.facts.append(
                Fact("shido.fact.defence_roll", blow.target, None, {"reaction": self.reaction}, defence[0])
            )
        if defence and attack.total == defence[0].total and not (critical or fumble):
            tie = f"shido.fact.tie_to_{options.tie}"  # It tells each side's total to the other.
            fight.facts.append(Fact(tie, blow.who, args={"total": attack.total}, partner=blow.target))
        if passes(options, attack.throw.sum, attack.total, defence[0].total if defence else None):
            fight.tell("shido.fact.passes", blow.target)
            endurance = trait(target, "endurance", self.reaction == "endure")
            hurt(
                fight,
                target,
                damage_dealt(attack.total, endurance, options.critical if critical else None),
                attacker.id,
            )
        else:
            fight.tell("shido.fact.fails", blow.target)
            if self.reaction == "counter" and options.counter_damage:
                fight.tell("shido.fact.strikes_back", blow.target)
                hurt(fight, attacker, damage_dealt(defence[0].total, trait(attacker, "endurance")), blow.target)
        if target.status == "out" or attacker.status == "out":  # O5: its actions are lost, even if it is healed next.
            prune(fight)
