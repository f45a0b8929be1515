"""Joining again what a page's margin cut in two, as in a stat block copied from a PDF."""

import re
from collections.abc import Iterable, Iterator

from escarmouche.importers.common.figures import POOL, WORD, has_figure
from escarmouche.importers.fields import skill_lists, wound_lists
from escarmouche.importers.fields.labels import NUMBERS, POOLS, Piece, key_called, pieces
from escarmouche.importers.pasted.markup import Line

_MOST_LINES = 20
_LONGEST_LINE = 200
_NARROWEST_PAGE = 25
_MOST_LABEL_WORDS = 3
_LISTS = ("skills", "attack", "damage", "weapons", "equipment", "perks", "abilities", "spells", "school")
# Their values may end in a label's word, as in `Light Armor` or `Sabre +2 Force`.
_NAMING_LABELS = ("name", "school", "armor", "shield", "weapons", "equipment", "techniques")
_OPEN_END = re.compile(r"(?:[,;/]| (?:or|ou|and|et))$")
_END_OF_SCHOOL = re.compile(r"(?:[^\W\d]++ )?\d")
_ITEM_END = re.compile(r"[,;/]| (?:or|ou) ")
_LINK = re.compile(r"(?:or|ou|and|et) ")


def unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """A joined line keeps the number of its first part."""
    parts: list[Line] = []
    for line in lines:
        if parts and line.numbering and _lacks_its_figure(parts[-1]):
            line = line._replace(text=f"{line.numbering}{line.text}", bullet=False)
        if parts and not (len(parts) < _MOST_LINES and _runs_on(parts, line)):
            yield _joined(parts)
            parts = []
        parts.append(line)
    if parts:
        yield _joined(parts)


def _lacks_its_figure(line: Line) -> bool:
    """After `Agility 3, Strength`, the `4. ` of the next line numbers no list."""
    return not line.bullet and has_figure(line.text) and _cuts_off_a_value(line.text, "0")


def _joined(parts: list[Line]) -> Line:
    return parts[0]._replace(text=" ".join(part.text for part in parts))


def _runs_on(parts: list[Line], line: Line) -> bool:
    before, after = _joined(parts).text, line.text
    if line.bullet or line.after_blank or max(len(parts[-1].text), len(after)) > _LONGEST_LINE:
        return False
    if not _has_a_value(before):
        return False
    last = pieces(before)[-1]
    if before.count("(") > before.count(")") and after.count(")") > after.count("("):
        return True
    if after[0] in ":;" or _cuts_a_label(before, after) or _cuts_off_a_value(before, after):
        return True
    if last.key in NUMBERS:
        return after[0] == "("
    if last.key == "wounds":
        return _cuts_a_level(last.text, after)
    return last.key in _LISTS and _cuts_a_list(last, parts[-1].text, after)


def _has_a_value(text: str) -> bool:
    """A heading has none, nor has the first row of a table."""
    return any(piece.key and piece.text and (piece.colon or has_figure(piece.text)) for piece in pieces(text))


def _endings(text: str) -> list[str]:
    """Its last word, its last two words and so on, where they could begin a label."""
    if pieces(text)[-1].key in _NAMING_LABELS:
        return []
    tail = re.split(r"[\d\t,;.()]", text[-60:])[-1].split()
    return [" ".join(tail[at:]) for at in range(len(tail))[-_MOST_LABEL_WORDS:] if tail[at][0].isupper()]


def _cuts_a_label(before: str, after: str) -> bool:
    """`Taint`, then `Rank: 3`."""
    head = re.split(r"[\d\t:(]", after[:60])[0].split()
    beginnings = [" ".join(head[:count]) for count in range(1, min(len(head), _MOST_LABEL_WORDS) + 1)]
    endings = [] if before.endswith(":") else _endings(before)
    return any(key_called(f"{end} {start}") for end in endings for start in beginnings)


def _cuts_off_a_value(before: str, after: str) -> bool:
    """`Reduction: 3 Wounds:`, then `12: +5`."""
    keys = {key_called(ending.strip(" :")) for ending in _endings(before)}
    starts_with_a_value = after[0].isdigit() or (bool(keys & POOLS) and not pieces(after)[0].key)
    return starts_with_a_value and bool(keys & {*NUMBERS, *POOLS, "wounds", "other"})


def _cuts_a_level(levels: str, after: str) -> bool:
    if levels.endswith(":") or after[0] in "+(":
        return wound_lists.is_a_track(after)
    return after[0].isdigit() and wound_lists.is_a_track(levels) and wound_lists.is_a_track(after)


def _cuts_a_list(last: Piece, before: str, after: str) -> bool:
    start = pieces(after)[0]
    if not last.text or (start.key and start.key != "skills") or (start.key and start.colon):
        return False
    if after[0] == "(" or _LINK.match(after) or _OPEN_END.search(before):
        return True
    item = _ITEM_END.split(last.text)[-1]
    if last.key in POOLS:
        return not POOL.search(item) and bool(POOL.search(after))
    if last.key == "skills":
        return bool(WORD.search(item)) and not skill_lists.has_rank(item) and skill_lists.has_rank(f"{item} {after}")
    goes_on = len(before) >= _NARROWEST_PAGE and (after[0].islower() or after[0].isdigit())
    if last.key == "school":
        return not start.key and not has_figure(last.text) and _END_OF_SCHOOL.fullmatch(after) is not None
    return goes_on and (last.key == "abilities" or "," in last.text)
