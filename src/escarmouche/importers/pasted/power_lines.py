"""Picking out the pieces of an L5R post that tell of its school, its abilities and its spells."""

from collections.abc import Sequence

from escarmouche.importers.common.figures import WORD
from escarmouche.importers.common.l5r_draft import Mention
from escarmouche.importers.fields.labels import Piece
from escarmouche.importers.powers.carrying import is_all_powers
from escarmouche.importers.powers.lists import FIGURE_LABELS, is_described, kind_called, labelled
from escarmouche.importers.powers.schools import school_called
from escarmouche.importers.powers.values import against_jade

_LISTS = ("techniques", "perks", "abilities", "spells")
_ONE_LINE = (*FIGURE_LABELS, "off_hand", "school", "leaning")


def sorted_out(pieces: Sequence[tuple[int, Piece]]) -> tuple[list[Mention], list[tuple[int, Piece]]]:
    """The mentions, and the pieces that are left for the rest of the sheet."""
    mentions: list[Mention] = []
    others = []
    heading, under, last = "", ("", ""), 0
    for line, piece in pieces:
        if (piece.key, piece.label) != under or (not piece.key and line > last + 2):
            heading = ""
        goes_on = piece.key in _LISTS and (piece.key, piece.label) == under and piece.text[:1].islower()
        under, last = (piece.key, piece.label), line
        own, text = labelled(piece.text) if piece.key in ("", *_LISTS) else ("", piece.text)
        if own and not text and own not in _ONE_LINE:
            heading = own
        elif goes_on and mentions and mentions[-1].text[:1].isupper() and is_described(mentions[-1].text):
            mentions[-1] = mentions[-1]._replace(text=f"{mentions[-1].text} {piece.text}")
        elif kind := own or heading or _kind(piece):
            mentions.append(Mention(kind, text, line, whole=piece.whole if kind in _ONE_LINE else ""))
            others += [(line, piece)] if piece.key == "school" else []
        elif piece.key == "reduction" and (jade := against_jade(piece.text))[0] is not None:
            mentions.append(Mention("abilities", f"jade_reduction {jade[0]}", line, is_one=True))
            others.append((line, _without_jade(piece, jade[1])))
        else:
            others.append((line, piece))
    return mentions, others


def _kind(piece: Piece) -> str:
    if piece.key in _LISTS:
        return kind_called(piece.label) or piece.key
    if piece.key in ("other", "school"):
        return "school" if piece.key == "school" else kind_called(piece.label)
    if piece.key:
        return ""
    if len(piece.text) < 60 and len(WORD.findall(piece.text)) > 1 and school_called(piece.text):
        return "school"
    return "abilities" if is_all_powers(piece.text) else ""


def _without_jade(piece: Piece, rest: str) -> Piece:
    """A first figure stays the Reduction, whatever it is against."""
    if rest[:1] != piece.text[:1] or not rest[:1].isdigit():
        return piece
    return piece._replace(text=rest, whole=piece.whole.replace(piece.text, rest))
