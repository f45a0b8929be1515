"""Cutting a line of a post at its labels: `Air 2 (Réflexes 4)`, `Damage: 6k2 Armor TN: 25`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from escarmouche.importers.common.figures import ASIDE, FIGURE, POOL, WORD, has_figure
from escarmouche.reader import words
from escarmouche.rulesets.l5r.model import sheet as l5r
from escarmouche.rulesets.l5r.model.equipment import SKILLS
from escarmouche.rulesets.shido import sheet as shido
from escarmouche.text.skills import OTHER_SKILLS

RANKS = frozenset((*l5r.TRAITS, *l5r.RINGS, *shido.TRAITS))
NUMBERS = RANKS | {"rank", "school_rank", "void_points", "armor_tn", "reduction", "health", "reserve", "count"}
NUMBERS |= {"bonus_actions"}
POOLS = frozenset(("initiative", "attack", "damage"))
PROSE = frozenset(("techniques", "equipment", "spells", "perks", "abilities", "story"))
LISTS = PROSE | {"skills", "emphases", "weapons", "attack", "damage", "wounds"}
# Other keys of a sheet, such as `position` or `notes`, would mean something else in a post.
_SHEET_KEYS = (
    *sorted(NUMBERS - {"stamina"}),
    *("stamina", "initiative", "attack", "damage", "wounds", "skills", "emphases", "weapons", "spells", "techniques"),
    *("equipment", "name", "side", "armor", "shield", "affinity", "deficiency", "arrows", "rules"),
)
# `group` introduces other labels, `other` a figure that no fight uses, and `story` prose.
_SPELLINGS = {
    "endurance": "endurance",
    "name": "nom et prénom, nom prénom, prénom et nom, nom du pj, nom du pnj, personnage, character",
    "first_name": "prénom, first name",
    "rank": "rang d'insight, rang de compréhension, ir",
    "void_points": "current void points, current void, points de vide actuels, points de vide restants",
    "armor_tn": "tntbh, atn, armor target number, tn to hit, nd pour être touché, nd pour toucher, nd de l'armure",
    "reduction": "réduction des dégâts, réduction de dégâts, réduction des dommages, damage reduction, réd, réduc",
    "initiative": "init",
    "attack": "attacks, attaques, attack roll, jet d'attaque, atk, att, atq",
    "damage": "dégât, dommage, damage roll, jet de dommages, jet de dégâts, dmg, dég",
    "wounds": "wound levels, wound ranks, niveaux de blessure, niveaux de blessures, seuils de blessures",
    "skills": "school skills, other skills, bugei skills, high skills, low skills, merchant skills, skill list, "
    "compétences d'école, autres compétences, compétences de bugei, compétences nobles",
    "weapons": "primary weapon, primary weapons, secondary weapon, arme principale, arme secondaire, armement",
    "equipment": "équipements, inventaire, inventory, outfit, gear, possessions, weapons and armor, "
    "weapons & armor, armes et armure, armes et armures, armes & armure, armes & armures",
    "school": "école, school, school/rank, école/rang, school and rank, école et rang",
    "techniques": "kata, katas, kiho, kihos, school techniques, techniques d'école, techniques de shido, "
    "shido techniques, techniques spéciales",
    "perks": "avantage, avantages, désavantage, désavantages, advantage, advantages, disadvantage, disadvantages, "
    "advantages/disadvantages, avantages/désavantages, advantages and disadvantages, avantages et désavantages",
    "abilities": "special abilities, special ability, abilities, special, powers, capacités spéciales, capacités, "
    "capacité spéciale, pouvoirs, pouvoirs spéciaux, aptitudes spéciales, spécial, mastery abilities",
    "story": "histoire, history, background, historique, biographie, biography, description, apparence, appearance, "
    "physique, caractère, personnalité, personality, notes, note",
    "group": "rings, anneaux, traits, rings and traits, rings & traits, anneaux et traits, anneaux & traits, stats, "
    "caractéristiques, caracs, attributs, attributes, statistics, statistiques, combat, identité, profil",
    "other": "honor, honour, honneur, glory, gloire, status, statut, infamy, infamie, taint, souillure, taint rank, "
    "rang de souillure, honor rank, glory rank, status rank, insight, réputation, xp, expérience, experience, âge, "
    "clan, famille, family, joueur, joueuse, player, fear, peur, sexe, taille, poids, koku",
}
_SHORT = {trait[:3]: trait for trait in (*l5r.TRAITS, "endurance", "mental")} | {
    **{"for": "strength", "vol": "willpower", "con": "stamina", "mai": "mastery", "will": "willpower"},
    **{"prec": "precision", "pres": "presence"},
}
_MOST_WORDS = 6
_JOIN = re.compile(r"[ '’/&-]{1,3}")
_COLON = re.compile(r"(?: ?\([^()]{0,80}+\))?\.?\s?[:=]")
_NUMBERED = ("attack", "damage", "weapons", "techniques")
_NUMBERED_COLON = re.compile(r" ?(?:n° ?|#)?\d ?:")
_LEADER = r"(?: ?\([^()\d]{0,20}+\))?[\s.…–—-]{0,80}+(?<!\s[-–])"
_THEN_FIGURE = re.compile(rf"{_LEADER}(?=\(?\d++(?! ?[kg] ?\d))", re.I)
_THEN_POOL = re.compile(rf"{_LEADER}(?={POOL.pattern})", re.I)
_THEN_NAMED_POOL = re.compile(rf"\s(?=[^\d:.]{{1,40}}+{POOL.pattern})", re.I)
_THEN_RANK = re.compile(r"(?:[(\[][^()\[\]\d]{0,80}+[)\]]|[^\d,;()\[\]+]){0,60}+\(?\d{1,2}+(?![\dkg%]| ?[kg] ?\d)")
_THEN_SPACE = re.compile(r"\s")
_THEN_CELL = re.compile(r"\t| [-–—] |$")
_SHORT_PAIR = re.compile(r"[^\d:]{1,30}+:? ?\d[\d.,]{0,5}+\W{0,4}")
_SEPARATORS = frozenset("\t;,/(•·.-–—)")
_TRIMMED = " \t;,/•·(–—"


class Piece(NamedTuple):
    """With no `key`, it has no label that is known. `whole` is the label and its text, as they were typed."""

    key: str
    label: str
    text: str
    whole: str
    colon: bool = False

    @property
    def is_plain_figure(self) -> bool:
        """`Force 4 (bras droit)` is one. `Rang 1 : La Voie du Crabe` and `Force : +2` are not."""
        figure = FIGURE.match(self.text)
        return bool(figure and self.text[0] != "+" and len(WORD.findall(ASIDE.sub("", figure[3]))) <= self.colon)


class _Cut(NamedTuple):
    key: str
    start: int
    label_end: int
    text_start: int
    colon: bool


def key_called(label: str) -> str:
    """`skill` for the name of one."""
    if len(label) > 100:
        return ""
    bare = ASIDE.sub("", label).strip()
    return _vocabulary().get(words.squash(bare), "") or _short(bare)


def pieces(line: str) -> list[Piece]:
    cuts = list(_cuts(line))
    head = line[: cuts[0].start] if cuts else line
    if not cuts or (WORD.search(head) and not _may_follow(head, cuts)):
        return [Piece("", "", line, line)]
    found = [Piece("", "", _trimmed(head), _trimmed(head))] if any(map(str.isalnum, head)) else []
    for cut, end in zip(cuts, [*(cut.start for cut in cuts[1:]), len(line)], strict=True):
        label, text = line[cut.start : cut.label_end], _trimmed(line[cut.text_start : end])
        key = "skills" if cut.key == "skill" else cut.key
        found.append(Piece(key, label, text, _trimmed(line[cut.start : end]), cut.colon))
    return found


@cache
def _vocabulary() -> dict[str, str]:
    skills = dict.fromkeys((*words.spellings(SKILLS), *OTHER_SKILLS), "skill")
    own = {words.squash(label): key for key, labels in _SPELLINGS.items() for label in labels.split(", ")}
    return skills | words.spellings(_SHEET_KEYS) | own


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(label[:end] for label in (*_vocabulary(), *_SHORT) for end in range(1, len(label) + 1))


def _short(label: str) -> str:
    """`FOR` and `Per` are Traits, where `for` and `per` are English."""
    return _SHORT.get(words.squash(label), "") if label[:1].isupper() else ""


def _trimmed(text: str) -> str:
    text = text.lstrip(" \t").rstrip(f"{_TRIMMED}.-")
    return text.removesuffix(")") if text.count(")") > text.count("(") else text


def _cuts(line: str) -> Iterator[_Cut]:
    tokens = list(WORD.finditer(line))
    last = _Cut("", 0, 0, 0, False)
    seen = depth = 0
    figure = False
    for index, token in enumerate(tokens):
        if token.start() < max(last.label_end, last.text_start):
            continue
        gap, seen = line[seen : token.start()], token.start()
        depth, figure = max(0, depth + gap.count("(") - gap.count(")")), figure or has_figure(gap)
        cut = _label_at(line, tokens[index : index + _MOST_WORDS], first=not index)
        if cut and (not index or _may_cut(line, last, cut, in_brackets=depth > 0, after_figure=figure)):
            last, seen, figure = cut, cut.text_start, False
            yield cut


def _label_at(line: str, tokens: Sequence[re.Match[str]], *, first: bool) -> _Cut | None:
    """The longest label that these words begin with, if a value of its kind follows."""
    start, end, spelled, known = tokens[0].start(), tokens[0].start(), "", []
    for token in tokens:
        spelled += words.squash(token[0][:40])
        if spelled not in _beginnings() or (end > start and not _JOIN.fullmatch(line, end, token.start())):
            break
        end = token.end()
        if key := _vocabulary().get(spelled) or _short(line[start:end]):
            known.append((key, end))
    for key, end in reversed(known):
        if key == "skill":
            if _THEN_RANK.match(line, end):
                return _Cut(key, start, end, start, False)
        elif colon := _COLON.match(line, end) or (key in _NUMBERED and _NUMBERED_COLON.match(line, end)):
            return _Cut(key, start, end, colon.end(), True)
        elif bare := _bare_value(line, key, end, first=first):
            return _Cut(key, start, end, bare.end(), False)
    return None


def _bare_value(line: str, key: str, end: int, *, first: bool) -> re.Match[str] | None:
    found = None
    if key in NUMBERS or key in ("wounds", "other", "armor"):
        found = _THEN_FIGURE.match(line, end)
    elif key in POOLS:
        found = _THEN_POOL.match(line, end) or (None if key == "initiative" else _THEN_NAMED_POOL.match(line, end))
    elif key == "school" and line[:end].lower().endswith(("rank", "rang")):
        found = _THEN_SPACE.match(line, end)
    if found or not first:
        return found
    aside = ASIDE.match(line, end + 1)
    return _THEN_CELL.match(line, aside.end() if aside and aside.end() == len(line) else end)


def _may_cut(line: str, last: _Cut, cut: _Cut, *, in_brackets: bool, after_figure: bool) -> bool:
    """A label's word may also be part of a value, as in `Lore: Fire 2` or `Yumi (Strength 3)`."""
    before = line[max(0, cut.start - 3) : cut.start].rstrip(" ")[-1:]
    parted = before in _SEPARATORS or before.isdigit()
    capital = line[cut.start].isupper()
    if last.key == "group" or not last.key:
        return parted or before == ":" or cut.key in RANKS
    if in_brackets:
        return last.key in RANKS and cut.key in RANKS
    if last.key in PROSE:
        return cut.colon and capital and cut.key not in POOLS and (before == "\t" or cut.key in LISTS)
    if last.key in ("skill", "skills"):
        return cut.key != "skill" and after_figure and parted
    if cut.key == "skill":
        return last.key in NUMBERS and after_figure and parted
    if last.key in ("weapons", "armor", "shield") and cut.key in RANKS:
        return cut.colon and before == "\t"
    if cut.start <= last.text_start + 1:
        return last.key in RANKS and cut.key in RANKS
    if cut.key == "rank":
        return parted or (capital and cut.colon and last.key in ("name", "school", "other"))
    return parted or (capital and (cut.colon or after_figure))


def _may_follow(head: str, cuts: Sequence[_Cut]) -> bool:
    """Whether labels count after words that are none: they do in a row of figures, and not in a sentence."""
    if sum(cut.key in RANKS for cut in cuts) >= 3 and len(head) < 100:
        return True
    in_a_row = cuts[0].colon and head.rstrip(" ").endswith(("\t", "•", "·", ";", "—", "–", " -"))
    return in_a_row or bool(_SHORT_PAIR.fullmatch(head))
