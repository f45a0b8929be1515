"""The search for a fair fight, against one simulation and against the same search with no early stop.

Run it with the project's environment: `.venv/bin/python benchmarks/fairness.py`.
It counts CPU time on one core, from a cold start.
"""

import statistics
from collections import deque
from multiprocessing import get_context
from time import process_time

from escarmouche.importers.encounters import load_encounter
from escarmouche.reader.examples import examples
from escarmouche.service import Position, search_fair_count

SEEDS = range(1, 6)
BRIDGE = load_encounter(next(path for path in examples() if path.stem == "l5r-bridge"))


def simulation(seed: int) -> float:
    start = process_time()
    deque(Position.of(BRIDGE).simulating(2000, seed=seed, jobs=1), 0)
    return process_time() - start


def search(seed: int, fights: int | None = None) -> tuple[float, int, int]:
    start = process_time()
    found = deque(search_fair_count(BRIDGE, "bandit", fights, seed=seed, jobs=1), 1)[0]
    return process_time() - start, found.count, found.fights


def main() -> None:
    with get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        baseline, ratios = fresh.apply(simulation, (1,)), []
        for seed in SEEDS:
            seconds, count, fights = fresh.apply(search, (seed,))
            whole = fresh.apply(search, (seed, 600))
            ratios.append(seconds / baseline)
            print(
                f"seed {seed}: {count} bandits after {fights} fights, {ratios[-1]:.2f}×; with 600 a count: {whole[1]}"
            )
    print(f"the search against 2,000 fights ({baseline:.1f} s): {statistics.mean(ratios):.2f}× on average")


if __name__ == "__main__":
    main()
