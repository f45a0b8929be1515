"""Discord's limits on lengths and counts, and making text fit them."""

import hashlib
from collections.abc import Sequence

from escarmouche.exports.markup import length

MESSAGE = 2000
BUTTON_LABEL = 80
OPTION_LABEL = 100
PLACEHOLDER = 150
POPUP_LABEL = 45
POPUP_TEXT = 4000
ROWS = 5
BUTTONS = 5
OPTIONS = 25
BOXES = 5
MENTIONS = 50
"""Discord takes 100, which would leave a message no room for anything else."""
_KEPT_END = 8


def shortened(text: str, limit: int, *, keep_end: bool = True) -> str:
    """Plain text on one line. Its end is kept, since that is where the fighters of a group differ."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split()) or "?"
    if length(text) <= limit:
        return text
    end = "…" + (text[-min(_KEPT_END, limit // 4) :] if keep_end else "")
    start = text[:limit]
    while length(start + end) > limit:
        start = start[:-1]
    return start.rstrip() + end


def fitted(lines: Sequence[str], room: int = MESSAGE) -> str:
    """As many whole lines as there is room for, in order. One that is too long gives way to those after it."""
    if length(text := "\n".join(lines)) <= room:
        return text
    kept, room = [], room - length("\n…")
    for line in lines:
        if length(line) < room:
            kept.append(line)
            room -= length(line) + 1
    return "\n".join([*kept, "…"])


def digest(*parts: object) -> str:
    """A short name for anything, which fits in a component's id or a message's nonce."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
