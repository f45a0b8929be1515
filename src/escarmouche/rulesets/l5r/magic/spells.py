"""The command that starts a spell, carries it on or sustains it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.abilities.entries import Ticks
from escarmouche.engine.commands import BlankForm, Offer
from escarmouche.engine.fields import Field, fighter_field
from escarmouche.engine.schema import FighterId, FighterIds, Name
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import by_name, unless_present
from escarmouche.rulesets.l5r.blank_forms import improvised_spell
from escarmouche.rulesets.l5r.combat.blows import warn_guards
from escarmouche.rulesets.l5r.magic.casting import RollSpell, carry_on
from escarmouche.rulesets.l5r.magic.entries import (
    Bought,
    entry_offer,
    raises_for,
    spill_blood,
    unless_may_cast,
    unless_offered,
)
from escarmouche.rulesets.l5r.model.powers import Magic, Power, is_called
from escarmouche.rulesets.l5r.model.sheet import Spell, spell_of
from escarmouche.rulesets.l5r.model.state import Casting, L5rFight, L5rFighter, Sustained
from escarmouche.rulesets.l5r.powers.aiming import (
    forbidden_aim,
    further_targets,
    impossible_aim,
    targets_by_now,
    targets_of,
)
from escarmouche.rulesets.l5r.powers.ticks import (
    forbidden_tick,
    impossible_tick,
    pay_for_ticks,
    tick_fields,
    ticks_of,
    to_rule_on,
)
from escarmouche.rulesets.l5r.powers.wording import called
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules
from escarmouche.rulesets.l5r.rolls.boosts import boost_refusal, declare, offer_center
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.l5r.rolls.numbers import casting_rank, rolled_trait
from escarmouche.rulesets.l5r.rolls.raises import Raises, raise_refusal
from escarmouche.rulesets.l5r.status.slots import has_slot
from escarmouche.rulesets.l5r.turn.commands import boost_flags
from escarmouche.rulesets.l5r.turn.leading import leads_with_spells
from escarmouche.rulesets.l5r.turn.turns import TurnCommand, charge, unless_allowed


class Cast(TurnCommand, frozen=True, kw_only=True, tag="cast"):
    spell: Name | Spell
    target: FighterId | FighterIds = ()
    faster: Raises = 0
    raises: Raises = 0
    center: bool = False
    void: bool = False
    stronger: Raises = 0
    longer: Raises = 0
    blood: Raises = 0
    use: Ticks = ()

    has_odds = True

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target,) if isinstance(self.target, str) else tuple(dict.fromkeys(self.target))

    def spell_cast(self, caster: L5rFighter) -> Spell | None:
        return self._found(caster)[0]

    def _found(self, caster: L5rFighter) -> tuple[Spell | None, Power | None]:
        """A name is looked for among those that are written out first."""
        if isinstance(self.spell, Spell):
            return self.spell, None
        casting = caster.casting
        under_way = [casting.spell] if casting and not casting.entry else []
        if written := by_name([*under_way, *caster.sheet.written_spells], self.spell):
            return written, None
        entries = [*([casting.entry] if casting and casting.entry else []), *caster.sheet.spell_entries.values()]
        entry = next((entry for entry in entries if is_called(entry, self.spell)), None)
        return spell_of(entry) if entry else None, entry

    def carries_on(self, caster: L5rFighter) -> bool:
        return caster.casting is not None and caster.casting.spell == self.spell_cast(caster)

    def sustains(self, caster: L5rFighter) -> Sustained | None:
        entry = self._found(caster)[1] if caster.sustained else None
        kept = (one for one in caster.sustained if entry and one.spell == entry.key)
        return next((one for one in kept if set(self.targets) <= set(one.targets)), None)

    def roll(self, fight: L5rFight, caster: L5rFighter) -> RollSpell:
        spell, entry = self._found(caster)
        assert spell
        roll = RollSpell(
            self.who, spell, self.targets or (self.who,), self.faster, self.raises, ticks_of(caster, self.use)
        )
        if entry is None or entry.spell is None:
            return roll
        further = further_targets(entry.spell, self.targets, whole_scope(fight, caster))
        targets = targets_of(fight, caster, entry.spell, self.targets)
        return replace(
            roll, targets=targets, entry=entry, steps=Bought(self.stronger, self.longer, further, self.blood)
        )

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        spell, entry = self._found(fighter)
        if spell is None:
            known = [say("powers.named", ability=one.name) for one in fighter.sheet.known_spells] or say("common.none")
            return say("l5r.refusal.unknown_spell", who=fighter.name, spell=self.spell, spells=known)
        if self.use and (refusal := impossible_tick(fighter, self.use, "cast")):
            return refusal
        if not self.carries_on(fighter) and not self.sustains(fighter):
            magic = entry.spell if entry else None
            if refusal := unless_offered(spell.name, magic, Bought(self.stronger, self.longer, 0, self.blood)):
                return refusal
            if magic:
                return impossible_aim(fight, fighter, magic, self.targets, harms=magic.harms)
            if spell.damage and not self.targets:
                return say("common.refusal.needs_target")
        return next(filter(None, (unless_present(fight.fighters[who]) for who in self.targets)), None)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if fighter.sustained and self.sustains(fighter):
            return unless_allowed(fight, fighter, "simple", "cast")
        refusal = unless_allowed(fight, fighter, "complex", "cast", offensive=True)
        if refusal or self.carries_on(fighter):
            return refusal or (self._unless_may_turn(fight, fighter) if self.targets else None)
        roll = self.roll(fight, fighter)
        context, spell, entry = roll.context(fight), roll.spell, roll.entry
        if "maho" not in context.spell:
            if spell.mastery > (rank := casting_rank(context)):
                return say("l5r.refusal.mastery_too_high", mastery=spell.mastery, rank=rank, ring=spell.ring)
            if not has_slot(fighter, ring := rolled_trait(context)):
                return say("l5r.refusal.no_slot", who=fighter.name, ring=ring)
        if entry and (refusal := unless_may_cast(fight, fighter, entry, self.targets, roll.steps)):
            return refusal
        if self.use:
            target = fight.fighters[self.targets[0]] if self.targets else None
            declared = replace(context, boosts=("void",) * self.void)
            if refusal := forbidden_tick(fight, fighter, self.use, declared, target):
                return refusal
        raises = self.faster + self.raises + (raises_for(entry.spell, roll.steps) if entry and entry.spell else 0)
        return raise_refusal(context, raises) or boost_refusal(fighter, self.center, self.void)

    def _aimed_at(self, fight: L5rFight, caster: L5rFighter, casting: Casting) -> tuple[str, ...]:
        magic = casting.entry and casting.entry.spell
        if not magic:
            return self.targets or casting.targets
        if self._keeps_aim(caster, casting, magic):
            return targets_by_now(fight, caster, magic, casting.targets)
        return targets_of(fight, caster, magic, self.targets)

    def _keeps_aim(self, caster: L5rFighter, casting: Casting, magic: Magic) -> bool:
        named, gathers = self.targets, magic.radius is not None and caster.at
        return not named or named == (casting.targets[: len(named)] if gathers else casting.targets)

    def _unless_may_turn(self, fight: L5rFight, caster: L5rFighter) -> Message | None:
        """A long casting may take other targets, but no more than its raises bought."""
        casting = caster.casting
        if casting is None or casting.entry is None or (magic := casting.entry.spell) is None:
            return None
        if self._keeps_aim(caster, casting, magic):
            return None
        if not magic.is_area and len(self.targets) > len(casting.targets):
            return say("l5r.refusal.too_many_targets", ability=casting.spell.name)
        return forbidden_aim(fight, caster, magic, self.targets, casting.spell.name, whole_scope(fight, caster))

    def act(self, fight: L5rFight, fighter: L5rFighter) -> None:
        if kept := self.sustains(fighter):
            charge(fight, fighter, "simple", "cast")
            fighter.sustained = tuple(
                replace(one, round=fight.round) if one is kept else one for one in fighter.sustained
            )
            fight.tell("l5r.fact.sustains", fighter.id, spell=self.roll(fight, fighter).spell.name)
            return
        charge(fight, fighter, "complex", "cast", offensive=True)
        casting = fighter.casting
        if casting and self.carries_on(fighter):
            carry_on(fight, fighter, replace(casting, targets=self._aimed_at(fight, fighter, casting)))
            return
        roll = self.roll(fight, fighter)
        if casting:
            fight.tell("l5r.fact.casting_dropped", fighter.id, spell=casting.spell.name)
            fighter.casting = None
        first = pay_for_ticks(fight, fighter, self.use, next(iter(self.targets), None)) if self.use else ()
        fight.then(roll)
        declare(fighter, self.center, self.void)
        offer_center(fight, fighter, "spell")
        warn_guards(fight, fighter, self.targets)
        words = roll.context(fight).spell if has_own_rules(fighter) or roll.entry else ()
        announce(fight, "casts", fighter, next(iter(self.targets), None), ticks=roll.ticks, spell=words)
        fight.then(*first)
        if "maho" in words:
            spill_blood(fight, fighter, roll.spell.mastery, self.blood)

    def reaches(self, fight: L5rFight) -> tuple[str, ...]:
        caster = fight.fighters[self.who]
        if caster.casting and self.carries_on(caster):
            return tuple(who for who in self._aimed_at(fight, caster, caster.casting) if who not in self.targets)
        return self.roll(fight, caster).targets if self._found(caster)[1] else ()

    def ruling(self, fight: L5rFight) -> Offer | None:
        improvised = isinstance(self.spell, Spell) and not self.carries_on(fight.fighters[self.who])
        if improvised:
            return Offer(self, say("l5r.do.improvise"))
        ruled = to_rule_on(fight.fighters[self.who], self.use)
        return Offer(self, say("l5r.verb.cast"), about=ruled) if ruled else None

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if casting := fighter.casting:
            label = say("l5r.do.carry_on", spell=casting.spell.name, actions=casting.actions_left)
            at_stake = say("l5r.form.spell_at_stake", spell=casting.spell.name)
            command = cls(who=fighter.id, spell=casting.spell.name)
            yield Offer(
                command, label, rule="l5r.rule.spells", place="main", queueable=True, at_stake=at_stake, harmless=True
            )
        first = leads_with_spells(fight, fighter)
        for offer in cls._spell_offers(fight, fighter, known):
            yield replace(offer, place="main") if first and offer.listed else offer

    @classmethod
    def _spell_offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        casting = fighter.casting
        for entry in fighter.sheet.spell_entries.values():
            if not casting or casting.entry != entry:
                yield entry_offer(fight, fighter, entry, known, cls(who=fighter.id, spell=called(entry)))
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
                (*fields, *tick_fields(fighter, "cast"), *boost_flags(fighter)),
                "l5r.rule.spells",
                place="usual",
                menu=say("l5r.menu.cast"),
                listed=say("exports.card.spell", name=spell.name, ring=spell.ring, mastery=spell.mastery),
                queueable=True,
            )

    @classmethod
    def blank_forms(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[BlankForm]:
        yield improvised_spell(fighter, known)
