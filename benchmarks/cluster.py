"""The recipe of docs/odds.md on a local Dask cluster: its result is that of one core.

Run it after `pip install "dask[distributed]"`: `.venv/bin/python benchmarks/cluster.py`.
"""

from pathlib import Path

import joblib
from dask.distributed import Client

import escarmouche

FIGHTS = 2000


def main() -> None:
    fight = escarmouche.load(Path(__file__).parent.parent / "examples" / "l5r-bridge.yaml")
    alone = fight.simulate(FIGHTS, seed=1, jobs=1)
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        with joblib.parallel_config(backend="dask"):
            spread = fight.simulate(FIGHTS, seed=1, jobs=64)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert all(tasks.values()), "a worker was given nothing"
    seconds = [result.pop("seconds") for result in (spread, alone)]
    assert spread == alone, "the cluster's result is not that of one core"
    print(f"the same result from {len(tasks)} workers, in {seconds[0]:.1f} s against {seconds[1]:.1f} s on one core")


if __name__ == "__main__":
    main()
