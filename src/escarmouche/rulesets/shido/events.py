"""Telling a fighter's abilities what has just happened to it."""

from collections.abc import Sequence

from escarmouche.abilities.evaluation import Scope
from escarmouche.engine.events import Event, EventName
from escarmouche.rulesets.shido.abilities import whole_stats
from escarmouche.rulesets.shido.blows import Blow, Defence
from escarmouche.rulesets.shido.rolls import word_for
from escarmouche.rulesets.shido.sheet import Technique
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
    fight.then(*(event for event in events if _is_awaited(fight, event)))


def _is_awaited(fight: ShidoFight, event: Happening) -> bool:
    fighter = fight.fighters[event.who]
    asks = any(entry.ask and entry.ask.event == event.name for entry in fighter.sheet.own_abilities)
    return asks or event.name in whole_stats(fight, fighter, event.ticks).rules.events


def announce_blow(fight: ShidoFight, names: Sequence[EventName], blow: Blow, defence: Defence, amount: int = 0) -> None:
    """Each event goes to the strikers or to the one defending, whichever it is about."""

    def told(name: EventName, who: str, other: str, ticks: tuple[str, ...], technique: Technique | None) -> Happening:
        named = word_for(technique)
        return Happening(
            name, who, other, amount, ticks=ticks, technique=named, reaction=defence.reaction, attack=blow.words
        )

    events = []
    for name in names:
        if name in _THE_TARGETS:
            events.append(told(name, defence.who, blow.who, defence.ticks, defence.technique))
        else:
            events += [told(name, one.who, defence.who, one.ticks, one.technique) for one in blow.strikers]
    announce(fight, *events)


def announce_wound(fight: ShidoFight, fighter: ShidoFighter, source: str | None, amount: int) -> None:
    events = [Happening("wounded", fighter.id, source, amount)]
    if source and source != fighter.id:
        events.append(Happening("wounds", source, fighter.id, amount))
        events += [Happening("takes_out", source, fighter.id, amount)] * (fighter.status == "out")
    announce(fight, *events)
