"""Reading one piece of text as a number, a yes or no, a name, a term or dice."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from msgspec import inspect as types

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.names import fold
from escarmouche.messages import Unreadable, say
from escarmouche.reader import words

# Controls, lone surrogates, and the marks that turn the rest of a line around. Tabs and line ends are spaces.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_LONGEST_LINE = 200
"""A field that may be longer is prose, and keeps its line ends."""
_LONGEST_TEXT = 2000
_LARGEST_NUMBER = 10**15


def read_scalar(text: str, kind: types.Type) -> Any:
    """Raises `Unreadable` with a message, to which the caller adds the place."""
    if isinstance(kind, types.Metadata):
        return _marked(text, kind.type, kind.extra or {})
    if isinstance(kind, types.StrType):
        return _text(text, kind)
    if isinstance(kind, types.IntType | types.FloatType):
        return _number(text, kind)
    if isinstance(kind, types.LiteralType):
        return _literal(text, kind.values)
    if isinstance(kind, types.BoolType):
        if (answer := words.truth(text)) is None:
            raise Unreadable(say("files.not_yes_or_no", text=words.shown(text)))
        return answer
    raise TypeError(f"the reader does not know {kind}")


def _marked(text: str, kind: types.Type, marks: Mapping[str, Any]) -> Any:
    value = read_scalar(text, kind)
    if marks.get("amount"):
        if len(value) > _LONGEST_LINE:
            raise Unreadable(say("files.too_long", limit=_LONGEST_LINE))
        figure = words.number(value)
        whole = figure is not None and abs(figure) < _LARGEST_NUMBER and figure.is_integer()
        return str(parse_amount(str(int(figure or 0)) if whole and not words.may_be_thousands(value) else value))
    if "terms" not in marks:
        return value
    noun, terms = marks["noun"], marks["terms"]
    if found := words.resolve(value, terms):
        return found
    if "spellings" in marks and (found := marks["spellings"]().get(words.folded(value))):
        return found
    if not value:
        raise Unreadable(say("files.blank"))
    if "spellings" in marks and (meant := words.nearest(value, tuple(marks["spellings"]()), 0.75)):
        raise Unreadable(words.unknown(noun, value, (meant.replace("_", " "),)))
    if not marks.get("open") or (noun == "skill" and words.near_miss(value, terms)):
        raise Unreadable(words.unknown(noun, value, terms))
    return fold(value) if noun == "skill" else value


def _text(text: str, kind: types.StrType) -> str:
    if _UNPRINTABLE.search(text):
        raise Unreadable(say("files.control"))
    tidy = text.translate(_INVISIBLE)
    is_prose = (kind.max_length or 0) > _LONGEST_LINE
    tidy = tidy.replace("\r\n", "\n").replace("\r", "\n").strip() if is_prose else " ".join(tidy.split())
    # Normalising a long run of accents takes quadratic time, and only a sheet carried as JSON is ever this long.
    if len(tidy) <= 4 * _LONGEST_TEXT:
        tidy = unicodedata.normalize("NFC", tidy)
    if len(tidy) < (kind.min_length or 0):
        raise Unreadable(say("files.blank"))
    if kind.max_length is not None and len(tidy) > kind.max_length:
        raise Unreadable(say("files.too_long", limit=kind.max_length))
    if kind.pattern and not re.search(kind.pattern, tidy):
        raise Unreadable(say("files.unknown.value", word=words.shown(tidy)))
    return tidy


def _number(text: str, kind: types.IntType | types.FloatType) -> float:
    value, whole, quoted = words.number(text), isinstance(kind, types.IntType), words.shown(text)
    if value is None or not math.isfinite(value):
        raise Unreadable(say("files.not_a_number", text=quoted))
    if words.may_be_thousands(text) and (whole or "," in text):
        raise Unreadable(say("files.thousands_or_decimals", text=quoted))
    if whole and not value.is_integer():
        raise Unreadable(say("files.not_whole", text=quoted))
    low = next((bound for bound in (kind.ge, kind.gt) if bound is not None), -_LARGEST_NUMBER)
    high = next((bound for bound in (kind.le, kind.lt) if bound is not None), _LARGEST_NUMBER)
    if not low <= value <= high or value in (kind.gt, kind.lt):
        raise Unreadable(say("files.out_of_range", text=quoted, low=low, high=high))
    return int(value) if whole else value


def _literal(text: str, values: tuple[Any, ...]) -> Any:
    spelled = {str(value): value for value in values}
    figure = words.number(text)
    for value in values:
        if not isinstance(value, str) and value == figure:
            return value
    if found := words.resolve(text, tuple(value for value in values if isinstance(value, str))):
        return found
    raise Unreadable(words.unknown("value", text, tuple(spelled)))
