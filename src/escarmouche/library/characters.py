"""The GM's saved characters. Within a rule set, a name stands for one character."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.engine.sheets import CharacterState, Placement, Sheet
from escarmouche.messages import Fault, Unreadable, say
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.records import Data
from escarmouche.storage.saved_items import save_item, saved_items
from escarmouche.storage.store import Store


class SavedCharacter(NamedTuple):
    id: str
    rules: Ruleset
    sheet: Sheet


class Arrival(NamedTuple):
    """If its name is taken, it either `replaces` its namesake or gets a number."""

    rules: Ruleset
    sheet: Sheet
    replaces: bool = False


def characters(store: Store, rules: Ruleset | None = None, id: str | None = None) -> list[SavedCharacter]:
    saved = [(one, RULESETS[one.rules]) for one in saved_items(store, "character", id)]
    return [
        SavedCharacter(one.id, own, msgspec.convert(one.data, own.sheet)) for one, own in saved if rules in (None, own)
    ]


def ids_by_name(store: Store, rules: Ruleset) -> dict[str, str]:
    """The names are folded."""
    rows = store.rows("SELECT name, id FROM shelf WHERE kind = 'character' AND rules = ?", rules.name)
    return {fold(name): id for name, id in rows}


def free_name(store: Store, rules: Ruleset, name: str) -> str:
    """That name, numbered if it is taken."""
    return _free(name, ids_by_name(store, rules), count(2))


def _free(name: str, taken: Mapping[str, str], numbers: Iterator[int]) -> str:
    numbered = (f"{name[: MAX_NAME_LENGTH - 10].strip()} {number}" for number in numbers)
    return name if fold(name) not in taken else next(other for other in numbered if fold(other) not in taken)


def save_character(store: Store, rules: Ruleset, sheet: Sheet, id: str | None = None) -> str:
    """In place of the one with that id, if one is given, and never of another."""
    if ids_by_name(store, rules).get(fold(sheet.name), id) != id:
        raise Unreadable(Fault(say("prepare.fault.name_taken", name=sheet.name), field="name"))
    return _keep(store, rules, sheet, id)


def save_characters(store: Store, arrivals: Iterable[Arrival]) -> list[SavedCharacter]:
    """All or none, each as it was saved. The library's names are read once, however many arrive."""
    saved = []
    with store.writing():
        taken = {rules: ids_by_name(store, rules) for rules in RULESETS.values()}
        numbers: dict[tuple[Ruleset, str], Iterator[int]] = {}
        for rules, sheet, replaces in arrivals:
            if not replaces:
                following = numbers.setdefault((rules, fold(sheet.name)), count(2))
                sheet = replace(sheet, name=_free(sheet.name, taken[rules], following))
            id = taken[rules][fold(sheet.name)] = _keep(store, rules, sheet, taken[rules].get(fold(sheet.name)))
            saved.append(SavedCharacter(id, rules, sheet))
    return saved


def _keep(store: Store, rules: Ruleset, sheet: Sheet, id: str | None) -> str:
    return save_item(store, "character", rules.name, sheet.name, {"rules": rules.name, **plain_data(sheet)}, id)


def wear(rules: Ruleset, sheet: Sheet) -> Data:
    """What a rest would restore: the lasting keys that differ from a fresh fighter's."""
    given = {key: value for key, value in plain_data(sheet).items() if key in rules.sheet.keys_of(CharacterState)}
    if not given:
        return {}
    fight = rules.open(rules.setting(), [sheet.without(CharacterState, Placement)])
    fresh = rules.current_sheet(fight, next(iter(fight.fighters.values())))
    return {key: value for key, value in given.items() if value != getattr(fresh, key)}
