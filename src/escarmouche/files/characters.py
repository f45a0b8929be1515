"""Characters from whatever file or paste people keep them in. The format is told from the content."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from msgspec.structs import replace

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Sheet
from escarmouche.files.decoding import check_size, decode, file_content, unreadable
from escarmouche.files.documents import opening, parse_document
from escarmouche.files.fighters import Library, Origins
from escarmouche.files.importers import carnet, character_manager, foundry, grids, own, post, roster
from escarmouche.files.importers.draft import Draft
from escarmouche.files.importers.view import View
from escarmouche.files.nodes import Node
from escarmouche.files.reading import Reader
from escarmouche.messages import Message, Unreadable, say
from escarmouche.rulesets.l5r.sheet import L5rSheet
from escarmouche.rulesets.shido.sheet import ShidoSheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROGRAMS = (carnet, foundry, character_manager)
_FIGHTERS_KEY = re.compile(r"^(fighters|combattants)\s?:\s*[-\[{#]", re.IGNORECASE | re.MULTILINE)
_WORKED_OUT = ("initiative", "armor_tn", "reduction")


@dataclass(frozen=True)
class Imported:
    """`sheets` are those of `rules`. Only a library or a roster of both systems has more than those in `entries`."""

    rules: Ruleset
    sheets: list[Sheet]
    warnings: list[Message]
    entries: list[tuple[Ruleset, Sheet]]


def load_characters(path: Path, *, rules: Ruleset | None = None, library: Library | None = None) -> Imported:
    origins = Origins(path.parent, library, chain=(path.resolve(),))
    return import_characters(file_content(path), source=str(path), rules=rules, origins=origins)


def import_characters(
    content: bytes, *, source: str = "", rules: Ruleset | None = None, origins: Origins | None = None
) -> Imported:
    """All the fighters, or `Unreadable` with every fault. Without `origins`, no other file is ever touched.

    With `rules`, a sheet that would suit both systems is read under those, and one of the other system is refused.
    """
    check_size(content, source)
    outer = origins or Origins()
    reading = _Import(Reader(source), rules, Origins(outer.folder, outer.library, outer.chain, known=outer.known))
    entries = reading.workbook(content) if content.startswith(_ZIP) else reading.text(content)
    reading.reader.finish()
    if not entries:
        raise unreadable(source, "imports.nobody")
    chosen = rules or entries[0][0]
    sheets = [sheet for system, sheet in entries if system is chosen]
    if not sheets:
        raise unreadable(source, "files.other_rules", found=entries[0][0].name, wanted=chosen.name)
    return Imported(chosen, sheets, reading.warnings, entries)


class _Import:
    def __init__(self, reader: Reader, wanted: Ruleset | None, origins: Origins) -> None:
        self.reader = reader
        self.source = reader.source
        self.wanted = wanted
        self.origins = origins
        self.warnings = origins.warnings

    def workbook(self, content: bytes) -> list[tuple[Ruleset, Sheet]]:
        tabs = grids.workbook_grids(content, self.source)
        rosters = [tab for tab in tabs if roster.has_header(tab)]
        if not rosters:
            raise unreadable(self.source, "imports.no_header")
        self.warnings += [say("imports.warning.tab_skipped", tab=t.tab) for t in tabs if t.rows and t not in rosters]
        return [entry for tab in rosters for entry in self._roster(tab)]

    def text(self, content: bytes) -> list[tuple[Ruleset, Sheet]]:
        if content.startswith(_OLD_EXCEL):
            raise unreadable(self.source, "imports.other_workbook")
        text = decode(content, self.source)
        if not text.strip():
            raise unreadable(self.source, "files.empty")
        if _is_surely_a_document(text):
            root = parse_document(text, self.source)
            return self._programs(root) or self._own(root)
        if grid := roster.grid_in(text, self.source):
            return self._roster(grid)
        named_as_document = self.source.lower().endswith((".yaml", ".yml", ".json"))
        try:
            root = parse_document(text, self.source)
        except Unreadable:
            if named_as_document:
                raise
            return self._post(text)
        return self._own(root) if own.has_fighters(root) and not own.is_a_post(root) else self._post(text)

    def _post(self, text: str) -> list[tuple[Ruleset, Sheet]]:
        drafts = list(post.drafts(text, self.wanted, self.reader))
        if not drafts:
            raise unreadable(self.source, "imports.unknown_format")
        return list(self._finished(drafts))

    def _roster(self, grid: grids.Grid) -> list[tuple[Ruleset, Sheet]]:
        return list(self._finished(roster.drafts(grid, self.wanted, self.reader, self.warnings)))

    def _own(self, root: Node) -> list[tuple[Ruleset, Sheet]]:
        if self.reader.faults:
            return []
        if not own.has_fighters(root):
            raise unreadable(self.source, "imports.unknown_format")
        return list(own.sheets(root, self.wanted, self.reader, self.origins))

    def _programs(self, root: Node) -> list[tuple[Ruleset, Sheet]]:
        drafts = []
        for document in View(root, self.reader).items():
            if program := next((program for program in _PROGRAMS if program.recognises(document)), None):
                drafts.append(program.draft(document, PurePath(self.source).stem[:100] or "?"))
            elif drafts:
                document.fault("imports.unknown_format")
            else:
                return []
        return [] if self.reader.faults else list(self._finished(drafts))

    def _finished(self, drafts: Iterable[Draft]) -> Iterator[tuple[Ruleset, Sheet]]:
        for draft in drafts:
            try:
                sheet = draft.sheet(self.source)
            except Unreadable as error:
                for fault in error.faults:
                    self.reader.fault(fault.message, Node(None, fault.line), fault.field)
                continue
            if isinstance(sheet, L5rSheet):
                sheet = _without_totals(draft, sheet)
            if isinstance(sheet, ShidoSheet):
                _tell_defaults(draft, sheet)
            self.warnings += draft.warnings
            yield draft.rules, sheet


def _is_surely_a_document(text: str) -> bool:
    start = opening(text)
    return start.startswith("{") or start == "[{" or _FIGHTERS_KEY.search(text) is not None


def _without_totals(draft: Draft, sheet: L5rSheet) -> L5rSheet:
    """People note their Initiative and Armor TN. Kept as given, those would make a stat block, and never change."""
    noted = {key: getattr(sheet, key) for key in _WORKED_OUT if key in draft.noted and getattr(sheet, key) is not None}
    if not noted or sheet.attacks or sheet.wound_levels:
        return sheet
    bare = replace(sheet, **dict.fromkeys(noted))
    totals = draft.rules.summary(draft.rules.setting(), bare)
    differing = {key: value for key, value in noted.items() if value != totals[key]}
    for key, value in differing.items():
        draft.warn("total_differs", what=key, given=str(value), value=str(totals[key]))
    return replace(bare, **differing, void=bare.ranks["void"]) if differing else bare


def _tell_defaults(draft: Draft, sheet: ShidoSheet) -> None:
    if sheet.health is None:
        draft.warn("default_health", value=sheet.full_health)
    if sheet.reserve is None:
        draft.warn("default_reserve", value=sheet.full_reserve)
