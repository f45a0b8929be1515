"""Entries as rules: those that are passive, those of a tick, and those of an effect."""

from functools import lru_cache

from escarmouche.abilities.entries import label_for, split_tick
from escarmouche.abilities.evaluation import CHOICE
from escarmouche.abilities.formulas import quoted
from escarmouche.abilities.language import Rule
from escarmouche.abilities.rulebook import Ability, ability
from escarmouche.rulesets.l5r.model.powers import Owned
from escarmouche.rulesets.l5r.model.sheet import L5rCharacter
from escarmouche.rulesets.l5r.model.state import Effect
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY, known_as

_TICK_COSTS = {
    "free": Rule(to="attack_cost", set="free"),
    "simple": Rule(to="attack_cost", at_most="simple"),
    "complex": Rule(to="attack_cost", at_least="complex"),
}


@lru_cache(maxsize=CACHE_SIZE)
def powers_of(character: L5rCharacter, effects: tuple[Effect, ...]) -> dict[str, Owned]:
    """Its sheet's entries, and those that its effects lend it."""
    causes = [effect.cause for effect in effects if effect.cause and effect.cause.grants]
    lent = {cause.ability: Owned(cause.grants, dict(cause.values)) for cause in causes if cause.grants}
    return character.powers | lent if lent else character.powers


def passive_ability(owned: Owned) -> Ability:
    return ability(owned.entry.rules, VOCABULARY, owned.entry.label, values=owned.values)


@lru_cache(maxsize=CACHE_SIZE)
def tick_ability(character: L5rCharacter, effects: tuple[Effect, ...], tick: str) -> Ability | None:
    """None if the GM has taken the entry away since it was ticked."""
    key, choice = split_tick(tick)
    owned = powers_of(character, effects).get(key)
    if owned is None or (activation := owned.entry.tick) is None or (way := activation.way(choice)) is None:
        return None
    rules = (*activation.rules, *([_TICK_COSTS[way.action]] if way.action else ()))
    return ability(rules, VOCABULARY, owned.entry.label, values={**owned.values, CHOICE: (way.name,)}, origin=tick)


@lru_cache(maxsize=CACHE_SIZE)
def effect_ability(effect: Effect) -> Ability:
    cause = effect.cause
    assert cause
    tests = [
        *([f"other.known_as is {known_as(effect.against)}"] if effect.against else ()),
        *([_is_wielded(quoted(effect.weapon.name))] if effect.weapon else ()),
    ]
    return ability(
        (*effect.rules, *(cause.grants.rules if cause.grants else ())),
        VOCABULARY,
        label_for(cause.ability, cause.name),
        values={**dict(cause.values), "stacks": effect.stacks},
        only=" and ".join(tests) or None,
        origin=cause,
    )


def _is_wielded(weapon: str) -> str:
    """Of two that are alike, it is the one in the main hand."""
    return f"weapon_name is {weapon} and (weapon is not off_hand or main_hand is not {weapon})"
