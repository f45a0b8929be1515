"""What `escarmouche run` promises of any script: its exit status, its report and its seed."""

import json

import pytest
from click.testing import CliRunner

from escarmouche.cli.main import escarmouche
from tests.rules.runner import encounter_of, played, report_of

ATTACK = {"who": "ren", "do": "attack", "target": "bandit"}
UNDO, REDO = ({"who": "gm", "do": do} for do in ("undo", "redo"))


def duel(*script, **dice):
    fighters = {"ren": None, "bandit": None}
    return encounter_of({"rules": "l5r", "fighters": fighters, "script": list(script), "dice": {"ren": dice}})


def run(tmp_path, encounter, *flags):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(encounter), encoding="utf-8")
    return CliRunner().invoke(escarmouche, ["run", str(path), *flags], env={"ESCARMOUCHE_DATA": str(tmp_path)})


@pytest.mark.parametrize(
    ("encounter", "status"),
    [
        (duel(ATTACK), 0),
        (duel(ATTACK | {"target": "nobody"}), 1),
        (duel(ATTACK | {"who": "nobody"}), 1),
        (duel(ATTACK | {"weapon": "tetsubo"}), 1),
        (duel({"who": "ren", "do": "draw", "weapon": "broom"}), 1),
        (duel(UNDO), 1),
        (duel({"who": "ren", "do": "dance"}), 2),
        (duel({"who": "ren", "do": "attack"}), 2),
        (duel(ATTACK | {"increased_damage": -1}), 2),
        (duel(ATTACK, attack=[[1, 2]]), 2),
    ],
)
def test_exit_status(tmp_path, encounter, status):
    result = run(tmp_path, encounter, "--json")
    assert result.exit_code == status
    assert ("errors" if status == 2 else "fighters") in json.loads(result.stdout)
    assert bool(result.stderr) == bool(status)


def test_a_refusal_gives_its_line_its_code_and_its_reason(tmp_path):
    result = run(tmp_path, duel(ATTACK, ATTACK, UNDO, attack=[9]), "--json", "--lang", "fr")
    refused = json.loads(result.stdout)["refused"]
    assert (refused["line"], refused["code"]) == (2, "no_action_left")
    assert "Action Complexe" in refused["message"]


def attack_totals(seed, *script):
    return [roll["total"] for roll in report_of(played(duel(*script), seed))["rolls"] if roll["kind"] == "attack"]


def test_redo_brings_back_the_dice_and_a_new_command_rolls_afresh():
    first, redone, again = (
        [attack_totals(seed, *script) for seed in range(8)]
        for script in ([ATTACK], [ATTACK, UNDO, REDO], [ATTACK, UNDO, ATTACK])
    )
    assert first == redone != again
    assert len(set(map(tuple, first))) > 1


def test_each_fighter_has_its_own_stream():
    end, answer = {"who": "ren", "do": "end"}, {"who": "bandit", "do": "attack", "target": "ren"}
    for seed in range(5):
        assert attack_totals(seed, ATTACK | {"tn_bonus": 100}, end, answer)[-1] == attack_totals(seed, end, answer)[-1]
