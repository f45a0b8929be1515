"""Telling a fight to a channel as it goes: what has happened since last time, and what has been taken back."""

from typing import NamedTuple

from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN
from escarmouche.exports.posts import in_messages, taken_back_lines
from escarmouche.exports.thread import next_post
from escarmouche.play.viewers import ONLOOKER, Viewer
from escarmouche.service.tables import Tables
from escarmouche.service.views import View
from escarmouche.storage.posted import Post, thread
from escarmouche.text.catalogue import Translator

__all__ = ["News", "Post", "common_view", "in_messages", "news_since"]

_ON_NO_SIDE = Viewer("no side", ("",))
"""The seat of a fighter that does not exist. A seat with no fighter at all would sit with the players."""


class News(NamedTuple):
    """`lines` are in Markdown. `told` is all that a reader then knows, to be given back next time."""

    lines: list[str]
    told: Post


def common_view(tables: Tables, fight: str) -> View:
    """What every player may know. If they are on several sides, that is only what each would know of a foe."""
    view = tables.table(fight, ONLOOKER).view()
    sides = {view.card(who).side for who in view.names if view.shows_sheet(who)}
    return view if len(sides) < 2 else tables.table(fight, _ON_NO_SIDE).view()


def news_since(view: View, told: Post, t: Translator) -> News | None:
    """None if the viewer would learn nothing. At first, `told` is an empty `Post`."""
    post = next_post(view._session, view, [told])
    if post is None:
        return None
    facts = view.facts_between(post.start, view.entries)
    lines = list(taken_back_lines(post, t, MARKDOWN))
    for heading, events in telling.chapters(view, t, facts[len(facts) - post.news :]):
        title = heading or (t("exports.post.instead") if post.taken_back else "")
        lines += ["", MARKDOWN.bold(title), *events] if title else events
    return News(lines, Post(entries=tuple(thread([told, post])), names=told.names | post.names))
