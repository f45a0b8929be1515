"""Armor TN, and what is left of a blow's damage (F2, K3, M1, U5)."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.abilities.entries import ENTRY
from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.queries import additions, adjusted, changed, differences, ignoring, replacement, total
from escarmouche.engine.modifiers import Modifier, Tally, nonzero, tally
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Context, Defense
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import CLOSE, L5rFight, L5rFighter, within
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.paring import pared
from escarmouche.rulesets.l5r.rolls.ranks import rank_and_changes
from escarmouche.rulesets.l5r.rolls.scopes import scope_of, stat
from escarmouche.rulesets.l5r.rolls.weapons import armor_factor

WARD_BONUS, GUARD_PENALTY, VOID_WORTH = 10, 5, 10
_BASE = Modifier("l5r.part.base", "F2", 5, rank=5)
_MASTERY = "l5r.part.reduction_ignored"
_defense = lru_cache(maxsize=1024)(Defense)


def defense_of(fight: L5rFight, fighter: L5rFighter) -> Defense:
    if fighter.evasion is None and not fighter.void_armor and not fight.guards:
        return NO_DEFENSE
    guarding: tuple[Modifier, ...] = ()
    guarded: tuple[Modifier, ...] = ()
    for who, ward in fight.guards:
        guard = fight.fighters[who]
        if fighter.id in (who, ward) and within(guard.at, fight.fighters[ward].at, CLOSE):
            stats = stats_of(fight, guard)
            if who == fighter.id:
                guarding = _guarding(stats)
            else:
                guarded = max(guarded, _guarded(stats, guard.ward_bonus), key=lambda lines: tally(lines).total)
    return _defense(fighter.evasion, fighter.void_armor, guarded + guarding)


@lru_cache(maxsize=CACHE_SIZE)
def _guarding(guard: Stats) -> tuple[Modifier, ...]:
    lines = _usual(guard, "guard_penalty", Modifier("l5r.part.guarding", "M1", GUARD_PENALTY))
    return tuple(replace(part, flat=-part.flat) for part in lines)


@lru_cache(maxsize=CACHE_SIZE)
def _guarded(guard: Stats, bonus: int | None) -> tuple[Modifier, ...]:
    """`bonus` is what an ability's own Guard gives."""
    usual = Modifier("l5r.part.guarded", "M1", bonus or WARD_BONUS)
    return (usual,) if bonus else _usual(guard, "ward_bonus", usual)


def _usual(stats: Stats, name: str, usual: Modifier) -> tuple[Modifier, ...]:
    """A number of the rules, with a line for each ability that changes it."""
    if name not in stats.rules.stats:
        return (usual,)
    return usual, *differences(scope_of(Context(stats, name)), name, usual.flat)


def armor_tn(fight: L5rFight, fighter: L5rFighter) -> Tally:
    """Against melee, from nobody in particular."""
    return _armor_tn(stats_of(fight, fighter), defense_of(fight, fighter), None, None, 1)


def armor_tn_against(attack: Context) -> Tally:
    return _armor_tn(*_met_by(attack))


def ability_lines(attack: Context) -> tuple[Modifier, ...]:
    """What abilities add to the Armor TN that an attack meets. All of it is the target's secret."""
    return _ability_lines(*_met_by(attack))


def _met_by(attack: Context) -> tuple[Stats, Defense, Stats | None, Weapon, int]:
    target, attacker, weapon = attack.target, attack.roller, attack.weapon
    assert target and weapon
    own, other = pared(target, attacker if target.minds(attacker) else None, "meets")
    return own, attack.defense, other, weapon, armor_factor(attacker.character, weapon)


@lru_cache(maxsize=CACHE_SIZE)
def _ability_lines(
    stats: Stats, defense: Defense, attacker: Stats | None, weapon: Weapon, factor: int
) -> tuple[Modifier, ...]:
    """None where a limit bites, since they then add up to nothing that can be shown."""
    whole = _armor_tn(stats, defense, attacker, weapon, factor)
    scope, parts = _armor_parts(stats, defense, attacker, weapon, factor)
    if scope and whole.total != tally(changed(scope, "armor_tn", parts)).total:
        return ()
    return tuple(replace(part, rule="F2", theirs=True) for part in whole.parts if part.rule == ENTRY)


@lru_cache(maxsize=2 * CACHE_SIZE)
def _armor_tn(stats: Stats, defense: Defense, attacker: Stats | None, weapon: Weapon | None, factor: int) -> Tally:
    scope, parts = _armor_parts(stats, defense, attacker, weapon, factor)
    return total(scope, "armor_tn", parts, at_least=5, rule="F2") if scope else tally(parts)


def _armor_parts(
    stats: Stats, defense: Defense, attacker: Stats | None, weapon: Weapon | None, factor: int
) -> tuple[Scope | None, list[Modifier]]:
    """With the scope of the rules that add to them, if any can."""
    context = Context(stats, "armor_tn", attacker, weapon=weapon)
    bonus = int(adjusted(scope_of(context), "armor_bonus", stats.character.worn.tn))
    armor = Modifier("l5r.part.armor", "F2", bonus)
    against_weapon = Modifier("l5r.part.against_weapon", "armor", bonus * (factor - 1))
    changes = differences(scope_of(context), "armor", bonus * factor)
    if stats.level in ("out", "dead"):
        return None, [_BASE, armor, against_weapon, *changes]
    scope = scope_of(replace(context, armor=bonus * factor + sum(part.flat for part in changes)))
    parts = [*_starting_parts(stats, scope, armor), against_weapon, *changes, *_defense_parts(stats, scope, defense)]
    return scope, parts


def _starting_parts(stats: Stats, scope: Scope, armor: Modifier) -> list[Modifier]:
    character = stats.character
    if reflexes := replacement(scope, "reflexes_in_armor_tn"):
        return [_BASE, reflexes, armor]
    if character.armor_tn is not None:
        return [Modifier("l5r.part.stat_block", "F3", character.armor_tn, rank=character.armor_tn)]
    rank, changes = rank_and_changes(stats, "reflexes")
    named = (replace(part, flat=5 * part.flat) for part in changes)
    return [_BASE, Modifier("l5r.part.reflexes", "F2", 5 * rank), *named, armor]


def _defense_parts(stats: Stats, scope: Scope, defense: Defense) -> list[Modifier]:
    rolled = (
        max(defense.evasion or 0, 0) if stats.stance == "full_defense" and not ignoring(scope, "stance_bonus") else 0
    )
    if stats.setting.options.full_defense == "half":
        evasion = Modifier("l5r.part.half_evasion", "S4", (rolled + 1) // 2)
    else:
        evasion = Modifier("l5r.part.evasion", "S4", rolled)
    return [evasion, *defense.guards, *(void_lines(stats, "V3") if defense.void_point else ())]


def void_lines(stats: Stats, cites: str) -> tuple[Modifier, ...]:
    return _usual(stats, "void_worth", Modifier("l5r.part.void_point", cites, VOID_WORTH))


def void_worth(stats: Stats) -> int:
    """What a Void Point takes off wounds, or adds to Armor TN or Initiative."""
    return stat(stats, "void_worth", VOID_WORTH)


@lru_cache(maxsize=CACHE_SIZE)
def reduction(stats: Stats, attacker: Stats | None = None, weapon: Weapon | None = None) -> Tally:
    if not stats.setting.options.reduction:
        return tally([])
    character, scope = stats.character, scope_of(Context(stats, "reduction", attacker, weapon=weapon))
    if character.reduction is None:
        own = Modifier("l5r.part.armor", "K3", character.worn.reduction)
    else:
        own = Modifier("l5r.part.stat_block", "F3", character.reduction)
    worn = differences(scope, "armor_reduction", min(character.worn.reduction, own.flat))
    return total(scope, "reduction", [own, *worn], at_least=0, rule="K3")


class Stopping(Struct, frozen=True, cache_hash=True):
    """What stands between one kind of blow and one target: Reduction, and the context of rules for what it leaves."""

    lines: tuple[Modifier, ...]
    further: Context | None = None


_shared_stopping = lru_cache(maxsize=CACHE_SIZE)(Stopping)


@lru_cache(maxsize=2 * CACHE_SIZE)
def stopping(target: Stats, attacker: Stats, weapon: Weapon) -> Stopping:
    return _stopping(*pared(target, attacker, "meets"), weapon, _piercing(*pared(attacker, target, "deals"), weapon))


@lru_cache(maxsize=CACHE_SIZE)
def _piercing(attacker: Stats, target: Stats | None, weapon: Weapon) -> tuple[Modifier, ...]:
    if "spell" in weapon.tags or "ordinary" in weapon.tags:
        return ()
    return tuple(additions(scope_of(Context(attacker, "damage", target, weapon=weapon)), "reduction_ignored"))


@lru_cache(maxsize=CACHE_SIZE)
def _stopping(target: Stats, attacker: Stats | None, weapon: Weapon, piercing: tuple[Modifier, ...]) -> Stopping:
    stopped = reduction(target, attacker, weapon)
    named = [part for part in stopped.parts if part.rule == ENTRY]
    lines = [Modifier("l5r.part.reduction", "K3", sum(part.flat for part in named) - stopped.total)]
    lines += [replace(part, flat=-part.flat) for part in named]
    left = stopped.total
    for part in piercing:
        left -= (pierced := max(min(part.flat, left), 0))
        lines.append(replace(part, flat=pierced) if part.rule == ENTRY else Modifier(_MASTERY, "K5", pierced))
    changes = "wounds_taken" in target.rules.stats or (attacker and "wounds_taken" in attacker.rules.stats)
    return _shared_stopping(
        nonzero(lines), Context(target, "wounds_taken", attacker, weapon=weapon) if changes else None
    )


@lru_cache(maxsize=2 * CACHE_SIZE)
def wounds_from(damage: int, stop: Stopping) -> Tally:
    """U5, but for the Void Point."""
    dealt = max(damage, 0)
    wounds = tally([Modifier("l5r.part.damage", "K2", dealt, rank=dealt), *stop.lines], at_least=0, rule="K3")
    return (
        total(scope_of(stop.further), "wounds_taken", wounds.parts, at_least=0, rule="U5") if stop.further else wounds
    )
