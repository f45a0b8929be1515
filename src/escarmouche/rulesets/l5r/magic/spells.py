"""Casting (P1 to P4)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.commands import BlankForm, Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.fields import Field, fighter_field
from escarmouche.engine.schema import FighterId, FighterIds, Name
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import by_name, unless_present
from escarmouche.rulesets.l5r.blank_forms import improvised_spell
from escarmouche.rulesets.l5r.combat.damage import Hit
from escarmouche.rulesets.l5r.initiative import admit
from escarmouche.rulesets.l5r.model.sheet import Spell
from escarmouche.rulesets.l5r.model.state import Casting, Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import boost_refusal, declare, offer_center, record
from escarmouche.rulesets.l5r.rolls.contexts import spell_amount_context, spell_context
from escarmouche.rulesets.l5r.rolls.numbers import roll_request, school_rank
from escarmouche.rulesets.l5r.rolls.raises import Raises, raise_refusal
from escarmouche.rulesets.l5r.rolls.steps import AgainstTn
from escarmouche.rulesets.l5r.status.effects import lay_effect
from escarmouche.rulesets.l5r.status.wounds import heal
from escarmouche.rulesets.l5r.turn.commands import boost_flags
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed

ANY_RING = "any"


def slots_left(caster: L5rFighter, slot: str) -> int:
    """`slot` is a Ring, or ANY_RING."""
    return max(caster.sheet.ranks["void" if slot == ANY_RING else slot] - caster.slots_spent.count(slot), 0)


class Cast(TurnCommand, frozen=True, kw_only=True, tag="cast"):
    spell: Name | Spell
    target: FighterId | FighterIds = ()
    faster: Raises = 0
    raises: Raises = 0
    center: bool = False
    void: bool = False

    has_odds = True

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target,) if isinstance(self.target, str) else tuple(dict.fromkeys(self.target))

    def spell_cast(self, caster: L5rFighter) -> Spell | None:
        if isinstance(self.spell, Spell):
            return self.spell
        under_way = [caster.casting.spell] if caster.casting else []
        return by_name([*under_way, *caster.sheet.written_spells], self.spell)

    def carries_on(self, caster: L5rFighter) -> bool:
        return caster.casting is not None and caster.casting.spell == self.spell_cast(caster)

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        spell = self.spell_cast(fighter)
        if spell is None:
            known = [spell.name for spell in fighter.sheet.written_spells] or say("common.none")
            return say("l5r.refusal.unknown_spell", who=fighter.name, spell=self.spell, spells=known)
        if spell.damage and not self.targets and not self.carries_on(fighter):
            return say("common.refusal.needs_target")
        return next(filter(None, (unless_present(fight.fighters[who]) for who in self.targets)), None)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        refusal = unless_allowed(fight, fighter, "complex", "cast", offensive=True)
        if refusal or self.carries_on(fighter):
            return refusal
        spell = self.spell_cast(fighter)
        assert spell
        if spell.mastery > (rank := school_rank(fighter.sheet, spell.ring)):
            return say("l5r.refusal.mastery_too_high", mastery=spell.mastery, rank=rank, ring=spell.ring)
        if not slots_left(fighter, spell.ring) and not slots_left(fighter, ANY_RING):
            return say("l5r.refusal.no_slot", who=fighter.name, ring=spell.ring)
        context = spell_context(stats_of(fight, fighter), spell)
        return raise_refusal(context, self.faster + self.raises) or boost_refusal(fighter, self.center, self.void)

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        charge(fight, fighter, "complex", "cast", offensive=True)
        casting, spell = fighter.casting, self.spell_cast(fighter)
        assert spell
        if casting and self.carries_on(fighter):
            _carry_on(fight, fighter, replace(casting, targets=self.targets or casting.targets))
            return
        if casting:
            fight.tell("l5r.fact.casting_dropped", fighter.id, spell=casting.spell.name)
            fighter.casting = None
        fight.then(RollSpell(self.who, spell, self.targets or (self.who,), self.faster, self.raises))
        declare(fighter, self.center, self.void)
        offer_center(fight, fighter, "spell")

    def reaches(self, fight: L5rFight) -> tuple[str, ...]:
        caster = fight.fighters[self.who]
        return caster.casting.targets if caster.casting and self.carries_on(caster) and not self.targets else ()

    def ruling(self, fight: L5rFight) -> Offer | None:
        improvised = isinstance(self.spell, Spell) and not self.carries_on(fight.fighters[self.who])
        return Offer(self, say("l5r.do.improvise")) if improvised else None

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if casting := fighter.casting:
            label = say("l5r.do.carry_on", spell=casting.spell.name, actions=casting.actions_left)
            at_stake = say("l5r.form.spell_at_stake", spell=casting.spell.name)
            command = cls(who=fighter.id, spell=casting.spell.name)
            yield Offer(
                command, label, rule="l5r.rule.spells", place="main", queueable=True, at_stake=at_stake, harmless=True
            )
        present = [other for other in known if other.status in ("fighting", "out")]
        foes = [other.id for other in present if other.side != fighter.side and other.status == "fighting"]
        for spell in fighter.sheet.written_spells:
            if casting and casting.spell == spell:
                continue
            faster = [Field("faster", "count")] if spell.mastery > 1 else []
            fields = (fighter_field("target", present, many=True), *faster, Field("raises", "count"))
            target = tuple(foes[:1]) if spell.damage or spell.conditions else (fighter.id,)
            label = say("l5r.do.cast", spell=spell.name, ring=spell.ring, mastery=spell.mastery)
            command = cls(who=fighter.id, spell=spell.name, target=target)
            yield Offer(
                command,
                label,
                (*fields, *boost_flags(fighter)),
                "l5r.rule.spells",
                place="usual",
                menu=say("l5r.menu.cast"),
                queueable=True,
            )

    @classmethod
    def blank_forms(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[BlankForm]:
        yield improvised_spell(fighter, known)


class RollSpell(AgainstTn, frozen=True, tag="roll_spell"):
    spell: Spell
    targets: tuple[str, ...]
    faster: int = 0
    raises: int = 0

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        caster = fight.fighters[self.who]
        return (roll_request(caster, spell_context(stats_of(fight, caster), self.spell, self.faster, self.raises)),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        caster, spell, (roll,) = fight.fighters[self.who], self.spell, rolls
        slot = spell.ring if slots_left(caster, spell.ring) else ANY_RING
        caster.slots_spent += (slot,)
        key = "l5r.fact.casts" if roll.succeeds else "l5r.fact.miscasts"
        record(fight, key, roll, None, self.targets, spell=spell.name)
        if roll.succeeds:
            actions = max(spell.mastery - self.faster, 1)
            casting = Casting(spell=spell, targets=self.targets, actions_left=actions, slot=slot, round=fight.round)
            _carry_on(fight, caster, casting)


def _carry_on(fight: L5rFight, caster: L5rFighter, casting: Casting) -> None:
    spell = casting.spell
    if left := casting.actions_left - 1:
        caster.casting = replace(casting, actions_left=left, round=fight.round)
        fight.tell("l5r.fact.keeps_casting", caster.id, spell=spell.name, actions=left)
        return
    caster.casting = None
    fight.facts.append(Fact("l5r.fact.spell_lands", caster.id, args={"spell": spell.name}, targets=casting.targets))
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
        request = roll_request(caster, spell_amount_context(stats_of(fight, caster), self.amount, self.name))
        return (replace(request, heals=True) if self.heals else request,)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        # The fact's key says that it heals, so the stored roll does not.
        roll = replace(rolls[0], request=replace(rolls[0].request, heals=False)) if self.heals else rolls[0]
        record(fight, "l5r.fact.healing" if self.heals else "l5r.fact.damage", roll)
        self.deliver(fight, rolls[0].total)

    def deliver(self, fight: L5rFight, total: int) -> None:
        if not self.heals:
            fight.then(*(Hit(who, self.who, total) for who in self.targets))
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
