"""Throwing a handful of dice, and checking a throw that someone else made."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from escarmouche.messages import Unreadable, say

MAX_SUM = 10_000


class Dice(NamedTuple):
    """A handful of dice. A face of `explode` or more is rolled again and added; 0 turns that off.

    A lower face of `once` or more does so too, once for each die.
    """

    rolled: int
    kept: int
    sides: int = 10
    explode: int = 10
    emphasis: bool = False
    low: bool = False
    once: int = 0

    @property
    def plain(self) -> bool:
        """Whether these are `plain_dice`, such as a d20, rather than roll-and-keep ones."""
        return self.low and self.kept == self.rolled and not self.explode

    def __str__(self) -> str:
        return f"{self.rolled if self.rolled > 1 else ''}d{self.sides}" if self.plain else f"{self.rolled}k{self.kept}"


def plain_dice(count: int, sides: int) -> Dice:
    # With every die kept `low` changes no sum; it tells 2d10 from an unskilled 2k2.
    return Dice(count, count, sides, explode=0, low=True)


class Throw(NamedTuple):
    """The sum of the kept dice and, if they are known, the faces of each die, the kept ones first."""

    sum: int
    faces: tuple[tuple[int, ...], ...] = ()


def throw(dice: Dice, random: Random) -> Throw:
    return _keep(dice, [_one_die(dice, random) for _ in range(dice.rolled)])


def given_throw(dice: Dice, given: int | Sequence[int]) -> Throw:
    """A throw made elsewhere: the sum of the kept dice, or every die with its explosions added."""
    if isinstance(given, int):
        highest = MAX_SUM if dice.explode else dice.kept * dice.sides
        # A sum of d10s is taken on trust: a table may explode dice that these rules would not.
        if not dice.kept <= given <= (MAX_SUM if dice.sides == 10 else highest):
            key = "dice.sum_too_low" if given < dice.kept else "dice.sum_too_high"
            raise Unreadable(say(key, value=given, dice=str(dice), low=dice.kept, high=highest))
        return Throw(given)
    if len(given) != dice.rolled:
        raise Unreadable(say("dice.wrong_count", given=len(given), dice=str(dice), wanted=dice.rolled))
    return _keep(dice, [_faces_of(dice, value) for value in given])


def _one_die(dice: Dice, random: Random) -> tuple[int, ...]:
    faces = [random.randint(1, dice.sides)]
    if dice.emphasis and faces[0] == 1:
        faces[0] = random.randint(1, dice.sides)
    spare = dice.once
    while (dice.explode and faces[-1] >= dice.explode) or (spare and faces[-1] >= spare):
        if not dice.explode or faces[-1] < dice.explode:
            spare = 0
        faces.append(random.randint(1, dice.sides))
    return tuple(faces)


def _faces_of(dice: Dice, value: int) -> tuple[int, ...]:
    if not 1 <= value <= (MAX_SUM if dice.explode else dice.sides * (2 if dice.once else 1)):
        raise Unreadable(say("dice.impossible_face", value=value, dice=str(dice)))
    if value == dice.once <= (dice.explode or dice.sides):
        raise Unreadable(say("dice.must_explode", value=value))
    if not dice.explode or value < dice.explode:
        return (value,)
    if dice.once or dice.explode < dice.sides < value + 1:
        return (value,)  # Nines and tens can make this sum in several ways.
    tens, last = divmod(value, dice.sides)
    if not tens or not last:
        raise Unreadable(say("dice.must_explode", value=value))
    return (*[dice.sides] * tens, last)


def _keep(dice: Dice, faces: list[tuple[int, ...]]) -> Throw:
    faces.sort(key=sum, reverse=not dice.low)
    return Throw(sum(map(sum, faces[: dice.kept])), tuple(faces))
