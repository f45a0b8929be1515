"""What the beginning and the end of an action do to abilities: uses come back, and effects run out."""

from msgspec.structs import replace

from escarmouche.abilities.uses import renewed
from escarmouche.rulesets.shido.effects import end_effects
from escarmouche.rulesets.shido.events import Happening, announce
from escarmouche.rulesets.shido.state import ShidoFight, Slot


def tidy(fight: ShidoFight, *, acted: bool) -> None:
    """The agenda is empty. If someone `acted`, its action is over."""
    fight.set_off = ()
    over = ("attack", "turn") if acted else ("attack",)
    for fighter in fight.fighters.values():
        if fighter.effects and (ended := [effect for effect in fighter.effects if effect.lasts in over]):
            end_effects(fight, fighter, ended)


def begin_action(fight: ShidoFight, slot: Slot) -> None:
    """Once for each action, however often the order is drawn up."""
    starting = [who for who in (slot.who, slot.partner) if who and (who, slot.nth) not in fight.begun]
    for who in starting:
        fight.begun += ((who, slot.nth),)
        me = fight.fighters[who]
        me.uses = renewed(me.uses, "turn")
        me.effects = tuple(
            replace(one, turns=one.turns - 1, lasts="turn" if one.turns == 1 else one.lasts) if one.turns else one
            for one in me.effects
        )
        for other in fight.fighters.values():
            if other.effects:
                ended = [one for one in other.effects if (one.lasts, one.source) == ("until_next_turn", who)]
                end_effects(fight, other, ended)
    announce(fight, *(Happening("turn_begins", who) for who in starting))
