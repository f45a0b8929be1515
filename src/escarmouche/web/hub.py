"""The streams that are open on fights: drawing their screens on a change, and ending them when the server stops."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from escarmouche.messages import StorageError
from escarmouche.service import GM_VIEWER, Table, Tables, Viewer

RETRY_SECONDS = 1
REFRESH_SECONDS = 10
"""Nothing tells of what another program does to the fight, so it is looked at this often all the same."""


class Drawing(NamedTuple):
    html: str
    at: float


class Watcher:
    """One stream. Only its latest drawing is kept, so one that is slow holds up no other."""

    def __init__(self, viewer: Viewer, token: str, language: str) -> None:
        self.viewer, self.token, self.language = viewer, token, language
        self.woken = asyncio.Event()
        self._news: Drawing | Exception | None = None

    def tell(self, news: Drawing | Exception) -> None:
        self._news = news
        self.woken.set()

    def take(self) -> Drawing | None:
        """What has been drawn since the last call, if anything. It raises what kept that from being drawn."""
        news, self._news = self._news, None
        self.woken.clear()
        if isinstance(news, Exception):
            raise news
        return news


Draw = Callable[[Sequence[Watcher], Table], Iterable[Drawing | Exception]]
"""What to tell each of these in turn, from the GM's table."""


class _Audience:
    """Those who watch one fight. All their screens are drawn in one turn of the fight's thread."""

    def __init__(self, tables: Tables, fight_id: str, draw: Draw) -> None:
        self.watchers: list[Watcher] = []
        self.loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._is_woken = False
        self.task = asyncio.create_task(self._keep_drawing(tables, fight_id, draw))

    def wake(self, *_: object) -> None:
        """From any thread."""
        if not self._is_woken:
            self._is_woken = True
            self.loop.call_soon_threadsafe(self._changed.set)

    async def _keep_drawing(self, tables: Tables, fight_id: str, draw: Draw) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(REFRESH_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            self._is_woken = False
            watchers = self.watchers.copy()
            try:
                await asyncio.wrap_future(tables.in_turn(fight_id, GM_VIEWER, partial(self._tell, draw, watchers)))
            except Exception as error:
                for watcher in watchers:
                    watcher.tell(error)
                if isinstance(error, StorageError):  # Another program has the database for now.
                    await asyncio.sleep(RETRY_SECONDS)
                    self.wake()

    def _tell(self, draw: Draw, watchers: Sequence[Watcher], table: Table) -> None:
        """Each screen leaves as soon as it is drawn."""
        for watcher, news in zip(watchers, draw(watchers, table), strict=True):
            self.loop.call_soon_threadsafe(watcher.tell, news)


class Hub:
    def __init__(self, tables: Tables) -> None:
        self.closing = False
        self._tables = tables
        self._audiences: dict[tuple[asyncio.AbstractEventLoop, str], _Audience] = {}

    @contextmanager
    def watching(self, fight_id: str, watcher: Watcher, draw: Draw) -> Iterator[None]:
        """Call it on the event loop. The watcher is told now, and each time that the fight may look different."""
        key = asyncio.get_running_loop(), fight_id
        if (audience := self._audiences.get(key)) is None:
            audience = self._audiences[key] = _Audience(self._tables, fight_id, draw)
        audience.watchers.append(watcher)
        try:
            with self._tables.subscribe(audience.wake, fight_id, watcher.viewer):
                audience.wake()
                yield
        finally:
            audience.watchers.remove(watcher)
            if not audience.watchers:
                del self._audiences[key]
                audience.task.cancel()

    def close(self) -> None:
        """End every stream: the server would otherwise wait for them for ever."""
        self.closing = True
        for audience in list(self._audiences.values()):
            for watcher in audience.watchers.copy():
                audience.loop.call_soon_threadsafe(watcher.woken.set)
