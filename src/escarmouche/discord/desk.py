"""One person in one channel, for the time of one interaction."""

from functools import cached_property
from typing import NamedTuple

from escarmouche.discord.screens import Place
from escarmouche.discord.ties import Ties
from escarmouche.engine.sheets import GM
from escarmouche.exports.markup import MARKDOWN
from escarmouche.messages import Refused, say
from escarmouche.service import GM_VIEWER, ONLOOKER, Campaign, Menu, NotAllowed, Table, Tables, View
from escarmouche.service.news import common_view
from escarmouche.text.catalogue import Translator, language_tag


class Caller(NamedTuple):
    user: int
    channel: int
    language: str


class Desk:
    """`t` gives Markdown in which users' text is inert, and `plain` gives the labels of controls.

    Someone whom the GM has given no character sees what the channel sees.
    """

    def __init__(self, tables: Tables, ties: Ties, caller: Caller) -> None:
        self.tables, self.ties = tables, ties
        self.tie = ties.of_channel(caller.channel)
        self.is_gm = caller.user == self.tie.gm
        self.player = None if self.is_gm else ties.players(self.tie).get(caller.user)
        self.viewer = GM_VIEWER if self.is_gm else self.player.viewer if self.player else ONLOOKER
        language = language_tag(caller.language, self.campaign.rules.name)
        self.t, self.plain = Translator(language, MARKDOWN.escape), Translator(language)

    @cached_property
    def campaign(self) -> Campaign:
        return self.tables.campaigns.get(self.tie.campaign)

    @cached_property
    def table(self) -> Table:
        if self.campaign.fight is None:
            raise Refused(say("discord.refusal.no_fight"))
        return self.tables.table(self.campaign.fight, self.viewer)

    @cached_property
    def view(self) -> View:
        table = self.table
        return table.view() if self.is_gm or self.player else common_view(self.tables, table.id)

    def is_asked(self, menu: Menu) -> bool:
        """The GM may answer for anyone, but is asked a character's question only if that one was given to the GM."""
        who = menu.asked.question.who
        if not self.is_gm or who == GM or not self.view.card(who).player:
            return True
        own = self.ties.players(self.tie).get(self.tie.gm)
        return own is not None and self.view.sheet(who).saved_id in own.characters

    @property
    def here(self) -> Place:
        return Place(self.campaign.fight)

    def look_again(self) -> None:
        for name in ("campaign", "table", "view"):
            self.__dict__.pop(name, None)

    def must_be_gm(self) -> None:
        if not self.is_gm:
            raise NotAllowed(say("discord.refusal.gm_only"))

    def must_be_seated(self) -> None:
        if not self.is_gm and not self.player:
            raise NotAllowed(say("discord.refusal.no_character"))
