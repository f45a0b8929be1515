"""Playing a fight many times, on every core. Each fight has its own seed, so the cores change nothing but the time."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, lru_cache
from itertools import takewhile
from random import randrange
from threading import current_thread, main_thread
from time import perf_counter
from typing import Any

from msgspec.structs import replace

from escarmouche.analysis.playout import collector_off, head_start, play, play_each, starting_point
from escarmouche.analysis.results import Counts, Simulation
from escarmouche.engine.commands import Command
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Foes
from escarmouche.engine.state import Fight
from escarmouche.engine.temper import leaderless, with_foes
from escarmouche.messages import Message, Unreadable, say
from escarmouche.rulesets.registry import RULESETS

USUAL_FIGHTS = 2000
MAX_FIGHTS = 10_000_000
"""Also the gap between the fight seeds of two runs: run 7 plays fights 70000000, 70000001…"""
_FIGHTERS_A_BATCH = 400
_FIGHTS_OTHERWISE = 1000
_SMALL_RUN = 4
"""Batches: no more than this are over before workers could start."""

Progress = Generator[Simulation, None, None]


def simulate(
    rules: Ruleset,
    fight: Fight[Any],
    fights: int = USUAL_FIGHTS,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    opening: Sequence[Command] = (),
) -> Simulation:
    """The last result of `simulating`."""
    return deque(simulating(rules, fight, fights, seed=seed, jobs=jobs, opening=opening), 1)[0]


def simulating(
    rules: Ruleset,
    fight: Fight[Any],
    fights: int = USUAL_FIGHTS,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    opening: Sequence[Command] = (),
) -> Progress:
    """Results that sharpen, several times a second. To stop, close the generator.

    `fight` is live, or just opened. `jobs` is every core unless given.
    Each fight begins with the `opening` commands.
    """
    if not 1 <= fights <= MAX_FIGHTS:
        raise ValueError(f"fights must be from 1 to {MAX_FIGHTS}")
    if len({fighter.side for fighter in fight.fighters.values()}) < 2:
        raise Unreadable(say("analysis.fault.one_side"))
    started, seed = perf_counter(), fresh_seed() if seed is None else seed
    start, notes = starting_point(fight), _unmodelled(rules, fight)
    parcel = pickle.dumps((rules.name, start, tuple(opening)))
    size = max(_FIGHTERS_A_BATCH // len(start.fighters), 1)
    seeds = range(seed * MAX_FIGHTS, seed * MAX_FIGHTS + fights)
    batches = (seeds[first : first + size] for first in range(0, fights, size))
    if jobs == 1 or fights <= _SMALL_RUN * size:
        parts = (_play_batch(parcel, batch) for batch in batches)
    else:
        parts = _in_workers(parcel, batches, jobs)
    counts = Counts()
    try:
        for part in parts:
            counts.add(part)
            yield counts.result(start, fights, seed, perf_counter() - started, notes)
    finally:
        parts.close()


def forecasting(
    rules: Ruleset, fight: Fight[Any], fights: int = USUAL_FIGHTS, *, seed: int | None = None, jobs: int | None = None
) -> Progress:
    """As `simulating`, and each result has `otherwise`: the first of the same fights, with the other kind of foes."""
    seed = fresh_seed() if seed is None else seed
    other: Foes = "cunning" if fight.setting.foes == "careless" else "careless"
    others = simulating(rules, with_foes(fight, other), min(fights, _FIGHTS_OTHERWISE), seed=seed, jobs=1)
    otherwise, apart = None, 0.0
    with closing(simulating(rules, fight, fights, seed=seed, jobs=jobs)) as results:
        for result in results:
            started, seconds = perf_counter(), result.seconds - apart
            otherwise = next(others, otherwise) if result.foes else None
            apart += perf_counter() - started if jobs == 1 else 0
            yield replace(result, otherwise=otherwise, seconds=seconds)


def replay(rules: Ruleset, fight: Fight[Any], fight_seed: int) -> Fight[Any]:
    """One fight of a simulation, at its end. Its `facts` tell it blow by blow."""
    return play(rules, starting_point(fight), fight_seed, told=True)[0]


def fresh_seed() -> int:
    return randrange(1, 1000)


def _unmodelled(rules: Ruleset, fight: Fight[Any]) -> list[Message]:
    hidden = any(one.sheet.hidden and one.status != "fled" for one in fight.fighters.values())
    sheets = [one.sheet for one in fight.fighters.values()]
    morale = say("temper.forecast.only_morale" if any(one.morale for one in sheets) else "analysis.unmodelled.morale")
    return [morale, *leaderless(sheets), *[say("analysis.unmodelled.hidden")] * hidden, *rules.coach.unmodelled(fight)]


def _in_workers(parcel: bytes, batches: Iterable[range], jobs: int | None) -> Generator[Counts, None, None]:
    from joblib import Parallel, delayed

    wanted = True
    task: Callable[..., Any] = delayed(_play_for)
    tasks = (task(os.getpid(), parcel, batch) for batch in takewhile(lambda _: wanted, batches))
    parts: Iterator[Counts] = Parallel(jobs or -1, return_as="generator", batch_size=1)(tasks)
    try:
        for part in parts:  # noqa: UP028 (`yield from` would pass a closing on to joblib)
            yield part
    except GeneratorExit:
        # Closing joblib's generator kills its workers, which other simulations share: let them finish instead.
        wanted = False
        deque(parts, 0)
        raise


def _play_batch(parcel: bytes, seeds: range) -> Counts:
    rules, start, opening = _unpacked(parcel)
    counts, ready = Counts(), start if opening else head_start(rules, start)
    with collector_off():
        for seed, (end, attacks) in zip(seeds, play_each(rules, ready, seeds, opening), strict=True):
            counts.note(rules, start, end, seed, attacks)
    return counts


@lru_cache(maxsize=4)
def _unpacked(parcel: bytes) -> tuple[Ruleset, Fight[Any], tuple[Command, ...]]:
    """Once for all the batches: what rules and tactics remember hangs on the identity of the sheets."""
    name, start, opening = pickle.loads(parcel)
    return RULESETS[name], start, opening


def _play_for(caller: int, parcel: bytes, seeds: range) -> Counts:
    if os.getpid() != caller and current_thread() is main_thread():
        _ignore_ctrl_c()
    return _play_batch(parcel, seeds)


@cache
def _ignore_ctrl_c() -> None:
    """Once in each worker. Ctrl-C is for the caller to act on: here it would only print a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
