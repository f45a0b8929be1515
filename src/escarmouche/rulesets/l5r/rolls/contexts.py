"""The context of each kind of roll. Steps, cards, odds and tactics all build theirs here."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from escarmouche.abilities.queries import permission
from escarmouche.engine.modifiers import Modifier
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, NO_MANOEUVRES, Context, Defense, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Spell
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import as_target
from escarmouche.rulesets.l5r.rolls.pools import dice_part
from escarmouche.rulesets.l5r.rolls.raises import free_raises, raise_part
from escarmouche.rulesets.l5r.rolls.scopes import scope_of


@lru_cache(maxsize=2 * CACHE_SIZE)
def attack_context(
    attacker: Stats,
    weapon: Weapon,
    target: Stats | None = None,
    defense: Defense = NO_DEFENSE,
    band: int = 0,
    manoeuvres: Manoeuvres = NO_MANOEUVRES,
) -> Context:
    """With no `target` it is a card's, and its TN has only what comes on top of an Armor TN."""
    skill, trait = weapon.skill, "agility" if weapon.range is None or not weapon.is_bow else "reflexes"
    if weapon.style and "iaijutsu" in weapon.style:
        skill, trait = "iaijutsu", "reflexes"
    return Context(attacker, "attack", target, defense, weapon, skill, trait, band, manoeuvres, True, tn=())


@lru_cache(maxsize=2 * CACHE_SIZE)
def damage_context(
    attacker: Stats, weapon: Weapon, target: Stats | None = None, manoeuvres: Manoeuvres = NO_MANOEUVRES
) -> Context:
    target = target and as_target(attacker.rules, target)
    context = Context(attacker, "damage", target, weapon=weapon, manoeuvres=manoeuvres)
    if weapon.tags and "spell" in weapon.tags:
        return replace(spell_amount_context(attacker, weapon.damage or "0"), target=target)
    if manoeuvres.disarm and permission(scope_of(context), "disarm_damage"):
        return replace(context, manoeuvres=replace(manoeuvres, disarm=0))
    if manoeuvres.increased_damage and "paid_damage_raises" in attacker.rules.reads:
        return replace(
            context, free_raises=free_raises(attack_context(attacker, weapon, target, manoeuvres=manoeuvres))
        )
    return context


def evasion_context(stats: Stats) -> Context:
    return Context(stats, "full_defense", skill="defense", trait="reflexes")


@lru_cache(maxsize=CACHE_SIZE)
def initiative_context(stats: Stats) -> Context:
    return Context(stats, "initiative", trait="reflexes")


def contest_context(
    stats: Stats, other: Stats | None = None, trait: str = "strength", skill: str = "", against: str = ""
) -> Context:
    return Context(stats, "contest", other, skill=skill, trait=trait, against=against)


def spell_context(
    caster: Stats, spell: Spell, faster: int = 0, raises: int = 0, keywords: Sequence[str] = ()
) -> Context:
    tn = (
        base_tn("P1", 5 + 5 * spell.mastery),
        raise_part("l5r.arg.faster", "P2", faster),
        raise_part("l5r.arg.raises", "D7", raises),
    )
    words = (spell.ring, *keywords)
    if caster.character.leaning.affinity == spell.ring and "maho" not in keywords:
        words += ("affinity",)
    return Context(caster, "spell", trait=spell.ring, offensive=True, tn=tn, spell=words)


def spell_amount_context(caster: Stats, amount: str, name: str = "", *, heals: bool = False) -> Context:
    """A spell's damage or healing is not a roll that damage modifiers bear on (P4)."""
    return Context(
        caster, "healing" if heals else "spell_damage", extra=(dice_part("common.roll.spell", "P4", amount, name),)
    )


def base_tn(cites: str, tn: int) -> Modifier:
    return Modifier("l5r.part.base", cites, tn, rank=tn)
