"""Our own YAML or JSON: one fighter, a list of them, a library export or a whole encounter."""

from collections.abc import Iterator
from functools import cache

from escarmouche.abilities.entries import Entry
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
    return any(find(_first(root), key) for key in ("fighters", "from", "name", "traits")) or is_of_abilities(root)


def is_of_abilities(root: Node) -> bool:
    """A file that holds a GM's abilities, and no fighter."""
    own = find(root, "abilities")
    if own is None or isinstance(own.value, str) or any(find(root, key) for key in ("fighters", "from", "name")):
        return False
    return all(words.resolve(label, ENCOUNTER_KEYS) for label in _labels(root))


def is_a_post(root: Node) -> bool:
    """Plain `label: value` lines are YAML too, but have their Traits at the top, where a sheet has none."""
    first = _first(root)
    traits = find(first, "traits")
    if (
        is_of_abilities(root)
        or find(first, "fighters")
        or find(first, "from")
        or (traits and isinstance(traits.value, tuple))
    ):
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


def sheets(
    root: Node, wanted: Ruleset | None, reader: Reader, origins: Origins, abilities: list[tuple[Ruleset, Entry]]
) -> Iterator[tuple[Ruleset, Sheet]]:
    """The file's own `abilities` are added to that list."""
    listed, path = Node([]) if is_of_abilities(root) else find(root, "fighters"), "fighters"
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
    likeliest = cache(lambda: rules_for(labels, wanted, reader.source, (items or [root])[0].line))

    @cache
    def reader_for(rules: Ruleset) -> FighterReader:
        own = FighterReader(rules, reader.source, origins)
        own.faults, own.around = reader.faults, [root]
        return own

    if path and (declared := find(root, "abilities")) and not declared.is_blank:
        apart = {rules: node for rules in RULESETS.values() if (node := find(declared, rules.name))}
        if not apart or len(apart) != len(declared.value or ()):
            apart = {shared or likeliest(): declared}
        for rules, node in apart.items():
            abilities += [(rules, entry) for entry in reader_for(rules).declare(node, "abilities")]
    for index, item in enumerate(items, 1):
        rules = _declared(item, reader) or shared or likeliest()
        for sheet in reader_for(rules).fighter(item, f"{path}[{index}]" if isinstance(listed.value, list) else path):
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
