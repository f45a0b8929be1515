"""`escarmouche sheet`: what a character file or a roster holds, and the template of a roster."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from escarmouche.cli.shared import file_argument, help_text, json_option, lang_option, print_json
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.characters import load_characters
from escarmouche.importers.common.skill_names import skill_name
from escarmouche.reader.decoding import unreadable
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import Translator

_TOTALS = ("rank", "void", "armor_tn", "reduction", "initiative", "health", "reserve")
_NAMED_LISTS = ("spells", "equipment")


@click.command("sheet", help=help_text("imports.sheet.help"))
@file_argument
@click.option("--yaml", "as_yaml", is_flag=True, help=help_text("imports.sheet.yaml"))
@click.option("--rules", type=click.Choice(list(RULESETS)), help=help_text("imports.sheet.rules"))
@click.option("--template", type=click.Choice(list(RULESETS)), help=help_text("imports.sheet.template"))
@json_option
@lang_option
def command(file: Path, as_yaml: bool, rules: str | None, template: str | None, as_json: bool, t: Translator) -> None:
    if template:
        _write_template(file, RULESETS[template], t.language)
        if as_json:
            print_json({"file": str(file)})
        else:
            click.echo(t("imports.sheet.written", file=str(file)))
        return
    imported = load_characters(file, rules=RULESETS.get(rules or ""), library=_library_entry)
    entries = [(imported.rules, sheet) for sheet in imported.sheets] if rules else imported.entries
    warnings = [t(warning) for warning in imported.warnings]
    if as_json:
        fighters = [{"rules": system.name, **_summary(system, sheet)} for system, sheet in entries]
        print_json({"fighters": fighters, "warnings": warnings})
        return
    if as_yaml:
        from escarmouche.reader.writing import library_yaml

        click.echo(library_yaml(entries), nl=False)
    else:
        click.echo("\n\n".join("\n  ".join(_lines(system, sheet, t)) for system, sheet in entries))
    if warnings:
        click.echo("\n- ".join([f"\n{t('imports.sheet.warnings')}", *warnings]), err=as_yaml)


def _library_entry(rules: str, name: str) -> Mapping[str, Any] | None:
    from escarmouche.storage.saved_items import library_in
    from escarmouche.storage.store import data_folder

    return library_in(data_folder(), rules, name)


def _write_template(file: Path, rules: Ruleset, language: str) -> None:
    from escarmouche.exports.rosters import roster_template

    content = roster_template(rules, language, as_csv=file.suffix.lower() == ".csv")
    try:
        with file.open("xb") as written:
            written.write(content)
    except FileExistsError:
        raise unreadable(str(file), "files.exists") from None
    except OSError as error:
        raise unreadable(str(file), "files.cannot_write", reason=error.strerror or "") from None


def _summary(rules: Ruleset, sheet: Sheet) -> dict[str, Any]:
    return rules.summary(rules.setting(), sheet)


def _lines(rules: Ruleset, sheet: Sheet, t: Translator) -> Iterator[str]:
    summary = _summary(rules, sheet)
    yield f"{click.style(t.escape(sheet.name), bold=True)} ({t.term('files.rules', rules.name)})"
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
    for key in _NAMED_LISTS:
        if items := getattr(sheet, key, None):
            yield t("imports.sheet.list", key=key, items=[item.name for item in items])
    for modifier in getattr(sheet, "modifiers", ()):
        yield t("imports.sheet.modifier", name=modifier.name or "", to=modifier.to, add=modifier.add)


def _figures(values: Mapping[str, Any], t: Translator) -> str:
    return ", ".join(
        f"{t.term('imports.column', key).replace('_', ' ')} {t.dice(value)}" for key, value in values.items()
    )
