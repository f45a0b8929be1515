"""Laying effects, ending them, and what manoeuvres leave on their target (F5, E6, M3 to M5)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import asdict

from escarmouche.engine.names import fold
from escarmouche.rulesets.shido.sheet import EffectSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter

SHOVE_ROUNDS = 2


def effect_of(name: str, written: EffectSheet, source: str | None) -> Effect:
    keys = asdict(written)
    return Effect(name=name, source=source, bonus=tuple(keys.pop("bonus").items()), **keys)


@lru_cache(maxsize=1024)
def laid_by(technique: Technique, source: str) -> Effect | None:
    return effect_of(technique.name, technique.effect, source) if technique.effect else None


def shoved_by(source: str) -> Effect:
    return Effect(name="shoved", rounds=SHOVE_ROUNDS, no_dodge=True, source=source, shove=True)


def renewed(effects: tuple[Effect, ...], effect: Effect) -> tuple[Effect, ...]:
    """With this one, in the place of its namesake. The GM's effects are apart, and add up."""
    return (*[one for one in effects if not is_same(one, effect)], effect)


def is_same(old: Effect, new: Effect) -> bool:
    """One ability may lay several effects, which its rules tell apart."""
    alike = (old.ability, old.rules, old.against) == (new.ability, new.rules, new.against)
    return old.source is not None and alike and fold(old.name) == fold(new.name)


def lay_afresh(fight: ShidoFight, fighter: ShidoFighter, effect: Effect, *, openly: bool) -> None:
    """One that comes with a blow is laid `openly`: all who see the blow know of it."""
    if fighter.status != "fighting":
        return
    fighter.effects = renewed(fighter.effects, effect)
    if effect.shove:
        fight.tell("shido.fact.shoved", fighter.id)
    elif effect.lasts == "attack":
        return
    elif effect.rounds is None:
        fight.tell("shido.fact.under", fighter.id, name=effect.name)
    else:
        key = "shido.fact.suffers" if openly else "common.fact.effect"
        fight.tell(key, fighter.id, name=effect.name, rounds=effect.rounds)


def disarm(fight: ShidoFight, fighter: ShidoFighter) -> None:
    if fighter.status == "fighting" and (weapon := fighter.weapon) is not None:
        fighter.worn, fighter.disarmed = tuple(index for index in fighter.worn if index != weapon), True
        fight.tell("shido.fact.disarmed", fighter.id, name=fighter.sheet.equipment[weapon].name)


def throw(fight: ShidoFight, fighter: ShidoFighter) -> None:
    if fighter.status == "fighting":
        fighter.thrown = fight.round
        fight.tell("shido.fact.thrown", fighter.id)


def end_effects(fight: ShidoFight, fighter: ShidoFighter, ended: Sequence[Effect]) -> None:
    fighter.effects = tuple([effect for effect in fighter.effects if effect not in ended])
    for effect in ended:
        if effect.shove:
            fight.tell("shido.fact.shove_ends", fighter.id)
        elif effect.lasts != "attack":
            fight.tell("common.fact.effect_ends", fighter.id, name=effect.name)
