"""The streams that are open on fights: waking them on a change, and ending them when the server stops."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from escarmouche.service import Tables, Viewer


class Hub:
    def __init__(self, tables: Tables) -> None:
        self.closing = False
        self._tables = tables
        self._wakers: set[Callable[[], None]] = set()

    @contextmanager
    def listening(self, fight_id: str, viewer: Viewer) -> Iterator[asyncio.Event]:
        """Call it on the event loop. The event is set each time that the fight may look different."""
        woken, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake(*_: object) -> None:
            loop.call_soon_threadsafe(woken.set)

        self._wakers.add(wake)
        try:
            with self._tables.subscribe(wake, fight_id, viewer):
                yield woken
        finally:
            self._wakers.discard(wake)

    def close(self) -> None:
        """End every stream: the server would otherwise wait for them for ever."""
        self.closing = True
        for wake in self._wakers.copy():
            wake()
