"""How a Shīdo sheet and setting are filled in and shown."""

from typing import Any

from escarmouche.engine.forms import (
    Brief,
    Choice,
    Entries,
    Figure,
    Flag,
    Fold,
    Forms,
    Group,
    More,
    Note,
    Number,
    Option,
    Part,
    Reading,
    Rows,
    Section,
    SettingForm,
    SheetForm,
    Signed,
    Table,
    Term,
    Totals,
    Varied,
    Wording,
    Words,
)
from escarmouche.messages import say
from escarmouche.rulesets.shido.descriptions import about_ability, about_technique
from escarmouche.rulesets.shido.display.technique_form import (
    TECHNIQUES,
    technique_from_form,
    technique_to_form,
    trait_numbers,
)
from escarmouche.rulesets.shido.sheet import SUGGESTED_BONUS, TRAITS, ShidoSheet

_FIGHTING_TRAITS = ("strength", "agility", "endurance", "mastery")


def _item_type(kind: str) -> Option:
    amounts: list[Wording] = [
        [" · ", Term("shido.short", trait), " ", Signed(amount)] for trait, amount in SUGGESTED_BONUS[kind].items()
    ]
    return Option(kind, [Term("shido.equipment", kind), *amounts])


_ITEM: list[Part] = [
    Words("name"),
    Choice("type", tuple(map(_item_type, SUGGESTED_BONUS)), default="accessory"),
    Flag("worn", default=True),
    More(say("prepare.form.own_amounts"), [trait_numbers("bonus", None)], open_with=("bonus",)),
]


def _to_form(data: dict[str, Any]) -> dict[str, Any]:
    """An item that gives nothing is not one that gives the suggested amounts, so it shows a 0."""
    items = [one | {"bonus": {"strength": 0}} if one.get("bonus") == {} else one for one in data.get("equipment", ())]
    return data | {"equipment": items, "techniques": list(map(technique_to_form, data.get("techniques", ())))}


def _from_form(data: dict[str, Any], extras: object) -> dict[str, Any]:
    rows = data.get("techniques")
    return data | {"techniques": list(map(technique_from_form, rows))} if isinstance(rows, list) else data


def _stores(summary: dict[str, Any]) -> tuple[Figure, Figure]:
    return Figure(say("shido.key.health"), summary["health"]), Figure(say("shido.key.reserve"), summary["reserve"])


def _brief(sheet: ShidoSheet, summary: dict[str, Any]) -> Brief:
    health, reserve = _stores(summary)
    traits = [Figure(Term("shido.short", trait), summary["traits"][trait]) for trait in _FIGHTING_TRAITS]
    counts = {
        "prepare.techniques": len(sheet.techniques),
        "prepare.abilities.count": len(sheet.own_abilities),
        "prepare.bonus_actions": sheet.bonus_actions,
    }
    tags = [say(key, count=count) for key, count in counts.items() if count]
    return Brief(traits, [health, reserve] if reserve.value else [health], tags=tags)


def _details(sheet: ShidoSheet, summary: dict[str, Any]) -> list[Figure]:
    figures = [
        Figure(Term("shido.trait", trait), summary["traits"][trait])
        for trait in TRAITS
        if trait not in _FIGHTING_TRAITS
    ]
    for one in sheet.techniques:
        cost: list[Wording] = [] if one.cost is None else [say("imports.page.cost", cost=one.cost), ". "]
        figures.append(Figure(one.name, [*cost, about_technique(one)]))
    figures += [Figure(one.shown, about_ability(one)) for one in sheet.own_abilities]
    if sheet.bonus_actions:
        figures.append(Figure(say("shido.key.bonus_actions"), sheet.bonus_actions))
    return figures + [Figure(one.name, Term("shido.equipment", one.type)) for one in sheet.equipment]


def _derived(summary: dict[str, Any]) -> list[Totals | Table]:
    traits = [(Term("shido.trait", trait), rank) for trait, rank in summary["traits"].items()]
    return [Totals(_stores(summary)), Table([say("prepare.form.equipped")], traits)]


_EXTRA_ACTIONS = Reading(
    "extra_actions",
    say("prepare.reading.extra_actions.question"),
    say("prepare.reading.extra_actions.case", hero=7, chief=5, brute=2),
    {
        "slowest": say("prepare.reading.extra_actions.outcome", hero=3, chief=2, brute=1),
        "fastest_foe": say("prepare.reading.extra_actions.outcome", hero=1, chief=1, brute=1),
    },
)
_COUNTER_DAMAGE = Reading(
    "counter_damage",
    say("prepare.reading.counter_damage.question"),
    say("prepare.reading.counter_damage.case", attack=12, counter=17, endurance=4),
    {
        False: say("prepare.reading.counter_damage.harmless"),
        True: say("prepare.reading.counter_damage.harmful", counter=17, endurance=4, damage=13),
    },
)

FORMS = Forms(
    SheetForm(
        parts=[
            Section(say("shido.key.traits"), [trait_numbers("traits", 0)], "traits"),
            Group(
                "row",
                [
                    Number("health", least=1),
                    Number("reserve"),
                    Note(say("prepare.form.shido_defaults")),
                    Number("bonus_actions", hint=0),
                ],
            ),
            Section(say("shido.key.techniques"), [TECHNIQUES]),
            Section(say("prepare.abilities.of_sheet"), [Entries("own_abilities")]),
            Section(say("shido.key.equipment"), [Rows("equipment", _ITEM, {"type": "weapon"}, "boxed")]),
            Fold("spent", [Group("row", [Number("damage", hint=0), Number("spent", hint=0)])], for_wear=True),
        ],
        first_draft={"traits": dict.fromkeys(TRAITS, 3)},
        to_form=_to_form,
        from_form=_from_form,
        brief=_brief,
        details=_details,
        derived=_derived,
        varied=[
            Varied("count"),
            Varied("traits"),
            Varied("health", step=5),
            Varied("reserve", step=2),
            Varied("bonus_actions"),
            Varied("tactics", "common.tactics"),
            Varied("arrives"),
        ],
        bonus_keys=("equipment",),
    ),
    SettingForm(open_options=3, readings=[_EXTRA_ACTIONS, _COUNTER_DAMAGE]),
)
