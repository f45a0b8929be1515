"""When a GM's own ability is worth ticking, using or taking. Each is tried on a copy of the fight, by its own rules."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import Command
from escarmouche.engine.events import Event
from escarmouche.engine.loop import why_not, why_not_now
from escarmouche.engine.steps import Consequence, Question
from escarmouche.rulesets.common.activations import is_tick_of
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.shido.answering import on_event
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import Blow, Defence, attack_pool, blow_damage, defence_request, defending
from escarmouche.rulesets.shido.events import Happening, announce, awaited_of_blow
from escarmouche.rulesets.shido.helps import using_command
from escarmouche.rulesets.shido.powers.terms import Activated, pay_for_ticks, ways_of
from escarmouche.rulesets.shido.powers.using import Using
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.rolls import rule_barring
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.tactics.estimates import FALL, USE_PRICE, pass_chances
from escarmouche.rulesets.shido.tactics.outlook import HORIZON, Outlook
from escarmouche.rulesets.shido.techniques import cost_of

_POINT_PRICE = 0.5
"""The health that a point of reserve is worth, when an ability takes or gives it."""
_NOVICE_DOUBT = 1.0
_TYPICAL_FACE = 14
"""Of a die that gets through."""
_FREE_REACTIONS: tuple[Any, ...] = ("endure", "dodge", "counter")


class Judge:
    """What things are worth to the side of `me`, in health. There must be `foes`."""

    def __init__(self, fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter]) -> None:
        self._fight, self._me, self._foes = fight, me, foes
        self._allies = [one for one in fight.fighters.values() if one.side == me.side and (one is me or not one.unseen)]
        self._attacks: dict[Blow, int] = {}

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self._fight, self._me, self._foes, self._allies)

    def trial(self) -> ShidoFight:
        trial = self._fight.copy()
        trial.agenda, trial.silent, trial.set_off = [], True, ()
        return trial

    def gain(self, trial: ShidoFight) -> float:
        """Of all that its agenda does, questions aside. A new effect that works each round is played for one."""
        _drain(trial)
        changed = [old for old in (*self._allies, *self._foes) if old != trial.fighters[old.id]]
        worth = sum(self._change(old, trial.fighters[old.id]) for old in changed)
        for old in changed:
            for effect in trial.fighters[old.id].effects:
                if effect not in old.effects and (names := {rule.event for rule in effect.rules if rule.event}):
                    bare = replace(old, sheet=replace(old.sheet, own_abilities=()), effects=(effect,))
                    later, faced = self.trial(), self._foes[0] if old.side == self._me.side else self._me
                    later.fighters[old.id] = bare
                    announce(later, *(Happening(name, old.id, faced.id, FALL) for name in sorted(names)))
                    _drain(later)
                    each = sum(self._health(one, later.fighters[one.id]) for one in (*self._allies, *self._foes))
                    worth += each * (1 if effect.lasts else min(effect.rounds or HORIZON, HORIZON))
        return worth

    def _health(self, old: ShidoFighter, new: ShidoFighter) -> float:
        lost = new.damage - old.damage
        change = self.outlook.cure(old, -lost) if lost < 0 else -lost - FALL * (bool(lost) and new.status == "out")
        return change if old.side == self._me.side else -change

    def _change(self, old: ShidoFighter, new: ShidoFighter) -> float:
        outlook = self.outlook
        idled = (new.thrown != old.thrown) + (new.worn != old.worn) / 2
        own = _POINT_PRICE * (old.spent - new.spent) - (idled and idled * outlook.caution * outlook.blow(old))
        laid = [one for one in new.effects if one not in old.effects] if old.status == "fighting" else []
        # What an effect takes the place of was worth having.
        ended = [one for one in old.effects if one.ability and all(one.ability != kept.ability for kept in new.effects)]
        bare = replace(old, effects=tuple(one for one in old.effects if one not in ended))
        effects = sum(outlook.effect(old, one) for one in laid) - sum(outlook.effect(bare, one) for one in ended)
        return self._health(old, new) + (own if old.side == self._me.side else -own) + effects

    def use(self, using: Using) -> float:
        trial = self.trial()
        using._replace(fight=trial, me=trial.fighters[self._me.id]).activate()
        return self.gain(trial) - _use_price(using.one)

    def blow(self, blow: Blow, defence: Defence) -> float:
        """With what its landing sets off."""
        fight, target = self._fight, self._fight.fighters[defence.who]
        if (attack := self._attacks.get(blow)) is None:
            attack = self._attacks[blow] = attack_pool(fight, blow).flat
        lead = attack - defence_request(fight, blow, defence).pool.flat
        chance = sum(pass_chances(lead, fight.setting.options))
        dealt = blow_damage(fight, blow, defence, _TYPICAL_FACE, _TYPICAL_FACE + attack).total if blow.hurts else 0
        worth: float = min(dealt, target.health + FALL) * (-1 if target.side == self._me.side else 1)
        if events := awaited_of_blow(fight, ("hit", "is_hit"), blow, defence, dealt):
            trial = self.trial()
            trial.then(*events)
            worth += self.gain(trial)
        return chance * worth

    def attack(self, command: Attack) -> float:
        """Against the best reaction that costs each target nothing."""
        blow, worth = command.sketch(self._fight), 0.0
        for who in blow.targets:
            defences = [Defence(who, name) for name in _FREE_REACTIONS if name != "dodge" or not blow.no_dodge]
            allowed = [one for one in defences if not rule_barring(defending(self._fight, blow, one), one.reaction)]
            worth += min(self.blow(blow, one) for one in allowed or [Defence(who, "none")])
        return worth + self._ticking(command.use, blow.targets)

    def reaction(self, command: React) -> float:
        blow, defence = self._fight.agenda[-1].blow, command.defence(self._me)
        cost = cost_of(self._fight, self._me, defence.technique) if defence.technique else 0
        limited = bool(defence.technique and defence.technique.uses)
        price = _POINT_PRICE * cost + 2 * USE_PRICE * limited
        return self.blow(blow, defence) - price + self._ticking(command.use, [blow.who])

    def _ticking(self, ticks: Sequence[str], others: Sequence[str]) -> float:
        if not ticks:
            return 0
        trial = self.trial()
        pay_for_ticks(trial, trial.fighters[self._me.id], ticks, others)
        return self.gain(trial) - sum(_use_price(one) for one in ways_of(self._me, "tick") if one.tick in ticks)

    def with_ticks(self, command: Any, doubt: float) -> tuple[float, Any]:
        """An attack or a reaction, with each tick that adds more than `doubt` to it."""
        rate = self.attack if isinstance(command, Attack) else self.reaction
        worth = rate(command)
        for one in ways_of(self._me, "tick"):
            if not is_tick_of(one.activation, command.do) or one.activation.ruling:
                continue
            tried = replace(command, use=(*command.use, one.tick))
            if not why_not(self._fight, tried) and (better := rate(tried)) > worth + doubt:
                worth, command = better, tried
        return worth, command

    def uses(self, asked: Any = None) -> list[tuple[float, Using]]:
        """The best first. One that reaches several takes all those on whom it gains."""
        fight, me, known = self._fight, self._me, [*self._allies, *self._foes]
        found = []
        for one in ways_of(me, "ask" if asked else "use"):
            if one.activation.ruling or (asked and one.entry.key != asked.ability):
                continue
            using = Using(fight, me, one, asked=asked and asked.event)
            rated = sorted(((self.use(way), way) for way in using.variants(known)), key=lambda pair: -pair[0])
            gaining = [who for worth, way in rated[: using.most_targets()] if worth > 0 for who in way.named]
            several = using._replace(named=tuple(gaining))
            found += [(self.use(several), several)] if len(gaining) > 1 else rated[:1]
        return sorted(found, key=lambda pair: -pair[0])


def _use_price(one: Activated) -> float:
    return USE_PRICE if one.entry.uses is not None and one.entry.per == "fight" else 0


def _drain(trial: ShidoFight) -> None:
    while trial.agenda:
        step = trial.agenda.pop()
        if isinstance(step, Event):
            on_event(trial, step)
        elif isinstance(step, Consequence):
            step.run(trial)


def with_abilities(fight: ShidoFight, question: Question, usual: Command | None, *, novice: bool) -> Iterator[Command]:
    """What a tactic would rather do than the `usual`, best first. A `novice` wants a clear gain, and never parries."""
    me = fight.fighters[question.who]
    if not (foes := foes_in_sight(fight, me)):
        return
    judge, doubt = Judge(fight, me, foes), _NOVICE_DOUBT if novice else 0.0
    if question.kind == "ability":
        yield from (using_command(using) for worth, using in judge.uses(fight.agenda[-1]) if worth > doubt)
        yield Decline(who=me.id)
    elif question.kind == "react":
        reactions = [React(who=me.id, reaction=name) for name in _FREE_REACTIONS]
        parries: Sequence[str | bool] = (
            () if novice else (False, *(technique.name for technique in me.sheet.techniques))
        )
        reactions += [React(who=me.id, reaction="technique", technique=name) for name in parries]
        rated = [judge.with_ticks(one, doubt) for one in reactions if not why_not_now(fight, one)]
        yield from (command for _, command in sorted(rated, key=lambda pair: -pair[0]))
    elif question.kind == "turn":
        if usual is None or why_not(fight, usual):  # An ability may bar the usual target.
            allowed = (Attack(who=me.id, target=foe.id) for foe in foes)
            usual = next((attack for attack in allowed if not why_not(fight, attack)), None)
        if ways_of(me, "tick") or ways_of(me, "use"):
            if isinstance(usual, Attack):
                worth, usual = judge.with_ticks(usual, doubt)
            else:
                worth = judge.outlook.blow(me)
            for gain, using in judge.uses():
                if gain > doubt + (worth if using.takes_action and usual else 0):
                    yield using_command(using)
        if usual:
            yield usual
