"""Health: losing it, what shields it, getting it back, and going out (F2, E4, E7, E9)."""

from msgspec import UNSET
from msgspec.structs import replace

from escarmouche.engine.facts import Fact, Value
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.rulesets.common.fighters import set_status
from escarmouche.rulesets.shido.effects import end_effects
from escarmouche.rulesets.shido.events import Happening, announce, announce_wound
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter


def update_status(fight: ShidoFight, fighter: ShidoFighter) -> None:
    full = fighter.sheet.full_health
    if fighter.damage < full:
        set_status(fight, fighter, None)
        return
    fighter.damage, fight.contested = full, UNSET
    set_status(fight, fighter, "out")
    if fighter.effects:
        end_effects(fight, fighter, [effect for effect in fighter.effects if effect.source])


def hurt(fight: ShidoFight, fighter: ShidoFighter, damage: Tally, source: str | None = None, cause: str = "") -> None:
    """Nothing lessens it. A `cause` is the name of the effect that deals it."""
    health = fighter.sheet.full_health - fighter.damage
    lost = damage.total if damage.total < health else health
    fighter.damage += lost
    if not fight.silent:
        key = "absorbed" if not damage.total else "effect_hurts" if cause else "hurt"
        args: dict[str, Value] = {"amount": damage.total, "health": fighter.health}
        args |= {"name": cause} if key == "effect_hurts" else {}
        fight.facts.append(Fact(f"shido.fact.{key}", fighter.id, None, args, None, damage, source=source, harm=lost))
    if lost == health:
        update_status(fight, fighter)
    if fight.gifted and lost:
        announce_wound(fight, fighter, source, damage.total)


def past_shields(fight: ShidoFight, fighter: ShidoFighter, damage: Tally) -> Tally:
    """What is left of the damage once the fighter's effects have taken their share, the oldest first."""
    effects, spent = list(fighter.effects), list[Effect]()
    for place, effect in enumerate(fighter.effects):
        if taken := min(effect.absorbs, damage.total):
            damage = tally([*damage.parts, Modifier("shido.part.effect", "E9", -taken, name=effect.name)])
            left = effect.absorbs - taken
            fight.tell("shido.fact.shielded", fighter.id, name=effect.name, amount=taken, left=left)
            if left:
                effects[place] = replace(effect, absorbs=left)
            else:  # Its rounds are over, which tells it from any twin that absorbs nothing.
                effects[place] = replace(effect, absorbs=0, rounds=0)
                spent.append(effects[place])
    fighter.effects = tuple(effects)
    end_effects(fight, fighter, spent)
    return damage


def heal(fight: ShidoFight, fighter: ShidoFighter, amount: int, cause: str = "") -> None:
    healed = min(max(amount, 0), fighter.damage)
    fighter.damage -= healed
    if healed and cause:
        fight.tell("shido.fact.effect_heals", fighter.id, name=cause, amount=healed, health=fighter.health)
    elif healed:
        fight.tell("shido.fact.healed", fighter.id, amount=healed, health=fighter.health)
    elif not cause:  # The care is seen, and there is no figure to give.
        fight.tell("shido.fact.healed_veiled", fighter.id)
    update_status(fight, fighter)
    if fight.gifted and healed:
        announce(fight, Happening("healed", fighter.id, None, healed))


def wear_effects(fight: ShidoFight, fighter: ShidoFighter) -> None:
    """As a round ends: the damage of its effects, then the healing of those that are left."""
    for effect in fighter.effects:
        if effect.damage and fighter.status != "out":
            line = Modifier("shido.part.effect", "E7", effect.damage, rank=effect.damage, name=effect.name)
            hurt(fight, fighter, past_shields(fight, fighter, tally([line])), effect.source, effect.name)
    for effect in fighter.effects:
        if effect.heal:
            heal(fight, fighter, effect.heal, effect.name)
