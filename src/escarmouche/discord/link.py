"""The table's link to Discord: the token, and the thread that the bot runs in."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Lock, Thread

from escarmouche.discord.presence import Presence
from escarmouche.discord.ties import Ties
from escarmouche.discord.token_file import VARIABLE, TokenFile, read_token
from escarmouche.discord.troubles import Troubles
from escarmouche.messages import Refused, StorageError, Unreadable, say
from escarmouche.service import Tables

_LEAVING = 5
"""Seconds that the bot is given to leave."""


class Link:
    """`presence` is known once Discord has taken the token."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._token = TokenFile(tables.store.path.parent if tables.store.path else None)
        self.ties = Ties(tables)
        self.troubles = Troubles()
        self.presence: Presence | None = None
        self._lock = Lock()
        self._is_running = False
        self._bot: tuple[Thread, Future[None]] | None = None

    @property
    def has_token(self) -> bool:
        try:
            return bool(self._token.text())
        except StorageError:
            return True

    @property
    def token_is_from_environment(self) -> bool:
        return self._token.is_overruled

    @contextmanager
    def running(self) -> Iterator[None]:
        """For as long as the table is served."""
        self._restart(True)
        try:
            yield
        finally:
            self._restart(False)

    def use_token(self, text: str | None) -> None:
        """With None, the token is forgotten and the bot leaves. The ties are kept."""
        if self._token.is_overruled:
            raise Refused(say("discord.page.from_environment", variable=VARIABLE))
        self._token.keep("" if text is None else read_token(text))
        self._restart()

    def _restart(self, is_running: bool | None = None) -> None:
        with self._lock:
            self._is_running = self._is_running if is_running is None else is_running
            if self._bot:
                thread, leave = self._bot
                leave.cancel()
                thread.join(_LEAVING)
            self._bot, self.presence, self.troubles = None, None, Troubles()
            if self._is_running and (token := self._usable_token()):
                leave = Future()
                thread = Thread(target=self._run, args=(token, leave, self.troubles), name="discord", daemon=True)
                self._bot = thread, leave
                thread.start()

    def _usable_token(self) -> str | None:
        try:
            return read_token(text) if (text := self._token.text()) else None
        except (StorageError, Unreadable) as error:
            self.troubles.note("token", error.message if isinstance(error, StorageError) else error.faults[0].message)
            return None

    def _run(self, token: str, leave: Future[None], troubles: Troubles) -> None:
        from escarmouche.discord.bot import stay_connected
        from escarmouche.discord.herald import Herald

        def on_presence(presence: Presence) -> None:
            if not leave.cancelled():
                self.presence = presence

        async def run() -> None:
            herald = Herald(self._tables, self.ties, troubles)
            connected = asyncio.create_task(stay_connected(herald, token, on_presence))
            await asyncio.wait([connected, asyncio.wrap_future(leave)], return_when=asyncio.FIRST_COMPLETED)
            connected.cancel()
            await asyncio.wait([connected])

        asyncio.run(run())
