"""What a front end needs before any fight: the games, dice expressions, and files of characters."""

from escarmouche.engine.ruleset import Ruleset
from escarmouche.importers.characters import Imported, import_characters
from escarmouche.messages import Unreadable
from escarmouche.reader.fighters import Library, Origins
from escarmouche.rulesets.expressions import expression_pool
from escarmouche.rulesets.registry import RULESETS as SYSTEMS
from escarmouche.storage.saved_items import StoreLibrary, delete_item
from escarmouche.storage.store import Store

__all__ = [
    "FIRST_SYSTEM",
    "SYSTEMS",
    "Store",
    "StoreLibrary",
    "delete_prepared",
    "expression_pool",
    "looks_like_a_player",
    "read_characters",
]

FIRST_SYSTEM = next(iter(SYSTEMS.values()))
"""The game that is meant where nothing says which."""
_CAN_SAY_PLAYER = (".yaml", ".yml", ".csv", ".tsv", ".xlsx")


def delete_prepared(store: Store, prepared_id: str) -> None:
    delete_item(store, "encounter", prepared_id)


def read_characters(content: bytes, source: str, rules: Ruleset, library: Library | None, *, insist: bool) -> Imported:
    """A sheet that would suit both systems is for these `rules`. With `insist`, one for the other is refused."""
    origins = Origins(library=library)
    try:
        return import_characters(content, source=source, rules=rules if insist else None, origins=origins)
    except Unreadable as error:
        if insist or all(fault.message.code != "which_rules" for fault in error.faults):
            raise
        return import_characters(content, source=source, rules=rules, origins=origins)


def looks_like_a_player(imported: Imported, source: str) -> bool:
    """A sheet that comes alone, in a format that cannot say whose it is, is most often a player's."""
    if not imported.sheets:
        return False
    sheet = imported.sheets[0]
    alone = len(imported.entries) == 1 and not (sheet.side or sheet.count or getattr(sheet, "is_stat_block", False))
    return alone and not source.lower().endswith(_CAN_SAY_PLAYER)
