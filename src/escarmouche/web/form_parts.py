"""What the templates need to draw the forms that a rule set declares."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from escarmouche.engine.fields import Field
from escarmouche.engine.forms import Entries, Notation, Number, Option, Part, Rows, Signed, SkillName, Term, Wording
from escarmouche.importers.common.skill_names import skill_name
from escarmouche.messages import Message
from escarmouche.text.catalogue import Translator

_MOST_CHIPS = 24


def worded(t: Translator, text: Wording) -> str:
    match text:
        case Message():
            return t(text)
        case Term(prefix, value):
            return t.term(prefix, value)
        case SkillName(skill):
            return skill_name(skill, t)
        case Notation(dice):
            return t.dice(dice)
        case Signed(number):
            return t.number(number, signed=True)
        case list():
            return "".join(worded(t, part) for part in text)
        case str():
            return text
    return t.number(text)


def distinct(t: Translator, options: Sequence[Option], chosen: object) -> list[Option]:
    """One option for each wording, since a game may have one word for two values. The `chosen` one always stays."""
    kept: dict[tuple[str, str], Option] = {}
    for option in options:
        words = worded(t, option.heading), worded(t, option.label)
        if words not in kept or option.value == chosen:
            kept[words] = option
    return list(kept.values())


def value_at(data: Any, path: str) -> Any:
    """None where the path leads nowhere. An empty path is the data itself."""
    for key in filter(None, path.split(".")):
        data = data[int(key)] if isinstance(data, list) else data.get(key)
        if data is None:
            break
    return data


def any_given(data: Any, paths: Iterable[str]) -> bool:
    return any(value_at(data, path) not in (None, [], {}) for path in paths)


def kind_of(part: object) -> str:
    return type(part).__name__


def row_lists(parts: Iterable[Part]) -> Iterator[str]:
    """The keys that hold rows, at any depth."""
    for part in parts:
        if isinstance(part, Rows | Entries):
            yield part.key
        yield from row_lists(getattr(part, "parts", ()))


def numbers_in(parts: Iterable[Part]) -> Iterator[Number]:
    """Those that are in no list's row."""
    for part in parts:
        if isinstance(part, Number):
            yield part
        elif not isinstance(part, Rows):
            yield from numbers_in(getattr(part, "parts", ()))


def entries_part(parts: Iterable[Part], key: str) -> Entries | None:
    inner = (part if isinstance(part, Entries) else entries_part(getattr(part, "parts", ()), key) for part in parts)
    return next((part for part in inner if part and part.key == key), None)


def as_chips(field: Field) -> bool:
    """Choices that are picked often are all in sight, unless one is picked among so many as to fill the screen."""
    return field.chips and (field.kind == "many" or sum(not one.unusual for one in field.choices) <= _MOST_CHIPS)
