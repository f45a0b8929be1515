import gc
import os
import sys
import uuid

import pytest

# A missing sentence is an error here, and in the programs that tests start.
os.environ["ESCARMOUCHE_STRICT_TEXT"] = "1"
# Where this is set, each of the many programs that tests start compiles the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# By default the collector keeps walking thousands of collected tests, and all that the rules have cached.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def _data_folders(tmp_path_factory):
    return tmp_path_factory.mktemp("default-data")


@pytest.fixture(autouse=True)
def _own_data_folder(_data_folders, monkeypatch):
    """No test may touch the fights of whoever runs it. Few use the folder, and a `tmp_path` for each is slow."""
    monkeypatch.setenv("ESCARMOUCHE_DATA", str(_data_folders / uuid.uuid4().hex))
    monkeypatch.delenv("ESCARMOUCHE_GM_TOKEN", raising=False)
    monkeypatch.delenv("ESCARMOUCHE_DISCORD_TOKEN", raising=False)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """The usual one deals every browser test to one worker, which is left to finish alone."""
    from xdist.scheduler import WorkStealingScheduling

    return WorkStealingScheduling(config, log) if config.getvalue("dist") == "load" else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI forbids skipping: {report.longrepr}"
    return report
