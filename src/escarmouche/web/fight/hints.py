"""What a page needs to know of a game's commands, and that offers do not say."""

from collections.abc import Iterator, Sequence
from typing import Any

from escarmouche.dice.rolling import Throw
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact, Roll
from escarmouche.engine.loop import resolve, why_not
from escarmouche.engine.outcomes import begun, next_roll, preview
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.web.fight.forms import Form


def spell_under_way(forms: Sequence[Form]) -> Form | None:
    """The offer to carry a long casting on: the only casting with nothing left to choose."""
    return next((form for form in forms if form.do == "cast" and not form.fields and not form.offer.refusal), None)


def likely_foe(forms: Sequence[Form]) -> str | None:
    """Whom the fighter would attack."""
    return next((form.command["target"] for form in forms if form.do == "attack"), None)


def healing_rolls(rules: Ruleset, fight: Fight[Any], command: Command) -> set[int]:
    """The places, among a spell's previewed rolls, of those that heal: they are asked for as damage."""
    told = enumerate(_rehearsed_spell(rules, fight, command), -1)
    return {place for place, facts in told if any(fact.key.endswith(".fact.healing") for fact in facts)}


def reached_by_spell(rules: Ruleset, fight: Fight[Any], command: Command) -> set[str]:
    """Those on whom a spell would land, whom the command that carries it on does not name."""
    return {fact.who for facts in _rehearsed_spell(rules, fight, command) for fact in facts if fact.who}


def _rehearsed_spell(rules: Ruleset, fight: Fight[Any], command: Command) -> Iterator[list[Fact]]:
    """What would be told before the first roll, and then after each, if each just succeeded."""
    if command.do != "cast" or why_not(fight, command):
        return
    after = begun(rules, fight, command)
    next_roll(rules, after)
    yield after.facts
    for request in preview(rules, fight, command):
        after.facts, flat = [], request.pool.flat
        enough = max(request.tn.total - flat if request.tn else 0, request.pool.dice.kept)
        resolve(after, [Roll(request, Throw(enough), enough + flat)])
        next_roll(rules, after)
        yield after.facts
