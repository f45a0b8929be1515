"""The Strike: an attack on the duel's terms, made in turn or by both at once (I3, I4)."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from escarmouche.engine.answers import Accept, head_step
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Roll
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.steps import Consequence, Question, Step
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.combat.attack import Attack, RollDamage, RollToHit
from escarmouche.rulesets.l5r.combat.attack_form import attack_fields
from escarmouche.rulesets.l5r.combat.damage import Hit
from escarmouche.rulesets.l5r.combat.holding import take_in_hand
from escarmouche.rulesets.l5r.duel.course import DuelStep, duel_of, is_on, opponent
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.ticks import ticks_of
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.restrictions import is_helpless
from escarmouche.rulesets.l5r.rolls.weapons import ready_weapons, styled
from escarmouche.rulesets.l5r.turn.turns import OutOfTurn

_SETTLED = ("target", "weapon", "off_hand", "thrown", "extra_attack", "distance", "center")
"""The arguments of an attack that a Strike does not leave open as they are."""


def _katana(fighter: L5rFighter) -> Weapon | None:
    weapons = filter(None, (fighter.held, *fighter.carried, *ready_weapons(fighter)))
    return next((weapon for weapon in weapons if weapon.is_called("katana")), None)


def _weapon(fighter: L5rFighter) -> Weapon:
    katana, ready = _katana(fighter), ready_weapons(fighter)
    return katana if katana in ready and katana else ready[0]


def wielded(fighter: L5rFighter) -> Weapon:
    """A stat block with no Iaijutsu keeps its own attack roll."""
    weapon = _weapon(fighter)
    return weapon if weapon.attack and not fighter.sheet.skills.get("iaijutsu") else styled(weapon, "iaijutsu")


def plain_strike(fight: L5rFight, who: str) -> Attack:
    return Attack(who=who, target=opponent(fight, who).id)


def free_raises(fight: L5rFight, who: str) -> int:
    duel = duel_of(fight)
    return duel.free_raises if duel.first == who else 0


def unless_may_strike(fight: L5rFight, attack: Attack) -> Message | None:
    fighter = fight.fighters[attack.who]
    weapon = _weapon(fighter)
    if is_helpless(stats_of(fight, fighter)):
        return say("l5r.refusal.helpless", who=fighter.name)
    if attack.extra_attack:
        return say("l5r.refusal.duel_extra_attack")
    if attack.off_hand or attack.thrown or (attack.weapon is not None and attack.weapon_used(fighter) != weapon):
        return say("l5r.refusal.duel_weapon", weapon=weapon.name)
    if attack.center == "contest":
        return say("l5r.refusal.duel_center")
    own = ticking(fight, fighter, stats_of(fight, fighter), ticks_of(fighter, attack.use))
    theirs = facing(fight, fighter, own, fight.fighters[attack.target])
    # The two are face to face, wherever the map has them.
    poised = replace(fighter, center_ready=True, at=None)
    return attack.unless_may_strike(fight, poised, own, theirs, wielded(fighter))


class CallStrike(DuelStep, Consequence, frozen=True, tag="call_strike"):
    who: tuple[str, ...]

    def run(self, fight: L5rFight) -> None:
        able = []
        for fighter in map(fight.fighters.__getitem__, self.who):
            helpless = is_helpless(stats_of(fight, fighter))
            if not helpless and (katana := _katana(fighter)) and katana not in ready_weapons(fighter):
                take_in_hand(fight, fighter, katana)
                fight.tell("l5r.fact.duel_draws", fighter.id, weapon=katana.name)
            if _can_strike(fight, fighter.id):
                able.append(fighter.id)
            else:
                fight.tell("l5r.fact.cannot_strike", fighter.id)
        fight.then(AskStrike(tuple(able), duel_of(fight).fighters), MakeStrikes())


def _can_strike(fight: L5rFight, who: str) -> bool:
    return unless_may_strike(fight, plain_strike(fight, who)) is None


class AskStrike(DuelStep, OutOfTurn, frozen=True, tag="ask_strike"):
    """The answers go to the `MakeStrikes` just beneath. Two who strike at once both declare before either rolls."""

    asked: tuple[str, ...]
    between: tuple[str, str]

    def stands(self, fight: L5rFight) -> bool:
        return is_on(fight) and bool(self.questions(fight))

    def questions(self, fight: L5rFight) -> list[Question]:
        return [
            Question(who, "strike", _prompt(fight, fight.fighters[who]), default=plain_strike(fight, who))
            for who in self.asked
            if _can_strike(fight, who)  # The GM may have stunned it since.
        ]

    def takes(self, command: Command) -> bool:
        return isinstance(command, Attack) and command.who in self.asked and command.target in self.between

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return plain_strike(fight, who)

    def forbids(self, fight: L5rFight, command: Any) -> Message | None:
        return unless_may_strike(fight, command)

    def answer(self, fight: L5rFight, command: Any) -> None:
        fight.agenda[-2:] = (
            MakeStrikes((*fight.agenda[-2].attacks, command)),
            replace(self, asked=tuple(who for who in self.asked if who != command.who)),
        )

    def offers(self, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if fighter.id not in self.asked:
            return
        other, label = opponent(fight, fighter.id), say("l5r.do.strike")
        if other not in known:
            yield Offer(Accept(who=fighter.id), label, place="usual")
            return
        command = replace(plain_strike(fight, fighter.id), center="attack")
        fields, in_full = _fields(fighter, other), say("l5r.duel.strike_form")
        yield Offer(command, label, fields, "l5r.rule.strike", place="main", form_label=in_full)


def _prompt(fight: L5rFight, fighter: L5rFighter) -> Message:
    first, raises = duel_of(fight).first, free_raises(fight, fighter.id)
    if raises:
        return say("l5r.ask.strike_with_raises", who=fighter.name, raises=raises)
    when = "together" if first is None else "first" if first == fighter.id else "second"
    return say(f"l5r.ask.strike_{when}", who=fighter.name)


def _fields(fighter: L5rFighter, other: L5rFighter) -> tuple[Field, ...]:
    usual = [field for field in attack_fields(fighter, [other], [other]) if field.name not in _SETTLED]
    return *usual, term_field("center", "common.roll", ("attack", "damage"), size="small")


def as_lone_strikes(fight: L5rFight) -> dict[str, L5rFight]:
    """For the odds of two who strike at once: by duellist, the fight as if it were the only one to strike."""
    step = head_step(fight)
    if not isinstance(step, AskStrike) or len(step.asked) + len(fight.agenda[-2].attacks) < 2 or not step.asked:
        return {}
    shares = {who: fight.copy() for who in step.asked}
    for who, share in shares.items():
        share.agenda[-2:] = MakeStrikes(), replace(step, asked=(who,))
    return shares


class MakeStrikes(DuelStep, Consequence, frozen=True, tag="make_strikes"):
    """The first of the `attacks`, in the duel's order. The other waits beneath it."""

    attacks: tuple[Attack, ...] = ()

    def stands(self, fight: L5rFight) -> bool:
        return bool(self.attacks) and is_on(fight)

    def run(self, fight: L5rFight) -> None:
        attack, *others = sorted(self.attacks, key=lambda one: duel_of(fight).fighters.index(one.who))
        if others:
            fight.then(MakeStrikes(tuple(others)))
        fighter = fight.fighters[attack.who]
        fighter.center_ready = True
        attack = replace(attack, center=attack.center or "attack")
        attack.strike(fight, fighter, wielded(fighter), free_raises(fight, fighter.id))
        _recast(fight, RollToHit, RollStrike)


def _recast(fight: L5rFight, usual: type[Any], own: type[Any]) -> bool:
    """Put the duel's kind of step in the place of the usual one that an attack has just planned, if it has."""
    for index in reversed(range(len(fight.agenda))):
        if type(fight.agenda[index]) is usual:
            fight.agenda[index] = own(*astuple(fight.agenda[index]))
            return True
    return False


class RollStrike(RollToHit, frozen=True, tag="roll_strike"):
    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        super().resolve(fight, rolls)
        if not _recast(fight, RollDamage, RollStrikeDamage):
            _after_dice(fight, self.who)


class RollStrikeDamage(RollDamage, frozen=True, tag="roll_strike_damage"):
    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        super().resolve(fight, rolls)
        _after_dice(fight, self.attack.who)


def _after_dice(fight: L5rFight, who: str) -> None:
    """I3: a Strike made at the same instant is rolled next. Then both wounds land, before all that follows either."""
    fight.fighters[who].center_ready = False
    waiting: list[Step] = [step for step in fight.agenda if isinstance(step, MakeStrikes)]
    next_steps = waiting or [step for step in fight.agenda if isinstance(step, Hit)]
    fight.agenda[:] = [step for step in fight.agenda if step not in next_steps]
    fight.then(*next_steps)
