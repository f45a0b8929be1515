"""A Shīdo fighter's stats, with its equipment, its effects and its own abilities as rules (F3, F5, U1)."""

from collections.abc import Collection, Iterator, Sequence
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
    return _vitals(fighter.id, fighter.side, fighter.sheet, fighter.effects, fighter.damage, fighter.spent, fight.round)


@lru_cache(maxsize=CACHE_SIZE)
def _vitals(
    who: str, side: str, sheet: ShidoSheet, effects: tuple[Effect, ...], damage: int, spent: int, round: int
) -> Vitals:
    one = ShidoFighter(id=who, name="", side=side, sheet=sheet, damage=damage, spent=spent)
    names = tuple([fold(effect.name) for effect in effects])
    return Vitals(who, fold(sheet.name), side, one.health, one.reserve, round, names)


def _only(vitals: Vitals, terms: Collection[str]) -> Vitals:
    """Less what these terms do not read, so that more stats are equal."""
    return Vitals(side=vitals.side, **{key: getattr(vitals, key) for term, key in VITAL_TERMS.items() if term in terms})


def stats_of(fight: ShidoFight, fighter: ShidoFighter) -> Stats:
    return shared_stats(fighter.sheet, fighter.worn, fighter.effects, fight.gifted and vitals_of(fight, fighter))


@lru_cache(maxsize=CACHE_SIZE)
def shared_stats(sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], live: Live) -> Stats:
    """They keep only the vitals that the fighter's own numbers depend on."""
    character, rules = _rules(sheet, worn, effects, ())
    if not live or rules.reads.isdisjoint(VITAL_TERMS):
        return _stats(character, rules, worn, NO_VITALS)
    return _stats(character, rules, worn, _only(live, rules.reads))


def whole_stats(fight: ShidoFight, fighter: ShidoFighter, ticks: tuple[str, ...] = ()) -> Stats:
    """With all that an ability may read, its owner's or another's."""
    return _whole_stats(
        ticks,
        fighter.worn,
        fighter.id,
        fighter.side,
        fighter.sheet,
        fighter.effects,
        fighter.damage,
        fighter.spent,
        fight.round,
    )


@lru_cache(maxsize=CACHE_SIZE)
def _whole_stats(
    ticks: tuple[str, ...],
    worn: tuple[int, ...],
    who: str,
    side: str,
    sheet: ShidoSheet,
    effects: tuple[Effect, ...],
    damage: int,
    spent: int,
    round: int,
) -> Stats:
    character, rules = _rules(sheet, worn, effects, ticks)
    return _stats(character, rules, worn, _vitals(who, side, sheet, effects, damage, spent, round), ticks)


@lru_cache(maxsize=CACHE_SIZE)
def facing(own: Stats, other: Stats) -> tuple[Stats, Stats]:
    """Two whole stats, with only the vitals that the numbers and the restrictions of either depend on."""
    return _as_read(own, other.rules), _as_read(other, own.rules)


@lru_cache(maxsize=CACHE_SIZE)
def _as_read(stats: Stats, faced: Rulebook) -> Stats:
    terms = stats.rules.reads | faced.reads if faced.reads_other else stats.rules.reads
    return _stats(stats.character, stats.rules, stats.worn, _only(stats.vitals, terms), stats.ticks)


@lru_cache(maxsize=CACHE_SIZE)
def awaited_events(
    sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], ticks: tuple[str, ...]
) -> frozenset[str]:
    """Those that set off a rule of the fighter's, or a question."""
    asked = {entry.ask.event for entry in sheet.own_abilities if entry.ask and entry.ask.event}
    return _rules(sheet, worn, effects, ticks)[1].events | asked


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
