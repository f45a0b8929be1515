"""What a channel should be shown. Its news waits in the database until Discord has taken it."""

import secrets
from typing import NamedTuple

from msgspec import Struct

from escarmouche.discord import limits
from escarmouche.discord.board import pinned_board, title_line
from escarmouche.discord.calls import Call, awaited, call_for, closing_call
from escarmouche.discord.records import Record
from escarmouche.discord.screens import Screen
from escarmouche.discord.ties import Tie, Ties
from escarmouche.exports.markup import MARKDOWN
from escarmouche.service import GM_VIEWER, ONLOOKER, Tables, UnknownFight, View, Viewer
from escarmouche.service.news import Post, common_view, in_messages, news_since
from escarmouche.text.catalogue import Translator, language_tag

_FIGHTS_KEPT = 5
"""The table can go back to so many, and none is told again from its start."""


class Letter(Struct):
    """Discord posts nothing twice under the same `nonce`, if it took a message and its answer was lost."""

    text: str
    nonce: str


class Outbox(Struct):
    letters: list[Letter] = []


class _Told(Struct):
    """`fights` are the latest to have been told, the last first. `posts` counts the times that there was news."""

    mark: str = ""
    fights: list[str] = []
    posts: int = 0


class Wanted(NamedTuple):
    """`whispers` are the users whom the channel cannot call, each with the questions that await them."""

    tie: Tie
    fight: str | None = None
    board: Screen | None = None
    call: Call | None = None
    whispers: dict[int, list[str]] = {}
    is_tied: bool = True


def outbox_of(tables: Tables, tie: Tie) -> Record[Outbox]:
    return Record(tables.store, Outbox, "outbox", tie.campaign)


def gather(tables: Tables, ties: Ties, tie: Tie) -> Wanted:
    """Put what is new in the outbox, and give what should follow it. Only one call may run at a time."""
    campaign = tables.campaigns.get(tie.campaign)
    t = Translator(language_tag(tie.language, campaign.rules.name), MARKDOWN.escape)
    view = _public_view(tables, campaign.fight)
    posts = _write_news(tables, tie, view, t)
    if view is None:
        return Wanted(tie)
    board = pinned_board(view, t)
    if view.over:
        is_unsettled = any(one.id == view.id for one in tables.campaigns.unsettled(campaign.id))
        return Wanted(tie, view.id, board, closing_call(view.id, t, tie.gm) if is_unsettled else None)
    players = tables.table(view.id, ONLOOKER).view() if view.viewer != ONLOOKER else view
    seats = {user: tables.table(view.id, player.viewer).view() for user, player in ties.players(tie).items()}
    whispers: dict[int, list[str]] = {}
    for user, own in ((tie.gm, tables.table(view.id, GM_VIEWER).view()), *seats.items()):
        whispers.setdefault(user, []).extend(_secret_questions(own, players))
    whose = {who: user for user, own in seats.items() for who in own.viewer.fighters}

    def seat_of(who: str) -> View:
        """Its player's own view will not do for the channel: that player may also have someone in hiding."""
        return tables.table(view.id, Viewer("call", (who,))).view()

    return Wanted(tie, view.id, board, call_for(view, awaited(players), t, tie.gm, whose, posts, seat_of), whispers)


def _write_news(tables: Tables, tie: Tie, view: View | None, t: Translator) -> int:
    """First the end of the fight that was being told, if the table has left it. Gives the count of `posts`."""

    def known_of(fight: str) -> Record[Post]:
        return Record(tables.store, Post, "known", fight)

    record = Record(tables.store, _Told, "told", tie.campaign)
    before = record.read()
    last = before.fights[0] if before.fights else None
    lines, known = list[str](), dict[str, Post]()
    for one in (view,) if view and view.id == last else (_public_view(tables, last), view):
        if one is None:
            continue
        if one.id != last:
            lines.append(title_line(one, t))
        if news := news_since(one, known_of(one.id).read(), t):
            lines += news.lines
            known[one.id] = news.told
    fights = list(dict.fromkeys([view.id, *before.fights] if view else before.fights))
    known |= dict.fromkeys(fights[_FIGHTS_KEPT:], Post())
    told = _Told(tie.mark, fights[:_FIGHTS_KEPT], before.posts + bool(lines))
    if told != before or known:
        with outbox_of(tables, tie).changing() as outbox:
            record.write(told)
            for fight, post in known.items():
                known_of(fight).write(post)
            # A channel that is tied in the middle of a fight takes it up from there.
            outbox.letters = _with(outbox.letters, lines) if before.mark == tie.mark else []
    return told.posts


def _public_view(tables: Tables, fight: str | None) -> View | None:
    try:
        return common_view(tables, fight) if fight else None
    except UnknownFight:
        return None


def _with(letters: list[Letter], lines: list[str]) -> list[Letter]:
    """A backlog is packed into few messages. The first may be on its way already, and stays as it is."""
    if not lines:
        return letters
    kept, last = (letters[:-1], letters[-1].text.splitlines()) if len(letters) > 1 else (letters, [])
    return [*kept, *(Letter(text, secrets.token_hex(10)) for text in in_messages([*last, *lines]))]


def _secret_questions(own: View, public: View) -> list[str]:
    """Those of a player who is hidden, and the rulings that such a player asks of the GM."""
    seen = {asked.id for asked in public.asking}
    mine = (asked for asked in awaited(own) if own.viewer.plays(asked.question.who) and asked.id not in seen)
    return [
        limits.digest(own.id, asked.id) for asked in mine if not own.viewer.is_gm or asked.question.kind == "ruling"
    ]
