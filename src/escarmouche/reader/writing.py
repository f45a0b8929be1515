"""YAML that people can read, and that the reader takes back unchanged."""

import re
import sys
from collections.abc import Iterable
from typing import Any

import yaml

from escarmouche.abilities.entries import Entry
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.reader.encounter import plain_data

# Left as they are, the reader would take these for a word processor's spaces and quotes, or for line ends.
_ODD_SPACES = re.compile("[\u00a0\u202f\u2007\u2009]")
_NEEDS_QUOTES = re.compile("[\u00a0\u202f\u2007\u2009\u0085\u2028\u2029\n\t]|^[“”‘’]")
_WIDTH = 110


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"' if _NEEDS_QUOTES.search(text) else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump_yaml(data: object, *, one_line: bool = False, block: bool = False) -> str:
    flow, width = (True, sys.maxsize) if one_line else (False if block else None, _WIDTH)
    text = yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=flow, width=width)
    return _ODD_SPACES.sub(lambda space: f"\\u{ord(space[0]):04x}", text)


def library_yaml(entries: Iterable[tuple[Ruleset, Sheet]], abilities: Iterable[tuple[Ruleset, Entry]] = ()) -> str:
    """Fighters of one system make an encounter. With both, each names its own rules, and abilities go under theirs."""
    listed, own = list(entries), dict[str, list[Any]]()
    for rules, entry in abilities:
        own.setdefault(rules.name, []).append(plain_data(entry))
    systems = {*own, *(rules.name for rules, _ in listed)}
    if len(systems) == 1:
        (name,) = systems
        data: dict[str, Any] = {
            "rules": name,
            "abilities": own.get(name),
            "fighters": [plain_data(sheet) for _, sheet in listed],
        }
    else:
        data = {"abilities": own, "fighters": [{"rules": rules.name, **plain_data(sheet)} for rules, sheet in listed]}
    return dump_yaml({key: value for key, value in data.items() if value} or {"fighters": []})
