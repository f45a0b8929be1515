"""The message catalogues: whole sentences in TOML, one file for each first word of a key.

A blank is `{name}`, or `{name:how}` where `how` is one of:

- `#one|many`: the number, then the noun in the right form;
- `+`: the number with its sign; `%`: a share as a percentage; `dice`: dice notation, `7g4` in French;
- `^`: with a capital letter first;
- a key prefix such as `l5r.stance`: the value is a term, looked up under it and left as it is if unknown.

In French, `de` and `que` are elided before a blank that begins with a vowel.

A key may be several, as in `a.b|c.d`: the first that has a text is used.

A rule set may word any shared key in its own way, under `[wording]` in its own section. A translator prefers that
wording when its language tag names the rule set: see `language_tag`.
"""

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from escarmouche.messages import AllOf, AnyOf, EscarmoucheError, Fault, Message, Refused, StorageError, Unreadable
from escarmouche.text import skills
from escarmouche.text.aliases import ALIASES

STRICT_VARIABLE = "ESCARMOUCHE_STRICT_TEXT"
LANGUAGES = ("fr", "en")
_FOLDER = Path(__file__).parent
_SKILL_NAMES = {"skills": skills.translated, "skills_as_typed": skills.as_typed}
_RULES_MARK = "-x-"
_BLANK = re.compile(r"(?P<before>\b(?:[Dd]e|que) )?\{(?P<name>\w+)(?::(?P<how>[^}]*))?\}")
_VOWEL = re.compile("[aeiouàâéèêîôāēīōū]", re.IGNORECASE)
"""Not H or Y, which Japanese names sound: de Hida, de Yuna."""


def system_language() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "fr" if value.lower().startswith("fr") else "en"
    import locale  # Windows sets none of those variables.

    # This only asks. `getlocale` raises on some of Windows' names, such as fr-BE.
    return "fr" if locale.setlocale(locale.LC_CTYPE).lower().startswith("fr") else "en"


def language_tag(language: str, rules: str) -> str:
    """`fr-x-shido` is French in Shīdo's words. It can be given wherever a translator's language can."""
    return f"{language.partition(_RULES_MARK)[0]}{_RULES_MARK}{rules}"


def sections() -> list[str]:
    return sorted({path.stem for path in _FOLDER.glob("*/*.toml")})


@cache
def section(language: str, name: str) -> dict[str, str]:
    path = _FOLDER / language / f"{name}.toml"
    if not name.isidentifier() or not path.exists():
        return {}
    return dict(_flatten(name, tomllib.loads(path.read_text(encoding="utf-8"))))


def blanks(template: str) -> set[str]:
    return {blank["name"] for blank in _BLANK.finditer(template)}


class Translator:
    """Puts messages into one language. `escape` is applied to all text that does not come from a catalogue."""

    def __init__(self, language: str, escape: Callable[[str], str] = str) -> None:
        self.tag = language
        self.language, _, self.rules = language.partition(_RULES_MARK)
        self.escape = escape

    def __call__(self, message: Message | str, /, **args: Any) -> str:
        key, values = (message, args) if isinstance(message, str) else message
        template = self.template(self.preferred(key))
        return self._missing(key) if template is None else self.fill(template, values)

    def preferred(self, key: str) -> str:
        """The key of the rule set's own wording, if it has one."""
        if self.rules and (own := f"{self.rules}.wording.{key}") in section(self.language, self.rules):
            return own
        return key

    def template(self, key: str) -> str | None:
        """`skills.ID` and `skills_as_typed.ID` name any skill that a sheet can hold: see skills.py."""
        if "|" in key:
            return next(filter(None, (self.template(self.preferred(one)) for one in key.split("|"))), None)
        first, _, rest = key.partition(".")
        if (found := self._lookup(key)) is None and first in _SKILL_NAMES:
            return _SKILL_NAMES[first](rest, self._lookup)
        # An ability of a GM's own that is named in plain lower case has nothing but its key for a name.
        return found or (rest[5:] if first == "powers" and re.fullmatch(r"name\.\w+", rest) else None)

    def fill(self, template: str, values: Mapping[str, Any]) -> str:
        def filled(blank: re.Match[str]) -> str:
            before, name, how = blank.groups("")
            text = self._format(values[name], how) if name in values else self._missing(name)
            elides = before and self.language == "fr" and _VOWEL.match(text)
            return f"{before[:-2]}'{text}" if elides else before + text

        return _BLANK.sub(filled, template)

    def term(self, prefix: str, value: object) -> str:
        word = str(value).lower() if isinstance(value, bool) else str(value)
        return self.template(f"{prefix}.{word}") or self.escape(word)

    def number(self, value: float, *, signed: bool = False, digits: int = 2) -> str:
        text = f"{value:{'+' if signed else ''}.{digits}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
        return text.replace("-", "−").replace(".", "," if self.language == "fr" else ".")

    def percent(self, share: float, digits: int = 1) -> str:
        return self.number(100 * share, digits=digits) + ("\u00a0%" if self.language == "fr" else "%")

    def dice(self, notation: object) -> str:
        text = str(notation).replace("-", "−")
        return text.replace("k", "g") if self.language == "fr" else text

    def fault(self, fault: Fault) -> str:
        """`file, line 3, field: what is wrong`, with whichever parts are known."""
        line = "" if fault.line is None else self("common.line", line=fault.line)
        place = ", ".join(part for part in (self.escape(fault.source), line, self.escape(fault.field)) if part)
        text = self(fault.message)
        return f"{place}{self('common.colon')}{text}" if place else text

    def error(self, error: EscarmoucheError) -> list[str]:
        """A line for each thing that is wrong."""
        if isinstance(error, Unreadable):
            return [self.fault(fault) for fault in error.faults]
        return [self(error.message)] if isinstance(error, Refused | StorageError) else [str(error)]

    def _lookup(self, key: str) -> str | None:
        key = ALIASES.get(key, key)
        return section(self.language, key.partition(".")[0]).get(key)

    def _missing(self, name: str) -> str:
        """A saved fight may hold a key that this release lacks, and must still be shown. Tests want the error."""
        if os.environ.get(STRICT_VARIABLE):
            raise KeyError(f"no text for {name!r} in {self.language}")
        return self.escape(name)

    def _format(self, value: Any, how: str) -> str:
        if how == "^":
            text = self._format(value, "")
            return text[:1].upper() + text[1:]
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, AllOf | AnyOf) and len(value) > 1:
            joint = self("common.and" if isinstance(value, AllOf) else "common.or")
            return f"{self._format(value[:-1], how)} {joint} {self._format(value[-1], how)}"
        if isinstance(value, list | tuple):
            return ", ".join(self._format(item, how) for item in value)
        if how.startswith("#"):
            one, many = how[1:].split("|")
            singular = abs(value) < 2 if self.language == "fr" else value == 1
            return f"{self.number(value)} {one if singular else many}"
        if how == "%":
            return self.percent(value)
        if how == "dice":
            return self.escape(self.dice(value))
        if how not in ("", "+"):
            return self.term(how, value)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return self.number(value, signed=how == "+")
        return self.escape(str(value))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{key}", value)
        else:
            yield f"{prefix}.{key}", value
