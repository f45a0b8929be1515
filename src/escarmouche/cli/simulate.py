"""`escarmouche simulate`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec.structs import replace

from escarmouche.analysis.playout import STALEMATE_ROUNDS
from escarmouche.analysis.reports import simulation_data
from escarmouche.analysis.results import Simulation
from escarmouche.analysis.simulation import MAX_FIGHTS, USUAL_FIGHTS, fresh_seed
from escarmouche.analysis.variations import variations
from escarmouche.cli import shared
from escarmouche.cli.simulation_report import print_comparison, print_simulation
from escarmouche.messages import Unreadable, say
from escarmouche.reader.encounter import Encounter
from escarmouche.service import Position, search_fair_count
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import ROUND_FACT, Narrator


@click.command("simulate", help=shared.help_text("analysis.help.simulate"))
@shared.file_argument
@click.option("-n", "--fights", type=click.IntRange(1, MAX_FIGHTS), help=shared.help_text("analysis.option.fights"))
@shared.jobs_option
@click.option("--vary", multiple=True, metavar="KEY=VALUES", help=shared.help_text("analysis.option.vary"))
@click.option("--fair", metavar="FIGHTER", help=shared.help_text("analysis.option.fair"))
@click.option("--replay", "fight_seed", type=int, metavar="SEED", help=shared.help_text("analysis.option.replay"))
@shared.data_option
@shared.seed_option
@shared.json_option
@shared.lang_option
def command(
    file: Path,
    fights: int | None,
    jobs: int | None,
    vary: tuple[str, ...],
    fair: str | None,
    fight_seed: int | None,
    data: Path | None,
    seed: int | None,
    as_json: bool,
    t: Translator,
) -> None:
    encounter = shared.encounter_from(file, t, data)
    t = shared.in_words_of(encounter.rules.name, t)
    seed = fresh_seed() if seed is None else seed
    variants = variations(encounter, vary)
    if (fair is not None and (vary or fight_seed is not None)) or (fight_seed is not None and len(variants) > 1):
        raise Unreadable(say("analysis.fault.one_mode"))
    if fight_seed is not None:
        return _tell(variants[0][1], fight_seed, as_json, t)
    if fair is not None:
        return _find_fair(encounter, fair, fights, seed, jobs, as_json, t)
    results, stopped = _simulate_each(variants, fights or USUAL_FIGHTS, seed, jobs, t)
    if as_json and vary:
        shared.print_json({"variations": [{"vary": label, **simulation_data(one, t)} for label, one in results]})
    elif as_json:
        shared.print_json(simulation_data(results[0][1], t))
    elif vary:
        print_comparison(results, t)
    else:
        print_simulation(encounter, results[0][1], t)
    if stopped:
        click.echo(t("analysis.report.stopped"), err=True)
        raise SystemExit(shared.INTERRUPTED)
    return None


def _simulate_each(
    variants: Sequence[tuple[str, Encounter]], fights: int, seed: int, jobs: int | None, t: Translator
) -> tuple[list[tuple[str, Simulation]], bool]:
    """Ctrl-C keeps what has been played so far."""
    starts = [Position.of(variant) for _, variant in variants]
    results: dict[int, tuple[str, Simulation]] = {}
    try:
        with _progress(fights * len(variants), t) as show:
            for index, ((label, variant), start) in enumerate(zip(variants, starts, strict=True)):
                unused = (say("analysis.unmodelled.dice"),) if variant.dice and not variant.script else ()
                run = start.simulating if len(variants) > 1 else start.forecasting
                for result in run(fights, seed=seed, jobs=jobs):
                    results[index] = label, replace(result, unmodelled=result.unmodelled + unused)
                    show(index * fights + result.fights)
    except KeyboardInterrupt:
        if not results:
            raise
        return list(results.values()), True
    return list(results.values()), False


def _find_fair(
    encounter: Encounter, name: str, fights: int | None, seed: int, jobs: int | None, as_json: bool, t: Translator
) -> None:
    with _progress(None, t) as show:
        for found in search_fair_count(encounter, name, fights, seed=seed, jobs=jobs):
            show(found.fights)
    if as_json:
        trials = [{"count": count, **simulation_data(one, t)} for count, one in found.trials.items()]
        shared.print_json({"count": found.count, "verdict": t(found.message(name)), "trials": trials})
        return
    print_comparison([(f"{count} × {name}", one) for count, one in found.trials.items()], t)
    click.secho(f"\n{t(found.message(name))}", bold=True)


def _tell(encounter: Encounter, fight_seed: int, as_json: bool, t: Translator) -> None:
    end = Position.of(encounter).replay(fight_seed)
    narrator = Narrator(t.tag, end.names, t.escape)
    lines = [(narrator.line(fact), fact.key == ROUND_FACT) for fact in end.facts]
    if not end.over:
        lines.append((t("analysis.report.stalemate", rounds=STALEMATE_ROUNDS), True))
    if as_json:
        shared.print_json({"winner": end.winner, "round": end.round, "log": [line for line, _ in lines]})
        return
    for line, heading in lines:
        click.secho(line if heading else f"  {line}", bold=heading)


@contextmanager
def _progress(total: int | None, t: Translator) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task(t("analysis.report.progress"), total=total)
        yield lambda done: bar.update(task, completed=done)
