"""A spell or an ability that works, and yet does nothing to one of its targets."""

from collections.abc import Iterator, Sequence

from escarmouche.abilities.language import Outcome
from escarmouche.engine.facts import Fact
from escarmouche.rulesets.l5r.model.state import Cause, L5rFight
from escarmouche.rulesets.l5r.outcomes.applying import Apply


def tell_of_wasted_spell(fight: L5rFight, cause: Cause, outcomes: Sequence[Outcome], targets: Sequence[str]) -> None:
    """Everyone would have seen the wounds, so their absence is no secret. Its reason is not given."""
    if any(outcome.do in ("damage", "wound") and outcome.who != "self" for outcome in outcomes):
        for who in _unaffected(fight, cause, outcomes, targets):
            fight.facts.append(Fact("l5r.fact.unhurt", who, secret=fight.fighters[cause.who].unseen))


def _unaffected(fight: L5rFight, cause: Cause, outcomes: Sequence[Outcome], targets: Sequence[str]) -> Iterator[str]:
    """The targets whom every outcome passes over. It is asked before any is applied."""
    aimed = [place for place, outcome in enumerate(outcomes) if outcome.who != "self"]
    # What its owner first does to itself may change whom the rest falls on.
    if fight.silent or not aimed or aimed[-1] >= len(aimed):
        return
    reached = {one.id for outcome in outcomes for one in Apply(cause, outcome, tuple(targets)).recipients(fight)}
    yield from (who for who in targets if who not in reached)
