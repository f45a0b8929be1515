"""`escarmouche odds`."""

import os
from pathlib import Path

import click
from msgspec import to_builtins

from escarmouche.analysis.rolls import histogram, roll_odds
from escarmouche.cli import shared
from escarmouche.cli.charts import bar, print_columns
from escarmouche.engine.modifiers import Pool
from escarmouche.messages import Fault, Unreadable, say
from escarmouche.rulesets.expressions import expression_pool
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import pool_text, request_text

_MOST_BARS = 30
_MOST_TN = 10**15


@click.command("odds", cls=shared.DiceCommand, help=shared.help_text("analysis.help.odds"))
@click.argument("words", metavar="EXPRESSION|FILE", nargs=-1, required=True)
@click.option(
    "--tn", "--nd", "tn", type=click.IntRange(-_MOST_TN, _MOST_TN), help=shared.help_text("analysis.option.tn")
)
@shared.emphasis_option
@shared.explode_option
@shared.low_option
@shared.data_option
@shared.seed_option
@shared.json_option
@shared.lang_option
def command(
    words: tuple[str, ...],
    tn: int | None,
    emphasis: bool,
    explode: int,
    low: bool,
    data: Path | None,
    seed: int | None,
    as_json: bool,
    t: Translator,
) -> None:
    text = " ".join(words)
    try:
        pool = expression_pool(text, explode=explode, emphasis=emphasis, low=low)
    except Unreadable:
        if not (os.path.exists(text) or "/" in text or Path(text).suffix[1:].isalpha()):  # noqa: PTH110 (it never raises)
            raise
    else:
        return _of_roll(pool, tn, as_json, t)
    if tn is not None or emphasis or low or explode != 10:
        raise Unreadable(say("analysis.fault.dice_flags"))
    return _of_script(Path(text), data, seed, as_json, t)


def _of_roll(pool: Pool, tn: int | None, as_json: bool, t: Translator) -> None:
    odds = roll_odds(pool, tn)
    if as_json:
        shared.print_json({"dice": str(pool.dice), "flat": pool.flat, "tn": tn, **to_builtins(odds)})
        return
    bars = histogram(pool, tn, most_bars=_MOST_BARS)
    tallest = max(one.chance for one in bars)
    rows = [[t("analysis.table.total"), t("analysis.table.at_least"), t("analysis.table.exactly"), ""]]
    for one in bars:
        totals = " – ".join(t.number(total) for total in dict.fromkeys((one.low, one.high)))
        drawn = bar(one.chance / tallest, 40)
        misses = tn is not None and one.high < tn
        rows.append([totals, t.percent(one.at_least), t.percent(one.chance), "░" * len(drawn) if misses else drawn])
    print_columns(rows, ">>><")
    summary = t("analysis.table.summary", dice=pool_text(t, pool), mean=odds.mean, low=odds.low, high=odds.high)
    click.echo(f"\n{summary}")
    if odds.chance is not None:
        click.secho(t("analysis.table.chance", tn=tn, chance=odds.chance), bold=True)


def _of_script(file: Path, data: Path | None, seed: int | None, as_json: bool, t: Translator) -> None:
    from escarmouche.analysis.odds import odds_message
    from escarmouche.service import before_last_line

    encounter = shared.encounter_from(file, t, data)
    t = shared.in_words_of(encounter.rules.name, t)
    table, asked = before_last_line(encounter, seed)
    forecast, names = table.forecast(asked), table.view().names
    odds = forecast.odds_as_given()
    if odds is None:
        raise Unreadable(
            Fault(say("analysis.fault.no_odds", do=asked.do), encounter.source, encounter.script_lines[-1])
        )
    if as_json:
        shared.print_json(to_builtins(odds))
        return
    for request in forecast.rolls:
        roll = f"{t.escape(names[request.who])}, {t.term('common.roll', request.purpose)}"
        click.echo(f"{roll}{t('common.colon')}{request_text(t, request)}")
    click.secho(f"{t(odds_message(odds))}.", bold=True)
