"""Moving on a map that a terminal does not draw: towards someone, or to a point."""

import re
from math import dist

from msgspec.structs import replace

from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Screen
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.schema import Point
from escarmouche.messages import Unreadable, say
from escarmouche.rulesets.l5r.actions.movement import step_towards


def choose_move(screen: Screen, offer: Offer) -> Command:
    t, me = screen.t, screen.view.card(offer.command.who)
    start = me.looks.at
    assert start and me.numbers and me.numbers.ranges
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
        screen.until_understood(lambda: typed.append(_to_a_point(screen, me.id, start)))
        return typed[0]
    entries = []
    for cost, metres in (("free", me.numbers.ranges.free), ("simple", me.numbers.ranges.simple)):
        end = step_towards(start, goal, metres)
        command = replace(offer.command, action=cost, to=end)
        refusal = screen.refusal(command)
        lengths = {"metres": round(dist(start, end), 1), "left": round(dist(end, goal), 1)}
        note = t(refusal) if refusal else t("play.move.ends", **lengths)
        entries.append(Entry(t(f"l5r.cost.{cost}"), command, note, greyed=bool(refusal)))
    return screen.prompter.choose(t(offer.label), entries, int(entries[0].greyed and not entries[1].greyed))


def _to_a_point(screen: Screen, who: str, start: Point) -> Command:
    text = screen.typed(screen.t("play.move.where", x=start[0], y=start[1]))
    lengths = re.split(r"\s*;\s*|,\s+|\s+", text)
    if len(lengths) != 2:
        raise Unreadable(say("play.move.two_numbers"))
    return screen.command({"who": who, "do": "move", "to": lengths})
