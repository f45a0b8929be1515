"""What the next post has to say, given what the earlier ones told."""

from collections.abc import Iterable, Sequence

from escarmouche.play.session import Session
from escarmouche.storage.posted import Post, Told, digest, entry_digest, in_brief, thread
from escarmouche.storage.records import Record
from escarmouche.text.narration import ROUND_FACT
from escarmouche.visibility.views import View


def earlier_posts(session: Session, view: View) -> tuple[Post, ...]:
    """A table state of format 1 knows only how far the posts went. The last is taken to have told its round."""
    table_state = session.table_state
    if table_state.posts or not table_state.copied:
        return table_state.posts
    entries = _told(view, session.journal.records()[: table_state.copied])
    rounds = [number for number, entry in enumerate(entries) if any(fact.key == ROUND_FACT for fact in entry.facts)]
    news = sum(len(entry.facts) for entry in entries[max(rounds, default=0) :])
    return (Post(entries=entries, news=news, names=view.names),)


def next_post(session: Session, view: View, posts: Sequence[Post]) -> Post | None:
    """None if the players would learn nothing from it. `view` is theirs, so no secret makes a post, or shows in one."""
    told, records = thread(posts), session.records
    start = _shared_length((entry.digest for entry in told), (entry_digest(record.facts) for record in records))
    entries = _told(view, records[start:])
    old, new = ([fact for entry in some for fact in entry.facts] for some in (told[start:], entries))
    # What was undone and then played again, to the same result, still stands.
    same = _shared_length(old, new)
    taken_back, news, standing = tuple(old[same:]), len(new) - same, _standing(view)
    if posts and not taken_back and not news and posts[-1].standing in ("", standing):
        return None
    names = {who: name for post in posts for who, name in post.names.items()}
    named = {who: names.get(who, who) for fact in taken_back for who in fact.named}
    named = {who: view.names[who] for fact in new for who in fact.named} | named
    return Post(start, entries, news, taken_back, named, standing)


def _told(view: View, records: Iterable[Record]) -> tuple[Told, ...]:
    return tuple(
        Told(entry_digest(record.facts), tuple(map(in_brief, view.as_seen(record.facts)))) for record in records
    )


def _standing(view: View) -> str:
    asked = [(one.question.who, one.question.prompt, one.question.request) for one in view.asking]
    return digest([list(map(view.card, view.names)), view.upcoming, view.waiting, asked, view.over, view.winner])


def _shared_length(first: Iterable[object], second: Iterable[object]) -> int:
    length = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        length += 1
    return length
