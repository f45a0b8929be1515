from tests.cli.helpers import call, kept_fights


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
