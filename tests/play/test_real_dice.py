"""Real dice as they are typed at a table."""

import pytest

import escarmouche
from escarmouche.messages import Refused, Unreadable
from escarmouche.visibility.views import View
from tests.tables import ambush, asked, give, opened, seat


def rolling():
    """Ren is asked for 5k3+2."""
    session = opened(ambush())
    give(session, "gm", "set", target="ren", real_dice=True)
    give(session, "ren", "attack", target="bandit-1", bonus=2)
    return session


@pytest.mark.parametrize(
    ("text", "as_total", "total"),
    [
        ("8 6 4 2 1", False, 20),
        ("8 6 4 2 1", True, 20),
        (" 8,6, 4;2\u00a01, ", False, 20),
        ("10 + 7 9 3 2 1", False, 31),
        ("1 1 1 1 1", False, 5),
        ("8+6+4+2+1", False, 20),
        ("10+7+9+3+1", False, 32),
        ("8+6+4", False, 20),
        ("10+7", False, 19),
        ("18", False, 20),
        (18, False, 20),
        ("18", True, 18),
        ("= 18", False, 18),
    ],
)
def test_text_is_read_by_its_shape(text, as_total, total):
    session = rolling()
    give(session, "ren", "dice", by=seat("ren"), text=text, as_total=as_total)
    (roll,) = View(session).rolls(1)
    assert (roll.total, roll.typed) == (total, True)


@pytest.mark.parametrize("text", ["8 6", "eight", "8+", "-3", "=", "8.6.4", "9" * 400])
def test_text_that_is_no_such_roll_changes_nothing(text):
    session = rolling()
    with pytest.raises(Unreadable):
        give(session, "ren", "dice", text=text)
    assert asked(session) == [("ren", "roll")]


@pytest.mark.parametrize(
    "reading", [{"text": "864"}, {"sum": 864}, {"total": 5}, {"text": "3"}, {"text": "86 4 3 2 1"}]
)
def test_an_unlikely_sum_is_taken_only_from_one_who_is_sure(reading):
    session = rolling()
    with pytest.raises(Refused) as refusal:
        give(session, "ren", "dice", by=seat("ren"), **reading)
    assert (refusal.value.code, refusal.value.forceable) == ("unlikely_sum", False)
    give(session, "ren", "dice", by=seat("ren"), sure=True, **reading)
    assert View(session).rolls(1)[0].typed


def test_a_program_is_taken_on_trust():
    lines = [
        {"who": "gm", "do": "set", "target": "ren", "real_dice": True},
        {"who": "ren", "do": "attack", "target": "bandit-1"},
        {"who": "ren", "do": "dice", "sum": 864},
    ]
    fight = escarmouche.load(ambush())
    for line in lines:
        fight.apply(line)
    for played in (fight, escarmouche.load(ambush(script=lines))):
        assert 864 in [roll["total"] for roll in played.report()["rolls"]]
