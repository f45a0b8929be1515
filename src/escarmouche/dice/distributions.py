"""The exact distribution of any handful of dice."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from escarmouche.dice.keeping import chances_of
from escarmouche.dice.rolling import Dice

_RARE = 1e-14


class Distribution:
    """`chances[n]` is the chance that the kept dice sum to n. No flat modifier is in it."""

    def __init__(self, chances: Sequence[float]) -> None:
        self.chances = chances

    def at_least(self, total: int) -> float:
        tails = self._tails
        return 1.0 if total <= 0 else tails[total] if total < len(tails) else 0.0

    def between(self, low: int, high: int) -> float:
        """Both ends included."""
        return self.chances[low] if low == high else self.at_least(low) - self.at_least(high + 1)

    def quantile(self, share: float) -> int:
        """The lowest sum that this share of the rolls does not exceed."""
        return next((total for total in self.sums if self.cumulative[total] >= share - _RARE), self.sums[-1])

    def items(self) -> Iterator[tuple[int, float]]:
        return ((total, self.chances[total]) for total in self.sums if self.chances[total])

    @cached_property
    def sums(self) -> range:
        """From the lowest sum to the highest, but for a tail that comes less than once in 10¹⁴ rolls."""
        low = next(total for total, chance in enumerate(self.chances) if chance)
        return range(low, sum(tail > _RARE for tail in self._tails))

    @cached_property
    def mean(self) -> float:
        return sum(total * chance for total, chance in enumerate(self.chances))

    @cached_property
    def cumulative(self) -> list[float]:
        """It ends on exactly 1, so that `bisect(cumulative, random())` draws a sum."""
        return [*accumulate(self.chances[: self.sums[-1]]), 1.0]

    @cached_property
    def _tails(self) -> list[float]:
        # Summed from the rare end, where small chances keep their digits.
        tails = [min(tail, 1.0) for tail in accumulate(reversed(self.chances))][::-1]
        certain = next(total for total, chance in enumerate(self.chances) if chance) + 1
        return [1.0] * certain + tails[certain:]


@lru_cache(maxsize=1024)
def distribution(dice: Dice) -> Distribution:
    return Distribution(chances_of(dice))
