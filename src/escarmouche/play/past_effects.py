"""Effects that were laid and ended out of a viewer's sight. Showing a fighter's numbers later does not tell of them."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine.facts import Fact
from escarmouche.engine.state import Fight

_LAID = ("common.fact.effect", "common.fact.lasting_effect")
_ENDED = "common.fact.effect_ends"


class SecretEffects(NamedTuple):
    """`facts` has the `id()` of each that tells of one. `names` are by fighter, less those known some other way."""

    facts: set[int]
    names: dict[str, set[str]]


def with_witnesses(fight: Fight[Any], fact: Fact) -> Fact:
    """Note on an effect's fact which players can know of it as it happens."""
    if fact.who is None or fact.key not in (*_LAID, _ENDED):
        return fact
    bearer = fight.fighters[fact.who]
    if bearer.sheet.show == "numbers" and not bearer.unseen:
        return fact
    own_side = (one.id for one in fight.fighters.values() if one.sheet.player and one.side == bearer.side)
    return replace(fact, known_to=() if bearer.unseen else tuple(own_side))


def secret_effects(log: Iterable[Fact], was_open: Callable[[Fact], bool]) -> SecretEffects:
    """The log is oldest first."""
    secret: set[int] = set()
    told: dict[tuple[str, str], list[Fact]] = {}
    in_force: dict[tuple[str, str], list[Fact]] = {}
    for fact in log:
        if fact.key not in (*_LAID, _ENDED) or not fact.who or not fact.args:
            continue
        effect = (fact.who, str(fact.args["name"]))
        told.setdefault(effect, []).append(fact)
        laid = in_force.setdefault(effect, [])
        if fact.key != _ENDED:
            laid.append(fact)
            continue
        life = [*laid[:1], fact]
        del laid[:1]
        if not any(map(was_open, life)):
            secret.update(map(id, life))
    names: dict[str, set[str]] = {}
    for (who, name), facts in told.items():
        if secret.issuperset(map(id, facts)):
            names.setdefault(who, set()).add(name)
    return SecretEffects(secret, names)
