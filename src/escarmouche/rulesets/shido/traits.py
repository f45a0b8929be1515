"""Characteristics with equipment and effects (F3, F5), and health (F2)."""

from collections.abc import Iterable
from functools import lru_cache

from escarmouche.dice.rolling import plain_dice
from escarmouche.engine.facts import Fact, Value
from escarmouche.engine.modifiers import Modifier, Pool, Tally, tally, telling
from escarmouche.rulesets.common.roster import set_status
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter

CACHE_SIZE = 8192
D20 = plain_dice(1, 20)
ROLL_KINDS = ("tiebreak", "attack", "defense", "check")


def trait(fighter: ShidoFighter, name: str, enduring: bool = False) -> Tally:
    """A shield's Endurance counts only while its bearer is `enduring` a blow."""
    return trait_of(fighter.sheet, fighter.worn, fighter.effects, name, enduring)


@lru_cache(maxsize=CACHE_SIZE)
def trait_of(sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], name: str, enduring: bool) -> Tally:
    rank = sheet.traits.get(name, 0)
    items = [sheet.equipment[index] for index in worn]
    counted = [item for item in items if enduring or (item.type, name) != ("shield", "endurance")]
    return tally(
        [
            Modifier(f"shido.trait.{name}", "F1", rank, rank=rank),
            *(Modifier("shido.key.equipment", "F3", item.gives.get(name, 0), name=item.name) for item in counted),
            *(Modifier("shido.part.effect", "F5", dict(one.bonus).get(name, 0), name=one.name) for one in effects),
        ]
    )


def d20_plus(parts: Iterable[Modifier]) -> Pool:
    shown = telling(parts)
    return Pool(D20, sum(part.flat for part in shown), shown)


def take_stock(fight: ShidoFight, fighter: ShidoFighter) -> None:
    fighter.damage = min(fighter.damage, fighter.sheet.full_health)
    set_status(fight, fighter, None if fighter.health else "out")


def hurt(fight: ShidoFight, fighter: ShidoFighter, damage: Tally, source: str | None = None) -> None:
    lost = min(damage.total, fighter.health)
    fighter.damage += lost
    key = "shido.fact.hurt" if damage.total else "shido.fact.absorbed"
    args: dict[str, Value] = {"amount": damage.total, "health": fighter.health}
    fight.facts.append(Fact(key, fighter.id, None, args, None, damage, source=source, harm=lost))
    if not fighter.health:
        take_stock(fight, fighter)
