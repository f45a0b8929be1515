"""What a rule set puts on paper, in a form that knows no rule set."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from escarmouche.messages import Message

Cell = Message | int | None
"""None stands for what the rules do not allow."""


class Grid(NamedTuple):
    """A table whose first row is its header. With `labelled`, so is its first column.

    One that is `in_words` holds sentences, and not figures.
    """

    rows: tuple[tuple[Cell, ...], ...]
    labelled: bool = True
    in_words: bool = False


class Reminder(NamedTuple):
    """A rule in a few words: two catalogue keys, and the options that change it."""

    label: str
    rule: str
    options: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Handouts:
    card: Callable[[Any, Any], list[Grid]]
    """From the setting and a sheet, all that its player needs to roll without a screen."""
    aid: dict[str, tuple[Reminder, ...]]
    """By the catalogue key of a heading."""
