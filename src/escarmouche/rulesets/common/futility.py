"""A spell or an ability that works, and yet does nothing to one of its targets."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from escarmouche.abilities.language import Outcome
from escarmouche.engine.state import Fight, Fighter

_SEEN_BY_ALL = ("damage", "wound", "heal", "lay", "push", "disarm")


def tell_of_no_effect(
    fight: Fight[Any],
    who: str,
    name: str,
    outcomes: Sequence[Outcome],
    targets: Sequence[str],
    recipients: Callable[[Outcome], Iterable[Fighter]],
    *,
    openly: bool,
) -> None:
    """Before any outcome is applied. It is told to those who could have seen it work, and its reason to nobody.

    One that is used `openly` is seen by foes too.
    """
    aimed = [outcome for outcome in outcomes if outcome.who != "self"]
    # What its owner first does to itself may change whom the rest falls on.
    if fight.silent or not aimed or any(outcome.who == "self" for outcome in outcomes[: len(aimed)]):
        return
    key = "common.fact.no_effect" if openly else "common.fact.no_effect_of_secret"
    if any(outcome.do not in _SEEN_BY_ALL for outcome in aimed):
        key = "common.fact.no_secret_effect"
    reached = {one.id for outcome in outcomes for one in recipients(outcome)}
    for target in targets:
        if target not in reached:
            fight.tell(key, who, target, name=name)
