"""One outcome of an ability: whom it falls on, and what it does to each (U4)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, holds, number
from escarmouche.abilities.language import FormulaText, Outcome
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.schema import MAX_ROUND
from escarmouche.engine.steps import Consequence
from escarmouche.rulesets.common.activations import Bound, bound
from escarmouche.rulesets.common.futility import tell_of_no_effect
from escarmouche.rulesets.shido.abilities import label_of
from escarmouche.rulesets.shido.effects import disarm, end_effects, is_same, lay_afresh, shoved_by, throw
from escarmouche.rulesets.shido.events import Happening, event_scope
from escarmouche.rulesets.shido.health import heal, hurt, past_shields
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.turn_order import prune
from escarmouche.rulesets.shido.vocabulary import VOCABULARY


class Cause(Struct, frozen=True, omit_defaults=True):
    """The ability at work. Its owner is whoever the `event` happened to, even if that was only its being used."""

    event: Happening
    ability: str
    name: str
    values: Bound = ()
    passive: bool = False


def plan(fight: ShidoFight, cause: Cause, outcomes: Sequence[Outcome], others: Sequence[str]) -> None:
    """`others` are the targets, or the other party of the event."""
    fight.then(*(Apply(cause, outcome, tuple(others)) for outcome in outcomes))


def tell_if_wasted(fight: ShidoFight, cause: Cause, outcomes: Sequence[Outcome], targets: Sequence[str]) -> None:
    def recipients(outcome: Outcome) -> list[ShidoFighter]:
        return [one for one, _ in Apply(cause, outcome, tuple(targets)).recipients(fight)]

    tell_of_no_effect(fight, cause.event.who, cause.name, outcomes, targets, recipients, openly=True)


class Apply(Consequence, frozen=True, tag="apply"):
    cause: Cause
    outcome: Outcome
    others: tuple[str, ...]

    def run(self, fight: ShidoFight) -> None:
        for fighter, scope in self.recipients(fight):
            amount = _figure(self.outcome.amount, scope) or 0
            amount = self._fall_on(fight, fighter, scope, amount)
            if self.outcome.then:
                cause = replace(self.cause, values=bound({**dict(self.cause.values), "amount": amount}))
                plan(fight, cause, self.outcome.then, self.others if self.outcome.who == "self" else [fighter.id])

    def recipients(self, fight: ShidoFight) -> list[tuple[ShidoFighter, Scope]]:
        """A whole side is those in sight, and the owner."""
        who, owner = self.outcome.who, fight.fighters[self.cause.event.who]
        if who in ("allies", "foes"):
            side = [one for one in fight.fighting() if (one.side == owner.side) == (who == "allies")]
            found = [one for one in side if one.side == owner.side or not one.unseen]
        else:
            found = [owner] if who == "self" else [fight.fighters[other] for other in self.others]
        faced, values = next(iter(self.others), None), dict(self.cause.values)
        scoped = [
            (one, event_scope(fight, self.cause.event, faced if who == "self" else one.id).given(values))
            for one in found
            if one.status in ("fighting", "out")
        ]
        return [(one, scope) for one, scope in scoped if holds(self.outcome.when, VOCABULARY, scope)]

    def _fall_on(self, fight: ShidoFight, fighter: ShidoFighter, scope: Scope, amount: int) -> int:
        """Return the amount that it came to."""
        cause, owner = self.cause, self.cause.event.who
        match self.outcome.do:
            case "wound":
                return _wound(fight, cause, fighter, amount)
            case "heal":
                before = fighter.damage
                if amount > 0 and before and (fighter.status != "out" or not cause.passive):
                    _tell(fight, cause)
                    heal(fight, fighter, amount)
                return before - fighter.damage
            case "reserve":
                before = fighter.reserve
                fighter.spent = fighter.sheet.full_reserve - min(max(before + amount, 0), fighter.sheet.full_reserve)
                if change := fighter.reserve - before:
                    _tell(fight, cause)
                    fight.tell("shido.fact.reserve_changes", fighter.id, amount=change, left=fighter.reserve)
                return abs(change)
            case "end":
                end_effects(fight, fighter, [one for one in fighter.effects if one.ability == cause.ability])
            case "lay":
                _tell(fight, cause)
                if self.outcome.what == "shoved":
                    lay_afresh(fight, fighter, shoved_by(owner), openly=True)
                else:
                    (throw if self.outcome.what == "thrown" else disarm)(fight, fighter)
            case kind if kind == "effect" or amount > 0:
                lay_afresh(fight, fighter, self._effect(fighter, scope, amount), openly=False)
        return amount

    def _effect(self, bearer: ShidoFighter, scope: Scope, absorbs: int) -> Effect:
        cause, outcome = self.cause, self.outcome
        rounds = _figure(outcome.rounds, scope)
        rounds = 1 if outcome.lasts == "round" else None if rounds is None else min(max(rounds, 1), MAX_ROUND)
        counts_turns = outcome.lasts == "next_turn"
        value = {} if outcome.value is None else {"value": _figure(outcome.value, scope)}
        effect = Effect(
            name=cause.name,
            rounds=None if counts_turns else rounds,
            absorbs=absorbs,
            source=cause.event.who,
            ability=cause.ability,
            rules=outcome.rules,
            values=bound({name: one for name, one in cause.values if name not in ("amount", "stacks")} | value),
            against={"self": cause.event.who, "other": next(iter(self.others), None), None: None}[outcome.against],
            lasts=None if outcome.lasts == "round" else outcome.lasts,
            turns=(rounds or 1) * counts_turns,
        )
        stacked = 1 + sum(one.stacks for one in bearer.effects if is_same(one, effect))
        return replace(effect, stacks=max(min(stacked, _figure(outcome.stacks, scope) or 1), 1))


def _tell(fight: ShidoFight, cause: Cause) -> None:
    """In a line of its own, since it is its owner's secret. One that was paid for has been told of already."""
    if cause.passive:
        fight.tell("shido.fact.sets_off", cause.event.who, name=cause.name)


def _figure(text: FormulaText | None, scope: Scope) -> int | None:
    return None if text is None else int(number(text, VOCABULARY, scope))


def _wound(fight: ShidoFight, cause: Cause, fighter: ShidoFighter, amount: int) -> int:
    """As an effect's damage is (E7, E9)."""
    if amount <= 0 or fighter.status == "out":
        return 0
    _tell(fight, cause)
    label, owner = label_of(cause.ability, cause.name), cause.event.who
    damage = past_shields(
        fight, fighter, tally([Modifier(label.key, label.cites, amount, rank=amount, name=cause.name)])
    )
    hurt(fight, fighter, damage, None if fighter.id == owner else owner)
    prune(fight)
    return damage.total
