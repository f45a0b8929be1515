import re

from tests.cli.helpers import DUEL, call, kept_fights, written


def test_enter_alone_plays_the_example_duel(data):
    result = call("play", "examples/l5r-duel.yaml", "--seed", 3, keys=[""] * 8)
    (fight,) = kept_fights(data)
    assert (fight.state.duel.first, fight.state.duel.winner) == ("sayuri", "sayuri")
    assert "Strike  10k7+5 against TN 20, 99.9% to hit" in result.output
    assert "65 · Strikes first" in result.output
    assert "Kakita Sayuri wins the duel" in result.output


def test_tactics_play_the_duel_when_it_is_handed_to_them(data):
    call("play", "examples/l5r-duel.yaml", "--seed", 3, keys=["t"] * 8)
    assert kept_fights(data)[0].state.duel.stage == "over"


def test_the_gm_opens_a_duel_from_the_menu(data, tmp_path):
    menu = call("play", written(tmp_path, DUEL), keys=["g"]).output
    key = re.search(r"(\w)\) Iaijutsu duel", menu)[1]
    call("play", written(tmp_path, DUEL + "# Another fight.", "other.yaml"), keys=["g", key, "", "2"])
    duel = kept_fights(data)[0].state.duel
    assert (duel.fighters, duel.to, duel.stage) == (("ren", "goro"), "death", "assessment")


def test_conceding_is_confirmed_first(data):
    result = call("play", "examples/l5r-duel.yaml", "--seed", 3, keys=["2", "2", "2", "", "1", "2", "2"])
    assert "Kakita Sayuri will lose the duel and yield" in result.output
    assert kept_fights(data)[0].state.duel.winner == "sayuri"
