"""All 55 roll-and-keep tables from a cold start, against icepool. Run: python benchmarks/tables.py"""

import subprocess
import sys

POOLS = "[(rolled, kept) for rolled in range(1, 11) for kept in range(1, rolled + 1)]"
OURS = (
    "from escarmouche.dice.rolling import Dice; from escarmouche.dice.distributions import distribution",
    f"[distribution(Dice(rolled, kept)) for rolled, kept in {POOLS}]",
)
ICEPOOL = (
    "import icepool",
    f"die = icepool.d10.explode(depth=12); [die.pool(rolled).highest(kept).sum() for rolled, kept in {POOLS}]",
)


def cold_seconds(imports, work):
    """CPU time in a new process, so that nothing is remembered. Imports are not counted, on either side."""
    program = f"import time; {imports}; start = time.process_time(); {work}; print(time.process_time() - start)"
    return float(subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout)


def main():
    pairs = [(cold_seconds(*OURS), cold_seconds(*ICEPOOL)) for _ in range(3)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    print(f"55 tables, cold: {ours * 1000:.0f} ms; icepool at depth 12: {theirs * 1000:.0f} ms")
    print(f"ratio: {theirs / ours:.0f}x faster")


if __name__ == "__main__":
    main()
