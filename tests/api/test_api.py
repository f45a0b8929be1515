import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import escarmouche
from tests.cli.helpers import call

ROOT = Path(__file__).parents[2]
GATE = "examples/l5r-gate.yaml"


@pytest.mark.parametrize("page", ["README.md", "docs/python-api.md"])
def test_the_examples_of_the_docs_run(page, capsys, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    assert blocks
    for block in blocks:
        exec(block, {})
        assert capsys.readouterr().out


def test_importing_the_package_loads_nothing_else():
    code = "import sys, escarmouche; print([name for name in sys.modules if name.startswith('escarmouche.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
    assert dir(escarmouche) == ["Fight", "Refused", "Unreadable", "load"]


def test_whatever_is_legal_can_be_applied_undone_and_redone():
    fight = escarmouche.load(GATE, seed=1)
    before, actions = fight.report()["fighters"], fight.legal()
    assert actions == fight.legal("Maître Hachi") != []
    for action in actions:
        fight.apply(action["command"])
        after = fight.report()["fighters"]
        fight.undo()
        fight.redo()
        assert fight.report()["fighters"] == after
        fight.undo()
        assert fight.report()["fighters"] == before


def test_a_refusal_reads_as_a_sentence_and_changes_nothing():
    fight = escarmouche.load(GATE, lang="fr")
    before = fight.report()
    with pytest.raises(escarmouche.Refused, match=r"^Ce n'est pas à Akodo Ren de jouer") as refusal:
        fight.apply({"who": "ren", "do": "end"})
    assert (refusal.value.code, fight.report()) == ("not_your_turn", before)


def test_bad_data_gives_every_fault():
    with pytest.raises(escarmouche.Unreadable) as error:
        escarmouche.load({"rules": "l5r", "fighters": [{"name": "A", "weapons": ["katanna"], "rank": "x"}]}, lang="en")
    assert len(str(error.value).splitlines()) == 2
    assert "katanna" in str(error.value)


def test_a_refused_script_raises():
    data = {"rules": "l5r", "fighters": [{"name": "A"}, {"name": "B"}], "script": [{"who": "c", "do": "end"}]}
    with pytest.raises(escarmouche.Refused, match="ine 1") as refusal:
        escarmouche.load(data, lang="en")
    assert refusal.value.code == "unknown_fighter"


def test_it_gives_the_same_data_as_the_command_line():
    def printed(*arguments):
        return json.loads(call(*arguments, "--json", "--seed", 1).stdout)

    fight = escarmouche.load(GATE, seed=1, lang="en")
    assert fight.report() == printed("run", GATE)
    assert fight.advise() == printed("advise", GATE)
    for file in (GATE, "examples/shido-docks.yaml"):
        ours = escarmouche.load(file, seed=1, lang="en").simulate(20, seed=1)
        assert ours | {"seconds": 0} == printed("simulate", file, "-n", 20, "--jobs", 1) | {"seconds": 0}


def test_odds_are_exact_and_play_nothing():
    fighters = [{"name": "A", "traits": {"agility": 3}}, {"name": "B", "traits": {"agility": 2}}]
    fight = escarmouche.load({"rules": "shido", "fighters": fighters})
    assert fight.odds({"who": "a", "do": "end"}) is None
    fight.apply({"who": "a", "do": "attack", "target": "b"})
    before = fight.report()
    assert fight.odds({"who": "b", "do": "react", "with": "none"})["hit"] == pytest.approx(19 / 20)
    assert fight.report() == before
