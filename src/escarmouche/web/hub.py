"""Waking the pages that are open on a fight, and knowing who has one open."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

POLL_PATIENCE = 8
"""Seconds after its last request that a page with no stream still counts as connected."""


class Hub:
    """Pages listen on the event loop. Any thread may wake them, or ask who is there."""

    def __init__(self) -> None:
        self.closing = False
        self._listeners: dict[str, dict[asyncio.Event, str]] = defaultdict(dict)
        self._loops: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._polled: dict[str, dict[str, float]] = defaultdict(dict)

    @contextmanager
    def listening(self, fight_id: str, viewer_id: str) -> Iterator[asyncio.Event]:
        woken = asyncio.Event()
        self.wake(fight_id)
        self._loops[woken] = asyncio.get_running_loop()
        self._listeners[fight_id][woken] = viewer_id
        try:
            yield woken
        finally:
            del self._listeners[fight_id][woken], self._loops[woken]
            self.wake(fight_id)

    def polled(self, fight_id: str, viewer_id: str) -> None:
        self._polled[fight_id][viewer_id] = time.monotonic()

    def connected(self, fight_id: str) -> set[str]:
        recent = time.monotonic() - POLL_PATIENCE
        listeners, polled = self._listeners.get(fight_id, {}).copy(), self._polled.get(fight_id, {}).copy()
        return {*listeners.values(), *(who for who, at in polled.items() if at > recent)}

    def wake(self, fight_id: str) -> None:
        for woken in self._listeners.get(fight_id, {}).copy():
            if loop := self._loops.get(woken):
                loop.call_soon_threadsafe(woken.set)

    def close(self) -> None:
        """End every stream: the server would otherwise wait for them for ever."""
        self.closing = True
        for fight_id in self._listeners:
            self.wake(fight_id)
