"""Advice is legal, ranked, told in one sentence, and names nobody unknown."""

from random import Random

import pytest

from escarmouche.analysis.advice import advise, played_out
from escarmouche.analysis.odds import action_odds
from escarmouche.engine.codec import encode_fight
from escarmouche.engine.loop import apply, questions
from escarmouche.text.catalogue import Translator
from tests.analysis.helpers import (
    ADEPT,
    BANDIT,
    BRUTE,
    MASTER,
    MYSTIC,
    NOVICE,
    SAMURAI,
    SHUGENJA,
    command,
    odd_fight,
    red_to_act,
    rolled_open,
    roller,
    unopened,
)

EN, FR = Translator("en"), Translator("fr")
ROUND = [{"who": "red-1", "do": "end"}, {"who": "blue-1", "do": "end"}]


@pytest.mark.parametrize("name", ["l5r", "shido"])
def test_all_advice_can_be_followed_and_said(name):
    kinds = set()
    for seed in range(6):
        random, roll = Random(seed), roller(seed)
        rules, fight = odd_fight(name, random)
        fight = rolled_open(rules, fight, roll)
        for _ in range(14):
            if fight.over:
                break
            question, before = questions(rules, fight)[0], encode_fight(fight)
            advice = advise(rules, fight, limit=3) if question.kind not in ("roll", "break") else []
            assert advice or question.kind in ("roll", "break")
            assert encode_fight(fight) == before
            kinds.add(question.kind)
            for one in advice:
                assert EN(one.message).endswith(".") and FR(one.message) != EN(one.message)
            for order in random.choice(advice).commands if advice else [rules.tactics["plain"](fight, question)]:
                fight = apply(rules, fight, order, roll)
    assert kinds >= ({"stance", "turn", "boost", "void_wounds"} if name == "l5r" else {"turn", "react"})


def test_a_stance_comes_before_the_attack_and_shows_in_the_exposure():
    rules, fight = red_to_act("l5r", [SAMURAI], [NOVICE], ROUND)
    advice = advise(rules, fight, limit=12)
    bold = next(one for one in advice if getattr(one.commands[0], "stance", "") == "full_attack")
    steady = next(one for one in advice if one.commands[0].do == "attack")
    evading = next(one for one in advice if getattr(one.commands[0], "stance", "") == "full_defense")
    stance, attack = bold.commands
    assert bold.odds == action_odds(rules, apply(rules, fight, stance, roller(1)), attack)
    assert evading.exposure.hit < 0.1 < steady.exposure.hit < bold.exposure.hit
    answer = command(rules, "attack", who="blue-1", target="red-1", force=True)
    assert steady.exposure.hit == pytest.approx(action_odds(rules, fight, answer).hit)


def test_an_easy_target_is_worth_raises():
    rules, fight = red_to_act("l5r", [MASTER], [BANDIT | {"traits": {"stamina": 5, "willpower": 5}}])
    best = advise(rules, fight)[0].commands[-1]
    assert best.increased_damage or best.feint or best.extra_attack or best.knockdown or best.disarm


def test_a_caster_is_told_to_cast_and_the_prone_to_stand():
    assert advise(*red_to_act("l5r", [SHUGENJA], [NOVICE]))[0].commands[-1].do == "cast"
    assert advise(*red_to_act("l5r", [NOVICE | {"conditions": ["prone"]}], [NOVICE]))[0].commands[-1].do == "stand"


def test_reactions_are_ranked_and_a_combo_is_offered():
    script = [{"who": "red-1", "do": "attack", "target": "blue-1", "technique": "Net"}]
    advice = advise(*red_to_act("shido", [ADEPT], [BRUTE], script))
    assert [one.commands[0].reaction for one in advice] == ["endure", "counter", "technique"]
    assert advice[0].odds.mean_damage < advice[1].odds.mean_damage < advice[2].odds.mean_damage
    best = advise(*red_to_act("shido", [MYSTIC, ADEPT], [BRUTE]))[0]
    assert best.commands[0].do == "combo" and best.odds.hit > 0.8


@pytest.mark.parametrize(("name", "sheet"), [("l5r", SAMURAI), ("shido", ADEPT)])
def test_only_the_known_are_named(name, sheet):
    rules, fight = red_to_act(name, [sheet], [sheet | {"hidden": True}, sheet, sheet])
    for known, unknown in ((None, ["Blue 1"]), ({"red-1", "blue-3"}, ["Blue 1", "Blue 2"])):
        told = " ".join(EN(one.message) for one in advise(rules, fight, "red-1", known=known, limit=20))
        assert "Blue" in told and not any(one in told for one in unknown)


def test_playing_out_tells_a_blow_from_a_wasted_turn():
    rules, fight = red_to_act("l5r", [SAMURAI | {"void": 0}], [SAMURAI | {"void": 0, "armor": "none"}])
    advice = advise(rules, fight, limit=20)
    attack, idle = advice[0], next(one for one in advice if one.commands[0].do == "end")
    first, second, third = played_out(rules, fight, [idle, attack, advice[1]], 400, best=2, jobs=1)
    assert (first.commands, second.commands, third.win) == (attack.commands, idle.commands, None)
    assert first.win.low > second.win.high
    assert "it wins" in EN(first.message)


def test_an_opening_stance_can_be_played_out():
    rules, fight = unopened("l5r", [SAMURAI], [NOVICE])
    fight = rolled_open(rules, fight, roller(1))
    advice = played_out(rules, fight, advise(rules, fight, "blue-1"), 50, jobs=1)
    assert {one.commands[0].do for one in advice} == {"stance"}
    assert advice[0].win.share < 0.5
