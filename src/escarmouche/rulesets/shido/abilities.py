"""A Shīdo fighter's stats, with its equipment, its effects and its own abilities as rules (F3, F5, U1)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from escarmouche.abilities.entries import ENTRY, Entry, split_tick
from escarmouche.abilities.evaluation import CHOICE, Values, formula
from escarmouche.abilities.language import Rule
from escarmouche.abilities.queries import restriction
from escarmouche.abilities.rulebook import Ability, Element, Label, Rulebook, ability
from escarmouche.engine.names import fold
from escarmouche.rulesets.common.activations import Bound
from escarmouche.rulesets.shido.sheet import Item, ShidoCharacter, ShidoSheet
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import CACHE_SIZE, NO_VITALS, Situation, Stats, Vitals, scope_of
from escarmouche.rulesets.shido.vocabulary import VITAL_TERMS, VOCABULARY, known_as

Live = Vitals | Literal[False]
"""`fight.gifted and vitals_of(...)`: in a fight where no rule reads them, caches are not keyed on them."""
_FACING = "other is (ally, foe)"


def vitals_of(fight: ShidoFight, fighter: ShidoFighter) -> Vitals:
    effects = tuple([fold(effect.name) for effect in fighter.effects])
    name = fold(fighter.sheet.name)
    return Vitals(fighter.id, name, fighter.side, fighter.health, fighter.reserve, fight.round, effects)


def stats_of(fight: ShidoFight, fighter: ShidoFighter) -> Stats:
    return shared_stats(fighter.sheet, fighter.worn, fighter.effects, fight.gifted and vitals_of(fight, fighter))


@lru_cache(maxsize=CACHE_SIZE)
def shared_stats(sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], live: Live) -> Stats:
    """They keep the vitals only if the fighter's own numbers depend on them."""
    character, rules = _rules(sheet, worn, effects, ())
    return _stats(character, rules, worn, live if live and rules.reads & VITAL_TERMS else NO_VITALS)


def whole_stats(fight: ShidoFight, fighter: ShidoFighter, ticks: tuple[str, ...] = ()) -> Stats:
    """With all that an ability may read, its owner's or another's."""
    character, rules = _rules(fighter.sheet, fighter.worn, fighter.effects, ticks)
    return _stats(character, rules, fighter.worn, vitals_of(fight, fighter), ticks)


_stats = lru_cache(maxsize=CACHE_SIZE)(Stats)


@lru_cache(maxsize=CACHE_SIZE)
def _rules(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], ticks: tuple[str, ...]
) -> tuple[ShidoCharacter, Rulebook]:
    character = sheet.part(ShidoCharacter)
    return character, _rulebook(character, worn, tuple(filter(None, map(_effect, effects))), ticks)


@lru_cache(maxsize=CACHE_SIZE)
def _rulebook(
    character: ShidoCharacter, worn: tuple[int, ...], effects: tuple[Ability, ...], ticks: tuple[str, ...]
) -> Rulebook:
    items = (_item(character.equipment[index]) for index in worn)
    return Rulebook([*items, *map(_passive, character.own_abilities), *effects, *_ticked(character, ticks)])


@lru_cache(maxsize=CACHE_SIZE)
def rule_against(stats: Stats, action: str) -> Element | None:
    """Whoever it is facing."""
    return restriction(scope_of(stats, Situation(reaction=action)), action)


def _item(item: Item) -> Ability:
    rules = [
        Rule(to=trait, add=bonus, when="reaction is endure" if (item.type, trait) == ("shield", "endurance") else None)
        for trait, bonus in item.gives.items()
    ]
    return ability(rules, VOCABULARY, Label("shido.key.equipment", "F3", item.name), ["equipment"])


def _effect(effect: Effect) -> Ability | None:
    """How long it has left changes no number, so it keeps the same stats as it wears off."""
    if effect.rules:
        values = (*effect.values, ("stacks", effect.stacks))
        return _laid(effect.ability, effect.name, effect.rules, values, effect.against)
    return _effect_rules(effect.name, effect.bonus, effect.no_dodge, effect.loses_actions, effect.shove)


@lru_cache(maxsize=1024)
def _effect_rules(
    name: str, bonus: tuple[tuple[str, int], ...], no_dodge: bool, loses_actions: bool, shove: bool
) -> Ability | None:
    rules = [Rule(to=trait, add=amount) for trait, amount in bonus]
    if no_dodge:
        rules.append(Rule(forbid="dodge", refusal="shido.refusal.no_dodge"))
    if loses_actions:
        rules.append(Rule(forbid="action"))
    tags = ["effects", *["shoved"] * shove]
    return ability(rules, VOCABULARY, Label("shido.part.effect", "F5", name), tags) if rules else None


def label_of(key: str, name: str) -> Label:
    """No entry of this game has a name in the catalogues."""
    return Label("shido.arg.ability", ENTRY, name, key)


def values_of(entry: Entry, choice: str = "") -> dict[str, Any]:
    named = {f"value.{fold(name)}": number for name, number in dict(entry.values).items()}
    return {"value": entry.value, **named, CHOICE: (choice,)}


@lru_cache(maxsize=1024)
def _passive(entry: Entry) -> Ability:
    return _written(entry.rules, label_of(entry.key, entry.shown), values_of(entry), None)


def _ticked(character: ShidoCharacter, ticks: tuple[str, ...]) -> Iterator[Ability]:
    """Less those that the GM has taken away since."""
    for key, choice in map(split_tick, ticks):
        if (entry := character.entries.get(key)) and entry.tick:
            yield _written(entry.tick.rules, label_of(key, entry.shown), values_of(entry, choice or ""), "tick")


@lru_cache(maxsize=1024)
def _laid(key: str, name: str, rules: tuple[Rule, ...], values: Bound, against: str | None) -> Ability:
    only = against and f"other.known_as is {known_as(against)}"
    return _written(rules, label_of(key, name), dict(values), "effect", only)


def _written(
    rules: Sequence[Rule], label: Label, values: Values, origin: str | None, only: str | None = None
) -> Ability:
    """A test on the other party fails when there is none, such as on a card."""
    made = ability(
        rules, VOCABULARY, label, ["effects"] * (origin == "effect"), values=values, only=only, origin=origin
    )
    facing = formula(_FACING, VOCABULARY, "truth")
    return Ability(
        tuple(
            one._replace(only=facing) if not only and one.when and any(name.other for name in one.when.names) else one
            for one in made.elements
        )
    )
