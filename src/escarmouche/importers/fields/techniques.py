"""Shīdo techniques as people describe them: `Ressac (coût 2, +1)`, `Trombe : dépense 5 points, bonus de 4`."""

import re
from collections.abc import Iterable, Iterator

from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import WORD, has_figure
from escarmouche.reader import words

_SPENDS = r"\b(?:co[uû]t(?:e|ant)?|costs?|costing|consomme|d[ée]pense|spends?)\b"
_RESERVE = r"(?:r[ée]serve|sh[iī]d[oō])"
_COST = re.compile(
    rf"{_SPENDS}(?: (?:en|de|in) {_RESERVE})?(?: de| of)?\W{{0,3}}(\d{{1,4}}+)"
    rf"|(?<![\d+])(\d{{1,4}}+) ?(?:(?:points?|pts?) )?(?:de |of |en )?(?:{_RESERVE}|p[sr]\b)"
    rf"|{_RESERVE} ?: ?(\d{{1,4}}+)|[(\t](\d{{1,4}}+)(?: ?(?:points?|pts?))?(?=[),;\t]|$)",
    re.I,
)
_SIGNED = r"([-+−–] ?\d{1,3}+)"
_HARM = r"(?:d[ée]g[aâ]ts?|dommages?|damage|attaque|attack|bonus|toucher|hit)"
_LINKS = r"(?:(?:aux?|de|en|à|to|points?|jet|the|on) |[ld]['’]){0,4}"
_BONUS = re.compile(
    rf"\bbonus(?: de| of)?\W{{0,3}}?([-+−–]? ?\d{{1,3}}+)(?![d%])|\b{_HARM} ?:? ?{_SIGNED}(?![d%])"
    rf"|\b(?:ajoute|adds) (\d{{1,3}}+)(?= {_LINKS}{_HARM})"
    rf"|(?<!\w)(\+ ?\d{{1,3}}+|[-−]\d{{1,3}}+)(?= ?(?:$|[),;.\t/]|et |and |[-–—] )"
    rf"| {_LINKS}{_HARM})",
    re.I,
)
_NO_DODGE = re.compile(
    r"sans esquive|(?:in|non[ -])esquivable|impossible (?:[àa] |d['’])esquiver|esquive impossible|aucune esquive"
    r"|pas d['’]esquive|ne (?:peut|peuvent) (?:pas )?(?:[êe]tre |l['’]|s['’])?esquiv|no[ _]dodg|undodge?able"
    r"|can(?:not|['’]t) (?:be )?dodge|impossible to dodge",
    re.I,
)
_PRONOUN = r"(?:qui|il|elle|cela|ça|which|that|it)"
_DETAIL = re.compile(
    rf"[-+−\d]|{_SPENDS}|{_PRONOUN} "
    r"|(?:bonus|effet|effect|description|port[ée]e|range|dur[ée]e|type)\b ?[:+\d]",
    re.I,
)
_HARM_DETAIL = re.compile(rf"(?:{_HARM}|{_RESERVE}|esquive|dodge|rang|rank) ?[:+\d]", re.I)
_NAME_LABEL = re.compile(r"(?:nom|name|technique ?\d{0,2}) ?: ?", re.I)
_NAME_END = re.compile(rf"[(:\t,\[]| [-–—] | \+ ?\d|(?: {_PRONOUN} )?{_SPENDS}", re.I)
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-ZÀ-Þ])")
_OPENS = re.compile(r" ?[(:]| [-–—] ")
_AFTER_A_NAME = re.compile(rf" ?[(:,]| [-–—] | {_PRONOUN} ")
_PART = re.compile(r"(?:\([^()]*+\)|[^,;|/•·])++")
_SAYS = re.compile(r"[^\W_]+")
_FILLER = re.compile(
    rf"{_HARM}|{_RESERVE}|{_PRONOUN}|points?|pts?|p[sr]|et|and|on|de|of|en|in|aux?|à|to|the|[ld]|jet|inflige|deals?"
    r"|effet|effect|description|er|ée?s?|e|d|ing",  # The last are what is left of a word that a pattern cut.
    re.I,
)
_CLAUSE_START = re.compile(r"[,;:()\[\]\t]|\. | [-–—] ")
_CLAUSE_END = re.compile(r"[,;\t]| \(_")
_LONGEST_TEXT = 2000
_MOST_WORDS = 8
_MOST_WORDS_BESIDE_A_FIGURE = 3


def has_figures(text: str) -> bool:
    return bool(_COST.search(text) or _BONUS.search(text))


def names_a_cost(text: str) -> bool:
    return re.search(_SPENDS, text, re.I) is not None


def read_techniques(draft: Draft, texts: Iterable[tuple[str, int, str]]) -> None:
    """Each text comes with its line and its place. What has no name of its own describes the technique before it."""
    described: list[tuple[list[str], int, str]] = []
    for text, line, place in texts:
        for part, is_new in _parts(text):
            if is_new:
                described.append(([part], line, place))
            elif described:
                described[-1][0].append(part)
            else:
                draft.unread(part, line)
    for parts, line, place in described:
        _technique(draft, ", ".join(parts), line, place)


def _rows(text: str) -> Iterator[str]:
    """Each line, and within a line each sentence that gives another name and cost."""
    for line in text.split("\n"):
        row: list[str] = []
        has_cost = False
        for sentence in _SENTENCE_END.split(line):
            if has_cost and _COST.search(sentence) and _AFTER_A_NAME.match(sentence, len(_name(sentence))):
                yield " ".join(row)
                row = []
            row.append(sentence)
            has_cost = has_cost or bool(_COST.search(sentence))
        yield " ".join(row)


def _parts(text: str) -> Iterator[tuple[str, bool]]:
    for row in _rows(text):
        label = _NAME_LABEL.match(row)
        in_prose = False
        for at, found in enumerate(_PART.findall(row[label.end() :] if label else row)):
            if not (part := found.strip()):
                continue
            name = _name(part)
            most = _MOST_WORDS if not has_figure(name) else _MOST_WORDS_BESIDE_A_FIGURE
            is_named = 0 < len(WORD.findall(name)) <= most and len(name) <= MAX_NAME_LENGTH
            is_named = is_named and not (at == 0 and name == part[:-1] and part[-1] == "." and name.count(" ") > 3)
            is_detail = _DETAIL.match(part) or _HARM_DETAIL.match(part) or _NO_DODGE.search(name)
            opens = part[0].isupper() and _OPENS.match(part, len(name))
            is_new = is_named and not is_detail and (not in_prose or bool(opens))
            if is_new or not at:
                in_prose = not is_new or (name != part and not part.endswith(")"))
            yield part, is_new


def _name(text: str) -> str:
    end = _NAME_END.search(text)
    return text[: end.start() if end else None].strip(' .«»"“”')


def _technique(draft: Draft, text: str, line: int, place: str) -> None:
    name = _name(text)
    if words.resolve(name, ("none",)):
        return
    details = text.partition(name)[2]
    cost = _COST.search(details)
    rest = _COST.sub(" ", details, count=1)
    bonus = _BONUS.search(rest)
    entry = {"name": name, "cost": _figure(cost), "bonus": _figure(bonus), "no_dodge": bool(_NO_DODGE.search(details))}
    prose = _prose(details)
    draft.add("techniques", entry | {"text": prose[:_LONGEST_TEXT] or None}, line, place)
    draft.unread(prose[_LONGEST_TEXT:], line, always=len(prose) > _LONGEST_TEXT)
    if prose or has_figure(_BONUS.sub("", rest, count=1)):
        draft.left_out("technique_effects", [text])


def _prose(details: str) -> str:
    """From the first clause that says more than the figures that were read, to the last."""
    masked = details
    for pattern in (_COST, _BONUS, _NO_DODGE):
        masked = pattern.sub(lambda found: "_" * len(found[0]), masked, count=1)
    said = [word for word in _SAYS.finditer(masked) if not _FILLER.fullmatch(word[0])]
    if not said:
        return ""
    start = max((mark.end() for mark in _CLAUSE_START.finditer(masked, 0, said[0].start())), default=0)
    end = _CLAUSE_END.search(masked, said[-1].end())
    prose = details[start : end.start() if end else None].strip(' \t,;»”"*')
    if prose.count(")") + prose.count("]") > prose.count("(") + prose.count("["):  # It began within brackets.
        prose = re.sub(r"[)\]]", "", prose, count=1)
    return prose.replace("., ", ". ")  # Its lines were joined with commas.


def _figure(found: re.Match[str] | None) -> str | None:
    return found[found.lastindex or 0].replace(" ", "") if found else None
