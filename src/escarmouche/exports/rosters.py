"""Writing rosters. Importing one gives the same sheets back, and no text in it can become a formula."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.importers.common.l5r_draft import L5rDraft, Mention
from escarmouche.importers.fields.entries import TRAITS
from escarmouche.importers.powers.carrying import carry
from escarmouche.importers.rosters.grids import GUARDED
from escarmouche.reader.encounter import plain_data, read_sheet
from escarmouche.reader.spelling import in_french
from escarmouche.reader.writing import dump_yaml
from escarmouche.rulesets.l5r.model.equipment import SKILLS, WEAPON_SKILLS
from escarmouche.text.catalogue import Translator

_LONGEST_CELL = 30_000  # Excel holds 32,767 characters.
_USUAL_SKILLS = (*WEAPON_SKILLS, "iaijutsu", "defense")
_LAST_TECHNIQUE = 5
_GROUPS = ("traits", "skills")
_POWERS = ("school", "honor", "abilities", "spells", "fear")
_COLUMNS = {
    "l5r": (
        "name",
        "side",
        "player",
        "count",
        "rank",
        *TRAITS["l5r"],
        "void",
        *SKILLS,
        "weapons",
        "armor",
        *_POWERS,
        "notes",
    ),
    "shido": ("name", "side", "player", "count", *TRAITS["shido"], "health", "reserve", "notes"),
}
_EXAMPLES: dict[str, dict[str, Any]] = {
    "l5r": {
        "rank": 1,
        "traits": dict.fromkeys(TRAITS["l5r"], 2) | {"reflexes": 3, "agility": 3},
        "void": 2,
        "skills": {"kenjutsu": 2, "defense": 1},
        "weapons": ["katana", "wakizashi"],
        "armor": "light",
    },
    "shido": {"traits": dict.fromkeys(TRAITS["shido"], 3), "health": 35, "reserve": 10},
}

Row = list[str | int]


def roster_xlsx(rules: Ruleset, sheets: Sequence[Sheet], language: str, *, to_fill: bool = False) -> bytes:
    import xlsxwriter

    rows = _rows(rules, sheets, Translator(language), to_fill)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        tab = book.add_worksheet(Translator(language)("imports.roster.tab"))
        bold = book.add_format({"bold": True, "bottom": 1})
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if isinstance(value, int):
                    tab.write_number(y, x, value)
                elif value:
                    tab.write_string(y, x, value, None if y else bold)
        for x, column in enumerate(zip(*rows, strict=True)):
            tab.set_column(x, x, min(40, 2 + max(len(str(value)) for value in column)))
        tab.freeze_panes(1, 1)
    return content.getvalue()


def roster_csv(rules: Ruleset, sheets: Sequence[Sheet], language: str, *, to_fill: bool = False) -> bytes:
    """With the mark and the separator that Excel expects in that language."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC)
    for row in _rows(rules, sheets, Translator(language), to_fill):
        writer.writerow([f"'{cell}" if str(cell).lstrip().startswith(GUARDED) else cell for cell in row])
    return text.getvalue().encode("utf-8-sig")


def roster_template(rules: Ruleset, language: str, *, as_csv: bool = False) -> bytes:
    """The usual columns, and one fighter to write over."""
    words = Translator(language)
    names = {"name": words("imports.roster.example"), "side": words("imports.roster.example_side")}
    example = read_sheet(rules, names | _EXAMPLES[rules.name])
    return (roster_csv if as_csv else roster_xlsx)(rules, [example], language, to_fill=True)


def _rows(rules: Ruleset, sheets: Sequence[Sheet], words: Translator, to_fill: bool) -> list[Row]:
    data = [plain_data(sheet) for sheet in sheets]
    used = {*_USUAL_SKILLS, *(skill for fighter in data for skill in fighter.get("skills", ()))}
    used |= {key for key in _POWERS if to_fill or any(key in fighter for fighter in data)}
    columns = [key for key in _COLUMNS[rules.name] if key not in (*SKILLS, *_POWERS) or key in used]
    rows: list[Row] = []
    rests = []
    for fighter in data:
        school = fighter.get("school", "")
        cells = [
            _power(fighter, key, school, words) if key in _POWERS else _take(fighter, key, words) for key in columns
        ]
        rows.append([*cells, words.term("files.rules", rules.name)])
        rest = {key: value for key, value in fighter.items() if value or key not in _GROUPS}
        spelled = in_french(rest) if words.language == "fr" else rest
        rests.append(_pieces(dump_yaml(spelled, one_line=True).strip() if rest else ""))
    width = max([1, *map(len, rests)])
    header: Row = [words(f"imports.column.{key}") for key in (*columns, "rules", *["more"] * width)]
    return [header, *([*row, *rest, *[""] * (width - len(rest))] for row, rest in zip(rows, rests, strict=True))]


def _take(fighter: dict[str, Any], key: str, words: Translator) -> str | int:
    """A column's value, which leaves the fighter's data if a cell can hold it exactly."""
    holder = next((fighter[group] for group in _GROUPS if key in fighter.get(group, ())), fighter)
    value = holder.get(key, "")
    if isinstance(value, dict) or (isinstance(value, list) and not all(isinstance(item, str) for item in value)):
        return ""
    holder.pop(key, None)
    if isinstance(value, bool):
        return words("imports.roster.yes")
    if isinstance(value, list):
        return ", ".join(value)
    return words.term("imports.armor", value) if key == "armor" and value else value


def _power(fighter: dict[str, Any], key: str, school: str, words: Translator) -> str:
    """By name, if those names are read back as the same entries."""
    if key not in fighter:
        return ""
    value = fighter[key]
    if key in ("honor", "fear"):
        text = words.number(value)
    elif key == "school":
        text = words.term("powers.school", value)
    else:
        text = "; ".join(_entry(one, words) for one in value)
    cell = L5rDraft()
    cell.put("school_rank", _LAST_TECHNIQUE)
    cell.mentions = [Mention(key, text), Mention("school", school)]
    carry(cell)
    if cell.powers.get(key) != value or cell.warnings:
        return ""
    fighter.pop(key)
    return text


def _entry(entry: str | dict[str, Any], words: Translator) -> str:
    id, value = (entry, None) if isinstance(entry, str) else next(iter(entry.items()), ("", None))
    return words.term("powers.name", id) + (f" ({value})" if isinstance(value, int) else "")


def _pieces(text: str) -> list[str]:
    """Cut so that no piece starts or ends with a space, which a spreadsheet might trim."""
    pieces = []
    while text:
        end = min(len(text), _LONGEST_CELL)
        while 1 < end < len(text) and (text[end - 1].isspace() or text[end].isspace()):
            end -= 1
        pieces.append(text[:end])
        text = text[end:]
    return pieces
