"""A CSV file or a workbook as rows of text, within limits."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader.decoding import unreadable

MAX_ROWS = 5000
MAX_COLUMNS = 200
MAX_SHEETS = 50
MAX_UNPACKED_MEGABYTES = 30
SEPARATORS = ";,\t|"
GUARDED = ("=", "+", "-", "@", "#", "'")
"""Text that starts with one of these is written after an apostrophe, so that no spreadsheet acts on it."""

_END = "\x03"
_MAX_CELLS = 2_000_000
_ERROR = re.compile(r"#(N/A|[A-ZÉ/0_]{3,12}[!?])|Err ?:\d{3}")
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):\1([0-9]{1,7})"')


class Cell(NamedTuple):
    """`doubt` says why the text cannot be trusted."""

    text: str = ""
    doubt: Message | None = None


class Grid(NamedTuple):
    """Only the rows that hold something, by their number. `tab` names a workbook's sheet if it has several."""

    rows: dict[int, list[Cell]]
    tab: str = ""


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def csv_grid(text: str, separator: str, source: str, *, first_rows: int | None = None) -> Grid:
    """With `first_rows` it is only a look at the top, and finds no error."""
    lines = io.StringIO(f"{text}\n{_END}")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    rows: dict[int, list[Cell]] = {}
    line = 1
    try:
        for row in islice(reader, first_rows):
            if row == [_END]:
                break
            if row and row[-1].endswith(_END):
                raise csv.Error  # A quotation that is never closed swallows every later row.
            while row and not row[-1].strip():
                row.pop()
            if row and not first_rows:
                _check_place(len(rows) + 1, len(row), source, line)
            if row:
                rows[line] = [_text_cell(cell) for cell in row[:MAX_COLUMNS]]
            line = reader.line_num + 1
    except csv.Error:
        if not first_rows:
            raise unreadable(source, "files.syntax.quote", line) from None
    return Grid(rows)


def _text_cell(text: str) -> Cell:
    if text.startswith("'") and text[1:].startswith(GUARDED):
        return Cell(text[1:])
    if _ERROR.fullmatch(text.strip()):
        return Cell(text, say("imports.cell.error", text=text.strip()))
    if formula := re.fullmatch(r'="([^"]*)"', text):
        return Cell(formula[1])
    return Cell(text, say("imports.cell.formula") if re.match(r"=[\w$(]", text) else None)


def _check_place(row: int, column: int, source: str, line: int) -> None:
    if row > MAX_ROWS or column > MAX_COLUMNS:
        cell = f"{column_letters(column - 1)}{line}"
        raise unreadable(source, "imports.too_far", line, cell=cell, rows=MAX_ROWS, columns=MAX_COLUMNS)


def workbook_grids(content: bytes, source: str) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _grids(content, archive, source)
    except Unreadable:
        raise
    except Exception:  # A damaged workbook makes zipfile, the XML parser and openpyxl raise nearly anything.
        raise unreadable(source, "imports.damaged_workbook") from None


def _grids(content: bytes, archive: zipfile.ZipFile, source: str) -> list[Grid]:
    import openpyxl

    if "xl/workbook.xml" not in archive.namelist():
        raise unreadable(source, "imports.other_workbook")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
        raise unreadable(source, "imports.unpacked_too_large", limit=MAX_UNPACKED_MEGABYTES)
    if any(b"<!ENTITY" in archive.read(part) for part in archive.infolist()):
        raise unreadable(source, "imports.damaged_workbook")
    # Programs that cannot compute a formula store 0 for it, and ask for the real value on opening.
    uncomputed = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml")) is not None
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed, keep_links=False)
        for computed in (True, False)
    )
    if len(values.worksheets) > MAX_SHEETS:
        raise unreadable(source, "files.too_many_items", limit=MAX_SHEETS)
    tabs: list[Any] = [tab for tab in values.worksheets if tab.sheet_state == "visible"]
    grids = []
    for tab in tabs:
        rows = dict(_rows(tab, formulas[tab.title], uncomputed, source))
        _spread_merged(rows, archive.read(tab._worksheet_path))  # Read-only sheets do not tell of merged cells.
        grids.append(Grid(rows, tab.title if len(tabs) > 1 else ""))
    return grids


def _rows(values: Any, formulas: Any, uncomputed: bool, source: str) -> Iterator[tuple[int, list[Cell]]]:
    # The stored dimensions may be a million rows wide of the truth, and would all be filled in.
    values.reset_dimensions()
    formulas.reset_dimensions()
    seen = 0
    for number, (shown, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if (seen := seen + (len(written) or 1)) > _MAX_CELLS:
            _check_place(MAX_ROWS + 1, len(written) or 1, source, number)
        filled = [index for index, cell in enumerate(written) if cell.value is not None and str(cell.value).strip()]
        if filled:
            _check_place(number, filled[-1] + 1, source, number)
            yield number, [_cell(shown[index], written[index], uncomputed) for index in range(filled[-1] + 1)]


def _cell(shown: Any, written: Any, uncomputed: bool) -> Cell:
    value = shown.value
    if written.data_type == "f" and shown.data_type == "n" and (value is None or (uncomputed and value == 0)):
        return Cell("=", say("imports.cell.formula"))
    if shown.data_type == "e":
        return Cell(str(value), say("imports.cell.error", text=str(value)[:20]))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Cell(str(value), say("imports.cell.date"))
    if isinstance(value, float):
        return Cell(f"{value:.12g}")
    if isinstance(value, str):
        return Cell(value.replace("_x000D_\n", "\n"))  # How Excel stores the carriage return of a pasted line end.
    return Cell("" if value is None else str(value))


def _spread_merged(rows: dict[int, list[Cell]], xml: bytes) -> None:
    """A cell merged down several rows, such as a side, holds for each of them."""
    columns = {column_letters(index): index for index in range(MAX_COLUMNS)}
    merges = sorted((columns.get(m[1].decode(), MAX_COLUMNS), int(m[2]), int(m[3])) for m in _MERGE.finditer(xml))
    done = (0, 0)
    for column, first, last in merges:
        if (column, first) < done or column >= len(rows.get(first, ())):
            continue
        done = (column, last)
        for number in range(first + 1, min(last, MAX_ROWS) + 1):
            if row := rows.get(number):
                row += [Cell()] * (column + 1 - len(row))
                row[column] = rows[first][column]
