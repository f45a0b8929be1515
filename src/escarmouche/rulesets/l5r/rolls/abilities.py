"""The abilities in force on a fighter: its conditions, stance, ground, armour, masteries, powers and effects."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from escarmouche.abilities.formulas import Name, quoted
from escarmouche.abilities.language import Rule, subjects_of
from escarmouche.abilities.queries import adjusted
from escarmouche.abilities.rulebook import Ability, Label, Rulebook, ability
from escarmouche.dice.notation import Amount, parse_amount
from escarmouche.rulesets.common.effects import shared
from escarmouche.rulesets.l5r import data
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Weapon, weapon_from
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import (
    RING_TRAITS,
    TRAITS,
    Condition,
    L5rCharacter,
    L5rSheet,
    SheetModifier,
    Stance,
)
from escarmouche.rulesets.l5r.model.state import Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, NO_SITUATION, Situation, Stats, Watch
from escarmouche.rulesets.l5r.rolls.entries import effect_ability, passive_ability, powers_of, tick_ability
from escarmouche.rulesets.l5r.rolls.reading import asked_in_blows
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.rolls.situations import EVERYTHING, OF_A_PAIR, situation_of
from escarmouche.rulesets.l5r.rolls.vocabulary import RANK_STATS, VOCABULARY


def _abilities(entries: Mapping[str, data.Entry], section: str, tag: str = "") -> dict[str, Ability]:
    return {
        name: ability(entry.rules, VOCABULARY, Label(f"l5r.{section}.{name}", entry.cites or name), [tag or name])
        for name, entry in entries.items()
    }


_MASTERY = Label("l5r.part.mastery", "K5")
_CONDITIONS = _abilities(data.CONDITION_RULES, "condition")
_STANCES = _abilities(data.STANCE_RULES, "stance", "stance")
_LEVELS = _abilities(data.LEVEL_RULES, "level")
_TERRAINS = _abilities(data.TERRAIN_RULES, "terrain", "terrain")
_ARMORS = _abilities(data.ARMOR_RULES, "armor", "armor_drawback")
_WEAPONS = _abilities(data.WEAPON_RULES, "part")

_EVERYONES = Rulebook(
    [one for kind in (_STANCES, _LEVELS, _TERRAINS, _ARMORS, _WEAPONS) for one in kind.values()]
    + [ability(rules, VOCABULARY, _MASTERY) for ranks in data.MASTERY_RULES.values() for rules in ranks.values()]
)
_ANY_CONDITION = Rulebook(_CONDITIONS.values())
_NO_FIGHT = L5rFight(setting=Setting())
_STATE = tuple(takewhile(lambda name: name != "rules", Stats.__struct_fields__))
_state_of = attrgetter(*_STATE)
_RARELY_ASKED = {"initiative_score", "void_worth", "void_a_round"}


def _must_be_looked_at(rules: Rulebook) -> bool:
    return bool(rules.events or rules.permissions or rules.stats & _RARELY_ASKED)


_ALWAYS_LOOK = _must_be_looked_at(_EVERYONES)
_CONDITIONS_ACT = _must_be_looked_at(_ANY_CONDITION)
_COMMON_SUBJECTS = subjects_of(element.rule for rules in (_EVERYONES, _ANY_CONDITION) for _, _, element in rules)


def has_own_rules(fighter: L5rFighter) -> object:
    """Without any, no event wakes it and nothing moves its Initiative, and its stats need not be looked up."""
    return fighter.effects or fighter.sheet.powers or _ALWAYS_LOOK or (_CONDITIONS_ACT and fighter.conditions)


def may_have(fighter: L5rFighter, subject: str) -> bool:
    """False if no rule in force on it, ticks aside, is about this stat, action, permission or event.

    It is far quicker to ask than its stats.
    """
    for effect in fighter.effects:
        if subject in effect.subjects:
            return True
    return subject in fighter.sheet.subjects or subject in _COMMON_SUBJECTS


def stats_of(fight: L5rFight, fighter: L5rFighter) -> Stats:
    stats = standing_stats(fight, fighter)
    return situated(stats, situation_of(fight, fighter, stats.watches)) if stats.is_situated else stats


def standing_stats(fight: L5rFight, fighter: L5rFighter) -> Stats:
    """Out of any situation, which is enough to know what rules it has."""
    return _stats(
        fighter.sheet,
        fight.setting,
        fighter.stance,
        fighter.conditions,
        fighter.effects,
        fighter.held,
        fighter.level,
        fighter.level_penalty,
        fighter.off_hand,
    )


def lone_stats(fighter: L5rFighter) -> Stats:
    """For what no house rule and no other fighter bears on, where there is no fight at hand."""
    return stats_of(_NO_FIGHT, fighter)


@lru_cache(maxsize=CACHE_SIZE)
def _stats(
    sheet: L5rSheet,
    setting: Setting,
    stance: Stance,
    conditions: tuple[Condition, ...],
    effects: tuple[Effect, ...],
    *state: Any,
) -> Stats:
    """Fighters who differ only by name, by place or by how long their effects will last have the same stats."""
    timeless = tuple(shared(replace(effect, rounds=None, turns=0)) for effect in effects)
    terrain = sheet.terrain or setting.terrain
    return _shared_stats(character_of(sheet), setting, terrain, stance, conditions, timeless, *state, (), NO_SITUATION)


@lru_cache(maxsize=1024)
def character_of(sheet: L5rSheet) -> L5rCharacter:
    return sheet.part(L5rCharacter)


@lru_cache(maxsize=CACHE_SIZE)
def unhurt(stats: Stats) -> Stats:
    """For the dice of an attack and of its damage, which are the same at each wound level unless a rule says not."""
    matters = stats.level in _LEVELS or not stats.rules.reads.isdisjoint(("level", "wound_penalty"))
    return stats if matters else varied(stats, level="healthy", level_penalty=0)


@lru_cache(maxsize=2 * CACHE_SIZE)
def as_target(roller: Rulebook, target: Stats) -> Stats | None:
    """As little of a target as a roll's own numbers depend on, so that like targets share them."""
    if target.rules.changes_other:
        return target
    if not roller.reads_other:
        return None
    plain = roller.reads_of_other <= {"condition", "tag", "self", "known_as"}
    return (
        varied(target, stance="attack", level="healthy", level_penalty=0, held=None, off_hand=None) if plain else target
    )


@lru_cache(maxsize=CACHE_SIZE)
def in_stance(stats: Stats, stance: Stance) -> Stats:
    return varied(stats, stance=stance)


@lru_cache(maxsize=CACHE_SIZE)
def situated(stats: Stats, situation: Situation) -> Stats:
    return varied(stats, situation=situation)


def ticking(fight: L5rFight, fighter: L5rFighter, stats: Stats, ticks: tuple[str, ...]) -> Stats:
    """Its stats with the rules of these ticks."""
    if not ticks:
        return stats
    ticked = _with_ticks(stats, ticks)
    return situated(ticked, situation_of(fight, fighter, ticked.watches)) if ticked.is_situated else ticked


@lru_cache(maxsize=CACHE_SIZE)
def _with_ticks(stats: Stats, ticks: tuple[str, ...]) -> Stats:
    return varied(stats, ticks=ticks)


def varied(stats: Stats, **changes: Any) -> Stats:
    return _shared_stats(*map(changes.get, _STATE, _state_of(stats)))


@lru_cache(maxsize=2 * CACHE_SIZE)
def _shared_stats(*state: Any) -> Stats:
    character, setting, terrain, stance, conditions, effects, held, level, _, off_hand, ticks, _ = state
    rules, *of_rules = _in_force(
        character, setting, terrain, stance, conditions, effects, held, _LEVELS.get(level), off_hand, ticks
    )
    stats = Stats(*state, rules, character.ranks, *of_rules)  # type: ignore[call-arg]
    return stats if rules.stats.isdisjoint(RANK_STATS) else replace(stats, ranks=_ranks(stats))


@lru_cache(maxsize=CACHE_SIZE)
def _in_force(*state: Any) -> tuple[Rulebook, frozenset[str], Watch | None, Watch | None, frozenset[str], bool]:
    """The rules, and the fields of `Stats` that follow from them."""
    character, setting, terrain, stance, conditions, effects, held, of_level, off_hand, ticks = state
    in_force = (
        *(one for name, one in _CONDITIONS.items() if name in conditions),
        _STANCES[stance],
        of_level,
        _TERRAINS[terrain],
        _ARMORS.get(character.worn.kind),
        *_weapon_abilities(character, held, off_hand),
        *_own_abilities(character, setting),
        *(one for effect in effects for one in _effect_abilities(effect)),
        *(tick_ability(character, effects, tick) for tick in ticks),
    )
    rules = _rulebook(tuple(filter(None, in_force)))
    asks = (one.entry.ask for one in powers_of(character, effects).values())
    events = rules.events | {ask.event for ask in asks if ask and ask.event}
    watches, in_blows = EVERYTHING & rules.reads, frozenset().union(*map(asked_in_blows, rules.abilities))
    return rules, watches, _watch(rules.asks), _watch(in_blows), events, not watches.issubset(OF_A_PAIR)


def _watch(asks: frozenset[Name]) -> Watch | None:
    own, other = (EVERYTHING & {one.name for one in asks if one.other == theirs} for theirs in (False, True))
    return _shared_watch(own, other) if own or other else None


_shared_watch = lru_cache(maxsize=1024)(Watch)


def _ranks(stats: Stats) -> dict[str, int]:
    """A Ring follows its Traits, but for what changes a Trait alone. The rules that do so read the sheet's ranks."""

    def changed(name: str, trait: str, rank: int) -> int:
        return max(int(adjusted(scope_of(Context(stats, name, trait=trait)), name, rank)), min(rank, 1))

    traits = {trait: changed(trait, trait, stats.ranks[trait]) for trait in TRAITS}
    rings = {ring: min(traits[one] for one in pair) for ring, pair in RING_TRAITS.items()}
    return {
        **{trait: changed("trait_alone", trait, rank) for trait, rank in traits.items()},
        **{ring: changed(ring, ring, rank) for ring, rank in (*rings.items(), ("void", stats.ranks["void"]))},
    }


_rulebook = lru_cache(maxsize=CACHE_SIZE)(Rulebook)


@lru_cache(maxsize=1024)
def _weapon_abilities(character: L5rCharacter, held: Weapon | None, off_hand: Weapon | None) -> list[Ability]:
    """For what it carries, and for what it may have picked up."""
    kinds = {weapon.kind for weapon in (*map(weapon_from, character.weapons), held, off_hand) if weapon}
    kinds |= {"off_hand"} if off_hand else set()
    return [_WEAPONS[name] for name, entry in data.WEAPON_RULES.items() if kinds.intersection(entry.weapons)]


@lru_cache(maxsize=1024)
def _own_abilities(character: L5rCharacter, setting: Setting) -> list[Ability | None]:
    skills = data.MASTERY_RULES if setting.options.masteries else ()
    return [
        *(_masteries(skill, character.skills[skill]) for skill in skills if skill in character.skills),
        *(_modifier(modifier, "F4", modifier.name or "") for modifier in character.modifiers),
        *map(passive_ability, character.powers.values()),
    ]


@lru_cache(maxsize=256)
def _masteries(skill: str, rank: int) -> Ability:
    earned = [rule for least, rules in data.MASTERY_RULES[skill].items() if rank >= least for rule in rules]
    return ability(earned, VOCABULARY, _MASTERY)


def rules_of_effect(effect: Effect) -> Rulebook:
    return _rulebook(tuple(_effect_abilities(effect)))


def _effect_abilities(effect: Effect) -> Iterator[Ability]:
    for modifier in effect.modifiers:
        yield _modifier(modifier, "R6", modifier.name or effect.name, passing=True)
    if effect.cause and not effect.dormant:
        yield effect_ability(effect)


@lru_cache(maxsize=4096)
def _modifier(modifier: SheetModifier, cites: str, name: str, *, passing: bool = False) -> Ability:
    """A sheet's or an effect's modifier, as rules. A `passing` number moves the Initiative score, and not the roll."""
    when = " and ".join(_tests(modifier)) or None
    rolled, kept, flat = parse_amount(modifier.add)
    if passing and modifier.to == "initiative":
        amounts = {"initiative": str(Amount(rolled, kept)), "initiative_score": str(flat)}
    else:
        amounts = {modifier.to: modifier.add}
    rules = [Rule(to=stat, add=amount, when=when) for stat, amount in amounts.items()]
    return ability(rules, VOCABULARY, Label("l5r.part.modifier", cites, name))


def _tests(modifier: SheetModifier) -> Iterator[str]:
    if modifier.to == "free_raises":
        yield "roll is attack"
    if (when := modifier.when) is None:
        return
    if when.stance:
        yield f"stance is {when.stance}"
    if when.weapon:
        yield f"weapon_name is {quoted(when.weapon)}"
    if when.skill and modifier.to == "skill":
        yield f"skill is {quoted(when.skill)}"
    elif when.skill:
        yield f"weapon is {quoted(when.skill)}"
        if modifier.to not in ("attack", "damage", "free_raises"):  # An empty hand is no weapon until it strikes.
            yield "weapon is not unarmed"
