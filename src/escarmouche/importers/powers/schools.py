"""Schools as people name them: `Bushi Kakita 3`, `Rank 2 Hida Bushi`, `Mirumoto Bushi 2 / Swordmaster 1`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from escarmouche.importers.common.figures import ASIDE, WORD
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.powers import NAMES, RINGS

_FILLERS = {
    *("ecole", "school", "dojo", "clan", "famille", "family", "rang", "rank", "niveau", "r", "ob"),
    *("the", "of", "de", "d", "du", "des", "la", "le", "les", "l"),
}
_CLANS = {
    *("crab", "crabe", "crane", "grue", "dragon", "lion", "mantis", "mante", "phoenix", "phenix", "scorpion"),
    *("spider", "unicorn", "licorne", "ronin", "monks"),
}
_IN_ENGLISH = {
    **{"eclaireur": "scout", "eclaireuse": "scout", "moine": "monk", "courtisan": "courtier", "courtisane": "courtier"},
    **{"guerrier": "bushi", "guerriere": "bushi", "warrior": "bushi", "fer": "iron", "ordre": "order"},
    **{"tatoue": "tattooed", "tatouee": "tattooed", "archere": "archer", "berserk": "berserker", "barde": "bard"},
    **{"infiltre": "infiltrator", "infiltree": "infiltrator", "infiltrateur": "infiltrator", "emissaire": "emissary"},
    **{"enqueteur": "investigator", "enquetrice": "investigator", "investigateur": "investigator"},
    **{"vierge": "maiden", "bataille": "battle", "duelliste": "duelist", "duellist": "duelist", "araignee": "spider"},
}
_PART = re.compile(r"(?:\([^()]*+\)|(?! (?:puis|then|et|and) )[^,;/+\n])++")
_RANK = re.compile(r"(?<![\d.,+-])([1-9]|10)(?![\d.,]?\d| ?[kg] ?\d)")
_OTHER_CHUDA = re.compile("snake|serpent", re.I)


class Schooling(NamedTuple):
    """`school` is None for one that the compendium lacks. `ring` is the element that a shugenja chose."""

    text: str
    school: str | None
    rank: int | None = None
    ring: str | None = None


def schools_in(text: str) -> list[Schooling]:
    parts: list[str] = []
    for part in (part.strip(" .") for part in _PART.findall(text[:300])):
        part = re.sub("^(?:puis|then|et|and) ", "", part)
        if _without_clan(_key(part)):
            parts.append(part)
        elif parts:  # `Hida Bushi / 3`
            parts[-1] += f" {part}"
    return [_schooling(part) for part in parts if not words.resolve(part, ("none",))]


def school_called(name: str) -> str | None:
    keys = [_key(name), *([] if _OTHER_CHUDA.search(name) else [_key(ASIDE.sub(" ", name))])]
    return next(filter(None, (_index().get(key) or _index().get(_without_clan(key)) for key in keys)), None)


def starting_honor(manager_id: str) -> float | None:
    return next((float(honor) for honor, ids in _table()["honor"].items() if manager_id.lower() in ids), None)


def skills_taught(school: str | None) -> list[str]:
    return str(_table()["skills"].get(school, "")).split()


def _schooling(part: str) -> Schooling:
    rank = _RANK.search(part)
    ring = next(filter(None, (words.resolve(word, RINGS) for word in WORD.findall(part))), None)
    return Schooling(part, school_called(part), int(rank[1]) if rank else None, ring)


def _key(name: str) -> frozenset[str]:
    spelled = [word for word in WORD.findall(words.folded(name)) if word not in _FILLERS]
    singular = (word if word in _CLANS else word.removesuffix("s") for word in spelled)
    return frozenset(_IN_ENGLISH.get(word, word) for word in singular)


def _without_clan(key: frozenset[str]) -> frozenset[str]:
    rest = frozenset(word for word in key - _CLANS if not words.resolve(word, (*RINGS, "affinity")))
    return key if "spider" in key and rest and rest <= {"order", "monk"} else rest


@cache
def _table() -> dict[str, dict[Any, Any]]:
    return tomllib.loads(Path(__file__).with_name("schools.toml").read_text(encoding="utf-8"))


@cache
def _index() -> dict[frozenset[str], str]:
    return {
        _without_clan(_key(name)): id
        for id, names in NAMES["school"].items()
        for name in (id, *names, *_table()["names"].get(id, ()))
    }
