"""Armor TN, Reduction and the wound penalty (F2, K3, M1, W2)."""

from functools import lru_cache

from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import adjusted, replacement, total
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context, Defense
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.vocabulary import scope_of
from escarmouche.rulesets.l5r.rolls.weapons import armor_factor

_BASE = Modifier("l5r.part.base", "F2", 5, rank=5)
_defense = lru_cache(maxsize=1024)(Defense)


def defense_of(fight: L5rFight, fighter: L5rFighter) -> Defense:
    if fighter.evasion is None and not fighter.void_armor and not fight.guards:
        return NO_DEFENSE
    guarding = guarded = False
    for guard, ward in fight.guards:
        if fighter.id in (guard, ward) and within(fight.fighters[guard].at, fight.fighters[ward].at, CLOSE):
            guarding |= guard == fighter.id
            guarded |= ward == fighter.id
    return _defense(fighter.evasion, fighter.void_armor, guarding, guarded)


def armor_tn(fight: L5rFight, fighter: L5rFighter) -> Tally:
    """Against melee, from nobody in particular."""
    return _armor_tn(stats_of(fight, fighter), defense_of(fight, fighter), None, None, 1)


def armor_tn_against(attack: Context) -> Tally:
    target, attacker, weapon = attack.target, attack.roller, attack.weapon
    assert target and weapon
    factor = armor_factor(attacker.character, weapon)
    return _armor_tn(target, attack.defense, attacker if target.minds(attacker) else None, weapon, factor)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _armor_tn(stats: Stats, defense: Defense, attacker: Stats | None, weapon: Weapon | None, factor: int) -> Tally:
    context = Context(stats, "armor_tn", attacker, weapon=weapon)
    bonus = int(adjusted(scope_of(context), "armor_bonus", stats.character.worn.tn))
    armor = Modifier("l5r.part.armor", "F2", bonus)
    against_weapon = Modifier("l5r.part.against_weapon", "armor", bonus * (factor - 1))
    if stats.level in ("out", "dead"):
        return tally([_BASE, armor, against_weapon])
    scope = scope_of(replace(context, armor=bonus * factor))
    parts = [*_starting_parts(stats, scope, armor), against_weapon, *_defense_parts(stats, defense)]
    return total(scope, "armor_tn", parts, at_least=5, rule="F2")


def _starting_parts(stats: Stats, scope: Scope, armor: Modifier) -> list[Modifier]:
    character = stats.character
    if reflexes := replacement(scope, "reflexes_in_armor_tn"):
        return [_BASE, reflexes, armor]
    if character.armor_tn is not None:
        return [Modifier("l5r.part.stat_block", "F3", character.armor_tn, rank=character.armor_tn)]
    return [_BASE, Modifier("l5r.part.reflexes", "F2", 5 * character.ranks["reflexes"]), armor]


def _defense_parts(stats: Stats, defense: Defense) -> list[Modifier]:
    rolled = max(defense.evasion or 0, 0) if stats.stance == "full_defense" else 0
    if stats.setting.options.full_defense == "half":
        evasion = Modifier("l5r.part.half_evasion", "S4", (rolled + 1) // 2)
    else:
        evasion = Modifier("l5r.part.evasion", "S4", rolled)
    return [
        evasion,
        Modifier("l5r.part.guarded", "M1", 10 * defense.guarded),
        Modifier("l5r.part.guarding", "M1", -5 * defense.guarding),
        Modifier("l5r.part.void_point", "V3", 10 * defense.void_point),
    ]


@lru_cache(maxsize=CACHE_SIZE)
def reduction(stats: Stats) -> Tally:
    if not stats.setting.options.reduction:
        return tally([])
    character = stats.character
    if character.reduction is None:
        own = Modifier("l5r.part.armor", "K3", character.worn.reduction)
    else:
        own = Modifier("l5r.part.stat_block", "F3", character.reduction)
    return total(scope_of(Context(stats, "reduction")), "reduction", [own], at_least=0, rule="K3")


@lru_cache(maxsize=CACHE_SIZE)
def reduction_ignored(attacker: Stats, weapon: Weapon) -> int:
    return int(adjusted(scope_of(Context(attacker, "damage", weapon=weapon)), "reduction_ignored", 0))


@lru_cache(maxsize=CACHE_SIZE)
def wound_penalty(stats: Stats) -> Tally:
    if stats.level == "healthy" and not stats.level_penalty:
        return tally([])
    level = Modifier(f"l5r.level.{stats.level}", "W2", stats.level_penalty)
    return total(scope_of(Context(stats, "wound_penalty")), "wound_penalty", [level], at_least=0, rule="F4")
