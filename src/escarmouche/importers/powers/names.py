"""Finding the entry that an item of a list names: `Chance (2)`, `weakness_agility`, `Huge: it fills the pass`."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.powers import NAMES, compendium

FIGURES = ("fear", "honor", "reduction")
"""They are listed among abilities, but have keys of their own."""
_TOKEN = re.compile(r"[^\W\d_]++(?:['’]s\b)?")
_FILLERS = frozenset(["the", "of", "a", "de", "d", "du", "des", "la", "le", "les", "l", "style", "kata", "kiho"])
_TATTOO = ("tattoo", "tatouage")
_MOST_WORDS = 10
_LONGEST_TEXT = 5000


class Named(NamedTuple):
    """Two entries may have one name. `rest` follows it."""

    ids: tuple[str, ...]
    rest: str
    says_tattoo: bool = False


def composed(text: str) -> str:
    """A Mac may keep an accent apart from its letter, which would cut the word in two."""
    return unicodedata.normalize("NFC", text[:_LONGEST_TEXT]) + text[_LONGEST_TEXT:]


def named_by(item: str) -> Named | None:
    """The longest name that the item begins with."""
    key, found, says_tattoo, item = "", None, False, composed(item)
    for token in list(_TOKEN.finditer(item[:200]))[:_MOST_WORDS]:
        stem = _stem(token[0])
        says_tattoo |= stem in _TATTOO
        key += "" if stem in _TATTOO else stem
        if key in _index() and (stem or words.squash(token[0]) == "style"):
            found = Named(_index()[key], item[token.end() :].removeprefix(")"), says_tattoo)
    return found


def kind_of(id: str) -> str:
    return "power" if id in FIGURES else compendium()[id].kind or ""


def is_named_in(id: str, text: str) -> bool:
    """Whether a modifier's name is the entry's. One word, such as `Grand`, must be all of it."""
    key = _key(text)
    names = (*NAMES["ability"].get(id, ()), *_others().get(id, ()))
    head = _key(re.split(r"[(:\d]", text)[0])
    return any(_key(name) == head or (len(name.split()) > 1 and _key(name) in key) for name in names)


def _stem(word: str) -> str:
    squashed = words.squash(word)
    return "" if squashed in _FILLERS else squashed.removesuffix("s").removesuffix("x")


def _key(name: str) -> str:
    return "".join(stem for word in _TOKEN.findall(composed(name[:200])) if (stem := _stem(word)) not in _TATTOO)


@cache
def _others() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("entries.toml").read_text(encoding="utf-8"))


@cache
def _index() -> dict[str, tuple[str, ...]]:
    index: dict[str, dict[str, None]] = {}
    for id, names in (*NAMES["ability"].items(), *NAMES["spell"].items(), *_others().items()):
        # Without its figure, a technique's id would be its school's name.
        for name in (*names, *([] if kind_of(id) == "technique" else [id])):
            index.setdefault(_key(name), {})[id] = None
    return {key: tuple(ids) for key, ids in index.items()}
