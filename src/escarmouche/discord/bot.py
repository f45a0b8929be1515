"""The bot: it connects, registers its commands, and hands each interaction on."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from escarmouche.discord.commands import InFrench, for_everyone, for_the_gm
from escarmouche.discord.herald import OUT_OF_REACH, Herald, trouble_from
from escarmouche.discord.presence import Presence
from escarmouche.discord.replies import Interaction, Replies
from escarmouche.messages import say

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, pin_messages=True, read_message_history=True
)
"""The history is never read. Discord's documentation does not say so, but discord.js holds that pinning needs it."""
PATROL = 30
"""Seconds between two tries at what has failed. It also brings in what another program has played."""
FIRST_RETRY, _LONGEST_RETRY = 5.0, 300.0
_LONGEST_RATE_LIMIT = 30.0
"""Seconds. The library waits out a shorter one by itself."""
_BAD_TOKEN = 4004
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Bot(discord.Client):
    """It needs no privileged intent, and reads no message."""

    def __init__(self, herald: Herald, on_presence: Callable[[Presence], None]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        )
        self.herald, self._on_presence = herald, on_presence
        self._replies = Replies(herald.tables, herald.ties)
        self._is_registered = False
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in for_everyone(self._replies):
            self.tree.add_command(command)
        self.tree.add_command(for_the_gm(self._replies, herald))

    async def setup_hook(self) -> None:
        await self.tree.set_translator(InFrench())
        self.herald.client = self
        self._tell_presence()
        self.patrol.start()

    async def close(self) -> None:
        self.patrol.cancel()
        self.herald.client = None
        await super().close()

    @tasks.loop(seconds=PATROL)
    async def patrol(self) -> None:
        self.herald.wake()
        if not self._is_registered:
            try:
                await self.tree.sync()
            except (discord.DiscordException, *OUT_OF_REACH) as error:
                self.herald.troubles.note("commands", trouble_from(error))
            else:
                self._is_registered = True
                self.herald.troubles.note("commands", None)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CONTROLS:
            try:
                await self._replies.to_control(interaction)
            except Exception as error:
                _log_unless_lost(error)

    async def on_ready(self) -> None:
        self.herald.troubles.note("gateway", None)
        self._tell_presence()
        self.herald.wake()

    async def on_resumed(self) -> None:
        await self.on_ready()

    async def on_disconnect(self) -> None:
        self.herald.troubles.note("gateway", say("discord.trouble.unreachable"))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._tell_presence()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._tell_presence()

    def _tell_presence(self) -> None:
        if self.user and self.application_id:
            invitation = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
            self._on_presence(Presence(self.user.name, invitation, tuple(guild.name for guild in self.guilds)))


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        _log_unless_lost(getattr(error, "original", error))


def _log_unless_lost(error: Exception) -> None:
    """A reply that was too late, or met an outage, is lost: Discord itself tells the user to try again."""
    is_lost = isinstance(error, discord.HTTPException) and (error.status in (404, 429) or error.status >= 500)
    if not is_lost and not isinstance(error, OUT_OF_REACH):
        logging.getLogger(__name__).error("A Discord reply failed", exc_info=error)


async def stay_connected(herald: Herald, token: str, on_presence: Callable[[Presence], None]) -> None:
    """Until it is cancelled, or the token is refused. The library reconnects by itself only once it has got in."""
    wait = FIRST_RETRY
    with herald.listening():
        while True:
            try:
                async with Bot(herald, on_presence) as bot:
                    await bot.start(token)
            except Exception as error:
                is_closed_out = isinstance(error, discord.ConnectionClosed) and error.code == _BAD_TOKEN
                if is_closed_out or isinstance(error, discord.LoginFailure):
                    herald.troubles.note("gateway", say("discord.trouble.token"))
                    return
                # If its very first connection fails, the library trips over the socket that it does not have.
                cause = error.__context__ if isinstance(error, AttributeError) else error
                herald.troubles.note("gateway", trouble_from(cause if isinstance(cause, Exception) else error))
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_RETRY)
