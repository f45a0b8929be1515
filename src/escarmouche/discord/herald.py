"""Keeping each channel up to date: its news in order, then its board, then its call. No fight ever waits for it."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from msgspec import Struct

from escarmouche.discord import limits
from escarmouche.discord.chronicle import Letter, Wanted, gather, outbox_of
from escarmouche.discord.components import view_of
from escarmouche.discord.records import Record
from escarmouche.discord.screens import Screen
from escarmouche.discord.ties import Tie, Ties
from escarmouche.discord.troubles import Troubles
from escarmouche.messages import Message, Refused, StorageError, say
from escarmouche.service import Tables
from escarmouche.text.catalogue import Translator

_UNKNOWN_MESSAGE, _ARCHIVED, _LOCKED, _TOO_MANY_PINS = 10008, 50083, 160005, 30003
"""Discord's error codes."""
OUT_OF_REACH = (OSError, aiohttp.ClientError, TimeoutError)


class _Shown(Struct):
    """The ids of a channel's messages. The board is that of `fight`, and the call pings `users` for its `reasons`."""

    fight: str | None = None
    board: int | None = None
    pinned: bool = False
    call: int | None = None
    reasons: list[str] = []
    users: list[int] = []
    whispered: list[str] = []
    posted: int = 0


class Herald:
    """It gathers the news even while it has no `client` to post them with."""

    def __init__(self, tables: Tables, ties: Ties, troubles: Troubles) -> None:
        self.tables, self.ties, self.troubles = tables, ties, troubles
        self.client: discord.Client | None = None
        self.tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._again: set[Hashable] = set()
        self._wanted: dict[int, Wanted] = {}
        self._contents: dict[int, str] = {}
        """By message, the digest of what it says. After a restart it is unknown, and so is written again."""
        self._boards: dict[int, tuple[int, Screen]] = {}
        """By channel, the board's message and what it should say."""
        self._deleted: set[int] = set()
        self._not_before: dict[Hashable, float] = {}

    @contextmanager
    def listening(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        with self.tables.subscribe(lambda _: loop.call_soon_threadsafe(self.wake)):
            self.wake()
            yield

    def wake(self) -> None:
        self._run("news", self._gather)

    def _run(self, name: Hashable, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Now or, if it is under way, once more afterwards."""

        async def run() -> None:
            try:
                while name in self._again:
                    self._again.discard(name)
                    await work()
            finally:
                del self.tasks[name]

        self._again.add(name)
        if name not in self.tasks:
            self.tasks[name] = asyncio.create_task(run())

    async def _gather(self) -> None:
        with self._watched("ties"):
            ties = await asyncio.to_thread(self.ties.all)
            for channel in self._wanted.keys() - {tie.channel for tie in ties}:
                self._run(channel, partial(self._deliver, channel))
                self._wanted[channel] = Wanted(self._wanted[channel].tie, is_tied=False)
                self.troubles.note(("news", channel), None)
            for tie in ties:
                with self._watched(("news", tie.channel)):
                    self._wanted[tie.channel] = await asyncio.to_thread(gather, self.tables, self.ties, tie)
                    self._run(tie.channel, partial(self._deliver, tie.channel))

    async def _deliver(self, channel_id: int) -> None:
        # What is wanted is read first: the news that leads up to it is in the outbox by then.
        wanted = self._wanted.get(channel_id)
        if self.client is None or wanted is None or self._must_wait(channel_id):
            return
        channel = self.client.get_partial_messageable(channel_id)
        record = Record(self.tables.store, _Shown, "shown", channel_id)
        with self._watched(channel_id, wanted.tie):
            if wanted.is_tied:
                await self._post_news(channel, wanted.tie)
            shown = await asyncio.to_thread(record.read)
            for step in (self._show_board, self._show_call, self._whisper, self._pin):
                before = repr(shown)
                try:
                    with self.troubles.waiting():
                        await step(channel, wanted, shown)
                finally:
                    if repr(shown) != before:
                        await asyncio.to_thread(record.write, shown)
        if not wanted.is_tied and self._wanted.get(channel_id) is wanted:
            del self._wanted[channel_id]
            self.troubles.note(channel_id, None)

    async def _post_news(self, channel: discord.PartialMessageable, tie: Tie) -> None:
        record = outbox_of(self.tables, tie)

        def posted(letter: Letter) -> None:
            with record.changing() as outbox:
                outbox.letters = [one for one in outbox.letters if one.nonce != letter.nonce]

        while letters := (await asyncio.to_thread(record.read)).letters:
            with self.troubles.waiting():
                try:
                    await channel.send(letters[0].text, nonce=letters[0].nonce)
                except discord.HTTPException as error:
                    if error.status != 400 or error.code in (_ARCHIVED, _LOCKED):
                        raise
                    # A text that Discord will never take must not hold up all that follows.
                    await channel.send(Translator(tie.language)("discord.board.refused"), nonce=letters[0].nonce)
            await asyncio.to_thread(posted, letters[0])

    async def _show_board(self, channel: discord.PartialMessageable, wanted: Wanted, shown: _Shown) -> None:
        if shown.board and shown.fight != wanted.fight:
            await self._delete(channel, shown.board)
            shown.board, shown.users = None, []
        if wanted.board and shown.board and shown.board not in self._deleted:
            self._boards[channel.id] = shown.board, wanted.board
            self._run(("board", channel.id), partial(self._edit_board, channel.id))
            return
        self._boards.pop(channel.id, None)
        self.troubles.note(("board", channel.id), None)
        if wanted.board:
            shown.board = await self._send(channel, wanted, shown, wanted.board, [])
            shown.fight, shown.pinned = wanted.fight, False

    async def _edit_board(self, channel_id: int) -> None:
        """On its own, since Discord rations the edits of a message that is over an hour old: no call waits for it."""
        about, wanted = ("board", channel_id), self._wanted.get(channel_id)
        if self.client is None or wanted is None or channel_id not in self._boards or self._must_wait(about):
            return
        id, screen = self._boards[channel_id]
        with self._watched(about, wanted.tie), self.troubles.waiting():
            if not await self._edited(self.client.get_partial_messageable(channel_id), id, screen):
                self._deleted.add(id)
                self.wake()

    async def _show_call(self, channel: discord.PartialMessageable, wanted: Wanted, shown: _Shown) -> None:
        call = wanted.call
        if call and set(call.reasons) <= set(shown.reasons) and await self._edited(channel, shown.call, call.screen):
            shown.reasons, shown.users = call.reasons, call.users
            return
        if shown.call:
            await self._delete(channel, shown.call)
            shown.call, shown.reasons = None, []
        if call:
            # Whoever is called twice running has just played, or has been notified already.
            silent = call.users == shown.users
            shown.call = await self._send(channel, wanted, shown, call.screen, call.users, silent=silent)
        shown.reasons, shown.users = (call.reasons, call.users) if call else ([], [])

    async def _whisper(self, channel: discord.PartialMessageable, wanted: Wanted, shown: _Shown) -> None:
        assert self.client
        for user, questions in wanted.whispers.items():
            if not set(questions) <= set(shown.whispered):
                try:
                    private = await self.client.create_dm(discord.Object(user))
                    await private.send(Translator(wanted.tie.language)("discord.whisper", channel=f"<#{channel.id}>"))
                except discord.HTTPException as error:
                    if error.status not in (400, 403, 404):  # These say that the user cannot be written to.
                        raise
        shown.whispered = [question for questions in wanted.whispers.values() for question in questions]

    async def _pin(self, channel: discord.PartialMessageable, wanted: Wanted, shown: _Shown) -> None:
        """It comes last, since the fight can be played without it."""
        if shown.board and not shown.pinned:
            try:
                await channel.get_partial_message(shown.board).pin()
            except discord.NotFound:
                self._contents.pop(shown.board, None)
                return
            except discord.HTTPException as error:
                if error.status == 403 or error.code == _TOO_MANY_PINS:
                    raise Refused(say("discord.trouble.cannot_pin", channel=wanted.tie.channel_name)) from error
                raise
            shown.pinned = True

    async def _send(
        self,
        channel: discord.PartialMessageable,
        wanted: Wanted,
        shown: _Shown,
        screen: Screen,
        users: list[int],
        *,
        silent: bool = False,
    ) -> int:
        text = limits.fitted(screen.lines)
        pinged = discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, users)))
        nonce = limits.digest(channel.id, wanted.tie.mark, shown.posted, screen)
        message = await channel.send(text, view=view_of(screen), allowed_mentions=pinged, nonce=nonce, silent=silent)
        self._contents[message.id] = limits.digest(screen)
        shown.posted += 1
        return message.id

    async def _edited(self, channel: discord.PartialMessageable, id: int | None, screen: Screen) -> bool:
        """False if there is no such message, or no longer."""
        if id is None or self._contents.get(id) == limits.digest(screen):
            return id is not None
        try:
            await channel.get_partial_message(id).edit(content=limits.fitted(screen.lines), view=view_of(screen))
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _ARCHIVED):
                raise
            return error.code == _ARCHIVED  # The next news reopens the thread.
        self._contents[id] = limits.digest(screen)
        return True

    async def _delete(self, channel: discord.PartialMessageable, id: int) -> None:
        with suppress(discord.NotFound):
            await channel.get_partial_message(id).delete()
        self._contents.pop(id, None)

    def _must_wait(self, about: Hashable) -> bool:
        return time.monotonic() < self._not_before.get(about, 0)

    @contextmanager
    def _watched(self, about: Hashable, tie: Tie | None = None) -> Iterator[None]:
        """What fails within the block is told to the GM, and is tried again at the next waking."""
        try:
            yield
        except Exception as error:
            if isinstance(error, discord.RateLimited):
                self._not_before[about] = time.monotonic() + error.retry_after
            self.troubles.note(about, trouble_from(error, tie.channel_name if tie else ""))
        else:
            self.troubles.note(about, None)


def trouble_from(error: Exception, channel: str = "") -> Message:
    status, code = (error.status, error.code) if isinstance(error, discord.HTTPException) else (0, 0)
    if isinstance(error, Refused | StorageError):
        return error.message
    if isinstance(error, discord.LoginFailure) or status == 401:
        return say("discord.trouble.token")
    if isinstance(error, discord.RateLimited) or status == 429:
        return say("discord.trouble.rate_limited")
    if isinstance(error, (*OUT_OF_REACH, discord.ConnectionClosed, discord.GatewayNotFound)) or status >= 500:
        return say("discord.trouble.unreachable")
    if channel and code in (_ARCHIVED, _LOCKED):
        return say("discord.trouble.locked", channel=channel)
    if channel and status in (403, 404):
        return say("discord.trouble.forbidden" if status == 403 else "discord.trouble.gone", channel=channel)
    if not status:
        logging.getLogger(__name__).error("The Discord bot failed", exc_info=error)
    return say("discord.trouble.other", cause=f"{status} {code}" if status else type(error).__name__)
