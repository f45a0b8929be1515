"""A fight as an encounter with its script and dice, which `run` plays back to the same state."""

from collections.abc import Iterator
from typing import Any

from escarmouche.engine.facts import Roll
from escarmouche.engine.sheets import GM
from escarmouche.play.session import Session
from escarmouche.play.transaction import as_fallen
from escarmouche.reader.encounter import GivenDice
from escarmouche.reader.writing import dump_yaml


def replay_encounter(session: Session) -> str:
    """What was undone is left out, and so are the GM's free rolls, which touch no fight."""
    opening = session.head.opening.encounter
    commands = [command for record in session.records for command in record.commands]
    script = [{"who": command["who"], **command} for command in commands if command["do"] != "roll"]
    parts: dict[str, Any] = {"rules": session.rules.name, "title": session.head.title, "live": True}
    parts |= {key: value for key, value in opening.items() if key not in (*parts, "dice")}
    parts |= {"script": script, "dice": _dice(session)}
    return dump_yaml({key: value for key, value in parts.items() if value})


def _rolls(session: Session) -> Iterator[Roll]:
    """In the order in which they fell, whether or not they were told."""
    untold: list[object] = []
    for record in session.records:
        held = [(place, False, roll) for place, roll in record.held]
        told = [(place, True, fact.roll) for place, fact in enumerate(record.facts) if fact.roll]
        for _, is_told, roll in sorted([*held, *told], key=lambda placed: placed[:2]):
            if roll.repeated:
                continue
            if is_told and as_fallen(roll) in untold:
                untold.remove(as_fallen(roll))
                continue
            if not is_told:
                untold.append(as_fallen(roll))
            yield roll


def _dice(session: Session) -> GivenDice:
    """Those that the referee rolled, since typed ones are in the script; then the encounter's own that are left."""
    dice: GivenDice = {}
    for roll in _rolls(session):
        if not roll.typed and roll.request.who != GM:
            throw = roll.fell or roll.throw
            thrown = [sum(die) for die in throw.faces] or throw.sum
            dice.setdefault(roll.request.who, {}).setdefault(roll.request.kind, []).append(thrown)
    used = session.records[-1].given_used
    for who, kinds in session.head.opening.encounter.get("dice", {}).items():
        for kind, given in kinds.items():
            if who in session.state.fighters and (left := given[used.get(f"{who} {kind}", 0) :]):
                dice.setdefault(who, {}).setdefault(kind, []).extend(left)
    return dice
