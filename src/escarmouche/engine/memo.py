"""Results kept for the next time that they are asked for."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
_MISSING: Any = object()


class Memo:
    """Any thread may use it. Once it holds the `most` results, it forgets them all."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._results: dict[Hashable, Any] = {}

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        """The `key` must hold all that the result depends on, and nobody may change the result."""
        # Another thread may empty it at any moment, so it is read only once.
        result: T = self._results.get(key, _MISSING)
        if result is _MISSING:
            result = work()
            if len(self._results) >= self._most:
                self._results.clear()
            self._results[key] = result
        return result
