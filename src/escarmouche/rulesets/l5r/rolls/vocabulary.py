"""The words that L5R lends to rules written as data."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import get_args

from msgspec.structs import asdict

from escarmouche.abilities.entries import split_tick
from escarmouche.abilities.vocabulary import Kind, OutcomeKind, Term, Vocabulary
from escarmouche.engine.names import fold
from escarmouche.engine.schema import choices_of
from escarmouche.rulesets.l5r.data import LEVEL_RULES
from escarmouche.rulesets.l5r.model.context import Context, Manoeuvres
from escarmouche.rulesets.l5r.model.describing import describe_power
from escarmouche.rulesets.l5r.model.equipment import ARMORS, SKILLS, WEAPON_SKILLS, WEAPONS, Size, Style, Weapon
from escarmouche.rulesets.l5r.model.options import Options
from escarmouche.rulesets.l5r.model.powers import RINGS, compendium, names_of
from escarmouche.rulesets.l5r.model.sheet import (
    CONDITIONS,
    LAYABLE,
    PHYSICAL_TRAITS,
    RING_TRAITS,
    STANCES,
    TRAITS,
    L5rCharacter,
)
from escarmouche.rulesets.l5r.model.state import COSTS
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.rolls.scopes import DEFENSIVE, Party, most_void, wound_penalty
from escarmouche.rulesets.l5r.rolls.situations import EVERYTHING, MOMENTS, RELATIONS

ROLL_KINDS = (
    *("initiative", "attack", "damage", "full_defense", "contest", "recovery", "skill", "spell", "concentration"),
    *("check", "fear", "assessment", "focus"),
)
ACTIONS = (
    *("attack", "cast", "skill", "act", "move", "retreat", "guard", "draw", "drop", "pick_up"),
    *("stand", "mount", "dismount", "break_free", "flee", "stance", "use", "grapple"),
)
RANK_STATS = (*TRAITS, *RINGS, "trait_alone")
_NUMBER_STATS = (
    *("tn", "free_raises", "knockdown_free_raises", "raise_cap", "skill_rank", "trait", "casting_rank"),
    *("feint_cost", "knockdown_cost", "disarm_cost", "extra_attack_cost", "duel_step"),
    *("damage_strength", "damage_dice", "damage_explodes_on", "damage_explodes_once_on", "reduction_ignored"),
    *("initiative_score", "cost", "attack_cost", "pace", "move_length", "round_length", "legs"),
    *("armor_tn", "armor", "armor_bonus", "reflexes_in_armor_tn", "reduction", "armor_reduction", "wounds_taken"),
    *("wound_penalty", "wounds_per_level", "healthy_wounds", "wounds_earth", "least_wounds", "resting_stamina"),
    *("ward_bonus", "guard_penalty", "guard_turns", "void_worth", "void_a_round", "most_void"),
    *RANK_STATS,
)
_ALONE = ("check", "fear", "contest", "recovery", "concentration")
_RING_OF = {trait: ring for ring, traits in RING_TRAITS.items() for trait in traits}
_SKILL_IDS = {"equitation": "horsemanship"}
_WEAPON_WORDS = (
    *(*map(fold, WEAPONS), *WEAPON_SKILLS, *get_args(Size), *get_args(Style)),
    *("two_handed", "samurai", "peasant", "ninja", "spell", "jade", "crystal", "obsidian", "nemuranai"),
)
_KEYWORDS = ("battle", "craft", "defense", "illusion", "jade", "maho", "thunder", "travel", "wards")


@lru_cache(maxsize=1024)
def _weapon_names(weapon: Weapon) -> tuple[str, ...]:
    return fold(weapon.name), fold(weapon.kind)


@lru_cache(maxsize=4096)
def _weapon_words(weapon: Weapon | None, character: L5rCharacter) -> tuple[str, ...]:
    if weapon is None:
        return ("none",)
    lent = [
        fold(tag)
        for one in character.powers.values()
        for kind, tag in one.entry.counts_as.items()
        if weapon.is_called(kind)
    ]
    grip = ["two_handed"] * weapon.two_handed
    return *_weapon_names(weapon), weapon.skill, weapon.size, *weapon.all_tags, *weapon.style, *grip, *lent


def _weapon(which: Callable[[Party], Weapon | None], *more: str) -> Term:
    return Term(
        lambda party, context: _weapon_words(which(party), party.stats.character), (*_WEAPON_WORDS, *more), True
    )


def _doing(party: Party, context: Context) -> tuple[str | None, ...]:
    return *context.kinds, context.cost, "offensive" if context.offensive else None


def _trait(party: Party, context: Context) -> tuple[str, ...]:
    trait = context.their_trait if context.their_trait and party.stats is not context.roller else context.trait
    sorts = {
        "physical": trait in PHYSICAL_TRAITS,
        "ring": trait in RINGS,
        "alone": context.kind in _ALONE and not context.skill,
    }
    return trait, *[sort for sort, holds in sorts.items() if holds]


def _skill(party: Party, context: Context) -> tuple[str, ...]:
    skill = fold(context.skill) or "none"
    return skill, _SKILL_IDS.get(skill, skill), "weapon" if skill in (*WEAPON_SKILLS, "ninjutsu") else skill


def _declared(party: Party, context: Context) -> list[str]:
    bought = ["raises" if name == "plain" else name for name, raises in asdict(context.manoeuvres).items() if raises]
    return [*bought, *context.boosts, *(context.weapon.style if context.weapon else ())]


def _distance(party: Party, context: Context) -> tuple[str, ...]:
    if context.weapon and context.weapon.ranged:
        return ("ranged", "long_range") if context.band > 0 else ("ranged",)
    return ("melee",)


def _conditions(party: Party, context: Context) -> tuple[str, ...]:
    conditions = party.stats.conditions
    return (*conditions, "hindering") if set(conditions) - {"mounted"} else conditions


def _armor_worn(party: Party, context: Context) -> tuple[str]:
    worn = party.stats.character.worn
    return ("other" if worn.kind == "none" and (worn.tn or worn.reduction) else worn.kind,)


def _wound_penalty(party: Party, context: Context) -> int:
    """A rule that changes the penalty reads the level's own, or there would be no end to it."""
    return party.stats.level_penalty if context.kind == "wound_penalty" else wound_penalty(party.stats).total


def _paid_damage_raises(party: Party, context: Context) -> int:
    """Free raises go to the other manoeuvres first."""
    manoeuvres = context.manoeuvres
    return max(min(manoeuvres.increased_damage, manoeuvres.raises - context.free_raises), 0)


def _own(read: Callable[[Stats], float]) -> Term:
    return Term(lambda party, context: read(party.stats))


def _own_words(read: Callable[[Stats], Collection[str]], words: tuple[str, ...], *, open: bool = False) -> Term:
    return Term(lambda party, context: read(party.stats), words, open)


def _itself(wanted: frozenset[str]) -> Callable[[Party, Context], frozenset[str]]:
    return lambda party, context: party.words(wanted)


def _taint(stats: Stats) -> int:
    return stats.character.powers["taint"].values["value"] if "taint" in stats.character.powers else 0


def _rank_in(trait: str) -> Term:
    return Term(lambda party, context: party.stats.ranks[trait])


def _skill_in(skill: str) -> Term:
    return Term(lambda party, context: party.stats.skill(skill))


def _any_skill(skill: str) -> Term:
    names = {skill, *(name for pair in _SKILL_IDS.items() if skill in pair for name in pair)}
    return Term(lambda party, context: max(map(party.stats.skill, names)))


def _constant(number: int) -> Term:
    return Term(lambda party, context: number)


_TERMS: dict[str, Term] = {
    **{trait: _rank_in(trait) for trait in (*TRAITS, *RINGS)},
    **{skill: _skill_in(skill) for skill in (*SKILLS, "ninjutsu", "meditation")},
    **{str(cost): _constant(actions) for cost, actions in COSTS.items()},
    "rank": _own(lambda stats: stats.character.rank),
    "school_rank": _own(lambda stats: stats.character.school_level),
    "honor": _own(lambda stats: int(stats.character.honor)),
    "taint": _own(_taint),
    "fear": _own(lambda stats: stats.character.fear),
    "wounds": Term(lambda party, context: party.situation.wounds),
    "void_points": Term(lambda party, context: party.situation.void_points),
    "moved": Term(lambda party, context: party.situation.moved),
    "round": Term(lambda party, context: party.situation.round),
    "foe_count": Term(lambda party, context: party.situation.foe_count),
    "ally_count": Term(lambda party, context: party.situation.ally_count),
    "most_void": Term(lambda party, context: 0 if context.kind == "most_void" else most_void(party.stats)),
    "wound_penalty": Term(_wound_penalty),
    "skill_rank": Term(lambda party, context: party.stats.skill(context.skill)),
    "paid_damage_raises": Term(_paid_damage_raises),
    "mount_water": _own(lambda stats: stats.character.mount_water),
    "mounted_armor_bonus": _own(lambda stats: stats.character.worn.mounted_bonus),
    "terrain_penalty": _own(lambda stats: stats.setting.terrain_penalty),
    "armor": Term(lambda party, context: context.armor),
    "self": Term(_itself(EVERYTHING), (*MOMENTS, *RELATIONS), among=_itself),
    "known_as": Term(lambda party, context: party.relation, ("chosen",), open=True),
    "tag": _own_words(
        lambda stats: stats.character.all_tags, ("tainted", "creature", "spirit", "huge", "fearless"), open=True
    ),
    "stance": _own_words(lambda stats: (stats.stance,), STANCES),
    "level": _own_words(
        lambda stats: (stats.level,), ("healthy", "nicked", "grazed", "hurt", "injured", "crippled", "down", "out")
    ),
    "condition": Term(_conditions, (*CONDITIONS, "hindering")),
    "effect": _own_words(lambda stats: [one.ability or fold(one.name) for one in stats.effects], ("fear",), open=True),
    "ticked": _own_words(lambda stats: [split_tick(tick)[0] for tick in stats.ticks], ("akodo_bushi_1",), open=True),
    "armor_worn": Term(_armor_worn, (*ARMORS, "other")),
    "weapon": _weapon(lambda party: party.weapon),
    "main_hand": _weapon(lambda party: party.stats.held, "none"),
    "off_hand": _weapon(lambda party: party.stats.off_hand, "none"),
    "weapon_name": Term(lambda party, context: _weapon_names(party.weapon), tuple(map(fold, WEAPONS)), open=True),
    "attack": Term(_distance, ("melee", "ranged", "long_range")),
    "roll": Term(_doing, (*ROLL_KINDS, "spell_damage", *DEFENSIVE, "offensive")),
    "skill": Term(_skill, (*SKILLS, "weapon", "none"), open=True),
    "trait": Term(_trait, (*TRAITS, *RINGS, "physical", "ring", "alone")),
    "ring": Term(lambda party, context: (_RING_OF.get(context.trait, context.trait),), RINGS),
    "spell": Term(lambda party, context: context.spell, (*RINGS, *_KEYWORDS, "affinity"), open=True),
    "against": Term(lambda party, context: (context.against,), ("poison", "knockdown", "disarm", "grapple"), open=True),
    "declared": Term(_declared, (*Manoeuvres.__struct_fields__[:-1], "raises", "void", "center", "thrown", "grapple")),
    "action": Term(_doing, (*ACTIONS, *COSTS, "offensive")),
    "new_stance": Term(lambda party, context: (context.new_stance,), STANCES),
    "turn": Term(lambda party, context: context.turn, ("offensive", "strained", "acted")),
    "defense_attack": _own_words(
        lambda stats: (stats.setting.options.defense_attack,), choices_of(Options)["defense_attack"]
    ),
}
_STATS: dict[str, Kind] = {
    **dict.fromkeys(("roll", *ROLL_KINDS, "spell_damage", "void_dice", "assessment_dice"), "dice"),
    **dict.fromkeys(_NUMBER_STATS, "number"),
}
_LASTING = ("rounds", "lasts", "tags")
_EFFECT = ("rules", "conditions", "value", "roll", "stacks", "against", "on_weapon", "ends_by", "trait", "tn")
_OUTCOMES = {
    "wound": OutcomeKind(("amount",), ("then", "by_source"), dice=True),
    "damage": OutcomeKind(("amount",), ("then", "by_source", "tags", "tn"), dice=True),
    "heal": OutcomeKind(("amount",), ("then", "by_source"), dice=True),
    "soak": OutcomeKind(("amount",), ("at_most",)),
    "void": OutcomeKind(("amount",), ("at_most",)),
    "refill": OutcomeKind(),
    "lay": OutcomeKind(("what",), ("tn",), LAYABLE),
    "lift": OutcomeKind(("what",), (), LAYABLE),
    "effect": OutcomeKind((), (*_EFFECT, *_LASTING), dice=True),
    "weapon": OutcomeKind(("amount",), ("what", "attack", "reach", *_LASTING), tuple(WEAPONS), dice=True),
    "end": OutcomeKind(),
    "check": OutcomeKind(("trait", "tn", "then"), ("skill",)),
    "contest": OutcomeKind(("trait", "then"), ("skill", "against_trait", "against_skill")),
    "push": OutcomeKind(("amount",)),
    "disarm": OutcomeKind(),
    "attack": OutcomeKind(),
    "guard": OutcomeKind((), ("amount",)),
    "intercept": OutcomeKind(),
    "foil": OutcomeKind(),
    "roll_again": OutcomeKind(),
    "roll_more": OutcomeKind(("amount",), dice=True),
    "raise_dice": OutcomeKind(("amount",)),
}

VOCABULARY = Vocabulary(
    terms=_TERMS,
    stats=_STATS,
    actions=("action", *ACTIONS, "void", "void_on_wounds"),
    ignorable=(
        *(*CONDITIONS, *LEVEL_RULES, "out", "death", "killing_blow", "wound_penalty", "tn_penalties"),
        *("stance", "stance_limits", "stance_bonus", "terrain", "armor_drawback", "hand_penalty", "damage_roll"),
    ),
    permissions=("center_at_once", "plain_hit", "void_on_damage", "one_hand", "disarm_damage", "off_hand_second"),
    outcomes=_OUTCOMES,
    values=("stronger", "longer", "targets", "raises", "margin", "kept"),
    ticked=("attack", "cast", "skill"),
    traits=(*TRAITS, *RINGS),
    conditions=LAYABLE,
    rolls=ROLL_KINDS,
    slots=RINGS,
    section="l5r_words",
    describe_more=describe_power,
    skills=(*SKILLS, "ninjutsu", "meditation"),
    keywords=_KEYWORDS,
    outcome_tags=("jade", "crystal", "obsidian", "nemuranai", "spell", "ordinary", "listed"),
    any_skill=_any_skill,
    compendium=compendium,
    names_of=names_of,
)


def known_as(who: str) -> str:
    """A fighter's id as a word that no other word of a relation can be."""
    return f"id_{who.encode().hex()}"
