"""How much longer `escarmouche roll 7k4` takes than starting Python. Exits with 1 past the limit."""

import shutil
import subprocess
import sys
import sysconfig
import time
from statistics import median

LIMIT = 10
RUNS = 30


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> int:
    program = shutil.which("escarmouche", path=sysconfig.get_path("scripts"))
    if program is None:
        sys.exit("Run this with the Python that Escarmouche is installed in.")
    commands = ([sys.executable, "-c", "pass"], [program, "roll", "7k4"])
    # In turn, so that both meet the same load. The first pair only warms the caches.
    pairs = [[seconds(command) for command in commands] for _ in range(RUNS + 1)][1:]
    python, roll = (median(times) for times in zip(*pairs, strict=True))
    print(f"python -c pass: {python * 1000:.0f} ms, escarmouche roll 7k4: {roll * 1000:.0f} ms (medians of {RUNS})")
    print(f"ratio: {roll / python:.1f} (at most {LIMIT})")
    return int(roll > LIMIT * python)


if __name__ == "__main__":
    sys.exit(main())
