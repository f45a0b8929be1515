"""Skills as people list them: `Kenjutsu (Katana) 3, Lore: History 2`, or a row such as `Kenjutsu | Agilité | 3`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from escarmouche.importers.common.figures import ASIDE, POOL, WORD, has_figure
from escarmouche.importers.common.l5r_draft import L5rDraft, weapon_called
from escarmouche.importers.fields.labels import RANKS, key_called
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.equipment import SKILLS, WEAPON_SKILLS
from escarmouche.text.skills import FAMILIES, OTHER_SKILLS

_HIGHEST_RANK = 10
_LONGEST_ITEM = 300
_MOST_WORDS = 6
_CHUNK = re.compile(r"(?:[(\[][^()\[\]]*+[)\]]|(?<=\d),(?=\d)|[^,;•·\n])++")
_RANK = re.compile(
    rf"{POOL.pattern}|\((\d++)\)|[(\[][^()\[\]]*+[)\]]|\+ ?\d++|((?<!\w)[-−]?+\d++(?:[.,]\d++)?|\d++)", re.I
)
_CELL = re.compile(r"\t| [-–—] |/|\.{2,}+|…")
_NEXT_SKILL = re.compile(r"(?: ?[(\[][^()\[\]]*+[)\]])*+[\s/+.–—-]*+")
_FILLERS = ("rang", "rank", "niveau", "niv", "lvl", "none", "aucun", "aucune", "yes", "no", "oui", "non", "x", "ecole")


class Ranked(NamedTuple):
    """`asides` are the other words of the item, and `rest` what follows its rank."""

    whole: str
    name: str
    rank: str = ""
    asides: tuple[str, ...] = ()
    rest: str = ""


def has_rank(text: str) -> bool:
    return any(item.rank for item in _items(text))


def is_a_list(text: str) -> bool:
    """Whether a line under no heading is one of skills."""
    found = list(_items(text))
    return all(item.rank for item in found) and any(key_called(item.name) == "skill" for item in found)


def read_skills(draft: L5rDraft, text: str, line: int, place: str) -> None:
    for item in _items(text):
        skill = words.resolve(item.name, SKILLS) or item.name
        if not item.rank:
            if has_figure(item.whole):
                draft.unread(item.whole, line)
            elif not words.resolve(item.whole, ("none",)):
                draft.warn("skill_without_rank", skill=item.whole)
            continue
        if not draft.lenient:
            draft.put(f"skills.{skill}", item.rank, line, place)
        elif len(item.rank) < 3 and item.rank.isdecimal() and int(item.rank) <= _HIGHEST_RANK:
            if draft.data.get("skills", {}).get(skill, int(item.rank)) != int(item.rank):
                draft.unread(item.whole, line)
                continue
            draft.skill(skill, int(item.rank))
        else:
            draft.unread(item.whole, line)
            continue
        if skill in WEAPON_SKILLS:
            draft.emphases(weapon_called(aside) or aside for aside in item.asides if not has_figure(aside))
        if has_figure(item.rest) or any(map(has_figure, item.asides)):
            draft.warn("only_rank", text=item.whole, rank=item.rank)


def _items(text: str) -> Iterator[Ranked]:
    for chunk in _CHUNK.findall(text):
        ranks: list[re.Match[str]] = []
        for found in _RANK.finditer(chunk):
            if found[1] or found[2]:
                ranks.append(found)
            elif ranks and POOL.match(found[0]):
                break  # After a roll, a row has only remarks.
        start = 0
        for at, rank in enumerate(ranks):
            if rank.start() < start:
                continue
            end = len(chunk)
            if at + 1 < len(ranks) and (gap := _NEXT_SKILL.match(chunk, rank.end())):
                name = chunk[gap.end() : ranks[at + 1].start()]
                end = gap.end() if WORD.search(name) and not _is_filler(name.strip(" \t:")) else end
            yield _ranked(chunk[start : rank.start()], rank[1] or rank[2], chunk[rank.end() : end], chunk[start:end])
            start = end
        if not ranks and chunk.strip(" .\t"):
            yield Ranked(chunk.strip(" .\t"), "")


def _ranked(before: str, rank: str, after: str, whole: str) -> Ranked:
    whole = whole.strip(" .\t/–—-")
    if len(whole) > _LONGEST_ITEM:
        return Ranked(whole, "")
    if not before.strip() and key_called(after.strip(" .")) == "skill":
        before, after = after, ""  # `3 Kenjutsu`
    asides = [part.strip() for aside in ASIDE.findall(f"{before} {after}") for part in re.split("[,;/]", aside)]
    name, *cells = [cell.strip(" :=.") for cell in _CELL.split(ASIDE.sub(" ", before))]
    spelled = name.split()
    while len(spelled) > 1 and _is_filler(spelled[-1]) and ":" not in name:
        spelled.pop()
    name = " ".join(spelled).strip(" :-")
    head, colon, emphasis = name.partition(":")
    if colon and words.resolve(head.strip(), SKILLS):
        name, cells = head.strip(), [emphasis.strip(), *cells]
    rest = ASIDE.sub(" ", after).strip(" .")
    is_sentence = rest[:1].islower() and not weapon_called(rest[:100])
    if not WORD.search(name) or len(spelled) > _MOST_WORDS or is_sentence or has_figure(name):
        return Ranked(whole, "")
    trailing = [cell.strip(" :") for cell in _CELL.split(POOL.sub("\t", after)) if weapon_called(cell[:100])]
    others = [word for word in (*asides, *cells, *(c for c in trailing if not ASIDE.search(c))) if not _is_filler(word)]
    if others and OTHER_SKILLS.get(words.squash(name)) in FAMILIES and not has_figure(others[0]):
        name = f"{name} {others.pop(0)}"
    return Ranked(whole, name, rank, tuple(others), rest)


def _is_filler(word: str) -> bool:
    """A table names each skill's Trait."""
    if len(word) > 40:
        return False
    return not any(map(str.isalnum, word)) or words.squash(word) in _FILLERS or key_called(word.title()) in RANKS
