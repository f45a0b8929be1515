"""Answering an interaction: at once, in private, and with a kind word whatever goes wrong."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from escarmouche.discord import acts, components, limits
from escarmouche.discord.components import Kept
from escarmouche.discord.desk import Caller, Desk
from escarmouche.discord.edits import is_edit
from escarmouche.discord.panels import home
from escarmouche.discord.screens import Act, Place, Popup, Screen
from escarmouche.discord.ties import Ties
from escarmouche.exports.markup import MARKDOWN
from escarmouche.messages import EscarmoucheError, StorageError
from escarmouche.service import Tables
from escarmouche.service.news import in_messages
from escarmouche.text.catalogue import Translator

Interaction = discord.Interaction[Any]


def caller_of(interaction: Interaction) -> Caller:
    language = "fr" if interaction.locale is discord.Locale.french else "en"
    return Caller(interaction.user.id, interaction.channel_id or 0, language)


def translator_for(interaction: Interaction) -> Translator:
    return Translator(caller_of(interaction).language, MARKDOWN.escape)


class Replies:
    def __init__(self, tables: Tables, ties: Ties) -> None:
        self._tables, self._ties = tables, ties
        # The second of two clicks must find what the first has done.
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def desk(self, interaction: Interaction) -> Desk:
        return Desk(self._tables, self._ties, caller_of(interaction))

    async def at_desk(self, interaction: Interaction, work: Callable[[Desk], Screen]) -> None:
        await self.privately(interaction, lambda: work(self.desk(interaction)))

    async def privately(self, interaction: Interaction, work: Callable[[], Screen]) -> None:
        await self._reply(interaction, lambda _: work(), in_place=False)

    async def _reply(self, interaction: Interaction, work: Callable[[Kept], Screen], *, in_place: bool) -> None:
        """Nothing is done unless Discord has taken the first answer: it tells the user that a late one failed."""
        deferred = asyncio.create_task(interaction.response.defer(ephemeral=True, thinking=not in_place))
        kept = Kept(str(interaction.id), Place())
        async with self._turns[interaction.user.id]:
            await deferred
            screen = await asyncio.to_thread(_explained, interaction, partial(work, kept))
            kept.place, view = screen.place, components.view_of(screen, kept)
            try:
                if kept.acts:
                    await asyncio.to_thread(components.keep, self._tables.store, interaction.user.id, kept)
            except StorageError:
                screen = Screen([translator_for(interaction)("discord.refusal.storage")])
                view = components.view_of(screen)
        first, *others = in_messages(list(screen.lines)) if screen.to_read else [limits.fitted(screen.lines)]
        await interaction.edit_original_response(content=first, view=view)
        for text in others:
            await interaction.followup.send(text, ephemeral=True)

    async def to_control(self, interaction: Interaction) -> None:
        """A button, a list or a pop-up."""
        data: Any = interaction.data
        control = data["custom_id"]
        if not control.startswith(components.PRIVATE):
            await self.at_desk(interaction, partial(acts.public_act, control=control, receipt=str(interaction.id)))
            return
        found = await asyncio.to_thread(components.recall, self._tables.store, interaction.user.id, control)
        if found is None:
            await self._reply(interaction, lambda _: _too_old(self.desk(interaction)), in_place=True)
            return
        kept, own = found
        if isinstance(own, Popup) and interaction.type is discord.InteractionType.component:
            await interaction.response.send_modal(components.modal_of(own, control))
            return
        if isinstance(own, Popup):
            own = Act(own.then.verb, components.typed_in(own, data["components"]))
        picked = (kept.acts[int(value)] for value in data.get("values", ()))
        wanted = [one for one in (own, *picked) if isinstance(one, Act)]

        def work(redrawn: Kept) -> Screen:
            latest = components.as_edited(self._tables.store, interaction.user.id, kept)
            redrawn.edits = latest.id if all(map(is_edit, wanted)) else None
            return acts.act(self.desk(interaction), latest.place, wanted, latest.id)

        await self._reply(interaction, work, in_place=True)


def _too_old(desk: Desk) -> Screen:
    return home(desk).under(f"⚠ {desk.t('discord.refusal.stale')}")


def _explained(interaction: Interaction, work: Callable[[], Screen]) -> Screen:
    t = translator_for(interaction)
    try:
        return work()
    except StorageError:  # Its message names the GM's own folders.
        return Screen([t("discord.refusal.storage")])
    except EscarmoucheError as error:
        return Screen(t.error(error))
    except Exception:
        logging.getLogger(__name__).exception("A Discord interaction failed")
        return Screen([t("discord.refusal.bug")])
