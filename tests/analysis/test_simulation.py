"""The simulator: even odds for mirrored sides, the same result on any number of cores, and stopping."""

import pytest
from msgspec.structs import replace

from escarmouche.analysis.fairness import fair_counts
from escarmouche.analysis.results import estimate
from escarmouche.analysis.simulation import replay, simulate, simulating
from escarmouche.analysis.variations import fights_by_count, variations
from escarmouche.engine.codec import encode_fight
from escarmouche.messages import Unreadable
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import Narrator
from tests.analysis.helpers import (
    ADEPT,
    ARCHER,
    BANDIT,
    MYSTIC,
    NOVICE,
    OGRE,
    SAMURAI,
    SHUGENJA,
    encounter,
    red_to_act,
    unopened,
)

EN = Translator("en")


@pytest.mark.parametrize(("name", "team"), [("l5r", [NOVICE, BANDIT]), ("shido", [ADEPT, MYSTIC])])
def test_mirrored_sides_come_out_even(name, team):
    result = simulate(*unopened(name, team, team), 1000, seed=1, jobs=1)
    # Ties of Initiative go to the first listed, which is worth a point or two.
    assert result.sides["red"].wins.share - result.sides["blue"].wins.share == pytest.approx(0.02, abs=0.1)
    assert sum(side.wins.share for side in result.sides.values()) + result.draws == pytest.approx(1)
    assert sum(result.rounds.values()) == result.fights == 1000
    assert EN(result.verdict).startswith("An even fight")


def test_a_sure_win_that_may_cost_a_life_is_no_walkover():
    result = simulate(*unopened("l5r", [SAMURAI] * 4, [BANDIT | {"wounds": 20}]), 20, seed=1, jobs=1)
    assert EN(result.verdict).startswith("A walkover")
    costly = replace(result, sides=result.sides | {"red": replace(result.sides["red"], deaths=0.1)})
    assert EN(costly.verdict).startswith("An easy fight")
    deadly = replace(result, sides=result.sides | {"red": replace(result.sides["red"], deaths=0.375)})
    assert EN(deadly.verdict).startswith("A likely but costly win")


def test_the_number_of_cores_changes_nothing():
    fight = unopened("l5r", [SAMURAI, SHUGENJA], [BANDIT | {"count": 3}])
    one, two = simulate(*fight, 100, seed=3, jobs=1), simulate(*fight, 100, seed=3, jobs=2)
    other = simulate(*fight, 100, seed=4, jobs=1)
    assert replace(one, seconds=0) == replace(two, seconds=0)
    assert other.attacks != one.attacks


def test_an_estimate_sharpens_and_can_be_stopped():
    progress = simulating(*unopened("shido", [ADEPT], [MYSTIC]), 5_000_000, seed=1, jobs=2)
    shares = [next(progress).sides["red"].wins for _ in range(3)]
    progress.close()
    widths = [share.high - share.low for share in shares]
    assert widths[0] > widths[1] > widths[2]


def test_any_fight_can_be_replayed_by_its_seed():
    rules, fight = unopened("l5r", [SAMURAI, ARCHER], [OGRE])
    result = simulate(rules, fight, 60, seed=2, jobs=1)
    ends = [replay(rules, fight, 20_000_000 + index) for index in range(60)]
    assert sum(end.winner == "red" for end in ends) == round(60 * result.sides["red"].wins.share)
    assert sum(end.fighters["red-1"].wounds for end in ends) / 60 == result.fighters["red-1"].harm
    assert sum(end.fighters["red-2"].status == "dead" for end in ends) / 60 == result.fighters["red-2"].dies
    assert sum(fact.key in ("l5r.fact.hits", "l5r.fact.misses") for end in ends for fact in end.facts) == result.attacks
    lines = [Narrator("en", {}).line(fact) for fact in replay(rules, fight, result.sides["blue"].example).facts]
    assert (lines[0], lines[-1]) == ("Round 1", "Victory: blue.")


def test_a_stalemate_is_a_draw():
    wall = OGRE | {"reduction": 1000}
    result = simulate(*unopened("l5r", [wall], [wall]), 3, jobs=1)
    assert (result.draws, result.sides["red"].example) == (1, None)
    assert "stalemate" in EN(result.verdict)


def test_a_live_fight_goes_on_from_where_it_stands():
    script = [{"who": "gm", "do": "damage", "target": "blue-1", "amount": 28}]
    script += [{"who": "gm", "do": "set", "target": "red-1", "real_dice": True}]
    rules, fight = red_to_act("l5r", [NOVICE], [NOVICE | {"hidden": True, "player": True}], script)
    before = encode_fight(fight)
    result = simulate(rules, fight, 100, seed=1, jobs=1)
    assert encode_fight(fight) == before
    assert result.party == "blue" and result.fighters["blue-1"].drops > 0.9
    assert any("hidden" in EN(note) for note in result.unmodelled)


def test_one_side_cannot_be_simulated():
    with pytest.raises(Unreadable):
        simulate(*unopened("shido", [ADEPT, ADEPT], []), 10)


def test_the_interval_is_wilsons():
    assert (round(estimate(81, 263).low, 4), round(estimate(81, 263).high, 4)) == (0.2553, 0.3662)
    assert (estimate(0, 20).low, round(estimate(0, 20).high, 4)) == (0, 0.1611)


def test_variations_read_either_language_and_keep_the_rest():
    base = encounter("l5r", [SAMURAI], [BANDIT | {"name": "Bandit", "count": 3}])
    found = dict(variations(base, ["bandit.nombre=2..3", "options.full_defense=whole,half", "red-1.traits.force=5"]))
    last = found["bandit.nombre=3 options.full_defense=half red-1.traits.force=5"]
    assert [one.fighters[1].count for one in found.values()] == [2, 2, 3, 3]
    assert last.setting.options.full_defense == "half"
    assert last.fighters[0].traits == SAMURAI["traits"] | {"strength": 5}


@pytest.mark.parametrize(("red", "name"), [([SAMURAI | {"count": 2}], "blue"), ([BANDIT], "red")])
def test_the_fair_count_is_where_the_balance_tips(red, name):
    base = encounter("l5r", red, [BANDIT if name == "blue" else SAMURAI])
    *_, found = fair_counts(base.rules, fights_by_count(base, name), 60, seed=1, jobs=1)
    shares = {count: one.sides["red"].wins.share for count, one in found.trials.items()}
    assert any(
        (shares[found.count] > 0.5) != (shares.get(found.count + step, shares[found.count]) > 0.5) for step in (-1, 1)
    )
    assert EN(found.message(name)).startswith("The most even fight")
