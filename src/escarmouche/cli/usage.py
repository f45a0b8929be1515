"""Help and usage errors in the user's language, with all that click itself says."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

import click
from click import core, decorators, exceptions, formatting, parser, types

from escarmouche.cli.shared import HELP
from escarmouche.text.catalogue import LANGUAGES, Translator

C = TypeVar("C", bound=click.Command)
CLICK_WORDS = {
    "Usage:": "cli.usage.usage",
    "Options": "cli.usage.options",
    "Commands": "cli.usage.commands",
    "Show this message and exit.": "cli.usage.help",
    "Try '{command} {option}' for help.": "cli.usage.try_help",
    "Error: {message}": "cli.usage.error",
    "Aborted!": "cli.interrupted",
    "No such option {name!r}.": "cli.usage.no_option",
    "No such command {name!r}.": "cli.usage.no_command",
    "Did you mean {possibility}?": "cli.usage.near_one",
    "(Did you mean one of: {possibilities}?)": "cli.usage.near_several",
    "Missing command.": "cli.usage.missing_command",
    "Missing argument": "cli.usage.missing_argument",
    "Got unexpected extra argument ({args})": "cli.usage.extra_one",
    "Got unexpected extra arguments ({args})": "cli.usage.extra_several",
    "Option {name!r} requires an argument.": "cli.usage.needs_value",
    "Option {name!r} does not take a value.": "cli.usage.takes_no_value",
    "Invalid value for {param_hint}: {message}": "cli.usage.bad_value",
    "{value!r} is not one of {choices}.": "cli.usage.not_a_choice",
    "{value!r} is not a valid {number_type}.": "cli.usage.not_whole",  # No option takes any other kind of number.
    "{value} is not in the range {range}.": "cli.usage.out_of_range",
    "{name} {filename!r} is not readable.": "cli.usage.not_readable",
}
"""By the English that click looks up: each of its messages that our commands can bring about."""
_CAPITALS = re.compile(r"[A-Z]+(?: RANGE)?")


def language_in(args: Sequence[str]) -> str | None:
    """What `--lang` asks for, even among arguments that click will refuse."""
    words = [part for word in args for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    words = words[: words.index("--")] if "--" in words else words
    asked = [value for option, value in pairwise(words) if option == "--lang"]
    return next((value for value in reversed(asked) if value in LANGUAGES), None)


@contextmanager
def click_speaking(t: Translator) -> Iterator[None]:
    """click calls gettext, whose own way needs compiled catalogues and goes by the environment and not by `--lang`."""

    def one(english: str) -> str:
        return (english in CLICK_WORDS and t.template(CLICK_WORDS[english])) or english

    ours = {"_": one, "ngettext": lambda singular, plural, count: one(singular if count == 1 else plural)}
    modules = [vars(module) for module in (core, decorators, exceptions, formatting, parser, types)]
    before = [(names, name, names[name]) for names in modules for name in ours if name in names]
    for names, name, _ in before:
        names[name] = ours[name]
    try:
        yield
    finally:
        for names, name, function in before:
            names[name] = function


def worded(command: C, t: Translator) -> C:
    """A copy whose help, and the words that stand for its values, are in that language."""
    command = copy.copy(command)
    command.params = [copy.copy(param) for param in command.params]
    parts: list[Any] = [command, *command.params]
    for part in parts:
        if message := HELP.get(getattr(part, "help", "")):
            part.help = t(message)
    placeholders = partial(_CAPITALS.sub, lambda word: t.template(_placeholder_key(word[0])) or word[0])
    for param in command.params:
        param.metavar = placeholders(param.make_metavar(click.Context(command)))
    if isinstance(command, click.Group):
        command.subcommand_metavar = placeholders(command.subcommand_metavar)
    return command


def _placeholder_key(word: str) -> str:
    return f"cli.placeholder.{word.lower().replace(' ', '_')}"
