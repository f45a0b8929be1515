"""Figures and lists as people type them: `6g3+2`, `20/35`, `Katana (3g2), wakizashi`."""

import re

POOL = re.compile(r"(?<![\d.])\d{1,2} ?[kg] ?\d{1,2}(?!\d)(?:(?: ?\+ ?|[-−])\d{1,3}+(?! ?[kg] ?\d))?", re.I)
FIGURE = re.compile(r"\(?([-−+]?\d{1,9}+(?:[.,]\d{1,9}+)?+)(?: ?(?:/|sur|of) ?(\d{1,9}+))?(?!\w)(.*)", re.S)
"""A figure, what it is out of, and the rest."""
ASIDE = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
WORD = re.compile(r"[^\W\d_]++")

_DIGIT = re.compile(r"\d")
_ITEM = re.compile(r"(?:\([^()]*+\)|\[[^\[\]]*+\]|(?<=\d),(?=\d(?!\w))|[^,;/|+•·\n]|\+(?= ?\d))++")


def has_figure(text: str) -> bool:
    return _DIGIT.search(text) is not None


def pool_of(found: re.Match[str]) -> str:
    return found[0].lower().replace(" ", "").replace("g", "k").replace("−", "-")


def items(text: str) -> list[str]:
    return [item for part in _ITEM.findall(text) if (item := " ".join(part.split()).strip(" ."))]
