"""What a page needs to know of a game's commands, and that offers do not say."""

from collections.abc import Sequence
from typing import Any

from escarmouche.dice.rolling import Throw
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.loop import resolve
from escarmouche.engine.outcomes import begun, next_roll
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.web.screens.forms import Form


def spell_under_way(forms: Sequence[Form]) -> Form | None:
    """The offer to carry a long casting on: the only casting with nothing left to choose."""
    return next((form for form in forms if form.do == "cast" and not form.fields and not form.offer.refusal), None)


def likely_foe(forms: Sequence[Form]) -> str | None:
    """Whom the fighter would attack."""
    return next((form.command["target"] for form in forms if form.do == "attack"), None)


def healing_rolls(rules: Ruleset, fight: Fight[Any], command: Command, requests: Sequence[RollRequest]) -> set[int]:
    """The places, among a spell's previewed rolls, of those that heal: they are asked for as damage."""
    if command.do != "cast" or not requests:
        return set()
    after, found = begun(rules, fight, command), set()
    for place, request in enumerate(requests):
        if not (step := next_roll(rules, after)) or len(step.requests(after)) > 1:
            break
        told, flat = len(after.facts), request.pool.flat
        enough = max(request.tn.total - flat if request.tn else 0, request.pool.dice.kept)
        resolve(after, [Roll(request, Throw(enough), enough + flat)])
        if any(fact.key.endswith(".fact.healing") for fact in after.facts[told:]):
            found.add(place)
    return found
