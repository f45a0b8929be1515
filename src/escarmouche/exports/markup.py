"""Markdown and BBCode, in which users' text can neither ping anyone nor become markup or a link."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_BREAK = "\u200b"  # Of no width, it keeps a parser from seeing `@everyone`, `://`, `site.com` or `:smile:`.
_LIVE = re.compile(r"[@<]|:(?=\S)|\.(?=[^\W\d])")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#&]|^[-+=]|(?<=\d)[.)](?= |$)")


class Markup(NamedTuple):
    """`escape` is for users' text. The others take text that is already safe."""

    escape: Callable[[str], str]
    bold: Callable[[str], str]
    title: Callable[[str], str]
    heading: Callable[[str], str]
    bullets: Callable[[Sequence[str]], list[str]]


def length(text: str) -> int:
    """In UTF-16 units, the stricter way of counting."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _inert(text: str) -> str:
    one_line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return _LIVE.sub(lambda sign: sign[0] + _BREAK, one_line)


MARKDOWN = Markup(
    escape=lambda text: _MARKDOWN.sub(lambda sign: "\\" + sign[0], _inert(text)),
    bold="**{}**".format,
    title="# {}".format,
    heading="## {}".format,
    bullets=lambda lines: [f"- {line}" for line in lines],
)
BBCODE = Markup(
    escape=lambda text: _inert(text).replace("[", "[" + _BREAK),
    bold="[b]{}[/b]".format,
    title="[b][u]{}[/u][/b]".format,  # Forums disagree on the unit of [size].
    heading="[b]{}[/b]".format,
    bullets=lambda lines: ["[list]", *(f"[*]{line}" for line in lines), "[/list]"] if lines else [],
)
