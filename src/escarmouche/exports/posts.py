"""Play by post: the latest news of a fight in the players' version, ready to paste."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from escarmouche.engine.facts import Fact
from escarmouche.exports import telling
from escarmouche.exports.markup import BBCODE, MARKDOWN, Markup, length
from escarmouche.exports.thread import earlier_posts, next_post
from escarmouche.play.session import Asked, Session
from escarmouche.play.viewers import ONLOOKER, Viewer
from escarmouche.storage.posted import Post, with_post
from escarmouche.text.catalogue import Translator, language_tag
from escarmouche.text.narration import ROUND_FACT, Narrator
from escarmouche.visibility.views import View

Style = Literal["discord", "bbcode"]
STYLES: tuple[Style, ...] = ("discord", "bbcode")
DISCORD_LENGTH = 1990
_CONTINUED = "… "


class Draft(NamedTuple):
    """A post ready to copy, by format. With nothing new, it is the last one again."""

    messages: dict[str, tuple[str, ...]]
    is_new: bool
    previous: dict[str, tuple[str, ...]]
    """The post before it, as it was copied."""
    posts: tuple[Post, ...]
    """What the table state is to hold once it has been copied."""


def draft_post(session: Session, language: str, *, whole: bool = False) -> Draft:
    """With `whole`, it tells the fight from its start. Nothing changes until `mark_copied`."""
    view = View(session, ONLOOKER)
    posts, facts = earlier_posts(session, view), view.facts()
    new = next_post(session, view, posts)
    post, before = (new, posts) if new else (posts[-1], posts[:-1])
    if whole:
        post = replace(post, news=len(facts))
    news = facts[max(len(facts) - post.news, 0) :]
    messages: dict[str, tuple[str, ...]] = {
        style: tuple(_messages(session, view, language, style, news, post)) for style in STYLES
    }
    after = with_post(posts, replace(post, messages=messages)) if new else posts
    return Draft(messages, bool(new), before[-1].messages if before else {}, after)


def mark_copied(session: Session, draft: Draft) -> None:
    if draft.posts != session.table_state.posts:
        session.amend(posts=draft.posts, copied=session.head.position)


def post_messages(session: Session, language: str, style: Style, since: int) -> list[str]:
    """A post of all but the first `since` entries, whatever earlier posts have told."""
    view = View(session, ONLOOKER)
    return _messages(session, view, language, style, view.facts(since), Post())


def _messages(session: Session, view: View, language: str, style: Style, news: list[Fact], post: Post) -> list[str]:
    """A forum gets a single message."""
    markup = MARKDOWN if style == "discord" else BBCODE
    t = Translator(language_tag(language, view.rules.name), markup.escape)
    lines = [
        markup.bold(telling.title_of(view, t)),
        *taken_back_lines(post, t, markup),
        *_news(view, t, markup, news, after_undo=bool(post.taken_back)),
        *_standing(session, view, t, markup),
    ]
    return in_messages(lines) if style == "discord" else ["\n".join(lines)]


def taken_back_lines(post: Post, t: Translator, markup: Markup) -> Iterator[str]:
    narrator = Narrator(t.tag, post.names, t.escape)

    def line(fact: Fact) -> str:
        text = narrator.line(fact)
        return Translator(t.tag)("exports.post.round_taken_back", round=text) if fact.key == ROUND_FACT else text

    if post.taken_back:
        yield from ("", markup.bold(t("exports.post.taken_back")))
        yield from markup.bullets([line(fact) for fact in post.taken_back])


def _news(view: View, t: Translator, markup: Markup, facts: list[Fact], *, after_undo: bool) -> Iterator[str]:
    for heading, lines in telling.chapters(view, t, facts):
        title = heading or (t("exports.post.instead") if after_undo else "")
        yield from ("", markup.bold(title), *lines) if title and lines else lines


def _standing(session: Session, view: View, t: Translator, markup: Markup) -> Iterator[str]:
    yield from ("", markup.bold(telling.outcome(view, t)))
    cards = map(view.card, view.names)
    yield from markup.bullets([t.escape(card.name) + t("common.colon") + telling.standing(card, t) for card in cards])
    if view.over:
        return
    yield from ("", *telling.order_of_play(view, t))
    # The partners of a combo are asked one and the same thing.
    for asked in {telling.question_text(asked.question, t): asked for asked in view.asking}.values():
        yield " ".join([markup.bold(telling.question_text(asked.question, t)), *_choices(session, view, asked, t)])
    if not view.asking:
        yield markup.bold(t("exports.post.gm_next"))


def _choices(session: Session, view: View, asked: Asked, t: Translator) -> Iterator[str]:
    """What a player may answer, as that player's own seat would list it."""
    who = asked.question.who
    if asked.request or asked.question.request or who not in view.names or not view.card(who).player:
        return
    offers = View(session, Viewer("post", (who,))).offers(who)
    if labels := dict.fromkeys(t(offer.label) for offer in offers if not offer.refusal):
        yield t("exports.post.choices") + t("common.colon") + " · ".join(labels)


def in_messages(lines: list[str]) -> list[str]:
    """As few messages as Discord's length allows."""
    messages = [""]
    for line in (piece for whole in lines for piece in _pieces(whole)):
        if length(messages[-1]) + length(line) + 1 > DISCORD_LENGTH:
            messages.append("")
        messages[-1] += line + "\n"
    return [text for message in messages if (text := message.strip())]


def _pieces(line: str) -> Iterator[str]:
    """A line that no message could hold is cut at a space if there is one, and never inside an escape."""
    while length(line) >= DISCORD_LENGTH:
        room = DISCORD_LENGTH // 2 - 1
        space = line.rfind(" ", room // 2, room)
        piece = line[:space] if space > 0 else line[:room]
        if (len(piece) - len(piece.rstrip("\\"))) % 2:
            piece = piece[:-1]
        yield piece
        line = _CONTINUED + line[len(piece) :].lstrip()
    yield line
