"""A sheet's data in the words of a French file, for what a GM reads in a spreadsheet."""

from typing import Any

from escarmouche.engine.names import fold
from escarmouche.reader.synonyms import SYNONYMS
from escarmouche.rulesets.l5r.model.equipment import TAGS
from escarmouche.rulesets.l5r.model.powers import NAMES, spellings
from escarmouche.rulesets.l5r.model.sheet import VALUE_WORDS

_SAME_IN_FRENCH = ("id", "traits", "notes", "techniques", "defense", "type", "bonus", "air")
_PREFERRED = {"to": "sur"}
_TERMS = (
    *("to", "ring", "stance", "affinity", "deficiency", "conditions", "arrows", "type", "size", "attack_action"),
    *("terrain", "tactics", "show", "prompts", "targets", "action"),
)
_DICE = ("add", "attack", "damage", "heal", "initiative")
_AS_THEY_ARE = ("skills", "spent", "own_abilities")
_SECTIONS = {"school": "school", "abilities": "ability", "spells": "spell"}


def in_french(data: Any, key: str = "") -> Any:
    """Names and free text are left as they are. The reader takes it all back."""
    if key in _AS_THEY_ARE:
        return data
    if isinstance(data, dict) and key == "abilities":
        return {_name(id, key): _value(value) for id, value in data.items()}
    if isinstance(data, dict):
        return {_word(own): in_french(value, own) for own, value in data.items()}
    if isinstance(data, str) and key in _SECTIONS:
        return _name(data, key)
    if key == "tags" and data in TAGS:
        return _word(data)
    if isinstance(data, list):
        return [in_french(item, key) for item in data]
    if isinstance(data, bool):
        return "oui" if data else "non"
    if (key, data) == ("heal", "roll"):
        return _word(data)
    if isinstance(data, str) and key in _DICE:
        return data.replace("k", "g")
    return _word(data) if isinstance(data, str) and key in _TERMS else data


def _name(id: str, key: str) -> str:
    """An entry's French name, unless it would be read as another's."""
    name = NAMES[_SECTIONS[key]].get(id, [id])[:2][-1]
    return name if spellings(_SECTIONS[key]).get(fold(name)) == id else id


def _value(value: Any) -> Any:
    if isinstance(value, dict):
        return {_value(key): number for key, number in value.items()}
    if isinstance(value, list):
        return list(map(_value, value))
    return _word(value) if value in VALUE_WORDS else value


def _word(word: str) -> str:
    return word if word in _SAME_IN_FRENCH else _PREFERRED.get(word) or SYNONYMS.get(fold(word), (word,))[0]
