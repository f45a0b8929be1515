"""Simulations, for the terminal."""

from collections.abc import Iterable, Sequence

import click

from escarmouche.analysis.results import Estimate, Simulation, sizes_of
from escarmouche.cli.charts import bar, print_columns
from escarmouche.messages import Message
from escarmouche.reader.encounter import Encounter
from escarmouche.text.catalogue import Translator


def print_simulation(encounter: Encounter, result: Simulation, t: Translator) -> None:
    click.secho(f"{t(result.verdict)}\n", bold=True)
    click.echo(t(result.assumption))
    for foes, run in result.by_foes.items() if result.otherwise else ():
        click.echo(t("temper.forecast.wins", foes=foes, side=run.party, share=run.sides[run.party].wins.share))
    click.echo()
    rows = [_heading(t, "side", "wins", "interval", "example", "")]
    for name, side in result.sides.items():
        wins = side.wins
        rows.append([t.escape(name), t.percent(wins.share), _range(wins, t), _seed(side.example), bar(wins.share)])
    if result.draws:
        draws = result.draws
        rows.append([t("analysis.report.draws"), t.percent(draws), "", _seed(result.draw_example), bar(draws)])
    print_columns(rows, "<>>><")
    click.echo()
    rows = [_heading(t, "fighter", "side", "drops", "dies", f"harm.{encounter.rules.name}")]
    for one in result.fighters.values():
        figures = [t.percent(one.drops), t.percent(one.dies), t.number(one.harm, digits=1)]
        rows.append([t.escape(one.name), t.escape(one.side), *figures, t.percent(one.gives_up)])
    rows[0].append(t("temper.forecast.gives_up"))
    if not any(one.gives_up for one in result.fighters.values()):
        rows = [row[:-1] for row in rows]
    if not any(one.dies for one in result.fighters.values()):
        rows = [[*row[:3], *row[4:]] for row in rows]
    print_columns(rows, "<<" + ">" * (len(rows[0]) - 2))
    mean = round(result.mean_rounds, 1)
    click.echo()
    click.echo(
        t("analysis.report.length", fights=result.fights, seed=str(result.seed), mean=mean, most=result.usual_rounds)
    )
    if encounter.script:
        click.echo(t("analysis.report.from_script"))
    click.echo(t("analysis.report.replay_hint"))
    _print_unmodelled(result.unmodelled, t)


def print_comparison(results: Sequence[tuple[str, Simulation]], t: Translator) -> None:
    """The party's wins in each variation, as a table whose last column is a chart."""
    first = results[0][1]
    rows = [_heading(t, "variation", "wins", "interval", "draws", "anyone_falls", "rounds", "")]
    rows[0][-1] = t("analysis.report.wins_of", side=first.party)
    for label, result in results:
        side = result.sides[result.party]
        figures = [t.percent(side.wins.share), _range(side.wins, t), t.percent(result.draws), t.percent(side.falls)]
        chart = bar(side.wins.share, 20).ljust(20, "·")
        rows.append([t.escape(label), *figures, t.number(result.mean_rounds, digits=1), chart])
    print_columns(rows, "<>>>>><")
    click.echo(f"\n{t(sizes_of([result for _, result in results]))}")
    if all(result.assumption == first.assumption for _, result in results):
        click.echo(t(first.assumption))
    _print_unmodelled((note for _, result in results for note in result.unmodelled), t)


def _heading(t: Translator, *keys: str) -> list[str]:
    return [key and t(f"analysis.report.{key}") for key in keys]


def _range(wins: Estimate, t: Translator) -> str:
    return t("analysis.report.range", low=wins.low, high=wins.high)


def _seed(seed: int | None) -> str:
    return "" if seed is None else str(seed)


def _print_unmodelled(notes: Iterable[Message], t: Translator) -> None:
    click.echo(f"\n{t('analysis.unmodelled.title')}")
    for note in dict.fromkeys(map(t, notes)):
        click.echo(f"- {note}")
