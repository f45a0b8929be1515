"""A pasted text as plain lines: without BBCode, Markdown, HTML, emoji, or what was struck out."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_TAGS = frozenset(
    {"b", "i", "u", "s", "hr", "br", "li", "ul", "ol", "list", "td", "th", "tr", "table", "center", "left", "right"}
    | {"justify", "size", "color", "font", "quote", "spoiler", "code", "url", "img", "indent", "h1", "h2", "h3"}
)
_TAG = re.compile(r"\[(/?)(\*|[a-z][a-z0-9]*+)([= ][^\[\]]*+)?\]", re.I)
_CLOSING_TAG = re.compile(r"\[/([a-z][a-z0-9]*+)\]", re.I)
_STRUCK = re.compile(
    r"~~[^~]++~~(?!~)|\[(s|strike|img)\][^\[]*+\[/\1\]|<a?:\w++:\d++>|(?<!\S):[a-z][a-z0-9_+-]*+:(?!\w)", re.I
)
_ADDRESS = re.compile(r"\(?https?://[^\s\[\]<>]++")
_IMAGE = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)")
_LINK = re.compile(r"\[([^\[\]]*+)\]\(https?://[^()\s]*+\)")
_DOTS = re.compile(r"(?<=[\w:)] )(?<!\d )(?:●{2,10}+○{0,9}+|●○{1,9}+)")
_BREAK = re.compile(r"\[/tr\]|</tr>|<br ?/?>|\[br\]|</p>|</h\d>|(?=\[\*\]|\[li\]|<li>)", re.I)
_CELL_END = re.compile(r"\[/t[dh]\]|</t[dh]>", re.I)
_WHOLE_CELL = re.compile(r"[\[<]t[dh]\b.*[\[<]/t[dhr][\]>]", re.I)
_MARKS = re.compile(r"</?[a-z][^<>]*+>|\|\||[*`\\]++|'{2,}+", re.I)
_UNDERSCORES = re.compile(r"_++")
_BULLET = re.compile(r"[\s>]*+(?:[-–—•·▪►➤→]|[*+]\s|\[\*\]|\[li\]|<li>|(\d{1,2}[.)]\s))")
_HEADING = re.compile(r"[\s>]*+(?:#|==|<h\d|\[h\d|\[size|\[center)", re.I)
_BOLD = re.compile(r"(?:\*\*|__|'''|\[[bu]\]|<(?:b|strong|u)>)(.*)(?:\*\*|__|'''|\[/[bu]\]|</(?:b|strong|u)>)", re.I)
_GAP = re.compile(r"[ \t|]++")
_EDGES = " \t>#-–—•·▪►➤→=~"
_LONGEST_TITLE = 400
_MOST_ACCENTS = 3


class Line(NamedTuple):
    """A tab parts the cells of a table. `stressed`: it is a heading, or all in bold or capitals."""

    number: int
    text: str
    bullet: bool = False
    stressed: bool = False
    after_blank: bool = False
    numbering: str = ""  # The `2. ` of a list.


def plain_lines(text: str) -> list[Line]:
    """Those that hold a word or a figure."""
    tags = _TAGS | {tag.lower() for tag in _CLOSING_TAG.findall(text)}
    lines, after_blank = [], True
    for number, raw in _rows(text):
        bullet = _BULLET.match(raw)
        words = plain(raw[bullet.end() :] if bullet and bullet[1] else raw, tags).strip(_EDGES).removeprefix("+ ")
        if any(letter.isalnum() for letter in words):
            numbering = (bullet and bullet[1]) or ""
            lines.append(Line(number, words, bool(bullet), _is_stressed(raw, words, tags), after_blank, numbering))
            after_blank = False
        elif "|" not in raw:
            after_blank = True
    return lines


def plain(raw: str, tags: frozenset[str] = _TAGS) -> str:
    """Brackets that are no tag stay, as in `Kenjutsu [Katana]`."""

    def untagged(tag: re.Match[str]) -> str:
        return "" if tag[1] or tag[2] == "*" or tag[2].lower() in tags or (tag[3] or "").startswith("=") else tag[0]

    def unstressed(run: re.Match[str]) -> str:
        around = run.string[max(run.start() - 1, 0) : run.start()] + run.string[run.end() : run.end() + 1]
        return ("_" if len(run[0]) == 1 else " ") if len(around) == 2 and around.isalnum() else ""

    text = _STRUCK.sub("", _LINK.sub(r"\1", _IMAGE.sub("", raw)))
    text = _DOTS.sub(lambda dots: str(dots[0].count("●")), text)
    text = _TAG.sub(untagged, _CELL_END.sub("\t", text))
    text = html.unescape(re.sub(r"&#\d{8,}+", "", _UNDERSCORES.sub(unstressed, _MARKS.sub("", _ADDRESS.sub("", text)))))
    text = unicodedata.normalize("NFC", "".join(_letters(text))).replace("：", ":").replace("−", "-")
    return _GAP.sub(lambda gap: " " if gap[0] in (" ", "  ") else "\t", text).strip()


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """A table's row is one line, whether it was typed on several or shares one with others."""
    cells: list[str] = []
    first = 0
    for number, raw in enumerate([*text.split("\n"), ""], 1):
        is_cell = bool(_WHOLE_CELL.fullmatch(raw.strip()))
        if cells and not is_cell:
            yield from ((first, row) for row in _BREAK.split("".join(cells)) if row)
            cells = []
        if is_cell:
            first = first if cells else number
            cells.append(raw.strip())
        else:
            yield from ((number, row) for row in _BREAK.split(raw) if row or not raw)


def _letters(text: str) -> Iterator[str]:
    accents = 0
    for letter in text:
        # Normalising a long run of accents takes quadratic time.
        accents = accents + 1 if unicodedata.combining(letter) else 0
        category = unicodedata.category(letter)
        if letter.isspace():
            yield letter if letter == "\t" else " "
        elif letter in "│┃║":
            yield "\t"
        elif "\U0001d400" <= letter <= "\U0001d7ff":  # The bold and italic letters of Discord's decorated sheets.
            yield unicodedata.normalize("NFKC", letter)
        elif category not in ("So", "Sk", "Cf", "Me") and letter not in "\ufe0e\ufe0f" and accents <= _MOST_ACCENTS:
            yield letter


def _is_stressed(raw: str, words: str, tags: frozenset[str]) -> bool:
    if len(raw) > _LONGEST_TITLE:
        return False
    bold = _BOLD.search(raw)
    return bool(_HEADING.match(raw) or words.isupper() or (bold and plain(bold[1], tags).strip(_EDGES) == words))
