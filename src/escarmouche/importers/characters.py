"""Characters from whatever file or paste people keep them in. The format is recognised from the content."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from escarmouche.abilities.entries import Entry
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.engine.sheets import Sheet
from escarmouche.importers import native_files
from escarmouche.importers.common.draft import NO_NAME, Draft
from escarmouche.importers.common.figures import has_figure
from escarmouche.importers.common.json_field import JsonField
from escarmouche.importers.common.l5r_draft import L5rDraft
from escarmouche.importers.common.totals import without_totals
from escarmouche.importers.pasted import post
from escarmouche.importers.powers.sheets import finished, put_powers
from escarmouche.importers.powers.twice import counted_once
from escarmouche.importers.programs import carnet, character_manager, foundry
from escarmouche.importers.rosters import columns, grids, rows
from escarmouche.messages import Fault, Message, Unreadable, say
from escarmouche.reader.decoding import check_size, decode, file_content, unreadable
from escarmouche.reader.documents import opening, parse_document
from escarmouche.reader.fighters import Files, Library, Origins
from escarmouche.reader.nodes import Node
from escarmouche.reader.reading import Reader
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.shido.sheet import ShidoSheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROGRAMS = (carnet, foundry, character_manager)
_FIGHTERS_KEY = re.compile(r"^(fighters|combattants)\s?:\s*[-\[{#]", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Imported:
    """`sheets` are those of `rules`. Only a library or a roster of both systems has more than those in `entries`.

    `unnamed` has the places in `entries` of those whose name is only a title, the file's name or `NO_NAME`.
    """

    rules: Ruleset
    sheets: list[Sheet]
    warnings: list[Message]
    entries: list[tuple[Ruleset, Sheet]]
    unnamed: set[int] = field(default_factory=set)
    abilities: list[tuple[Ruleset, Entry]] = field(default_factory=list)
    """Those that the file declares apart from its sheets."""


def load_characters(path: Path, *, rules: Ruleset | None = None, library: Library | None = None) -> Imported:
    return import_characters(file_content(path), source=source_of(path), rules=rules, origins=beside(path, library))


def beside(path: Path, library: Library | None) -> Origins:
    """Lets the `from` of that file name others, in any format."""
    return Origins(Files(path.parent, _sheets_in), library, chain=(path.resolve(),))


def source_of(path: Path) -> str:
    """A file's name may be in an older encoding."""
    return str(path).encode(errors="replace").decode()


def _sheets_in(file: Path, rules: Ruleset, origins: Origins, powers: bool) -> list[Sheet]:
    imported = import_characters(file_content(file), source=file.name, rules=rules, origins=origins, powers=powers)
    origins.warnings.extend(imported.warnings)
    return imported.sheets


def import_characters(
    content: bytes,
    *,
    source: str = "",
    rules: Ruleset | None = None,
    origins: Origins | None = None,
    powers: bool = True,
) -> Imported:
    """All the fighters, or `Unreadable` with every error. Without `origins`, no other file is ever touched.

    With `rules`, a sheet that would suit both systems is read under those, and one of the other system is refused.
    Without `powers`, only our own files give a school, abilities and the like.
    """
    check_size(content, source)
    outer = origins or Origins()
    inner = Origins(outer.files, outer.library, outer.chain, known=outer.known)
    reading = _Import(Reader(source), rules, inner, powers)
    entries = reading.workbook(content) if content.startswith(_ZIP) else reading.text(content)
    reading.reader.finish()
    systems = [system for system, _ in (*entries, *reading.abilities)]
    if not systems:
        raise unreadable(source, "imports.nobody")
    chosen = rules or systems[0]
    sheets = [sheet for system, sheet in entries if system is chosen]
    if chosen not in systems:
        raise unreadable(source, "files.other_rules", found=systems[0].name, wanted=chosen.name)
    warnings = [*reading.warnings, *(one for system, sheet in entries for one in system.forms.sheet.warnings(sheet))]
    return Imported(chosen, sheets, warnings, entries, reading.unnamed, reading.abilities)


class _Import:
    def __init__(self, reader: Reader, wanted: Ruleset | None, origins: Origins, powers: bool) -> None:
        self.powers = powers
        self.reader = reader
        self.source = reader.source
        self.wanted = wanted
        self.origins = origins
        self.warnings = origins.warnings
        self.unnamed: set[int] = set()
        self.abilities: list[tuple[Ruleset, Entry]] = []
        self._count = 0

    def workbook(self, content: bytes) -> list[tuple[Ruleset, Sheet]]:
        tabs = grids.workbook_grids(content, self.source)
        entries, readable = [], False
        for tab in tabs:
            if rows.has_header(tab) or columns.has_labels(tab):
                entries += self._table(tab)
                readable = True
            elif tab.rows:
                self.warnings.append(say("imports.warning.tab_skipped", tab=tab.tab))
        if not readable:
            raise unreadable(self.source, "imports.no_header")
        return entries

    def text(self, content: bytes) -> list[tuple[Ruleset, Sheet]]:
        if content.startswith(_OLD_EXCEL):
            raise unreadable(self.source, "imports.other_workbook")
        text = decode(content, self.source)
        if not text.strip():
            raise unreadable(self.source, "files.empty")
        if _is_surely_a_document(text):
            root = parse_document(text, self.source)
            return self._programs(root) or self._native(root)
        if grid := rows.grid_in(text, self.source):
            return self._table(grid)
        named_as_document = self.source.lower().endswith((".yaml", ".yml", ".json"))
        try:
            root = parse_document(text, self.source)
        except Unreadable:
            if named_as_document:
                raise
            return self._post(text)
        if not native_files.has_fighters(root) or native_files.is_a_post(root):
            return self._post(text)
        if not (named_as_document or self.powers) and native_files.is_flat(root) and native_files.has_powers(root):
            return self._post(text)
        entries = self._native(root)
        if not named_as_document and native_files.is_flat(root) and any(map(_may_be_a_posts, self.reader.faults)):
            self.reader.faults.clear()
            return self._post(text)
        return entries

    def _post(self, text: str) -> list[tuple[Ruleset, Sheet]]:
        drafts = list(post.drafts(text, self.wanted, self.reader, powers=self.powers))
        if not drafts:
            raise unreadable(self.source, "imports.unknown_format")
        return list(self._finished(drafts))

    def _table(self, grid: grids.Grid) -> list[tuple[Ruleset, Sheet]]:
        if rows.has_header(grid):
            return list(self._finished(rows.drafts(grid, self.wanted, self.reader, self.warnings, powers=self.powers)))
        return [entry for text in columns.posts(grid, self.reader) for entry in self._post(text)]

    def _native(self, root: Node) -> list[tuple[Ruleset, Sheet]]:
        if self.reader.faults:
            return []
        if not native_files.has_fighters(root):
            raise unreadable(self.source, "imports.unknown_format")
        return list(native_files.sheets(root, self.wanted, self.reader, self.origins, self.abilities))

    def _programs(self, root: Node) -> list[tuple[Ruleset, Sheet]]:
        drafts = []
        for document in JsonField(root, self.reader).items():
            if program := next((program for program in _PROGRAMS if program.recognises(document)), None):
                drafts.append(program.read(document, powers=self.powers))
            elif drafts:
                document.fault("imports.unknown_format")
            else:
                return []
        return [] if self.reader.faults else list(self._finished(drafts))

    def _finished(self, drafts: Iterable[Draft]) -> Iterator[tuple[Ruleset, Sheet]]:
        for draft in drafts:
            if "name" not in draft.data:
                stem = " ".join(PurePath(self.source).stem[:MAX_NAME_LENGTH].split())
                draft.put("name", stem or NO_NAME)
                draft.warn("no_name" if stem else "name_needed")
                draft.name_is_guessed = True
            if isinstance(draft, L5rDraft):
                put_powers(draft)
            try:
                sheet = draft.sheet(self.source)
            except Unreadable as error:
                for fault in error.faults:
                    self.reader.fault(fault.message, Node(None, fault.line), fault.field)
                continue
            if isinstance(sheet, L5rSheet) and isinstance(draft, L5rDraft):
                sheet = counted_once(draft, without_totals(draft, finished(draft, sheet)))
            if isinstance(sheet, ShidoSheet):
                _report_defaults(draft, sheet)
            self.warnings += draft.warnings
            self.unnamed |= {self._count} if draft.name_is_guessed else set()
            self._count += 1
            yield draft.rules, sheet


def _is_surely_a_document(text: str) -> bool:
    start = opening(text)
    return start.startswith("{") or start == "[{" or _FIGHTERS_KEY.search(text) is not None


def _may_be_a_posts(fault: Fault) -> bool:
    """A post may have any label, and words beside its figures, but not a word in place of one."""
    return fault.message.code != "not_a_number" or has_figure(str(fault.message.args["text"]))


def _report_defaults(draft: Draft, sheet: ShidoSheet) -> None:
    if sheet.health is None:
        draft.warn("default_health", value=sheet.full_health)
    if sheet.reserve is None:
        draft.warn("default_reserve", value=sheet.full_reserve)
