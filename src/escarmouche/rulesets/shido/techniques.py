"""Techniques, and what they cost (C1, F2)."""

from escarmouche.engine.fields import Choice, Field
from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.sheet import Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter

UNNAMED = Technique(name="")


def technique_named(fighter: ShidoFighter, name: str | bool) -> Technique | None:
    if isinstance(name, str):
        return fighter.sheet.techniques_by_name.get(fold(name))
    return UNNAMED if name else None


def cost_of(options: Options, technique: Technique) -> int:
    return options.technique_cost if technique.cost is None else technique.cost


def unless_known(fighter: ShidoFighter, name: str | bool) -> Message | None:
    if not name or technique_named(fighter, name):
        return None
    known = [technique.name for technique in fighter.sheet.techniques] or say("common.none")
    return say("shido.refusal.unknown_technique", who=fighter.name, name=name, techniques=known)


def unless_affordable(fight: ShidoFight, fighter: ShidoFighter, name: str | bool) -> Message | None:
    technique = technique_named(fighter, name) if name else None
    if technique and cost_of(fight.setting.options, technique) > fighter.reserve:
        return say(
            "shido.refusal.reserve_short",
            who=fighter.name,
            cost=cost_of(fight.setting.options, technique),
            left=fighter.reserve,
        )
    return None


def pay(fight: ShidoFight, fighter: ShidoFighter, name: str | bool) -> Technique | None:
    if technique := technique_named(fighter, name):
        cost = cost_of(fight.setting.options, technique)
        fighter.spent += min(cost, fighter.reserve)
        if fight.silent:
            return technique
        key = "unnamed_technique" if not technique.name else "technique" if technique.cost is not None else "uncosted"
        fight.tell(f"shido.fact.{key}", fighter.id, name=technique.name, cost=cost, left=fighter.reserve)
    return technique


def technique_field(fight: ShidoFight, name: str, fighter: ShidoFighter) -> Field:
    techniques = [Choice(one.name or True, technique_label(fight, one)) for one in (*fighter.sheet.techniques, UNNAMED)]
    return Field(name, "choice", (Choice(False, say("shido.do.physical")), *techniques), chips=True)


def technique_label(fight: ShidoFight, technique: Technique) -> Message:
    key = "shido.do.technique" if technique.name else "shido.do.unnamed_technique"
    return say(key, name=technique.name, cost=cost_of(fight.setting.options, technique))
