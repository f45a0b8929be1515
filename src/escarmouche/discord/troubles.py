"""What is wrong with Discord, for the GM's pages. Any thread may use it."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from escarmouche.messages import Message, say

PATIENCE = 10
"""Seconds that Discord may take over one request before it is called slow."""


class Troubles:
    def __init__(self) -> None:
        self._known: dict[Hashable, Message] = {}
        self._waits: dict[object, float] = {}

    def note(self, about: Hashable, trouble: Message | None) -> None:
        """With None, what was wrong about that is over."""
        if trouble is None:
            self._known.pop(about, None)
        else:
            self._known[about] = trouble

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self._waits[key := object()] = time.monotonic()
        try:
            yield
        finally:
            del self._waits[key]

    def all(self) -> list[Message]:
        is_slow = any(time.monotonic() - start > PATIENCE for start in list(self._waits.values()))
        found = [*list(self._known.values()), *([say("discord.trouble.slow")] if is_slow else [])]
        return [one for place, one in enumerate(found) if one not in found[:place]]
