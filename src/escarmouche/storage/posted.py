"""What the posts copied so far have told, so that the next can say what has been taken back since."""

import hashlib
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from escarmouche.engine.facts import Fact

_UNDO = "common.fact.undone"


class Told(Struct, frozen=True, array_like=True):
    """An entry of the journal: its `digest`, and the facts that the players were given of it, in brief."""

    digest: str
    facts: tuple[Fact, ...] = ()


class Post(Struct, frozen=True, omit_defaults=True):
    """The first `start` entries of the earlier posts still hold, and `entries` replace the rest."""

    start: int = 0
    entries: tuple[Told, ...] = ()
    news: int = 0
    """How many facts it tells: the last that the players could see."""
    taken_back: tuple[Fact, ...] = ()
    names: dict[str, str] = {}
    """Of the fighters in its facts, since an undo can take one out of the fight."""
    standing: str = ""
    """The digest of how everyone stood, and of what was asked."""
    messages: dict[str, tuple[str, ...]] = {}
    """By format, as they were copied. Only the latest two posts keep theirs."""


def thread(posts: Iterable[Post]) -> list[Told]:
    """The fight as a reader of all these posts knows it."""
    told: list[Told] = []
    for post in posts:
        told[post.start :] = post.entries
    return told


def with_post(posts: Sequence[Post], post: Post) -> tuple[Post, ...]:
    return (*(replace(old, messages={}) for old in posts[:-1]), *posts[-1:], post)


def in_brief(fact: Fact) -> Fact:
    """A roll becomes its total, with no breakdown: posts are written again at every command, and must stay small."""
    args = {**(fact.args or {}), **({"roll": fact.roll.total} if fact.roll else {})}
    return Fact(fact.key, fact.who, fact.target, args or None, partner=fact.partner, targets=fact.targets)


def entry_digest(facts: Iterable[Fact]) -> str:
    """Two entries with the same one tell the same events, with the same dice."""
    return digest([(in_brief(fact), fact.roll and fact.roll.throw.faces) for fact in facts if fact.key != _UNDO])


def digest(value: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(value), digest_size=6).hexdigest()
