"""The parts of a sheet in words, for showing what has changed."""

import re
from typing import Any

import msgspec
from msgspec.structs import fields

from escarmouche.abilities.describing import describe
from escarmouche.engine.ruleset import Ruleset
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import key_label

_DICE = re.compile(r"[+-]?\d+k\d+([+-]\d+)?")
_OWN_ABILITIES = "own_abilities"
_FREE_TEXT = ("name", "notes", "side", "text")
_KINDS = {"type": ("armor",), "weapon": ("weapons",), "action": ("attack_action",), "abilities": ("traits", "skills")}
"""The other keys whose words may stand under a key."""


def term_in(t: Translator, rules: Ruleset, key: str, word: str) -> str:
    """A word that stands under this key. One that the catalogues lack is the user's own."""
    prefixes = rules.sheet_terms.get(key, f"common.{key}").split("|")
    known = t.template("|".join(f"{prefix}.{word}" for prefix in prefixes))
    return known or (word.replace("_", " ").capitalize() if key in ("skill", "skills") else word)


def values_in(t: Translator, rules: Ruleset, key: str, before: Any, after: Any) -> tuple[str, str]:
    """Two versions of one part. A row that is in both leaves out what they agree on."""
    if None in (before, after) and any(isinstance(one, int | float) for one in (before, after)):
        before, after = (t("campaign.update.usual") if one is None else one for one in (before, after))
    if key != _OWN_ABILITIES and isinstance(before, dict) and isinstance(after, dict):
        same = {inner for inner in before if inner != "name" and before[inner] == after.get(inner)}
        before, after = ({inner: one for inner, one in row.items() if inner not in same} for row in (before, after))
    return value_in(t, rules, key, before), value_in(t, rules, key, after)


def value_in(t: Translator, rules: Ruleset, key: str, value: Any, within: str = "") -> str:
    """`within` is the key of the row that holds it."""
    if value is None or value in ("", [], {}):
        return "—"
    if isinstance(value, bool):
        return t.term("common.bool", value)
    if isinstance(value, int | float):
        return t.number(value)
    if isinstance(value, str):
        return value if key in _FREE_TEXT else _word(t, rules, key, value, within)
    if isinstance(value, list):
        between = " / " if any(isinstance(one, dict) for one in value) else ", "
        return between.join(value_in(t, rules, key, one, within) for one in value)
    if key == _OWN_ABILITIES:
        return _ability(t, rules, value)
    details = ", ".join(_detail(t, rules, key, inner, one) for inner, one in value.items() if inner != "name")
    name = term_in(t, rules, key, value["name"]) if key == "weapons" else value.get("name")
    return f"{name} ({details})" if name and details else details or name or "—"


def _word(t: Translator, rules: Ruleset, key: str, word: str, within: str) -> str:
    if _DICE.fullmatch(word):
        return t.dice(word)
    keys = (key, *_KINDS.get(key, ()), *_KINDS.get(within, ()))
    return t.template(f"campaign.value.{word}") or next(
        (term for one in keys if (term := term_in(t, rules, one, word)) != word), word
    )


def _detail(t: Translator, rules: Ruleset, key: str, inner: str, value: Any) -> str:
    term = term_in(t, rules, key, inner)
    own = t.template(f"campaign.part.{rules.name}_{inner}|campaign.part.{inner}")
    label = term if term != inner else own or key_label(t, inner)
    if value is False and (denial := t.template(f"campaign.part.not_{inner}")):
        return denial
    said = value_in(t, rules, inner, value, key)
    return label if value is True else f"{label} ({said})" if isinstance(value, dict) else f"{label} {said}"


def _ability(t: Translator, rules: Ruleset, data: Any) -> str:
    (entry,) = msgspec.convert([data], next(one.type for one in fields(rules.sheet) if one.name == _OWN_ABILITIES))
    value = entry.value if entry.takes == "number" else entry.chosen or None
    return f"{t(entry.title)} ({' '.join(map(t, describe(entry, rules.vocabulary, value)))})"
