"""What follows an entry's name: its rank, its Ring, its Trait or its skills, a cost in points, or a description."""

import re
from typing import Any, NamedTuple

from escarmouche.importers.common.figures import ASIDE, POOL, WORD, has_figure
from escarmouche.importers.common.l5r_draft import skill_called
from escarmouche.importers.fields.labels import key_called
from escarmouche.importers.powers.names import FIGURES, kind_of
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model.powers import ACTIVE, RINGS, compendium
from escarmouche.rulesets.l5r.model.sheet import TRAITS

_HIGHEST = 100
_HIGHEST_RANK = 10
_POINTS_A_RANK = {"luck": 3, "magic_resistance": 2, "unlucky": 2, "kharmic_tie_1": 1, "phobia": 1}
_MOST_LUCK = 3
_COST = re.compile(r"[-+]?(\d{1,2}) ?(?:points?|pts?|pp|px|xp|pc)\b\.?", re.I)
_FIGURE = re.compile(r"(?<![\d.,+])\d{1,3}(?:[.,]\d{1,2})?(?!\d)")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_LEVEL = re.compile(r"\b(?:rang|rank|niveau|niv|level|ma[iî]trise|mastery|ml|nm|x)(?![^\W\d])\.?", re.I)
_OPENS_A_REMARK = re.compile(r"\s*(?:$|[(\[:=*.–—]|- )")
_PARTIAL = re.compile(r"\W*(?:partial|partiel|lesser|minor|mineur)", re.I)
_AGAINST = r"(?:against|versus|vs\.?|contre|face (?:au|à)) (?:le |l['’]|les |(?:armes|attaques) (?:de|en) )?"
_JADE = re.compile(
    rf"(?:(\d{{1,3}})|\b(?:none|aucune|nulle)) ?{_AGAINST}"
    r"(?:[^\W\d]+(?:, | ou | or | et | and |/)(?:le )?){0,2}jade\b|jade ?: ?(\d{1,3})",
    re.I,
)
_POISON = {
    "tn": re.compile(r"\b(?:tn|nd)\D{0,6}?(\d{1,3})", re.I),
    "damage": re.compile(
        r"(\d{1,3}) (?:wounds?|damage|blessures?|dégâts?|dommages?)|(?:damage|dégâts?|dommages?)[ :]+(\d{1,3})", re.I
    ),
    "rounds": re.compile(r"(\d{1,3}) (?:rounds?|tours?)|(?:rounds?|tours?)[ :]+(\d{1,3})", re.I),
}


class Value(NamedTuple):
    """`unused` says that figures are left over, and `doubt` is the key of a warning."""

    value: Any = None
    unused: bool = False
    doubt: str = ""


def against_jade(text: str) -> tuple[int | None, str]:
    """From `10 (5 contre le jade)`: 5, and the text without it."""
    found = _JADE.search(text[:300])
    if not found:
        return None, text
    rest = text[: found.start()] + text[found.end() :]
    return int(found[1] or found[2] or 0), re.sub(r"[(\[][^\d()\[\]]*[)\]]", "", rest).strip(" ,;/")


def value_of(id: str, rest: str) -> Value | None:
    """None if the words that follow make it another name, as in `Grand voyageur`."""
    takes = "number" if id in FIGURES else compendium()[id].takes
    rest = rest[:1000].replace("_", " ")
    if takes in ("ring", "trait"):
        terms = RINGS if takes == "ring" else TRAITS
        named = (words.resolve(word, terms) or key_called(word) for word in WORD.findall(rest)[:4])
        return Value(next((word for word in named if word in terms), None))
    if takes == "skills":
        return _skills(rest)
    cost, bare = _COST.search(rest), _LEVEL.sub(" ", _COST.sub(" ", rest))
    roman = _ROMAN.get(bare.strip(" ()[]:").lower())
    if not (roman or _OPENS_A_REMARK.match(_FIGURE.sub("", bare, count=1))):
        return None
    if takes == "numbers":
        return _poison(rest)
    if takes == "number":
        return _number(id, str(roman) if roman else bare, int(cost[1]) if cost else None)
    if id == "invulnerability" and _PARTIAL.match(rest):
        return None
    is_active = kind_of(id) in ("kata", "kiho", "tattoo") and words.resolve(rest.strip(" ()[]:"), (ACTIVE,))
    # A lone figure is a cost or a mastery level, which the compendium knows.
    unused = has_figure(_FIGURE.sub("", bare, count=1)) or (has_figure(bare) and len(WORD.findall(bare)) > 2)
    return Value(ACTIVE if is_active and _can_be_active(id) else None, unused)


def _can_be_active(id: str) -> bool:
    use = compendium()[id].use
    return use is not None and any(outcome.do == "effect" for outcome in use.outcomes)


def _number(id: str, text: str, cost: int | None) -> Value | None:
    bare = ASIDE.sub(lambda aside: aside[0] if has_figure(aside[0]) else "", POOL.sub("", text))
    figure = _FIGURE.search(bare)
    # In a description, only a regeneration's first figure is sure to be its value.
    if not figure or (id != "regeneration" and WORD.search(bare[: figure.start()]) and f"({figure[0]})" not in bare):
        return _without_a_figure(id, text, cost)
    number = float(figure[0].replace(",", "."))
    unused = has_figure(text.replace(figure[0], "", 1))
    is_points = id != "honor" and 0 < number < 1
    is_negative = bare[: figure.start()].endswith(("-", "−"))
    if is_negative and kind_of(id) == "disadvantage":
        return _without_a_figure(id, "", int(number))
    if is_negative or number > (_HIGHEST_RANK if id in ("honor", "fear", "taint") else _HIGHEST) or is_points:
        return None
    if id == "luck" and not cost and number >= _MOST_LUCK:
        return Value(int(number) // _MOST_LUCK if number > _MOST_LUCK else _MOST_LUCK, unused, "rank_or_cost")
    return Value(number if id == "honor" else int(number), unused)


def _without_a_figure(id: str, text: str, cost: int | None) -> Value | None:
    if cost and id in _POINTS_A_RANK:
        return Value(max(1, cost // _POINTS_A_RANK[id]))
    if id in FIGURES or id == "taint":
        return Value(0) if words.resolve(text.strip(" :=()"), ("none",)) else None
    return Value(None, has_figure(text), "no_rank" if kind_of(id) == "power" else "")


def _skills(rest: str) -> Value | None:
    names = re.split(r"[,;/()\[\]]| et | and ", _FIGURE.sub("", _COST.sub("", rest)))
    names = [name.strip(" :=.–—-") for name in names if WORD.search(name)]
    known = [
        name
        for name in names
        if key_called(name.partition(":")[0]) == "skill" or key_called(name.split()[0]) == "skill"
    ]
    if not (known or _OPENS_A_REMARK.match(_FIGURE.sub("", rest))):
        return None
    return Value([skill_called(name) for name in known if len(name.split()) <= 4][:20] or None, bool(POOL.search(rest)))


def _poison(rest: str) -> Value:
    text = POOL.sub("", rest)
    found = {key: pattern.search(text) for key, pattern in _POISON.items()}
    given = {key: int(next(filter(None, one.groups()))) for key, one in found.items() if one}
    unused = bool(POOL.search(rest)) or len(_FIGURE.findall(text)) > len(given)
    return Value(given or None, unused, "" if len(given) == len(_POISON) else "usual_poison")
