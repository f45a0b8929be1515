"""Shīdo calls a round a "tour" in French."""

from tests.cli.helpers import call, written

STALEMATE = """
rules: shido
fighters:
  - {name: Kael, side: heroes, health: 9, traits: {agility: 1, endurance: 90}}
  - {name: Rin, side: foes, health: 9, traits: {agility: 1, endurance: 90}}
"""


def test_simulate():
    for options in (["-n", 20], ["--replay", 1], ["-n", 5, "--vary", "rin.health=9,10"]):
        output = call("simulate", "examples/shido-docks.yaml", "--seed", 1, *options, lang="fr").output.lower()
        assert "tour" in output
        assert "round" not in output


def test_the_round_limit(tmp_path):
    assert "en 100 tours" in call("run", written(tmp_path, STALEMATE), "--auto", "--seed", 1, lang="fr").output


def test_the_fights_to_take_up():
    call("play", "examples/shido-docks.yaml", keys=["q"])
    assert "(Shīdo), tour 1" in call("play", keys=[], lang="fr").output
