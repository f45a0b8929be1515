import json
import os
import sys
from unittest.mock import Mock

import pytest

from escarmouche.exports.bundle import is_fight_file
from escarmouche.importers.characters import load_characters
from escarmouche.storage.saved_items import save_item
from escarmouche.storage.store import Store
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


def test_a_post_starts_where_the_last_one_stopped_and_can_be_had_again(tmp_path):
    def post(*more):
        return call("export", "Duel", "--as", "discord", *more).stdout

    call("play", written(tmp_path, DUEL), keys=["1"])
    first = post()
    assert "Ren attacks Goro" in first
    assert post() == first
    call("play", keys=["1", "g", "c", "who: gm, do: roll, dice: d20"])
    assert ("d20" in (second := post()), "Ren attacks Goro" in second) == (True, False)
    assert "Ren attacks Goro" in post("--whole")


@pytest.mark.parametrize(("kind", "name"), [("library", "all.yaml"), ("xlsx", "all.xlsx"), ("csv", "all.csv")])
def test_the_library_reads_back(kind, name, data, tmp_path):
    store = Store(data)
    save_item(store, "character", "l5r", "=Ren", {"name": "=Ren", "rank": 3})
    store.close()
    assert call("export", "--as", kind, "-o", tmp_path / name).exit_code == 0
    assert [(one.name, one.rank) for one in load_characters(tmp_path / name).sheets] == [("=Ren", 3)]


def test_a_penalty_may_stand_apart_from_its_dice():
    assert json.loads(call("roll", "7k4", "-2", "--seed", "-5", "--json").stdout)["flat"] == -2
    odds = json.loads(call("odds", "d20", "-5", "--tn", "-2", "--json").stdout)
    assert odds["chance"] == pytest.approx(0.9)


def test_auto_waits_for_the_last_arrival(tmp_path):
    fighters = "[{name: A, traits: {agility: 3}}, {name: B, traits: {agility: 3}, arrives: 150}]"
    file = written(tmp_path, f"rules: shido\nfighters: {fighters}")
    report = json.loads(call("run", file, "--auto", "--seed", 1, "--json").stdout)
    assert report["winner"] in ("a", "b")
    assert report["round"] >= 150


def test_auto_stops_within_a_round_that_has_too_many_actions(tmp_path, monkeypatch):
    monkeypatch.setattr("escarmouche.play.automation.COMMAND_LIMIT", 50)
    fighters = "[{name: A, traits: {agility: 100}}, {name: B, traits: {agility: 1}, health: 1000}]"
    file = written(tmp_path, f"rules: shido\nfighters: {fighters}")
    report = json.loads(call("run", file, "--auto", "--seed", 1, "--json").stdout)
    assert (report["round"], report["over"], len(report["rolls"])) == (1, False, 50)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_whose_name_is_not_utf_8(tmp_path):
    assert call("run", written(tmp_path, DUEL, os.fsdecode(b"d\xe9fi.yaml"))).exit_code == 0


@pytest.mark.parametrize(
    ("trouble", "status", "said"),
    [(OSError(28, "No space left on device"), 2, "(the disk is full)"), (KeyboardInterrupt(), 130, "Stopped")],
)
def test_a_full_output_or_ctrl_c_is_told_plainly(monkeypatch, trouble, status, said):
    monkeypatch.setattr("escarmouche.cli.shared.print_json", Mock(side_effect=trouble))
    result = call("roll", "7k4", "--json")
    assert result.exit_code == status
    assert said in result.stderr


def test_what_the_system_refuses_is_told_in_the_users_language(tmp_path):
    in_the_way = written(tmp_path, "not a folder", "notes.txt")
    result = call("serve", "--no-browser", "--data", in_the_way, lang="fr")
    assert result.exit_code == 2
    assert str(in_the_way) in result.stderr
    assert "un fichier occupe la place d'un dossier" in result.stderr


def test_an_export_that_cannot_be_written_leaves_the_earlier_one(tmp_path, monkeypatch):
    fight, output = written(tmp_path, DUEL), written(tmp_path, "last week", "story.md")

    def half_written(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr("pathlib.Path.write_bytes", half_written)
        assert call("export", fight, "-o", output).exit_code == 2
    assert output.read_text() == "last week"
    assert not list(tmp_path.glob(".escarmouche-*"))
    assert call("export", fight, "-o", output).exit_code == 0
    assert output.read_text(encoding="utf-8").startswith("# Duel")


@pytest.mark.parametrize(("key", "holder"), [("agilité", "traits"), ("Kenjutsu", "skills")])
def test_a_rank_beside_the_name_is_told_where_it_belongs(tmp_path, key, holder):
    result = call("run", written(tmp_path, f"rules: l5r\nfighters: [{{name: Ren, {key}: 3}}]"))
    assert result.exit_code == 2
    assert f"under “{holder}”" in result.stderr


def test_no_advice_on_what_the_gm_decides(tmp_path):
    fight = """
    rules: l5r
    live: true
    fighters:
      - {name: Ren, stance: attack, void_points: 0, weapons: [katana], skills: {kenjutsu: 3}}
      - {name: Monk, stance: attack, void_points: 0, weapons: [bo]}
    dice: {ren: {initiative: [30], attack: [60], damage: [2], contest: [90]}, monk: {initiative: [5], contest: [5]}}
    script: [{who: ren, do: attack, target: monk, disarm: true}]
    """
    result = call("advise", written(tmp_path, fight))
    assert result.exit_code == 1
    assert "for the GM to decide" in result.stderr
