"""An encounter, once read."""

from typing import Any

from msgspec import Struct

from escarmouche.engine.commands import Command
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Sheet

GivenDice = dict[str, dict[str, list[int | list[int]]]]


class Encounter(Struct, frozen=True, kw_only=True):
    """`setting` is the rule set's own `Setting`. `script_lines` gives each command's line in the file.

    With `live`, the script is the record of a table: it answers every question itself, and none is answered for it.
    """

    rules: Ruleset
    title: str = ""
    setting: Any
    fighters: tuple[Sheet, ...]
    script: tuple[Command, ...] = ()
    dice: GivenDice = {}
    live: bool = False
    source: str = ""
    script_lines: tuple[int | None, ...] = ()
