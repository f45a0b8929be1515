"""What to call a skill of a sheet that has been read."""

from escarmouche.text.catalogue import Translator


def skill_name(skill: str, t: Translator) -> str:
    return t.term("skills", skill)
