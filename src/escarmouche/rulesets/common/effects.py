"""Effects that last a number of rounds."""

from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.cards import Tag
from escarmouche.engine.names import fold
from escarmouche.engine.state import Fight
from escarmouche.messages import say


class Timed(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """`rounds` counts the current one. With none, it lasts until the GM ends it."""

    name: str
    rounds: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """Those that the GM can dispel it by, folded."""
        return (fold(self.name),)

    def tag_for_board(self) -> Tag:
        ends = say("common.ends.gm") if self.rounds is None else say("common.ends.rounds", rounds=self.rounds)
        return Tag(say("powers.named", ability=self.name), ends)


T = TypeVar("T", bound=Timed)


def shared(effect: T) -> T:
    """Equal effects as one object, which the caches then match at a glance."""
    return cast(T, _shared(effect))


@lru_cache(maxsize=1024)
def _shared(effect: Timed) -> Timed:
    return effect


def lay(fight: Fight[Any], fighter: Any, effect: Timed) -> None:
    fighter.effects = (*fighter.effects, effect)
    if effect.rounds is None:
        fight.tell("common.fact.lasting_effect", fighter.id, name=effect.name)
    else:
        fight.tell("common.fact.effect", fighter.id, name=effect.name, rounds=effect.rounds)


def age_effects(fighter: Any) -> list[Any]:
    """Count one round off the fighter's effects. Return those that have run out, for the rules to `lift`."""
    fighter.effects = tuple(
        effect if effect.rounds is None else shared(replace(effect, rounds=effect.rounds - 1))
        for effect in fighter.effects
    )
    return [effect for effect in fighter.effects if effect.rounds == 0]


def lift(fight: Fight[Any], fighter: Any, ended: list[Any]) -> None:
    fighter.effects = tuple(effect for effect in fighter.effects if effect not in ended)
    for effect in ended:
        fight.tell("common.fact.effect_ends", fighter.id, name=effect.name)
