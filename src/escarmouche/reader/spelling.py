"""A sheet's data in the words of a French file, for what a GM reads in a spreadsheet."""

from typing import Any

from escarmouche.engine.names import fold
from escarmouche.reader.synonyms import SYNONYMS

_SAME_IN_FRENCH = ("id", "traits", "notes", "techniques", "defense", "type", "bonus")
_PREFERRED = {"to": "sur"}
_TERMS = (
    *("to", "ring", "stance", "affinity", "deficiency", "conditions", "arrows", "type", "size", "attack_action"),
    *("terrain", "tactics", "show", "prompts", "targets"),
)
_DICE = ("add", "attack", "damage", "heal", "initiative")


def in_french(data: Any, key: str = "") -> Any:
    """Names and free text are left as they are. The reader takes it all back."""
    if isinstance(data, dict):
        return data if key == "skills" else {_word(own): in_french(value, own) for own, value in data.items()}
    if isinstance(data, list):
        return [in_french(item, key) for item in data]
    if isinstance(data, bool):
        return "oui" if data else "non"
    if (key, data) == ("heal", "roll"):
        return _word(data)
    if isinstance(data, str) and key in _DICE:
        return data.replace("k", "g")
    return _word(data) if isinstance(data, str) and key in _TERMS else data


def _word(word: str) -> str:
    return word if word in _SAME_IN_FRENCH else _PREFERRED.get(word) or SYNONYMS.get(fold(word), (word,))[0]
