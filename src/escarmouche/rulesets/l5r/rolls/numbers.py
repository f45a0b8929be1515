"""A roll's pool and TN, from its context. Nothing else works them out."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche.abilities.entries import ENTRY
from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import (
    additions,
    adjusted,
    changed,
    differences,
    ignoring,
    line,
    penalties,
    setting,
    total,
)
from escarmouche.abilities.rulebook import Rulebook
from escarmouche.engine.facts import RollRequest
from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, NO_MANOEUVRES, Context, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import ARROWS, MISSILES, SKILLS, Weapon
from escarmouche.rulesets.l5r.model.powers import SPELLS
from escarmouche.rulesets.l5r.model.sheet import RINGS
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE
from escarmouche.rulesets.l5r.rolls.abilities import as_target, unhurt
from escarmouche.rulesets.l5r.rolls.defenses import ability_lines, armor_tn_against
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.paring import pared
from escarmouche.rulesets.l5r.rolls.pools import dice_part, pool, size_of
from escarmouche.rulesets.l5r.rolls.raises import (
    free_raise_parts,
    is_unskilled,
    manoeuvre_parts,
)
from escarmouche.rulesets.l5r.rolls.ranks import rank_and_changes
from escarmouche.rulesets.l5r.rolls.scopes import scope_of, wound_penalty
from escarmouche.rulesets.l5r.rolls.weapons import POINT_BLANK, weapon_label

_SHOWN_AS = {"spell_damage": "damage", "healing": "damage", "initiative_bonus": "initiative"}
_AMOUNTS = tuple(_SHOWN_AS)
"""Rolls whose dice are all given by the moment: a spell's, or an ability's."""
_EXPLOSIONS = {"damage_explodes_on": 10, "damage_explodes_once_on": 11}
_LOWEST_EXPLOSION = 7


class RollNumbers(NamedTuple):
    pool: Pool
    tn: Tally | None


@lru_cache(maxsize=2 * CACHE_SIZE)
def roll_numbers(context: Context) -> RollNumbers:
    own = own_numbers(without_target(context))
    if context.kind != "attack" or context.target is None:
        return own
    armor_tn = armor_tn_against(context)
    if any(part.rule == ENTRY for part in armor_tn.parts):
        return against_armor(own, armor_tn.total, ability_lines(context))
    return against_armor(own, armor_tn.total)


def without_target(context: Context) -> Context:
    """The context less all that only the Armor TN depends on. It is shared by the targets that no rule tells apart."""
    roller, target = context.roller, context.target
    if target and not roller.minds(target):
        target = None
    if context.kind in ("attack", "damage"):
        roller, target = pared(roller, target, "deals")
    elif target:
        target = as_target(roller.rules, target)
    return replace(context, roller=roller, target=target, defense=NO_DEFENSE)


def pool_of(context: Context) -> Pool:
    return roll_numbers(context).pool


def roll_request(fighter: L5rFighter, context: Context, target: str | None = None) -> RollRequest:
    """The roll as a step asks for it, with the boosts that the fighter has declared."""
    kind, pool, tn, reviewed = _requested(context, fighter.boosts)
    return RollRequest(fighter.id, kind, pool, tn, target, False, None, (), False, reviewed)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _requested(context: Context, boosts: tuple[str, ...]) -> tuple[str, Pool, Tally | None, bool]:
    pool, tn = roll_numbers(replace(context, boosts=boosts) if boosts else context)
    return _SHOWN_AS.get(context.kind, context.kind), pool, tn, "rolled" in context.roller.events


def worst_request(fight: L5rFight, fighter: L5rFighter, context: Context, targets: Sequence[str]) -> RollRequest:
    """For a roll that is made once for several: what a rule adds against some of them only is left out."""
    own = context.roller
    if not targets or not own.rules.reads_other:
        return roll_request(fighter, context)
    contexts = (replace(context, target=facing(fight, fighter, own, fight.fighters[who])) for who in targets)
    return min((roll_request(fighter, one) for one in contexts), key=lambda request: size_of(request.pool))


def casting_rank(context: Context) -> int:
    """The school rank that a spell is cast with, affinity included (P1). Maho goes by rank alone."""
    return sum(part.rolled for part in _casting_parts(context))


def rolled_trait(context: Context) -> str:
    """A rule may put another Trait or Ring in the place of the usual one."""
    found = setting(scope_of(context), "trait") if "trait" in context.roller.rules.stats else None
    trait = str(found[0].rule.set) if found else ""
    return trait if trait in context.roller.ranks else context.trait


@lru_cache(maxsize=2 * CACHE_SIZE)
def against_armor(own: RollNumbers, armor_tn: int, named: tuple[Modifier, ...] = ()) -> RollNumbers:
    """The `named` lines are part of `armor_tn`."""
    assert own.tn
    rest = armor_tn - sum(part.flat for part in named)
    armor = Modifier("l5r.part.armor_tn", "F2", rest, rank=rest)
    return RollNumbers(own.pool, Tally(armor_tn + own.tn.total, (armor, *named, *own.tn.parts)))


@lru_cache(maxsize=2 * CACHE_SIZE)
def own_numbers(context: Context) -> RollNumbers:
    """All but the target's Armor TN. Give it a context `without_target`."""
    roller, target = context.roller, context.target
    for_dice = for_tn = context
    # Each is worked out from no more than it depends on, since tactics weigh many attacks that differ in little.
    if context.kind in ("attack", "damage") and not (target and target.rules.changes_other):
        for_dice = replace(context, roller=unhurt(roller), manoeuvres=_raises_for_dice(context))
        if context.boosts and not _tn_minds_boosts(roller.rules):
            for_tn = replace(context, boosts=())
    return RollNumbers(_pool(for_dice), None if context.tn is None else _tn(for_tn))


def _raises_for_dice(context: Context) -> Manoeuvres:
    rules, declared = context.roller.rules, context.manoeuvres
    if context.kind == "attack":
        return declared if _dice_mind_raises(rules) else NO_MANOEUVRES
    if "declared" in rules.reads or "paid_damage_raises" in rules.reads:
        return declared
    return Manoeuvres(increased_damage=declared.increased_damage, disarm=declared.disarm)


@lru_cache(maxsize=CACHE_SIZE)
def _dice_mind_raises(rules: Rulebook) -> bool:
    stats = ("attack", "roll", "trait", "skill_rank", "void_dice")
    return rules.depends("declared", *stats) or rules.depends("paid_damage_raises", *stats)


@lru_cache(maxsize=CACHE_SIZE)
def _tn_minds_boosts(rules: Rulebook) -> bool:
    return rules.depends("declared", *(rules.stats - {"damage", "damage_explodes_on"}))


def _as_rolled(context: Context) -> Context:
    trait = rolled_trait(context)
    return context if trait == context.trait else replace(context, trait=trait)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _pool(context: Context) -> Pool:
    dice = _DICE.get(context.kind, _trait_dice)(context)
    scope = scope_of(context := _as_rolled(context))
    stats, weapon, attacks = context.roller, context.weapon, context.kind == "attack"
    parts = [*dice, *additions(scope, *context.kinds, "roll"), *_declared_parts(context, scope)]
    explode, once = 0 if is_unskilled(context) else 10, 0
    if context.kind == "damage":
        explode, once = (_face(adjusted(scope, *usual)) for usual in _EXPLOSIONS.items())
    emphasis = attacks and weapon is not None and any(map(weapon.is_called, stats.character.emphases))
    odd_die = stats.setting.options.odd_die
    return pool(parts, odd_die=odd_die, explode=explode, emphasis=emphasis, low=context.pull, once=once)


def _face(least: float) -> int:
    """0 for a die that never explodes. One that did so on most faces would never come to rest."""
    return 0 if least > 10 else max(int(least), _LOWEST_EXPLOSION)


def _declared_parts(context: Context, scope: Scope) -> Iterator[Modifier]:
    if context.band:
        yield Modifier("l5r.part.point_blank", "K4", -10 if context.band == POINT_BLANK else 0)
        yield Modifier("l5r.part.long_range", "K4", 0, -max(context.band, 0))
    if context.kind == "damage":
        yield Modifier("l5r.arg.increased_damage", "M2", 0, context.manoeuvres.increased_damage)
    if context.kind not in _AMOUNTS:
        yield from context.extra
    if "center" in context.boosts:
        yield Modifier("l5r.stance.center", "S5", context.roller.ranks["void"], 2, 1)
    if "void" in context.boosts:
        yield from void_dice(scope)


def void_dice(scope: Scope) -> list[Modifier]:
    return changed(scope, "void_dice", [Modifier("l5r.part.void_point", "V2", 0, 1, 1)])


@lru_cache(maxsize=2 * CACHE_SIZE)
def _tn(context: Context) -> Tally:
    scope = scope_of(context := _as_rolled(context))
    declared = [*(context.tn or ()), *manoeuvre_parts(context), *free_raise_parts(context)]
    wounds = _wound_parts(context, scope, 1)
    tn = total(scope, "tn", [*declared, *wounds])
    if rule := ignoring(scope, "tn_penalties"):
        return tally([*tn.parts, line(rule, -penalties(scope, "tn") - sum(part.flat for part in wounds))])
    return tn


def _wound_parts(context: Context, scope: Scope, sign: int) -> list[Modifier]:
    """The wound penalty, with a line of its own for each entry that changes it."""
    stats = context.roller
    penalty = wound_penalty(stats)
    named = [part for part in penalty.parts if part.rule == ENTRY]
    rest = penalty.total - sum(part.flat for part in named)
    if penalty.total and (rule := ignoring(scope, "wound_penalty")):
        named.append(line(rule, -penalty.total))
    level = Modifier(f"l5r.level.{stats.level}", "W4", sign * rest)
    return [level, *(replace(part, flat=sign * part.flat) for part in named)]


def _trait_dice(context: Context) -> list[Modifier]:
    """D2: a Trait or a Ring is rolled and kept, and a skill only rolled."""
    stats, skill, trait = context.roller, context.skill, context.trait
    parts = []
    if skill:
        rank, name = stats.skill(skill), "" if skill.replace("_", "").isalnum() else skill
        key = f"l5r.skill.{skill}" if skill in SKILLS else f"skills.{skill}"
        parts.append(Modifier(key, "D2" if rank else "D6", 0, rank, 0, rank, name))
    if trait:
        rank, changes = rank_and_changes(stats, trait)
        parts.append(Modifier(f"l5r.{'ring' if trait in RINGS else 'trait'}.{trait}", "D2", 0, rank, rank, rank))
        parts += [*_in_dice(changes, kept=True), *_as_dice(context, "trait", stats.ranks[trait], kept=True)]
    return [*parts, *_as_dice(context, "skill_rank", stats.skill(skill))] if skill else parts


def _as_dice(context: Context, name: str, usual: int, *, kept: bool = False) -> list[Modifier]:
    """What rules do to a number of dice."""
    if name not in context.roller.rules.stats:
        return []
    return _in_dice(differences(scope_of(context), name, usual), kept=kept)


def _in_dice(lines: Sequence[Modifier], *, kept: bool = False) -> list[Modifier]:
    return [replace(part, flat=0, rolled=part.flat, kept=part.flat * kept) for part in lines]


def _attack_dice(context: Context) -> list[Modifier]:
    weapon = context.weapon
    if weapon and weapon.attack is not None and "iaijutsu" not in weapon.style:
        key, name = weapon_label(weapon) if weapon.name in SPELLS else ("l5r.part.stat_block", weapon.name)
        return [dice_part(key, "F3", weapon.attack, name)]
    return _trait_dice(context)


def _damage_dice(context: Context) -> list[Modifier]:
    character, weapon = context.roller.character, context.weapon
    assert weapon
    if context.manoeuvres.disarm:
        return [Modifier("l5r.arg.disarm", "M5", 0, 2, 1)]
    if weapon.damage is None or (weapon.is_bow and character.arrows != "willow-leaf"):
        rating = dice_part(f"l5r.arrow.{character.arrows}", "K4", ARROWS[character.arrows].damage)
    else:
        key, name = weapon_label(weapon)
        rating = dice_part(key, "K2", weapon.damage, name)
    parts = [rating, *_strength_dice(context, weapon)]
    return [*parts, *_as_dice(context, "damage_dice", sum(part.rolled for part in parts))]


def _strength_dice(context: Context, weapon: Weapon) -> list[Modifier]:
    if weapon.attack is not None or weapon.kind in MISSILES:
        return []
    strength, changes = rank_and_changes(context.roller, "strength")
    parts = [Modifier("l5r.trait.strength", "K2", 0, strength), *_in_dice(changes)]
    parts += _as_dice(context, "damage_strength", context.roller.ranks["strength"])
    if weapon.strength is not None and weapon.strength < sum(part.rolled for part in parts):
        return [Modifier("l5r.part.bow_strength", "K4", 0, weapon.strength)]
    return parts


def _initiative_dice(context: Context) -> list[Modifier]:
    character = context.roller.character
    if character.initiative is not None:
        return [dice_part("l5r.part.stat_block", "F3", character.initiative)]
    return [Modifier("l5r.part.rank", "R1", 0, character.rank, 0, character.rank), *_trait_dice(context)]


def _casting_parts(context: Context) -> list[Modifier]:
    character, ring = context.roller.character, context.trait
    if "maho" in context.spell:
        return [Modifier("l5r.part.rank", "P1", 0, character.rank, 0, character.rank)]
    rank = character.school_level + (character.leaning.affinity == ring) - (character.leaning.deficiency == ring)
    return [Modifier("l5r.part.school_rank", "P1", 0, rank, 0, rank), *_as_dice(context, "casting_rank", rank)]


def _opposed_dice(context: Context) -> list[Modifier]:
    """D8: with no TN to raise, wounds come off the total."""
    return [*_trait_dice(context), *_wound_parts(context, scope_of(context), -1)]


_DICE: dict[str, Callable[[Context], list[Modifier]]] = {
    "attack": _attack_dice,
    "damage": _damage_dice,
    "initiative": _initiative_dice,
    **dict.fromkeys(_AMOUNTS, lambda context: list(context.extra)),
    "spell": lambda context: [*_trait_dice(context), *_casting_parts(context)],
    "contest": _opposed_dice,
    "focus": _opposed_dice,
}
