"""What a table may do without asking: follow a player's standing orders."""

from typing import Literal

from msgspec import Struct

from escarmouche.engine.answers import Accept, Decline
from escarmouche.engine.commands import Command
from escarmouche.engine.fields import Field, term_field
from escarmouche.engine.schema import choices_of
from escarmouche.engine.steps import Question
from escarmouche.rulesets.shido.reactions import React
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter


class StandingOrders(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """When the standing reaction is not possible, the player is asked."""

    react: Literal["ask", "dodge", "counter", "endure", "technique"] = "ask"
    abilities: Literal["ask", "always", "never"] = "ask"


def standing_fields(fighter: ShidoFighter) -> list[Field]:
    answers = choices_of(StandingOrders)
    asked = term_field("abilities", "shido.abilities", answers["abilities"], own=True)
    has_any = any(entry.ask for entry in fighter.sheet.own_abilities)
    return [term_field("react", "shido.react", answers["react"]), *[asked] * has_any]


def standing_answer(fight: ShidoFight, question: Question, orders: StandingOrders) -> Command | None:
    if question.kind == "react" and orders.react != "ask":
        return React(who=question.who, reaction=orders.react)
    if question.kind == "ability" and orders.abilities != "ask":
        return (Accept if orders.abilities == "always" else Decline)(who=question.who)
    return None
