"""Effects that were laid and ended out of a viewer's sight. Showing a fighter's numbers later does not tell of them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine.facts import Fact, Value
from escarmouche.engine.state import Fight

_LAID = ("common.fact.effect", "common.fact.lasting_effect")
_ENDED = "common.fact.effect_ends"


class SecretEffects(NamedTuple):
    """By `id()`: the `facts` that tell of one, and for any other with figures, the `bearers` of one at the time."""

    facts: set[int]
    bearers: dict[int, set[str]]


def with_witnesses(fight: Fight[Any], fact: Fact) -> Fact:
    """Note on an effect's fact which players can know of it as it happens."""
    if fact.who is None or fact.key not in (*_LAID, _ENDED):
        return fact
    bearer = fight.fighters[fact.who]
    if bearer.sheet.show == "numbers" and not bearer.unseen:
        return fact
    own_side = (one.id for one in fight.fighters.values() if one.sheet.player and one.side == bearer.side)
    return replace(fact, known_to=() if bearer.unseen else tuple(own_side))


def secret_effects(log: Sequence[Fact], was_open: Callable[[Fact], bool]) -> SecretEffects:
    """The log is oldest first."""
    found = SecretEffects(set(), {})
    in_force: dict[tuple[str, Value], list[int]] = {}
    for at, fact in enumerate(log):
        if fact.key not in (*_LAID, _ENDED) or not fact.who or not fact.args:
            continue
        laid = in_force.setdefault((fact.who, fact.args["name"]), [])
        if fact.key != _ENDED:
            laid.append(at)
            continue
        life = [log[laid[0]], fact] if laid else [fact]
        start = laid.pop(0) if laid else 0
        if not any(map(was_open, life)):
            found.facts.update(map(id, life))
            for meanwhile in log[start:at]:
                if meanwhile.roll or meanwhile.tally:
                    found.bearers.setdefault(id(meanwhile), set()).add(fact.who)
    return found
