"""Simulations as they run, as frames of a page. Each has a process of its own, so what it is given must pickle."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlencode

from escarmouche.analysis.fairness import MOST_FIGHTS_A_COUNT
from escarmouche.analysis.results import Simulation, sizes_of
from escarmouche.reader.encounter import read_encounter
from escarmouche.service import Position
from escarmouche.service.variations import fair_numbers, variant, variations
from escarmouche.web.rendering import PageTranslator, fragment

_FRAME_SECONDS = 0.2


class Run(NamedTuple):
    """`replay` is the address that tells a fight, up to the start of a parameter."""

    language: str
    fights: int
    seed: int
    replay: str


class Frame(NamedTuple):
    """`done` fights of `total`, where that is known."""

    html: str
    done: int
    total: int | None


class Trial(NamedTuple):
    label: str
    replay: str
    current: bool
    result: Simulation | None


class Offer(NamedTuple):
    """To put the fair count in the prepared fight."""

    address: str
    name: str
    number: int


def one_fight(run: Run, position: Position) -> Iterator[Frame]:
    results = partial(position.forecasting, run.fights, seed=run.seed)
    # Workers take a moment to start, so the first batch is also played here, to have something to show.
    first = next(results(jobs=1))
    for result in _paced(chain([first], results() if first.fights < first.wanted else ())):
        html = fragment(run.language, "analysis/result.html", result=result, rules=position.rules, replay=run.replay)
        yield Frame(html, result.fights, result.wanted)


def prepared_fight(run: Run, data: dict[str, Any]) -> Iterator[Frame]:
    return one_fight(run, Position.of(read_encounter(data)))


def comparison(run: Run, data: dict[str, Any], subject: str, key: str, values: list[str]) -> Iterator[Frame]:
    encounter = read_encounter(data)
    variation = variations(encounter, subject, PageTranslator(run.language))[key]
    starts = {value: Position.of(variant(encounter, subject, key, value)) for value in values}
    trials = {
        one: Trial(variation.values[one], _replay(run, subject, key, one), one == variation.current, None)
        for one in values
    }
    for place, (value, start) in enumerate(starts.items()):
        for result in _paced(start.simulating(run.fights, seed=run.seed)):
            trials[value] = trials[value]._replace(result=result)
            yield Frame(
                _compared(run, variation.label, trials), place * run.fights + result.fights, len(values) * run.fights
            )


def fair_fight(run: Run, data: dict[str, Any], subject: str, adopt: str) -> Iterator[Frame]:
    """`adopt` is the address that gives that sheet a new count."""
    encounter, t = read_encounter(data), PageTranslator(run.language)
    sheet = encounter.fighters[int(subject)]
    for found in fair_numbers(encounter, subject, None if run.fights == MOST_FIGHTS_A_COUNT else run.fights, run.seed):
        trials = {
            str(count): Trial(
                str(count), _replay(run, subject, "count", str(count)), count == (sheet.count or 1), result
            )
            for count, result in found.trials.items()
        }
        yield Frame(_compared(run, t("common.key.count"), trials), found.fights, None)
    offer = None if found.count == (sheet.count or 1) or found.is_stalemate else Offer(adopt, sheet.name, found.count)
    html = _compared(run, t("common.key.count"), trials, t(found.message(sheet.name)), str(found.count), offer)
    yield Frame(html, found.fights, found.fights)


def _replay(run: Run, subject: str, key: str, value: str) -> str:
    return f"{run.replay}{urlencode({'subject': subject, 'key': key, 'value': value})}&"


def _compared(
    run: Run, label: str, trials: Mapping[str, Trial], verdict: str = "", best: str = "", offer: Offer | None = None
) -> str:
    results = [trial.result for trial in trials.values() if trial.result]
    context: dict[str, Any] = {"label": label, "trials": trials, "verdict": verdict, "best": best, "first": results[0]}
    context |= {"sizes": sizes_of(results), "alike": all(one.assumption == results[0].assumption for one in results)}
    return fragment(run.language, "analysis/comparison.html", offer=offer, **context)


def _paced(results: Iterable[Simulation]) -> Iterator[Simulation]:
    """No faster than anyone can read, but never without the last."""
    due = 0.0
    for result in results:
        if monotonic() >= due or result.fights == result.wanted:
            yield result
            due = monotonic() + _FRAME_SECONDS
