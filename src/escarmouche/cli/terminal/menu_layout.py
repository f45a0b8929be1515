"""Fitting a menu into the lines that the board leaves it. Text is cut between words, never within one."""

from collections.abc import Mapping
from textwrap import wrap
from typing import Any

from prompt_toolkit.utils import get_cwidth

from escarmouche.cli.board import shortened
from escarmouche.cli.terminal.prompts import Entry

Line = list[tuple[str, str]]
_MARGIN = len("» 1) ")
_LEAST_ROWS = 3
_LEAST_NOTE = 24
"""Columns. Cut any shorter, a note says nothing."""
_LEAST_HINT = 1


def menu_lines(
    title: str, entries: Mapping[str, Entry[Any]], pointed: str, keys: str, hint: str, width: int, room: int
) -> list[Line]:
    """`entries` are by key. Short of room they go two to a line, and then scroll with the one `pointed` at."""
    heading, footer = wrap(title, width), wrap(keys, width)
    most = max(room - len(heading) - len(footer) - _LEAST_HINT, _LEAST_ROWS)
    layouts = [[[key] for key in entries], _paired(entries, width // 2), _paired(entries, width)]
    rows = next((one for one in layouts if len(one) <= most), layouts[1])
    here = next(index for index, row in enumerate(rows) if pointed in row)
    first = max(min(here - most // 2, len(rows) - most), 0)
    lines: list[Line] = [[("bold", line)] for line in heading]
    for index, row in enumerate(rows[first : first + most], start=first):
        more = "↑" if index == first > 0 else "↓" if index == first + most - 1 < len(rows) - 1 else " "
        cells = [_cell(key, entries[key], key == pointed, width // len(row)) for key in row]
        lines.append([("class:key", more), *[part for cell in cells for part in cell]])
    lines += [[("class:key", line)] for line in footer]

    entry = entries[pointed]
    in_full = f"{entry.label}  {entry.note}"
    if not hint and get_cwidth(in_full) > width // len(rows[here]) - _MARGIN:
        hint = in_full
    hint_lines = [line for paragraph in hint.splitlines() for line in wrap(paragraph, width)]
    left = max(room - len(lines), 1)
    if len(hint_lines) > left:
        hint_lines[left - 1 :] = [shortened(f"{hint_lines[left - 1]} …", width)]
    return lines + [[("class:hint", line)] for line in hint_lines]


def _paired(entries: Mapping[str, Entry[Any]], longest: int) -> list[list[str]]:
    """An entry keeps a whole line if it has odds to show, or a label that is too long."""
    rows: list[list[str]] = []
    has_room = False
    for key, entry in entries.items():
        short = (entry.greyed or not entry.note) and get_cwidth(entry.label) <= longest - _MARGIN
        if short and has_room:
            rows[-1].append(key)
        else:
            rows.append([key])
        has_room = short and len(rows[-1]) == 1
    return rows


def _cell(key: str, entry: Entry[Any], pointed: bool, width: int) -> Line:
    label = shortened(entry.label, width - _MARGIN)
    left = width - _MARGIN - get_cwidth(label)
    note = shortened(entry.note, left - 2) if label == entry.label else ""
    note = f"  {note}" if note == entry.note != "" or get_cwidth(note) >= _LEAST_NOTE else ""
    return [
        ("class:pointer", "» " if pointed else "  "),
        ("class:quiet" if entry.greyed else "class:key", f"{key}) " if len(key) == 1 else "   "),
        ("class:quiet" if entry.greyed else "", label),
        ("class:quiet" if entry.greyed else "class:hint", note + " " * (left - get_cwidth(note))),
    ]
