"""The L5R skills that no rule of combat uses: known by name, so as to be recognised and spelled properly."""

from functools import cache

from escarmouche.engine.names import fold
from escarmouche.reader.words import squash
from escarmouche.rulesets.l5r.model.equipment import SKILLS
from escarmouche.text.catalogue import LANGUAGES, Translator, section

FAMILIES = ("lore", "craft", "artisan", "perform", "games")
"""Each of their subjects is a skill of its own."""
_OTHER_NAMES = {"bataille": "battle", "investigation": "investigation", "sortileges": "spellcraft", "art": "artisan"}


@cache
def _keys(group: str) -> dict[str, str]:
    prefix = f"imports.{group}."
    named = (pair for language in LANGUAGES for pair in section(language, "imports").items())
    return {squash(label): key.removeprefix(prefix) for key, label in named if key.startswith(prefix)}


@cache
def other_skills() -> dict[str, str]:
    """Their keys, by their squashed names in either language."""
    return _keys("skill") | _OTHER_NAMES


def skill_name(skill: str, t: Translator) -> str:
    """A sheet keeps `ceremonie_du_the` or `lore_theology`; this is what to call it."""
    if skill in SKILLS:
        return t.term("l5r.skill", skill)
    if known := other_skills().get(squash(skill)):
        return t.term("imports.skill", known)
    head, _, subject = fold(skill).partition("_")
    if subject and other_skills().get(head) in FAMILIES:
        known = _keys("subject").get(squash(subject))
        named = t.term("imports.subject", known) if known else subject.replace("_", " ").capitalize()
        return f"{t.term('imports.skill', other_skills()[head])}{t('common.colon')}{named}"
    return t.escape(skill.replace("_", " ").capitalize())
