"""Our own YAML or JSON: one fighter, a list of them, a library export or a whole encounter."""

from collections.abc import Iterator
from functools import cache

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.common.l5r_draft import POWER_KEYS
from escarmouche.importers.fields.entries import is_label, rules_for
from escarmouche.importers.rosters.grids import MAX_ROWS
from escarmouche.messages import say
from escarmouche.reader import words
from escarmouche.reader.encounter import ENCOUNTER_KEYS
from escarmouche.reader.fighters import FighterReader, Origins, RulesName
from escarmouche.reader.nodes import Node
from escarmouche.reader.reading import FAILED, Reader, find, type_of
from escarmouche.rulesets.registry import RULESETS

_ONLY_L5R = ("school", "abilities", "honor", "fear", "tags", "off_hand", "slots")


def has_fighters(root: Node) -> bool:
    return any(find(_first(root), key) for key in ("fighters", "from", "name", "traits"))


def is_a_post(root: Node) -> bool:
    """Plain `label: value` lines are YAML too, but have their Traits at the top, where a sheet has none."""
    first = _first(root)
    traits = find(first, "traits")
    if find(first, "fighters") or find(first, "from") or (traits and isinstance(traits.value, tuple)):
        return False
    fields = tuple(field.encode_name for rules in RULESETS.values() for field in type_of(rules.sheet).fields)
    entries = root.value if isinstance(root.value, list) else [root]
    labels = (label for entry in entries for label in _labels(entry))
    return any(is_label(label) and not words.resolve(label, (*fields, "rules")) for label in labels)


def has_powers(root: Node) -> bool:
    """Whether it has a key of L5R's powers, which a post may have as a label too. Shīdo always had `spent`."""
    return any(find(_first(root), key) for key in POWER_KEYS if key != "spent")


def is_flat(root: Node) -> bool:
    """Whether it has nothing of YAML but its colons and dashes."""
    if not isinstance(root.value, tuple) or find(root, "fighters") or find(root, "from"):
        return False
    values = (one for _, item in root.value for one in (item.value if isinstance(item.value, list) else [item]))
    return not any(isinstance(one.value, list | tuple) for one in values)


def _first(root: Node) -> Node:
    return root.value[0] if isinstance(root.value, list) and root.value else root


def sheets(root: Node, wanted: Ruleset | None, reader: Reader, origins: Origins) -> Iterator[tuple[Ruleset, Sheet]]:
    listed, path = find(root, "fighters"), "fighters"
    shared = _declared(root, reader) if listed else None
    if listed:
        settings = (field.encode_name for rules in RULESETS.values() for field in type_of(rules.setting).fields)
        reader.entries(root, [*ENCOUNTER_KEYS, *settings], "")
    else:
        listed, path = root, ""
    items = listed.value if isinstance(listed.value, list) else [listed]
    if len(items) > MAX_ROWS:
        reader.fault(say("files.too_many_items", limit=MAX_ROWS), listed, path)
        return
    labels = {label for item in items for label in _labels(item)}
    wanted = wanted or (RULESETS["l5r"] if any(find(item, key) for item in items for key in _ONLY_L5R) else None)
    likeliest = cache(lambda: rules_for(labels, wanted, reader.source, items[0].line))
    for index, item in enumerate(items, 1):
        rules = _declared(item, reader) or shared or likeliest()
        own = FighterReader(rules, reader.source, origins)
        own.faults = reader.faults
        for sheet in own.fighter(item, f"{path}[{index}]" if isinstance(listed.value, list) else path):
            yield rules, sheet


def _declared(node: Node, reader: Reader) -> Ruleset | None:
    named = find(node, "rules")
    if named is None or named.is_blank:
        return None
    name = reader.value(named, type_of(RulesName), "rules")
    if name is FAILED:
        reader.finish()
    return RULESETS[name]


def _labels(fighter: Node) -> Iterator[str]:
    for node in (fighter, find(fighter, "traits")):
        if node and isinstance(node.value, tuple):
            yield from (str(key.value) for key, _ in node.value)
