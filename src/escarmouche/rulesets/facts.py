"""Every kind of fact, by its key, with whose secrets it holds."""

from escarmouche.engine.secrecy import Secrecy
from escarmouche.rulesets.common import facts as common
from escarmouche.rulesets.l5r import facts as l5r
from escarmouche.rulesets.shido import facts as shido

FACTS: dict[str, Secrecy] = common.FACTS | l5r.FACTS | shido.FACTS
TARGET_TN_PARTS = l5r.TARGET_TN_PARTS
