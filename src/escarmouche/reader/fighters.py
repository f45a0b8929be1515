"""Reading fighters, and the saved or imported characters that their `from` names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, defstruct
from msgspec import inspect as types
from msgspec.structs import asdict

from escarmouche.abilities.entries import joined
from escarmouche.engine.names import fold
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_FIGHTERS, term
from escarmouche.engine.sheets import Morale, Sheet
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader.abilities import AbilityReader, Added
from escarmouche.reader.entries import OWN
from escarmouche.reader.nodes import Node, node_of
from escarmouche.reader.reading import FAILED, Entries, type_of
from escarmouche.reader.words import shown
from escarmouche.rulesets.registry import RULESETS

MAX_CHAIN = 8
Library = Callable[[str, str], Mapping[str, Any] | None]
"""From the name of a rule set and that of a saved character, its sheet."""
RulesName = Annotated[str, term("rules", RULESETS)]

_Reference = Annotated[str, Meta(min_length=1, max_length=1000)]


@dataclass(frozen=True)
class Files:
    """The folder that paths start from, and the importer that reads a file's characters, with their powers or not."""

    folder: Path
    read: Callable[[Path, Ruleset, "Origins", bool], list[Sheet]]


@dataclass(frozen=True)
class Origins:
    """Where `from` may look. With no `files`, no file is ever touched. `chain` is what is being read already."""

    files: Files | None = None
    library: Library | None = None
    chain: tuple[Path | str, ...] = ()
    warnings: list[Message] = field(default_factory=list)
    known: dict[tuple[str, Path | str, bool], list[Sheet]] = field(default_factory=dict)


class FighterReader(AbilityReader):
    """A reader for which every sheet, in a command too, is a fighter of these rules."""

    def __init__(self, rules: Ruleset, source: str = "", origins: Origins | None = None) -> None:
        self.origins = origins or Origins()
        super().__init__(rules, source, self.origins.library)

    def struct(self, node: Node, kind: types.StructType, path: str) -> Any:
        if kind.cls is Morale:
            morale = super().struct(node, type_of(_morale_in(self.rules)), path)
            return morale if morale is FAILED else Morale(**asdict(morale))
        if not issubclass(kind.cls, Sheet):
            return super().struct(node, kind, path)
        sheets = self.fighter(node, path)
        if len(sheets) > 1:
            return self.fault(say("files.from.which", names=[sheet.name for sheet in sheets[:20]]), node, path)
        return sheets[0] if sheets else FAILED

    def fighters(self, node: Node, path: str) -> list[tuple[Sheet, Node, str]]:
        """Those of a list that can be read, each with its place."""
        items = node.value if isinstance(node.value, list) else [node]
        found: list[tuple[Sheet, Node, str]] = []
        total = 0
        for index, item in enumerate(items, 1):
            place = f"{path}[{index}]" if isinstance(node.value, list) else path
            sheets = self.fighter(item, place)
            found += [(sheet, item, place) for sheet in sheets]
            total += sum(sheet.count or 1 for sheet in sheets)
            if max(total, len(items)) > MAX_FIGHTERS:
                self.fault(say("files.too_many_fighters", limit=MAX_FIGHTERS), node, path)
                return []
        return found

    def fighter(self, node: Node, path: str) -> list[Sheet]:
        """One sheet, or a whole roster's if `from` names one and no name picks from it, or none after an error."""
        if not isinstance(node.value, tuple):
            self.fault(say("files.expected.fighter"), node, path)
            return []
        kind, before = type_of(self.rules.sheet), len(self.faults)
        entries = self.entries(node, [*(field.encode_name for field in kind.fields), "from", "powers", "rules"], path)
        values = self.fields(entries, kind)
        named = self._given(entries, "rules", RulesName)
        if named not in (None, FAILED, self.rules.name):
            self.fault(say("files.other_rules", found=named, wanted=self.rules.name), *entries["rules"])
        reference = self._given(entries, "from", _Reference)
        if reference is None:
            variants = [values | {OWN: tuple(values[OWN])} if isinstance(values.get(OWN), Added) else values]
            if "powers" in entries:
                self.fault(say("imports.powers_without_from"), *entries["powers"])
        else:
            powers, name = self._given(entries, "powers", bool) is True, values.get("name")
            bases = [] if reference is FAILED else self._bases(reference, name, powers, *entries["from"])
            variants = [_overridden(base, values) for base in bases] if len(self.faults) == before else []
        sound = len(self.faults) == before
        sheets = [self.build(node, kind, entries, variant, path, sound=sound) for variant in variants]
        return [] if FAILED in sheets else sheets

    def _given(self, entries: Entries, key: str, kind: Any) -> Any:
        return self.value(entries[key][0], type_of(kind | None), entries[key][1]) if key in entries else None

    def _bases(self, reference: str, name: object, powers: bool, node: Node, path: str) -> list[Sheet]:
        origins = self.origins
        file = _file_called(reference, origins.files.folder) if origins.files else None
        key = (self.rules.name, file or reference, powers)
        if key not in origins.known:
            if key[1] in origins.chain:
                self.fault(say("files.from.cycle", name=shown(reference)), node, path)
                return []
            if len(origins.chain) > MAX_CHAIN:
                self.fault(say("files.from.too_long", limit=MAX_CHAIN), node, path)
                return []
            try:
                found = self._from_file(file, powers) if file else self._from_library(reference, node, path)
                origins.known[key] = found
            except Unreadable as error:
                origins.known[key] = []
                self.faults += error.faults
        sheets = origins.known[key]
        if not sheets:
            if not any(fault.line == node.line and fault.field == path for fault in self.faults):
                self.fault(say("files.from.unreadable", name=shown(reference)), node, path)
            return []
        if len(sheets) == 1 or not isinstance(name, str):
            return sheets
        picked = [sheet for sheet in sheets if fold(name) in (fold(sheet.name), fold(sheet.id or ""))]
        if not picked:
            self.fault(say("files.from.which", names=[sheet.name for sheet in sheets[:20]]), node, path)
        return picked[:1]

    def _from_file(self, file: Path, powers: bool) -> list[Sheet]:
        files = self.origins.files
        assert files
        deeper = replace(self.origins, files=replace(files, folder=file.parent), chain=(*self.origins.chain, file))
        return files.read(file, self.rules, deeper, powers)

    def _from_library(self, name: str, node: Node, path: str) -> list[Sheet]:
        data = self.origins.library(self.rules.name, name) if self.origins.library else None
        if data is None:
            key = "files.from.no_entry" if self.origins.files is None else "files.from.missing"
            self.fault(say(key, name=shown(name)), node, path)
            return []
        deeper = replace(self.origins, files=None, chain=(*self.origins.chain, name))
        reader = FighterReader(self.rules, shown(name), deeper)
        sheets = reader.fighter(node_of(data), "")
        reader.finish()
        return sheets


@cache
def _morale_in(rules: Ruleset) -> Any:
    """With the game's own wound levels, so that their French names are read and a slip gets a suggestion."""
    level: Any = Annotated[str, term("level", rules.levels)]
    return defstruct("Morale", [("level", level | None, None)], bases=(Morale,), kw_only=True)


def _file_called(reference: str, folder: Path) -> Path | None:
    try:
        file = (folder / reference.replace("\\", "/")).resolve()
        return file if file.exists() else None
    except (OSError, ValueError, RuntimeError):
        return None


def _overridden(base: Sheet, values: Mapping[str, Any]) -> dict[str, Any]:
    own = asdict(base)
    if fold(values.get("name", base.name)) != fold(base.name):
        own["id"] = own["saved_id"] = None
    if isinstance(values.get(OWN), Added):
        values = {**values, OWN: joined(own[OWN], values[OWN])}
    return own | {key: own[key] | value if isinstance(value, dict) else value for key, value in values.items()}
