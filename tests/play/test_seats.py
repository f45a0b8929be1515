"""What a seat may do alone, and what waits for a partner or the GM."""

import pytest

from escarmouche.messages import Refused
from escarmouche.play.seats import NotAllowed
from escarmouche.visibility.views import View
from tests.tables import ambush, asked, brawl, give, opened, seat, seen

REN, KAEL, LYRA = seat("ren"), seat("kael"), seat("lyra")


@pytest.mark.parametrize(
    ("who", "do", "arguments"),
    [
        ("aiko", "end", {}),
        ("bandit-1", "end", {}),
        ("gm", "undo", {}),
        ("gm", "accept", {}),
        ("ren", "undo", {}),
        ("ren", "damage", {"target": "bandit-1", "amount": 5}),
        ("ren", "attack", {"target": "bandit-1", "force": True}),
        ("ren", "attack", {"target": "bandit-1", "bonus": "1k0"}),
        ("ren", "attack", {"target": "bandit-1", "tn_bonus": -5}),
        ("ren", "break_free", {"tn": 5}),
        ("ren", "dice", {"sum": 40}),
    ],
)
def test_a_seat_has_nothing_that_is_anothers_or_the_gms(who, do, arguments):
    session = opened(ambush())
    before = seen(session)
    with pytest.raises(NotAllowed):
        give(session, who, do, by=REN, **arguments)
    assert seen(session) == before


def test_a_seat_may_hold_several_fighters_and_needs_no_consent_from_itself():
    session = opened(ambush())
    give(session, "aiko", "void", use="swap", target="ren", by=seat("ren", "aiko"))
    assert seen(session)["upcoming"][:2] == ["aiko", "ren"]


@pytest.mark.parametrize(
    "command",
    [
        {"do": "act", "text": "Leaps onto the roof"},
        {"do": "skill", "skill": "athletics", "trait": "agility", "tn": 0},
        {"do": "attack", "target": "bandit-1", "disarm": True, "throw_far": 1},
        {"do": "cast", "spell": {"name": "Doom", "ring": "fire", "damage": "10k10"}, "target": "bandit-1"},
    ],
)
def test_what_the_rules_leave_to_the_gm_waits_for_a_ruling(command):
    session = opened(ambush())
    before = seen(session)
    give(session, "ren", command["do"], by=REN, **{key: value for key, value in command.items() if key != "do"})
    assert asked(session) == [("ren", "turn"), ("gm", "ruling")]
    give(session, "gm", "decline")
    assert seen(session) == before
    assert View(session, REN).notices()["ren"].code == "refused"


def test_a_combo_asks_the_partner_then_the_gm_who_may_change_its_bonus():
    session = opened(brawl(dice={"lyra": {"attack": [10]}}))
    give(session, "kael", "combo", partner="lyra", by=KAEL)
    with pytest.raises(NotAllowed):
        give(session, "lyra", "accept", by=KAEL)
    give(session, "lyra", "accept", by=LYRA, changes={"bonus": 99})
    assert seen(session)["asking"][-1]["command"] == {"who": "kael", "do": "combo", "partner": "lyra", "bonus": 5}
    give(session, "gm", "accept", changes={"bonus": "3"})
    give(session, "kael", "attack", target="guard", by=KAEL)
    give(session, "guard", "react", **{"with": "none"})
    assert seen(session)["rolls"][-1]["total"] == 10 + 4 + 2 + 3


def test_a_request_lapses_once_it_could_not_be_granted():
    session = opened(brawl())
    give(session, "kael", "combo", partner="lyra", by=KAEL)
    give(session, "gm", "remove", target="lyra")
    assert asked(session) == [("kael", "turn")]
    assert View(session, KAEL).notices()["kael"].code == "lapsed"


def test_a_described_action_is_not_played_on_a_later_turn():
    session = opened(brawl({"name": "Slug", "side": "foes", "traits": {"agility": 1}}, options={"agility_tie": "gm"}))
    give(session, "gm", "set", target="kael", traits={"agility": 30})
    give(session, "kael", "act", text="Shouts", by=KAEL)
    give(session, "kael", "end", by=KAEL)
    assert asked(session) == [("kael", "turn")]


def test_a_question_id_is_never_used_again_even_after_an_undo():
    session = opened(ambush())
    first = seen(session)["asking"][0]["question"]
    give(session, "ren", "end", question=first)
    give(session, "gm", "undo")
    with pytest.raises(Refused) as refusal:
        give(session, "ren", "end", by=REN, question=first)
    assert (refusal.value.code, seen(session)["turn"]) == ("question_gone", "ren")


def test_the_gms_edits_do_not_disturb_a_player_who_is_answering():
    session = opened(ambush())
    question = seen(session)["asking"][0]["question"]
    give(session, "gm", "damage", target="bandit-3", amount=4)
    give(session, "ren", "end", by=REN, question=question)
    assert seen(session)["turn"] == "aiko"


def test_one_seats_receipt_cannot_swallow_anothers_command():
    session = opened(ambush())
    give(session, "ren", "end", by=REN, receipt="1")
    give(session, "ren", "end", by=REN, receipt="1")
    give(session, "aiko", "end", by=seat("aiko"), receipt="1")
    assert seen(session)["turn"] == "bandit-1"


def test_a_command_sent_again_is_acknowledged_even_if_its_target_has_gone_from_sight():
    session = opened(ambush())
    give(session, "ren", "attack", target="bandit-1", by=seat("ren"), receipt="once")
    give(session, "gm", "set", target="bandit-1", hidden=True)
    before = seen(session)
    give(session, "ren", "attack", target="bandit-1", by=seat("ren"), receipt="once")
    assert seen(session) == before
