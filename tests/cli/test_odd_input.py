"""Arguments that a shell lets through, and that must get an answer or a message."""

import sys
from contextlib import closing

import pytest

from escarmouche.storage.saved_items import save_item
from escarmouche.storage.store import Store
from tests.cli.helpers import DUEL, call, kept_fights, written

ATTACK = "script: [{who: ren, do: attack, target: goro}]\n"
READERS = [("run",), ("odds",), ("advise",), ("simulate", "-n", 2), ("export",)]
latin_1_names = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")


@latin_1_names
@pytest.mark.parametrize("command", READERS)
def test_a_file_whose_name_is_not_utf_8_is_read(tmp_path, command):
    assert call(*command, written(tmp_path, DUEL + ATTACK, "m\udceal\udce9e.yaml")).exit_code == 0


@latin_1_names
def test_play_takes_such_a_file_up_again(tmp_path):
    file = written(tmp_path, DUEL, "m\udceal\udce9e.yaml")
    for keys in (["e", "q"], ["1", "q"]):
        assert call("play", file, "--data", tmp_path, keys=keys).exit_code == 0
    assert [fight.head.position for fight in kept_fights(tmp_path)] == [2]


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_tn_of_400_digits_is_refused(sign):
    done = call("odds", "7k4", f"--tn={sign}{'9' * 400}")
    assert (done.exit_code, "--tn" in done.stderr) == (2, True)


def test_a_long_seed_is_printed_whole_or_refused(tmp_path):
    file = written(tmp_path, DUEL)
    assert f"seed {'9' * 400})" in call("simulate", file, "-n", 2, "--seed", "9" * 400).stdout
    assert "4000 digits" in call("simulate", file, "-n", 2, "--seed", "9" * 4299).stderr


@pytest.mark.parametrize("command", READERS)
def test_data_names_the_library_that_from_reads(tmp_path, command):
    with closing(Store(tmp_path / "mine")) as store:
        save_item(store, "character", "l5r", "Saved", {"name": "Saved", "rank": 2})
    file = written(tmp_path, DUEL.replace("name: Goro", "from: Saved, name: Goro") + ATTACK)
    assert (call(*command, file).exit_code, call(*command, file, "--data", tmp_path / "mine").exit_code) == (2, 0)
