"""A sheet and the values that follow from it, in a few lines."""

from collections.abc import Iterator, Mapping
from typing import Any

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.common.l5r_draft import POWER_KEYS
from escarmouche.importers.common.skill_names import skill_name
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.l5r.display.listed_powers import listed_powers
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.shido.descriptions import about_technique
from escarmouche.text.catalogue import Translator

_TOTALS = ("rank", "void", "armor_tn", "reduction", "initiative", "health", "reserve")


def sheet_summary(rules: Ruleset, sheet: Sheet) -> dict[str, Any]:
    return rules.summary(rules.setting(), sheet)


def sheet_lines(rules: Ruleset, sheet: Sheet, t: Translator) -> Iterator[str]:
    summary = sheet_summary(rules, sheet)
    yield _figures({key: summary[key] for key in _TOTALS if key in summary}, t)
    yield _figures(summary["traits"], t)
    if skills := getattr(sheet, "skills", None):
        yield t("imports.sheet.list", key="skills", items=[f"{skill_name(k, t)} {n}" for k, n in skills.items()])
    for weapon in summary.get("weapons", ()):
        yield t("imports.sheet.weapon", **weapon)
    if levels := getattr(sheet, "wound_levels", None):
        bands = [t("imports.sheet.level", up_to=level.up_to, penalty=level.penalty) for level in levels]
        yield t("imports.sheet.levels", levels=bands, dead=levels[-1].up_to + 1)
    for technique in getattr(sheet, "techniques", ()):
        cost = "?" if technique.cost is None else technique.cost
        key = "imports.sheet.sure_technique" if technique.no_dodge else "imports.sheet.technique"
        yield t(key, name=technique.name, cost=cost, bonus=technique.bonus)
        if technique.text or technique.uses or not technique.is_a_plain_blow:
            yield "  " + " ".join(t(about_technique(technique)).split())
    if extra := getattr(sheet, "bonus_actions", 0):
        yield t("shido.about.bonus_actions", count=extra)
    if items := getattr(sheet, "equipment", None):
        yield t("imports.sheet.list", key="equipment", items=[item.name for item in items])
    for key, items in listed_powers(sheet).items() if isinstance(sheet, L5rSheet) else ():
        yield t("imports.sheet.list", key=key, items=items)
    for modifier in getattr(sheet, "modifiers", ()):
        yield t("imports.sheet.modifier", name=modifier.name or "", to=modifier.to, add=modifier.add)


def powers_data(sheet: Sheet) -> dict[str, Any]:
    """Those of L5R's powers that it has, as a file would give them."""
    data = plain_data(sheet) if isinstance(sheet, L5rSheet) else {}
    return {key: data[key] for key in (*POWER_KEYS, "school_rank", "spells") if key in data}


def _figures(values: Mapping[str, Any], t: Translator) -> str:
    return ", ".join(
        f"{t.term('imports.column', key).replace('_', ' ')} {t.dice(value)}" for key, value in values.items()
    )
