"""`escarmouche run`."""

from pathlib import Path

import click

from escarmouche.cli import shared
from escarmouche.service import ROUND_LIMIT, report, scripted
from escarmouche.text.catalogue import Translator


@click.command("run", help=shared.help_text("cli.help.run"))
@shared.file_argument
@click.option("--auto", is_flag=True, help=shared.help_text("cli.option.auto", limit=ROUND_LIMIT))
@shared.data_option
@shared.seed_option
@shared.json_option
@shared.lang_option
def command(file: Path, auto: bool, data: Path | None, seed: int | None, as_json: bool, t: Translator) -> None:
    table = scripted(shared.encounter_from(file, t, data), seed)
    refused = table.refused_line
    if auto and not refused:
        table.play_to_the_end()
    view = table.view()
    if as_json:
        shared.print_json(report(view, t, refused))
    else:
        from escarmouche.cli.board import print_story

        print_story(view, t)
        if auto and not view.over and not refused:
            click.echo(shared.in_words_of(view.rules.name, t)("cli.round_limit", limit=max(view.round - 1, 1)))
    if refused:
        click.echo(t("cli.refused_line", line=refused.line, reason=refused.message), err=True)
        raise SystemExit(shared.REFUSED)
