"""Telling subscribers that a fight has changed, and knowing who is watching it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

Listener = Callable[[str], object]
POLL_PATIENCE = 8
"""Seconds after its last poll that a viewer with no subscription still counts as connected."""


class _Subscription(NamedTuple):
    listener: Listener
    fight_id: str | None
    viewer_id: str | None


class Changes:
    def __init__(self) -> None:
        self._lock = Lock()
        self._subscriptions: dict[object, _Subscription] = {}
        self._polls: dict[tuple[str, str], float] = {}

    @contextmanager
    def subscribe(self, listener: Listener, fight_id: str | None, viewer_id: str | None) -> Iterator[None]:
        key = object()
        with self._lock:
            self._subscriptions[key] = _Subscription(listener, fight_id, viewer_id)
        try:
            if fight_id and viewer_id:
                self.announce(fight_id, but=key)
            yield
        finally:
            with self._lock:
                del self._subscriptions[key]
            if fight_id and viewer_id:
                self.announce(fight_id)

    def announce(self, fight_id: str, but: object = None) -> None:
        with self._lock:
            concerned = [
                one for key, one in self._subscriptions.items() if key is not but and one.fight_id in (None, fight_id)
            ]
        for subscription in concerned:
            try:
                subscription.listener(fight_id)
            except Exception:  # The change is already saved: one broken front end must not fail it for the others.
                logging.getLogger(__name__).exception("A subscriber failed")

    def polled(self, fight_id: str, viewer_id: str) -> None:
        with self._lock:
            self._polls[fight_id, viewer_id] = time.monotonic()

    def connected(self, fight_id: str) -> set[str]:
        recent = time.monotonic() - POLL_PATIENCE
        with self._lock:
            self._polls = {key: moment for key, moment in self._polls.items() if moment > recent}
            subscribed = {one.viewer_id for one in self._subscriptions.values() if one.fight_id == fight_id}
            polling = {viewer_id for fight, viewer_id in self._polls if fight == fight_id}
        return polling | set(filter(None, subscribed))
