import pytest


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("ESCARMOUCHE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"
