"""A sheet pasted from Discord or a forum: `label : value` lines amid markup, emoji and prose."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence

from escarmouche.engine.ruleset import Ruleset
from escarmouche.files import words
from escarmouche.files.decoding import unreadable
from escarmouche.files.importers.draft import Draft
from escarmouche.files.importers.labelled import TRAITS, Entry, draft_of, is_label, key_of, keys_of, rules_for
from escarmouche.files.nodes import Node
from escarmouche.files.reading import Reader
from escarmouche.messages import say
from escarmouche.rulesets.l5r.equipment import SKILLS
from escarmouche.rulesets.l5r.sheet import RINGS
from escarmouche.rulesets.registry import RULESETS

MAX_CHARACTERS = 100_000
_LONGEST_LINE = 2000
_NUMBERS = {
    *(*TRAITS["l5r"], *TRAITS["shido"], *RINGS, *SKILLS),
    *("rank", "school_rank", "wounds", "void_points", "armor_tn", "reduction", "health", "reserve"),
}
_LISTS = ("skills", "emphases", "weapons", "spells", "techniques", "equipment")
# Other keys of a sheet, such as `position` or `notes`, would mean something else in a post.
_TAKEN = {*_NUMBERS, *_LISTS, "name", "side", "armor", "shield", "initiative", "affinity", "deficiency", "arrows"}
_SPENT = {"health": "damage", "reserve": "spent"}
_LEFT_OUT = {
    **dict.fromkeys(("ecole", "school"), "school"),
    **dict.fromkeys(("technique", "techniques", "kata", "katas", "kiho", "kihos"), "techniques"),
    **dict.fromkeys(("avantage", "avantages", "desavantage", "desavantages", "advantages", "disadvantages"), "perks"),
    **dict.fromkeys(("equipement", "equipment", "inventaire"), "gear"),
}

_STRUCK = re.compile(r"~~[^~]*~~|\[(s|strike|img)\][^\[]*\[/\1\]|<a?:\w+:\d+>|(?<!\S):[a-z0-9_+-]+:(?!\w)", re.I)
_BULLET = re.compile(r"\s*(?:>\s*)*(?:[-–—•·▪►➤→+]|\*\s|\[\*\]|\[li\]|\d+[.)]\s)")
_CELL_END = re.compile(r"\[/t[dh]\]|</t[dh]>", re.I)
_MARKUP = re.compile(
    r"\[/?(?:\*|[a-z][a-z0-9]*)(?:[= ][^\[\]]*)?\]|</?[a-z][^<>]*>|\|\||[*`]+|(?<!\w)_+|_+(?!\w)|\\", re.I
)
_EDGES = " \t>#-–—•·▪►➤→+|=~"
_SEPARATOR = re.compile(r"[|;,/(•·\t]|\s[-–—]\s|\s{2}|(?<=\d)\s")
_INNER_RANKS = re.compile(r"\(([^\W\d][^()]*\d)\)")
_AFTER_RANK = re.compile(r"(?<=[\d)])\s*(?:[,;|•·\t]|[-–—/]\s(?!\d)|\s(?=[^\W\d]))")
_BARE_RANK = re.compile(r"([^\W\d][^\d:]{0,40}?)[\s|.…–—-]*\(?(\d+(?: ?/ ?\d+)?)\)?((?: \([^()]*\))?)")
_FIGURE = re.compile(r"([-−+]?\d+(?:[.,]\d+)?)(?: ?(?:/|sur) ?(\d+))?(?![\w])(.*)", re.S)


def drafts(text: str, wanted: Ruleset | None, reader: Reader) -> Iterator[Draft]:
    """One for each `Nom :`, and none if the text is no sheet."""
    if len(text) > MAX_CHARACTERS:
        raise unreadable(reader.source, "imports.post_too_long", limit=MAX_CHARACTERS)
    entries = list(_entries(text))
    if sum(is_label(entry.label) for entry in entries) < 2:
        return
    names = [index for index, entry in enumerate(entries) if words.resolve(entry.label, ("name",))]
    starts = [0, *names[1:]]
    declared = (words.resolve(e.text, tuple(RULESETS)) for e in entries if words.resolve(e.label, ("rules",)))
    rules = RULESETS.get(next(declared, None) or "")
    for start, end in zip(starts, [*starts[1:], len(entries)], strict=True):
        own = entries[start:end]
        labels = (entry.label for entry in own)
        yield _draft(rules or rules_for(labels, wanted, reader.source, own[0].line), own, reader)


def _entries(text: str) -> Iterator[Entry]:
    """The lines under a heading such as `Armes :` are its items."""
    heading = ""
    for number, raw in enumerate(text.split("\n"), 1):
        line = _plain(raw[:_LONGEST_LINE])
        bullet = bool(_BULLET.match(raw[:20]))
        title = line.rstrip(" :")
        pairs = _pairs(line)
        if _is_list_label(title):
            heading = title
        elif heading and line and _is_item(heading, pairs, bullet):
            yield Entry(heading, line, number, words.shown(heading))
        elif line:
            heading = ""
            yield from (Entry(label, value, number, words.shown(label)) for label, value in pairs if value)


def _is_list_label(label: str) -> bool:
    return words.squash(label) in _LEFT_OUT or words.resolve(label, _LISTS) is not None


def _is_item(heading: str, pairs: Sequence[tuple[str, str]], bullet: bool) -> bool:
    known = bool(pairs) and (is_label(pairs[0][0]) or _is_list_label(pairs[0][0]))
    if words.resolve(heading, ("skills",)):
        ranked = bool(pairs) and words.number(pairs[0][1]) is not None
        return (not known or key_of(pairs[0][0], RULESETS["l5r"]) in SKILLS) and (bullet or ranked)
    return bullet and not known


def _plain(line: str) -> str:
    """Without markup, emoji, or what was struck out."""
    text = html.unescape(_MARKUP.sub("", _CELL_END.sub("\t", _STRUCK.sub("", line))))
    kept = (" " if letter.isspace() and letter != "\t" else letter for letter in text if not _is_picture(letter))
    return unicodedata.normalize("NFC", "".join(kept)).replace("：", ":").strip(_EDGES)


def _is_picture(letter: str) -> bool:
    return unicodedata.category(letter) in ("So", "Sk", "Cf", "Me") or letter in "\ufe0e\ufe0f"


def _pairs(line: str) -> list[tuple[str, str]]:
    """A line may hold several: `Force : 4 | Agilité : 3`, or `Force 4, Agilité 3`."""
    first, *rest = re.split("[:=]", line)
    if not rest:
        parts = [part.strip() for part in _AFTER_RANK.split(_INNER_RANKS.sub(r", \1", line))]
        ranks = [_BARE_RANK.fullmatch(part) for part in parts if part]
        if all(ranks):
            return [(rank[1].strip(), rank[2] + rank[3]) for rank in ranks if rank]
        label, _, value = line.replace("|", "\t").partition("\t")
        return [(label.strip(), value.strip(_EDGES))] if value else []
    pairs = [[first.strip(), ""]]
    for index, piece in enumerate(rest, 1):
        cuts = _SEPARATOR.finditer(piece) if index < len(rest) and not _is_list_label(pairs[-1][0]) else ()
        cut = next((cut for cut in cuts if is_label(piece[cut.end() :].strip())), None)
        pairs[-1][1] += piece[: cut.start()] if cut else piece + (":" if index < len(rest) else "")
        if cut:
            pairs.append([piece[cut.end() :].strip(), ""])
    return [(label, value.strip(" \t|;,•·")) for label, value in pairs]


def _draft(rules: Ruleset, entries: Sequence[Entry], reader: Reader) -> Draft:
    found: dict[str, list[Entry]] = {}
    others = []
    for entry in entries:
        key = key_of(entry.label, rules)
        if key is None and words.number(entry.text) is not None and not is_label(entry.label):
            near = words.nearest(entry.label, tuple(key for key in keys_of(rules) if key in _NUMBERS), 0.8)
            if near:
                reader.fault(words.unknown("key", entry.label, keys_of(rules)), Node(None, entry.line), "")
        if key and key in _TAKEN:
            found.setdefault(key, []).append(entry)
        else:
            others.append(entry)
    given: list[tuple[str, Entry]] = []
    remarks = []
    for key, same in found.items():
        if key in _LISTS:
            given.append((key, same[0]._replace(text="\n".join(entry.text for entry in same))))
            continue
        # A label may also open a sentence, as in `Force : sa fierté`. A bare figure comes before any of those.
        chosen = [e for e in same if key in _NUMBERS and (f := _FIGURE.match(e.text)) and not f[3].strip(" .)")] or same
        for entry in chosen[1:]:
            if entry.text != chosen[0].text:
                reader.fault(say("files.repeated", key=entry.place), Node(None, entry.line), entry.place)
        if key in _NUMBERS and (figure := _FIGURE.match(chosen[0].text)):
            given += _figures(key, chosen[0], figure)
            remarks += [chosen[0]] if key not in RINGS and re.search(r"\d", figure[3]) else []
        else:
            given.append((key, chosen[0]))
    first_name = next((entry.text for entry in others if words.squash(entry.label) in ("prenom", "firstname")), "")
    given = [(key, e._replace(text=f"{first_name} {e.text}".strip()) if key == "name" else e) for key, e in given]
    draft = draft_of(rules, given, entries[0].line, expected=keys_of(rules))
    for entry in remarks:
        draft.warn("first_figure", label=entry.label, text=entry.text)
    for kind in dict.fromkeys(_LEFT_OUT.values()):
        draft.left_out(kind, [entry.text for entry in others if _LEFT_OUT.get(words.squash(entry.label)) == kind])
    numbered = (entry.label for entry in others if words.number(entry.text) is not None or key_of(entry.label, rules))
    draft.left_out("labels", [label for label in numbered if not words.resolve(label, ("rules",))])
    return draft


def _figures(key: str, entry: Entry, figure: re.Match[str]) -> list[tuple[str, Entry]]:
    """`PV : 30/38` is what is left, then the maximum. A skill keeps its emphasis."""
    left = words.number(figure[1]) or 0
    if key in _SPENT and figure[2]:
        gone = f"{(words.number(figure[2]) or 0) - left:g}"
        return [(key, entry._replace(text=figure[2])), (_SPENT[key], entry._replace(text=gone))]
    asides = re.findall(r"\([^()\d]+\)", f"{entry.label} {figure[3]}") if key in SKILLS else []
    return [(key, entry._replace(text=" ".join([figure[1], *asides])))]
