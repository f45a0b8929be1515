"""A sheet's abilities as its form shows them: a row for each, described, with the value that the sheet gives it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import msgspec

from escarmouche.abilities.describing import describe
from escarmouche.abilities.entries import Entry
from escarmouche.abilities.keys import choosable
from escarmouche.abilities.language import listed
from escarmouche.abilities.voice import Voice
from escarmouche.engine.forms import Option
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader.abilities import NAMED, SPELLS
from escarmouche.reader.entries import OWN
from escarmouche.text.catalogue import LANGUAGES, Translator

_ACTIVE = "active"
_GIVEN = ("value", "values", "chosen", _ACTIVE)


class Held(NamedTuple):
    """`given` has the keys of `_GIVEN` that the sheet sets. `options` are the words that it may be given."""

    entry: Entry
    said: list[Message]
    is_own: bool
    given: Mapping[str, Any]
    options: list[Option]
    may_be_active: bool


def described(rules: Ruleset, entry: Entry, value: Any = None, *, on_sheet: bool = False) -> Held:
    """`value` is what a sheet gives one of the compendium. One of its own holds it."""
    is_own = rules.vocabulary.compendium().get(entry.key) is not entry
    if is_own:
        given = {key: getattr(entry, key) for key in _GIVEN} | {"chosen": listed(entry.chosen)}
        value = (entry.value if entry.takes == "number" else entry.chosen or None) if on_sheet else None
    elif value == _ACTIVE:
        given, value = {_ACTIVE: True}, None
    elif isinstance(value, str | tuple):
        given = {"chosen": tuple(map(fold, listed(value)))}
    else:
        given = {} if value is None else {"values" if isinstance(value, dict) else "value": value}
    known, voice = choosable(entry.takes, rules.vocabulary), Voice(rules.vocabulary.section, "")
    options = [] if known.open else [Option(word, voice.named("term", word)) for word in known.words]
    may_be_active = entry.can_be_active and _ACTIVE not in rules.vocabulary.unplayed
    return Held(entry, describe(entry, rules.vocabulary, value), is_own, given, options, may_be_active)


def held_by(rules: Ruleset, sheet: Sheet) -> list[Held]:
    """Those that it names."""
    values: dict[str, Any] = {}
    for one in (*getattr(sheet, NAMED, ()), *getattr(sheet, SPELLS, ())):
        values |= {one: None} if isinstance(one, str) else one if isinstance(one, dict) else {}
    stock = [described(rules, rules.vocabulary.compendium()[id], value) for id, value in values.items()]
    return [*stock, *(described(rules, entry, on_sheet=True) for entry in getattr(sheet, OWN, ()))]


def granted_to(rules: Ruleset, sheet: Sheet) -> list[Held]:
    return [described(rules, entry) for entry in rules.forms.sheet.granted(sheet)]


def matching(rules: Ruleset, own: Iterable[Entry], text: str, admits: Callable[[Entry], bool]) -> list[Entry]:
    """Those whose name, in either language, or whose kind has every word of the text. The GM's own come first."""
    wanted, speakers = fold(text).split("_"), [Translator(language) for language in LANGUAGES]

    def distance(entry: Entry) -> int | None:
        names = [fold(name) for name in (*(t(entry.title) for t in speakers), *rules.vocabulary.names_of(entry.key))]
        kinds = [fold(t.term("prepare.kind", entry.kind or "own")) for t in speakers]
        if any(name.startswith(fold(text)) for name in names):
            return 0
        return 1 if all(f"_{word}" in "_".join(("", *names, *kinds, entry.key)) for word in wanted) else None

    def best(entries: Iterable[Entry]) -> list[Entry]:
        found = [(far, entry) for entry in filter(admits, entries) if (far := distance(entry)) is not None]
        return [entry for _, entry in sorted(found, key=lambda one: one[0])]

    return [*best(own), *(best(rules.vocabulary.compendium().values()) if text.strip() else ())]


def with_held(data: Mapping[str, Any]) -> dict[str, Any]:
    """A form's data, with its rows of abilities as a file would give them."""
    lists = {key: list(map(_from_row, data[key])) for key in (NAMED, SPELLS, OWN) if isinstance(data.get(key), list)}
    return {**data, **lists}


def _from_row(row: Any) -> Any:
    if not isinstance(row, dict) or "name" in row or not isinstance(row.get("entry", row.get("id")), str):
        return row
    given = {key: row[key] for key in _GIVEN if row.get(key)}
    if "entry" in row:
        try:
            entry = msgspec.json.decode(row["entry"], type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise Unreadable(say("web.error.not_json", cause=str(error)[:200])) from None
        if isinstance(entry.get("values"), dict) and isinstance(given.get("values"), dict):
            given["values"] = entry["values"] | given["values"]
        return {key: value for key, value in entry.items() if key not in ("chosen", _ACTIVE)} | given
    value = _ACTIVE if _ACTIVE in given else next(iter(given.values()), None)
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    return row["id"] if value is None else {row["id"]: value}
