"""`escarmouche advise`."""

from pathlib import Path

import click

from escarmouche.analysis.advice import USUAL_CHOICES
from escarmouche.analysis.reports import advice_data
from escarmouche.analysis.simulation import MAX_FIGHTS
from escarmouche.cli import shared
from escarmouche.messages import Refused, say
from escarmouche.service import for_analysis
from escarmouche.text.catalogue import Translator


@click.command("advise", help=shared.help_text("analysis.help.advise"))
@shared.file_argument
@click.option("--who", metavar="FIGHTER", help=shared.help_text("analysis.option.who"))
@click.option("--top", type=click.IntRange(1, 50), default=USUAL_CHOICES, help=shared.help_text("analysis.option.top"))
@click.option("-n", "--play-out", type=click.IntRange(1, MAX_FIGHTS), help=shared.help_text("analysis.option.play_out"))
@shared.jobs_option
@shared.data_option
@shared.seed_option
@shared.json_option
@shared.lang_option
def command(
    file: Path,
    who: str | None,
    top: int,
    play_out: int | None,
    jobs: int | None,
    data: Path | None,
    seed: int | None,
    as_json: bool,
    t: Translator,
) -> None:
    encounter = shared.encounter_from(file, t, data)
    table, t = for_analysis(encounter, seed), shared.in_words_of(encounter.rules.name, t)
    advised = table.advice(who, limit=top)
    advice = advised.choices
    if not advice:
        raise Refused(say("analysis.refusal.nothing_to_choose", who=advised.name))
    if play_out:
        advice = table.position().played_out(advice, play_out, seed=seed or 0, jobs=jobs)
    if as_json:
        shared.print_json(advice_data(advised.who, advice, t))
        return
    click.secho(t("analysis.advice.title", who=advised.name), bold=True)
    for rank, one in enumerate(advice, start=1):
        click.echo(f"{rank:>2}. {t(one.message)}")
