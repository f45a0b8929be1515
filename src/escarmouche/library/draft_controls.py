"""The controls that an ability's form is made of.

A control's `path` leads into the draft. A page puts there what is typed or picked, and draws the form again.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from escarmouche.engine.forms import Option, Term, Wording
from escarmouche.messages import say

Path = tuple[str | int, ...]


class Menu(NamedTuple):
    """`also` is what else a choice puts in the draft, by its value: each a path and a value."""

    path: Path
    value: str
    options: Sequence[Option]
    label: Wording
    also: dict[str, list[tuple[Path, Any]]] = {}


class Typed(NamedTuple):
    path: Path
    value: Wording
    label: Wording
    hint: Wording = ""
    size: str = "short"


class Switch(NamedTuple):
    path: Path
    value: bool
    label: Wording


class Addition(NamedTuple):
    path: Path
    value: Any
    label: Wording


class Line(NamedTuple):
    """`field` is where its faults are. With a `drop`, it can be taken out."""

    label: Wording
    controls: Sequence["Menu | Typed | Switch | Addition | Wording"]
    field: Path
    drop: Path | None = None


class Box(NamedTuple):
    """`adds` are in sight, and `details` in one menu."""

    title: Wording
    field: Path
    rows: Sequence["Line | Box"]
    adds: Sequence[Addition] = ()
    details: Sequence[Addition] = ()
    drop: Path | None = None


def key_word(key: str) -> Wording:
    """A game may have its own word for a round."""
    return say("prepare.key.rounds") if key == "rounds" else Term("prepare.key", key)


def menu_of(path: Path, value: str, options: Sequence[Option], label: Wording, blank: "Wording | None" = "…") -> Menu:
    """A word that it does not offer, but that the entry has, stays."""
    kept = [Option(value, value)] if value and all(one.value != value for one in options) else []
    return Menu(path, value, [*([] if blank is None else [Option("", blank)]), *kept, *options], label)


def word_menus(
    words: Sequence[Any], path: Path, options: Sequence[Option], label: Wording, first: Wording, joint: str
) -> Iterator[Menu]:
    """One for each word, and a blank one for the next."""
    given = [(index, word) for index, word in enumerate(words) if word and isinstance(word, str)]
    for index, word in given:
        yield menu_of((*path, index), word, options, label, say("prepare.abilities.take_out"))
    left = [one for one in options if one.value not in words]
    if left:
        yield menu_of((*path, len(words)), "", left, label, say(f"prepare.abilities.{joint}_word") if given else first)
