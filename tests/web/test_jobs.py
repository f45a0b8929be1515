import asyncio
import multiprocessing
import os
import sys
from functools import partial
from itertools import repeat

import pytest

from escarmouche.messages import Refused
from escarmouche.reader.encounter import read_encounter
from escarmouche.web.jobs import latest


def results_of(job, wanted=None):
    results = []

    async def unwanted():
        return len(results) == wanted

    async def read():
        async for result in latest(job, "en", unwanted):
            results.append(result)

    asyncio.run(read())
    return results


def test_the_last_result_always_comes_whatever_the_current_folder_holds(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [one for one in sys.path if one])
    assert results_of(partial(range, 50))[-1] == 49


def test_a_job_that_is_unwanted_ends_its_process():
    before = multiprocessing.active_children()
    assert results_of(partial(repeat, "x" * 100_000), wanted=1) == ["x" * 100_000]
    for process in set(multiprocessing.active_children()) - set(before):
        process.join(20)
        assert not process.is_alive()


@pytest.mark.parametrize(("job", "code"), [(partial(read_encounter, {}), "failed"), (partial(os._exit, 1), "bug")])
def test_a_job_that_fails_or_dies_is_a_refusal(job, code):
    with pytest.raises(Refused) as refusal:
        results_of(job)
    assert refusal.value.code == code
