"""Cutting a list of abilities or spells into its items, where some have a description and some names a comma."""

import re
from collections.abc import Iterator
from functools import cache

from escarmouche.importers.common.figures import ASIDE, WORD, items
from escarmouche.importers.powers.names import named_by
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.powers import RINGS

_LABELS = {
    "school": "école, écoles, school, schools, school/rank, école/rang, école et rang, school and rank",
    "techniques": "technique, techniques, techniques d'école, technique d'école, school techniques, school technique",
    "kata": "kata, katas, kiho, kihos, kata connus, katas connus, kiho connus, kata et kiho, kata and kiho, kata/kiho",
    "tattoos": "tatouage, tatouages, tattoo, tattoos",
    "perks": "avantage, avantages, désavantage, désavantages, advantage, advantages, disadvantage, disadvantages, "
    "avantages/désavantages, advantages/disadvantages, avantages et désavantages, advantages and disadvantages, "
    "qualités, défauts, merits, flaws",
    "abilities": "capacité, capacités, capacité spéciale, capacités spéciales, pouvoir, pouvoirs, pouvoirs spéciaux, "
    "aptitudes, aptitudes spéciales, spécial, abilities, special abilities, special ability, powers, traits spéciaux",
    "spells": "sort, sorts, sorts connus, sorts mémorisés, liste de sorts, parchemins, rouleaux, maho, sorts de maho, "
    "spell, spells, spells known, known spells, memorized spells, innate spells, spell list, scrolls, maho spells",
    "leaning": "affinity/deficiency, affinité/déficience, affinité et déficience, affinity and deficiency",
    "tags": "mots-clés, mot-clé, tags, tag, keywords",
    "off_hand": "main non directrice, main secondaire, main gauche, off hand",
    "honor": "honneur, honor, honour, rang d'honneur, honor rank",
    "fear": "peur, fear",
    "taint": "souillure, rang de souillure, souillure de l'outremonde, taint, taint rank, shadowlands taint",
}
FIGURE_LABELS = ("honor", "fear", "taint")
_LONGEST_TEXT = 5000
_SENTENCE = re.compile(r"(?:\([^()]*+\)|(?<=\d)\.(?=\d)|\.(?=\S)|[^.;•·|\n])++")
_HEAD = re.compile(r"([^:,()–—\t]{1,40}?(?:\([^()]{0,20}\))?) ?(?::|\t| [-–—] |$)\s*")
_PLACE = re.compile(
    r"\b(?:rang|rank|niveau|level|ma[iî]trise|mastery|sorts?|spells?|de|du|d|l|la|r)(?![^\W\d])|\d|\W", re.I
)
_DESCRIBED = re.compile(r"(?::|\t| [-–—] )\s*(?:[^\s,]+ ){3}")
_IMMUNITY = re.compile(r"\b(?:immun|insensible|vuln[ée]rab|r[ée]sist(?:e|s|ant))", re.I)
_AND = re.compile(r" (?:et|and|&) ")
_NUMBERING = re.compile(r"^\d{1,2}[.)] ")


def kind_called(label: str) -> str:
    """What a column or a label lists."""
    word = words.squash(ASIDE.sub("", label[:100]))
    numbered = _kinds().get(word.rstrip("0123456789"), "")
    return _kinds().get(word) or ("" if numbered in FIGURE_LABELS else numbered)


def labelled(text: str) -> tuple[str, str]:
    """The kind that a text's own label gives, if it has one, and what follows it."""
    head = _HEAD.match(text)
    kind = kind_called(head[1]) if head else ""
    return (kind, text[head.end() :]) if head and kind else ("", text)


def is_described(text: str) -> bool:
    return _DESCRIBED.search(text) is not None


def listed_in(text: str, kind: str) -> Iterator[tuple[str, str]]:
    """Each item with its kind, which a label within the text may change."""
    text = text.strip()
    text = text[1:-1] if text[:1] + text[-1:] == "[]" and "[" not in text[1:] else text
    for line in text[:_LONGEST_TEXT].splitlines():
        pending = ""
        for sentence in (part.strip(" -*") for part in _SENTENCE.findall(_NUMBERING.sub("", line))):
            own, rest = labelled(sentence)
            if own not in ("", *FIGURE_LABELS):
                yield from [(kind, pending)] if pending else []
                kind, sentence, pending = own, rest, ""
            found = list(_items(sentence))
            if pending and not (found and (_DESCRIBED.search(found[0]) or all(map(_is_known, found)))):
                pending += f". {sentence}"
                continue
            yield from [(kind, pending)] if pending else []
            pending = found.pop() if found and _DESCRIBED.search(ASIDE.sub("", found[-1])) else ""
            yield from ((kind, item) for item in found)
        yield from [(kind, pending)] if pending else []
    if len(text) > _LONGEST_TEXT:
        yield kind, f"…{text[_LONGEST_TEXT:]}"


def _items(sentence: str) -> Iterator[str]:
    parts = [_without_place(part) for part in items(sentence)]
    while parts:
        item = parts.pop(0)
        if parts and (both := named_by(f"{item}, {parts[0]}")) and len(both.rest) < len(parts[0]):
            item = f"{item}, {parts.pop(0)}"
        bare = ASIDE.sub("", item)
        while ":" in bare and parts and parts[0][:1].islower() and not _is_known(parts[0]) and named_by(item):
            bare = ASIDE.sub("", item := f"{item}, {parts.pop(0)}")
        if _DESCRIBED.search(bare) or _IMMUNITY.search(bare):
            # `Immune to fear, poison and disease` gives no poison.
            while parts and not (parts[0][:1].isupper() and (_is_known(parts[0]) or not _DESCRIBED.search(bare))):
                item = f"{item}, {parts.pop(0)}"
            yield item
        elif not _is_known(item) and len(halves := _AND.split(item)) == 2 and any(map(_is_known, halves)):
            yield from halves
        elif item:
            yield item


def _is_known(item: str) -> bool:
    named = named_by(item)
    return named is not None and not WORD.search(re.split("[:–—]", ASIDE.sub("", named.rest))[0])


def _without_place(item: str) -> str:
    """`Rang 1 : La Voie du Crabe`, `Terre 1 – Frappe de jade`, `(Air) Tempest of Air`."""
    head = ASIDE.match(item) or _HEAD.match(item)
    left = _PLACE.sub(" ", head[1]).strip() if head else ""
    return item[head.end() :].lstrip(" :") if head and (not left or words.resolve(left, RINGS)) else item


@cache
def _kinds() -> dict[str, str]:
    return {words.squash(label): kind for kind, labels in _LABELS.items() for label in labels.split(", ")}
