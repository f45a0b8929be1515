"""How a fighter is played when nobody plays it."""

from typing import Any

from escarmouche.engine.ruleset import Ruleset, Tactic
from escarmouche.engine.state import Fight


def tactic_for(rules: Ruleset, fight: Fight[Any], who: str, default: str) -> Tactic:
    return rules.tactics[fight.fighters[who].sheet.tactics or default]
