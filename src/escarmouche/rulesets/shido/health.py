"""Health, and going out (F2)."""

from escarmouche.engine.facts import Fact, Value
from escarmouche.engine.modifiers import Tally
from escarmouche.rulesets.common.fighters import set_status
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter


def update_status(fight: ShidoFight, fighter: ShidoFighter) -> None:
    fighter.damage = min(fighter.damage, fighter.sheet.full_health)
    set_status(fight, fighter, None if fighter.health else "out")


def hurt(fight: ShidoFight, fighter: ShidoFighter, damage: Tally, source: str | None = None) -> None:
    lost = min(damage.total, fighter.health)
    fighter.damage += lost
    if not fight.silent:
        key = "shido.fact.hurt" if damage.total else "shido.fact.absorbed"
        args: dict[str, Value] = {"amount": damage.total, "health": fighter.health}
        fight.facts.append(Fact(key, fighter.id, None, args, None, damage, source=source, harm=lost))
    if not fighter.health:
        update_status(fight, fighter)
