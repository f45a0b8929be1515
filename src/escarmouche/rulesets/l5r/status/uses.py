"""How many uses of an ability a fighter has left (U2)."""

from collections import Counter
from collections.abc import Mapping

from escarmouche.abilities.evaluation import number
from escarmouche.abilities.uses import Use, renewed, uses_spent, with_use
from escarmouche.engine.names import fold
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.powers import Owned, is_called
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import character_of, lone_stats, stats_of
from escarmouche.rulesets.l5r.rolls.entries import powers_of
from escarmouche.rulesets.l5r.rolls.scopes import most_void, scope_of
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY


def owned_by(fighter: L5rFighter) -> dict[str, Owned]:
    return powers_with(fighter.sheet, lending(fighter)) if fighter.effects else fighter.sheet.powers


def lending(fighter: L5rFighter) -> tuple[Effect, ...]:
    """Those of its effects that lend it an entry."""
    lent: tuple[Effect, ...] = ()
    for effect in fighter.effects:
        if effect.cause and effect.cause.grants:
            lent += (effect,)
    return lent


def powers_with(sheet: L5rSheet, lent: tuple[Effect, ...]) -> dict[str, Owned]:
    return powers_of(character_of(sheet), lent) if lent else sheet.powers


def most_uses(fight: L5rFight, fighter: L5rFighter, owned: Owned) -> int | None:
    """None if there is no limit."""
    uses = owned.entry.uses
    if uses is None or isinstance(uses, int):
        return uses
    return int(number(uses, VOCABULARY, scope_of(Context(stats_of(fight, fighter), "")).given(owned.values)))


def uses_left(fight: L5rFight, fighter: L5rFighter, owned: Owned, target: str | None = None) -> int | None:
    most = most_uses(fight, fighter, owned)
    return None if most is None else max(most - uses_spent(fighter.uses, owned.entry, target), 0)


def has_use(fight: L5rFight, fighter: L5rFighter, key: str) -> bool:
    owned = owned_by(fighter).get(key)
    return owned is None or uses_left(fight, fighter, owned) != 0


def spend_use(fight: L5rFight, fighter: L5rFighter, key: str) -> bool:
    """For a passive rule. Whether it may apply: the uses of an entry that can be activated are not its own."""
    owned = owned_by(fighter).get(key)
    if owned is None or any(owned.entry.activations()):
        return True
    if uses_left(fight, fighter, owned) == 0:
        return False
    fighter.uses = with_use(fighter.uses, owned.entry)
    return True


def daily_uses(fighter: L5rFighter) -> dict[str, int]:
    """As a sheet gives them."""
    return dict(Counter(use.ability for use in fighter.uses if use.per == "day"))


def set_daily_uses(fighter: L5rFighter, spent: Mapping[str, int]) -> None:
    """An ability that it does not have was received from someone else."""
    fighter.uses = renewed(fighter.uses, "day")
    for name, count in spent.items():
        key = next((key for key, one in fighter.sheet.powers.items() if is_called(one.entry, name)), None)
        fighter.uses += (Use(key or fold(name), "day", received=key is None),) * count


def full_void(fighter: L5rFighter) -> int:
    """The Void Points that it has when rested."""
    return most_void(lone_stats(fighter)) if fighter.sheet.powers else fighter.sheet.full_void_points


def kept_void(fighter: L5rFighter) -> int:
    """What an ability gave it past its maximum does not outlast the fight."""
    if not fighter.sheet.powers and not any(effect.cause for effect in fighter.effects):
        return fighter.void_points
    return min(fighter.void_points, max(full_void(fighter), fighter.sheet.void_points or 0))


def lose_spare_void(fight: L5rFight) -> None:
    for fighter in fight.fighters.values():
        fighter.void_points = kept_void(fighter)
