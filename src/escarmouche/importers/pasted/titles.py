"""Where each sheet of a paste begins, and which line names it when none says `Nom :`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.importers.common.figures import POOL, WORD, has_figure
from escarmouche.importers.fields.labels import RANKS, Piece, key_called
from escarmouche.importers.pasted.markup import Line

_ONCE_A_SHEET = RANKS | {"health", "reserve", "armor_tn"}
_MOST_WORDS = 9
_SHEET_OF = re.compile(
    r"(?:ma |my )?(?:fiche(?: (?:de |du )?(?:personnage|perso|pj|pnj|technique))?|feuille de personnage|présentation"
    r"|character sheet|character|stat ?block|sheet|pnj|npc|bestiaire|bestiary)\b"
    r"(?: ?[:–—-] ?| de | d['’]| of | for |$)",
    re.I,
)
_NO_NAME = re.compile(
    r"(?:salut|bonjour|bonsoir|coucou|hello|hi|hey|voici|voilà|here|merci|thanks|rpg information|informations?"
    r"|legend of the five rings|l5[ra]|sh[iī]do)\b",
    re.I,
)
_SMALL_WORDS = ("de", "du", "des", "d", "le", "la", "les", "l", "à", "au", "aux", "et", "of", "the", "and", "no")
_NUMERAL = re.compile(r"X{0,2}(?:IX|IV|V?I{0,3})")
_SUBTITLE = re.compile(r"[,(\t]| [-–—] ")


class Scanned(NamedTuple):
    line: Line
    pieces: list[Piece]

    @property
    def figures(self) -> list[str]:
        """Its keys that a sheet gives once."""
        return [
            piece.key
            for piece in self.pieces
            if (piece.key in _ONCE_A_SHEET and piece.is_plain_figure)
            or (piece.key == "initiative" and POOL.match(piece.text))
        ]

    @property
    def is_named(self) -> bool:
        return any(piece.key == "name" and piece.text for piece in self.pieces)


class Title(NamedTuple):
    """`rest` follows the name, as in `Hida Goro (Rang 2)`."""

    at: int
    name: str
    rest: str


def sheets_in(lines: Sequence[Scanned]) -> Iterator[Sequence[Scanned]]:
    """A sheet begins at a `Nom :` that has figures of its own, or at the title above figures already given."""
    named = [at for at, one in enumerate(lines) if one.is_named]
    starts = [at for at, end in pairwise([*named, len(lines)]) if any(one.figures for one in lines[at:end])]
    for start, end in pairwise([0, *starts[1:], len(lines)]):
        own = lines[start:end]
        yield from (own[first:last] for first, last in pairwise([0, *_later_starts(own), len(own)]))


def title_of(lines: Sequence[Scanned]) -> Title | None:
    """A stressed line above the figures, or else the first that could be a name."""
    end = next((at + 1 for at, one in enumerate(lines) if one.figures), len(lines))
    titles = [title for at in range(end) if (title := _title(lines[at], at))]
    return next((title for title in titles if lines[title.at].line.stressed), titles[0] if titles else None)


def _later_starts(lines: Sequence[Scanned]) -> Iterator[int]:
    figures = [(at, key) for at, one in enumerate(lines) for key in one.figures]
    seen: set[str] = set()
    previous = 0
    for (at, key), (_, following) in pairwise(figures):
        is_again = key != following and {key, following} <= seen and at > previous
        if is_again and (start := _start_between(lines, previous + 1, at)) is not None:
            yield start
            seen = set()
        seen.add(key)
        previous = at


def _start_between(lines: Sequence[Scanned], first: int, last: int) -> int | None:
    above = range(last, first - 1, -1)
    titles = [at for at in above if lines[at].is_named or _title(lines[at], at)]
    stressed = [at for at in titles if lines[at].line.stressed]
    parted = [at for at in above if lines[at].line.after_blank]
    both = [at for at in titles if lines[at].line.after_blank]
    likeliest = [at for at in stressed if lines[at].line.after_blank] or stressed or both or titles or parted
    return likeliest[0] if likeliest else None


def _title(one: Scanned, at: int) -> Title | None:
    text = one.pieces[0].text
    if one.pieces[0].key or len(text) > 2 * MAX_NAME_LENGTH or (one.line.bullet and not one.line.stressed):
        return None
    if one.line.stressed or len(one.pieces) > 1:
        text = text.rstrip(" :")
    if introduction := _SHEET_OF.match(text):
        text = text[introduction.end() :]
    cut = _SUBTITLE.search(text)
    has_subtitle = cut and (has_figure(text[cut.start() :]) or len(WORD.findall(text)) > _MOST_WORDS)
    name, rest = (text[: cut.start()], text[cut.start() :]) if cut and has_subtitle else (text, "")
    name = name.strip(' "«»“”【】[]')
    is_sentence = ":" in name or POOL.search(text) or (text.endswith((".", "!", "?")) and not one.line.stressed)
    if is_sentence or not 0 < len(WORD.findall(name)) <= _MOST_WORDS or _NO_NAME.match(name):
        return None
    if len(name) > MAX_NAME_LENGTH or (key_called(name.split("\t")[0]) and "\t" in name):
        return None
    return Title(at, _without_capitals(name), rest.strip(" \t,()-–—"))


def _without_capitals(name: str) -> str:
    """A book's `OGRE DES MARAIS` is `Ogre des Marais`."""
    if not name.isupper():
        return name

    def cased(word: re.Match[str]) -> str:
        if _NUMERAL.fullmatch(word[0]):
            return word[0]
        is_small = word.start() > 0 and word.end() < len(name) and word[0].lower() in _SMALL_WORDS
        return word[0].lower() if is_small or word[0] == "S" else word[0].capitalize()

    return WORD.sub(cased, name)
