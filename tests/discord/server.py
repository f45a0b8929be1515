"""A simulated Discord server with the real bot in it, a campaign, a GM and players."""

import asyncio
import logging
from contextlib import ExitStack, asynccontextmanager
from unittest.mock import patch

import discord
import simcord
import simcord.interactions

from escarmouche.discord.bot import PATROL, PERMISSIONS, Bot
from escarmouche.discord.herald import Herald
from escarmouche.discord.ties import Ties
from escarmouche.discord.troubles import Troubles
from escarmouche.library.characters import save_character
from escarmouche.library.prepared import prepared_from, save_prepared
from escarmouche.reader.encounter import read_encounter
from escarmouche.service import Tables
from escarmouche.storage.store import Store
from escarmouche.text.catalogue import Translator

BUTTON, SELECT = 2, 3


def prepare(tables, encounter):
    """A prepared fight of the game's first campaign, whose players are saved characters. Gives its id."""
    encounter = read_encounter(encounter) if isinstance(encounter, dict) else encounter
    campaign = tables.campaigns.get(encounter.rules.name)
    prepared = prepared_from(encounter, campaign)
    prepared.one_off = False
    saved = {one.sheet.name: one.id for one in tables.campaigns.party(campaign.id)}
    for entry, sheet in zip(prepared.entries, encounter.fighters, strict=True):
        if sheet.player:
            entry.library = saved.get(sheet.name) or save_character(tables.store, campaign, sheet)
            entry.base = entry.sheet
    return save_prepared(tables.store, prepared)


def controls(message, kind=None):
    found = [one for row in message.components for one in row["components"]]
    return [one for one in found if kind in (None, one["type"])]


def labels(message):
    return [one["label"] for one in controls(message, BUTTON)]


def options(message):
    return [option for one in controls(message, SELECT) for option in one["options"]]


class Person:
    """`menu` is the private message that they last had."""

    def __init__(self, server, name):
        self.server = server
        self.actor = server.guild.add_member(server.env.create_user(name))
        self.id, self.locale = self.actor.id, "en-US"
        self.menu = self.last = None
        self.received = []

    @property
    def text(self):
        return "\n".join(one.content for one in (self.menu, *self.last.followups))

    async def _do(self, interaction):
        self.server.locale = self.locale
        before = len(self.server.env.http_requests)
        self.last = await interaction
        await self.server.settle()
        requests = self.server.env.http_requests[before:]
        self.received += [one.json for one in requests if one.path.startswith(("/interactions", "/webhooks"))]
        if hasattr(self.last, "response") and self.last.response and not self.last.modal:
            self.menu = self.last.response
        return self.last

    async def slash(self, name, /, **given):
        await self._do(self.actor.slash(self.server.channel, name, **given))
        return self.text

    async def complete(self, name, option, typed=""):
        found = await self._do(self.actor.autocomplete(self.server.channel, name, option, typed))
        return {one["name"]: one["value"] for one in found}

    async def click(self, label, on=None):
        """The first button whose label starts so: of their menu, or of the message that it is `on`."""
        on = on or self.menu
        found = [one for one in controls(on, BUTTON) if one["label"].startswith(label)]
        assert found, (label, labels(on), on.content)
        await self._do(self.actor.click(on, custom_id=found[0]["custom_id"]))
        return None if self.last.modal else self.text

    async def pick(self, *starts):
        """From the one list that has options that start so."""
        for select in controls(self.menu, SELECT):
            found = [[one for one in select["options"] if one["label"].startswith(start)] for start in starts]
            if all(found):
                return await self.choose(select, [some[0]["value"] for some in found])
        raise AssertionError((starts, [one["label"] for one in options(self.menu)], self.menu.content))

    async def choose(self, select, values):
        await self._do(self.actor.select(self.menu, values, custom_id=select["custom_id"]))
        return self.text

    async def type(self, button, **by_label):
        await self.click(button)
        return await self.fill(**by_label)

    async def fill(self, **by_label):
        boxes = self.last.modal["components"]
        values = {box["component"]["custom_id"]: box["component"].get("value", "") for box in boxes}
        for start, text in by_label.items():
            values[next(box for box in boxes if box["label"].startswith(start))["component"]["custom_id"]] = text
        await self._do(self.actor.submit_modal(self.last, values))
        return self.text

    async def play(self):
        return await self.click(labels(self.server.board)[0], on=self.server.board)


class Server:
    def __init__(self, folder, seed):
        self.folder, self.seed, self.locale = folder, seed, "en-US"
        self.listening = ExitStack()
        self.store = Store(folder)
        self.players = {}

    def new_bot(self):
        self.tables = Tables(self.store, seed=self.seed)
        self.ties, self.troubles = Ties(self.tables), Troubles()
        self.herald = Herald(self.tables, self.ties, self.troubles)
        self.bot = Bot(self.herald, lambda presence: setattr(self, "presence", presence))
        return self.bot

    async def furnish(self, env):
        self.env, self.guild = env, env.create_guild("Table")
        self.channel = self.guild.create_text_channel("fight")
        self.gm, self.stranger = Person(self, "gm"), Person(self, "stranger")
        self.role = env.backend.get_guild(self.guild.id).everyone_role
        for role in env.backend.get_guild(self.guild.id).roles.values():
            role.permissions = 0
        self.allow()
        await self.listen()

    def allow(self, **changes):
        """The bot has just what its invitation asks for. simcord still pins by the permission to manage messages."""
        permissions = discord.Permissions(PERMISSIONS.value)
        permissions.update(**changes)
        permissions.manage_messages = permissions.pin_messages
        guild = self.env.backend.get_guild(self.guild.id)
        if not hasattr(self, "bot_role"):
            self.bot_role = guild.roles[self.guild.create_role("bot").id]
            self.members_role = self.guild.create_role("members", permissions=discord.Permissions.all_channel())
        self.bot_role.permissions = permissions.value
        for id, member in guild.members.items():
            member.role_ids = [self.bot_role.id if id == self.env.backend.bot_user.id else self.members_role.id]

    async def listen(self):
        self.listening.enter_context(self.herald.listening())
        await self.settle()

    async def settle(self):
        await asyncio.sleep(0)
        while self.herald.tasks:
            await asyncio.wait(list(self.herald.tasks.values()))
        await self.env.settle()

    async def wait(self):
        """Until the bot has tried again whatever failed."""
        await self.env.advance_time(PATROL + 1)
        await self.settle()

    async def restart(self, after=0, meanwhile=None):
        """Everything is read again from the disk."""
        self.listening.close()
        self.bot.patrol.cancel()
        self.herald.client = None
        await self.env.advance_time(after)
        if meanwhile:
            meanwhile()
        if self.folder:
            self.store.close()
            self.store = Store(self.folder)
        await self.env.restart_bot(self.new_bot())
        await self.listen()

    async def tie(self, campaign):
        self.campaign = campaign
        return await self.gm.slash("gm tie", code=self.ties.code_for(campaign))

    async def seat(self, name):
        self.players[name] = person = Person(self, f"player{len(self.players)}")
        self.allow()
        character = (await self.gm.complete("gm player", "character", name)).popitem()[1]
        await self.gm.slash("gm player", member=person.actor, character=character)
        return person

    async def begin(self, encounter):
        """From Discord alone, once the fight is prepared."""
        prepare(self.tables, encounter)
        await self.tie(encounter["rules"] if isinstance(encounter, dict) else encounter.rules.name)
        for character in self.tables.campaigns.party(self.campaign):
            await self.seat(character.sheet.name)
        await self.gm.slash("gm start", fight=(await self.gm.complete("gm start", "fight")).popitem()[1])

    @property
    def table(self):
        """As on the GM's page."""
        return self.tables.table(self.tables.campaigns.get(self.campaign).fight)

    async def on_the_page(self, *commands):
        self.table.submit(commands)
        await self.settle()

    @property
    def public(self):
        stored = sorted(self.env.backend.messages[self.channel.id].values(), key=lambda one: one.id)
        return [simcord.ResponseMessage(self.env, one) for one in stored if not one.is_ephemeral and one.type == 0]

    @property
    def board(self):
        [board] = [one for one in self.public if any(each["custom_id"] == "board" for each in controls(one))]
        return board

    @property
    def calls(self):
        return [one for one in self.public if one.components and "board" not in [c["custom_id"] for c in controls(one)]]

    @property
    def call(self):
        [call] = self.calls
        return call

    @property
    def story(self):
        return "\n".join(one.content for one in self.public if not one.components)

    def sent(self, method="POST"):
        """All that the bot has sent to the channel, even if it has since been deleted."""
        path = f"/channels/{self.channel.id}/messages"
        return [one.json for one in self.env.http_requests if one.method == method and one.path.startswith(path)]

    @property
    def pinged(self):
        """Those whom the last call pinged, and who are still awaited."""
        last = next(one for one in reversed(self.sent()) if one.get("components"))
        waiting = "".join(one.content for one in self.calls[-1:])
        ids = {int(id) for id in last["allowed_mentions"].get("users", ()) if f"<@{id}>" in waiting}
        return [one for one in (*self.players.values(), self.gm) if one.id in ids]

    @property
    def wrong(self):
        return " ".join(map(Translator("en"), self.troubles.all()))


class _Bugs(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


@asynccontextmanager
async def serving(encounter=None, folder=None, seed=1):
    server, usual, bugs = Server(folder, seed), simcord.interactions.base_payload, _Bugs()

    def in_their_language(*args, **keys):
        record, payload = usual(*args, **keys)
        return record, payload | {"locale": server.locale}

    logging.getLogger().addHandler(bugs)
    try:
        with patch("simcord.interactions.base_payload", in_their_language), server.listening:
            async with simcord.run(server.new_bot(), settle_timeout=120) as env:
                await server.furnish(env)
                if encounter:
                    await server.begin(encounter)
                yield server
    finally:
        logging.getLogger().removeHandler(bugs)
        server.store.close()
        assert not bugs.found, bugs.found[0]
