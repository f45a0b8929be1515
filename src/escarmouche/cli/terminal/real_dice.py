"""What to say before real dice are typed in."""

from escarmouche.engine.facts import RollRequest
from escarmouche.text.catalogue import Translator


def instructions(request: RollRequest, t: Translator) -> list[str]:
    dice, flat = request.pool.dice, request.pool.flat
    what = t("play.dice.one") if dice.rolled == 1 else t("play.dice.several", rolled=dice.rolled, kept=dice.kept)
    return [what, *([t("play.dice.flat", flat=flat)] if flat else []), t("play.dice.otherwise")]
