"""A roster: a header row somewhere near the top, then one fighter a row."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from escarmouche.engine.ruleset import Ruleset
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import has_figure
from escarmouche.importers.common.l5r_draft import POWER_KEYS, L5rDraft, Mention
from escarmouche.importers.fields.entries import NOTHING, Entry, draft_of, is_label, key_of, keys_of, rules_for
from escarmouche.importers.fields.labels import NUMBERS, POOLS, RANKS, key_called
from escarmouche.importers.pasted import markup, post
from escarmouche.importers.powers.lists import kind_called
from escarmouche.importers.powers.values import against_jade
from escarmouche.importers.rosters import columns
from escarmouche.importers.rosters.grids import SEPARATORS, Cell, Grid, column_letters, csv_grid
from escarmouche.messages import Message, Unreadable, say
from escarmouche.reader import words
from escarmouche.reader.documents import parse_document
from escarmouche.reader.fighters import RulesName
from escarmouche.reader.nodes import Node, plain
from escarmouche.reader.reading import FAILED, Reader, type_of
from escarmouche.rulesets.registry import RULESETS

_TOP_ROWS = 50
_LONGEST_QUOTE = 300
_LONGEST_ABBREVIATION = 5
_NAME_HEADERS = ("pnj", "npc", "personnage", "character", "combattant", "fighter", "perso")
_MENTION = "mention "
_SUMS = ("total", "totaux", "totals", "somme", "sum", "moyenne", "average", "mean", "soustotal", "subtotal")


def grid_in(text: str, source: str) -> Grid | None:
    """The text as a table, cut by whichever separator gives the best header, or else most labels down a column."""
    tops = {mark: csv_grid(text[:200_000], mark, source, first_rows=200) for mark in SEPARATORS}
    separator = max(tops, key=lambda mark: _header(tops[mark])[0])
    if has_header(tops[separator]):
        return _unmarked(csv_grid(text, separator, source), separator)
    separator = max(tops, key=lambda mark: columns.label_count(tops[mark]))
    top = _unmarked(tops[separator], separator)
    # A post is read with its tabs and bars as it is, unless they part several fighters.
    if columns.has_labels(top) and (separator in ";," or columns.holds_several(top)):
        return _unmarked(csv_grid(text, separator, source), separator)
    return None


def has_header(grid: Grid) -> bool:
    """A table of weapons or of skills under a sheet's Traits is no roster."""
    known, top = _header(grid)
    if not known:
        return False
    labels = _labels(grid.rows[top])
    rows = list(islice(grid.rows.items(), 4 * _TOP_ROWS))
    if any(key_called(label) in RANKS for label in labels):
        rows = [(line, row) for line, row in rows if line < top]
    elif top == min(grid.rows):
        return True
    else:
        at = next(at for at, label in enumerate(labels) if words.resolve(label, ("name",)))
        names = [row[at].text.strip("* ") for line, row in rows if line > top and at < len(row)]
        if sum(key_called(name) == "skill" for name in names) > 1:
            return False
    return not post.is_a_sheet("\n".join("\t".join(cell.text for cell in row) for _, row in rows))


def _unmarked(grid: Grid, separator: str) -> Grid:
    """Bars make a Markdown table, whose cells may be in bold."""
    if separator != "|":
        return grid
    return Grid({n: [cell._replace(text=markup.plain(cell.text)) for cell in row] for n, row in grid.rows.items()})


def drafts(
    grid: Grid, wanted: Ruleset | None, reader: Reader, warnings: list[Message], *, powers: bool
) -> Iterator[Draft]:
    top = _header(grid)[1]
    labels = _labels(grid.rows[top])
    places = [_place(grid, index, cell.text.strip()) for index, cell in enumerate(grid.rows[top])]
    keys: dict[Ruleset, list[str | None]] = {}
    for line, row in grid.rows.items():
        whole = " ".join(cell.text.strip() for cell in row if cell.text.strip(" -:=_"))
        if line < top and has_figure(whole):
            warnings.append(say("imports.warning.row_skipped", line=line, text=words.shown(whole, _LONGEST_QUOTE)))
        if line <= top or _labels(row) == labels:
            continue
        entries = [
            Entry(label, cell.text, line, place) for label, cell, place in zip(labels, row, places, strict=False)
        ]
        declared = next((e for e in entries if e.text.strip() and words.resolve(e.label, ("rules",))), None)
        if not declared and _is_no_fighter(row):
            if whole:
                warnings.append(say("imports.warning.row_skipped", line=line, text=words.shown(whole, _LONGEST_QUOTE)))
            continue
        if declared:
            name = reader.value(Node(declared.text, line), type_of(RulesName), declared.place)
            if name is FAILED:
                continue
        rules = RULESETS[name] if declared else next(iter(keys), None) or rules_for(labels, wanted, reader.source, top)
        if rules not in keys:
            keys[rules] = _columns(grid, top, rules, places, reader, warnings)
        if draft := _draft(grid, line, rules, keys[rules], entries, reader, powers):
            yield draft


def _header(grid: Grid) -> tuple[int, int]:
    """How many labels the likeliest header has, and its line. A header names a column of names, and one other."""
    best = (0, 0)
    for line, row in islice(grid.rows.items(), _TOP_ROWS):
        labels = [label for label in _labels(row) if label]
        known = sum(map(is_label, labels))
        # `Nom | Rin | Rang | 2` is the top of a sheet.
        has_values = any(words.number(after) is not None for label, after in pairwise(labels) if is_label(label))
        if (
            known > max(best[0], 1)
            and not (has_values and known <= len(labels) / 2)
            and any(words.resolve(label, ("name",)) for label in labels)
        ):
            best = (known, line)
    return best


def _labels(row: Sequence[Cell]) -> list[str]:
    labels = [" ".join(cell.text[:200].split()).strip("*:“” ") for cell in row]
    if not any(words.resolve(label, ("name",)) for label in labels):
        names = (index for index, label in enumerate(labels) if words.squash(label) in _NAME_HEADERS)
        for index in islice(names, 1):
            labels[index] = "name"
    return _spelled_out(labels)


def _spelled_out(labels: list[str]) -> list[str]:
    """`REF` and `Réd.` are read as in a post, unless another column has that key."""
    short = {at: key_called(label) for at, label in enumerate(labels) if len(label) <= _LONGEST_ABBREVIATION}
    for at, key in short.items():
        if key in NUMBERS | POOLS and not any(words.resolve(label, (key,)) for label in labels):
            labels[at] = key
    return labels


def _place(grid: Grid, index: int, label: str = "") -> str:
    column = f"{words.shown(grid.tab)}!{column_letters(index)}" if grid.tab else column_letters(index)
    return f"{column} ({words.shown(label)})" if label else column


def _is_no_fighter(row: Sequence[Cell]) -> bool:
    """A heading, a footnote, a ruled line or a sum."""
    filled = [cell.text for cell in row if cell.doubt or cell.text.strip(" -:=_")]
    return len(filled) < 2 or words.squash(filled[0][:100]) in _SUMS


def _columns(
    grid: Grid, top: int, rules: Ruleset, places: list[str], reader: Reader, warnings: list[Message]
) -> list[str | None]:
    """The key of each column. One that is unknown is said to be ignored, unless it looks like a slip of the pen."""
    keys: list[str | None] = []
    for index, label in enumerate(_labels(grid.rows[top])):
        numbered_weapon = key_of(label.rstrip("0123456789 "), rules) == "weapons"
        key = "weapons" if numbered_weapon else key_of(label, rules)
        if rules.name == "l5r" and key in (None, "spells") and (kind := kind_called(label)):
            keys.append(f"{_MENTION}{kind}")
            continue
        cells = (row[index].text.strip() for line, row in grid.rows.items() if line > top and index < len(row))
        used = list(dict.fromkeys(words.shown(text) for text in cells if text))
        if key in keys and key not in (None, "more", "weapons"):
            reader.fault(say("files.repeated", key=words.shown(label)), Node(None, top), places[index])
            key = None
        elif key is None and used and not is_label(label) and words.nearest(label, keys_of(rules), 0.8):
            reader.fault(words.unknown("column", label, keys_of(rules)), Node(None, top), places[index])
        elif key is None and used:
            values = [*used[:10], *(["…"] if len(used) > 10 else [])]
            warnings.append(say("imports.warning.column_ignored", column=places[index], values=values))
        keys.append(key)
    return keys


def _draft(
    grid: Grid, line: int, rules: Ruleset, keys: list[str | None], entries: list[Entry], reader: Reader, powers: bool
) -> Draft | None:
    row, here, before = grid.rows[line], Node(None, line), len(reader.faults)
    if len(row) > len(keys):
        reader.fault(say("imports.cell.no_header"), here, _place(grid, len(row) - 1))
    given: dict[str, Entry] = {}
    mentions: list[Mention] = []
    for key, entry, cell in zip(keys, entries, row, strict=False):
        if key == "reduction" and (jade := against_jade(entry.text))[0] is not None and jade[1]:
            mentions.append(Mention("abilities", f"jade_reduction {jade[0]}", line, is_one=True))
            entry = entry._replace(text=jade[1])
        if key and key.startswith(_MENTION):
            mentions += _mentions(key.removeprefix(_MENTION), entry, cell)
        elif key and cell.doubt:
            reader.fault(cell.doubt, here, entry.place)
        elif key in given:
            given[key] = entry._replace(text=("" if key == "more" else ", ").join((given[key].text, entry.text)))
        elif key and key != "rules":
            given[key] = entry
    if len(reader.faults) > before:
        return None
    more = given.pop("more", None)
    exported = any(key == "rules" and entry.text for key, entry in zip(keys, entries, strict=False))
    expected = () if exported else filter(None, keys)
    draft = draft_of(rules, list(given.items()), line, expected, powers=powers, is_exported=exported)
    if isinstance(draft, L5rDraft):
        draft.mentions += mentions
    draft.place = words.shown(grid.tab)
    if more and more.text.strip():
        _add_more(draft, more, reader)
    return draft


def _mentions(kind: str, entry: Entry, cell: Cell) -> list[Mention]:
    """A cell that the spreadsheet spoiled is quoted, like any name that is unknown."""
    text = entry.text.strip()
    if not cell.doubt and (not text or text.lower() in NOTHING or words.truth(text, ticks=False) is False):
        return []
    return [Mention(kind, f"? {text}" if cell.doubt else text, entry.line, whole=f"{entry.label} {text}")]


def _add_more(draft: Draft, more: Entry, reader: Reader) -> None:
    """Whatever has no column of its own, written as in an encounter."""
    here = Node(None, more.line)
    try:
        node = parse_document(more.text)
    except Unreadable as error:
        reader.fault(error.faults[0].message, here, more.place)
        return
    if not isinstance(node.value, tuple):
        reader.fault(say("files.expected.mapping"), here, more.place)
        return
    for word, item in node.value:
        key, value = (
            words.resolve(str(word.value), (*keys_of(draft.rules), *POWER_KEYS)) or str(word.value),
            plain(item),
        )
        draft.verbatim.add(key)
        if isinstance(value, dict) and isinstance(draft.data.get(key), dict):
            for inner, rank in value.items():
                draft.put(f"{key}.{inner}", rank, more.line, more.place)
        elif isinstance(value, list) and isinstance(draft.data.get(key, []), list):
            for part in value:
                draft.add(key, part, more.line, more.place)
        elif key in draft.data or "." in key:
            message = say(
                "files.repeated" if key in draft.data else "files.unknown.key", key=key, word=words.shown(key)
            )
            reader.fault(message, here, more.place)
        else:
            draft.put(key, value, more.line, more.place)
