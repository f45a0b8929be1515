"""A second launch on a data folder, beside a real table."""

import json
import re
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from escarmouche.cli import running
from escarmouche.cli.main import escarmouche
from escarmouche.storage.store import DATABASE_NAME
from tests.cli.helpers import DUEL, written
from tests.serving import Server, bearer
from tests.tables import ambush


@pytest.fixture
def server(tmp_path):
    table = Server(tmp_path / "data")
    yield table
    assert "Traceback" not in table.stop()


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr("webbrowser.open", links.append)
    return links


def launch(folder, *arguments):
    return CliRunner().invoke(escarmouche, ["serve", "--data", str(folder), "--lang", "en", *map(str, arguments)])


def test_it_opens_the_running_table_and_a_file_in_it_once(server, opened, tmp_path):
    result = launch(server.data)
    assert (result.exit_code, opened) == (0, [server.link])
    assert "already open" in result.output

    duel = written(tmp_path, DUEL)
    launch(server.data, duel)
    assert "already under way" in launch(server.data, duel, "--port", server.port).output
    assert opened[1] == opened[2]
    fight = opened[1].removeprefix(f"{server.link}&fight=")
    assert "Duel" in server.api.get(f"/fights/{fight}").text
    assert fight in server.api.get("/").text


def test_the_running_table_takes_its_flags(server, opened):
    result = launch(server.data, "--no-browser", "--public-url", "https://table.example.org", "--seed", -(10**50))
    assert "https://table.example.org" in result.output
    assert opened == []
    fight = server.open_fight(ambush())
    assert "https://table.example.org/join#token=" in server.api.get(f"/fights/{fight['id']}/players").text
    assert server.api.post("/reopen", json={"seed": "x"}).status_code == 422


def test_another_port_is_a_second_table_and_the_first_is_still_found(server, opened):
    second = Server(server.data)
    second.stop()
    assert second.port != server.port
    launch(server.data)
    assert opened == [server.link]


def test_only_the_first_table_runs_the_discord_bot(server, tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(
        "escarmouche.web.server.serve", lambda *given, with_discord: runs.append(with_discord) or given[1].close()
    )
    launch(tmp_path / "other", "--port", 0)
    launch(server.data, "--port", 0)
    assert runs == [True, False]


def test_the_port_of_a_table_that_crashed_is_never_called(server):
    server.process.kill()
    server.stop()
    assert json.loads((server.data / running.ADDRESS_NAME).read_bytes())["port"] == server.port
    with socket.create_server(("127.0.0.1", server.port)) as other_program:
        with running.claim(server.data, None, {}) as found:
            assert not isinstance(found, running.Running)
        other_program.setblocking(False)
        with pytest.raises(BlockingIOError):
            other_program.accept()
    assert [path.name for path in server.data.iterdir() if path.is_file()] == [DATABASE_NAME]


def test_a_table_that_never_answers_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_PATIENCE", 0)
    with running.claim(tmp_path, None, {}):
        result = launch(tmp_path)
    assert result.exit_code == 2
    assert "does not answer" in result.output


def test_a_data_folder_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "notes").touch()
    result = launch(tmp_path / "notes")
    assert result.exit_code == 2
    assert "notes" in result.output


def test_two_launches_at_once_make_one_table(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    call = [sys.executable, "-m", "escarmouche", "--no-browser", "--lang", "en", "--port", str(port)]
    pair = [subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8") for _ in "12"]
    try:
        lines = [launched.stdout.readline() for launched in pair]
        assert sorted("already open" in line for line in lines) == [False, True]
        assert len({re.search(r"http\S+", line)[0] for line in lines}) == 1
    finally:
        for launched in pair:
            launched.kill()
            launched.communicate()


def test_quitting_leaves_a_last_page_and_one_file(server):
    seat = server.open_fight(ambush())["seats"]["ren"]
    assert server.api.post("/quit", headers=bearer(seat)).status_code == 403
    assert server.api.get("/closed").headers["location"] == "/"  # Which a tab reloaded after a restart asks for.
    last = server.api.post("/quit").json()["go"]
    assert server.api.post("/reopen").status_code == 409
    page = server.api.get(last, params={"lang": "fr"}).text
    assert "La table est fermée" in page
    assert "/static/" not in page
    server.process.communicate(timeout=20)
    assert server.process.returncode == 0
    assert [path.name for path in server.data.iterdir() if path.is_file()] == [DATABASE_NAME]
