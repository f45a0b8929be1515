"""Naming L5R's skills. A sheet keeps one that no rule of combat uses as it was typed, folded: `ceremonie_du_the`."""

import re
from collections.abc import Callable

from escarmouche.engine.names import fold

# The spellings that are recognised, whatever the catalogues say. Users' files rely on them: add, and never remove.
SKILL_SPELLINGS = {
    "acting": ["Acting", "Comédie"],
    "animal_handling": ["Animal Handling", "Élevage"],
    "artisan": ["Artisan", "Arts", "Art"],
    "battle": ["Battle", "Art de la guerre", "Bataille"],
    "calligraphy": ["Calligraphy", "Calligraphie"],
    "commerce": ["Commerce"],
    "courtier": ["Courtier", "Courtisan"],
    "craft": ["Craft", "Artisanat"],
    "divination": ["Divination"],
    "engineering": ["Engineering", "Ingénierie"],
    "etiquette": ["Etiquette", "Étiquette"],
    "forgery": ["Forgery", "Contrefaçon"],
    "games": ["Games", "Jeux"],
    "horsemanship": ["Horsemanship", "Équitation"],
    "hunting": ["Hunting", "Chasse"],
    "intimidation": ["Intimidation"],
    "investigation": ["Investigation", "Enquête"],
    "lore": ["Lore", "Connaissance"],
    "medicine": ["Medicine", "Médecine"],
    "meditation": ["Meditation", "Méditation"],
    "ninjutsu": ["Ninjutsu"],
    "perform": ["Perform", "Spectacle", "Représentation"],
    "sailing": ["Sailing", "Navigation"],
    "sincerity": ["Sincerity", "Sincérité"],
    "sleight_of_hand": ["Sleight of Hand", "Passe-passe"],
    "spellcraft": ["Spellcraft", "Art de la magie", "Sortilèges"],
    "tea_ceremony": ["Tea Ceremony", "Cérémonie du thé"],
    "temptation": ["Temptation", "Tentation"],
}
SUBJECT_SPELLINGS = {
    "anatomy": ["Anatomy", "Anatomie"],
    "bushido": ["Bushido", "Bushidō"],
    "elements": ["Elements", "Éléments"],
    "ghosts": ["Ghosts", "Fantômes"],
    "heraldry": ["Heraldry", "Héraldique"],
    "history": ["History", "Histoire"],
    "law": ["Law", "Droit"],
    "painting": ["Painting", "Peinture"],
    "poetry": ["Poetry", "Poésie"],
    "shadowlands": ["Shadowlands", "Outremonde"],
    "theology": ["Theology", "Théologie"],
    "underworld": ["Underworld", "Pègre"],
}
FAMILIES = ("lore", "craft", "artisan", "perform", "games")
"""Each of their subjects is a skill of its own."""

Lookup = Callable[[str], str | None]
"""From a catalogue key, its text if it has one."""


def _squashed(text: str) -> str:
    return fold(text).replace("_", "")


def _index(spellings: dict[str, list[str]]) -> dict[str, str]:
    return {_squashed(name): id for id, names in spellings.items() for name in names}


OTHER_SKILLS = _index(SKILL_SPELLINGS)
"""Their ids, by their squashed names in either language."""
_SUBJECTS = _index(SUBJECT_SPELLINGS)


def translated(skill: str, lookup: Lookup) -> str | None:
    """Its name in the reader's language. None unless the id is all letters, figures and underscores."""
    if not re.fullmatch(r"\w+", skill):
        return None
    if in_combat := lookup(f"l5r.skill.{skill}"):
        return in_combat
    if known := OTHER_SKILLS.get(_squashed(skill)):
        return lookup(f"skills.{known}")
    head, _, subject = skill.partition("_")
    if subject and OTHER_SKILLS.get(head) in FAMILIES:
        known = _SUBJECTS.get(_squashed(subject))
        name = lookup(f"skills.subject.{known}") if known else _in_words(subject)
        return f"{lookup(f'skills.{OTHER_SKILLS[head]}')}{lookup('common.colon')}{name}"
    return _in_words(skill)


def as_typed(skill: str, lookup: Lookup) -> str | None:
    """Its name in the language that it was typed in, so that a form reads it back as the same id."""
    if not re.fullmatch(r"\w+", skill):
        return None
    if name := lookup(f"l5r.skill.{skill}") or _spelled(skill, SKILL_SPELLINGS):
        return name
    head, _, subject = skill.partition("_")
    if subject and OTHER_SKILLS.get(head) in FAMILIES:
        name = _spelled(subject, SUBJECT_SPELLINGS) or _in_words(subject)
        return f"{_spelled(head, SKILL_SPELLINGS)}{lookup('common.colon')}{name}"
    return _in_words(skill)


def _spelled(id: str, spellings: dict[str, list[str]]) -> str | None:
    return next((name for names in spellings.values() for name in names if fold(name) == id), None)


def _in_words(id: str) -> str:
    return id.replace("_", " ").capitalize()
