"""Giving each line of a sheet to its label, or to the heading that it is under."""

import re
from collections.abc import Iterator, Sequence

from escarmouche.importers.common.figures import POOL, WORD, has_figure
from escarmouche.importers.fields import gear, skill_lists, techniques, wound_lists
from escarmouche.importers.fields.labels import LISTS, NUMBERS, POOLS, PROSE, Piece, key_called
from escarmouche.importers.pasted.titles import Scanned

NAMED_RANK = re.compile(r"\bran[gk] (\d)\b", re.I)
_CALLING = re.compile(r"\b(?:bushi|shugenja|courtier|courtisane?|monk|moine|ninja|r[oôō]nin|school|école)\b", re.I)
_GEAR = ("weapons", "equipment", "attack")
_RUNNING_ON = ("skills", "wounds", "attack", "damage", "abilities")
_MOST_WORDS = 12


def placed(lines: Sequence[Scanned]) -> Iterator[tuple[int, Piece]]:
    """Each piece with its line. One with no key belongs nowhere."""
    heading: Piece | None = None
    count = 0
    for at, one in enumerate(lines):
        line, last = one.line, one.pieces[-1]
        if column := _table_header(one):
            heading, count = Piece(column, line.text.split("\t")[0], "", ""), 0
        elif heading and _belongs(heading, lines[at : at + 3], first=not count):
            count += 1
            yield line.number, Piece(heading.key, heading.label, line.text, line.text, colon=True)
        elif _is_an_attack(one):
            yield line.number, Piece("attack", "", line.text, line.text)
        elif not last.key and len(one.pieces) == 1 and skill_lists.is_a_list(line.text):
            yield line.number, last._replace(key="skills")
        elif not last.key and len(one.pieces) == 1 and gear.is_only_gear(line.text):
            yield line.number, last._replace(key="equipment")
        elif _is_a_school(line.text) and len(one.pieces) == 1 and last.key in ("", "rank") and not last.colon:
            yield line.number, Piece("school", "", line.text, line.text)
        else:
            yield from ((line.number, piece) for piece in one.pieces if piece.text or has_figure(piece.whole))
            is_sublist = heading and last.key and ((line.bullet and last.text) or _is_gear_within(heading, last))
            is_skill_note = heading and heading.key == "skills" and not last.key and not has_figure(line.text)
            if not (is_sublist or is_skill_note):
                heading, count = (last if last.key in LISTS else None), bool(last.text)


def _is_a_school(text: str) -> bool:
    """`Bushi Hida rang 2`, `Rank 2 Hida Bushi`."""
    is_short = len(text) <= 60 and len(WORD.findall(text)) <= 6 and ":" not in text
    return is_short and bool(_CALLING.search(text) and NAMED_RANK.search(text))


def _is_gear_within(heading: Piece, piece: Piece) -> bool:
    return heading.key == "equipment" and bool(piece.text) and piece.key in ("weapons", "armor", "shield")


def _table_header(one: Scanned) -> str:
    """What a table lists, if this is its first row: `Skill | Trait | Rank`, `Arme | Attaque | Dégâts`."""
    text = one.line.text
    if has_figure(text) or ":" in text or len(text) > 200:
        return ""
    keys = [key_called(cell) for cell in text.split("\t" if "\t" in text else " ")]
    if {"attack", "damage"} <= set(keys) or (keys[0] == "weapons" and "damage" in keys):
        return "weapons" if keys[0] == "weapons" else "attack"
    if "rank" in keys[1:] and keys[0] in ("skills", "name"):
        return "skills"
    return "techniques" if keys[0] in ("techniques", "name") and "\t" in text and techniques.names_a_cost(text) else ""


def _is_an_attack(one: Scanned) -> bool:
    """`Morsure : attaque 5g3, dégâts 4g2`."""
    text = one.line.text
    if one.pieces[0].key or one.figures or len(text) > 200 or len(POOL.findall(text)) != 2 or "+" in text[:1]:
        return False
    found = WORD.findall(text)
    bonus = any(text[: pool.start()].rstrip().endswith(("+", "-")) for pool in POOL.finditer(text))
    return not bonus and len(found) <= _MOST_WORDS and "damage" in map(key_called, found)


def _belongs(heading: Piece, lines: Sequence[Scanned], *, first: bool) -> bool:
    one, key = lines[0], heading.key
    line, start = one.line, one.pieces[0]
    if key == "techniques" and start.key in ("name", "damage", "attack", "story", "rank") and start.text:
        return start.key != "story" or not line.after_blank
    if start.key:
        return _is_item_despite_label(key, one)
    if one.figures and key not in PROSE:
        return False
    if key == "skills":
        return skill_lists.has_rank(line.text) and (line.bullet or len(WORD.findall(line.text)) <= 100)
    if key == "wounds":
        return wound_lists.continues(line.text)
    if key in ("attack", "damage"):
        return POOL.search(line.text) is not None and (line.bullet or not heading.text or ":" not in line.text)
    if key == "techniques" and any(techniques.has_figures(other.line.text) for other in lines[: 1 + 2 * line.stressed]):
        return True
    if line.bullet or key in ("story", "abilities"):
        return True
    if (heading.text and key not in _RUNNING_ON) or line.stressed or (line.after_blank and not first):
        return False
    return key not in _GEAR or len(WORD.findall(line.text)) <= _MOST_WORDS


def _is_item_despite_label(key: str, one: Scanned) -> bool:
    """Under `Capacités spéciales`, `Peur 3` and `Réduction 10 contre le feu` are abilities."""
    start = one.pieces[0]
    if key not in PROSE or not start.text:
        return False
    if start.key in NUMBERS:
        return not start.is_plain_figure and not (start.colon and start.text[0].isdigit() and start.key != "rank")
    if start.key in POOLS:
        return not POOL.match(start.text) and (one.line.bullet or not start.colon)
    return start.key in ("other", "skills") and one.line.bullet
