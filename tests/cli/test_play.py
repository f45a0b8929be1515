import os
import signal
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from escarmouche.cli.terminal.prompts import Back
from escarmouche.cli.terminal.referee import Referee
from escarmouche.cli.terminal.screen import Screen
from escarmouche.importers.encounters import load_encounter
from escarmouche.play.orders import submit
from escarmouche.play.scripts import open_at_table
from escarmouche.play.viewers import Viewer
from escarmouche.reader.encounter import read_command
from escarmouche.reader.examples import EXAMPLES, examples
from escarmouche.service import Tables
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator
from tests.cli.helpers import DUEL, call, kept_fights, written


@pytest.fixture
def duel(tmp_path):
    return written(tmp_path, DUEL)


def played(file, data, *keys, options=()):
    result = call("play", file, "--seed", 1, *options, keys=keys)
    assert result.exit_code == 0, result.output
    return result.output, kept_fights(data)[0]


@pytest.mark.parametrize(("example", "lang"), [("l5r-bridge", "fr"), ("shido-docks", "en")])
def test_enter_alone_plays_a_fight_to_its_end(example, lang, data):
    result = call("play", f"examples/{example}.yaml", "--seed", 1, keys=[""] * 1500, lang=lang)
    (fight,) = kept_fights(data)
    assert (result.exit_code, fight.state.over) == (0, True)
    assert Translator(lang)("common.fact.won", side=fight.state.winner) in result.output


def test_a_plain_attack_is_one_key_and_shows_its_odds_first(duel, data):
    output, fight = played(duel, data, "1")
    assert "Attack Goro  6k3 against TN 15, 97% to hit" in output
    assert fight.records[1].commands[0] == {"do": "attack", "who": "ren", "target": "goro"}


def test_the_form_takes_manoeuvres(duel, data):
    _, fight = played(duel, data, "2", "4", "1", "5", "1")
    assert fight.records[1].commands[0].items() >= {"increased_damage": 1, "feint": True}.items()


def test_a_refused_choice_gives_its_rule_and_can_be_forced(duel, data):
    output, fight = played(duel, data, "3", "2", "2")
    assert "(Change stance…)  " + Translator("en")("l5r.refusal.stance_first_turn") in output
    assert fight.state.fighters["ren"].stance == "full_attack"
    assert "common.fact.forced" in [fact.key for fact in fight.records[-1].facts]


def test_a_group_takes_one_stance_in_one_entry(data):
    _, fight = played("examples/l5r-bridge.yaml", data, "1", "1", "1", "1", "3")
    assert [one.stance for one in fight.state.fighters.values()] == ["attack"] * 4 + ["defense"] * 4
    assert [command["do"] for command in fight.records[-1].commands].count("stance") == 4


def test_with_no_player_marked_a_lone_fighter_is_asked_about_void(duel, data):
    _, fight = played(duel, data, "1")
    assert [(one.question.who, one.question.kind) for one in fight.asking()] == [("goro", "void_wounds")]


def test_undo_and_redo(duel, data):
    output, fight = played(duel, data, "1", "u")
    assert "Undone. Ren attacks Goro" in output
    assert (fight.head.position, fight.undone) == (1, 1)
    _, fight = played(duel, data, "1", "r")
    assert (fight.head.position, fight.undone) == (2, 0)


def test_real_dice_are_typed_in_and_a_slip_is_asked_again(duel, data):
    keys = ("20", "=10", "1", "9 9", "abc", "10+7 9 6 4 2 2", "12")
    output, fight = played(duel, data, *keys, options=["--real-dice"])
    assert "does not read as dice" in output
    assert [fact.roll.total for one in fight.records for fact in one.facts if fact.roll] == [20, 10, 32, 12]


def totals(fight):
    return [fact.roll.total for one in fight.records for fact in one.facts if fact.roll]


@pytest.mark.parametrize(
    ("text", "total"), [("8 6 4", 14), ("8+6+4", 14), ("10+7", 17), ("10+7, 9, 1", 26), ("= 9", 9)]
)
def test_faces_and_sums_are_told_apart_by_their_shape(duel, data, text, total):
    _, fight = played(duel, data, text, "10", options=["--real-dice"])
    assert totals(fight) == [total, 10]


@pytest.mark.parametrize("text", ["-3", "3.5", "=", "=3 4", "7k4", "²", "9" * 5000])
def test_doubtful_dice_are_asked_again(duel, data, text):
    _, fight = played(duel, data, text, "20", "10", options=["--real-dice"])
    assert totals(fight) == [20, 10]


@pytest.mark.parametrize(("answers", "total"), [(("", "8 6 4"), 14), (("2",), 864)])
def test_an_unlikely_sum_is_taken_only_once_it_is_confirmed(duel, data, answers, total):
    output, fight = played(duel, data, "864", *answers, "10", options=["--real-dice"])
    assert "less than once in 10,000" in output
    assert totals(fight) == [total, 10]


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (("2", "1", "12"), {"do": "damage", "target": "goro", "amount": 12}),
        (("2", "2", "3"), {"do": "heal", "target": "goro", "amount": 3}),
        (("2", "3", "2"), {"do": "condition", "target": "goro", "add": "dazed"}),
        (("2", "4"), {"do": "remove", "target": "goro"}),
        (("2", "5", "Peur", "2", "2", "-1g0", "1"), {"rounds": 2, "modifiers": [{"to": "attack", "add": "-1k0"}]}),
        (("2", "6", "1", "many", "7"), {"do": "set", "target": "goro", "wounds": 7}),
        (("2", "8"), {"do": "set", "target": "goro", "real_dice": True}),
        (("a", "c", "nom: Loup"), {"do": "add", "fighter": {"name": "Loup"}}),
        (("a", "2", "1"), {"do": "add"}),
        (("o", "2", "1"), {"do": "order", "fighters": ["goro"]}),
        (("d", "2", "d20"), {"do": "roll", "dice": "d20", "secret": True}),
        (("c", "who: ren, do: flee"), {"do": "flee", "who": "ren"}),
        (("f", "2"), {"do": "finish", "winner": "lion"}),
    ],
)
def test_the_gms_commands_are_in_reach(keys, command, duel, data):
    _, fight = played(duel, data, "g", *keys)
    assert fight.records[-1].commands[0].items() >= command.items()


def test_a_move_on_a_map_goes_towards_someone(tmp_path, data):
    file = written(tmp_path, DUEL.replace("side: lion", "side: lion, at: [0, 0]").replace("ronin", "ronin, at: [9, 0]"))
    _, fight = played(file, data, "4", "1", "2")
    assert fight.state.fighters["ren"].at == (4, 0)


def test_leaving_keeps_the_fight_and_a_new_one_leaves_it_alone(duel, data, monkeypatch):
    _, first = played(duel, data, "1", "q")
    monkeypatch.chdir(duel.parent)
    output, resumed = played(duel.name, data, "1", "q")
    assert "Take it up  Duel (L5R), round 1" in output
    assert (resumed.id, resumed.head.position) == (first.id, 2)
    played(duel, data, "n", "q")
    assert [one.head.position for one in kept_fights(data)] == [1, 2]


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no SIGINT to one process")
def test_ctrl_c_keeps_the_fight(duel, data):
    arguments = [sys.executable, "-m", "escarmouche", "play", duel, "--seed", "1", "--lang", "en"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background would otherwise pass on its own deafness to SIGINT.
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen(arguments, encoding="utf-8", **pipes, **hearing) as process:
        process.stdin.write("1\n")
        process.stdin.flush()
        assert any("Ren attacks Goro" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert "The fight is kept" in process.stdout.read()
        assert process.stderr.read() == ""
    assert played(duel, data, "1")[1].head.position == 2


def test_it_opens_a_fight_file(duel, data, tmp_path):
    _, fight = played(duel, data, "1")
    assert call("export", fight.id, "-o", tmp_path / "duel.json").exit_code == 0
    _, copy = played(tmp_path / "duel.json", data, "q")
    assert (copy.id != fight.id, copy.records) == (True, fight.records)


def test_names_are_never_markup(tmp_path, data):
    file = written(tmp_path, DUEL.replace("name: Ren", r'id: ren, name: "[red]R\t:smile:"'))
    output, _ = played(file, data, "1", "l", "g", "0", "o", "1", "n")
    assert "[red]R :smile:" in output
    assert "\t" not in output


class Monkey:
    """Picks anything from any menu, and reads every hint."""

    redraws = True
    TEXTS = ("", "", "1", "3", "12", "-4", "2,5", "1k0", "=20", "3 4", "x", "[", "name: Wolf", "{agility: 3}", "9" * 30)

    def __init__(self, seed, presses):
        self.random, self.left = Random(seed), presses

    def choose(self, title, entries, default=0):
        self._press()
        entry = entries[default] if self.random.random() < 0.4 else self.random.choice(entries)
        assert isinstance(entry.hint(), str)
        return entry.value

    def text(self, prompt):
        self._press()
        return self.random.choice(self.TEXTS)

    def _press(self):
        self.left -= 1
        if self.left < 0:
            raise EOFError
        if self.random.random() < 0.08:
            raise Back


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", 2))))
@pytest.mark.parametrize("path", examples(), ids=lambda path: path.stem)
def test_no_path_through_the_menus_crashes(path, seed):
    tables = Tables(Store(), seed=seed)
    table = tables.table(tables.start(load_encounter(path)))
    start, monkey = table.revision, Monkey(seed, 120)
    with pytest.raises(EOFError):
        while True:
            Referee(Screen(table, monkey, Translator(("fr", "en")[seed % 2]))).play()
    assert table.revision > start


def test_a_request_from_a_phone_is_ruled_on_in_the_terminal(data):
    with closing(Store(data)) as store:
        session = open_at_table(load_encounter(EXAMPLES / "shido-docks.yaml"), 1, store=store)
        stunt = {"who": "aiko", "do": "attack", "target": "rin", "text": "from the mast"}
        submit(session, [read_command(session.rules, stunt)], Viewer("seat", ("aiko",)))
    output = call("play", keys=["1", "1", "2", "3", "1"]).output
    assert "from the mast" in output
    assert kept_fights(data)[0].records[-1].commands[0] == stunt | {"bonus": 3}
