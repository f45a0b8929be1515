"""A spreadsheet laid out like a sheet, with its labels down a column, as the text of a post for each fighter."""

from escarmouche.importers.common.figures import WORD
from escarmouche.importers.fields.labels import RANKS, key_called
from escarmouche.importers.rosters.grids import Cell, Grid, column_letters
from escarmouche.reader import words
from escarmouche.reader.nodes import Node
from escarmouche.reader.reading import Reader

_FEWEST_LABELS = 3
_MOST_LINES = 1000
_NO_NAMES = (
    *("value", "valeur", "score", "base", "bonus", "total", "level", "niveau", "max", "current", "actuel"),
    *("mod", "modifier", "modificateur", "trait", "cost", "cout"),
)


def label_count(grid: Grid) -> int:
    """How many rows begin with a label and go on to a value."""
    filled = ([cell for cell in row if cell.text.strip()] for row in grid.rows.values())
    return sum(len(cells) > 1 and bool(_key(cells[0])) for cells in filled)


def has_labels(grid: Grid) -> bool:
    return label_count(grid) >= _FEWEST_LABELS and max(grid.rows) <= _MOST_LINES


def holds_several(grid: Grid) -> bool:
    return len(_names(grid, _left(grid))[1]) > 1


def posts(grid: Grid, reader: Reader) -> list[str]:
    """Each row is on the line of its number, for the messages."""
    for line, row in grid.rows.items():
        for index, cell in enumerate(row):
            if cell.doubt:
                reader.fault(cell.doubt, Node(None, line), column_letters(index))
    rows = {line: [" ".join(cell.text.replace("\n", ", ").split()) for cell in row] for line, row in grid.rows.items()}
    left = _left(grid)
    top, names = _names(grid, left)
    if len(names) < 2:
        return [_text({line: "\t".join(filter(None, row)) for line, row in rows.items()})]
    rows[top][left] = "name"
    used = sorted({at for row in rows.values() for at, text in enumerate(row) if text and at > left})
    return [
        _text({line: f"{row[left].rstrip(' :')} : {row[at]}" for line, row in rows.items() if any(row[at : at + 1])})
        for at in used
    ]


def _left(grid: Grid) -> int:
    """The column of the labels."""
    filled = ([at for at, cell in enumerate(row) if cell.text.strip()] for row in grid.rows.values())
    return min((cells[0] for cells in filled if len(cells) > 1), default=0)


def _names(grid: Grid, left: int) -> tuple[int, list[int]]:
    """The row that names the fighters, and their columns: the one labelled so, or else the first."""
    rows = [(line, row) for line, row in grid.rows.items() if len(row) > left + 1]
    for line, row in ([pair for pair in rows if _key(pair[1][left]) == "name"] or rows)[:1]:
        named = [at for at, cell in enumerate(row) if at > left and cell.text.strip()]
        are_names = all(_may_be_a_name(row[at]) for at in named)
        beside = (other[at] for _, other in rows for at in named if at < len(other))
        if are_names and not any(_key(cell) in RANKS for cell in beside) and _key(row[left]) in ("name", "group", ""):
            return line, named
    return 0, []


def _may_be_a_name(cell: Cell) -> bool:
    return bool(WORD.search(cell.text)) and not _key(cell) and words.squash(cell.text) not in _NO_NAMES


def _key(cell: Cell) -> str:
    return key_called(cell.text.strip(" :*"))


def _text(rows: dict[int, str]) -> str:
    return "\n".join(rows.get(line, "") for line in range(1, max(rows, default=0) + 1))
