"""The parts of a sheet in words, for showing what has changed."""

import re
from typing import Any

from escarmouche.engine.ruleset import Ruleset
from escarmouche.text.catalogue import Translator
from escarmouche.text.narration import key_label

_DICE = re.compile(r"[+-]?\d+k\d+([+-]\d+)?")


def term_in(t: Translator, rules: Ruleset, key: str, word: str) -> str:
    """A word that stands under this key. One that the catalogues lack is the user's own."""
    prefixes = rules.sheet_terms.get(key, f"common.{key}").split("|")
    return t.template("|".join(f"{prefix}.{word}" for prefix in prefixes)) or word


def value_in(t: Translator, rules: Ruleset, key: str, value: Any) -> str:
    if value is None or value in ("", [], {}):
        return "—"
    if isinstance(value, bool):
        return t.term("common.bool", value)
    if isinstance(value, int | float):
        return t.number(value)
    if isinstance(value, str):
        return t.dice(value) if _DICE.fullmatch(value) else term_in(t, rules, key, value)
    if isinstance(value, list):
        return ", ".join(value_in(t, rules, key, one) for one in value)
    details = ", ".join(
        f"{_label(t, rules, key, inner)} {value_in(t, rules, inner, one)}"
        for inner, one in value.items()
        if inner != "name"
    )
    return f"{value['name']} ({details})" if "name" in value and details else details or value["name"]


def _label(t: Translator, rules: Ruleset, key: str, inner: str) -> str:
    term = term_in(t, rules, key, inner)
    return term if term != inner else t.template(f"prepare.field.{inner}") or key_label(t, inner)
