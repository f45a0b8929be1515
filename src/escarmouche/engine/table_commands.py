"""The commands that the table carries out itself, and the list of all that every game shares."""

from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import GmCommand
from escarmouche.engine.real_dice import TypeDice
from escarmouche.engine.schema import Name, Text


class Undo(GmCommand, frozen=True, kw_only=True, tag="undo"):
    """Carried out by whoever keeps the fight's history, never by the rules."""


class Redo(GmCommand, frozen=True, kw_only=True, tag="redo"):
    """Carried out by whoever keeps the fight's history, never by the rules."""


class FreeRoll(GmCommand, frozen=True, kw_only=True, tag="roll"):
    """Any expression, in the open or in secret. It touches no fight, so the table carries it out too."""

    dice: Name
    text: Text = ""
    secret: bool = False


ENGINE_COMMANDS = (Accept, Decline, TypeDice, Undo, Redo, FreeRoll)
