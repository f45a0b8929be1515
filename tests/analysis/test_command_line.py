"""`odds`, `advise` and `simulate`, as a user calls them."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from escarmouche.cli.main import escarmouche
from tests.analysis.helpers import ADEPT, BANDIT, NOVICE

ATTACK = {"who": "ren", "do": "attack", "target": "bandit-1"}


def call(*words, status=0):
    result = CliRunner().invoke(escarmouche, [*map(str, words), "--lang", "en"], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in words else result.output


@pytest.fixture
def file(tmp_path):
    def write(*script, rules="l5r"):
        ren, bandit, kind = (NOVICE, BANDIT, "initiative") if rules == "l5r" else (ADEPT, ADEPT, "tiebreak")
        fighters = [{"name": "Ren", **ren}, {"name": "Bandit", "count": 2, **bandit}]
        dice = {"ren": {kind: [99 if rules == "l5r" else 20]}}
        path = tmp_path / "fight.json"
        path.write_text(json.dumps({"rules": rules, "fighters": fighters, "script": script, "dice": dice}))
        return path

    return write


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("6k3 --tn 25", 0.516),
        ("7g4+2 --tn 32", 0.630),
        ("6k3 --tn 25 --emphasis", 0.573),
        ("d20+5 --tn 15", 0.55),
        ("1k1 --tn 11 --explode none", 0),
        ("1k1 --tn 11 --explode 9", 0.19),
        ("2k1 --tn 10 --low", 0.01),
    ],
)
def test_odds_of_a_roll(words, chance):
    assert call("odds", *words.split(), "--json")["chance"] == pytest.approx(chance, abs=0.0005)


def test_the_ten_dice_rule_and_the_histogram():
    assert call("odds", "14k12", "--json")["mean"] == pytest.approx(10 * 55 / 9 + 12)
    assert call("odds", "d20", "--json")["chance"] is None
    lines = call("odds", "d20", "--tn", "11").splitlines()
    assert ["█" in line for line in lines[1:21]] == [False] * 10 + [True] * 10


def test_odds_of_a_script(file):
    expected = call("odds", "5k3", "--tn", "25", "--json")["chance"]
    assert call("odds", file(ATTACK | {"feint": True}), "--json")["hit"] == pytest.approx(expected)
    assert "Feint +10" in call("odds", file(ATTACK | {"feint": True}))
    react = {"who": "Bandit 1", "do": "react", "with": "none"}
    assert call("odds", file(ATTACK, react, rules="shido"), "--json")["hit"] == pytest.approx(0.95)


def test_odds_that_cannot_be_given(file, tmp_path):
    assert "empty" in call("odds", file(), status=2)
    assert "nothing to the dice" in call("odds", file({"who": "ren", "do": "end"}), status=2)
    assert "nothing to the dice" in call("odds", file(ATTACK, {"who": "gm", "do": "undo"}), status=2)
    assert "nobody" in call("odds", file(ATTACK | {"target": "nobody"}), status=1)
    assert "Line 2" in call("odds", file(ATTACK, ATTACK, ATTACK), status=1)
    assert "missing.yaml" in call("odds", tmp_path / "missing.yaml", status=2)
    assert "7x4" in call("odds", "7x4", status=2)


def test_advice(file):
    advice = call("advise", file(), "--top", "3", "-n", "20", "--json")
    assert advice["who"] == "ren" and len(advice["choices"]) == 3
    assert all(0 <= choice["win"]["share"] <= 1 for choice in advice["choices"])
    assert " 1. In Attack, attack Bandit 1" in call("advise", file())
    assert "nothing to choose" in call("advise", file(ATTACK), "--who", "Bandit 2", status=1)


def test_simulation(file):
    result = call("simulate", file(), "-n", "50", "--seed", "4", "--json")
    assert (result["fights"], set(result["wins"])) == (50, {"ren", "bandit"})
    assert result["attacks"] > 100 and result["seconds"] > 0
    told = call("simulate", file(), "--replay", result["sides"]["bandit"]["example"], "--json")
    assert told["winner"] == "bandit" and any("attacks" in line for line in told["log"])
    assert "Not modelled" in call("simulate", file(), "-n", "10")


def test_variations_and_a_fair_fight(file):
    rows = call("simulate", file(), "-n", "60", "--seed", "1", "--vary", "bandit.count=1..3", "--json")["variations"]
    shares = [row["wins"]["ren"] for row in rows]
    assert shares == sorted(shares, reverse=True) and shares[0] > shares[2] + 0.3
    assert "█" in call("simulate", file(), "-n", "10", "--vary", "options.full_defense=whole,half")
    assert call("simulate", file(), "-n", "60", "--seed", "1", "--fair", "bandit", "--json")["count"] in (1, 2)


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ("bandit.count", "not a variation"),
        ("bandit.count=6..2", "not a variation"),
        ("bandit.count=1..9999", "limit"),
        ("bandit.count=0,1", "count"),
        ("ninja.count=2", "ninja"),
        ("bandit.cuont=2", "cuont"),
        ("options.full_defense=third", "third"),
        ("options.nothing=1", "nothing"),
        ("weather=rain", "weather"),
    ],
)
def test_a_bad_variation_names_its_cause(file, vary, cause):
    assert cause in call("simulate", file(), "--vary", vary, status=2)


def test_playing_by_tactics_does_not_load_joblib(file):
    program = (
        "import sys; from escarmouche.cli.main import escarmouche;"
        "escarmouche(['run', sys.argv[1], '--auto', '--json'], standalone_mode=False);"
        "assert 'joblib' not in sys.modules"
    )
    assert json.loads(subprocess.run([sys.executable, "-c", program, file()], capture_output=True, check=True).stdout)
