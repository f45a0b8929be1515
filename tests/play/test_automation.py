"""What a table does with nobody being asked."""

import pytest

from escarmouche.messages import Refused
from escarmouche.play.orders import hand_to_tactics, leave_standing_orders, play_to_the_end
from escarmouche.play.scripts import open_at_table
from escarmouche.reader.encounter import read_encounter
from escarmouche.storage.store import Store
from escarmouche.visibility.views import View
from tests.tables import ambush, asked, brawl, give, opened, queue, seat, seen

HIT = {"attack": [30], "damage": [18]}
MISS = {"attack": [2]}


def bandits_to_act(**dice):
    session = opened(ambush(dice=dice))
    give(session, "ren", "end")
    give(session, "aiko", "end")
    return session


def test_the_gms_rank_and_file_are_not_asked_about_void_unless_wanted():
    session = opened(ambush(dice={"ren": HIT, "aiko": HIT}))
    give(session, "ren", "attack", target="bandit-1")
    assert seen(session)["fighters"]["bandit-1"]["wounds"] == 18
    give(session, "ren", "end")
    give(session, "gm", "set", target="bandit-2", prompts=True)
    give(session, "aiko", "attack", target="bandit-2")
    assert asked(session) == [("bandit-2", "void_wounds")]


def test_a_spent_turn_ends_by_itself_and_one_undo_takes_back_both():
    session = opened(ambush(dice={"ren": MISS | {"attack": [3]}}))
    session.amend(auto_end=True)
    give(session, "ren", "attack", target="bandit-1")
    assert seen(session)["turn"] == "aiko"
    give(session, "gm", "undo")
    assert seen(session)["turn"] == "ren"


def test_a_turn_with_a_simple_action_left_does_not_end():
    session = opened(ambush())
    session.amend(auto_end=True)
    give(session, "ren", "move", action="simple", distance=1)
    assert seen(session)["turn"] == "ren"


def test_three_attacks_are_one_entry_and_one_undo():
    session = bandits_to_act(**{f"bandit-{n}": MISS for n in (1, 2, 3)})
    before = seen(session)
    queue(session, *({"who": f"bandit-{n}", "do": "attack", "target": "ren"} for n in (1, 2, 3)), together=True)
    after = seen(session)
    assert [roll["who"] for roll in after["rolls"] if roll["kind"] == "attack"] == ["bandit-1", "bandit-2", "bandit-3"]
    assert (after["round"], after["turn"]) == (2, "ren")
    give(session, "gm", "undo")
    assert seen(session) | {"asking": []} == before | {"asking": []}
    assert session.table_state.plans == {}


def test_a_group_attack_waits_for_a_players_void_and_then_goes_on():
    session = bandits_to_act(**{"bandit-1": HIT, "bandit-2": MISS})
    queue(session, *({"who": f"bandit-{n}", "do": "attack", "target": "ren"} for n in (1, 2)), together=True)
    assert asked(session) == [("ren", "void_wounds")]
    give(session, "ren", "accept", by=seat("ren"))
    assert (seen(session)["fighters"]["ren"]["wounds"], seen(session)["turn"]) == (8, "bandit-3")


def test_a_group_order_whose_first_command_is_refused_changes_nothing():
    session = bandits_to_act()
    with pytest.raises(Refused):
        queue(session, *({"who": f"bandit-{n}", "do": "stand"} for n in (1, 2)), together=True)
    assert session.table_state.plans == {}


def test_a_queued_action_is_played_when_its_turn_comes_and_comes_back_with_an_undo():
    session = opened(ambush(dice={"aiko": HIT}))
    queue(session, {"who": "aiko", "do": "attack", "target": "bandit-2"}, by=seat("aiko"))
    assert seen(session)["fighters"]["bandit-2"]["wounds"] == 0
    give(session, "ren", "end")
    assert (seen(session)["fighters"]["bandit-2"]["wounds"], seen(session)["turn"]) == (18, "bandit-1")
    give(session, "gm", "undo")
    assert [command.do for command in View(session).plan("aiko")] == ["attack"]
    give(session, "gm", "redo")
    assert View(session).plan("aiko") == []


@pytest.mark.parametrize("change", [{"do": "remove"}, {"do": "set", "hidden": True}])
def test_a_queued_action_that_is_no_longer_legal_is_dropped_and_its_player_told(change):
    session = opened(ambush())
    queue(session, {"who": "aiko", "do": "attack", "target": "bandit-2"}, by=seat("aiko"))
    give(session, "gm", change["do"], target="bandit-2", **{key: change[key] for key in change if key != "do"})
    give(session, "ren", "end")
    assert asked(session) == [("aiko", "turn")]
    assert View(session, seat("aiko")).notices()["aiko"].code == "dropped"
    assert View(session, seat("ren")).notices() == {}


def test_a_notice_goes_when_the_fight_ends_and_comes_back_with_an_undo():
    session = opened(ambush())
    queue(session, {"who": "aiko", "do": "attack", "target": "bandit-2"}, by=seat("aiko"))
    give(session, "gm", "remove", target="bandit-2")
    give(session, "ren", "end")
    give(session, "gm", "finish")
    assert View(session).notices() == {}
    give(session, "gm", "undo")
    assert View(session).notices()["aiko"].code == "dropped"


def test_a_queued_step_leaves_its_player_the_rest_of_the_turn():
    session = opened(ambush())
    queue(session, {"who": "aiko", "do": "move", "action": "simple", "distance": 2}, by=seat("aiko"))
    give(session, "ren", "end")
    assert (asked(session), session.state.moved) == ([("aiko", "turn")], 2)


def test_with_no_gm_a_hidden_fighter_shows_itself_as_it_acts():
    session = opened(brawl({"name": "Ninja", "side": "foes", "hidden": True, "traits": {"agility": 4}, "health": 1}))
    play_to_the_end(session)
    assert (seen(session)["over"], seen(session)["fighters"]["ninja"]["status"]) == (True, "out")


def test_a_queued_action_that_needs_a_ruling_goes_to_the_gm():
    session = opened(brawl())
    queue(session, {"who": "lyra", "do": "act", "text": "Cuts the rope"}, by=seat("lyra"))
    give(session, "kael", "end")
    assert asked(session) == [("lyra", "turn"), ("gm", "ruling")]


@pytest.mark.parametrize(("threshold", "wounds", "points"), [(15, 8, 1), (18, 18, 2)])
def test_standing_void_is_spent_above_its_threshold_only(threshold, wounds, points):
    session = bandits_to_act(**{"bandit-1": HIT})
    leave_standing_orders(session, "ren", {"void_above": threshold}, seat("ren"))
    give(session, "bandit-1", "attack", target="ren")
    ren = seen(session)["fighters"]["ren"]
    assert (ren["wounds"], ren["void_points"]) == (wounds, points)


def test_always_dodge_answers_unless_the_attack_cannot_be_dodged():
    session = opened(brawl())
    leave_standing_orders(session, "lyra", {"react": "dodge"}, seat("lyra"))
    give(session, "guard", "attack", target="lyra", force=True)
    assert asked(session) == [("kael", "turn")]
    give(session, "guard", "attack", target="lyra", force=True, no_dodge=True)
    assert asked(session) == [("lyra", "react")]


def test_tactics_play_one_turn_or_all():
    session = bandits_to_act(**{f"bandit-{n}": MISS for n in (1, 2, 3)})
    hand_to_tactics(session, seen(session)["asking"][0]["question"])
    assert (seen(session)["turn"], session.table_state.plans) == ("bandit-2", {})
    give(session, "gm", "set", target="bandit-3", auto=True)
    give(session, "bandit-2", "end")
    assert [roll["who"] for roll in seen(session)["rolls"] if roll["kind"] == "attack"] == ["bandit-1", "bandit-3"]
    assert seen(session)["round"] == 2


def test_a_script_that_is_refused_at_a_table_says_so_in_the_gms_log():
    session = open_at_table(read_encounter(ambush(script=[{"who": "aiko", "do": "end"}])), 1, store=Store())
    assert View(session).facts()[-1].args == {"line": 1}


def test_at_a_table_everyone_is_asked_for_a_stance_and_one_answer_leaves_the_others_alone():
    session = open_at_table(read_encounter(ambush()), 1, store=Store())
    ids = {question["who"]: question["question"] for question in seen(session)["asking"]}
    give(session, "ren", "stance", stance="defense", by=seat("ren"), question=ids["ren"])
    give(session, "aiko", "stance", stance="center", by=seat("aiko"), question=ids["aiko"])
    assert asked(session) == [(f"bandit-{n}", "stance") for n in (1, 2, 3)]


@pytest.mark.parametrize("reading", [{"faces": [17, 9, 3, 2, 1]}, {"sum": 29}, {"total": 31}])
def test_real_dice_are_taken_as_faces_a_sum_or_a_total(reading):
    session = opened(ambush())
    give(session, "gm", "set", target="ren", real_dice=True)
    give(session, "ren", "attack", target="bandit-1", bonus=2)
    assert seen(session)["asking"][0]["dice"] == "5k3"
    give(session, "ren", "dice", by=seat("ren"), **reading)
    (roll,) = View(session).rolls(1)
    assert (roll.total, roll.typed) == (31, True)
