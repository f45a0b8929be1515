"""A message and its controls, as plain data."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.discord import limits
from escarmouche.text.catalogue import Translator

T = TypeVar("T")
Scope = Literal["home", "question", "questions", "fighter", "fighters", "queue", "standing", "gm", "group"]
Style = Literal["primary", "secondary", "success", "danger"]
_ON_A_PAGE = limits.OPTIONS - 2


class Place(Struct, frozen=True, omit_defaults=True):
    """Where someone is among the private menus. With a `form`, `values` are its fields as they were shown.

    `pages` has, for each list that is too long for Discord, the page that is shown.
    """

    fight: str | None = None
    scope: Scope = "home"
    question: str | None = None
    who: str = ""
    form: str = ""
    values: dict[str, Any] = {}
    pages: dict[str, int] = {}
    companions: tuple[str, ...] = ()

    def is_same_menu(self, other: "Place") -> bool:
        return replace(self, values=other.values, pages=other.pages, companions=other.companions) == other


class Act(Struct, frozen=True, tag="act", omit_defaults=True):
    """What a control of a private message does: see `acts.py`."""

    verb: str
    what: Any = None


class Box(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    text: str = ""
    hint: str = ""
    is_long: bool = False


class Popup(Struct, frozen=True, tag="popup"):
    """Boxes to type in. `then` is done with what was typed."""

    title: str
    boxes: tuple[Box, ...]
    then: Act


class Button(NamedTuple):
    """A public message's has a string for its `act`, which means the same for ever and to anyone."""

    label: str
    act: Act | Popup | str
    style: Style = "secondary"
    disabled: bool = False


class Option(NamedTuple):
    label: str
    act: Act
    note: str = ""
    picked: bool = False


class Select(NamedTuple):
    """With `ticks`, several options may be picked: that is done first, and then the act of each."""

    placeholder: str
    options: Sequence[Option]
    ticks: Act | None = None


Row = Select | Sequence[Button]


class Screen(NamedTuple):
    """`lines` are in Markdown, and labels in plain text. One that is `to_read` may take several messages."""

    lines: Sequence[str]
    rows: Sequence[Row] = ()
    place: Place = Place()
    to_read: bool = False

    def under(self, *notices: str) -> "Screen":
        return self._replace(lines=[*notices, "", *self.lines]) if notices else self


def go_to(scope: Scope, **where: Any) -> Act:
    return Act("show", {"scope": scope, **where})


def in_runs(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def one_page(items: Sequence[T], place: Place, name: str, t: Translator, at: int = 0) -> tuple[list[T], list[Option]]:
    """What a list can hold, and the options that turn its pages. It opens on the page of the item numbered `at`."""
    if len(items) <= limits.OPTIONS:
        return list(items), []
    pages = list(in_runs(items, _ON_A_PAGE))
    page = min(place.pages.get(name, at // _ON_A_PAGE), len(pages) - 1)
    turns = [
        Option(t("discord.turn_page", page=other + 1, pages=len(pages)), Act("page", [name, other]))
        for other in dict.fromkeys(((page + 1) % len(pages), (page - 1) % len(pages)))
    ]
    return list(pages[page]), turns


def listing(placeholder: str, options: Sequence[Option], place: Place, name: str, t: Translator) -> list[Row]:
    """A row to pick one of the options from, if there are any."""
    shown, turns = one_page(options, place, name, t)
    return [Select(placeholder, [*shown, *turns])] if options else []
