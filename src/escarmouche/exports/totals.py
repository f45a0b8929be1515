"""What each fighter did and suffered, as far as one viewer may know it."""

from collections import Counter
from typing import NamedTuple

from escarmouche.play.session import Session
from escarmouche.visibility.views import Card, View


class Totals(NamedTuple):
    """A figure is None where the viewer may not know it."""

    card: Card
    attacks: int | None
    dealt: int | None
    hardest: int | None
    taken: int | None


def totals(view: View) -> list[Totals]:
    attacks: Counter[str | None] = Counter()
    dealt: Counter[str | None] = Counter()
    hardest: Counter[str | None] = Counter()
    taken: Counter[str | None] = Counter()
    for fact in view.facts():
        if fact.roll and fact.roll.request.kind == "attack" and (fact.target or fact.targets):
            attacks.update(filter(None, (fact.roll.request.who, fact.partner)))
        taken[fact.who] += fact.harm
        dealt[fact.source] += fact.harm
        hardest[fact.source] = max(hardest[fact.source], fact.harm)
    blows_known = all(map(view.shows_numbers, view.names))  # What a blow dealt is a number of whoever took it.

    def of(who: str) -> Totals:
        if not view.shows_numbers(who):
            return Totals(view.card(who), None, None, None, None)
        if not blows_known:
            return Totals(view.card(who), attacks[who], None, None, taken[who])
        return Totals(view.card(who), attacks[who], dealt[who], hardest[who], taken[who])

    return list(map(of, view.names))


def harm_by_round(session: Session, view: View) -> dict[str, list[int]]:
    """The wounds or damage at the start, then at each round's end, of those whose numbers the viewer may know."""
    changes: dict[int, dict[str, int]] = {}
    for record in session.records:
        for round, harms in record.harm.items():
            changes.setdefault(round, {}).update(harms)
    series: dict[str, list[int]] = {who: [] for who in view.names if view.shows_numbers(who)}
    for round in range(view.round + 1):
        for who, values in series.items():
            values.append(changes.get(round, {}).get(who, values[-1] if values else 0))
    return series
