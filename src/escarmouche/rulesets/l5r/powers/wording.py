"""An ability in words, as its owner reads it: what it does, what it takes, and what is left of it."""

from functools import lru_cache

from escarmouche.abilities.describing import description
from escarmouche.abilities.entries import Activation, Way
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import Bound, bound, takes_a_use
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.powers import Owned, Power
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY
from escarmouche.rulesets.l5r.status.uses import uses_left


def about(owned: Owned) -> Message:
    return _described(owned.entry, bound(owned.values))


@lru_cache(maxsize=1024)
def _described(entry: Power, values: Bound) -> Message:
    return description(entry, VOCABULARY, dict(values))


def called(entry: Power) -> str:
    """In a command, which a queued action or a ruling shows: a GM's own entry goes by its name."""
    return entry.key if "=" in entry.shown else entry.shown


def with_terms(me: L5rFighter, owned: Owned, activation: Activation, way: Way | None = None) -> Message:
    """Its name, with the way that it is taken, what that costs, and the uses that are left."""
    chosen = activation.way(way.name) if way else Way(name="-", action=activation.action, price=activation.price)
    assert chosen
    terms = [say("l5r.named_choice", choice=way.name)] if way else []
    terms += [say(f"l5r.cost.{chosen.action}")] if chosen.action else []
    if chosen.price and chosen.name != "void":
        terms.append(say("l5r.tag.price", price=chosen.price))
    # No house rule and no other fighter bears on a number of uses.
    left = uses_left(L5rFight(setting=Setting()), me, owned)
    if left is not None and takes_a_use(owned.entry, activation):
        terms.append(say("l5r.tag.uses_left", left=left) if left else say("l5r.tag.used_up"))
    return say("l5r.ability_terms", ability=owned.entry.shown, terms=terms) if terms else owned.entry.title
