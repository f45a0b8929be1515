"""A spell from its roll to its effect (P1 to P4)."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.facts import Fact, Roll, RollRequest, meets
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.rulesets.common.activations import bound
from escarmouche.rulesets.l5r.combat.damage import Hit, spell_blow
from escarmouche.rulesets.l5r.initiative import admit
from escarmouche.rulesets.l5r.magic.entries import (
    Bought,
    keywords_of,
    reads_margin,
    release,
    step_parts,
)
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.powers import Power
from escarmouche.rulesets.l5r.model.sheet import Spell
from escarmouche.rulesets.l5r.model.state import Casting, Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.terms import note_activation
from escarmouche.rulesets.l5r.rolls.abilities import stats_of, ticking
from escarmouche.rulesets.l5r.rolls.boosts import offer_center, record
from escarmouche.rulesets.l5r.rolls.contexts import spell_amount_context, spell_context
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.numbers import roll_request, rolled_trait, worst_request
from escarmouche.rulesets.l5r.rolls.pools import size_of
from escarmouche.rulesets.l5r.rolls.steps import AgainstTn
from escarmouche.rulesets.l5r.status.effects import lay_effect
from escarmouche.rulesets.l5r.status.slots import spend_slot
from escarmouche.rulesets.l5r.status.wounds import heal


class RollSpell(AgainstTn, frozen=True, tag="roll_spell"):
    spell: Spell
    targets: tuple[str, ...]
    faster: int = 0
    raises: int = 0
    ticks: tuple[str, ...] = ()
    entry: Power | None = None
    steps: Bought = Bought()

    def redirected(self, target: str, instead: str) -> "RollSpell":
        return replace(self, targets=tuple(instead if who == target else who for who in self.targets))

    def context(self, fight: L5rFight) -> Context:
        """With no target."""
        caster, magic = fight.fighters[self.who], self.entry and self.entry.spell
        own = ticking(fight, caster, stats_of(fight, caster), self.ticks)
        context = spell_context(own, self.spell, self.faster, self.raises, keywords_of(magic) if magic else ())
        if not magic:
            return context
        return replace(context, tn=(*(context.tn or ()), *step_parts(magic, self.steps)), free_raises=self.steps.blood)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        """Among several targets, the best dice and the highest TN count."""
        caster, context = fight.fighters[self.who], self.context(fight)
        own, requests = context.roller, []
        for target in map(fight.fighters.__getitem__, self.targets):
            theirs = facing(fight, caster, own, target)
            request = roll_request(caster, replace(context, target=theirs) if own.minds(theirs) else context)
            # A TN that a foe may have had a say in is that foe's secret, whether or not it did.
            secret = target.side != caster.side and (self.entry or theirs.rules.changes_other)
            requests.append(replace(request, target=target.id) if secret else request)
        if len(requests) < 2:
            return (requests[0] if requests else roll_request(caster, context),)
        hardest = max(requests, key=lambda one: (one.tn.total if one.tn else 0, one.target is not None))
        return (replace(hardest, pool=max((one.pool for one in requests), key=size_of)),)

    def effect(self, requests: Sequence[RollRequest], totals: Sequence[int]) -> Hashable:
        return self._margin(requests[0], totals[0]) if meets(requests[0], totals[0]) else None

    def _margin(self, request: RollRequest, total: int) -> int:
        return total - request.tn.total if request.tn and self.entry and reads_margin(self.entry) else 0

    def foiled(self, fight: L5rFight) -> None:
        self._spend_slot(fight)
        fight.fighters[self.who].boosts = ()
        fight.tell("l5r.fact.foiled", self.who, spell=self.spell.name)

    def _spend_slot(self, fight: L5rFight) -> str:
        context = self.context(fight)
        return "" if "maho" in context.spell else spend_slot(fight.fighters[self.who], rolled_trait(context))

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        caster, spell, (roll,) = fight.fighters[self.who], self.spell, rolls
        slot = self._spend_slot(fight)
        if self.entry:
            note_activation(fight, self.entry)
        key = "l5r.fact.casts" if roll.succeeds else "l5r.fact.miscasts"
        record(fight, key, roll, None, self.targets, spell=spell.name)
        if roll.succeeds:
            actions = max(spell.mastery - self.faster, 1)
            casting = Casting(spell=spell, targets=self.targets, actions_left=actions, slot=slot, round=fight.round)
            if self.entry:
                values = {"stronger": self.steps.stronger, "longer": self.steps.longer, "raises": self.raises}
                values["margin"] = self._margin(roll.request, roll.total)
                casting = replace(casting, entry=self.entry, values=bound(values))
            carry_on(fight, caster, casting)


def carry_on(fight: L5rFight, caster: L5rFighter, casting: Casting) -> None:
    spell = casting.spell
    if left := casting.actions_left - 1:
        caster.casting = replace(casting, actions_left=left, round=fight.round)
        fight.tell("l5r.fact.keeps_casting", caster.id, spell=spell.name, actions=left)
        return
    caster.casting = None
    fight.facts.append(Fact("l5r.fact.spell_lands", caster.id, args={"spell": spell.name}, targets=casting.targets))
    if casting.entry:
        release(fight, caster, casting.entry, casting)
        return
    fight.then(LaySpell(spell, casting.targets))
    for amount, heals in ((spell.heal, True), (spell.damage, False)):
        if amount is None:
            continue
        step = RollSpellAmount(caster.id, spell.name, amount, casting.targets, heals)
        if parse_amount(amount).rolled > 0:
            fight.then(step)
            offer_center(fight, caster, "damage")
        else:
            step.deliver(fight, parse_amount(amount).flat)


class RollSpellAmount(Chance, frozen=True, tag="roll_spell_amount"):
    """A spell's damage or healing, rolled once for all its targets."""

    who: str
    name: str
    amount: str
    targets: tuple[str, ...]
    heals: bool

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        caster = fight.fighters[self.who]
        context = spell_amount_context(stats_of(fight, caster), self.amount, self.name, heals=self.heals)
        request = worst_request(fight, caster, context, self.targets)
        return (replace(request, heals=True) if self.heals else request,)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        # The fact's key says that it heals, so the stored roll does not.
        roll = replace(rolls[0], request=replace(rolls[0].request, heals=False)) if self.heals else rolls[0]
        record(fight, "l5r.fact.healing" if self.heals else "l5r.fact.damage", roll)
        self.deliver(fight, rolls[0].total)

    def deliver(self, fight: L5rFight, total: int) -> None:
        if not self.heals:
            fight.then(*(Hit(who, self.who, total, 0, spell_blow()) for who in self.targets))
            return
        for target in _living(fight, self.targets):
            heal(fight, target, total)
        admit(fight)


class LaySpell(Consequence, frozen=True, tag="lay_spell"):
    spell: Spell
    targets: tuple[str, ...]

    def run(self, fight: L5rFight) -> None:
        spell = self.spell
        if spell.modifiers or spell.conditions:
            effect = Effect(
                name=spell.name, rounds=spell.rounds, modifiers=spell.modifiers, conditions=spell.conditions
            )
            for target in _living(fight, self.targets):
                lay_effect(fight, target, effect)


def _living(fight: L5rFight, targets: Sequence[str]) -> list[L5rFighter]:
    return [target for who in targets if (target := fight.fighters[who]).status in ("fighting", "out", "yielded")]
