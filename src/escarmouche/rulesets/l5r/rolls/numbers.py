"""A roll's pool and TN, from its context. Nothing else works them out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import additions, adjusted, total
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context
from escarmouche.rulesets.l5r.model.equipment import ARROWS, SKILLS
from escarmouche.rulesets.l5r.model.sheet import RINGS, L5rCharacter
from escarmouche.rulesets.l5r.model.state import L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.defenses import armor_tn_against, wound_penalty
from escarmouche.rulesets.l5r.rolls.pools import dice_part, pool
from escarmouche.rulesets.l5r.rolls.raises import free_raises, is_unskilled, manoeuvre_parts, raise_part
from escarmouche.rulesets.l5r.rolls.vocabulary import scope_of
from escarmouche.rulesets.l5r.rolls.weapons import POINT_BLANK, weapon_label


class RollNumbers(NamedTuple):
    pool: Pool
    tn: Tally | None


@lru_cache(maxsize=4 * CACHE_SIZE)
def roll_numbers(context: Context) -> RollNumbers:
    own = own_numbers(without_target(context))
    if context.kind != "attack" or context.target is None:
        return own
    return against_armor(own, armor_tn_against(context).total)


def without_target(context: Context) -> Context:
    """The context less all that only the Armor TN depends on. It is shared by the targets that no rule tells apart."""
    target = context.target
    return replace(context, target=target if target and context.roller.minds(target) else None, defense=NO_DEFENSE)


def pool_of(context: Context) -> Pool:
    return roll_numbers(context).pool


def roll_request(fighter: L5rFighter, context: Context, target: str | None = None) -> RollRequest:
    """The roll as a step asks for it, with the boosts that the fighter has declared."""
    numbers = roll_numbers(replace(context, boosts=fighter.boosts) if fighter.boosts else context)
    return RollRequest(
        fighter.id, "damage" if context.kind == "spell_amount" else context.kind, numbers[0], numbers[1], target
    )


def school_rank(character: L5rCharacter, ring: str) -> int:
    rank = character.rank if character.school_rank is None else character.school_rank
    return rank + (character.affinity == ring) - (character.deficiency == ring)


@lru_cache(maxsize=2 * CACHE_SIZE)
def against_armor(own: RollNumbers, armor_tn: int) -> RollNumbers:
    assert own.tn
    armor = Modifier("l5r.part.armor_tn", "F2", armor_tn, rank=armor_tn)
    return RollNumbers(own.pool, Tally(armor_tn + own.tn.total, (armor, *own.tn.parts)))


@lru_cache(maxsize=4 * CACHE_SIZE)
def own_numbers(context: Context) -> RollNumbers:
    """All but the target's Armor TN. Give it a context `without_target`."""
    scope = scope_of(context)
    return RollNumbers(_pool(context, scope), _tn(context, scope))


def _pool(context: Context, scope: Scope) -> Pool:
    stats, weapon, attacks = context.roller, context.weapon, context.kind == "attack"
    parts = [
        *_DICE.get(context.kind, _trait_dice)(context),
        *additions(scope, context.kind, "roll"),
        *_declared_parts(context),
    ]
    if context.kind == "damage":
        explode = int(adjusted(scope, "damage_explodes_on", 10))
    else:
        explode = 0 if is_unskilled(context) else 10
    emphasis = attacks and weapon is not None and any(map(weapon.is_called, stats.character.emphases))
    return pool(parts, odd_die=stats.setting.options.odd_die, explode=explode, emphasis=emphasis, low=context.pull)


def _declared_parts(context: Context) -> Iterator[Modifier]:
    yield Modifier("l5r.part.point_blank", "K4", -10 if context.band == POINT_BLANK else 0)
    yield Modifier("l5r.part.long_range", "K4", 0, -max(context.band, 0))
    if context.kind == "damage":
        yield Modifier("l5r.arg.increased_damage", "M2", 0, context.manoeuvres.increased_damage)
    yield from context.extra
    if "center" in context.boosts:
        yield Modifier("l5r.stance.center", "S5", context.roller.character.ranks["void"], 2, 1)
    if "void" in context.boosts:
        yield Modifier("l5r.part.void_point", "V2", 0, 1, 1)


def _tn(context: Context, scope: Scope) -> Tally | None:
    if context.tn is None:
        return None
    parts = [
        *context.tn,
        *manoeuvre_parts(context.manoeuvres),
        raise_part("l5r.part.free_raises", "D7", -free_raises(context)),
        _wound_part(context.roller, 1),
    ]
    return total(scope, "tn", parts)


def _wound_part(stats: Stats, sign: int) -> Modifier:
    return Modifier(f"l5r.level.{stats.level}", "W4", sign * wound_penalty(stats).total)


def _trait_dice(context: Context) -> list[Modifier]:
    """D2: a Trait or a Ring is rolled and kept, and a skill only rolled."""
    stats, skill, trait = context.roller, context.skill, context.trait
    parts = []
    if skill:
        rank, name = stats.skill(skill), "" if skill.replace("_", "").isalnum() else skill
        key = f"l5r.skill.{skill}" if skill in SKILLS else f"skills.{skill}"
        parts.append(Modifier(key, "D2" if rank else "D6", 0, rank, 0, rank, name))
    if trait:
        rank = stats.character.ranks[trait]
        parts.append(Modifier(f"l5r.{'ring' if trait in RINGS else 'trait'}.{trait}", "D2", 0, rank, rank, rank))
    return parts


def _attack_dice(context: Context) -> list[Modifier]:
    weapon = context.weapon
    if weapon and weapon.attack is not None:
        return [dice_part("l5r.part.stat_block", "F3", weapon.attack, weapon.name)]
    return _trait_dice(context)


def _damage_dice(context: Context) -> list[Modifier]:
    character, weapon = context.roller.character, context.weapon
    assert weapon
    if context.manoeuvres.disarm:
        return [Modifier("l5r.arg.disarm", "M5", 0, 2, 1)]
    if weapon.damage is None or (weapon.ranged and character.arrows != "willow-leaf"):
        rating = dice_part(f"l5r.arrow.{character.arrows}", "K4", ARROWS[character.arrows].damage)
    else:
        key, name = weapon_label(weapon)
        rating = dice_part(key, "K2", weapon.damage, name)
    if weapon.attack is not None:
        return [rating]
    strength = character.ranks["strength"]
    if weapon.strength is not None and weapon.strength < strength:
        return [rating, Modifier("l5r.part.bow_strength", "K4", 0, weapon.strength)]
    return [rating, Modifier("l5r.trait.strength", "K2", 0, strength)]


def _initiative_dice(context: Context) -> list[Modifier]:
    character = context.roller.character
    if character.initiative is not None:
        return [dice_part("l5r.part.stat_block", "F3", character.initiative)]
    return [Modifier("l5r.part.rank", "R1", 0, character.rank, 0, character.rank), *_trait_dice(context)]


def _spell_dice(context: Context) -> list[Modifier]:
    rank = school_rank(context.roller.character, context.trait)
    return [*_trait_dice(context), Modifier("l5r.part.school_rank", "P1", 0, rank, 0, rank)]


def _contest_dice(context: Context) -> list[Modifier]:
    """D8: with no TN to raise, wounds come off the total."""
    return [*_trait_dice(context), _wound_part(context.roller, -1)]


_DICE = {
    "attack": _attack_dice,
    "damage": _damage_dice,
    "initiative": _initiative_dice,
    "spell": _spell_dice,
    "contest": _contest_dice,
}
