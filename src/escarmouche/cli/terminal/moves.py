"""Moving on a map that a terminal does not draw: towards someone, or to a point."""

import re
from math import dist

from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.schema import Point
from escarmouche.messages import Unreadable, say


def choose_move(screen: Screen, offer: Offer) -> Command:
    t, me = screen.t, screen.view.card(offer.command.who)
    start = me.looks.at
    assert start
    others = [card for card in map(screen.view.card, screen.view.names) if card.id != me.id]
    places = [(card, card.looks.at) for card in others if card.looks.at and card.status == "fighting"]
    places.sort(key=lambda place: (place[0].side == me.side, dist(start, place[1])))
    goals = [
        Entry[Point | None](t("play.move.towards", name=card.name, metres=round(dist(start, at), 1)), at)
        for card, at in places
    ]
    goal = screen.prompter.choose(t(offer.label), [*goals, Entry[Point | None](t("play.move.point"), None, key="p")])
    if goal is None:
        typed: list[Command] = []
        screen.until_understood(lambda: typed.append(_to_a_point(screen, offer, start)))
        return typed[0]
    entries = []
    for step in screen.table.steps_towards(offer, goal):
        refusal = screen.table.refusal(step.command)
        note = t(refusal) if refusal else t("play.move.ends", metres=round(step.metres, 1), left=round(step.left, 1))
        entries.append(Entry(t(step.label), step.command, note, greyed=bool(refusal)))
    allowed = next((place for place, entry in enumerate(entries) if not entry.greyed), 0)
    return screen.prompter.choose(t(offer.label), entries, allowed)


def _to_a_point(screen: Screen, offer: Offer, start: Point) -> Command:
    text = screen.typed(screen.t("play.move.where", x=start[0], y=start[1]))
    lengths = re.split(r"\s*;\s*|,\s+|\s+", text)
    if len(lengths) != 2:
        raise Unreadable(say("play.move.two_numbers"))
    point = next(field for field in offer.fields if field.kind == "point")
    return screen.table.read({"who": offer.command.who, "do": offer.command.do, point.name: lengths})
