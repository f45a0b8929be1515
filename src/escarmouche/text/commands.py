"""A command that has not been played yet, in a few words."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from escarmouche.abilities.entries import split_tick
from escarmouche.engine.commands import Command
from escarmouche.engine.fields import Field
from escarmouche.engine.loop import FIGHTER_ARGUMENTS
from escarmouche.text.catalogue import Translator, blanks
from escarmouche.text.narration import argument_label

_VOCABULARIES = {"action": "{rules}.cost", "center": "common.roll", "void": "common.roll", "against": "{rules}.trait"}


def command_text(
    t: Translator, rules: str, command: Command, names: Mapping[str, str], without: Collection[str] = ()
) -> str:
    """`Attack · Target: Goro · Feint`."""
    data = msgspec.to_builtins(command)
    words = [_verb(t, rules, data)]
    for name, value in data.items():
        if name not in ("who", "do", *without) and not (name == "use" and isinstance(value, str)):
            label = argument_label(t, rules, name)
            words.append(label if value is True else label + t("common.colon") + _value(t, rules, name, value, names))
    return " · ".join(filter(None, words))


def _verb(t: Translator, rules: str, data: Mapping[str, Any]) -> str:
    sort = f"_{data['use']}" if isinstance(data.get("use"), str) else ""
    template = t.template(f"{rules}.do.{data['do']}{sort}")
    return template if template and not blanks(template) else t.template(f"{rules}.verb.{data['do']}") or ""


def _value(t: Translator, rules: str, name: str, value: Any, names: Mapping[str, str]) -> str:
    if isinstance(value, dict):
        pairs = (f"{argument_label(t, rules, key)} {_value(t, rules, key, one, names)}" for key, one in value.items())
        return f"({', '.join(pairs)})"
    if isinstance(value, list | tuple):
        return ", ".join(_value(t, rules, name, one, names) for one in value)
    if isinstance(value, int | float):
        return t.number(value)
    if name in ("use", "ability", "spell"):
        ability, choice = split_tick(value) if name == "use" else (value, None)
        return t.term("powers.name", ability) + (f" ({t.term(f'{rules}.choice', choice)})" if choice else "")
    if name == "with" and (choice := t.template(f"{rules}.choice.{value}")):
        return choice
    if name in FIGHTER_ARGUMENTS:
        return t.escape(names.get(value, value))
    return t.term(_VOCABULARIES.get(name, "{rules}." + name).format(rules=rules), value)


def field_label(t: Translator, rules: str, field: Field) -> str:
    return t(field.label) if field.label else argument_label(t, rules, field.name.rpartition(".")[2])
