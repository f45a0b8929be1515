"""What a menu is, and its plainest form: numbered lines, answered on standard input."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import click

from escarmouche.text.catalogue import Translator

T = TypeVar("T")


class Back(Exception):
    """The user has left a menu without choosing."""


@dataclass(frozen=True)
class Entry(Generic[T]):
    """One with a `key` is chosen by that letter, and has no number. With `in_footer`, it has no line either.

    A `greyed` one can still be chosen, and its `note` says what stands against it.
    The `hint` is worked out only while the entry is pointed at. It is `also` chosen by these letters or words,
    unless another entry has one for its key.
    """

    label: str
    value: T
    note: str = ""
    hint: Callable[[], str] = str
    greyed: bool = False
    key: str = ""
    in_footer: bool = False
    also: tuple[str, ...] = ()


class Prompter(Protocol):
    """Leaving the program is a KeyboardInterrupt or an EOFError."""

    redraws: bool
    room: int | None
    """How many lines a menu may take, for one that redraws."""

    def choose(self, title: str, entries: Sequence[Entry[T]], default: int = 0) -> T: ...

    def text(self, prompt: str) -> str: ...


def keyed(entries: Sequence[Entry[T]]) -> dict[str, Entry[T]]:
    """Each entry by its letter or its number, in the order given."""
    numbers = iter(range(1, len(entries) + 1))
    return {entry.key or str(next(numbers)): entry for entry in entries}


def answered(by_key: Mapping[str, Entry[T]]) -> dict[str, str]:
    """The key that each thing typed stands for."""
    return {word: key for key, entry in by_key.items() for word in entry.also} | {key: key for key in by_key}


def yes_words(t: Translator) -> tuple[str, ...]:
    return tuple(t("play.answer.yes").split())


def no_words(t: Translator) -> tuple[str, ...]:
    return tuple(t("play.answer.no").split())


def footer(entries: Sequence[Entry[T]]) -> list[str]:
    return [f"{entry.key} {entry.label}" for entry in entries if entry.in_footer]


class NumberedPrompter:
    """For pipes and screen readers. An empty line takes the entry marked `>`, and 0 goes back."""

    redraws = False
    room: int | None = None

    def __init__(self, t: Translator) -> None:
        self.t = t

    def choose(self, title: str, entries: Sequence[Entry[T]], default: int = 0) -> T:
        by_key = keyed(entries)
        click.echo(title)
        for index, (key, entry) in enumerate(by_key.items()):
            if not entry.in_footer:
                label = f"({entry.label})" if entry.greyed else entry.label
                click.echo(f"{'>' if index == default else ' '}{key:>2}) {label}  {entry.note}".rstrip())
        click.echo("    " + " · ".join(footer(entries) or [f"0 {self.t('play.back')}"]))
        while True:
            answer = self.text(self.t("play.choice")).lower()
            if answer == "0":
                raise Back
            if (chosen := answered(by_key).get(answer)) or not answer:
                return (by_key[chosen] if chosen else entries[default]).value
            click.echo(self.t("play.no_such_choice", answer=answer[:40]))

    def text(self, prompt: str) -> str:
        click.echo(prompt + self.t("common.colon"), nl=False)
        line: str = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            click.echo(self.t.escape(line.strip()))
        return line.strip()
