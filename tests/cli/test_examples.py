import json

import pytest

from escarmouche.importers.encounters import load_encounter
from escarmouche.play.scripts import open_encounter
from escarmouche.reader.examples import EXAMPLES, examples
from escarmouche.rulesets.l5r.model.sheet import STANCES
from escarmouche.rulesets.shido.rolls import REACTION_TRAITS
from tests.cli.helpers import call, written


def scripted(name):
    session = open_encounter(load_encounter(EXAMPLES / name))
    assert session.refused is None
    commands = [command for record in session.records for command in record.commands]
    return session, commands, {fact.key for record in session.records for fact in record.facts}


@pytest.mark.parametrize("path", examples(), ids=lambda path: path.stem)
def test_each_is_listed_printed_and_can_be_won(path, tmp_path):
    assert path.stem in call("examples").stdout
    copy = written(tmp_path, call("examples", path.stem).stdout)
    result = call("run", copy, "--auto", "--json", "--seed", 1)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["winner"]


def test_the_gate_shows_every_stance_and_manoeuvre():
    session, commands, facts = scripted("l5r-gate.yaml")
    assert {fighter.sheet.stance for fighter in session.state.fighters.values()} == set(STANCES)
    arguments = {key for command in commands if command["do"] == "attack" for key in command}
    assert arguments >= {"increased_damage", "feint", "knockdown", "disarm", "extra_attack"}
    assert facts >= {"l5r.fact.guards", "l5r.fact.disarmed"}
    assert session.state.fighters["sicaire-2"].conditions == ("prone",)


def test_the_rooftops_show_every_reaction_and_a_combo():
    _, commands, facts = scripted("shido-rooftops.yaml")
    assert {command["with"] for command in commands if command["do"] == "react"} == {*REACTION_TRAITS, "none"}
    assert "shido.fact.combo_attacks" in facts


def test_they_are_found_where_git_could_not_make_the_link(tmp_path, monkeypatch):
    written(tmp_path, "src/escarmouche/examples", "examples")
    monkeypatch.chdir(tmp_path)
    assert call("play", "examples/l5r-bridge.yaml", keys=["q"]).exit_code == 0
