"""`escarmouche sheet`: what a character file or a roster holds, and the template of a roster."""

from pathlib import Path

import click

from escarmouche.cli.shared import file_argument, help_text, json_option, lang_option, print_json
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.exports.sheet_text import powers_data, sheet_lines, sheet_summary
from escarmouche.failures import cause_of
from escarmouche.importers.characters import load_characters
from escarmouche.reader.decoding import unreadable
from escarmouche.rulesets.registry import RULESETS
from escarmouche.text.catalogue import Translator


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
    from escarmouche.storage.saved_items import FolderLibrary
    from escarmouche.storage.store import data_folder

    imported = load_characters(file, rules=RULESETS.get(rules or ""), library=FolderLibrary(data_folder()))
    entries = [(imported.rules, sheet) for sheet in imported.sheets] if rules else imported.entries
    warnings = [t(warning) for warning in imported.warnings]
    if as_json:
        fighters = [
            {"rules": system.name, **powers_data(sheet), **sheet_summary(system, sheet)} for system, sheet in entries
        ]
        print_json({"fighters": fighters, "warnings": warnings})
        return
    if as_yaml:
        from escarmouche.reader.writing import library_yaml

        click.echo(library_yaml(entries, imported.abilities), nl=False)
    else:
        paragraphs = [_paragraph(system, sheet, t) for system, sheet in entries]
        if imported.abilities:
            paragraphs.append(t("abilities.warning.read", names=[entry.shown for _, entry in imported.abilities]))
        click.echo("\n\n".join(paragraphs))
    if warnings:
        click.echo("\n- ".join([f"\n{t('imports.sheet.warnings')}", *warnings]), err=as_yaml)


def _write_template(file: Path, rules: Ruleset, language: str) -> None:
    from escarmouche.exports.rosters import roster_template

    content = roster_template(rules, language, as_csv=file.suffix.lower() == ".csv")
    try:
        with file.open("xb") as written:
            written.write(content)
    except FileExistsError:
        raise unreadable(str(file), "files.exists") from None
    except OSError as error:
        raise unreadable(str(file), "files.cannot_write", reason=cause_of(error)) from None


def _paragraph(rules: Ruleset, sheet: Sheet, t: Translator) -> str:
    heading = f"{click.style(t.escape(sheet.name), bold=True)} ({t.term('files.rules', rules.name)})"
    return "\n  ".join([heading, *sheet_lines(rules, sheet, t)])
