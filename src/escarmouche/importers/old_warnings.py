"""Which of a file's warnings are no news, when it updates a character that was imported before.

An import's warnings are not stored, so this is told from the sheets.
"""

from collections.abc import Iterator
from typing import NamedTuple

from escarmouche.engine.names import fold
from escarmouche.engine.sheets import Sheet
from escarmouche.messages import Message

_PREFIX = "imports.warning."
_ARMS = ("weapons", "attacks")
_READ_INTO = {
    **dict.fromkeys(("no_weapon", "weapon_without_skill", "cavalry_lance", "left_out.simple_attacks"), _ARMS),
    **dict.fromkeys(("rating_above_book", "rating_ignored", "explodes_sooner"), _ARMS),
    **dict.fromkeys(("armor_without_type", "armor_figures", "mounted_armor"), ("armor",)),
    **dict.fromkeys(("any_ring", "spell_replaced", "left_out.spell_effects"), ("spells",)),
    **dict.fromkeys(("taken_as_accessory", "not_worn", "suggested_bonus"), ("equipment",)),
    **dict.fromkeys(("left_out.counted_once", "left_out.maybe_twice"), ("modifiers", "abilities", "school", "rank")),
    "affinity": ("affinity", "deficiency"),
    "unknown_honor": ("honor",),
    "usual_values": ("traits", "void"),
    "default_health": ("health", "traits"),
    "default_reserve": ("reserve", "traits"),
    "left_out.school": ("school", "school_rank", "rank"),  # A new rank brings a technique to write.
    "left_out.technique_effects": ("techniques",),
}
"""The keys that a warning speaks of. While a file gives them as the last one did, it has been said."""
_SUPPLIED_BY = {
    "no_weapon": _ARMS,
    "affinity": ("affinity", "deficiency"),
    "unknown_honor": ("honor",),
    "unknown_family": ("traits",),
    "unknown_school": ("traits",),
    "default_health": ("health",),
    "default_reserve": ("reserve",),
    "left_out.school": ("school",),
}
"""The keys in which the GM supplies what a file lacks."""
_LISTS = ("abilities", "own_abilities", "modifiers", "spells", "techniques", "equipment", *_ARMS)


class Reimport(NamedTuple):
    """The sheets of the last file and of this one, and the character's own."""

    earlier: Sheet
    incoming: Sheet
    own: Sheet

    def is_old(self, warning: Message) -> bool:
        kind = warning.key.removeprefix(_PREFIX)
        return self._was_said(kind) or self._is_supplied(kind) or self._is_added(warning)

    def is_likely_old(self, warning: Message) -> bool:
        """What was not read leaves no trace on a sheet, so a file that gives the same one may yet hold more of it."""
        keys = self.incoming.__struct_fields__
        return self.is_old(warning) or all(_alike(self.earlier, self.incoming, key) for key in keys)

    def _was_said(self, kind: str) -> bool:
        return kind in _READ_INTO and all(_alike(self.earlier, self.incoming, key) for key in _READ_INTO[kind])

    def _is_supplied(self, kind: str) -> bool:
        return not all(_alike(self.earlier, self.own, key) for key in _SUPPLIED_BY.get(kind, ()))

    def _is_added(self, warning: Message) -> bool:
        """Whether the GM has put on the sheet, by name, all that it says was left out."""
        names = warning.args.get("names") or [warning.args.get("weapon") or warning.args.get("modifier")]
        added = set(_row_names(self.own)) - set(_row_names(self.earlier))
        return all(isinstance(name, str) and fold(name) in added for name in names)


def _alike(one: Sheet, other: Sheet, key: str) -> bool:
    return bool(getattr(one, key, None) == getattr(other, key, None))


def _row_names(sheet: Sheet) -> Iterator[str]:
    for key in _LISTS:
        for row in getattr(sheet, key, ()):
            if isinstance(name := getattr(row, "name", row), str):
                yield fold(name)
