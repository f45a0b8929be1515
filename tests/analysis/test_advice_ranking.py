"""The kinds of fault that benchmarks/advice.py has found in the ranking of L5R choices."""

import pytest

from escarmouche.analysis.advice import advise
from escarmouche.engine.loop import apply, questions
from escarmouche.text.catalogue import Translator
from tests.analysis.helpers import (
    ARCHER,
    BANDIT,
    NOVICE,
    OGRE,
    SAMURAI,
    SHUGENJA,
    command,
    estimated,
    red_to_act,
    rolled_open,
    roller,
    unopened,
)

EN, FR = Translator("en"), Translator("fr")
BOWMAN = {"traits": {"reflexes": 3}, "skills": {"kyujutsu": 2}, "weapons": ["yumi"]}
NO_VOID = {"void_points": 0}


def second_round(red, blue):
    """With red-1 to act, now free to change its stance."""
    rules, fight = red_to_act("l5r", red, blue)
    while fight.round == 1:
        who = rules.turn_questions(fight)[0].who
        fight = apply(rules, fight, command(rules, "end", who=who), roller(1))
    return rules, fight


def told(advice):
    assert all(FR(one.label) != EN(one.label) for one in advice)
    return [EN(one.label) for one in advice]


@pytest.mark.parametrize("archer", [ARCHER, BOWMAN])
@pytest.mark.parametrize("near", [{}, BANDIT, SAMURAI | {"armor": "heavy"}])
def test_an_archer_shoots_the_near_foe_and_is_spared_hopeless_shots(archer, near):
    far = NOVICE | {"armor": "none", "at": [145, 0]}
    advice = advise(*red_to_act("l5r", [archer | {"at": [0, 0]}], [far, near | {"at": [20, 0]}]))
    assert advice[0].commands[-1].target == "blue-2"
    assert min(one.odds.hit for one in advice if one.odds) > 0.02


def test_a_long_shot_is_advised_when_there_is_no_other():
    advice = advise(*red_to_act("l5r", [BOWMAN | {"at": [0, 0]}], [NOVICE | {"armor": "none", "at": [145, 0]}]))
    assert any(one.odds and one.odds.hit < 0.02 for one in advice)


def test_a_foe_at_its_last_wounds_is_finished_off():
    best = advise(*red_to_act("l5r", [SAMURAI | NO_VOID], [SAMURAI, OGRE | {"wounds": 79}]))[0]
    assert best.commands[-1].target == "blue-2"


def test_center_prepares_a_blow_that_would_hardly_land_now():
    hurt = BOWMAN | NO_VOID | {"wounds": 14}
    assert told(advise(*second_round([hurt], [SAMURAI])))[0].startswith("Take Center")
    assert "attack" in told(advise(*second_round([BOWMAN], [BANDIT])))[0]


def test_full_attack_costs_nothing_against_spells():
    def opening(foe):
        rules, fight = unopened("l5r", [NOVICE | {"armor": "heavy"}], [foe])
        return advise(rules, rolled_open(rules, fight, roller(1)), "red-1")[0].commands[0].stance

    fencer = {key: value for key, value in SHUGENJA.items() if key != "spells"}
    assert (opening(SHUGENJA), opening(fencer)) == ("full_attack", "attack")


def test_an_archer_at_arms_length_is_expected_to_step_back():
    def order(metres):
        red, blue = SAMURAI | NO_VOID | {"wounds": 27, "at": [0, 0]}, ARCHER | {"at": [metres, 0]}
        return told(advise(*second_round([red], [blue])))[0]

    assert order(1) == order(3) == "In Full Attack, attack Blue 1"


def test_a_poor_fighter_guards_a_caster():
    assert told(advise(*second_round([{}, SHUGENJA], [SAMURAI])))[0] == "In Defense, guard Red 2"


def test_a_foe_that_must_run_up_is_waited_for():
    def advice(metres):
        return told(advise(*red_to_act("l5r", [SAMURAI | {"at": [0, 0]}], [SAMURAI | {"at": [metres, 0]}])))

    assert advice(7)[0] == "Delay the turn, and let Blue 1 come closer"
    assert advice(40)[0] == "Close in on Blue 1" and not any("Delay" in one for one in advice(40))


def test_a_foe_that_will_run_up_anyway_is_awaited_in_center():
    advice = told(advise(*second_round([SAMURAI | {"at": [0, 0]}], [SAMURAI | {"at": [7, 0]}])))
    assert [one.split(",")[0] for one in advice[:2]] == ["Delay the turn", "Take Center"]
    assert "Close in on Blue 1" in advice[2:]


def test_void_that_a_frail_fighter_would_not_live_to_spend_goes_on_armor():
    frail = SAMURAI | {"traits": SAMURAI["traits"] | {"stamina": 2, "willpower": 2}}
    assert "Armor TN" in told(advise(*red_to_act("l5r", [frail], [SAMURAI])))[0]
    # For a sturdy one it is within a point of attacking, which only the estimate can tell apart.
    assert "Armor TN" not in told(estimated(*red_to_act("l5r", [SAMURAI], [SAMURAI]), "red-1"))[0]


def test_void_is_advised_out_of_turn_only_where_it_pays():
    assert advise(*red_to_act("l5r", [BANDIT], [SAMURAI]), "blue-1") == []
    swarmed = advise(*red_to_act("l5r", [NOVICE] * 4, [SAMURAI]), "blue-1")
    assert swarmed[0].commands[0].use == "armor_tn"


def test_void_buys_initiative_when_the_first_blow_decides():
    def advice(red, blue, known=None):
        rules, fight = red_to_act("l5r", [red], blue)
        fight = fight.copy()
        fight.to_act = tuple(sorted(fight.to_act))
        for place, who in enumerate(fight.to_act):
            fight.fighters[who].score = 24 - place
        return told(advise(rules, fight, "red-1", known=known))

    assert advice(SAMURAI, [SAMURAI]) == []
    sooner = "Spend a Void Point on Initiative, to go before Blue 2"
    assert advice(SHUGENJA, [SHUGENJA, SHUGENJA], {"red-1", "blue-2"}) == [sooner]


def test_opening_advice_is_blind_to_the_stances_already_chosen():
    rules, fight = unopened("l5r", [SAMURAI], [SAMURAI])
    fight = rolled_open(rules, fight, roller(1))
    seen = [
        advise(rules, apply(rules, fight, command(rules, "stance", who="blue-1", stance=stance), roller(1)), "red-1")
        for stance in ("attack", "full_attack", "full_defense", "center")
    ]
    assert seen[1:] == seen[:-1]


def test_a_caster_is_not_sent_towards_its_foe_after_a_spell():
    rules, fight = red_to_act("l5r", [SHUGENJA | {"at": [0, 0]}], [OGRE | {"at": [20, 0]}])
    fight = apply(rules, fight, command(rules, "cast", who="red-1", spell="Flame", target="blue-1"), roller(1))
    while fight.agenda:
        fight = apply(rules, fight, command(rules, "decline", who=questions(rules, fight)[0].who), roller(1))
    assert told(advise(rules, fight, "red-1")) == ["End the turn"]


def test_a_foe_that_can_hardly_hit_is_said_to_be_so():
    wall = SAMURAI | {"modifiers": [{"to": "armor_tn", "add": 80}]}
    assert "Blue 1 then has next to no chance" in EN(advise(*red_to_act("l5r", [wall], [BANDIT]))[0].message)
