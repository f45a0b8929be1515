"""Telling a fighter's abilities what has just happened to it."""

from collections.abc import Sequence
from typing import Any

from escarmouche.abilities.evaluation import Scope
from escarmouche.engine.events import Event, EventName
from escarmouche.rulesets.shido.abilities import awaited_events, whole_stats
from escarmouche.rulesets.shido.blows import Blow, Defence, Striker
from escarmouche.rulesets.shido.rolls import word_for
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.stats import Situation, scope_of

_THE_TARGETS = ("attacked", "is_hit", "after_attacked")


class Happening(Event, frozen=True, tag="happening"):
    """An event, with what its rules can test of the blow that it belongs to."""

    ticks: tuple[str, ...] = ()
    technique: str = ""
    reaction: str = ""
    attack: tuple[str, ...] = ()


def event_scope(fight: ShidoFight, event: Happening, other: str | None) -> Scope:
    own = whole_stats(fight, fight.fighters[event.who], event.ticks)
    faced = None if other is None else whole_stats(fight, fight.fighters[other])
    situation = Situation(reaction=event.reaction, technique=event.technique, attack=event.attack)
    return scope_of(own, situation, faced).given({"amount": event.amount})


def announce(fight: ShidoFight, *events: Happening) -> None:
    """In this order, those that an ability waits for."""
    fight.then(*[event for event in events if _awaits(fight.fighters[event.who], event.name, event.ticks)])


def _awaits(fighter: ShidoFighter, name: EventName, ticks: tuple[str, ...]) -> bool:
    return name in awaited_events(fighter.sheet, fighter.worn, fighter.effects, ticks)


def announce_blow(fight: ShidoFight, names: Sequence[EventName], blow: Blow, defence: Defence, amount: int = 0) -> None:
    fight.then(*awaited_of_blow(fight, names, blow, defence, amount))


def awaited_of_blow(
    fight: ShidoFight, names: Sequence[EventName], blow: Blow, defence: Defence, amount: int
) -> list[Happening]:
    """Each event goes to the strikers or to the one defending, whichever it is about, if an ability waits for it."""
    events = []
    for name in names:
        parties: Sequence[Striker | Defence] = (defence,) if name in _THE_TARGETS else blow.strikers
        for one in parties:
            if _awaits(fight.fighters[one.who], name, one.ticks):
                other, named = blow.who if one is defence else defence.who, word_for(one.technique)
                told: dict[str, Any] = {"technique": named, "reaction": defence.reaction, "attack": blow.words}
                events.append(Happening(name, one.who, other, amount, ticks=one.ticks, **told))
    return events


def announce_wound(fight: ShidoFight, fighter: ShidoFighter, source: str | None, amount: int) -> None:
    events = [Happening("wounded", fighter.id, source, amount)]
    if source and source != fighter.id:
        events.append(Happening("wounds", source, fighter.id, amount))
        events += [Happening("takes_out", source, fighter.id, amount)] * (fighter.status == "out")
    announce(fight, *events)
