"""A technique's row on the sheet form, and the patterns that one can start from."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, get_args

import msgspec

from escarmouche.engine.forms import Choice, Flag, Group, More, Number, Part, Pattern, Prose, Rows, Term, Words, terms
from escarmouche.messages import say
from escarmouche.rulesets.shido.descriptions import about_technique
from escarmouche.rulesets.shido.sheet import EFFECT_AMOUNTS, EFFECT_FLAGS, TRAITS, Targets, Technique


def trait_numbers(key: str, least: int | None, hint: str = "") -> Group:
    return Group(
        "row", [Number(f"{key}.{one}", label=Term("shido.trait", one), hint=hint, least=least) for one in TRAITS]
    )


_DETAILS: list[Part] = [
    Number("count", label=say("shido.form.count"), least=1),
    Number("uses", label=say("shido.form.uses"), least=1),
    Number("heal", label=say("shido.form.heal"), least=1),
    Flag("rolled_heal", label=say("shido.form.rolled_heal")),
    Flag("harmless", label=say("shido.form.harmless")),
    Prose("text", label=say("shido.form.text"), hint=say("shido.form.text_hint")),
]
_EFFECT: list[Part] = [
    Number("effect.rounds", label=say("common.key.rounds"), least=1),
    *(Number(f"effect.{key}", label=say(f"shido.effect.{key}")) for key in EFFECT_AMOUNTS),
    *(Flag(f"effect.{key}", label=say(f"shido.effect.{key}")) for key in EFFECT_FLAGS),
]
_PARTS: list[Part] = [
    Words("name"),
    Choice("targets", terms("shido.targets", get_args(Targets)), default="foe", label=say("shido.form.targets")),
    Number("cost", hint_from="options.technique_cost"),
    Number("bonus", hint=0, least=None),
    Flag("no_dodge", label=say("shido.arg.no_dodge")),
    More(
        say("shido.form.details"),
        [Group("row", _DETAILS)],
        ("count", "uses", "heal", "rolled_heal", "harmless", "text"),
    ),
    More(say("shido.form.effect"), [Group("row", _EFFECT), trait_numbers("effect.bonus", None, "±0")], ("effect",)),
]


def technique_to_form(data: dict[str, Any]) -> dict[str, Any]:
    """An effect always shows its rounds, so that one with nothing else is not taken for none."""
    row = dict(data)
    if row.get("heal") == "roll":
        row |= {"heal": None, "rolled_heal": True}
    if row.pop("damage", True) is False:
        row["harmless"] = True
    return row | {"effect": {"rounds": 1, **row["effect"]}} if "effect" in row else row


def technique_from_form(row: Any) -> Any:
    """What is no row is left for the reader to refuse."""
    if not isinstance(row, dict):
        return row
    data = dict(row)
    if data.pop("rolled_heal", False):
        data["heal"] = "roll"
    if data.pop("harmless", False):
        data["damage"] = False
    if isinstance(effect := data.get("effect"), dict) and not any(map(_is_filled, effect.values())):
        del data["effect"]
    return data


def _is_filled(value: Any) -> bool:
    return any(map(_is_filled, value.values())) if isinstance(value, dict) else bool(value)


def _patterns() -> Iterator[Pattern]:
    text = files("escarmouche.rulesets.shido").joinpath("patterns.toml").read_text(encoding="utf-8")
    for kind, patterns in tomllib.loads(text).items():
        for key, data in patterns.items():
            about = about_technique(msgspec.convert(data, Technique))
            yield Pattern(Term("shido.pattern", key), technique_to_form(data), about, Term("shido.pattern", kind))


TECHNIQUES = Rows("techniques", _PARTS, layout="boxed", patterns=tuple(_patterns()))
