"""Spells that are entries: the steps that raises buy, sustaining, maho, and what each does (P5 to P7)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict, replace

from escarmouche.abilities.evaluation import holds
from escarmouche.abilities.language import Outcome, listed
from escarmouche.abilities.uses import Use, uses_received
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import Field
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import Bound, bound
from escarmouche.rulesets.l5r.model.powers import Magic, Power, owned
from escarmouche.rulesets.l5r.model.state import Casting, Cause, L5rFight, L5rFighter, Sustained
from escarmouche.rulesets.l5r.outcomes.applying import plan, tell_if_wasted
from escarmouche.rulesets.l5r.powers.aiming import forbidden_aim, target_fields
from escarmouche.rulesets.l5r.powers.terms import terms_refusal
from escarmouche.rulesets.l5r.powers.ticks import tick_fields
from escarmouche.rulesets.l5r.powers.wording import about
from escarmouche.rulesets.l5r.rolls.facing import whole_scope
from escarmouche.rulesets.l5r.rolls.raises import RAISE, raise_part
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.rulesets.l5r.status.effects import tidy
from escarmouche.rulesets.l5r.status.uses import most_uses
from escarmouche.rulesets.l5r.status.wounds import wound
from escarmouche.rulesets.l5r.turn.commands import boost_flags

_BLOOD_A_LEVEL = 2


class Bought(Struct, frozen=True):
    """The steps that a casting takes. `target` counts the targets past those that it has."""

    stronger: int = 0
    longer: int = 0
    target: int = 0
    blood: int = 0


def keywords_of(magic: Magic) -> tuple[str, ...]:
    return tuple(map(fold, listed(magic.keywords)))


@lru_cache(maxsize=256)
def reads_margin(entry: Power) -> bool:
    """Exact odds tell each total of its casting apart only if it does."""
    return "margin" in str(entry)


def step_parts(magic: Magic, bought: Bought) -> list[Modifier]:
    costs = asdict(magic.raises)
    return [raise_part(f"l5r.step.{step}", "P5", (cost or 0) * getattr(bought, step)) for step, cost in costs.items()]


def raises_for(magic: Magic, bought: Bought) -> int:
    return sum(part.flat for part in step_parts(magic, bought)) // RAISE


def unless_offered(name: str, magic: Magic | None, bought: Bought) -> Message | None:
    offered = {**asdict(magic.raises), "blood": magic.is_maho} if magic else {}
    step = next((step for step, taken in asdict(bought).items() if taken and not offered.get(step)), None)
    return None if step is None else say("l5r.refusal.step_not_offered", spell=name, step=say(f"l5r.step.{step}"))


def unless_may_cast(
    fight: L5rFight, caster: L5rFighter, entry: Power, named: Sequence[str], bought: Bought
) -> Message | None:
    magic, name = entry.spell, entry.shown
    assert magic
    if (bought.target and not magic.raises.target) or len(named) > (magic.most_targets or len(named)):
        return say("l5r.refusal.too_many_targets", ability=name)
    if magic.most_longer is not None and bought.longer > magic.most_longer:
        return say("l5r.refusal.too_long", spell=name, most=magic.most_longer)
    if refusal := forbidden_aim(fight, caster, magic, named, name, whole_scope(fight, caster)):
        return refusal
    for target in map(fight.fighters.__getitem__, named or (caster.id,)):
        if magic.when and not holds(magic.when, VOCABULARY, whole_scope(fight, caster, target)):
            return terms_refusal(entry, magic.when)
        if entry.counts == "each_target" and uses_received(target.uses, entry) >= (
            most_uses(fight, caster, owned(entry)) or 1
        ):
            return say("l5r.refusal.had_already", target=target.name, ability=name, per=entry.per)
    return None


def spill_blood(fight: L5rFight, caster: L5rFighter, mastery: int, more: int) -> None:
    wounds = _BLOOD_A_LEVEL * mastery * (1 + more)
    fight.tell("l5r.fact.spills_blood", caster.id)
    wound(fight, caster, tally([Modifier("l5r.step.blood", "P7", wounds, rank=wounds)]))


def release(fight: L5rFight, caster: L5rFighter, entry: Power, casting: Casting) -> None:
    """The spell takes effect."""
    magic, targets = entry.spell, casting.targets
    assert magic
    if magic.sustained:
        others = tuple(kept for kept in caster.sustained if kept.spell != entry.key)
        caster.sustained = others
        tidy(fight)
        caster.sustained = (*others, Sustained(entry.key, magic.mastery, targets, fight.round))
    for who in targets if entry.counts == "each_target" else ():
        fight.fighters[who].uses += (Use(entry.key, entry.per, received=True),)
    cause = spell_cause(caster, entry, casting.values, len(targets))
    if entry.reminder:
        reminder = entry.key if entry.reminder is True else entry.reminder
        fight.tell("l5r.fact.left_to_gm", caster.id, spell=entry.shown, reminder=reminder)
    else:
        tell_if_wasted(fight, cause, magic.outcomes, targets, openly=True)
    plan(fight, cause, magic.outcomes, targets)


def spell_cause(caster: L5rFighter, entry: Power, values: Bound, targets: int) -> Cause:
    magic = entry.spell
    assert magic
    return Cause(
        who=caster.id,
        ability=entry.key,
        name=entry.shown,
        values=bound({**owned(entry).values, **dict(values), "targets": targets}),
        tags=keywords_of(magic),
        sustained=magic.sustained,
        grants=entry if entry.rules or entry.tick or entry.use or entry.ask else None,
    )


def _heals(outcomes: Sequence[Outcome]) -> bool:
    return any(one.do == "heal" or any(_heals(rule.then) for rule in one.rules) for one in outcomes)


def entry_offer(fight: L5rFight, caster: L5rFighter, entry: Power, known: Sequence[L5rFighter], cast: Command) -> Offer:
    """`cast` names the spell, and nothing else yet."""
    magic = entry.spell
    assert magic
    kept = next((one for one in caster.sustained if one.spell == entry.key), None)
    if kept:
        label = say("l5r.do.sustain", spell=entry.shown)
        if kept.round == fight.round:
            return Offer(cast, label, rule="l5r.rule.sustained", place="rare", queueable=True)
        at_stake = say("l5r.form.sustained_at_stake", spell=entry.shown)
        return Offer(
            cast, label, rule="l5r.rule.sustained", place="main", queueable=True, at_stake=at_stake, harmless=True
        )
    many = bool(magic.raises.target) or magic.targets != 1
    fields, target = target_fields(caster, magic, known, many=many, harms=magic.harms)
    if len(target) == 1 and _heals(magic.outcomes):
        able = {choice.value for choice in fields[0].choices}
        allies = [one for one in known if one.id in able and one.side == caster.side and one.wounds]
        target = (max(allies, key=lambda one: one.wounds).id,) if allies else target
    counts = {
        "faster": magic.mastery > 1,
        "stronger": magic.raises.stronger,
        "longer": magic.raises.longer,
        "blood": magic.is_maho,
    }
    one = bool(fields) and fields[0].kind != "many"
    fields += [Field(name, "count") for name, offered in counts.items() if offered]
    fields += [Field("raises", "count", rare=True), *tick_fields(caster, "cast"), *boost_flags(caster)]
    return Offer(
        replace(cast, target=target[0] if one else target),
        say("l5r.do.cast", spell=entry.shown, ring=magic.ring, mastery=magic.mastery),
        tuple(fields),
        "l5r.rule.spells",
        place="usual",
        menu=say("l5r.menu.cast"),
        listed=say("exports.card.spell", name=entry.title, ring=magic.ring, mastery=magic.mastery),
        about=about(owned(entry)),
        queueable=True,
    )
