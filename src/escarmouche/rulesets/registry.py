"""The rule sets, by the name that files give them."""

from escarmouche.engine.ruleset import Ruleset
from escarmouche.rulesets.l5r.ruleset import L5R
from escarmouche.rulesets.shido.ruleset import SHIDO

RULESETS: dict[str, Ruleset] = {rules.name: rules for rules in (L5R, SHIDO)}
