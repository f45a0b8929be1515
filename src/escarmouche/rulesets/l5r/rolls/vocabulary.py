"""The words that L5R lends to rules written as data."""

from functools import lru_cache
from typing import NamedTuple, get_args

from msgspec.structs import asdict

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.rulebook import Rulebook
from escarmouche.abilities.vocabulary import Kind, OutcomeKind, Term, Vocabulary
from escarmouche.engine.names import fold
from escarmouche.engine.schema import choices_of
from escarmouche.rulesets.l5r.data import LEVEL_RULES
from escarmouche.rulesets.l5r.model.context import Context, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import SKILLS, UNARMED, WEAPON_SKILLS, WEAPONS, Size, Weapon
from escarmouche.rulesets.l5r.model.options import Options
from escarmouche.rulesets.l5r.model.sheet import CONDITIONS, PHYSICAL_TRAITS, RINGS, STANCES, TRAITS
from escarmouche.rulesets.l5r.model.state import COSTS
from escarmouche.rulesets.l5r.model.stats import Stats

ROLL_KINDS = (
    *("initiative", "attack", "damage", "full_defense", "contest"),
    *("recovery", "skill", "spell", "concentration"),
)
ACTIONS = (
    *("attack", "cast", "skill", "act", "move", "retreat", "guard", "draw", "drop", "pick_up"),
    *("stand", "mount", "dismount", "break_free", "flee", "stance"),
)
_DEFENSIVE = ("armor_tn", "reduction")
_NUMBER_STATS = (
    *("tn", "free_raises", "damage_explodes_on", "reduction_ignored", "knockdown_free_raises"),
    *("initiative_score", "cost", "pace", "legs"),
    *("armor_tn", "armor_bonus", "reflexes_in_armor_tn", "reduction", "wound_penalty", "wounds_per_level"),
    "healthy_wounds",
)


class Party(NamedTuple):
    """One side of a context. `weapon` is the one that it is using, or else the one in its hand."""

    stats: Stats
    weapon: Weapon
    rules: Rulebook


def scope_of(context: Context) -> Scope:
    """For a stat that meets a blow, the context's weapon is the other party's."""
    own, theirs = (None, context.weapon) if context.kind in _DEFENSIVE else (context.weapon, None)
    return Scope(_party(context.roller, own), context.target and _party(context.target, theirs), context)


def _party(stats: Stats, weapon: Weapon | None) -> Party:
    return Party(stats, weapon or stats.held or UNARMED, stats.rules)


@lru_cache(maxsize=1024)
def _weapon_names(weapon: Weapon) -> tuple[str, ...]:
    return fold(weapon.name), fold(weapon.kind)


def _weapon_words(party: Party, context: Context) -> tuple[str, ...]:
    weapon = party.weapon
    return *_weapon_names(weapon), weapon.skill, weapon.size


def _doing(party: Party, context: Context) -> tuple[str | None, ...]:
    return context.kind, context.cost, "offensive" if context.offensive else None


def _trait(party: Party, context: Context) -> tuple[str, ...]:
    return (context.trait, "physical") if context.trait in PHYSICAL_TRAITS else (context.trait,)


def _declared(party: Party, context: Context) -> list[str]:
    return [name for name, raises in asdict(context.manoeuvres).items() if raises]


def _distance(party: Party, context: Context) -> tuple[str]:
    return ("ranged" if context.weapon and context.weapon.ranged else "melee",)


def _rank_in(trait: str) -> Term:
    return Term(lambda party, context: party.stats.character.ranks[trait])


def _skill_in(skill: str) -> Term:
    return Term(lambda party, context: party.stats.skill(skill))


def _constant(number: int) -> Term:
    return Term(lambda party, context: number)


_TERMS: dict[str, Term] = {
    **{trait: _rank_in(trait) for trait in (*TRAITS, *RINGS)},
    **{skill: _skill_in(skill) for skill in SKILLS},
    **{str(cost): _constant(actions) for cost, actions in COSTS.items()},
    "rank": Term(lambda party, context: party.stats.character.rank),
    "mount_water": Term(lambda party, context: party.stats.character.mount_water),
    "mounted_armor_bonus": Term(lambda party, context: party.stats.character.worn.mounted_bonus),
    "terrain_penalty": Term(lambda party, context: party.stats.setting.terrain_penalty),
    "armor": Term(lambda party, context: context.armor),
    "stance": Term(lambda party, context: (party.stats.stance,), STANCES),
    "condition": Term(lambda party, context: party.stats.conditions, CONDITIONS),
    "weapon": Term(_weapon_words, (*map(fold, WEAPONS), *WEAPON_SKILLS, *get_args(Size)), open=True),
    "weapon_name": Term(lambda party, context: _weapon_names(party.weapon), tuple(map(fold, WEAPONS)), open=True),
    "attack": Term(_distance, ("melee", "ranged")),
    "roll": Term(_doing, (*ROLL_KINDS, *_DEFENSIVE, "offensive")),
    "skill": Term(lambda party, context: (fold(context.skill),), SKILLS, open=True),
    "trait": Term(_trait, (*TRAITS, *RINGS, "physical")),
    "declared": Term(_declared, Manoeuvres.__struct_fields__),
    "action": Term(_doing, (*ACTIONS, *COSTS, "offensive")),
    "new_stance": Term(lambda party, context: (context.new_stance,), STANCES),
    "turn": Term(lambda party, context: context.turn, ("offensive", "strained")),
    "defense_attack": Term(
        lambda party, context: (party.stats.setting.options.defense_attack,), choices_of(Options)["defense_attack"]
    ),
}
_STATS: dict[str, Kind] = {**dict.fromkeys(("roll", *ROLL_KINDS), "dice"), **dict.fromkeys(_NUMBER_STATS, "number")}

VOCABULARY = Vocabulary(
    terms=_TERMS,
    stats=_STATS,
    actions=("action", *ACTIONS),
    ignorable=(*CONDITIONS, *LEVEL_RULES, "stance", "terrain", "armor_drawback"),
    outcomes={
        **dict.fromkeys(("wound", "heal"), OutcomeKind(("amount",))),
        **dict.fromkeys(("lay", "lift"), OutcomeKind(("what",), words=CONDITIONS)),
    },
)
