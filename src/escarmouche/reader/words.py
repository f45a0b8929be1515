"""Recognising a key, a term, a number or a yes, as people type them in English or French."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from escarmouche.engine.names import fold
from escarmouche.messages import Message, say
from escarmouche.reader.synonyms import SYNONYMS
from escarmouche.text.catalogue import section

_LONGEST_WORD = 100
_TRUTH = dict.fromkeys(("true", "yes", "oui", "vrai"), True) | dict.fromkeys(("false", "no", "non", "faux"), False)
_TICKS = dict.fromkeys(("1", "on", "x", "y", "o"), True) | dict.fromkeys(("0", "off", "n"), False)
_MINUSES = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[+-]? ?(?:(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


@lru_cache(maxsize=8192)
def squash(word: str) -> str:
    """`No-Dachi` and `nodachi` are one word."""
    return folded(word).replace("_", "")


def folded(text: str) -> str:
    """Only its start: no name is longer, and folding a long run of accents takes quadratic time."""
    return fold(text[: 3 * _LONGEST_WORD])


def resolve(word: str, candidates: tuple[str, ...]) -> str | None:
    """The candidate that a word stands for, if any."""
    if word in candidates:
        return word
    if len(word) > _LONGEST_WORD:
        return None
    found = _spellings(candidates).get(squash(word)) or _labels(candidates).get(squash(word))
    return found[0] if found else None


def spellings(candidates: tuple[str, ...]) -> dict[str, str]:
    """What `resolve` goes by: each squashed word, with the candidate that it stands for."""
    return {word: found[0] for word, found in (_labels(candidates) | _spellings(candidates)).items()}


def nearest(word: str, candidates: tuple[str, ...], likeness: float = 0.6) -> str | None:
    """The spelling, in either language, that was most likely meant."""
    from difflib import get_close_matches

    known = _spellings(candidates)
    close = get_close_matches(squash(word[:_LONGEST_WORD]), known, n=1, cutoff=likeness)
    return known[close[0]][1] if close else None


@lru_cache(maxsize=2048)
def near_miss(word: str, candidates: tuple[str, ...]) -> str | None:
    """Where other words are allowed: the candidate that this one is too close to for it to be another."""
    return nearest(word, candidates, 0.8) or next(
        (spelling for _, spelling in _spellings(candidates).values() if folded(word).startswith(f"{fold(spelling)}_")),
        None,
    )


def unknown(noun: str, word: str, candidates: tuple[str, ...]) -> Message:
    """Says that the word is unknown, and what would do instead."""
    known = f"files.unknown.{noun}" in section("en", "files")
    what = say(f"files.unknown.{noun if known else 'value'}", word=shown(word))
    if suggestion := nearest(word, candidates) or near_miss(word, candidates):
        return say("files.did_you_mean", what=what, suggestion=suggestion)
    return say("files.choose_from", what=what, choices=candidates[:50]) if candidates else what


def shown(text: str, limit: int = 60) -> str:
    """A short and harmless quotation of someone's text."""
    short = text if len(text) <= limit else f"{text[:limit]}…"
    if short.isprintable():
        return short
    return "".join(letter if letter.isprintable() else " " if letter.isspace() else "\ufffd" for letter in short)


def truth(word: str, *, ticks: bool = True) -> bool | None:
    """With `ticks`, also what a checkbox or a spreadsheet gives."""
    lower = word.strip().lower()
    return _TRUTH.get(lower, _TICKS.get(lower) if ticks else None)


def number(text: str) -> float | None:
    tidy = _tidy_number(text)
    if len(tidy) > _LONGEST_WORD or not _NUMBER.fullmatch(tidy):
        return None
    return float(tidy.replace(" ", "").replace(",", "."))


def may_be_thousands(text: str) -> bool:
    """`1,000` is one in Paris and a thousand in London."""
    return bool(_THOUSANDS_OR_DECIMALS.fullmatch(_tidy_number(text)))


def _tidy_number(text: str) -> str:
    # An apostrophe in front is how a spreadsheet keeps a number as text.
    return unicodedata.normalize("NFKC", text.strip()[: 2 * _LONGEST_WORD]).translate(_MINUSES).removeprefix("'")


@lru_cache(maxsize=512)
def _spellings(candidates: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """Each way to write a candidate, squashed, with the candidate and that spelling. Its own name comes first."""
    others = ((candidate, other) for candidate in candidates for other in SYNONYMS.get(fold(candidate), ()))
    return _index(others) | _index((candidate, candidate) for candidate in candidates)


@lru_cache(maxsize=512)
def _labels(candidates: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    tables = labels().values()
    return _index((one, label) for table in tables for one in candidates for label in table.get(fold(one), ()))


def _index(spellings: Iterable[tuple[str, str]]) -> dict[str, tuple[str, str]]:
    index: dict[str, tuple[str, str]] = {}
    for candidate, spelling in spellings:
        index.setdefault(squash(spelling), (candidate, spelling))
    return index


@cache
def labels() -> dict[str, dict[str, list[str]]]:
    """In order of precedence. They are apart from the catalogues, so that no rewording changes what files may say."""
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))
