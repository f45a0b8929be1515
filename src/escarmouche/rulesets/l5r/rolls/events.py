"""Telling a fighter's abilities what has just happened to it."""

from typing import Literal

from escarmouche.engine.events import Event, EventName
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import Cost, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import may_have, standing_stats, ticking

Phase = Literal["all", "damage", "healing", "others", "questions", "ticks"]
"""The end of a round comes in phases (U6). `ticks` is for what the ticks themselves do, once they are paid for."""


class Happening(Event, frozen=True, tag="happening"):
    """An event, with what its rules can test: the ticks and the weapon in use, the spell, the cost of a move."""

    ticks: tuple[str, ...] = ()
    weapon: Weapon | None = None
    spell: tuple[str, ...] = ()
    cost: Cost | None = None
    metres: float = 0
    phase: Phase = "all"


def announce(
    fight: L5rFight,
    name: EventName,
    fighter: L5rFighter,
    other: str | None = None,
    amount: int = 0,
    *,
    ticks: tuple[str, ...] = (),
    weapon: Weapon | None = None,
    spell: tuple[str, ...] = (),
    cost: Cost | None = None,
    metres: float = 0,
    phase: Phase = "all",
) -> None:
    if (ticks or may_have(fighter, name)) and name in ticking(
        fight, fighter, standing_stats(fight, fighter), ticks
    ).events:
        fight.agenda.append(Happening(name, fighter.id, other, amount, ticks, weapon, spell, cost, metres, phase))
