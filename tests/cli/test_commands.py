import json

import pytest

from escarmouche.exports.bundle import is_fight_file
from escarmouche.files.characters import load_characters
from escarmouche.table.shelf import keep
from escarmouche.table.store import Store
from tests.cli.helpers import DUEL, call, written


def test_run_tells_the_rounds_then_the_board_and_the_open_question():
    result = call("run", "examples/l5r-gate.yaml", lang="fr")
    marks = ["── Round 1 ──", "── Round 2 ──", "▶ Maître Hachi", "À Maître Hachi de jouer."]
    assert result.exit_code == 0
    assert sorted(marks, key=result.output.index) == marks


def test_a_refused_line_is_status_1(tmp_path):
    result = call("run", written(tmp_path, DUEL + "script: [{who: goro, do: end}]"), "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["refused"].items() >= {"line": 1, "code": "not_your_turn"}.items()


@pytest.mark.parametrize("command", ["run", "play", "export"])
def test_a_bad_file_is_status_2_with_its_place(command, tmp_path):
    result = call(command, written(tmp_path, DUEL.replace("[katana]", "[katanna]", 1)), keys=[])
    assert result.exit_code == 2
    assert "fight.yaml, line 5" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play"], "No fight is under way"),
        (["play", "nowhere.yaml"], "nowhere.yaml"),
        (["examples", "dragon"], "l5r-bridge"),
        (["export", "nothing"], "neither a file nor a fight"),
        (["export", "--as", "html"], "Which fight?"),
        (["export", "--as", "library"], "no character"),
        (["export", "examples/l5r-gate.yaml", "--as", "fight", "--players"], "no players' version"),
        (["export", "examples/l5r-gate.yaml", "-o", "no/such/folder.md"], "Cannot write"),
    ],
)
def test_a_call_that_makes_no_sense_is_status_2_with_its_cause(arguments, cause):
    result = call(*arguments, keys=[])
    assert result.exit_code == 2
    assert cause in result.stderr


def test_export_never_writes_over_what_it_reads(tmp_path):
    file = written(tmp_path, DUEL)
    assert call("export", file, "-o", file).exit_code == 2
    assert file.read_text(encoding="utf-8") == DUEL


@pytest.mark.parametrize(
    ("kind", "mark"),
    [
        *(("markdown", "## Round 2"), ("bbcode", "[b]Round 2[/b]"), ("html", "<svg"), ("discord", "**Round 2**")),
        *(("forum", "[list]"), ("replay", "live: true"), ("cards", "Attack, yari"), ("aid", "Knockdown")),
    ],
)
def test_each_export_of_a_file(kind, mark, data):
    assert mark in call("export", "examples/l5r-gate.yaml", "--as", kind).stdout
    assert not data.exists()


def test_a_kept_fight_is_listed_and_found_by_its_title(tmp_path):
    call("play", written(tmp_path, DUEL), keys=["q"])
    assert "Duel (L5R), round 1" in call("export").stdout
    assert is_fight_file(call("export", "duel", "--as", "fight").stdout_bytes)


def test_a_post_starts_where_the_last_one_stopped(tmp_path):
    call("play", written(tmp_path, DUEL), keys=["1"])
    posts = [call("export", "Duel", "--as", "discord", *more).stdout for more in ([], [], ["--whole"])]
    assert ["Ren attacks Goro" in post for post in posts] == [True, False, True]


@pytest.mark.parametrize(("kind", "name"), [("library", "all.yaml"), ("xlsx", "all.xlsx"), ("csv", "all.csv")])
def test_the_library_reads_back(kind, name, data, tmp_path):
    store = Store(data)
    keep(store, "character", "l5r", "=Ren", {"name": "=Ren", "rank": 3})
    store.close()
    assert call("export", "--as", kind, "-o", tmp_path / name).exit_code == 0
    assert [(one.name, one.rank) for one in load_characters(tmp_path / name).sheets] == [("=Ren", 3)]
