"""`escarmouche run`."""

from pathlib import Path

import click

from escarmouche.cli import shared
from escarmouche.play.automation import ROUND_LIMIT
from escarmouche.play.orders import play_to_the_end
from escarmouche.play.scripts import open_encounter
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.report import report
from escarmouche.visibility.views import View


@click.command("run", help=shared.help_text("cli.help.run"))
@shared.file_argument
@click.option("--auto", is_flag=True, help=shared.help_text("cli.option.auto", limit=ROUND_LIMIT))
@shared.data_option
@shared.seed_option
@shared.json_option
@shared.lang_option
def command(file: Path, auto: bool, data: Path | None, seed: int | None, as_json: bool, t: Translator) -> None:
    session = open_encounter(shared.encounter_from(file, t, data), seed)
    if auto and not session.refused:
        play_to_the_end(session)
    view = View(session)
    if as_json:
        shared.print_json(report(view, t, session.refused))
    else:
        from escarmouche.cli.board import print_story

        print_story(view, t)
        if auto and not view.over and not session.refused:
            click.echo(t("cli.round_limit", limit=max(view.round - 1, 1)))
    if session.refused:
        click.echo(t("cli.refused_line", line=session.refused.line, reason=session.refused.message), err=True)
        raise SystemExit(shared.REFUSED)
