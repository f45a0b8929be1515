"""One outcome of an ability: whom it falls on, the dice that it needs, and what it does to each."""

from collections.abc import Callable, Sequence
from typing import Self, cast

from msgspec.structs import replace

from escarmouche.abilities.entries import label_for
from escarmouche.abilities.evaluation import Scope, amount, holds, number
from escarmouche.abilities.language import FormulaText, Outcome, listed
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_CHARACTERISTIC, MAX_POINTS
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.rulesets.common.activations import bound
from escarmouche.rulesets.common.futility import tell_of_no_effect
from escarmouche.rulesets.l5r.combat.attack import Attack
from escarmouche.rulesets.l5r.combat.damage import Hit, spell_blow
from escarmouche.rulesets.l5r.combat.guard import stand_guard
from escarmouche.rulesets.l5r.combat.holding import take_in_hand
from escarmouche.rulesets.l5r.initiative import admit
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Condition
from escarmouche.rulesets.l5r.model.state import DISTRACTION, PRESENT, Cause, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.outcomes import forcing, interruptions, rerolls
from escarmouche.rulesets.l5r.powers.laying import effect_of
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import offer_center, record
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.l5r.rolls.numbers import worst_request
from escarmouche.rulesets.l5r.rolls.pools import dice_part
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.rulesets.l5r.status.checks import Check
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.status.effects import end_where, lay_effect
from escarmouche.rulesets.l5r.status.slots import ANY_RING
from escarmouche.rulesets.l5r.status.wounds import heal, wound


def plan(
    fight: L5rFight, cause: Cause, outcomes: Sequence[Outcome], others: Sequence[str], weapon: Weapon | None = None
) -> None:
    """`others` are the targets, or the other party of an event."""
    fight.then(*(Apply(cause, outcome, tuple(others), weapon) for outcome in outcomes))


def tell_if_wasted(
    fight: L5rFight, cause: Cause, outcomes: Sequence[Outcome], targets: Sequence[str], *, openly: bool
) -> None:
    def recipients(outcome: Outcome) -> list[L5rFighter]:
        return Apply(cause, outcome, tuple(targets)).recipients(fight)

    tell_of_no_effect(fight, cause.who, cause.name, outcomes, targets, recipients, openly=openly)


class Apply(Consequence, frozen=True, tag="apply"):
    cause: Cause
    outcome: Outcome
    others: tuple[str, ...]
    weapon: Weapon | None = None

    def run(self, fight: L5rFight) -> None:
        outcome, recipients = self.outcome, self.recipients(fight)
        if outcome.do in ("check", "contest"):
            _call_for_checks(fight, self, recipients)
            return
        text = outcome.value if outcome.do == "effect" else None if outcome.do in _UNROLLED else outcome.amount
        if text is not None and (recipients or (outcome.then and not outcome.when)):
            dice = amount(text, VOCABULARY, self.scope(fight, next(iter(recipients), None)))
            if dice.rolled > 0 or dice.kept:
                fight.then(RollAmount(self, str(dice), tuple(one.id for one in recipients)))
                if outcome.do in ("damage", "heal") and self.cause.who == fight.active:
                    offer_center(fight, fight.fighters[self.roller], "damage")
                return
        for fighter in recipients:
            total = None if text is None else amount(text, VOCABULARY, self.scope(fight, fighter)).flat
            self.deliver(fight, [fighter], total)

    @property
    def roller(self) -> str:
        return self.cause.source if self.outcome.by_source and self.cause.source else self.cause.who

    def scope(self, fight: L5rFight, recipient: L5rFighter | None) -> Scope:
        owner = fight.fighters[self.cause.who]
        faced = fight.fighters[self.others[0]] if self.others else None
        other = faced if recipient is None or self.outcome.who == "self" else recipient
        return whole_scope(
            fight, owner, other, dict(self.cause.values), Context(stats_of(fight, owner), "", weapon=self.weapon)
        )

    def number(self, fight: L5rFight, text: FormulaText | None, recipient: L5rFighter) -> int | None:
        return None if text is None else int(number(text, VOCABULARY, self.scope(fight, recipient)))

    def recipients(self, fight: L5rFight) -> list[L5rFighter]:
        outcome, owner = self.outcome, fight.fighters[self.cause.who]
        match outcome.who:
            case "self":
                found = [owner]
            case "other":
                found = [fight.fighters[who] for who in self.others]
            case "grappler":
                found = [fight.fighters[owner.grappling.other]] if owner.grappling else []
            case _:
                found = [one for one in fight.fighting() if (one.side == owner.side) == (outcome.who == "allies")]
        return [
            one
            for one in found
            if one.status in PRESENT
            and (outcome.within is None or within(owner.at, one.at, outcome.within))
            and (outcome.when is None or holds(outcome.when, VOCABULARY, self.scope(fight, one)))
        ]

    def deliver(self, fight: L5rFight, recipients: Sequence[L5rFighter], total: int | None) -> None:
        if self.outcome.then:
            values = bound({**dict(self.cause.values), "amount": total or 0})
            plan(
                fight,
                replace(self.cause, values=values),
                self.outcome.then,
                [one.id for one in recipients],
                self.weapon,
            )
        # Each may plan steps, and the first recipient's must come first.
        for fighter in reversed(recipients) if self.outcome.do == "damage" else recipients:
            _DOINGS[self.outcome.do](fight, self, fighter, total)


class RollAmount(Chance, frozen=True, tag="roll_amount"):
    """It is rolled once for all. Where the targets make a difference to the dice, the worst stand."""

    apply: Apply
    dice: str
    recipients: tuple[str, ...]

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        apply, outcome = self.apply, self.apply.outcome
        roller, label = fight.fighters[apply.roller], label_for(apply.cause.ability, apply.cause.name)
        own, heals = stats_of(fight, roller), outcome.do == "heal"
        kind = (
            "spell_damage"
            if outcome.do == "damage"
            else "initiative_bonus"
            if outcome.roll == "initiative"
            else "healing"
        )
        context = Context(
            own, kind, extra=(dice_part(label.key, label.cites, self.dice, label.name),), spell=apply.cause.tags
        )
        request = worst_request(fight, roller, context, apply.others)
        return (replace(request, heals=heals, kind=outcome.roll or request.kind),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        (roll,), apply = rolls, self.apply
        key = {"heal": "healing", "damage": "damage", "wound": "damage"}.get(apply.outcome.do, "ability_roll")
        record(fight, f"l5r.fact.{key}", replace(roll, request=replace(roll.request, heals=False)))
        present = [one for one in map(fight.fighters.__getitem__, self.recipients) if one.status in PRESENT]
        apply.deliver(fight, present, roll.total)


class AbilityCheck(Check, frozen=True, kw_only=True, tag="ability_check"):
    apply: Apply

    @property
    def for_everyone(self) -> bool:  # type: ignore[override]
        """Exact odds stop short of many rolls that wound nobody: each would multiply the ways to weigh."""
        wounds = any(outcome.do in ("wound", "damage") for outcome in self.apply.outcome.then)
        return not wounds and (self.opponent is not None or len(self.apply.others) > 2)

    def answers(self) -> list[Self]:
        """One at a time, or exact odds would weigh every total of each against every total of the others."""
        return [replace(self, who=(who,)) for who in self.who]

    def befall(self, fight: L5rFight, fighter: L5rFighter, margin: int) -> None:
        plan(fight, self.apply.cause, self.apply.outcome.then, (fighter.id,), self.apply.weapon)


def _call_for_checks(fight: L5rFight, apply: Apply, recipients: Sequence[L5rFighter]) -> None:
    outcome, cause = apply.outcome, apply.cause
    check = AbilityCheck(
        who=(), trait=outcome.trait or "", skill=fold(outcome.skill or ""), against=cause.ability, apply=apply
    )
    if outcome.do == "check":
        for fighter in reversed(recipients):
            replace(check, who=(fighter.id,), tn=apply.number(fight, outcome.tn, fighter) or 0).plan(fight)
    elif others := tuple(one.id for one in recipients if one.status == "fighting" and one.id != cause.who):
        skill, trait = outcome.opposing
        opposed = replace(check, opponent=cause.who, opponent_trait=check.trait, opponent_skill=check.skill)
        replace(opposed, who=others, trait=trait or "", skill=fold(skill or "")).plan(fight)


def _wound(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    cause, wounds = apply.cause, max(total or 0, 0)
    label = label_for(cause.ability, cause.name)
    part = Modifier(label.key, label.cites, wounds, rank=wounds, name=label.name)
    wound(fight, fighter, tally([part]), None if fighter.id == cause.who else cause.who)


def _damage(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    outcome = apply.outcome
    tags = tuple(map(fold, listed(outcome.tags))) or ("spell", *apply.cause.tags)
    blow = spell_blow(tags, apply.number(fight, outcome.tn, fighter) or DISTRACTION)
    fight.then(Hit(fighter.id, apply.roller, total or 0, 0, blow))


def _heal(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    cause = apply.cause
    if cause.passive:
        # A power of its own does not raise one who is out. A spell on it does.
        if not fighter.wounds or (fighter.status != "fighting" and cause.source is None):
            return
        fight.tell("l5r.fact.sets_off", cause.who, ability=cause.name)
    heal(fight, fighter, total or 0)
    admit(fight)


def _soak(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    most = apply.number(fight, apply.outcome.at_most, fighter)
    fighter.soak = min(fighter.soak + max(total or 0, 0), MAX_POINTS if most is None else most)


def _void(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    most = apply.number(fight, apply.outcome.at_most, fighter)
    ceiling = MAX_CHARACTERISTIC if most is None else max(min(most, MAX_CHARACTERISTIC), fighter.void_points)
    before, fighter.void_points = fighter.void_points, max(min(fighter.void_points + (total or 0), ceiling), 0)
    args: dict[str, Value] = {"ability": apply.cause.name, "amount": fighter.void_points - before}
    if not fight.silent:
        fight.facts.append(Fact("l5r.fact.void_changes", fighter.id, args=args, source=apply.cause.who))


def _refill(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    fighter.slots_spent = tuple(slot for slot in fighter.slots_spent if slot != ANY_RING)


def _lay(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    add_condition(fight, fighter, cast(Condition, apply.outcome.what), apply.number(fight, apply.outcome.tn, fighter))


def _lift(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    remove_condition(fight, fighter, cast(Condition, apply.outcome.what))


def _effect(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    outcome, other = apply.outcome, next(iter(apply.others), None)
    if outcome.on_weapon and fighter.held is None:
        return
    scope = apply.scope(fight, fighter)
    effect = effect_of(outcome, apply.cause, scope, fighter, other, total, acting=fight.active == fighter.id)
    if effect.conjured and effect.weapon and not effect.weapon.attack:
        end_where(fight, fighter, lambda old: old.ability == effect.ability and old.conjured)
        fighter.carried += (effect.weapon,)
        take_in_hand(fight, fighter, effect.weapon)
    lay_effect(fight, fighter, effect)
    admit(fight)


def _end(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    end_where(fight, fighter, lambda effect: effect.ability == apply.cause.ability)


def _attack(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    owner = fight.fighters[apply.cause.who]
    if not interruptions.unless_may_attack(fight, owner, fighter):
        attack = Attack(who=owner.id, target=fighter.id)
        attack.strike(fight, owner, attack.wielded(fight, owner))


def _guard(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    if fighter.id != apply.cause.who:
        stand_guard(fight, fight.fighters[apply.cause.who], fighter.id, total)


def _roll_more(fight: L5rFight, apply: Apply, fighter: L5rFighter, total: int | None) -> None:
    dice = amount(apply.outcome.amount or 0, VOCABULARY, apply.scope(fight, fighter))
    fight.then(rerolls.RollAgain(fighter.id, label_for(apply.cause.ability, apply.cause.name), str(dice)))


_UNROLLED = ("weapon", "roll_more")
_DOINGS: dict[str, Callable[[L5rFight, Apply, L5rFighter, int | None], None]] = {
    "wound": _wound,
    "damage": _damage,
    "heal": _heal,
    "soak": _soak,
    "void": _void,
    "refill": _refill,
    "lay": _lay,
    "lift": _lift,
    "effect": _effect,
    "weapon": _effect,
    "end": _end,
    "attack": _attack,
    "guard": _guard,
    "push": lambda fight, apply, fighter, total: forcing.push(fight, apply.cause.who, fighter, total or 0),
    "disarm": lambda fight, apply, fighter, total: forcing.disarm(fight, fighter),
    "intercept": lambda fight, apply, fighter, total: interruptions.intercept(fight, fighter),
    "foil": lambda fight, apply, fighter, total: interruptions.foil(fight, fighter),
    "roll_again": lambda fight, apply, fighter, total: fight.then(
        rerolls.RollAgain(fighter.id, label_for(apply.cause.ability, apply.cause.name))
    ),
    "roll_more": _roll_more,
    "raise_dice": lambda fight, apply, fighter, total: rerolls.raise_dice(fight, fighter.id, total or 0),
}
