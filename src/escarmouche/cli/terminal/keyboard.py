"""Menus in a real terminal: arrows and Enter, or one key for each entry."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase
from textwrap import fill
from typing import Any, cast

import questionary
from prompt_toolkit.filters import Always
from prompt_toolkit.key_binding import KeyBindings, merge_key_bindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Window
from questionary.prompts.common import InquirerControl

from escarmouche.cli.terminal.prompts import Back, Entry, T, footer, keyed
from escarmouche.text.catalogue import Translator

_STYLE = questionary.Style(
    [("pointer", "fg:ansicyan bold"), ("key", "fg:ansicyan"), ("quiet", "fg:ansibrightblack"), ("hint", "italic")]
)
_AZERTY_DIGITS = dict(zip("123456789", "&é\"'(-è_ç", strict=True))  # French keyboards need Shift for the digits.


class KeyboardPrompter:
    redraws = True

    def __init__(self, t: Translator) -> None:
        self.t = t

    def choose(self, title: str, entries: Sequence[Entry[T]], default: int = 0) -> T:
        by_key = _with_single_keys(keyed(entries))
        choices = [questionary.Choice(_line(key, entry), key) for key, entry in by_key.items() if not entry.in_footer]
        question = questionary.select(
            title, choices, qmark="", instruction=" ", style=_STYLE, use_jk_keys=False, erase_when_done=True
        )
        layout = question.application.layout
        menu = next(control for control in layout.find_all_controls() if isinstance(control, InquirerControl))
        menu.pointed_at = [choice.value for choice in choices].index(list(by_key)[default])
        hint = cache(lambda key: by_key[key].hint())
        keys = " · ".join(footer(entries)) or self.t("play.keys")

        def below() -> list[Any]:
            width = question.application.output.get_size().columns - 1
            text = "\n".join(fill(line, width) for line in hint(menu.get_pointed_at().value).splitlines())
            return [("class:key", keys), ("class:hint", f"\n{text}" if text else "")]

        cast(HSplit, layout.container).children.append(Window(FormattedTextControl(below), wrap_lines=True))
        for window in layout.find_all_windows():
            window.dont_extend_height = Always()
        shortcuts = KeyBindings()
        for key in (key for key in by_key if len(key) == 1):
            for pressed in {key, key.upper(), _AZERTY_DIGITS.get(key, key)}:
                shortcuts.add(pressed, eager=True)(lambda event, key=key: event.app.exit(result=key))
        shortcuts.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
        return by_key[_answer(question, shortcuts, ("escape", "left", "backspace"))].value

    def text(self, prompt: str) -> str:
        question = questionary.text(prompt + self.t("common.colon").rstrip(), qmark="", erase_when_done=True)
        return _answer(question, KeyBindings(), ("escape",)).strip()


def _with_single_keys(by_key: dict[str, Entry[T]]) -> dict[str, Entry[T]]:
    """Past 9, letters stand in for numbers while they last."""
    letters = (letter for letter in ascii_lowercase if letter not in by_key)
    return {key if len(key) == 1 else next(letters, key): entry for key, entry in by_key.items()}


def _line(key: str, entry: Entry[Any]) -> list[tuple[str, str]]:
    return [
        ("class:quiet" if entry.greyed else "class:key", f"{key}) " if len(key) == 1 else "   "),
        ("class:quiet" if entry.greyed else "", entry.label),
        ("class:quiet" if entry.greyed else "class:hint", f"  {entry.note}" if entry.note else ""),
    ]


def _answer(question: questionary.Question, keys: KeyBindings, back_keys: Sequence[str]) -> str:
    application = question.application
    for key in back_keys:
        keys.add(key, eager=True)(lambda event: event.app.exit(exception=Back))
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    application.ttimeoutlen = 0.05  # How long a lone Escape waits to see whether it starts an arrow key.
    return str(question.unsafe_ask())
