"""A Shīdo fighter's stats, with its equipment and effects as rules (F3, F5), and the words that those rules use."""

from dataclasses import dataclass
from functools import lru_cache

from escarmouche.abilities.evaluation import Scope
from escarmouche.abilities.language import Rule
from escarmouche.abilities.queries import restriction
from escarmouche.abilities.rulebook import Ability, Element, Label, Rulebook, ability
from escarmouche.abilities.vocabulary import Term, Vocabulary
from escarmouche.rulesets.shido.sheet import TRAITS, Item, ShidoCharacter, ShidoSheet
from escarmouche.rulesets.shido.state import Effect, ShidoFighter

CACHE_SIZE = 8192
REACTIONS = ("dodge", "counter", "endure", "technique", "none")


@dataclass(frozen=True, eq=False)
class Stats:
    """Equal stats are the same object, so whatever is worked out from them can be cached on their identity."""

    character: ShidoCharacter
    rules: Rulebook


def _bare(trait: str) -> Term:
    return Term(lambda stats, reaction: stats.character.traits.get(trait, 0))


VOCABULARY = Vocabulary(
    terms={**{trait: _bare(trait) for trait in TRAITS}, "reaction": Term(lambda stats, used: (used,), REACTIONS)},
    stats=dict.fromkeys(TRAITS, "number"),
    actions=(*REACTIONS[:-1], "action"),
    outcomes={},
)


def scope_of(stats: Stats, reaction: str = "") -> Scope:
    return Scope(stats, None, reaction)


def stats_of(fighter: ShidoFighter) -> Stats:
    return shared_stats(fighter.sheet, fighter.worn, fighter.effects)


@lru_cache(maxsize=CACHE_SIZE)
def shared_stats(sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...]) -> Stats:
    return _stats(sheet.part(ShidoCharacter), worn, tuple(filter(None, map(_effect, effects))))


@lru_cache(maxsize=CACHE_SIZE)
def _stats(character: ShidoCharacter, worn: tuple[int, ...], effects: tuple[Ability, ...]) -> Stats:
    items = (_item(character.equipment[index]) for index in worn)
    return Stats(character, Rulebook([*items, *effects]))


@lru_cache(maxsize=CACHE_SIZE)
def rule_against(stats: Stats, reaction: str) -> Element | None:
    return restriction(scope_of(stats, reaction), reaction)


def _item(item: Item) -> Ability:
    rules = [
        Rule(to=trait, add=bonus, when="reaction is endure" if (item.type, trait) == ("shield", "endurance") else None)
        for trait, bonus in item.gives.items()
    ]
    return ability(rules, VOCABULARY, Label("shido.key.equipment", "F3", item.name))


def _effect(effect: Effect) -> Ability | None:
    """How long it has left changes no number, so it keeps the same stats as it wears off."""
    return _effect_rules(effect.name, effect.bonus, effect.no_dodge, effect.loses_actions)


@lru_cache(maxsize=1024)
def _effect_rules(name: str, bonus: tuple[tuple[str, int], ...], no_dodge: bool, loses_actions: bool) -> Ability | None:
    rules = [Rule(to=trait, add=amount) for trait, amount in bonus]
    if no_dodge:
        rules.append(Rule(forbid="dodge", refusal="shido.refusal.no_dodge"))
    if loses_actions:
        rules.append(Rule(forbid="action"))
    return ability(rules, VOCABULARY, Label("shido.part.effect", "F5", name)) if rules else None
