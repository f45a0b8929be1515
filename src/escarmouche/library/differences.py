"""Sheets compared and merged part by part: a key, one rank of a mapping, or one row of a list."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import fields

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.records import Data


class Place(NamedTuple):
    """A `word` of a mapping, or a `row` of a list by its name, or with neither the whole key."""

    key: str
    word: str | None = None
    row: str | None = None


Parts = dict[Place, Any]


class Difference(NamedTuple):
    """A value is None where the sheet has no such part."""

    place: Place
    before: Any
    after: Any


class Merge(NamedTuple):
    """`clashes` are the parts that both sides changed, each from the own value to the other."""

    data: Data
    clashes: list[Difference]


def parts_of(sheet: Sheet, keys: Collection[str]) -> Parts:
    data, parts = plain_data(sheet), Parts()
    for field in fields(sheet):
        key, value = field.name, getattr(sheet, field.name)
        if key not in keys or key not in data or value == field.default:
            continue
        if isinstance(value, dict):
            parts |= {Place(key, word=word): rank for word, rank in data[key].items()}
        elif isinstance(value, tuple) and all(map(row_name, data[key])):
            seen: Counter[str] = Counter()
            for row in data[key]:
                seen[name := fold(row_name(row))] += 1
                parts[Place(key, row=f"{name} {seen[name]}")] = row
        else:
            parts[Place(key)] = data[key]
    return parts


def row_name(row: Any) -> str:
    """A row is a word, a word with a value, or has a name. Blank for any other, such as a wound level."""
    if isinstance(row, dict):
        row = row.get("name") or (next(iter(row)) if len(row) == 1 else "")
    return row if isinstance(row, str) else ""


def differences(rules: Ruleset, before: Sheet, after: Sheet, keys: Collection[str]) -> list[Difference]:
    old, new = parts_of(before, keys), parts_of(after, keys)
    found = (Difference(place, _value(rules, old, place), _value(rules, new, place)) for place in new | old)
    order = rules.sheet.__struct_fields__
    return sorted((one for one in found if one.before != one.after), key=lambda one: order.index(one.place.key))


def merge(
    rules: Ruleset, base: Parts, own: Sheet, other: Sheet, keys: Collection[str], taken: Collection[Place] = ()
) -> Merge:
    """The own sheet, with what the other has changed since the base. In a clash it keeps its own, unless `taken`."""
    mine, theirs = parts_of(own, keys), parts_of(other, keys)
    merged, clashes = Parts(), []
    for place in _in_order(base, mine, theirs):
        was, kept, given = (_value(rules, parts, place) for parts in (base, mine, theirs))
        if kept != was and given not in (was, kept):
            clashes.append(Difference(place, kept, given))
        source = theirs if given not in (was, kept) and (kept == was or place in taken) else mine
        if place in source:
            merged[place] = source[place]
    rest = {key: value for key, value in plain_data(own).items() if key not in keys}
    return Merge(rest | _whole(merged), clashes)


def _value(rules: Ruleset, parts: Parts, place: Place) -> Any:
    if place in parts:
        return parts[place]
    if place.word:
        return rules.unwritten.get(place.key)
    default = next(field.default for field in fields(rules.sheet) if field.name == place.key)
    return default if not place.row and isinstance(default, str | int | float) else None


def _in_order(base: Parts, mine: Parts, theirs: Parts) -> Iterable[Place]:
    """The order of a list counts, as for the weapon in hand: it is the other's unless the own sheet changed it."""

    def first_rows(parts: Parts) -> dict[str, Place]:
        return {place.key: place for place in reversed(parts) if place.row}

    was, now = first_rows(base), first_rows(mine)
    own_order = [place for place in mine if now.get(place.key) != was.get(place.key)]
    return dict.fromkeys([*own_order, *theirs, *mine])


def _whole(parts: Mapping[Place, Any]) -> Data:
    data: Data = {}
    for (key, word, row), value in parts.items():
        if word:
            data.setdefault(key, {})[word] = value
        elif row:
            data.setdefault(key, []).append(value)
        else:
            data[key] = value
    return data
