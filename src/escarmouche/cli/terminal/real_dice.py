"""Typing in real dice. What is typed says by its own shape whether it is faces, a sum or a total."""

import re
from typing import Any

from escarmouche.engine.facts import RollRequest
from escarmouche.messages import Unreadable, say
from escarmouche.text.catalogue import Translator

_NUMBER = r"[0-9]{1,5}"
_DIE = re.compile(rf"{_NUMBER}(?:\+{_NUMBER})*")
_TOTAL = re.compile(rf"= *([-−]?{_NUMBER})")


def reading_of(text: str) -> dict[str, Any]:
    """The arguments of a `dice` command: `17 9 6` is every die, `31` their sum, `=34` the final total."""
    if not text:
        return {}
    if total := _TOTAL.fullmatch(text):
        return {"total": total[1]}
    dice = re.split(r"[\s,;]+", re.sub(r" *\+ *", "+", text).strip(",;"))
    if not all(map(_DIE.fullmatch, dice)):
        raise Unreadable(say("play.dice.unreadable", text=text[:40]))
    values = [sum(map(int, die.split("+"))) for die in dice]
    return {"faces": values} if len(values) > 1 else {"sum": values[0]}


def instructions(request: RollRequest, t: Translator) -> list[str]:
    dice, flat = request.pool.dice, request.pool.flat
    what = t("play.dice.one") if dice.rolled == 1 else t("play.dice.several", rolled=dice.rolled, kept=dice.kept)
    return [what, *([t("play.dice.flat", flat=flat)] if flat else []), t("play.dice.otherwise")]
