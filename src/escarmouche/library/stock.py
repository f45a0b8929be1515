"""The ready-made foes that ship with each rule set."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import Sheet
from escarmouche.reader.encounter import read_sheet
from escarmouche.text.catalogue import Translator


@cache
def stock_foes(rules: Ruleset, language: str) -> dict[str, Sheet]:
    """By their key in the file, which like every `name` in it is a word of the catalogues."""
    t = Translator(language)

    def named(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: t(f"prepare.stock.{item}") if key == "name" else named(item) for key, item in value.items()}
        return list(map(named, value)) if isinstance(value, list) else value

    text = files(f"escarmouche.rulesets.{rules.name}").joinpath("stock.toml").read_text(encoding="utf-8")
    return {key: read_sheet(rules, named({"name": key, **foe})) for key, foe in tomllib.loads(text).items()}
