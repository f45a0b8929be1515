"""Actions for one's own side: a technique that helps, and preparing an attack (E1, E4, M1)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from escarmouche.abilities.queries import adjusted
from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.fields import Field, fighter_field
from escarmouche.engine.schema import Bonus, FieldFaults, FighterId, FighterIds, Name, Text
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.abilities import whole_stats
from escarmouche.rulesets.shido.descriptions import about_technique, technique_label
from escarmouche.rulesets.shido.effects import end_effects, laid_by, lay_afresh
from escarmouche.rulesets.shido.health import heal
from escarmouche.rulesets.shido.leading import leading_cure
from escarmouche.rulesets.shido.powers.terms import Activated, activated, ways_of
from escarmouche.rulesets.shido.powers.using import Using
from escarmouche.rulesets.shido.rolls import Context, pool_of
from escarmouche.rulesets.shido.rounds import TurnAction
from escarmouche.rulesets.shido.sheet import HELPS, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import (
    can_be_helped,
    pay,
    technique_named,
    unknown_technique,
    unless_affordable,
    unless_few_enough,
)


def _unless_ally(fighter: ShidoFighter, other: ShidoFighter) -> Message | None:
    return None if other.side == fighter.side else say("common.refusal.not_ally", who=fighter.name, target=other.name)


class Use(TurnAction, frozen=True, kw_only=True, tag="use"):
    """A technique that helps, or one of the fighter's own abilities."""

    technique: Name | None = None
    ability: Name | None = None
    target: FighterId | FighterIds | None = None
    choice: Name | None = field(default=None, name="with")
    stop: bool = False

    has_odds = True

    def faults(self) -> FieldFaults:
        if bool(self.technique) == bool(self.ability):
            yield "technique", say("shido.fault.technique_or_ability")
        elif self.technique and (self.choice or self.stop):
            yield "technique", say("shido.fault.ability_keys")

    @property
    def _named(self) -> tuple[str, ...]:
        return (self.target,) if isinstance(self.target, str) else tuple(dict.fromkeys(self.target or ()))

    def _using(self, fight: ShidoFight) -> Using | Message:
        asked, me = getattr(head_step(fight), "event", None), fight.fighters[self.who]
        one = activated(me, self.ability or "", "ask" if asked else "use", self.choice)
        return Using(fight, me, one, self._named, asked) if isinstance(one, Activated) else one

    def reaches(self, fight: ShidoFight) -> tuple[str, ...]:
        """Its targets, each once. An ability may fall on anyone."""
        if self.ability:
            return tuple(one.id for one in fight.fighting() if not one.unseen)
        if self.target is not None:
            return self._named
        fighter = fight.fighters[self.who]
        technique = technique_named(fighter, self.technique or False)
        if technique and technique.targets == "allies" and technique.count is None:
            return tuple(one.id for one in fight.fighting() if one.side == fighter.side)
        return (self.who,)

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if not self.technique:
            if not isinstance(using := self._using(fight), Using):
                return using
            if self.stop and not _running(using):
                return say("shido.refusal.not_running", name=using.one.entry.shown)
            return None if self.stop else using.impossible()
        if (technique := technique_named(fighter, self.technique)) is None:
            return unknown_technique(fighter, self.technique)
        if technique.targets not in HELPS:
            return say("shido.refusal.not_a_help", name=technique.name)
        targets = [fight.fighters[who] for who in self.reaches(fight)]
        if not targets:
            return say("common.refusal.needs_target")
        return next((unless_fighting(one) for one in targets if not can_be_helped(one, technique)), None)

    def out_of_turn(self, fight: ShidoFight) -> Message | None:
        return None if fight.agenda else super().out_of_turn(fight)

    def forbidden(self, fight: ShidoFight) -> Message | None:
        if not self.technique:
            using = self._using(fight)
            return using.forbidden() if isinstance(using, Using) and not self.stop else None
        fighter, targets = fight.fighters[self.who], self.reaches(fight)
        technique = technique_named(fighter, self.technique)
        if technique and technique.targets == "self" and targets != (self.who,):
            return say("shido.refusal.self_only", who=fighter.name, name=technique.name)
        return (
            next(filter(None, (_unless_ally(fighter, fight.fighters[who]) for who in targets)), None)
            or unless_few_enough(technique, len(targets))
            or unless_affordable(fight, fighter, self.technique)
        )

    def ruling(self, fight: ShidoFight) -> Offer | None:
        using = self._using(fight) if self.ability and not self.stop else None
        return Offer(self, using.one.entry.title) if isinstance(using, Using) and using.one.activation.ruling else None

    def perform(self, fight: ShidoFight) -> None:
        using = None if self.technique else self._using(fight)
        if not isinstance(using, Using) or (using.takes_action and not self.stop):
            super().perform(fight)
        elif self.stop:
            end_effects(fight, using.me, _running(using))
        else:
            del fight.agenda[len(fight.agenda) - bool(using.asked) :]
            using.activate()

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        if not self.technique:
            using = self._using(fight)
            assert isinstance(using, Using)
            using.activate()
            return
        targets = self.reaches(fight)
        if targets != (self.who,) and not fight.silent:
            others = tuple(who for who in targets if who != self.who)
            fight.facts.append(Fact("shido.fact.helps", self.who, targets=others))
        technique = pay(fight, fighter, self.technique)
        assert technique
        if technique.heal == "roll":
            fight.then(RollHeal(self.who, technique, targets))
        else:
            _help(fight, self.who, technique, targets, technique.heal and _healing(fight, fighter, technique))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        yield from _ability_offers(fight, fighter, known)
        leading = leading_cure(fight, fighter, known)
        for technique in fighter.sheet.techniques:
            if technique.targets not in HELPS:
                continue
            command, fields = cls(who=fighter.id, technique=technique.name), list[Field]()
            allies = [one for one in known if one.side == fighter.side and can_be_helped(one, technique)]
            if technique.targets != "self" and allies:
                most = technique.most_targets
                likely = sorted(allies, key=lambda one: _need(fighter, technique, one), reverse=True)[:most]
                command = replace(command, target=tuple(one.id for one in likely) if most > 1 else likely[0].id)
                fields.append(fighter_field("target", allies, many=most > 1))
            yield Offer(
                command,
                technique_label(fight, fighter, technique),
                tuple(fields),
                place="main" if technique is leading else "usual",
                menu=None if technique is leading else say("shido.key.techniques"),
                about=about_technique(technique),
                queueable=True,
            )


def using_command(using: Using) -> Use:
    target = using.named[0] if len(using.named) == 1 else using.named or None
    return Use(who=using.me.id, ability=using.one.entry.shown, target=target, choice=using.one.way.name or None)


def _running(using: Using) -> list[Effect]:
    return [one for one in using.me.effects if (one.ability, one.source) == (using.one.entry.key, using.me.id)]


def _ability_offers(fight: ShidoFight, me: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
    """One for each way of each. While it is asked, those of that question alone."""
    step = head_step(fight)
    if hasattr(step, "answers"):
        firsts = {using.one.way: using for using in reversed([*step.answers(fight)]) if using.me is me}
        yield from (using.offer(using_command(using), known) for using in reversed(firsts.values()))
        return
    usable = [Using(fight, me, one) for one in ways_of(me, "use")]
    yield from (using.offer(using_command(using), known) for using in usable)
    for name in dict.fromkeys(using.one.entry.shown for using in usable if _running(using)):
        yield Offer(Use(who=me.id, ability=name, stop=True), say("shido.do.stop", name=name), place="rare")


def _need(user: ShidoFighter, technique: Technique, ally: ShidoFighter) -> tuple[float, bool]:
    """Healing starts on whoever is worst off, and any other help on its user."""
    return ally.damage / ally.sheet.full_health if technique.heal else 0, ally is user


def _healer(fight: ShidoFight, fighter: ShidoFighter, technique: Technique) -> Context:
    return Context(whole_stats(fight, fighter), technique, roll="healing")


def _healing(fight: ShidoFight, fighter: ShidoFighter, technique: Technique) -> int:
    """Of a help that gives a number."""
    return int(adjusted(_healer(fight, fighter, technique).scope, "healing", int(technique.heal or 0)))


def _help(fight: ShidoFight, who: str, technique: Technique, targets: Sequence[str], healing: int | None) -> None:
    for target in (fight.fighters[one] for one in targets):
        if healing is not None and can_be_helped(target, technique):
            heal(fight, target, healing)
        if effect := laid_by(technique, who):
            lay_afresh(fight, target, effect, openly=False)


class RollHeal(Chance, frozen=True, tag="roll_heal"):
    who: str
    technique: Technique
    targets: tuple[str, ...]

    def stands(self, fight: ShidoFight) -> bool:
        return fight.fighters[self.who].status == "fighting"

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        return (RollRequest(self.who, "heal", pool_of((_healer(fight, fight.fighters[self.who], self.technique),))),)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        fight.facts.append(Fact("shido.fact.heal_roll", self.who, roll=rolls[0]))
        _help(fight, self.who, self.technique, self.targets, rolls[0].total)


class Prepare(TurnAction, frozen=True, kw_only=True, tag="prepare"):
    text: Text = ""
    target: FighterId | None = None
    bonus: Bonus | None = None

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus",)

    def impossible(self, fight: ShidoFight) -> Message | None:
        return unless_fighting(fight.fighters[self.target or self.who])

    def forbidden(self, fight: ShidoFight) -> Message | None:
        return _unless_ally(fight.fighters[self.who], fight.fighters[self.target or self.who])

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        target = fight.fighters[self.target or self.who]
        target.prepared = self._bonus(fight)
        if self.text:
            fight.tell("shido.fact.describes", self.who, text=self.text)
        if target is fighter:
            fight.tell("shido.fact.prepares", self.who, bonus=target.prepared)
        else:
            fight.tell("shido.fact.prepares_for", self.who, target.id, bonus=target.prepared)

    def _bonus(self, fight: ShidoFight) -> int:
        return fight.setting.options.prepare_bonus if self.bonus is None else self.bonus

    def ruling(self, fight: ShidoFight) -> Offer:
        return Offer(replace(self, bonus=self._bonus(fight)), say("shido.do.prepare"), (Field("bonus", "number"),))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        allies = [one for one in known if one.side == fighter.side and one.status == "fighting" and one is not fighter]
        fields = (
            Field("text", "text", size="wide", example=say("shido.form.preparation")),
            *[replace(fighter_field("target", [fighter, *allies]), label=say("shido.form.prepared_for"))]
            * bool(allies),
            Field("bonus", "number", usual=fight.setting.options.prepare_bonus),
        )
        command = cls(who=fighter.id, target=fighter.id if allies else None)
        yield Offer(command, say("shido.do.prepare"), fields, "shido.rule.prepare", place="usual", queueable=True)
