"""The words that a game lends to its abilities."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, get_args

from escarmouche.engine.events import EventName
from escarmouche.messages import Message, say

Kind = Literal["number", "dice", "truth"]


class Term(NamedTuple):
    """Something that a formula can read of a party, in a context: a number, or with `words` a set of those.

    An `open` one may hold other words too, such as the name that a user gave to a weapon.
    """

    read: Callable[[Any, Any], Any]
    words: tuple[str, ...] | None = None
    open: bool = False
    among: Callable[[frozenset[str]], Callable[[Any, Any], Any]] | None = None
    """For words that are costly to find: a `read` that may leave out all but these."""


class OutcomeKind(NamedTuple):
    """The keys that an outcome `needs` and the others that it `takes`, with the `words` that its `what` may be.

    With `dice`, its amount may be dice.
    """

    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    dice: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    terms: Mapping[str, Term]
    stats: Mapping[str, Kind]
    """What a rule can change, and whether that takes dice."""
    actions: tuple[str, ...]
    """What a rule can forbid."""
    ignorable: tuple[str, ...] = ()
    """The tags of the abilities that a rule can switch off."""
    permissions: tuple[str, ...] = ()
    """What a rule can allow."""
    outcomes: Mapping[str, OutcomeKind]
    """What an event or a use can lead to."""
    events: tuple[str, ...] = get_args(EventName)
    """Those that this game announces."""
    values: tuple[str, ...] = ()
    """The numbers that its moments bring, beside those of every game."""
    ticked: tuple[str, ...] = ("attack",)
    """The commands that take a tick."""
    traits: tuple[str, ...] = ()
    """What a check can roll."""
    conditions: tuple[str, ...] = ()
    rolls: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()
    """The keys of an entry's parts that mean nothing in this game. `who=grappler` is one value of a key."""
    section: str = "describe"
    """The section of the catalogues that has its words: see `describing`."""
    describe_more: Callable[[Any, Any], list[Message]] = lambda entry, voice: []
    """From an entry and a `Voice`, the sentences for the keys that this game adds to an entry."""
    skills: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    outcome_tags: tuple[str, ...] = ()
    """With the two above, the words that its rules know, where others may be written too."""
    any_skill: Callable[[str], Term] | None = None
    """From a skill's name, the term that `skill.NAME` is."""
    compendium: Callable[[], Mapping[str, Any]] = dict
    """The entries that come with the game, by id."""
    names_of: Callable[[str], Collection[str]] = lambda id: ()
    """The other names by which a file may call one of those."""


def unknown(noun: str, word: str, known: Collection[str]) -> Message:
    what = say(f"abilities.unknown.{noun}", word=word[:40])
    if close := get_close_matches(word[:40], known, n=1):
        return say("abilities.fault.did_you_mean", what=what, suggestion=close[0])
    return say("abilities.fault.choose_from", what=what, choices=sorted(known)[:50])
