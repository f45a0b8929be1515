"""What is shown of an L5R sheet outside a fight: its summary, its details and its warnings."""

from collections.abc import Sequence
from typing import Any

from escarmouche.engine.forms import (
    Brief,
    Figure,
    Notation,
    Signed,
    SkillName,
    Table,
    Term,
    Totals,
    Wording,
)
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.display.board import alone
from escarmouche.rulesets.l5r.display.chapters import modifier_item
from escarmouche.rulesets.l5r.display.listed_powers import listed_powers
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.powers import Power, techniques
from escarmouche.rulesets.l5r.model.sheet import (
    L5rSheet,
)
from escarmouche.rulesets.l5r.status.uses import full_void


def granted(sheet: L5rSheet) -> list[Power]:
    return [sheet.powers[id].entry for id in techniques(sheet.school or "", sheet.school_level)]


def sheet_warnings(sheet: L5rSheet) -> list[Message]:
    if not sheet.void_points or sheet.void_points <= (most := full_void(alone(Setting(), sheet)[1])):
        return []
    return [say("prepare.warning.void_points", name=sheet.name, points=sheet.void_points, most=most)]


def brief(sheet: L5rSheet, summary: dict[str, Any]) -> Brief:
    reduction = [Figure(say("prepare.short.reduction"), summary["reduction"])] if summary["reduction"] else []
    spells = [say("prepare.spells", count=len(sheet.known_spells))] if sheet.known_spells else []
    school = [Term("powers.school", sheet.school)] if sheet.school else []
    fear: list[Wording] = [[say("l5r.key.fear"), " ", sheet.fear]] if sheet.fear else []
    named = len(sheet.powers) - len(granted(sheet))
    abilities = [say("prepare.abilities.count", count=named)] if named else []
    return Brief(
        first=[
            Figure(say("l5r.stat.armor_tn"), summary["armor_tn"]),
            *reduction,
            Figure(say("l5r.stat.initiative"), Notation(summary["initiative"])),
            Figure(say("prepare.short.wounds"), summary["wound_levels"][-1]["up_to"]),
        ],
        attacks=[
            Figure(Term("l5r.weapon", one["name"]), [Notation(one["attack"]), " / ", Notation(one["damage"])])
            for one in summary["weapons"]
        ],
        tags=[
            *school,
            *fear,
            *abilities,
            *spells,
            *([] if summary["weapons"] else [say("prepare.unarmed")]),
            *(Term("l5r.condition", condition) for condition in sheet.conditions),
        ],
    )


def details(sheet: L5rSheet, summary: dict[str, Any]) -> list[Figure]:
    modifiers = [Figure(item.name, item.value or "") for item in map(modifier_item, sheet.modifiers)]
    return [
        Figure(say("l5r.key.rank"), sheet.rank),
        *(Figure(Term("l5r.trait", trait), rank) for trait, rank in summary["traits"].items()),
        Figure(say("l5r.key.void"), summary["void"]),
        *(Figure(SkillName(skill), rank) for skill, rank in sheet.skills.items()),
        *modifiers,
        *(
            Figure(say(f"imports.column.{key}"), say("imports.items", items=names))
            for key, names in listed_powers(sheet).items()
        ),
        *(Figure(one.name, [Term("l5r.ring", one.ring), " ", one.mastery]) for one in sheet.written_spells),
        *(Figure([say("l5r.key.wounds"), " ≤ ", one.up_to], Signed(one.penalty)) for one in sheet.wound_levels),
    ]


def derived(summary: dict[str, Any]) -> list[Totals | Table]:
    totals = [
        Figure(say("l5r.key.armor_tn"), summary["armor_tn"]),
        Figure(say("l5r.key.reduction"), summary["reduction"]),
        Figure(say("l5r.key.initiative"), Notation(summary["initiative"])),
        Figure(say("l5r.key.void_points"), summary["void"]),
    ]
    rings = [Figure(Term("l5r.ring", ring), rank) for ring, rank in summary["rings"].items()]
    weapons = [
        (Term("l5r.weapon", one["name"]), Notation(one["attack"]), Notation(one["damage"]))
        for one in summary["weapons"]
    ]
    levels: list[Sequence[Wording]] = [
        (Term("l5r.level", one["level"]), one["up_to"], Signed(one["penalty"]) if one["penalty"] else "")
        for one in summary["wound_levels"]
    ]
    arms = (say("l5r.arg.weapon"), say("prepare.field.attack"), say("prepare.field.damage_roll"))
    return [
        Totals(totals),
        Totals(rings, minor=True),
        Table(arms, weapons, stressed=2),
        Table((say("l5r.key.wounds"), say("prepare.field.up_to"), say("l5r.stat.wound_penalty")), levels),
    ]
