"""The controls that change a menu's fields, and give no order."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from escarmouche.discord.desk import Desk
from escarmouche.discord.forms import AMOUNTS
from escarmouche.discord.screens import Act, Place
from escarmouche.discord.sources import form_at


def is_edit(act: Act) -> bool:
    return act.verb in vars(Edits)


class Edits:
    """Each method is the verb of an `Act`."""

    def __init__(self, desk: Desk, place: Place) -> None:
        self._desk, self._place = desk, deepcopy(place)
        self._before: Any = None
        """What a list of ticks held before this pick."""

    def page(self, turn: tuple[str, int]) -> None:
        self._place.pages[turn[0]] = turn[1]

    def set(self, change: tuple[str, Any]) -> None:
        self._place.values[change[0]] = change[1]

    def lower(self, flags: Sequence[str]) -> None:
        self._place.values.update(dict.fromkeys(flags, False))

    def untick(self, change: tuple[str, list[Any]]) -> None:
        (key, shown), values = change, self._place.values
        self._before = values[key]
        left = [one for one in values[key] if one not in shown]
        values[key] = {one: values[key][one] for one in left} if isinstance(values[key], dict) else left

    def tick(self, change: tuple[str, Any]) -> None:
        """Of two that exclude each other, the one that was not ticked before is kept."""
        (key, value), values = change, self._place.values
        field = form_at(self._desk.view, self._place).fields[key]
        if field.kind in AMOUNTS:
            values[key][value] = self._before.get(value, "")
            return
        group = next((one.one_of for one in field.choices if one.value == value), "")
        rivals = [one.value for one in field.choices if group and one.one_of == group and one.value in values[key]]
        if not (rivals and value in self._before):
            values[key] = [*(one for one in values[key] if one not in rivals), value]

    def write(self, typed: Mapping[str, str]) -> None:
        values = self._place.values
        for name, text in typed.items():
            key, _, choice = name.partition("/")
            if choice:
                values[key][choice] = text.strip()
            elif text.strip() or not isinstance(values[key], dict):  # A move may still head for someone.
                values[key] = text.strip()

    def leave(self, companions: Sequence[str]) -> None:
        left = tuple(one for one in self._place.companions if one not in companions)
        self._place = replace(self._place, companions=left)

    def join(self, companions: Sequence[str]) -> None:
        self._place = replace(self._place, companions=tuple(dict.fromkeys((*self._place.companions, *companions))))
