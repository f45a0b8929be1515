"""The context of each kind of roll. Steps, cards, odds and tactics all build theirs here."""

from escarmouche.engine.modifiers import Modifier
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, NO_MANOEUVRES, Context, Defense, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Spell
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.pools import dice_part
from escarmouche.rulesets.l5r.rolls.raises import raise_part


def attack_context(
    attacker: Stats,
    weapon: Weapon,
    target: Stats | None = None,
    defense: Defense = NO_DEFENSE,
    band: int = 0,
    manoeuvres: Manoeuvres = NO_MANOEUVRES,
) -> Context:
    """With no `target` it is a card's, and its TN has only what comes on top of an Armor TN."""
    trait = "agility" if weapon.range is None else "reflexes"
    return Context(attacker, "attack", target, defense, weapon, weapon.skill, trait, band, manoeuvres, True, tn=())


def damage_context(
    attacker: Stats, weapon: Weapon, target: Stats | None = None, manoeuvres: Manoeuvres = NO_MANOEUVRES
) -> Context:
    return Context(
        attacker, "damage", target if target and attacker.minds(target) else None, weapon=weapon, manoeuvres=manoeuvres
    )


def evasion_context(stats: Stats) -> Context:
    return Context(stats, "full_defense", skill="defense", trait="reflexes")


def initiative_context(stats: Stats) -> Context:
    return Context(stats, "initiative", trait="reflexes")


def contest_context(stats: Stats) -> Context:
    return Context(stats, "contest", trait="strength")


def spell_context(caster: Stats, spell: Spell, faster: int = 0, raises: int = 0) -> Context:
    tn = (
        base_tn("P1", 5 + 5 * spell.mastery),
        raise_part("l5r.arg.faster", "P2", faster),
        raise_part("l5r.arg.raises", "D7", raises),
    )
    return Context(caster, "spell", trait=spell.ring, offensive=True, tn=tn)


def spell_amount_context(caster: Stats, amount: str, name: str = "") -> Context:
    """A spell's damage or healing is not a roll that damage modifiers bear on (P4)."""
    return Context(caster, "spell_amount", extra=(dice_part("common.roll.spell", "P4", amount, name),))


def base_tn(cites: str, tn: int) -> Modifier:
    return Modifier("l5r.part.base", cites, tn, rank=tn)
