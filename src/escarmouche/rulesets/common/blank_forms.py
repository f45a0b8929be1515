"""The GM's forms that every rule set has."""

from escarmouche.engine.commands import BlankForm
from escarmouche.engine.facts import Value
from escarmouche.engine.fields import Field
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fighter
from escarmouche.messages import say


def effect_form(fighter: Fighter, *fields: Field) -> BlankForm:
    """`fields` say what an effect does in this game."""
    name = Field("name", "text", label=say("common.key.name"), size="wide", required=True)
    rounds = Field("rounds", "number", label=say("common.key.rounds"), least=1)
    command = {"who": GM, "do": "effect", "target": fighter.id, "rounds": 1}
    return BlankForm(command, say("common.do.effect"), (name, rounds, *fields))


def correction(fighter: Fighter, field: Field, value: Value) -> BlankForm:
    """One value of a fighter that the GM can write over."""
    command = {"who": GM, "do": "set", "target": fighter.id, field.name: value}
    return BlankForm(command, say("common.do.set"), (field,), place="row")


def points(name: str, label: str) -> Field:
    return Field(name, "number", label=say(label), required=True, least=0)
