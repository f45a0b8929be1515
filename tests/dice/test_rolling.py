"""Reading dice notation, throwing dice, and checking a throw made elsewhere."""

from random import Random
from statistics import fmean

import pytest

from escarmouche.dice.notation import Amount, Expression, parse_amount, parse_expression
from escarmouche.dice.rolling import Dice, Throw, given_throw, plain_dice, throw
from escarmouche.messages import Unreadable
from tests.text.reading_out import read_out_message


class Loaded:
    """Gives these faces in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


def fault_of(read, *arguments):
    with pytest.raises(Unreadable) as raised:
        read(*arguments)
    (fault,) = raised.value.faults
    read_out_message(fault.message)
    return fault.message.code


@pytest.mark.parametrize(
    ("dice", "faces", "expected"),
    [
        (Dice(3, 2), [4, 9, 6], Throw(15, ((9,), (6,), (4,)))),
        (Dice(2, 1), [9, 10, 10, 3], Throw(23, ((10, 10, 3), (9,)))),
        (Dice(2, 2, explode=0), [10, 10], Throw(20, ((10,), (10,)))),
        (Dice(2, 2, explode=9), [9, 10, 8, 8], Throw(35, ((9, 10, 8), (8,)))),
        (Dice(3, 2, low=True), [10, 1, 9, 2], Throw(11, ((2,), (9,), (10, 1)))),
        (Dice(2, 2, emphasis=True), [1, 1, 1, 7], Throw(8, ((7,), (1,)))),
        (Dice(1, 1, emphasis=True), [1, 10, 1], Throw(11, ((10, 1),))),
        (plain_dice(1, 20), [20], Throw(20, ((20,),))),
    ],
    ids=["best", "same die", "unskilled", "nines", "pulled", "emphasis once", "emphasis on the first face", "d20"],
)
def test_a_throw_uses_exactly_these_faces(dice, faces, expected):
    random = Loaded(*faces)
    assert throw(dice, random) == expected
    assert not random.faces


def test_an_exploding_die_averages_five_and_a_half_over_nine_tenths():
    random = Random(1)
    assert fmean(throw(Dice(1, 1), random).sum for _ in range(20_000)) == pytest.approx(5.5 / 0.9, abs=0.1)


@pytest.mark.parametrize("dice", [Dice(7, 4), Dice(5, 2, low=True), Dice(4, 4, explode=0), Dice(6, 3, explode=9)])
def test_whatever_can_be_thrown_can_be_typed_in(dice):
    random = Random(2)
    for _ in range(300):
        thrown = throw(dice, random)
        assert given_throw(dice, [sum(die) for die in thrown.faces]).sum == thrown.sum
        assert given_throw(dice, thrown.sum) == Throw(thrown.sum)


def test_a_typed_die_is_split_into_its_explosions():
    assert given_throw(Dice(3, 2), [4, 27, 9]) == Throw(36, ((10, 10, 7), (9,), (4,)))


def test_a_sum_of_d10s_is_taken_on_trust():
    assert given_throw(Dice(2, 2, explode=0), 45).sum == 45


@pytest.mark.parametrize(
    ("dice", "given", "code"),
    [
        (Dice(5, 3), 2, "sum_too_low"),
        (plain_dice(1, 20), 0, "sum_too_low"),
        (plain_dice(1, 20), 21, "sum_too_high"),
        (Dice(3, 2), [5, 5], "wrong_count"),
        (Dice(2, 1), [0, 5], "impossible_face"),
        (Dice(2, 1, explode=0), [11, 5], "impossible_face"),
        (Dice(2, 1), [20, 5], "must_explode"),
        (Dice(2, 1, explode=9), [9, 5], "must_explode"),
    ],
)
def test_dice_that_do_not_fit(dice, given, code):
    assert fault_of(given_throw, dice, given) == code


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7k4+2", Expression(Amount(7, 4, 2))),
        (" 7G4 − 3 ", Expression(Amount(7, 4, -3))),
        ("5k3+2k1", Expression(Amount(7, 4, 0))),
        ("d20+5", Expression(Amount(1, 1, 5), 20)),
        ("3d6", Expression(Amount(3, 3, 0), 6)),
    ],
)
def test_notation(text, expected):
    assert parse_expression(text) == expected


@pytest.mark.parametrize("amount", [Amount(1, 0, 2), Amount(-1, -1), Amount(0, 0, -5), Amount(-3, 1), Amount(2, -1, 4)])
def test_a_bonus_reads_back_as_it_is_written(amount):
    assert parse_amount(str(amount)) == amount


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "not_notation") for text in ("", "7k", "k4", "7k4 2", "7k4++2", "seven")),
        *(("5", "no_dice"), ("3k0", "no_dice"), ("7k4+d6", "one_kind"), ("101k1", "too_many"), ("d1", "out_of_range")),
    ],
)
def test_what_is_no_expression(text, code):
    assert fault_of(parse_expression, text) == code
