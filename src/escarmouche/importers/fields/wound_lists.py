"""Wound levels as a stat block gives them: `16: +5; 32: +10; 48: Dead`."""

import re
from itertools import pairwise
from typing import NamedTuple

from escarmouche.importers.common.figures import has_figure
from escarmouche.rulesets.l5r.status.wounds import PENALTIES

_END = r"dead|death|dies|morte?|meurt|d[ée]truite?|destroyed|out|hors de combat|hc|coma|inconsciente?"
_DOWN = r"down|[àa] terre|au sol|[ée]puis[ée]e?"
_NAMED = r"healthy|nicked|grazed|hurt|injured|crippled|indemne|[ée]gratign|[ée]rafl|bless[ée]|gravement|estropi|l[ée]g"
_TOKEN = re.compile(
    rf"(?P<low>\d{{1,6}}+) ?(?:[-–]|à|to) ?(?P<high>\d{{1,6}}+)(?= ?[:(\t])|(?P<penalty>[-+–] ?\d{{1,3}}+)(?!\d| ?:)"
    rf"|(?P<wounds>\d{{1,6}}+)|\b(?P<end>{_END})\b|\b(?P<down>{_DOWN})\b",
    re.I,
)
_ROW = re.compile(rf"\d|\+\d|(?:{_END}|{_DOWN})\b|{_NAMED}", re.I)
_COUNTED_THING = re.compile(r"\d++(?: [^\W\d]++){3}")
_REMARK = re.compile(rf"\((?!{_DOWN}|{_END}|{_NAMED})[^\W\d][^()\d]*+\d[^()]*+\)", re.I)
_DEAD = re.compile(r"\b(?:dead|morte?)\b", re.I)
_A_CHARACTERS = 7
"""With this many, from Healthy or up to Out, they are a character's levels, which the rules work out."""


class Track(NamedTuple):
    """`levels` is empty if they cannot be a stat block's. `figures` are the wounds as written."""

    levels: list[dict[str, int]]
    figures: list[int]


def continues(text: str) -> bool:
    is_a_sentence = _COUNTED_THING.match(text) and not is_a_track(text)
    return has_figure(text) and _ROW.match(text) is not None and not is_a_sentence


def without_remarks(text: str) -> tuple[str, list[str]]:
    """And those remarks, such as `(heals 5 a round)`."""
    return _REMARK.sub("", text), _REMARK.findall(text)


def is_a_track(text: str) -> bool:
    kinds = [token.lastgroup for token in _TOKEN.finditer(text)]
    return bool({"penalty", "end", "down"} & set(kinds)) or len(kinds) > 2


def read_track(text: str) -> Track:
    """A penalty starts at its figure, unless the first is none: then each level runs up to its figure."""
    spans: list[tuple[int, int | None]] = []
    effects: list[int | None] = []  # None for the end.
    previous = None
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind in ("wounds", "high"):
            spans.append((int(token["wounds"] or token["low"]), int(token["high"]) if token["high"] else None))
        elif kind == "penalty" and previous == "down":
            effects[-1] = int(token[0][1:])
        elif kind == "penalty":
            effects.append(int(token[0][1:]))
        else:
            effects.append(PENALTIES["down"] if kind == "down" else None)
        previous = kind
    figures = [low if high is None else high for low, high in spans]
    is_a_characters = len(spans) >= _A_CHARACTERS and (effects[:1] == [0] or not _DEAD.search(text))
    if len(spans) != len(effects) or is_a_characters or any(a >= b for a, b in pairwise(figures)):
        return Track([], figures)
    starts = [low for low, _ in spans]
    last = effects.index(None) if None in effects else len(effects)
    if effects[:1] == [0] and spans[0][1] is None and starts[0] > 1:
        starts = [0, *(figure + 1 for figure in figures[: last - 1]), *starts[last:]]
    elif last == len(effects) and spans[-1][1] is None:
        return Track([], figures)  # Nothing says where it dies.
    ends = [start - 1 for start in (*starts[:last], starts[last] if last < len(starts) else figures[-1] + 1)]
    levels: list[dict[str, int]] = []
    for end, penalty in zip(ends, [0, *effects[:last]], strict=True):
        if end > 0:
            levels.append({"up_to": end, "penalty": penalty or 0})
    return Track(levels, figures)
