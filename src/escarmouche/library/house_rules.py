"""The house rules that a GM's next fight starts with, and the questions that are asked once about them."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct

from escarmouche.engine.forms import Reading
from escarmouche.engine.ruleset import Ruleset
from escarmouche.storage.records import Data
from escarmouche.storage.store import Store


def remembered_options(store: Store, rules: Ruleset) -> Data:
    return msgspec.json.decode(store.setting(f"options.{rules.name}") or "{}", type=Data)


def remember_options(store: Store, rules: Ruleset, options: Struct, names: Iterable[str]) -> None:
    """Those named, and no other: the rest may be an example's or a file's."""
    if chosen := {name: getattr(options, name) for name in names}:
        remembered = remembered_options(store, rules) | chosen
        store.remember(f"options.{rules.name}", msgspec.json.encode(remembered).decode())


def open_readings(store: Store, rules: Ruleset) -> Sequence[Reading]:
    return [one for one in rules.forms.setting.readings if not store.setting(_settled_key(rules, one))]


def settle_readings(store: Store, rules: Ruleset, options: Struct, *, tacitly: bool = False) -> None:
    """Take these options as the answers to the open questions. Given `tacitly`, they undo no earlier choice."""
    with store.writing():
        chosen = remembered_options(store, rules) if tacitly else {}
        for reading in open_readings(store, rules):
            if reading.option not in chosen:
                remember_options(store, rules, options, [reading.option])
            store.remember(_settled_key(rules, reading), "yes")


def _settled_key(rules: Ruleset, reading: Reading) -> str:
    return f"settled.{rules.name}.{reading.option}"
