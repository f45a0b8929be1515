"""The simulator's speed, its use of two cores, and its memory.

Run: python benchmarks/simulation.py [speed] [cores] [memory]. With no word, it runs all three.
"""

import subprocess
import sys
from multiprocessing import Pool
from pathlib import Path
from time import perf_counter, process_time

import d20

from escarmouche.analysis.simulation import simulate, simulating

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.analysis.helpers import ADEPT, ARCHER, BANDIT, BRUTE, MYSTIC, NOVICE, SAMURAI, unopened

FOUR = {"count": 4}
SCHOOLS = ("hida", "kakita", "akodo", "bayushi", "hiruma", "mirumoto", "shiba", "yoritomo")
SCHOOLED = [SAMURAI | {"school": f"{school}_bushi", "school_rank": 3, "honor": 6} for school in SCHOOLS]
FIGHTS = {
    "L5R, a sheet a side": ("l5r", [SAMURAI | FOUR], [SAMURAI | FOUR]),
    "L5R, eight sheets": ("l5r", [SAMURAI, SAMURAI, NOVICE, ARCHER], [SAMURAI, SAMURAI, NOVICE, BANDIT]),
    "Shīdo, a sheet a side": ("shido", [ADEPT | FOUR], [BRUTE | FOUR]),
    "Shīdo, eight sheets": ("shido", [ADEPT, ADEPT, BRUTE, MYSTIC], [ADEPT, ADEPT, BRUTE, MYSTIC]),
    "L5R, eight schools": ("l5r", SCHOOLED[:4], SCHOOLED[4:]),
}
SLOWER = {"L5R, eight schools": 10}
"""These play that many times fewer fights."""
ROLLS_A_BATCH = 500


def time_rolls():
    start = process_time()
    for _ in range(ROLLS_A_BATCH):
        d20.roll("7d10e10kh4")
    return process_time() - start


def speed(fights=5000):
    """Batches of fights alternate with batches of rolls, so both meet the same machine. Tactics start cold.

    The rolls have a process of their own, or they would pay for the collector's walks through what tactics remember.
    """
    with Pool(1) as roller:
        for label, fight in FIGHTS.items():
            rolling, start = [], process_time()
            for result in simulating(*unopened(*fight), fights // SLOWER.get(label, 1), seed=1, jobs=1):
                attacks = result.attacks
                rolling.append(roller.apply(time_rolls))
            ours, theirs = attacks / (process_time() - start), ROLLS_A_BATCH * len(rolling) / sum(rolling)
            print(f"{label}: {ours:.0f} attacks/s, d20 {theirs:.0f} rolls/s: {ours / theirs:.2f}x")


def cores(fights=20_000):
    """Wall time, the workers' start included. It needs two idle cores."""
    seconds, wins = {}, {}
    for jobs in (1, 2):
        start = perf_counter()
        wins[jobs] = simulate(*unopened(*FIGHTS["L5R, a sheet a side"]), fights, seed=1, jobs=jobs).sides
        seconds[jobs] = perf_counter() - start
    assert wins[1] == wins[2]
    times = f"{seconds[1]:.1f} s on one core, {seconds[2]:.1f} s on two"
    print(f"{fights} fights: {times}: {seconds[1] / seconds[2]:.2f}x")


def memory():
    fights = 2000
    for label in ("L5R, a sheet a side", "L5R, eight schools"):
        runs = ([sys.executable, __file__, "peak", label, str(count)] for count in (fights, 10 * fights))
        peaks = [int(subprocess.run(run, capture_output=True, check=True).stdout) for run in runs]
        sizes = f"{peaks[0] / 1024:.0f} MB for {fights} fights, {peaks[1] / 1024:.0f} MB for {10 * fights}"
        print(f"peak memory, {label}: {sizes}: {peaks[1] / peaks[0]:.2f}x")


def peak(label, fights):
    simulate(*unopened(*FIGHTS[label]), fights, seed=1, jobs=1)
    # Linux only. Unlike getrusage, this leaves out the process that started this one.
    print(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])


def main(words=()):
    for part in (speed, cores, memory):
        if not words or part.__name__ in words:
            part()


if __name__ == "__main__":
    peak(sys.argv[2], int(sys.argv[3])) if sys.argv[1:2] == ["peak"] else main(sys.argv[1:])
