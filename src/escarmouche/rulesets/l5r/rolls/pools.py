"""Turning a list of modifiers into the dice that are really rolled (D3, D4)."""

from collections.abc import Iterable

from escarmouche.dice.notation import parse_amount
from escarmouche.dice.rolling import Dice
from escarmouche.engine.modifiers import Modifier, Pool, nonzero

MOST_DICE = 10
SPARE_DIE_WORTH = 2


def pool(
    parts: Iterable[Modifier],
    *,
    odd_die: str = "lost",
    explode: int = 10,
    emphasis: bool = False,
    low: bool = False,
    once: int = 0,
) -> Pool:
    shown = nonzero(parts)
    asked_rolled = sum(part.rolled for part in shown)
    asked_kept = sum(part.kept for part in shown)
    rolled, kept, bonus = _ten_dice(asked_rolled, asked_kept, odd_die)
    if (rolled, kept) != (asked_rolled, asked_kept):
        key, rule = ("ten_dice", "D3") if max(asked_rolled, asked_kept) > MOST_DICE <= rolled else ("pool_limits", "D4")
        shown = (*shown, Modifier(f"l5r.part.{key}", rule, bonus, rolled - asked_rolled, kept - asked_kept))
    flat = sum(part.flat for part in shown)
    return Pool(Dice(rolled, kept, 10, explode, emphasis, low and kept < rolled, once), flat, shown)


def dice_part(key: str, rule: str, amount: str, name: str = "") -> Modifier:
    rolled, kept, flat = parse_amount(amount)
    return Modifier(key, rule, flat, rolled, kept, name=name)


def _ten_dice(rolled: int, kept: int, odd_die: str) -> tuple[int, int, int]:
    if rolled < MOST_DICE:
        return max(rolled, 1), max(min(kept, rolled), 1), 0
    kept = max(kept, 1)
    while rolled >= MOST_DICE + 2 and kept < MOST_DICE:
        rolled, kept = rolled - 2, kept + 1
    if kept >= MOST_DICE:
        return MOST_DICE, MOST_DICE, SPARE_DIE_WORTH * (rolled + kept - 2 * MOST_DICE)
    return MOST_DICE, kept, SPARE_DIE_WORTH if rolled > MOST_DICE and odd_die == "plus_two" else 0


def size_of(one: Pool) -> tuple[int, int, int]:
    """A key that sorts the pools of one roll from the worst to the best."""
    return one.dice.kept, one.dice.rolled, one.flat
