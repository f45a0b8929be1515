"""Each rule set's forms."""

from escarmouche.engine.forms import Forms
from escarmouche.engine.ruleset import Ruleset
from escarmouche.rulesets.l5r import sheet_form as l5r
from escarmouche.rulesets.shido import sheet_form as shido

_FORMS = {"l5r": l5r.FORMS, "shido": shido.FORMS}


def forms_of(rules: Ruleset) -> Forms:
    return _FORMS[rules.name]
