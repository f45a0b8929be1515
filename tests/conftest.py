import os

import pytest

# A missing sentence is an error here, and in the programs that tests start.
os.environ["ESCARMOUCHE_STRICT_TEXT"] = "1"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test may touch the fights of whoever runs it."""
    monkeypatch.setenv("ESCARMOUCHE_DATA", str(tmp_path / "default-data"))
    monkeypatch.delenv("ESCARMOUCHE_GM_TOKEN", raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI forbids skipping: {report.longrepr}"
    return report
