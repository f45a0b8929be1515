"""Menus in a real terminal: arrows and Enter, or one key for each entry."""

from collections.abc import Sequence
from functools import cache, partial
from string import ascii_lowercase
from typing import Any

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from escarmouche.cli.terminal.menu_layout import menu_lines
from escarmouche.cli.terminal.prompts import Back, Entry, T, answered, footer, keyed
from escarmouche.text.catalogue import Translator

_STYLE = questionary.Style(
    [("pointer", "fg:ansicyan bold"), ("key", "fg:ansicyan"), ("quiet", "fg:ansibrightblack"), ("hint", "italic")]
)
_AZERTY_DIGITS = dict(zip("123456789", "&é\"'(-è_ç", strict=True))  # French keyboards need Shift for the digits.


class KeyboardPrompter:
    redraws = True

    def __init__(self, t: Translator) -> None:
        self.t = t
        self.room: int | None = None

    def choose(self, title: str, entries: Sequence[Entry[T]], default: int = 0) -> T:
        by_key = _with_single_keys(keyed(entries))
        listed = {key: entry for key, entry in by_key.items() if not entry.in_footer}
        order, pointed = list(listed), list(by_key)[default]
        hint = cache(lambda key: by_key[key].hint())
        keys = " · ".join(footer(entries)) or self.t("play.keys")

        def drawn() -> list[Any]:
            size = application.output.get_size()
            room = min(self.room or size.rows, size.rows)
            lines = menu_lines(title, listed, pointed, keys, hint(pointed), size.columns - 1, room)
            return [part for line in lines for part in (*line, ("", "\n"))][:-1]

        def move(step: int, _: KeyPressEvent) -> None:
            nonlocal pointed
            pointed = order[(order.index(pointed) + step) % len(order)]

        window = Window(FormattedTextControl(drawn, show_cursor=False), dont_extend_height=True)
        application: Application[str] = Application(Layout(window), style=_STYLE, erase_when_done=True)
        shortcuts = KeyBindings()
        for pressed, step in (("down", 1), ("c-n", 1), ("up", -1), ("c-p", -1)):
            shortcuts.add(pressed)(partial(move, step))
        for pressed in ("enter", "c-j"):
            shortcuts.add(pressed)(lambda event: event.app.exit(result=pointed))
        for pressed in ("c-c", "<sigint>"):
            shortcuts.add(pressed)(lambda event: event.app.exit(exception=KeyboardInterrupt))
        for typed, key in answered(by_key).items():
            for pressed in {typed, typed.upper(), _AZERTY_DIGITS.get(typed, typed)} if len(typed) == 1 else ():
                shortcuts.add(pressed, eager=True)(lambda event, key=key: event.app.exit(result=key))
        shortcuts.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
        return by_key[_answer(application, shortcuts, ("escape", "left", "backspace"))].value

    def text(self, prompt: str) -> str:
        question = questionary.text(prompt + self.t("common.colon").rstrip(), qmark="", erase_when_done=True)
        return _answer(question.application, KeyBindings(), ("escape",)).strip()


def _with_single_keys(by_key: dict[str, Entry[T]]) -> dict[str, Entry[T]]:
    """Past 9, letters stand in for numbers while they last."""
    letters = (letter for letter in ascii_lowercase if letter not in answered(by_key))
    return {key if len(key) == 1 else next(letters, key): entry for key, entry in by_key.items()}


def _answer(application: Application[Any], keys: KeyBindings, back_keys: Sequence[str]) -> str:
    for key in back_keys:
        keys.add(key, eager=True)(lambda event: event.app.exit(exception=Back))
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    application.ttimeoutlen = 0.05  # How long a lone Escape waits to see whether it starts an arrow key.
    return str(application.run())
