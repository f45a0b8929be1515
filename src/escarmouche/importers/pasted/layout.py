"""Bringing a value back beside its label, when it is on the next line or in a table's next row."""

import re
from collections.abc import Iterator, Sequence

from escarmouche.importers.common.figures import FIGURE, POOL, has_figure
from escarmouche.importers.fields.labels import LISTS, NUMBERS, key_called, pieces
from escarmouche.importers.pasted.markup import Line
from escarmouche.importers.pasted.titles import Scanned
from escarmouche.importers.pasted.wrapping import unwrapped

_TEXTS = ("name", "first_name", "armor", "shield", "side", "affinity", "deficiency", "school", "rules", "arrows")
_ONLY_A_FIGURE = re.compile(r"[\d.,/ ]{1,12}")


def scanned(lines: Sequence[Line]) -> Iterator[Scanned]:
    lines = list(unwrapped(lines))
    skip = False
    for at, line in enumerate(lines):
        if skip:
            skip = False
            continue
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        joined = following and not has_figure(line.text) and (_under(line, following) or _beside(line, following))
        skip = bool(joined)
        for text in joined or [line.text]:
            yield Scanned(line._replace(text=text, stressed=line.stressed and not joined), pieces(text))


def _under(line: Line, following: str) -> list[str]:
    """`Air | Terre | Feu`, then `2 | 3 | 2`."""
    separator = "\t" if "\t" in line.text and "\t" in following else None
    labels, values = line.text.split(separator), following.split(separator)
    keys = [key_called(label.strip(" :")) for label in labels]
    figures = [value for key, value in zip(keys, values, strict=False) if key in NUMBERS - {"rank"} or key == "skill"]
    if len(labels) != len(values) or len(figures) < 2 or not all(FIGURE.match(v) or v == "-" for v in figures):
        return []
    return [f"{label.strip(' :')} : {value}" for label, value in zip(labels, values, strict=True)]


def _beside(line: Line, following: str) -> list[str]:
    label = line.text.rstrip(" :=\t")
    key = key_called(label)
    if key in _TEXTS:
        first = pieces(following)[0]
        fits = not first.key and ":" not in following and not following.endswith(".")
    elif key in NUMBERS or key in ("skill", "other"):
        fits = FIGURE.match(following) is not None
    elif key == "initiative":
        fits = POOL.match(following) is not None
    else:
        fits = key not in LISTS and len(label) <= 40 and _ONLY_A_FIGURE.fullmatch(following) is not None
    return [f"{label} : {following}"] if fits else []
