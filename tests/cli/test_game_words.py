"""In French, Shīdo says "tour" and "dégâts" where L5R says "round" and "dommages"."""

import pytest

from tests.cli.helpers import call, written

DUEL = "fighters: [{name: Ren, traits: {agility: 3}}, {name: Goro, traits: {agility: 2}}]\n"
BLOW = "{who: ren, do: attack, target: goro}"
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


def test_l5r_has_the_same_name_in_french():
    call("play", "examples/l5r-bridge.yaml", keys=["q"])
    assert "(L5R), round 1" in call("play", keys=[], lang="fr").output


@pytest.mark.parametrize("command", ["odds", "advise"])
@pytest.mark.parametrize(
    ("text", "own", "other"),
    [
        (DUEL + "rules: l5r\nscript: [{who: ren, do: attack, target: goro, force: true}]", "dommage", "dégât"),
        (DUEL + f"rules: shido\nscript: [{BLOW}, {{who: goro, do: react, with: dodge}}]", "dégât", "dommage"),
    ],
)
def test_each_game_has_its_word_for_damage(tmp_path, command, text, own, other):
    output = call(command, written(tmp_path, text), "--seed", 1, lang="fr").output
    assert own in output
    assert other not in output
